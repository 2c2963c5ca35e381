//! Backtracking: an expansion that can't be finished is undone, and the nearest choice around it is made again.

use super::expand::Next;
use super::failure::Stop;
use super::machine::{Machine, ProgramCounter};
use super::pick_dynamic::PickKey;
use super::{Cue, Event, Rejection};
use crate::drawn::MemoryMark;
use rulesmith_base::random::{child, salt};
use rulesmith_base::source::Span;
use rulesmith_model::{AltId, RuleId};

/// A point to backtrack to, for a rule, iteration or `pick` in progress that may still fail.
#[derive(Clone, Copy)]
pub(super) struct Fallback {
    retry: Retry,
    /// The caller of the rule, or the op that asks for the next iteration or member.
    resume: ProgramCounter,
    /// Where its entries begin in `Scratch::shut`.
    first_shut: u32,
    /// Whether it turned on `Machine::is_strict`, as the outermost translated rule does on its first try.
    began_strict: bool,
    start: Checkpoint,
}

#[derive(Clone, Copy)]
pub(super) enum Retry {
    /// The rule picks again. It has picked nothing if nothing was open.
    Rule { rule: RuleId, key: u64, picked: Option<AltId> },
    /// This repetition stops.
    Iteration(Span),
    /// The `pick` tries its next member.
    Member,
}

/// The lengths of all the lists that an expansion adds to, so that it can be undone.
#[derive(Clone, Copy)]
struct Checkpoint {
    parts: u32,
    values: u32,
    joins: u32,
    arrangements: u32,
    arranged: u32,
    text: u32,
    memory: MemoryMark,
    once_state: u32,
    unique: u32,
    frames: u32,
    marks: u32,
    open_joins: u32,
    closed_joins: u32,
    iterating: u32,
    copying: u32,
    nested: u32,
    locals: u32,
    visiting: u32,
    members: u32,
    events: u32,
    groups: [u32; 4],
}

impl<const STEERED: bool> Machine<'_, STEERED> {
    /// Opens an expansion of a rule that may have to pick again.
    #[inline(never)]
    pub fn call_with_fallback(
        &mut self,
        caller: ProgramCounter,
        rule: RuleId,
        key: u64,
    ) -> Result<ProgramCounter, Stop> {
        let is_strict = !self.is_strict && self.model.rules[rule].is_translated();
        self.begin_trying(caller, rule, key, is_strict)
    }

    fn begin_trying(
        &mut self,
        resume: ProgramCounter,
        rule: RuleId,
        key: u64,
        began_strict: bool,
    ) -> Result<ProgramCounter, Stop> {
        let (first_shut, start) = (self.scratch.shut.len() as u32, self.checkpoint());
        let retry = Retry::Rule { rule, key, picked: None };
        self.scratch.fallbacks.push(Fallback { retry, resume, first_shut, began_strict, start });
        self.is_strict |= began_strict;
        let alternative = self.pick(rule, self.tables.rules[rule].tree, key)?;
        Ok(self.try_alternative(resume, rule, key, alternative))
    }

    /// Opens the alternative. The rule's fallback must be the innermost one.
    fn try_alternative(
        &mut self,
        caller: ProgramCounter,
        rule: RuleId,
        key: u64,
        alternative: AltId,
    ) -> ProgramCounter {
        match self.scratch.fallbacks.last_mut().filter(|_| self.tables.keeps_fallback(self.model, alternative)) {
            Some(fallback) => fallback.retry = Retry::Rule { rule, key, picked: Some(alternative) },
            None => self.drop_fallback(),
        }
        self.open(caller, self.tables.entries[alternative], key, Cue::FREE)
    }

    /// The innermost expansion is finished. If a script chose its alternative, it has no fallback.
    #[inline]
    pub fn commit(&mut self) {
        let is_own = |fallback: &Fallback| {
            matches!(fallback.retry, Retry::Rule { .. })
                && fallback.start.frames as usize + 1 == self.scratch.frames.len()
        };
        if self.scratch.fallbacks.last().is_some_and(is_own) {
            self.drop_fallback();
        }
    }

    #[inline]
    pub fn add_fallback(&mut self, resume: ProgramCounter, retry: Retry) {
        let (first_shut, start) = (self.scratch.shut.len() as u32, self.checkpoint());
        self.scratch.fallbacks.push(Fallback { retry, resume, first_shut, began_strict: false, start });
    }

    #[inline]
    pub fn drop_fallback(&mut self) {
        if let Some(fallback) = self.scratch.fallbacks.pop() {
            self.scratch.shut.truncate(fallback.first_shut as usize);
            self.is_strict &= !fallback.began_strict;
        }
        if self.scratch.fallbacks.is_empty() {
            self.show_held();
        }
    }

    /// Backtracks after a rejection, and returns where to resume. The first `outer` fallbacks are the caller's.
    #[cold]
    pub fn fall_back(&mut self, mut stop: Stop, outer: usize) -> Result<Next, Stop> {
        while let Some(&fallback) = self.scratch.fallbacks[outer..].last() {
            let Stop::Rejected(reason) = stop else {
                self.drop_fallback();
                continue;
            };
            match self.retry(fallback, reason) {
                Ok(Some(next)) => return Ok(next),
                Ok(None) => {}
                Err(worse) => stop = worse,
            }
        }
        Err(stop)
    }

    /// Returns `None`, and drops the fallback, if it has nothing left to try.
    fn retry(&mut self, fallback: Fallback, reason: Rejection) -> Result<Option<Next>, Stop> {
        let Fallback { resume, began_strict, .. } = fallback;
        // Each alternative that was shut before this one has left an event, which stays.
        let events = fallback.start.events + self.scratch.shut.len() as u32 - fallback.first_shut;
        self.take_back(Checkpoint { events, ..fallback.start })?;
        let (rule, key, picked) = match fallback.retry {
            Retry::Rule { rule, key, picked } => (rule, key, picked),
            Retry::Iteration(span) => {
                self.drop_fallback();
                self.stop_repeating(span, reason);
                return Ok(Some((resume, None)));
            }
            Retry::Member => {
                self.drop_fallback();
                return Ok(self.give_up_member().then_some((resume, None)));
            }
        };
        self.count_expansion()?;
        if let Some(alternative) = picked {
            let depth = self.scratch.frames.len();
            self.show(|| Event::Shut { alternative, reason, depth });
            match self.pick_again(rule, key, alternative, fallback.first_shut as usize) {
                Ok(other) => return Ok(Some((self.try_alternative(resume, rule, key, other), None))),
                Err(Stop::Rejected(_)) => {}
                Err(stop) => return Err(stop),
            }
        }
        if began_strict {
            // Its alternatives are about to be tried again, and are shown then.
            self.scratch.events.truncate(fallback.start.events as usize);
        }
        self.drop_fallback();
        // First try the translation strictly, then let the rules inside it use their originals, and only then replace
        // this rule with its own original.
        if began_strict {
            return self.begin_trying(resume, rule, key, false).map(|first| Some((first, None)));
        }
        let original = self.model.fallback_of(rule).filter(|_| !self.is_strict);
        Ok(original.map(|original| self.give_way(resume, original, key)))
    }

    /// Goes on with a rule in the pack's own language, in place of its translation.
    pub fn give_way(&mut self, caller: ProgramCounter, original: RuleId, key: u64) -> Next {
        let (gap, depth) = (self.gap.is_some().then_some(self.gaps.len()), self.scratch.frames.len());
        self.gaps.extend(self.gap.take());
        self.show(|| Event::GaveWay { original, gap, depth });
        self.scratch.marks.push(self.text.len() as u32);
        (self.open(caller, self.tables.after_original, key, Cue::FREE), Some((original, key, Cue::FREE)))
    }

    /// Picks among the alternatives that haven't been shut, now that `shut` and its twins have.
    fn pick_again(&mut self, rule: RuleId, key: u64, shut: AltId, first: usize) -> Result<AltId, Stop> {
        let (model, tables) = (self.model, self.tables);
        let address = model.alternatives[shut].hash;
        let mut share = 0.0;
        for twin in tables.twins_of(rule, address).iter().map(|choice| AltId(choice.target)) {
            if model.alternatives[twin].weight.is_share && self.is_open(twin)? {
                share += self.weight_now(twin)?.unwrap_or(0.0) / 100.0;
            }
        }
        let mut all = std::mem::take(&mut self.scratch.shut);
        // The same key would favour the shut alternative's neighbours in the split tree.
        let pick_key =
            PickKey { key: child(key, salt("again", "", (all.len() - first) as u64)), shut_share: Some(share) };
        all.insert(first + all[first..].partition_point(|&other| other < address), address);
        let picked =
            self.pick_left_open(rule, pick_key, |id| all[first..].binary_search(&model.alternatives[id].hash).is_err());
        self.scratch.shut = all;
        picked
    }

    #[inline(always)]
    fn checkpoint(&self) -> Checkpoint {
        let (body, scratch) = (&*self.body, &*self.scratch);
        Checkpoint {
            parts: body.parts.len() as u32,
            values: body.values.len() as u32,
            joins: body.joins.len() as u32,
            arrangements: body.arrangements.len() as u32,
            arranged: body.members.len() as u32,
            text: self.text.len() as u32,
            memory: self.memory.mark(),
            once_state: scratch.once_state.mark(),
            unique: scratch.spent.mark(),
            frames: scratch.frames.len() as u32,
            marks: scratch.marks.len() as u32,
            open_joins: scratch.open_joins.len() as u32,
            closed_joins: self.closed_joins as u32,
            iterating: scratch.iterating.len() as u32,
            copying: scratch.copying.len() as u32,
            nested: scratch.nested.len() as u32,
            locals: scratch.locals.len() as u32,
            visiting: scratch.visiting.len() as u32,
            members: scratch.members.len() as u32,
            events: scratch.events.len() as u32,
            groups: [self.open_groups, self.group, self.loose_group, self.groups],
        }
    }

    fn take_back(&mut self, to: Checkpoint) -> Result<(), Stop> {
        let (body, scratch) = (&mut *self.body, &mut *self.scratch);
        // Undone work counts against the limit too.
        let wasted = (self.text.len() - to.text as usize) / 8 + (body.values.len() - to.values as usize) / 8;
        body.parts.truncate(to.parts as usize);
        body.values.truncate(to.values as usize);
        body.joins.truncate(to.joins as usize);
        body.arrangements.truncate(to.arrangements as usize);
        body.members.truncate(to.arranged as usize);
        self.text.end_at(to.text as usize);
        self.memory.go_back(to.memory);
        scratch.once_state.go_back(to.once_state);
        scratch.spent.go_back(self.tables, to.unique);
        scratch.frames.truncate(to.frames as usize);
        scratch.marks.truncate(to.marks as usize);
        scratch.open_joins.truncate(to.open_joins as usize);
        self.closed_joins = to.closed_joins as usize;
        scratch.iterating.truncate(to.iterating as usize);
        scratch.copying.truncate(to.copying as usize);
        scratch.nested.drain(to.nested as usize..).for_each(|nesting| scratch.nestings[nesting as usize] -= 1);
        scratch.locals.truncate(to.locals as usize);
        scratch.visiting.truncate(to.visiting as usize);
        scratch.members.truncate(to.members as usize);
        scratch.events.truncate(to.events as usize);
        [self.open_groups, self.group, self.loose_group, self.groups] = to.groups;
        self.spend(wasted)
    }
}
