//! A translation that is shut gives way to the pack's own language.

use super::Describer;
use super::failure::Stop;
use super::writer::{Change, Expanding, Frame, Writer};
use crate::model::PassageId;

impl<'a> Writer<'a> {
    /// The innermost open expansion.
    #[inline]
    pub fn caller(&self) -> Option<&Expanding<'a>> {
        self.frames.iter().rev().find_map(|frame| if let Frame::Expanding(open) = frame { Some(open) } else { None })
    }

    /// Every alternative of a passage is shut. The translator's own alternatives come first, so a translation is tried
    /// with no fallback inside it, then with them, and only then does it give way itself.
    pub fn fall_back(
        &mut self,
        id: PassageId,
        key: u64,
        (base, outer_locals): (u32, u32),
        was_strict: bool,
    ) -> Result<(), Stop> {
        let passage = self.passage(id);
        if !passage.is_translated || self.caller().is_some_and(|caller| caller.is_strict) {
            return Err(Stop::Shut);
        }
        if was_strict {
            return self.begin(id, key, (base, outer_locals), false);
        }
        let has_original_arguments =
            passage.reads_alike || self.caller().is_none_or(|caller| !self.passage(caller.passage).is_translated);
        let original = passage.original.filter(|_| passage.is_declared && has_original_arguments);
        self.write_original(original.ok_or(Stop::Shut)?, key, base)
    }

    /// Writes a rule of the pack's own edition, with the locals from `base` as its arguments.
    pub fn write_original(&mut self, original: PassageId, key: u64, base: u32) -> Result<(), Stop> {
        let (translating, gap) = (self.describer, self.gap.take());
        let (edition, planted) = (&translating.model.descriptions.editions[0], translating.own_planted);
        self.describer = Describer { edition, planted, ..translating };
        // The open expansions are of passages in the other edition.
        let (open, start) = (std::mem::take(&mut self.frames), self.text.len());
        let outcome = self.write(original, key, base).and_then(|()| self.contract(start));
        (self.describer, self.frames) = (translating, open);
        if outcome.is_ok() {
            self.changes.extend(gap.map(|gap| Change::FellBack(Box::new(gap))));
        }
        outcome
    }
}
