//! `unused-declaration`: something is declared, and nothing uses it.

use super::grammar::Grammar;
use super::guards;
use crate::Pack;
use crate::expr::Expr;
use crate::model::Named;
use crate::model::{Id, ItemKind, Model, Role, RuleId, Times};
use crate::pack::PackExt;
use crate::text::{CONTRACT, Filter};
use rulesmith_syntax::diagnostic::Diagnostic;
use rulesmith_syntax::diagnostic::DiagnosticExt;
use rulesmith_syntax::source::Span;
use rulesmith_syntax::syntax::ast::{DeclarationKind, Definer};
use rulesmith_syntax::wording::{nearest, nfc};
use rustc_hash::FxHashSet;

const CODE: &str = "unused-declaration";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Sort {
    Kind,
    Join,
    Slot,
    Variable,
    Tag,
    Attribute,
    Input,
    Pattern,
    Class,
    /// A rule that holds a `*` or `+` for a policy to govern.
    Repeating,
}

#[derive(Default)]
struct Used(FxHashSet<(Sort, usize)>);

impl Used {
    fn add<I: Id>(&mut self, sort: Sort, ids: impl IntoIterator<Item = I>) {
        self.0.extend(ids.into_iter().map(|id| (sort, id.index())));
    }
}

pub(super) fn check(grammar: &Grammar, pack: &Pack) -> Vec<Diagnostic> {
    let model = grammar.model;
    let mut used = Used::default();
    note_rules(grammar, &mut used);
    note_others(model, &mut used);
    let mentioned = mentioned_elsewhere(pack);

    let mut found = Vec::new();
    let mut judge = |sort: Sort, noun: &str, advice: &str, declared: Vec<(&String, Span, bool)>| {
        for (index, (name, span, is_exempt)) in declared.into_iter().enumerate() {
            let is_mentioned = name.split('.').all(|word| mentioned.contains(word));
            if !is_exempt && !name.starts_with('_') && !is_mentioned && !used.0.contains(&(sort, index)) {
                let report = Diagnostic::warning(CODE, format!("the {noun} `{name}` is never used")).at(span, "unused");
                found.push(report.with_help(format!("{}, or remove it", advice.replace("NAME", name))));
            }
        }
    };
    let kinds = |forms: bool| {
        let kinds = model.kinds.iter();
        kinds.map(|kind| (&kind.name, kind.span, kind.is_form != forms || kind.unsupported.is_some())).collect()
    };
    judge(Sort::Kind, "form", "write `<NAME>` in a rule", kinds(true));
    judge(Sort::Kind, "symbol", "write `NAME` in a rule (with `@ never` if it is only for writings)", kinds(false));
    let joins = model.joins.iter().map(|join| (&join.name, join.span, join.unsupported.is_some()));
    judge(Sort::Join, "join", "write `NAME` between two parts", joins.collect());
    let slots = model.slots.iter().map(|slot| (&slot.name, slot.span, false));
    judge(Sort::Slot, "slot", "capture into it, as in `NAME:<rule> Symbol`", slots.collect());
    let inputs = model.inputs.iter().map(|input| (&input.name, input.span, false));
    judge(Sort::Input, "input", "read it in a guard, as in `if NAME > 0`", inputs.collect());
    // Forms can fall into any pattern by accumulation.
    let has_forms = model.kinds.iter().any(|kind| kind.is_form);
    let patterns = model.patterns.iter().map(|pattern| (&pattern.name, pattern.span, has_forms));
    judge(Sort::Pattern, "pattern", "arrange something with `as NAME`", patterns.collect());
    for (sort, noun, advice, names) in [
        (Sort::Variable, "remembered text", "recall it with `<$NAME>`", &*model.variables),
        (Sort::Tag, "tag", "put it in a weight, as in `@ 1, NAME +0.5`", &*model.tags),
        (Sort::Attribute, "attribute", "put it in a weight, as in `@ 1, NAME *1.5`", &*model.attributes),
        (Sort::Class, "class", "award it in a reading, as in `=> NAME 0.5`", &*model.classes),
    ] {
        judge(sort, noun, advice, names.iter().map(|named| (&named.name, named.span, false)).collect());
    }
    found.extend(model.descriptions.idle_blocks.iter().map(idle_block));
    found.extend(idle_policies(model, |rule| {
        used.0.contains(&(Sort::Repeating, rule.index())) || mentioned.contains(&model.rules[rule].name)
    }));
    found
}

fn idle_block(block: &Named) -> Diagnostic {
    let help = match nearest(&block.name, Filter::ALL.map(Filter::name).into_iter().chain([CONTRACT])) {
        _ if block.name == CONTRACT => "it applies only to descriptions: declare one with `describe <rule>`".to_owned(),
        Some(near) => format!("did you mean `inflect {near}`? A new name declares a new filter"),
        None => format!("apply it, as in `<rule.{}>`, or remove it", block.name),
    };
    Diagnostic::warning(CODE, format!("the block `inflect {}` is never applied", block.name))
        .at(block.span, "unused")
        .with_help(help)
}

fn idle_policies(model: &Model, repeats: impl Fn(RuleId) -> bool) -> Vec<Diagnostic> {
    let of_tiers = model.budget.iter().flat_map(|budget| &budget.tiers).flat_map(|tier| tier.policies.iter().copied());
    let policies = model.rules.entries().filter_map(|(id, rule)| Some((id, rule.policy?))).chain(of_tiers);
    let idle = policies.filter(|&(rule, _)| !repeats(rule)).filter_map(|(rule, policy)| Some((rule, policy.span?)));
    idle.map(|(rule, span)| {
        Diagnostic::warning(CODE, format!("the policy for `{}` governs nothing", model.rule_title(rule)))
            .at(span, "unused")
            .at(model.rules[rule].span, "no `*` or `+` without `as` is written here")
            .with_help("name the rule in which the `*` or `+` is written, not the one that is repeated")
    })
    .collect()
}

fn note_rules(grammar: &Grammar, used: &mut Used) {
    let model = grammar.model;
    for (id, leaf) in grammar.all_leaves() {
        let rule = model.alternatives[id].rule;
        used.add(Sort::Slot, leaf.slot);
        match &leaf.item.kind {
            _ if matches!(model.rules[rule].role, Role::Entry(_)) && model.start != Some(rule) => {}
            ItemKind::Part { kind, .. } => used.add(Sort::Kind, [*kind]),
            ItemKind::Join(join) => used.add(Sort::Join, [*join]),
            ItemKind::Recall(variable) => used.add(Sort::Variable, [*variable]),
            ItemKind::Arrange { patterns, .. } => used.add(Sort::Pattern, patterns.iter().copied()),
            ItemKind::Repeat { times: Times::Star | Times::Plus, .. } => used.add(Sort::Repeating, [model.owner(rule)]),
            _ => {}
        }
    }
    for weight in model.alternatives.iter().map(|alternative| &alternative.weight) {
        used.add(Sort::Tag, weight.modifiers.iter().map(|&(tag, _)| tag));
        used.add(Sort::Attribute, weight.multipliers.iter().map(|&(attribute, _)| attribute));
    }
}

fn note_others(model: &Model, used: &mut Used) {
    // Cultures are shared between packs, each of which must then declare all that they set.
    for culture in model.cultures.iter() {
        for leanings in culture.phases.iter().map(|phase| &phase.leanings).chain([&culture.leanings]) {
            used.add(Sort::Tag, leanings.affinities.iter().map(|&(tag, _)| tag));
            used.add(Sort::Attribute, leanings.attributes.iter().map(|&(attribute, _)| attribute));
        }
    }
    used.add(Sort::Attribute, model.budget.as_ref().map(|budget| budget.attribute));
    used.add(Sort::Class, model.readings.iter().flat_map(|reading| &reading.awards).map(|&(class, _)| class));

    for part in guards::expressions(model).flat_map(|(expr, _)| guards::parts_of(expr)) {
        match part {
            Expr::Input(input) => used.add(Sort::Input, [*input]),
            Expr::Recalled(variable) | Expr::IsRemembered(variable) => used.add(Sort::Variable, [*variable]),
            _ => {}
        }
    }
}

/// The words of drawings and descriptions, and of the rules that a `-=` has taken from: uses that no rule shows.
fn mentioned_elsewhere(pack: &Pack) -> FxHashSet<String> {
    let declarations = pack.trees().iter().flat_map(|tree| &tree.declarations);
    let cut: FxHashSet<&str> = declarations
        .filter_map(|declaration| match &declaration.kind {
            DeclarationKind::Rule(rule) if rule.definer == Definer::Remove => Some(rule.name.text.as_str()),
            _ => None,
        })
        .collect();
    let mut words =
        words_of(pack, |kind| matches!(kind, DeclarationKind::Rule(rule) if cut.contains(&*rule.name.text)));
    words.extend(pack.model().spellings.iter().map(|spelling| spelling.entry.name.clone()));
    let model = pack.model();
    let described = words_in(pack, model.descriptions.declarations.iter().copied());
    let read = model.variables.iter().chain(model.tags.iter()).chain(model.attributes.iter()).map(|named| &named.name);
    let read = read.chain(model.inputs.iter().map(|input| &input.name)).flat_map(|name| name.split('.'));
    words.extend(read.filter(|word| described.contains(*word)).map(str::to_owned));
    let drawn = words_of(pack, |kind| matches!(kind, DeclarationKind::Draw(_)));
    words.extend(pack.model().inputs.iter().map(|input| &input.name).filter(|name| drawn.contains(*name)).cloned());
    words
}

/// The words that are written in the declarations that are `wanted`.
pub(super) fn words_of(pack: &Pack, wanted: impl Fn(&DeclarationKind) -> bool) -> FxHashSet<String> {
    let declarations = pack.trees().iter().flat_map(|tree| &tree.declarations);
    words_in(pack, declarations.filter(|declaration| wanted(&declaration.kind)).map(|found| found.span))
}

fn words_in(pack: &Pack, spans: impl Iterator<Item = Span>) -> FxHashSet<String> {
    let texts = spans.map(|span| pack.sources().text(span));
    let words: FxHashSet<&str> =
        texts.flat_map(|text| text.split(|c| !rulesmith_syntax::syntax::is_name_char(c))).collect();
    words.into_iter().map(nfc).collect()
}
