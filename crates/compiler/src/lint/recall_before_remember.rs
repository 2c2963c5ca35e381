//! `recall-before-remember`: text is recalled, or a part's value printed, where no way from the
//! start can have made it yet. Where only some ways haven't, it shows when a sample takes one.

use super::grammar::Grammar;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_model::{AltId, Item, ItemKind, KindId, Model, RuleId, Table, VariableId};
use rustc_hash::FxHashMap;

/// What text can refer back to.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Thing {
    Text(VariableId),
    Part(KindId),
}

/// A bit set of the things that one pass follows.
type Things = u128;
/// Past this many passes, the rest is left to show in samples, which keeps loading linear.
const PASSES: usize = 16;

fn recalled_by(item: &Item) -> Option<Thing> {
    match item.kind {
        ItemKind::Recall(variable) => Some(Thing::Text(variable)),
        ItemKind::PartValue(kind, _) => Some(Thing::Part(kind)),
        _ => None,
    }
}

pub(super) fn check(grammar: &Grammar, given: &[String]) -> Vec<Diagnostic> {
    let model = grammar.model;
    let mut things: Vec<Thing> = grammar.all_leaves().filter_map(|(_, leaf)| recalled_by(leaf.item)).collect();
    things.sort_unstable();
    things.dedup();
    things.retain(|thing| !matches!(thing, Thing::Text(variable) if given.contains(&model.variables[*variable].name)));

    let mut found = Vec::new();
    for things in things.chunks(Things::BITS as usize).take(PASSES) {
        let bits = things.iter().enumerate().map(|(place, &thing)| (thing, 1 << place)).collect();
        let mut pass = Pass { model, bits, made: model.rules.map(|_| 0) };
        let own = |made: &mut Things, rule: RuleId| {
            let items = model.rules[rule].alts().flat_map(|id| &model.alternatives[id].items);
            items.for_each(|item| pass.walk(item, made, false, &mut |_, _| {}));
        };
        pass.made = grammar.gather(own, |made, more| *made |= more);
        let before = pass.before_each_rule(&grammar.starts());
        for (id, alternative) in model.alternatives.entries() {
            let Some(before) = before[alternative.rule] else { continue };
            pass.walk_alternative(id, before, &mut |item, there| {
                let missing = recalled_by(item).filter(|&thing| pass.bit(thing) & !there != 0);
                found.extend(missing.map(|thing| report(model, thing, item)));
            });
        }
    }
    found
}

struct Pass<'a> {
    model: &'a Model,
    bits: FxHashMap<Thing, Things>,
    /// What each rule may leave behind.
    made: Table<RuleId, Things>,
}

impl Pass<'_> {
    fn bit(&self, thing: Thing) -> Things {
        self.bits.get(&thing).copied().unwrap_or(0)
    }

    /// What may be there as each rule begins; `None` for a rule that is never reached.
    fn before_each_rule(&self, starts: &[RuleId]) -> Table<RuleId, Option<Things>> {
        let mut before = self.model.rules.map(|_| None);
        starts.iter().for_each(|&start| before[start] = Some(0));
        let mut is_queued = before.map(Option::is_some);
        let mut queue: std::collections::VecDeque<RuleId> = starts.iter().copied().collect();
        while let Some(rule) = queue.pop_front() {
            is_queued[rule] = false;
            for id in self.model.rules[rule].alts() {
                self.walk_alternative(id, before[rule].unwrap_or(0), &mut |item, there| {
                    let Some(callee) = item.callee() else { return };
                    let widened = Some(before[callee].unwrap_or(0) | there);
                    if std::mem::replace(&mut before[callee], widened) != widened && !is_queued[callee] {
                        is_queued[callee] = true;
                        queue.push_back(callee);
                    }
                });
            }
        }
        before
    }

    fn walk_alternative(&self, id: AltId, before: Things, visit: &mut impl FnMut(&Item, Things)) {
        let alternative = &self.model.alternatives[id];
        // A guard that reads a name is how a rule asks whether it is there.
        let guarded = alternative.guard.iter().flat_map(|guard| &guard.reads.variables);
        let mut there = guarded.fold(before, |there, &variable| there | self.bit(Thing::Text(variable)));
        alternative.items.iter().for_each(|item| self.walk(item, &mut there, true, visit));
    }

    /// Shows `visit` each leaf with what may be `there` before it, and adds what the item makes.
    fn walk(&self, item: &Item, there: &mut Things, sees_locals: bool, visit: &mut impl FnMut(&Item, Things)) {
        match &item.kind {
            ItemKind::Capture { item, .. } | ItemKind::Filtered { item, .. } => {
                self.walk(item, there, sees_locals, visit)
            }
            ItemKind::Remember { variable, local, texts } => {
                texts.iter().flatten().for_each(|item| self.walk(item, there, sees_locals, visit));
                *there |= if *local && !sees_locals { 0 } else { self.bit(Thing::Text(*variable)) };
            }
            ItemKind::Part { kind, .. } => *there |= self.bit(Thing::Part(*kind)),
            _ => {
                visit(item, *there);
                *there |= item.callee().map_or(0, |callee| self.made[callee]);
            }
        }
    }
}

fn report(model: &Model, thing: Thing, item: &Item) -> Diagnostic {
    const CODE: &str = "recall-before-remember";
    match thing {
        Thing::Text(variable) => {
            let (name, span) = (&model.variables[variable].name, model.variables[variable].span);
            Diagnostic::error(CODE, format!("`${name}` is recalled before anything is remembered there"))
                .at(item.span, "nothing is there yet")
                .at(span, "this comes too late, or out of reach")
                .with_help(format!(
                    "expansion runs left to right, so put `${name} = …` earlier; `--let {name}=…` can still replace it"
                ))
        }
        Thing::Part(kind) => {
            let name = &model.kinds[kind].name;
            Diagnostic::error(CODE, format!("a value of `{name}` is printed before any `{name}` is made"))
                .at(item.span, "there is none yet")
                .with_help(format!("expansion runs left to right, so put `{name}` before the text that prints it"))
        }
    }
}
