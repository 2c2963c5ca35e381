//! `dropped-join`: wherever it is expanded, a join lacks a part on one side.

use super::contexts;
use super::grammar::Grammar;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_model::{AltId, Item, ItemKind, RuleId, Table, Times};
use rulesmith_runtime::tables::Finishing;

/// Which parts a join may find outside an expansion, if no part comes before it inside.
#[derive(Clone, Copy, Default, PartialEq)]
struct Around {
    has_start: bool,
    /// A part to start from, and one to end on in the same expansion.
    has_both: bool,
}

struct Parts<'a> {
    grammar: &'a Grammar<'a>,
    /// Whether each rule may yield a part, and whether it may yield none.
    some: Table<RuleId, bool>,
    none: Table<RuleId, bool>,
}

pub(super) fn check(grammar: &Grammar) -> Vec<Diagnostic> {
    let model = grammar.model;
    if model.joins.is_empty() {
        return Vec::new();
    }
    let is_part = |item: &Item| matches!(item.kind, ItemKind::Part { .. });
    let own = |some: &mut bool, rule| *some |= grammar.leaves_of(rule).any(|(_, leaf)| is_part(leaf.item));
    let mut parts =
        Parts { grammar, some: grammar.gather(own, |some, more| *some |= more), none: model.rules.map(|_| false) };
    for tier in contexts::tiers(model) {
        let bare = Finishing::new(model, tier, false, |id| !grammar.leaves[id].iter().any(|leaf| is_part(leaf.item)));
        parts.none.iter_mut().zip(bare.rules.iter()).for_each(|(none, bare)| *none |= bare);
    }

    let mut arounds: Table<RuleId, Option<Around>> = model.rules.map(|_| None);
    let mut pending: Vec<(RuleId, Around)> =
        grammar.starts().into_iter().map(|start| (start, Around::default())).collect();
    while let Some((rule, new)) = pending.pop() {
        let old = arounds[rule].unwrap_or_default();
        let around = Around { has_start: old.has_start | new.has_start, has_both: old.has_both | new.has_both };
        if arounds[rule].replace(around) != Some(around) {
            let leaves = model.rules[rule].alts().flat_map(|id| parts.around_leaves(id, around));
            pending.extend(leaves.filter_map(|(item, around)| Some((item.callee()?, around))));
        }
    }
    let reached = model.alternatives.entries().filter_map(|(id, alternative)| Some((id, arounds[alternative.rule]?)));
    let leaves = reached.flat_map(|(id, around)| parts.around_leaves(id, around));
    let report = |(item, around): (&Item, Around)| {
        let ItemKind::Join(join) = item.kind else { return None };
        let (label, help) = match around {
            Around { has_both: true, .. } => return None,
            Around { has_start: false, .. } => {
                ("no part ever comes before it", "put it after the part that it starts from")
            }
            _ => (
                "no part follows it in the expansion that it starts from",
                "put the part that it ends on after it, within the same rule or brackets as the part that it starts from",
            ),
        };
        let message =
            format!("the join `{}` never links two parts here, so it is always dropped", model.joins[join].name);
        Some(Diagnostic::warning("dropped-join", message).at(item.span, label).with_help(help))
    };
    leaves.filter_map(report).collect()
}

impl<'a> Parts<'a> {
    fn around_leaves(&self, id: AltId, outside: Around) -> impl Iterator<Item = (&'a Item, Around)> {
        let leaves = &self.grammar.leaves[id];
        let may_yield =
            |item: &Item| item.callee().map_or(matches!(item.kind, ItemKind::Part { .. }), |rule| self.some[rule]);
        let last = leaves.iter().rposition(|leaf| may_yield(leaf.item));
        let (mut may_precede, mut may_lead) = (false, true);
        leaves.iter().enumerate().map(move |(place, leaf)| {
            let item = leaf.item;
            let goes_round = matches!(item.kind, ItemKind::Repeat { times, .. } if !matches!(times, Times::Between(_, ..=1))) && may_yield(item);
            let (before, after) = (may_precede || goes_round, last > Some(place) || goes_round);
            let has_both = (before && after) || (may_lead && (outside.has_both || (outside.has_start && after)));
            let around = Around { has_start: before || (may_lead && outside.has_start), has_both };
            may_precede |= may_yield(item);
            may_lead &= match item.kind {
                ItemKind::Part { .. } => false,
                ItemKind::Repeat { body, times: Times::Plus | Times::Between(1.., _) } => self.none[body],
                ItemKind::Rule(body) | ItemKind::Arrange { body, .. } => self.none[body],
                _ => true,
            };
            (item, around)
        })
    }
}
