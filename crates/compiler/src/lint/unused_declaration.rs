//! `unused-declaration`: something is declared, and nothing uses it.

use super::grammar::Grammar;
use super::guards;
use crate::Compilation;
use crate::resolve::{self, Mention, Namespace};
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::Span;
use rulesmith_base::stack::with_large_stack;
use rulesmith_base::wording::nearest;
use rulesmith_model::expr::Expr;
use rulesmith_model::text::{CONTRACT, Filter};
use rulesmith_model::{Id, ItemKind, Model, Named, Role, RuleId, Times};
use rulesmith_syntax::syntax::ast::{DeclarationKind, Definer};
use rustc_hash::FxHashSet;
use std::cell::LazyCell;

const CODE: &str = "unused-declaration";

/// By id. Forms count among the symbols, whose ids they share, and a rule is used if it holds a `*` or
/// a `+` for a policy to govern.
#[derive(Default)]
struct Used(FxHashSet<(Namespace, usize)>);

impl Used {
    fn add<I: Id>(&mut self, namespace: Namespace, ids: impl IntoIterator<Item = I>) {
        self.0.extend(ids.into_iter().map(|id| (namespace, id.index())));
    }
}

pub(super) fn check(grammar: &Grammar, compilation: &Compilation) -> Vec<Diagnostic> {
    let model = grammar.model;
    let mut used = Used::default();
    note_rules(grammar, &mut used);
    note_others(model, &mut used);
    let mentioned = LazyCell::new(|| mentioned_elsewhere(compilation));

    let mut found = Vec::new();
    let mut judge = |namespace: Namespace, noun: &str, advice: &str, declared: Vec<(&String, Span, bool)>| {
        for (index, (name, span, is_exempt)) in declared.into_iter().enumerate() {
            let is_used = is_exempt || name.starts_with('_') || used.0.contains(&(namespace, index));
            if !is_used && !mentioned.contains(&(namespace, name.clone())) {
                let report = Diagnostic::warning(CODE, format!("the {noun} `{name}` is never used")).at(span, "unused");
                found.push(report.with_help(format!("{}, or remove it", advice.replace("NAME", name))));
            }
        }
    };
    let kinds = |forms: bool| {
        let kinds = model.kinds.iter();
        kinds.map(|kind| (&kind.name, kind.span, kind.is_form != forms || kind.unsupported.is_some())).collect()
    };
    judge(Namespace::Symbol, "form", "write `<NAME>` in a rule", kinds(true));
    judge(
        Namespace::Symbol,
        "symbol",
        "write `NAME` in a rule (with `@ never` if it is only for writings)",
        kinds(false),
    );
    let joins = model.joins.iter().map(|join| (&join.name, join.span, join.unsupported.is_some()));
    judge(Namespace::Join, "join", "write `NAME` between two parts", joins.collect());
    let slots = model.slots.iter().map(|slot| (&slot.name, slot.span, false));
    judge(Namespace::Slot, "slot", "capture into it, as in `NAME:<rule> Symbol`", slots.collect());
    let inputs = model.inputs.iter().map(|input| (&input.name, input.span, false));
    judge(Namespace::Input, "input", "read it in a guard, as in `if NAME > 0`", inputs.collect());
    // Forms can fall into any pattern by accumulation.
    let has_forms = model.kinds.iter().any(|kind| kind.is_form);
    let patterns = model.patterns.iter().map(|pattern| (&pattern.name, pattern.span, has_forms));
    judge(Namespace::Pattern, "pattern", "arrange something with `as NAME`", patterns.collect());
    for (namespace, noun, advice, names) in [
        (Namespace::Variable, "remembered text", "recall it with `<$NAME>`", &*model.variables),
        (Namespace::Tag, "tag", "put it in a weight, as in `@ 1, NAME +0.5`", &*model.tags),
        (Namespace::Attribute, "attribute", "put it in a weight, as in `@ 1, NAME *1.5`", &*model.attributes),
        (Namespace::Class, "class", "award it in a reading, as in `=> NAME 0.5`", &*model.classes),
    ] {
        judge(namespace, noun, advice, names.iter().map(|named| (&named.name, named.span, false)).collect());
    }
    found.extend(model.descriptions.idle_blocks.iter().map(idle_block));
    found.extend(idle_policies(model, |rule| {
        used.0.contains(&(Namespace::Rule, rule.index()))
            || mentioned.contains(&(Namespace::Rule, model.rules[rule].name.clone()))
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
    // A translation has its original's policy, whether it repeats anything or not.
    let own = model.rules.entries().filter(|(_, rule)| rule.describing.is_none_or(|it| it.edition == 0));
    let policies = own.filter_map(|(id, rule)| Some((id, rule.policy?))).chain(of_tiers);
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
        used.add(Namespace::Slot, leaf.slot);
        match &leaf.item.kind {
            _ if matches!(model.rules[rule].role, Role::Entry(_)) && model.start != Some(rule) => {}
            ItemKind::Part { kind, .. } => used.add(Namespace::Symbol, [*kind]),
            ItemKind::Join(join) => used.add(Namespace::Join, [*join]),
            ItemKind::Recall(variable) => used.add(Namespace::Variable, [*variable]),
            ItemKind::Arrange { patterns, .. } => used.add(Namespace::Pattern, patterns.iter().copied()),
            ItemKind::Repeat { times: Times::Star | Times::Plus, .. } => used.add(Namespace::Rule, [model.owner(rule)]),
            _ => {}
        }
    }
    for weight in model.alternatives.iter().map(|alternative| &alternative.weight) {
        used.add(Namespace::Tag, weight.modifiers.iter().map(|&(tag, _)| tag));
        used.add(Namespace::Attribute, weight.multipliers.iter().map(|&(attribute, _)| attribute));
    }
}

fn note_others(model: &Model, used: &mut Used) {
    // Cultures are shared between packs, each of which must then declare all that they set.
    for culture in model.cultures.iter() {
        for leanings in culture.phases.iter().map(|phase| &phase.leanings).chain([&culture.leanings]) {
            used.add(Namespace::Tag, leanings.affinities.iter().map(|&(tag, _)| tag));
            used.add(Namespace::Attribute, leanings.attributes.iter().map(|&(attribute, _)| attribute));
        }
    }
    used.add(Namespace::Attribute, model.budget.as_ref().map(|budget| budget.attribute));
    used.add(Namespace::Class, model.readings.iter().flat_map(|reading| &reading.awards).map(|&(class, _)| class));

    for part in guards::expressions(model).flat_map(|(expr, _)| guards::parts_of(expr)) {
        match part {
            Expr::Input(input) => used.add(Namespace::Input, [*input]),
            Expr::Recalled(variable) | Expr::IsRemembered(variable) => used.add(Namespace::Variable, [*variable]),
            _ => {}
        }
    }
}

/// Uses that no rule shows: those in drawings and descriptions, and in rules that a `-=` has taken from.
fn mentioned_elsewhere(compilation: &Compilation) -> FxHashSet<(Namespace, String)> {
    use Namespace::{Attribute, Form, Input, Join, Symbol, Tag, Variable};
    let declarations = compilation.trees.iter().flat_map(|tree| &tree.declarations);
    let cut: FxHashSet<&str> = declarations
        .filter_map(|declaration| match &declaration.kind {
            DeclarationKind::Rule(rule) if rule.definer == Definer::Remove => Some(rule.name.text.as_str()),
            _ => None,
        })
        .collect();
    let [in_cut, mut reading] = mentions_in(
        compilation,
        [
            spans_of(compilation, |kind| matches!(kind, DeclarationKind::Rule(rule) if cut.contains(&*rule.name.text))),
            [
                spans_of(compilation, |kind| matches!(kind, DeclarationKind::Draw(_))),
                compilation.model().descriptions.declarations.clone(),
            ]
            .concat(),
        ],
    );
    // Describing or drawing a part doesn't make one.
    reading.retain(|mention| matches!(mention.namespace, Attribute | Input | Tag | Variable));
    let named = |Mention { namespace, meaning, .. }| match namespace {
        Attribute => (Attribute, format!("{}.{}", meaning.owner, meaning.name)),
        Form => (Symbol, meaning.name),
        _ => (namespace, meaning.name),
    };
    let spelt =
        compilation.model().spellings.iter().flat_map(|it| [Symbol, Join].map(|among| (among, it.entry.name.clone())));
    in_cut.into_iter().chain(reading).map(named).chain(spelt).collect()
}

pub(super) fn spans_of(compilation: &Compilation, wanted: impl Fn(&DeclarationKind) -> bool) -> Vec<Span> {
    let declarations = compilation.trees.iter().flat_map(|tree| &tree.declarations);
    declarations.filter(|declaration| wanted(&declaration.kind)).map(|found| found.span).collect()
}

/// The mentions inside each list of spans. Unless all are empty, this resolves the pack again.
pub(super) fn mentions_in<const N: usize>(compilation: &Compilation, spans: [Vec<Span>; N]) -> [Vec<Mention>; N] {
    let (sources, trees) = (compilation.sources(), &compilation.trees);
    let all = match spans.iter().all(Vec::is_empty) {
        true => Vec::new(),
        false => with_large_stack(|| resolve::mentions(sources, trees)),
    };
    let place = |file, offset| all.partition_point(|it| (it.span.file, it.span.start) < (file, offset));
    let inside = |span: &Span| &all[place(span.file, span.start)..place(span.file, span.end)];
    spans.map(|spans| spans.iter().flat_map(inside).cloned().collect())
}
