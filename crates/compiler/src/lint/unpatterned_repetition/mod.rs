//! `unpatterned-repetition`: forms repeat, and nothing says how many or how they are laid out.

mod counting;
mod forced;
mod recursion;

use super::contexts;
use super::grammar::Grammar;
use super::soundness::Soundness;
use crate::Compilation;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::Span;
use rulesmith_base::wording::{excerpt, joined, listed};
use rulesmith_model::{Counts, Item, ItemKind, KindId, Model, PatternId, RuleId, Table, Times};

const CODE: &str = "unpatterned-repetition";
const ANY_COUNT: (u32, u32) = (1, u32::MAX);

/// For each rule, one of the forms that it can yield.
type Forms = Table<RuleId, Option<KindId>>;

pub(super) fn check(grammar: &Grammar, compilation: &Compilation, soundness: Soundness) -> Vec<Diagnostic> {
    let model = grammar.model;
    let own_form = |form: &mut Option<KindId>, rule| {
        *form = form.or_else(|| grammar.leaves_of(rule).find_map(|(_, leaf)| form_of(model, leaf.item)));
    };
    let forms = grammar.gather(own_form, |form, other| *form = form.or(*other));
    let mut mistakes: Vec<Span> = compilation.diagnostics.iter().filter_map(Diagnostic::span).collect();
    mistakes.sort_unstable();
    let holds_mistake = |span: Span| {
        let next = mistakes.get(mistakes.partition_point(|other| (other.file, other.start) < (span.file, span.start)));
        next.is_some_and(|next| next.file == span.file && next.start < span.end)
    };

    let mut found = Vec::new();
    for (id, leaf) in grammar.all_leaves() {
        let (rule, item) = (model.alternatives[id].rule, leaf.item);
        let written = || excerpt(compilation.sources.text(item.span).trim()).into_owned();
        found.extend(match &item.kind {
            ItemKind::Repeat { body, times } => forms[*body].and_then(|form| match *times {
                Times::Between(least, most) => {
                    (most > 1).then(|| counted(model, item, &written(), form, (least, most)))
                }
                Times::Computed(count) => (!matches!(model.counts[count].high, rulesmith_model::expr::Expr::Const(most) if most.as_number() <= Some(1.0)))
                    .then(|| counted(model, item, &written(), form, (2, 6))),
                Times::Star | Times::Plus => ungoverned(model, item, written, form, rule),
            }),
            ItemKind::Arrange { patterns, count, .. } if !holds_mistake(item.span) => {
                unadmitted(model, item, patterns, *count)
            }
            _ => None,
        });
    }
    found.extend(recursion::check(grammar, &forms));
    if soundness == Soundness::Whole {
        found.extend(forced::check(grammar));
    }
    found
}

fn form_of(model: &Model, item: &Item) -> Option<KindId> {
    if let ItemKind::Part { kind, .. } = item.kind { model.kinds[kind].is_form.then_some(kind) } else { None }
}

/// The patterns that admit one of these counts.
fn fitting(model: &Model, count: (u32, u32)) -> Vec<&str> {
    let layouts = model.layouts(model.patterns.ids(), Some(count), None);
    layouts.into_iter().map(|(pattern, _)| model.patterns[pattern].name.as_str()).collect()
}

/// `2, 4..6`
fn spelled(counts: &Counts) -> String {
    let range = |&(low, high): &(u32, u32)| if low == high { low.to_string() } else { format!("{low}..{high}") };
    let more = (counts.0.len() > 8).then(|| "…".to_owned());
    counts.0.iter().take(8).map(range).chain(more).collect::<Vec<_>>().join(", ")
}

/// Help on arranging what is `written`, this many times.
fn arrange_it(model: &Model, written: &str, count: (u32, u32)) -> String {
    match fitting(model, count).as_slice() {
        [] => {
            let counts = if count == ANY_COUNT { "2..6".to_owned() } else { spelled(&Counts(vec![count])) };
            format!("declare a pattern, as in `pattern NAME = {counts}`, and write `{written} as NAME`")
        }
        [only] => format!("write `{written} as {only}`"),
        several => {
            format!("write `{written} as {}` (the patterns that fit are {})", several[0], listed(several, "and"))
        }
    }
}

fn offer_pattern(report: Diagnostic, model: &Model, item: &Item, written: &str, count: (u32, u32)) -> Diagnostic {
    // A span can run on over the spaces after an item.
    let end = if written.ends_with('…') { item.span.end } else { item.span.start + written.len() as u32 };
    match fitting(model, count).first() {
        Some(pattern) => report.with_fix(Span { start: end, end, ..item.span }, format!(" as {pattern}")),
        None => report,
    }
}

/// `{n}` without `as`.
fn counted(model: &Model, item: &Item, written: &str, form: KindId, count: (u32, u32)) -> Diagnostic {
    let message = format!("the form `<{}>` is repeated by a count, but in no pattern", model.kinds[form].name);
    let report = Diagnostic::error(CODE, message).at(item.span, "needs `as`");
    offer_pattern(report.with_help(arrange_it(model, written, count)), model, item, written, count)
}

/// The places of the tiers in which no policy governs the rule.
fn tiers_without_policy(model: &Model, rule: RuleId) -> Vec<Option<usize>> {
    contexts::tiers(model).into_iter().filter(|&tier| model.policy(rule, tier).span.is_none()).collect()
}

/// `*` or `+` without `as`, unless a policy governs it in every tier.
fn ungoverned(
    model: &Model,
    item: &Item,
    written: impl Fn() -> String,
    form: KindId,
    rule: RuleId,
) -> Option<Diagnostic> {
    let lacking = Some(tiers_without_policy(model, rule)).filter(|tiers| !tiers.is_empty())?;
    let is_partly = lacking.len() < contexts::tiers(model).len();
    let tiers: Vec<_> = lacking.into_iter().filter_map(|tier| model.tier(tier)).filter(|_| is_partly).collect();
    let (title, written) = (model.rule_title(rule), written());
    let place = match tiers.len() {
        0 => String::new(),
        count => format!(
            " in the tier{} {}",
            if count > 1 { "s" } else { "" },
            listed(tiers.iter().map(|tier| &tier.name), "and")
        ),
    };
    let message = format!("the form `<{}>` repeats with neither a pattern nor a policy{place}", model.kinds[form].name);
    let help = format!(
        "{}; or say how often it repeats{place}, with `repeat {title} {{ count = 1..3; more = 0.4 }}`",
        arrange_it(model, &written, ANY_COUNT)
    );
    let report = Diagnostic::error(CODE, message).at(item.span, "how many, and laid out how?").with_help(help);
    let report = tiers.iter().take(4).fold(report, |report, tier| report.at(tier.span, format!("no `repeat {title}`")));
    Some(offer_pattern(report, model, item, &written, ANY_COUNT))
}

/// `as`, with a count that none of its patterns admits.
fn unadmitted(model: &Model, item: &Item, patterns: &[PatternId], count: Option<(u32, u32)>) -> Option<Diagnostic> {
    if !model.layouts(patterns.iter().copied(), count, None).is_empty() {
        return None;
    }
    let counts = count.map_or("2..6".to_owned(), |count| spelled(&Counts(vec![count])));
    let names = listed(patterns.iter().map(|&pattern| &model.patterns[pattern].name), "or");
    let message = match patterns {
        [] => "`as any` has nothing to choose from: the pack declares no patterns".to_owned(),
        [_] => format!("the pattern {names} doesn't admit a count of {counts}"),
        _ => format!("none of the patterns {names} admits a count of {counts}"),
    };
    let help = match fitting(model, count.unwrap_or(ANY_COUNT)).as_slice() {
        [] => format!("change the count, or declare a pattern that admits it, as in `pattern NAME = {counts}`"),
        fits => {
            let choices: Vec<String> = fits.iter().take(12).map(|name| format!("`as {name}`")).collect();
            format!("change the count, or write {}", joined(&choices, "or"))
        }
    };
    let report = Diagnostic::error(CODE, message).at(item.span, "can't be laid out").with_help(help);
    let declared = patterns.iter().take(4).map(|&pattern| &model.patterns[pattern]);
    Some(
        declared
            .fold(report, |report, pattern| report.at(pattern.span, format!("admits {}", spelled(&pattern.counts)))),
    )
}
