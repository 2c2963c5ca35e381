//! Arrangements: those made on purpose with `as`, and those that repeated forms fall into.

use super::failure::{Limit, Stop};
use super::machine::Machine;
use super::repeat::COUNT;
use super::{Cue, Direction, Event, Rejection};
use crate::drawn::{ArrangementData, JoinData, NONE, PartData};
use crate::tables::{ArrangeOp, Layout};
use rulesmith_base::limits;
use rulesmith_base::random::{self, child, number};
use rulesmith_model::{KindId, PatternId};

/// An arrangement whose item is being expanded, and the lengths of the sample's lists before it began.
#[derive(Clone, Copy)]
pub(super) struct Copying {
    pattern: PatternId,
    count: u32,
    cue: Cue,
    parts: usize,
    joins: usize,
    arrangements: usize,
    text: usize,
}

/// Picks uniformly by the highest hash, so that adding a layout moves no pick between the others.
fn draw_layout<'a>(layouts: impl Iterator<Item = &'a Layout>, key: u64) -> Option<&'a Layout> {
    layouts.max_by_key(|layout| child(key, layout.salt))
}

impl<const STEERED: bool> Machine<'_, STEERED> {
    /// Draws the pattern and the count, and returns the key and the cue of the item.
    pub fn begin_arranging(&mut self, arranging: &ArrangeOp, key: u64, cue: Cue) -> (u64, Cue) {
        let (item_cue, written) = match self.direction(cue) {
            Some(Direction::Copies(item_cue, copies)) => (*item_cue, copies.len() as u32 + 1),
            Some(&Direction::WholeCopies { item, count, .. }) => (item, count),
            _ => (cue, 1),
        };
        let fewest = |layout: &Layout| {
            layout.counts.0.iter().find(|(_, high)| *high >= written).map(|(low, _)| written.max(*low))
        };
        let least = (cue != Cue::FREE).then(|| arranging.layouts.iter().filter_map(fewest).min()).flatten();
        let layouts = arranging.layouts.iter().filter(|layout| least.is_none_or(|least| layout.counts.admits(least)));
        let layout = draw_layout(layouts, key).expect("an arrangement with no layout is never drawn");
        let count = least.unwrap_or_else(|| layout.counts.nth(random::below(child(key, COUNT), layout.counts.len())));

        let (span, pattern, depth) = (Some(arranging.span), layout.pattern, self.scratch.frames.len());
        self.show(|| Event::Arranged {
            span,
            pattern,
            count,
            chance: 1.0 / (arranging.layouts.len() as u64 * layout.counts.len()) as f64,
            depth,
        });
        let (parts, joins, arrangements) = (self.body.parts.len(), self.body.joins.len(), self.body.arrangements.len());
        self.scratch.copying.push(Copying { pattern, count, cue, parts, joins, arrangements, text: self.text.len() });
        (child(key, number(0)), item_cue)
    }

    /// Copies all that the item yielded: its parts, the joins that end on them, and its text.
    pub fn copy(&mut self) -> Result<(), Stop> {
        let Some(copying) = self.scratch.copying.pop() else { return Ok(()) };
        let copies = copying.count as usize - 1;
        self.repeat_text(copying.text, copies)?;
        let (parts, joins) = (copying.parts..self.body.parts.len(), copying.joins..self.body.joins.len());
        if parts.is_empty() {
            return Ok(());
        }
        if parts.end + copies * parts.len() > limits::PARTS {
            return Err(Stop::Limit(Limit::Parts));
        }
        self.check_joins(copies * joins.len())?;
        let inner = copying.arrangements..self.body.arrangements.len();
        self.spend(copying.count as usize * (parts.len() + inner.len()))?;

        let each_written = match self.direction(copying.cue) {
            Some(&Direction::WholeCopies { entries, .. }) => entries,
            _ => NONE,
        };
        let body = &mut *self.body;
        for copy in 1..=copies {
            let written = |position: u32| position.saturating_add(each_written.saturating_mul(copy as u32));
            let shift = (copy * parts.len()) as u32;
            let moved = |id: u32| if parts.contains(&(id as usize)) { id + shift } else { id };
            for id in parts.clone() {
                let part = body.parts[id];
                let arrangement =
                    if part.arrangement == NONE { NONE } else { part.arrangement + (copy * inner.len()) as u32 };
                body.parts.push(PartData {
                    arrangement,
                    consumer: moved(part.consumer),
                    host: moved(part.host),
                    written: written(part.written),
                    ..part
                });
            }
            for id in joins.clone() {
                let join = body.joins[id];
                body.joins.push(JoinData {
                    from: moved(join.from),
                    to: moved(join.to),
                    written: written(join.written),
                    ..join
                });
            }
            for id in inner.clone() {
                let (original, first) = (body.arrangements[id].clone(), body.members.len());
                body.members.extend_from_within(original.members.clone());
                body.members[first..].iter_mut().for_each(|member| *member += shift);
                body.arrangements.push(ArrangementData { members: first..body.members.len(), ..original });
            }
        }

        let (id, first) = (body.arrangements.len() as u32, body.members.len());
        for (offset, part) in body.parts[parts.start..].iter_mut().enumerate() {
            // A copy's first part stands for it, even from inside an inner arrangement.
            if part.arrangement == NONE || offset % parts.len() == 0 {
                body.members.push((parts.start + offset) as u32);
                part.arrangement = part.arrangement.min(id);
            }
        }
        body.arrangements.push(ArrangementData {
            pattern: copying.pattern,
            count: copying.count,
            members: first..body.members.len(),
        });

        if let Some(Direction::Copies(_, positions)) = self.direction(copying.cue)
            && let Some(original) = parts.clone().find(|&id| self.body.parts[id].written != NONE)
        {
            for (copy, &position) in (1..).zip(positions) {
                self.body.parts[original + copy * parts.len()].written = position;
            }
        }
        Ok(())
    }

    /// Gives a pattern to the forms that repeat within a group, or rejects the attempt.
    pub fn accumulate(&mut self) -> Result<(), Stop> {
        if !self.tables.has_forms {
            return Ok(());
        }
        let mut sorted = std::mem::take(&mut self.scratch.sorted);
        let result = self.accumulate_with(&mut sorted).and_then(|()| self.check_distinct(&mut sorted));
        self.scratch.sorted = sorted;
        Ok(result?)
    }

    fn accumulate_with(&mut self, sorted: &mut Vec<u128>) -> Result<(), Rejection> {
        let is_loose = |(_, part): &(u32, &PartData)| part.arrangement == NONE && self.model.kinds[part.kind].is_form;
        let loose = (0..).zip(&self.body.parts).filter(is_loose);
        sorted.clear();
        sorted.extend(
            loose.map(|(id, part)| u128::from(part.group) << 64 | u128::from(part.kind.0) << 32 | u128::from(id)),
        );
        sorted.sort_unstable();
        for same in sorted.chunk_by(|a, b| a >> 32 == b >> 32).filter(|same| same.len() > 1) {
            let (first, count) = (self.body.parts[same[0] as u32 as usize], same.len() as u32);
            if count > self.tables.copies {
                return Err(Rejection::TooMany(first.kind));
            }
            let layouts = self.tables.layouts.iter().filter(|layout| layout.counts.admits(count));
            let pattern =
                draw_layout(layouts.clone(), first.key).ok_or(Rejection::NoPattern(first.kind, count))?.pattern;
            self.show(|| Event::Arranged {
                span: None,
                pattern,
                count,
                chance: 1.0 / layouts.count() as f64,
                depth: 0,
            });
            let body = &mut *self.body;
            let start = body.members.len();
            for id in same.iter().map(|&entry| entry as u32) {
                body.parts[id as usize].arrangement = body.arrangements.len() as u32;
                body.members.push(id);
            }
            body.arrangements.push(ArrangementData { pattern, count, members: start..body.members.len() });
        }
        Ok(())
    }

    fn check_distinct(&self, sorted: &mut Vec<u128>) -> Result<(), Rejection> {
        if !self.tables.distinct || self.body.arrangements.len() < 2 {
            return Ok(());
        }
        let arranged =
            self.body.parts.iter().filter(|part| part.arrangement != NONE && self.model.kinds[part.kind].is_form);
        sorted.clear();
        sorted.extend(arranged.map(|part| u128::from(part.kind.0) << 32 | u128::from(part.group)));
        sorted.sort_unstable();
        let shared = sorted.windows(2).find(|pair| pair[0] != pair[1] && pair[0] >> 32 == pair[1] >> 32);
        shared.map_or(Ok(()), |pair| Err(Rejection::NotDistinct(KindId((pair[0] >> 32) as u32))))
    }
}
