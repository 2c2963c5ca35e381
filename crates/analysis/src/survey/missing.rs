//! What a pack declares and a survey never saw.

use super::Missing;
use super::tally::Tally;
use crate::figures::percent;
use crate::odds::{Shut, StaticOdds};
use crate::stats::Occurrences;
use crate::{Line, choice_title, written};
use fixedbitset::FixedBitSet;
use rulesmith_base::source::Span;
use rulesmith_model::expr::{Type, Val};
use rulesmith_model::{AltId, Alternative, Id, ItemKind, Role, Target};
use rulesmith_runtime::Generator;

pub(super) fn list(generator: &Generator, tally: &Tally, is_run: bool) -> Vec<Missing> {
    let (model, sources) = (generator.model(), generator.pack().sources());
    let mut missing = Vec::new();
    let mut note = |kind, name: &str, within: Option<String>, why: Option<String>, span: Span| {
        let Line { file, line } = Line::of(sources, span);
        missing.push(Missing { kind, name: name.to_owned(), within, why, file: file.to_owned(), line });
    };
    let mut unseen = |kind, counts: &Occurrences, declared: &mut dyn Iterator<Item = (&String, Span)>| {
        let unseen = declared.enumerate().filter(|&(place, _)| counts.holding(place).hits == 0);
        unseen.for_each(|(_, (name, span))| note(kind, name, None, None, span));
    };
    unseen("reading", &tally.readings, &mut model.readings.iter().map(|of| (&of.name, of.span)));
    unseen("part", &tally.parts, &mut model.kinds.iter().map(|of| (&of.name, of.span)));
    unseen("join", &tally.joins, &mut model.joins.iter().map(|of| (&of.name, of.span)));
    unseen("pattern", &tally.patterns, &mut model.patterns.iter().map(|of| (&of.name, of.span)));

    for (fact, values) in model.facts.iter().zip(&tally.facts) {
        let labels = fact.ty.label_set().iter().map(|&label| (Val::label(label), model.pool.labels[label].as_str()));
        let truths = [(Val::TRUE, "true"), (Val::FALSE, "false")].into_iter().filter(|_| fact.ty == Type::Truth);
        for (_, label) in labels.chain(truths).filter(|&(value, _)| !values.holds(value)) {
            note("label", label, Some(fact.name.clone()), None, fact.span);
        }
    }

    let [kept, lost] = [&tally.kept, &tally.lost].map(|picked| with_twins(generator, picked));
    let static_odds = StaticOdds::new(model, &generator.0.setting, generator.0.weights.clone());
    let chances = static_odds.weights.chances(model);
    let mut rules: Vec<_> = model.drawing_rules().collect();
    rules.sort_by_key(|(_, rule)| rule.span);
    for (rule_id, rule) in rules {
        let is_used = rule.alts().any(|id| kept[id.index()]);
        // A table's rows are listed once, whichever of its uses could draw them.
        if model.target_of(rule_id) != Target::Rule(rule_id) {
            continue;
        }
        // Brackets that were never reached are part of an alternative that is listed.
        if matches!(rule.role, Role::Entry(_) | Role::Text(..)) || (matches!(rule.role, Role::Inline(_)) && !is_used) {
            continue;
        }
        // An option that a use fixes occurs without being drawn.
        let was_fixed = |id: AltId| match (rule.role, model.alternatives[id].items.first().map(|item| &item.kind)) {
            (Role::Options(kind, field), Some(&ItemKind::Option(value))) => {
                tally.values[kind].get(field).is_some_and(|values| values.holds(value))
            }
            _ => false,
        };
        // The static odds know only a run's first inputs.
        let follows_run = |id: AltId| {
            let Alternative { guard, weight, .. } = &model.alternatives[id];
            let reads = guard.iter().map(|guard| &guard.reads).chain(weight.computed.iter().map(|base| &base.reads));
            is_run && reads.flat_map(|reads| &reads.inputs).any(|&input| model.inputs[input].next.is_some())
        };
        let rule_follows_run = rule.alts().any(follows_run);
        for id in rule.alts().filter(|&id| !kept[id.index()] && !was_fixed(id)) {
            let alternative = &model.alternatives[id];
            let why = match static_odds.shut(model, id).filter(|&shut| shut == Shut::Never || !follows_run(id)) {
                Some(shut) => shut.described().to_owned(),
                None if lost[id.index()] => "drawn only in rejected attempts".to_owned(),
                None if !is_used => "this choice was never reached".to_owned(),
                None if rule_follows_run => "its chance depends on inputs that the run changes".to_owned(),
                None if static_odds.varies[rule_id] => "its chance depends on what is drawn before it".to_owned(),
                None if tally.has_taken_back => {
                    format!("its chance is {}, unless what follows it is shut", percent(chances[id]))
                }
                None => format!("its chance is {}", percent(chances[id])),
            };
            note(
                "alternative",
                written(model, sources, id),
                Some(choice_title(model, sources, rule_id)),
                Some(why),
                alternative.span,
            );
        }
    }
    missing
}

/// Adds the twins of the picked alternatives: identical ones are picked as one.
fn with_twins(generator: &Generator, picked: &FixedBitSet) -> FixedBitSet {
    let (model, mut all) = (generator.model(), picked.clone());
    let address = |id: AltId| (model.target_of(model.alternatives[id].rule), model.alternatives[id].hash);
    let addresses: rustc_hash::FxHashSet<_> = picked.ones().map(|id| address(AltId::new(id))).collect();
    let drawable =
        model.drawing_alternatives().map(|(id, _)| id).filter(|&id| generator.0.weights.drawable.alternatives[id]);
    drawable.filter(|&id| addresses.contains(&address(id))).for_each(|id| all.insert(id.index()));
    all
}
