//! Writes the finding for each entry that took no effect: what happened, and what to do about it.

use super::grammar::{Grammar, NodeId, Row, Shape, Symbol, TermId};
use super::hosts::SlotConflict;
use super::memo::{Memo, Taker};
use super::named::Entries;
use super::place::Fate;
use super::vocabulary::Vocabulary;
use super::{Finding, FindingKind};
use rulesmith_base::wording::{excerpt, joined, listed};
use rulesmith_model::Model;
use std::borrow::Cow;

/// The most names that one piece of advice offers.
const OFFERED: usize = 6;

pub(super) struct Reporter<'a> {
    pub model: &'a Model,
    pub grammar: &'a Grammar,
    pub vocabulary: &'a Vocabulary,
    pub memo: &'a Memo,
    pub writing: &'a [String],
    /// For each entry that isn't inert, its position in the writing, and what it names.
    pub positions: &'a [u32],
    pub entries: Entries<'a>,
}

impl Reporter<'_> {
    pub fn findings(&self, fates: &[Option<Fate>]) -> Vec<Finding> {
        if fates.iter().all(Option::is_none) {
            return Vec::new();
        }
        // Offering names means reading them all, so a huge pack does it only for the first few.
        let most = 4_000_000 / (self.vocabulary.size() + 50 * self.grammar.consumers().count() + 1);
        let failed = fates.iter().enumerate().filter_map(|(entry, fate)| Some((entry, (*fate)?)));
        failed.enumerate().map(|(count, (entry, fate))| self.finding(entry, fate, count <= most)).collect()
    }

    fn typed(&self, entry: usize) -> &str {
        &self.writing[self.positions[entry] as usize]
    }

    fn name(&self, entry: usize) -> Cow<'_, str> {
        match (self.entries.symbols[entry], self.entries.rows[entry]) {
            (Some(Symbol::Kind(table)), Some(row)) => self.model.kinds[table].row_title(row).into(),
            (symbol, _) => symbol.map_or(self.typed(entry), |symbol| symbol.name(self.model)).into(),
        }
    }

    fn finding(&self, entry: usize, fate: Fate, may_offer: bool) -> Finding {
        use FindingKind::{Conflict, Duplicate, Misplaced, Unknown, Unsupported};
        let cause = match fate {
            Fate::Blocked(at)
            | Fate::Crowded(Some(SlotConflict { cause: at, .. }))
            | Fate::Stuck(Some(at))
            | Fate::Spent(at) => Some(at as usize),
            _ => None,
        };
        let (symbol, other) = (
            self.entries.symbols[entry],
            cause.map(|cause| excerpt(&self.name(cause)).into_owned()).unwrap_or_default(),
        );
        let (modifier, mut suggestion) = (symbol.filter(|&symbol| self.grammar.is_modifier(symbol)), None);
        let is_twin = cause.is_some_and(|cause| self.entries.are_alike(cause, entry));
        let (kind, why): (_, String) = match fate {
            Fate::Unknown => {
                let alike = self.vocabulary.spellings(self.typed(entry));
                let near =
                    if alike.is_empty() && may_offer { self.vocabulary.near(self.typed(entry)) } else { Vec::new() };
                suggestion = alike.first().or(near.first()).map(|&name| name.to_owned());
                (
                    Unknown,
                    match near.as_slice() {
                        _ if !alike.is_empty() => {
                            format!("could be {}; write it in the same case", listed(&alike, "or"))
                        }
                        [] => "is not a symbol of this pack; check its spelling, or remove it".into(),
                        near => format!("is not a symbol of this pack; did you mean {}?", listed(near, "or")),
                    },
                )
            }
            Fate::Unsupported => match symbol.and_then(|symbol| symbol.refusal(self.model)) {
                Some(reason) => (Unsupported, format!("is unsupported: {reason}; remove it")),
                None => (Unsupported, "can't be finished without a symbol that is unsupported; remove it".into()),
            },
            Fate::Blocked(at) if self.entries.symbols[at as usize].is_some() => {
                (Misplaced, format!("belongs to `{other}`, which took no effect; mend that, or remove both"))
            }
            Fate::Blocked(_) if modifier.is_some() => {
                (Misplaced, format!("may have been meant for `{other}`, which is unknown; mend that first"))
            }
            Fate::NoTaker if modifier.is_some() => {
                let advice = modifier.filter(|_| may_offer).map(|modifier| self.takers(entry, modifier));
                let advice = advice.unwrap_or_default();
                (
                    Misplaced,
                    format!("is a modifier, and no later symbol takes it; write it before one that does{advice}"),
                )
            }
            Fate::NoTaker | Fate::Blocked(_)
                if symbol.is_some_and(|symbol| self.vocabulary.under_start.contains(&symbol)) =>
            {
                (Misplaced, "is ruled out by a guard or the tier; try other inputs, or another culture".into())
            }
            Fate::NoTaker | Fate::Blocked(_) => {
                (Misplaced, "has no place in the grammar: the start rule never leads to it; remove it".into())
            }
            Fate::Stuck(None) if matches!(symbol, Some(Symbol::Join(_))) => {
                (Misplaced, "never comes to link two parts; remove it".into())
            }
            Fate::Stuck(None) => {
                (Misplaced, "is ruled out by a guard on what is drawn before it; remove it, or try other inputs".into())
            }
            Fate::Incomplete => {
                (Misplaced, "needs another symbol beside it, which is never drawn; write that too, or remove it".into())
            }
            Fate::Crowded(Some(slot_conflict)) => {
                let room = self.room(slot_conflict, may_offer);
                match is_twin {
                    true => (Duplicate, format!("is written again later, and {room}")),
                    false => (Conflict, format!("loses its place to the later `{other}`: {room}")),
                }
            }
            Fate::Spent(_) => (
                Duplicate,
                format!("repeats what the later `{other}` spends, which `once` forbids; remove one of them"),
            ),
            Fate::Stuck(Some(_)) if is_twin => {
                (Duplicate, "is written again later, and there is no room for another; remove one".into())
            }
            Fate::Stuck(Some(_)) => (Conflict, format!("can't go with the later `{other}`; remove one of them")),
            Fate::Crowded(None) => {
                (Conflict, "has no room beside the later entries; remove it, or some of them".into())
            }
        };
        let (name, position) = (self.name(entry), |entry: usize| self.positions[entry] as usize);
        let (message, symbol) = (format!("`{}` {why}", excerpt(&name)), Some(name.into_owned()));
        Finding { kind, position: Some(position(entry)), symbol, message, suggestion, cause: cause.map(position) }
    }

    /// ", such as `SunNormal`": those that the writing has earlier, or else those that take it most directly.
    fn takers(&self, entry: usize, modifier: Symbol) -> String {
        let written = |term: TermId| self.entries.symbols[..entry].contains(&Some(self.grammar.terminals[term].symbol));
        // One that is a modifier itself would need a consumer in its turn.
        let ranked = |it: &Taker| ((!written(it.term), it.is_modifier, !it.is_direct), self.term_name(it.term));
        let mut takers: Vec<_> = self.memo.takers(self.grammar, modifier).iter().map(ranked).collect();
        takers.sort_unstable();
        let has_written = takers.first().is_some_and(|((is_unwritten, ..), _)| !is_unwritten);
        takers.retain(|((is_unwritten, ..), _)| !(has_written && *is_unwritten));
        such_as(takers.into_iter().map(|(_, name)| name))
    }

    fn term_name(&self, term: TermId) -> &str {
        self.grammar.terminals[term].symbol.name(self.model)
    }

    /// What a full place holds, and how to make room.
    fn room(&self, slot_conflict: SlotConflict, may_offer: bool) -> String {
        let is_top = slot_conflict.consumer == self.grammar.whole;
        let holder =
            if is_top { "a sample".to_owned() } else { format!("`{}`", self.term_name(slot_conflict.consumer)) };
        let limit = match (slot_conflict.room, self.noun(slot_conflict.among)) {
            (1, Some(noun)) => format!("{holder} holds only one {noun}"),
            (1, None) if !is_top && self.grammar.single_slots.contains(&slot_conflict.slot) => {
                format!("{holder} holds only one modifier in `{}`", self.model.slots[slot_conflict.slot].name)
            }
            (0 | 1, _) => format!("{holder} has no room for both"),
            (others, _) => format!("{holder} has no room for it beside {others} others"),
        };
        let wanted = [vec![slot_conflict.terms[0]; slot_conflict.room.max(1)], vec![slot_conflict.terms[1]]].concat();
        let could_differ = may_offer && !is_top && !self.grammar.single_slots.contains(&slot_conflict.slot);
        let roomier = if could_differ {
            self.memo.holders(self.grammar, slot_conflict.slot, &wanted)
        } else {
            Default::default()
        };
        let mut roomier: Vec<&str> = roomier.iter().map(|&term| self.term_name(term)).collect();
        roomier.retain(|&name| name != self.term_name(slot_conflict.consumer));
        roomier.sort_unstable();
        match such_as(roomier) {
            none if none.is_empty() => format!("{limit}; remove one of them"),
            some => format!("{limit}; remove one of them, or use a symbol that holds more{some}"),
        }
    }

    /// The name of a rule that only picks one symbol from a list, as `<weather>` does.
    fn noun(&self, node: NodeId) -> Option<&str> {
        let Shape::Choice { is_declared: true, options } = &self.grammar.nodes[node].shape else { return None };
        let mut rule = None;
        for &option in options {
            let Shape::Row(Row { alternative: Some(id), items, .. }) = &self.grammar.nodes[option].shape else {
                continue;
            };
            let is_symbol = |&(_, item): &(u32, NodeId)| matches!(self.grammar.nodes[item].shape, Shape::Term(_));
            (items.len() < 2 && items.iter().all(is_symbol)).then_some(())?;
            rule = Some(self.model.alternatives[*id].rule);
        }
        Some(&self.model.rules[rule?].name)
    }
}

fn such_as<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let mut offered = Vec::new();
    for name in names {
        offered.extend((offered.len() < OFFERED && !offered.contains(&name)).then_some(name));
    }
    if offered.is_empty() { String::new() } else { format!(", such as {}", listed(offered, "or")) }
}

pub(super) fn unsupported_together(names: &[&str], reason: &str) -> Finding {
    let mut counts: Vec<(&str, usize)> = Vec::new();
    for &name in names {
        match counts.iter_mut().find(|(known, _)| *known == name) {
            Some((_, count)) => *count += 1,
            None => counts.push((name, 1)),
        }
    }
    let named = counts.iter().map(|&(name, count)| match count {
        1 => format!("`{}`", excerpt(name)),
        _ => format!("{count} × `{}`", excerpt(name)),
    });
    let named = joined(&named.collect::<Vec<_>>(), "and");
    let message = match names {
        [_] => format!("{named} is unsupported as it is written: {reason}; remove it"),
        _ => format!("{named} are unsupported together: {reason}; remove one of them"),
    };
    Finding { kind: FindingKind::Unsupported, position: None, symbol: None, message, suggestion: None, cause: None }
}
