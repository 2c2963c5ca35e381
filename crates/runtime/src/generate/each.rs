//! Runs rule arguments, `each` and `pick`, which bind the local values that a rule can read.

use super::Rejection;
use super::failure::{Limit, Stop};
use super::fallback::Retry;
use super::machine::{Machine, ProgramCounter};
use crate::eval::Evaluator;
use rulesmith_base::limits;
use rulesmith_base::random::{child, number, salt};
use rulesmith_base::source::Span;
use rulesmith_model::expr::{Collection, Unpacked, Val};
use rulesmith_model::{Computed, Each, Members, RuleId};
use std::cmp::{Ordering, Reverse};
use std::sync::Arc;

const ITEM: u64 = salt("item", "", 0);
const BETWEEN: u64 = salt("between", "", 0);

/// An `each` or `pick` in progress. An `each` writes all its items and then its separators, marking where each begins,
/// and finally interleaves them: only then is it known which items are empty.
#[derive(Clone, Copy)]
pub(super) struct Visiting {
    key: u64,
    /// Where its members and its marks begin.
    first_member: u32,
    first_mark: u32,
    /// How many members it has begun.
    begun: u32,
    /// Whether the item of the last of those is under way.
    is_in_item: bool,
    /// How many items have text, once all are written.
    items: Option<u32>,
}

impl<const STEERED: bool> Machine<'_, STEERED> {
    #[inline(never)]
    pub fn push_arguments(&mut self, arguments: &[Computed]) -> Result<(), Stop> {
        // Each reads the caller's locals, so none is added until all are known.
        self.scratch.modifiers.clear();
        for argument in arguments {
            let mut value = self.evaluate(&argument.expr)?;
            if self.is_watched() && value == Val::ABSENT {
                self.missing_argument = self.missing_in(&argument.expr);
            }
            // Remembered text is passed as it is now, whatever is remembered later.
            if let Unpacked::Text(variable) = value.unpack() {
                let text = String::from_utf8_lossy(self.memory.recall(variable, 0).unwrap_or_default());
                value = self.heap.new_text(&text).ok_or(Stop::Limit(Limit::Text))?;
            }
            self.scratch.modifiers.push(value);
        }
        self.scratch.locals.append(&mut self.scratch.modifiers);
        if self.scratch.locals.len() > limits::VALUES { Err(Stop::Limit(Limit::Values)) } else { Ok(()) }
    }

    #[inline(never)]
    pub fn begin_visiting(&mut self, each: &Each, key: u64) -> Result<(), Stop> {
        let first = self.scratch.members.len();
        self.gather_members(each, key)?;
        if each.picks {
            self.scratch.members[first..].sort_by_key(|&(_, key)| Reverse(key));
        }
        let (first_member, first_mark) = (first as u32, self.scratch.marks.len() as u32);
        self.scratch.visiting.push(Visiting {
            key,
            first_member,
            first_mark,
            begun: 0,
            is_in_item: false,
            items: None,
        });
        Ok(())
    }

    /// Adds what passes the `where` to the members, in the order of the `by`.
    fn gather_members(&mut self, each: &Each, key: u64) -> Result<(), Stop> {
        let (list, length) = match &each.source {
            Members::Collection(Collection::Parts | Collection::Kind(_)) => (Val::ABSENT, self.body.parts.len()),
            Members::Collection(Collection::Joins) => (Val::ABSENT, self.body.joins.len()),
            Members::Collection(Collection::Arrangements) => (Val::ABSENT, self.body.arrangements.len()),
            Members::List(source) => match self.evaluate(&source.expr)? {
                list if list.unpack() == Unpacked::List => (list, self.heap.items(&self.model.pool, list).len()),
                _ => return Err(self.no_value(source.span)),
            },
        };
        self.spend(length)?;
        let mut ranked = Vec::new();
        for id in 0..length {
            let member = match each.source {
                Members::Collection(Collection::Kind(kind)) if self.body.parts[id].kind != kind => continue,
                Members::Collection(Collection::Parts | Collection::Kind(_)) => Val::part(id),
                Members::Collection(Collection::Joins) => Val::join(id),
                Members::Collection(Collection::Arrangements) => Val::arrangement(id),
                Members::List(_) => self.heap.items(&self.model.pool, list)[id],
            };
            self.scratch.locals.push(member);
            if each.filter.as_ref().map_or(Ok(true), |filter| self.holds(&filter.expr))? {
                let member = (member, child(key, number(id as u64)));
                match &each.order {
                    Some(order) => ranked.push((self.evaluate(&order.expr)?, member)),
                    None => self.scratch.members.push(member),
                }
                // Members may have to be sorted.
                self.heap.visits += u64::from(length.ilog2());
            }
            self.scratch.locals.pop();
        }
        if !ranked.is_empty() {
            ranked.retain(|&(rank, _)| rank != Val::ABSENT);
            self.evaluating(|evaluator| {
                rulesmith_base::order::sort_by(&mut ranked, |a, b| order(evaluator, a.0, b.0));
                ranked.dedup_by(|a, b| order(evaluator, a.0, b.0).is_eq());
            })?;
            self.scratch.members.extend(ranked.into_iter().map(|(_, member)| member));
        }
        if self.scratch.members.len() > limits::MEMBERS { Err(Stop::Limit(Limit::Members)) } else { self.spend(0) }
    }

    /// The rule and the key of the next item or separator, if there is one. `resume` is the op that asks for it.
    #[inline(never)]
    pub fn next_member(
        &mut self,
        (each, span): &(Arc<Each>, Span),
        resume: ProgramCounter,
    ) -> Result<Option<(RuleId, u64)>, Stop> {
        let Some(mut visiting) = self.scratch.visiting.pop() else { return Ok(None) };
        let has_ended_item = std::mem::take(&mut visiting.is_in_item);
        if has_ended_item {
            self.scratch.locals.pop();
        }
        let (marks, end) = (&mut self.scratch.marks, self.text.len() as u32);
        // An item that wrote nothing is dropped: the next item reuses its mark.
        if !each.picks && visiting.items.is_none() && (visiting.begun == 0 || marks.last() != Some(&end)) {
            marks.push(end);
        }
        let member = self.scratch.members.get((visiting.first_member + visiting.begun) as usize).copied();
        match member {
            _ if each.picks && has_ended_item => self.drop_fallback(),
            Some((member, key)) => {
                self.scratch.visiting.push(Visiting { begun: visiting.begun + 1, is_in_item: true, ..visiting });
                if each.picks {
                    self.add_fallback(resume, Retry::Member);
                }
                self.scratch.locals.push(member);
                return Ok(Some((each.item, child(key, ITEM))));
            }
            None if each.picks => return Err(Rejection::NoMember(*span).into()),
            None => match self.next_separator(each, &mut visiting) {
                Some(separator) => {
                    self.scratch.visiting.push(visiting);
                    return Ok(Some(separator));
                }
                None => self.interleave(visiting.first_mark as usize, visiting.items.unwrap_or(0) as usize)?,
            },
        }
        self.scratch.members.truncate(visiting.first_member as usize);
        self.scratch.marks.truncate(visiting.first_mark as usize);
        Ok(None)
    }

    /// Called after the item of the innermost `pick` has failed and been undone. Returns whether a member is left.
    pub fn give_up_member(&mut self) -> bool {
        let Some(visiting) = self.scratch.visiting.last_mut() else { return false };
        visiting.is_in_item = false;
        ((visiting.first_member + visiting.begun) as usize) < self.scratch.members.len()
    }

    fn next_separator(&mut self, each: &Each, visiting: &mut Visiting) -> Option<(RuleId, u64)> {
        let marks = &mut self.scratch.marks;
        let items = *visiting.items.get_or_insert_with(|| {
            marks.pop();
            marks.len() as u32 - visiting.first_mark
        });
        let written = marks.len() as u32 - visiting.first_mark - items;
        let separator = if written + 2 == items { each.before_last.or(each.between) } else { each.between };
        let separator = separator.filter(|_| written + 1 < items)?;
        marks.push(self.text.len() as u32);
        Some((separator, child(child(visiting.key, number(written.into())), BETWEEN)))
    }

    /// Moves each separator to its place between the items.
    fn interleave(&mut self, first_mark: usize, items: usize) -> Result<(), Stop> {
        let scratch = &mut *self.scratch;
        if scratch.marks.len() == first_mark + items {
            return Ok(());
        }
        scratch.marks.push(self.text.len() as u32);
        let (marks, start) = (&scratch.marks[first_mark..], scratch.marks[first_mark] as usize);
        let (text, pieces) = (self.text.tail(start), (0..items).flat_map(|item| [item, items + item]));
        let piece = |piece: usize| &text[marks[piece] as usize - start..marks[piece + 1] as usize - start];
        scratch.filtered.clear();
        scratch.filtered.extend(pieces.take(2 * items - 1).map(piece));
        self.text.end_at(start);
        self.text.push(scratch.filtered.as_bytes()).ok_or(Stop::Limit(Limit::Text))?;
        self.spend(self.scratch.filtered.len() / 8)
    }
}

/// Numbers by size, false before true, text by code point, lists item by item, and parts, joins
/// and arrangements as the sample has them. Values of different kinds go in that order too.
fn order(evaluator: &Evaluator, a: Val, b: Val) -> Ordering {
    if a.bits() == b.bits() {
        return Ordering::Equal;
    }
    if let (Unpacked::Label(_), Unpacked::Label(_)) = (a.unpack(), b.unpack()) {
        return evaluator.text_of(a).cmp(&evaluator.text_of(b));
    }
    let rank = |value: Val| match value.unpack() {
        Unpacked::Number(number) => (0, number),
        Unpacked::Truth(truth) => (1, f64::from(truth)),
        Unpacked::Label(_) | Unpacked::Text(_) | Unpacked::Made => (2, 0.0),
        Unpacked::List | Unpacked::Record => (3, 0.0),
        Unpacked::Part(id) => (4, id as f64),
        Unpacked::Join(id) => (5, id as f64),
        Unpacked::Arrangement(id) => (6, id as f64),
        Unpacked::Absent => (7, 0.0),
    };
    let by_items = || {
        let (a, b) = (evaluator.items(a), evaluator.items(b));
        let differing = a.iter().zip(b).map(|(&a, &b)| order(evaluator, a, b)).find(|order| order.is_ne());
        differing.unwrap_or_else(|| a.len().cmp(&b.len()))
    };
    let (first, second) = (rank(a), rank(b));
    (first.0.cmp(&second.0).then(first.1.total_cmp(&second.1)))
        .then_with(|| evaluator.text_of(a).cmp(&evaluator.text_of(b)))
        .then_with(by_items)
}
