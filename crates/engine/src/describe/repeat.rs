//! `*`, `+` and `{ }` in a description.

use super::failure::Stop;
use super::writer::{Checkpoint, Frame, Writer};
use crate::model::{Policy, Repeats, Repetition, Times};
use rulesmith_syntax::limits;
use rulesmith_syntax::random::{below, child, number, salt, unit};

#[derive(Clone, Copy)]
pub(super) struct Repeating<'a> {
    repetition: &'a Repetition,
    key: u64,
    base: u32,
    /// How many iterations have begun, and how many there must and may be.
    begun: u32,
    least: u32,
    count: u32,
    /// The start of the latest iteration.
    start: Checkpoint,
}

impl<'a> Writer<'a> {
    pub fn begin_repeating(&mut self, repetition: &'a Repetition, key: u64, base: u32) -> Result<(), Stop> {
        let (least, count) = match &repetition.count {
            Repeats::Open(times, policy) => self.open_count(repetition, *times, policy, key)?,
            Repeats::Between(low, high) => {
                let bound = |number: f64| (number as u64).min(limits::EXPANSIONS + 1);
                let (low, high) = (bound(self.number(low, base)?), bound(self.number(high, base)?));
                let low = low.min(high);
                (low as u32, (low + below(child(key, salt("count", "", 0)), high - low + 1)) as u32)
            }
        };
        self.open(Frame::Repeating(Repeating {
            repetition,
            key,
            base,
            begun: 0,
            least,
            count,
            start: self.checkpoint(),
        }))
    }

    /// The fewest iterations that will do, and how many are drawn.
    fn open_count(
        &mut self,
        repetition: &Repetition,
        times: Times,
        policy: &Policy,
        key: u64,
    ) -> Result<(u32, u32), Stop> {
        let mut around = 0;
        if policy.counts_depth() {
            self.spend(self.frames.len())?;
            around = self.expansions_of(&self.passage(repetition.body).name).count().saturating_sub(1) as u32;
        }
        let (least, most) = policy.bounds(times, around);
        let more = (0..around).fold(policy.more, |more, _| more * policy.decay);
        let goes_on = |count: &u32| unit(child(child(key, number((*count).into())), salt("more", "", 0))) < more;
        let count = least + (least..most).take_while(goes_on).count() as u32;
        self.spend(count as usize)?;
        Ok((least, count))
    }

    pub fn repeat(&mut self, repeating: Repeating<'a>) -> Result<(), Stop> {
        let Repeating { repetition, key, base, begun, count, .. } = repeating;
        if begun == count {
            self.frames.pop();
            return Ok(());
        }
        self.update(Frame::Repeating(Repeating { begun: begun + 1, start: self.checkpoint(), ..repeating }));
        self.expand_inner(repetition.body, child(key, number(begun.into())), base)
    }

    /// An iteration is shut. That ends the repetition, and shuts it if it is still too short.
    pub fn stop_repeating(&mut self, repeating: Repeating) -> Result<(), Stop> {
        self.frames.pop();
        self.go_back(repeating.start);
        if repeating.begun > repeating.least { Ok(()) } else { Err(Stop::Shut) }
    }
}
