//! The reasons for which an attempt at a sample stops, and their error messages.

use crate::eval::Fault;
use crate::tables::{Setting, Weights};
use crate::{Pack, Seed};
use rulesmith_base::diagnostic::{Diagnostic, Subcode};
use rulesmith_base::source::Span;
use rulesmith_base::{Error, ErrorKind, limits, order};
use rulesmith_model::{CountId, ItemKind, JoinId, KindId, Model, OnceId, Role, RuleId, SlotId, VariableId};
use std::collections::BTreeMap;

/// Why an alternative is shut, or an attempt is drawn again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Rejection {
    /// This many of a form in one group, which no allowed pattern admits.
    NoPattern(KindId, u32),
    /// More of a form in one group than the tier's `copies`.
    TooMany(KindId),
    /// Arrangements of a form in two groups, under `distinct`.
    NotDistinct(KindId),
    /// A place in the model's rejects.
    Reject(usize),
    /// Guards or weights that are judged on arrival left this rule no alternative.
    Shut(RuleId),
    /// `once` left this rule nothing, where something was needed.
    Spent(RuleId),
    /// A value came out spent however often it was drawn.
    Repeated(OnceId),
    /// No allowed pattern admits what this count came to.
    NoLayout(CountId),
    /// A written join found no two parts to link.
    LostJoin(JoinId),
    /// A description reads something here that has no value.
    NoValue(Span),
    /// A description recalls text that isn't there.
    NotRemembered(VariableId),
    /// This `pick` has no member.
    NoMember(Span),
}

impl Rejection {
    pub fn is_of_once(self) -> bool {
        matches!(self, Rejection::Spent(_) | Rejection::Repeated(_))
    }

    pub fn reason(self, model: &Model) -> String {
        let form = |kind: KindId| &model.kinds[kind].name;
        match self {
            Rejection::NoPattern(kind, count) => {
                format!("no allowed pattern admits {count} × {} in one group", form(kind))
            }
            Rejection::TooMany(kind) => format!("more of {} in one group than the tier's `copies`", form(kind)),
            Rejection::NotDistinct(kind) => format!("two groups each hold an arrangement of {}", form(kind)),
            Rejection::Reject(place) => model.rejects[place].reason.name.clone(),
            Rejection::Shut(rule) => format!("guards shut every alternative of {}", model.rule_title(rule)),
            Rejection::Spent(rule) => format!("`once` has left too little of {}", model.rule_title(rule)),
            Rejection::Repeated(once) => {
                format!("{} came out as it has before", model.target_title(model.onces[once].target))
            }
            Rejection::NoLayout(_) => "no allowed pattern admits a computed count".to_owned(),
            Rejection::LostJoin(join) => format!("the written {} has no two parts to link", model.joins[join].name),
            Rejection::NoValue(_) => "there is no value to print".to_owned(),
            Rejection::NotRemembered(variable) => {
                format!("nothing is remembered as `${}`", model.variables[variable].name)
            }
            Rejection::NoMember(_) => "there is nothing to pick".to_owned(),
        }
    }

    /// The declaration that it comes from.
    pub fn span(self, model: &Model) -> Span {
        match self {
            Rejection::NoPattern(kind, _) | Rejection::TooMany(kind) | Rejection::NotDistinct(kind) => {
                model.kinds[kind].span
            }
            Rejection::Reject(place) => model.rejects[place].reason.span,
            Rejection::Shut(rule) | Rejection::Spent(rule) => model.rules[rule].span,
            Rejection::Repeated(once) => model.onces[once].span,
            Rejection::NoLayout(count) => model.counts[count].span,
            Rejection::LostJoin(join) => model.joins[join].span,
            Rejection::NoValue(span) | Rejection::NoMember(span) => span,
            Rejection::NotRemembered(variable) => model.variables[variable].span,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Stop {
    Rejected(Rejection),
    Limit(Limit),
    Fault(Fault),
    NotRemembered(VariableId),
    NothingToPrint(KindId, usize),
    /// The modifiers of the consumer at this place don't fold.
    Unfoldable(SlotId, Span),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Limit {
    Expansions,
    Parts,
    Text,
    Values,
    Work,
    Members,
}

impl Limit {
    pub fn stated(self) -> &'static str {
        match self {
            Limit::Expansions => "5,000,000 expansions",
            Limit::Parts => "1,000,000 parts",
            Limit::Text => "64 MiB of text",
            Limit::Values => "32,000,000 values",
            Limit::Work => "200,000,000 steps spent on guards, `unique` and filters",
            Limit::Members => "8,000,000 members that wait their turn in `each` and `pick`",
        }
    }
}

impl From<Rejection> for Stop {
    fn from(rejection: Rejection) -> Self {
        Stop::Rejected(rejection)
    }
}

pub(super) fn error(pack: &Pack, stop: Stop, rejections: &[Rejection], seed: &Seed, index: u64) -> Error {
    let model = pack.model();
    let sample = format!("sample {index} of seed `{seed}`");
    let mut report = match stop {
        Stop::Rejected(_) => return rejected(pack, rejections, &sample),
        Stop::Limit(limit) => {
            let limit = limit.stated();
            let help = "look for a rule that uses itself too often, or for counts that multiply; `rulesmith odds` shows what to expect";
            return Error::new(ErrorKind::Limit, format!("{sample} goes past the limit of {limit}")).with_help(help);
        }
        Stop::Fault(fault) => fault.diagnostic(),
        Stop::NotRemembered(variable) => {
            let name = &model.variables[variable].name;
            let report = Diagnostic::error(
                "recall-before-remember",
                format!("`${name}` is recalled before anything is remembered there"),
            );
            let recalls = leaf_spans(model, |kind| matches!(kind, ItemKind::Recall(other) if *other == variable));
            let report = recalls.into_iter().fold(report, |report, span| report.at(span, "recalled here"));
            report.with_subcode(Subcode::Unremembered(variable.0)).with_help(format!(
                "put `${name} = …` earlier on every way here, or guard the alternative with `if ${name}`"
            ))
        }
        Stop::NothingToPrint(kind, field) => {
            let (part, value) = (&model.kinds[kind].name, &model.kinds[kind].fields[field].name);
            let report = Diagnostic::error(
                "recall-before-remember",
                format!("there is no `{part}` with a `{value}` to print yet"),
            );
            let prints =
                leaf_spans(model, |item| matches!(item, ItemKind::PartValue(a, b) if (*a, *b) == (kind, field)));
            let report = prints.into_iter().fold(report, |report, span| report.at(span, "printed here"));
            report.with_help(format!("put `{part}` before the text that prints it: expansion runs left to right"))
        }
        Stop::Unfoldable(slot, span) => {
            let slot = &model.slots[slot];
            Diagnostic::error("type-mismatch", format!("the modifiers in the slot `{}` don't fold", slot.name))
                .at(span, "consumed here")
                .at(slot.span, "the slot's fold")
                .with_help("`mean` takes numbers or lists of one length, `arc` takes numbers, `one` takes a single modifier, and `list` takes anything")
        }
    };
    report.append(&format!(", in {sample}"));
    let report = report.within(pack.sources());
    let kind = if report.code() == "limit-exceeded" { ErrorKind::Limit } else { ErrorKind::Rules };
    Error::new(kind, report.to_string()).with_diagnostics(vec![report])
}

fn leaf_spans(model: &Model, wanted: impl Fn(&ItemKind) -> bool) -> Vec<Span> {
    let leaves = model.alternatives.iter().flat_map(|alternative| alternative.leaves());
    leaves.filter(|leaf| wanted(&leaf.item.kind)).map(|leaf| leaf.item.span).take(3).collect()
}

fn rejected(pack: &Pack, rejections: &[Rejection], sample: &str) -> Error {
    let mut tally: BTreeMap<Rejection, usize> = BTreeMap::new();
    rejections.iter().for_each(|&rejection| *tally.entry(rejection).or_default() += 1);
    let mut tally: Vec<_> = tally.into_iter().collect();
    order::sort_by_key(&mut tally, |&(_, times)| std::cmp::Reverse(times));
    let reasons = tally.iter().take(8).map(|&(rejection, times)| {
        format!(
            "\n  {times} × {} ({})",
            rejection.reason(pack.model()),
            pack.sources().locate(rejection.span(pack.model()))
        )
    });
    let message =
        format!("all {} attempts at {sample} were rejected:{}", limits::ATTEMPTS, reasons.collect::<String>());
    let help = match tally.iter().all(|(rejection, _)| matches!(rejection, Rejection::Shut(_))) {
        true => "add an alternative with no guard; guards compare text exactly, capitals and spaces included",
        false
            if tally.iter().all(|(rejection, _)| matches!(rejection, Rejection::Spent(_) | Rejection::Repeated(_))) =>
        {
            "give it more to choose from, ask for fewer, or add an alternative such as `()` for when all is spent"
        }
        false => "loosen these conditions, allow more patterns, or give more weight to the alternatives that pass them",
    };
    let is_shut = tally.iter().any(|(rejection, _)| matches!(rejection, Rejection::Shut(_)));
    Error::new(ErrorKind::Rejected, message).with_help(help).with_subcode(is_shut.then_some(Subcode::GuardsShut))
}

/// The error for a start rule that can't be finished, with labels on the causes among the rules that it needs.
pub fn unfinishable(model: &Model, setting: &Setting, weights: &Weights, start: RuleId) -> Diagnostic {
    let message = format!("`{}` can't be finished in this context ({})", model.rule_title(start), setting.title(model));
    let mut report =
        Diagnostic::error("never-finishes", message).at(model.rules[start].span, "no alternative can be drawn");
    let mut remedies = std::collections::BTreeSet::new();
    let mut seen = model.rules.map(|_| false);
    let (mut pending, mut marked) = (vec![start], std::collections::BTreeSet::new());
    while let Some(rule) = pending.pop().filter(|_| report.labels().len() < 6) {
        if std::mem::replace(&mut seen[rule], true) || weights.drawable.rules[rule] {
            continue;
        }
        for (id, alternative) in model.rules[rule].alts().map(|id| (id, &model.alternatives[id])).take(5) {
            let leaves = alternative.leaves();
            let shut = leaves.iter().find(|leaf| !weights.needs(model, setting, alternative, leaf.item, &mut pending));
            let (span, label, remedy) = match (&alternative.guard, shut.map(|leaf| leaf.item)) {
                _ if weights.weight[id] == 0.0 && alternative.weight.base.is_some() => (
                    alternative.weight.span.unwrap_or(alternative.span),
                    "its weight comes to 0",
                    "keep a weight above 0",
                ),
                (Some(guard), _) if !weights.open[id] => {
                    (guard.span, "this guard is shut", "set the inputs so that a guard opens")
                }
                _ if weights.weight[id] == 0.0 => {
                    (alternative.span, "`never` drawn", "put a number in place of `never`")
                }
                (_, Some(item)) if matches!(item.kind, ItemKind::Arrange { .. }) => {
                    (item.span, "the tier allows none of its patterns", "let the tier allow the pattern and its count")
                }
                (_, Some(item)) => (item.span, "unsupported", "remove the `unsupported`"),
                _ => continue,
            };
            // A table's rows share one guard and one weight.
            if marked.insert(span) {
                report = report.at(span, label);
            }
            remedies.insert(remedy);
        }
        if model.rules[rule].alternatives.is_empty() {
            let (label, remedy) = match model.rules[rule].role {
                Role::Rows(_) => ("there is no row to pick", "give the table a row"),
                _ => ("`-=` has removed every alternative", "put one back with `|=`"),
            };
            report = report.at(model.rules[rule].span, label);
            remedies.insert(remedy);
        }
    }
    let remedies: String = remedies.iter().map(|remedy| format!(", or {remedy}")).collect();
    report.with_help(format!("give it an alternative that is always open and doesn't lead back to itself{remedies}"))
}
