//! `each` and `pick`.

use super::failure::{Limit, Stop};
use super::writer::{Checkpoint, Frame, Writer};
use crate::eval::Evaluator;
use crate::expr::{Collection, Unpacked, Val};
use crate::model::{PassageId, Visit, Visited};
use rulesmith_syntax::limits;
use rulesmith_syntax::random::{child, number, salt};
use std::cmp::{Ordering, Reverse};

const ITEM: u64 = salt("item", "", 0);
const BETWEEN: u64 = salt("between", "", 0);

/// An `each` writes all its items and then its separators, with a mark before each, and at last
/// puts them in order: only then is it known which items are empty.
#[derive(Clone, Copy)]
pub(super) struct Visiting<'a> {
    visit: &'a Visit,
    key: u64,
    base: u32,
    /// Where its members and its marks begin.
    first_member: u32,
    first_mark: u32,
    /// How many members it has begun.
    begun: u32,
    /// How many items have text, once all are written.
    items: Option<u32>,
    start: Checkpoint,
}

impl<'a> Writer<'a> {
    pub fn begin_visiting(&mut self, visit: &'a Visit, key: u64, base: u32) -> Result<(), Stop> {
        let first = self.members.len();
        if let Err(stop) = self.gather(visit, key, base) {
            self.members.truncate(first);
            return Err(stop);
        }
        if visit.picks {
            self.members[first..].sort_by_key(|&(_, key)| Reverse(key));
        } else if self.members.len() == first {
            return Ok(());
        }
        let (first_member, first_mark, start) = (first as u32, self.marks.len() as u32, self.checkpoint());
        self.open(Frame::Visiting(Visiting {
            visit,
            key,
            base,
            first_member,
            first_mark,
            begun: 0,
            items: None,
            start,
        }))
    }

    /// Adds what passes the `where` to the members, in the order of the `by`.
    fn gather(&mut self, visit: &Visit, key: u64, base: u32) -> Result<(), Stop> {
        let body = &self.sample.body;
        let (list, length) = match &visit.source {
            Visited::Collection(Collection::Parts | Collection::Kind(_)) => (Val::ABSENT, body.parts.len()),
            Visited::Collection(Collection::Joins) => (Val::ABSENT, body.joins.len()),
            Visited::Collection(Collection::Arrangements) => (Val::ABSENT, body.arrangements.len()),
            Visited::List(list) => {
                let value = Some(self.value(list, base)?).filter(|list| list.unpack() == Unpacked::List);
                let list =
                    value.ok_or_else(|| self.shut("the list that it goes over has no value", Some((list, base))))?;
                (list, self.evaluator(base).items(list).len())
            }
        };
        self.spend(length)?;
        let mut ranked = Vec::new();
        for id in 0..length {
            let member = match visit.source {
                Visited::Collection(Collection::Kind(kind)) if body.parts[id].kind != kind => continue,
                Visited::Collection(Collection::Parts | Collection::Kind(_)) => Val::part(id),
                Visited::Collection(Collection::Joins) => Val::join(id),
                Visited::Collection(Collection::Arrangements) => Val::arrangement(id),
                Visited::List(_) => self.evaluator(base).items(list)[id],
            };
            self.locals.push(member);
            if self.holds(visit.filter.as_ref(), base)? {
                let member = (member, child(key, number(id as u64)));
                match &visit.order {
                    Some(order) => ranked.push((self.value(order, base)?, member)),
                    None => self.members.push(member),
                }
                // Members may have to be sorted.
                self.heap.visits += u64::from(length.ilog2());
            }
            self.locals.pop();
        }
        if !ranked.is_empty() {
            let evaluator = self.evaluator(base);
            ranked.retain(|&(rank, _)| rank != Val::ABSENT);
            ranked.sort_by(|a, b| order(&evaluator, a.0, b.0));
            ranked.dedup_by(|a, b| order(&evaluator, a.0, b.0).is_eq());
            self.members.extend(ranked.into_iter().map(|(_, member)| member));
        }
        if self.candidates.len() + self.members.len() > limits::DESCRIBING_HELD {
            Err(Stop::Limit(Limit::Held))
        } else {
            self.spend(0)
        }
    }

    /// Goes on after the visit has begun, or after one of its items or separators has ended.
    pub fn visit_on(&mut self, mut visiting: Visiting<'a>) -> Result<(), Stop> {
        let Visiting { visit, first_mark, .. } = visiting;
        if visit.picks {
            return if visiting.begun == 0 { self.visit_next(visiting) } else { self.end_visit(visiting, Ok(())) };
        }
        let items = match visiting.items {
            Some(items) => items,
            None => {
                // An item that wrote nothing gives its mark to the next.
                if visiting.begun == 0 || self.marks.last() != Some(&self.text.len()) {
                    self.marks.push(self.text.len());
                }
                if ((visiting.first_member + visiting.begun) as usize) < self.members.len() {
                    return self.visit_next(visiting);
                }
                self.marks.pop();
                self.marks.len() as u32 - first_mark
            }
        };
        visiting.items = Some(items);
        let separators = self.marks.len() as u32 - first_mark - items;
        let separator = if separators + 2 == items { visit.before_last.or(visit.between) } else { visit.between };
        match separator.filter(|_| separators + 1 < items) {
            Some(separator) => self.separate(visiting, separator, separators),
            None => {
                self.interleave(first_mark as usize, items as usize)?;
                self.end_visit(visiting, Ok(()))
            }
        }
    }

    /// An item is shut. `pick` has other members to try, but `each` is shut with it.
    pub fn visit_another(&mut self, visiting: Visiting<'a>) -> Result<(), Stop> {
        self.go_back(visiting.start);
        if visiting.visit.picks { self.visit_next(visiting) } else { self.end_visit(visiting, Err(Stop::Shut)) }
    }

    fn visit_next(&mut self, visiting: Visiting<'a>) -> Result<(), Stop> {
        let Some(&(member, key)) = self.members.get((visiting.first_member + visiting.begun) as usize) else {
            if visiting.begun == 0 {
                self.shut("its `pick` has no member", None);
            }
            return self.end_visit(visiting, Err(Stop::Shut));
        };
        self.update(Frame::Visiting(Visiting { begun: visiting.begun + 1, ..visiting }));
        self.locals.push(member);
        self.expand(visiting.visit.item, child(key, ITEM), visiting.base, self.locals.len() as u32 - 1)
    }

    fn separate(&mut self, visiting: Visiting<'a>, separator: PassageId, place: u32) -> Result<(), Stop> {
        self.update(Frame::Visiting(visiting));
        self.marks.push(self.text.len());
        self.expand_inner(separator, child(child(visiting.key, number(place.into())), BETWEEN), visiting.base)
    }

    /// Moves each separator to its place between the items.
    fn interleave(&mut self, first_mark: usize, items: usize) -> Result<(), Stop> {
        if self.marks.len() == first_mark + items {
            return Ok(());
        }
        self.marks.push(self.text.len());
        let marks = &self.marks[first_mark..];
        self.spare.clear();
        let pieces = (0..items).flat_map(|item| [item, items + item]).take(2 * items - 1);
        self.spare.extend(pieces.map(|piece| &self.text[marks[piece]..marks[piece + 1]]));
        self.text.truncate(marks[0]);
        self.text.push_str(&self.spare);
        self.spend(self.spare.len() / 8)
    }

    fn end_visit(&mut self, visiting: Visiting, outcome: Result<(), Stop>) -> Result<(), Stop> {
        self.frames.pop();
        self.members.truncate(visiting.first_member as usize);
        self.marks.truncate(visiting.first_mark as usize);
        outcome
    }
}

/// Numbers by size, false before true, text by code point, lists item by item, and parts, joins
/// and arrangements as the sample has them. Values of different kinds go in that order too.
fn order(evaluator: &Evaluator, a: Val, b: Val) -> Ordering {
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
