//! In a completion, gives the written entries first claim on what `once` allows, even if they come late.
//!
//! When a written entry needs something that is already spent, that thing is reserved from the start of its scope and
//! the attempt restarts. If it is still spent, another written entry has taken it.

use super::Rejection;
use super::failure::Stop;
use super::machine::Machine;
use crate::tables::{Mark, pick_among};
use rulesmith_model::expr::Val;
use rulesmith_model::{AltId, OnceId, RuleId, Within};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub(super) struct Reserve {
    /// By `once` and the key of its scope's expansion: each token, and whether it is still set aside.
    tokens: FxHashMap<(OnceId, u64), FxHashMap<u64, bool>>,
    /// The key of each open scope. That of the sample is 0.
    scopes: FxHashMap<OnceId, u64>,
    has_grown: bool,
}

impl Reserve {
    fn scope(&self, once: OnceId) -> (OnceId, u64) {
        (once, self.scopes.get(&once).copied().unwrap_or(0))
    }

    fn is_set_aside(&self, mark: Mark) -> Option<bool> {
        self.tokens.get(&self.scope(mark.once))?.get(&mark.token).copied()
    }
}

impl<const STEERED: bool> Machine<'_, STEERED> {
    /// Runs `expand` again until no written entry needs anything more reserved.
    pub fn reserving(&mut self, expand: impl Fn(&mut Self) -> Result<(), Stop>) -> Result<(), Stop> {
        self.scratch.reserve.tokens.clear();
        loop {
            self.scratch.reserve.scopes.clear();
            let whole = self.model.onces.entries().filter(|(_, once)| !matches!(once.within, Within::Rule(_)));
            whole.for_each(|(once, _)| self.set_aside(once));
            let outcome = expand(self);
            if !std::mem::take(&mut self.scratch.reserve.has_grown) {
                return outcome;
            }
            let steps = self.expansions + self.heap.visits;
            self.reset();
            self.spend(steps as usize)?;
        }
    }

    /// `key` is that of the expansion which is the scope.
    pub fn enter_scope(&mut self, once: OnceId, key: u64) {
        if STEERED && self.script.is_some() && !self.scratch.once_state.is_inside(once) {
            self.scratch.reserve.scopes.insert(once, key);
            self.set_aside(once);
        }
        self.scratch.once_state.enter(once);
    }

    fn set_aside(&mut self, once: OnceId) {
        let scope = self.scratch.reserve.scope(once);
        for (&token, is_set_aside) in self.scratch.reserve.tokens.get_mut(&scope).into_iter().flatten() {
            *is_set_aside = true;
            self.scratch.once_state.spend(Mark { once, token }, Val::ABSENT);
        }
    }

    /// Picks one of the choices in `left_open` for something written, and spends it. Returns its target.
    pub fn pick_written(&mut self, rule: RuleId, key: u64, alternative: impl Fn(u32) -> AltId) -> Result<u32, Stop> {
        let (spending, scratch) = (&self.tables.spending, &mut *self.scratch);
        let held = |target: u32| {
            spending.marks(alternative(target)).iter().copied().filter(|&mark| scratch.once_state.holds(mark))
        };
        let is_free = |target: u32| held(target).all(|mark| scratch.reserve.is_set_aside(mark) == Some(true));
        if scratch.left_open.is_empty() {
            return Err(Rejection::Shut(rule).into());
        }
        let has_free = scratch.left_open.iter().any(|choice| is_free(choice.target));
        scratch.left_open.retain(|choice| match has_free {
            true => is_free(choice.target),
            false => held(choice.target).all(|mark| scratch.reserve.is_set_aside(mark) != Some(false)),
        });
        let picked =
            scratch.left_open.first().map(|_| pick_among(&scratch.left_open, key)).ok_or(Rejection::Spent(rule))?;
        for mark in held(picked).collect::<Vec<_>>() {
            let scope = scratch.reserve.scope(mark.once);
            scratch.reserve.tokens.entry(scope).or_default().insert(mark.token, false);
            scratch.once_state.refill(mark);
        }
        if !has_free {
            scratch.reserve.has_grown = true;
            return Err(Rejection::Spent(rule).into());
        }
        self.note_spent(alternative(picked))?;
        Ok(picked)
    }

    /// Whether its guard and its weight let an alternative through now. `never` is no bar to what is written.
    pub fn may_be_written(&mut self, alternative: AltId) -> Result<bool, Stop> {
        let is_computed = self.model.alternatives[alternative].weight.computed.is_some();
        Ok(self.is_open(alternative)? && (!is_computed || self.weight_now(alternative)?.is_some()))
    }
}
