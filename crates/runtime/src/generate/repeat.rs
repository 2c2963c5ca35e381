//! Runs `*`, `+` and `{ }`: draws the count, and gives each iteration its key.

use super::failure::Stop;
use super::fallback::Retry;
use super::machine::{Machine, ProgramCounter};
use super::{Cue, Direction, Event, Rejection};
use crate::tables::{ArrangeOp, Layout, RepeatOp};
use rulesmith_base::random::{self, child, number, salt};
use rulesmith_base::source::Span;
use rulesmith_model::{Count, CountId, Times};

pub(super) const COUNT: u64 = salt("count", "", 0);
const MORE: u64 = salt("more", "", 0);

/// A repetition under way.
#[derive(Clone, Copy)]
pub(super) struct Iterating {
    key: u64,
    done: u32,
    count: u32,
    least: u32,
    cue: Cue,
    /// Whether the current iteration has a fallback.
    has_fallback: bool,
}

impl<const STEERED: bool> Machine<'_, STEERED> {
    #[inline]
    pub fn begin_repeating(&mut self, repeating: &RepeatOp, key: u64, cue: Cue) -> Result<(), Stop> {
        let around = repeating.nesting.map_or(0, |nesting| self.scratch.nestings[nesting as usize] - 1);
        let (min, max) = match repeating.times {
            Times::Computed(count) => match self.bounds(count)? {
                bounds if repeating.drawable => bounds,
                (0, _) => (0, 0),
                _ => return Err(Rejection::Shut(repeating.body).into()),
            },
            times if repeating.drawable => repeating.policy.bounds(times, around),
            _ => (0, 0),
        };
        let count = match self.direction(cue) {
            Some(Direction::Iterations(cues))
                if matches!(repeating.times, Times::Computed(_)) && cues.len() > max as usize =>
            {
                return Err(Rejection::Shut(repeating.body).into());
            }
            Some(Direction::Iterations(cues)) => min.max(cues.len() as u32),
            _ if cue == Cue::FEWEST => min,
            _ if self.is_aimed_at(repeating.body) => self.draw_count(repeating, key, around, min, max)?.max(max.min(1)),
            _ => self.draw_count(repeating, key, around, min, max)?,
        };
        self.scratch.iterating.push(Iterating { key, done: 0, count, least: min, cue, has_fallback: false });
        Ok(())
    }

    #[inline(never)]
    fn bounds(&mut self, count: CountId) -> Result<(u32, u32), Stop> {
        let count = &self.model.counts[count];
        let (low, high) = (self.evaluate(&count.low)?, self.evaluate(&count.high)?);
        if self.tables.purpose.describes() && low.as_number().and(high.as_number()).is_none() {
            return Err(Rejection::NoValue(count.span).into());
        }
        self.spend(1).map(|()| Count::bounds(low, high))
    }

    /// An arrangement with only the counts that its `{ }` admits now.
    #[inline(never)]
    pub fn narrowed(&mut self, arranging: &ArrangeOp, count: CountId) -> Result<ArrangeOp, Stop> {
        let (least, most) = self.bounds(count)?;
        let layouts =
            arranging.layouts.iter().map(|layout| Layout { counts: layout.counts.within(least, most), ..*layout });
        let layouts: Vec<Layout> = layouts.filter(|layout| !layout.counts.is_empty()).collect();
        if layouts.is_empty() {
            Err(Rejection::NoLayout(count).into())
        } else {
            Ok(ArrangeOp { layouts, ..*arranging })
        }
    }

    /// [`Machine::next_iteration`] where an iteration may be shut. `resume` is the op that asks for it.
    #[inline(never)]
    pub fn next_stoppable_iteration(&mut self, span: Span, resume: ProgramCounter) -> Option<(u64, Cue)> {
        if std::mem::take(&mut self.scratch.iterating.last_mut()?.has_fallback) {
            self.drop_fallback();
        }
        let next = self.next_iteration()?;
        let Iterating { done, least, cue, .. } = *self.scratch.iterating.last()?;
        let is_written =
            matches!(self.direction(cue), Some(Direction::Iterations(cues)) if done as usize <= cues.len());
        if done > least && !is_written {
            self.scratch.iterating.last_mut()?.has_fallback = true;
            self.add_fallback(resume, Retry::Iteration(span));
        }
        Some(next)
    }

    /// Ends the innermost repetition before the iteration that was shut.
    pub fn stop_repeating(&mut self, span: Span, reason: Rejection) {
        let Some(iterating) = self.scratch.iterating.last_mut() else { return };
        let (count, depth) = (iterating.done - 1, self.scratch.frames.len());
        *iterating = Iterating { done: count, count, has_fallback: false, ..*iterating };
        self.show_cause(reason);
        self.show(|| Event::Stopped { span, count, reason, depth });
    }

    #[inline(always)]
    fn draw_count(&mut self, repeating: &RepeatOp, key: u64, around: u32, min: u32, max: u32) -> Result<u32, Stop> {
        let (span, depth) = (repeating.span, self.scratch.frames.len());
        if let Times::Between(..) | Times::Computed(_) = repeating.times {
            let choices = u64::from(max - min) + 1;
            let count = min + random::below(child(key, COUNT), choices) as u32;
            self.show(|| Event::Repeated { span, count, chance: 1.0 / choices as f64, depth });
            return Ok(count);
        }
        let mut more = repeating.policy.more;
        if repeating.policy.decay != 1.0 {
            // Multiplied out, because `powi` differs between platforms.
            (0..around).for_each(|_| more *= repeating.policy.decay);
            self.spend(around as usize / 16)?;
        }
        let mut count = min;
        while count < max && random::unit(child(child(key, number(count.into())), MORE)) < more {
            count += 1;
        }
        let chance = || more.powi((count - min) as i32) * if count < max { 1.0 - more } else { 1.0 };
        self.show(|| Event::Repeated { span, count, chance: chance(), depth });
        Ok(count)
    }

    /// The key and the cue of the next iteration, if there is one.
    #[inline]
    pub fn next_iteration(&mut self) -> Option<(u64, Cue)> {
        let iterating = self.scratch.iterating.last_mut()?;
        let Iterating { key, done, count, cue, .. } = *iterating;
        if done == count {
            self.scratch.iterating.pop();
            return None;
        }
        iterating.done += 1;
        let cue = match self.direction(cue) {
            Some(Direction::Iterations(cues)) => cues.get(done as usize).copied().unwrap_or(Cue::FEWEST),
            _ => cue,
        };
        Some((child(key, number(done.into())), cue))
    }
}
