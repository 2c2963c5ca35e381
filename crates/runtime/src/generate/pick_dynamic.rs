//! Picks among a rule's open choices: shares first, then plain weights, and never what is spent.

use super::failure::Stop;
use super::machine::Machine;
use super::{Event, Rejection};
use crate::tables::{ChoiceSet, Mark, OpenChoices, Totals, pick_among};
use rulesmith_base::random::{self, child, number, salt};
use rulesmith_model::expr::Val;
use rulesmith_model::{AltId, OnceId, RuleId, Within};

const SHARE: u64 = salt("share", "", 0);

/// The randomness of one pick.
#[derive(Clone, Copy)]
pub(super) struct PickKey {
    pub key: u64,
    /// For a pick that follows one that was shut: that one's share, as a fraction, or 0 if it had none.
    pub shut_share: Option<f64>,
}

impl PickKey {
    pub fn first(key: u64) -> PickKey {
        PickKey { key, shut_share: None }
    }

    /// Whether the pick goes to shares of the weight `shared`, where 100% weighs `whole`.
    #[inline]
    fn is_share(self, whole: u64, shared: u64) -> bool {
        let Some(shut) = self.shut_share else {
            return shared > 0 && random::below(child(self.key, SHARE), whole) < shared;
        };
        // The other shares already had their chance, and gain only by as much as the failed one scaled them down.
        let left = shared as f64 / whole as f64;
        let (before, after) = ((left + shut).max(1.0), left.max(1.0));
        shut > 0.0 && random::unit(child(self.key, SHARE)) < left * (before - after) / (after * shut)
    }
}

/// The key of the `n`th further try at something that came out spent.
pub(super) fn again(key: u64, n: u64) -> u64 {
    const AGAIN: u64 = salt("again", "", 0);
    child(child(key, AGAIN), number(n))
}

impl<const STEERED: bool> Machine<'_, STEERED> {
    #[inline(never)]
    pub fn pick_dynamic(&mut self, rule: RuleId, key: u64) -> Result<AltId, Stop> {
        if self.tables.rules[rule].takes_first_open && !self.is_watched() {
            return self.first_open(rule);
        }
        if !self.tables.rules[rule].is_only_unique {
            return self.with_open_choices(rule, |machine, open_choices| {
                machine.pick_open(rule, open_choices, PickKey::first(key))
            })?;
        }
        let ((alternative, chance), depth) =
            (self.scratch.spent.pick(self.tables, rule, key), self.scratch.frames.len());
        self.note_spent(alternative)?;
        self.show(|| Event::Picked { alternative, chance, depth });
        Ok(alternative)
    }

    fn first_open(&mut self, rule: RuleId) -> Result<AltId, Stop> {
        let choices = self.tables.choices_of(rule);
        self.spend(choices.len())?;
        for choice in choices {
            if self.is_open(AltId(choice.target))? {
                return Ok(AltId(choice.target));
            }
        }
        Err(Rejection::Shut(rule).into())
    }

    /// Picks among only the alternatives that are `wanted`.
    #[inline(never)]
    pub fn pick_left_open(
        &mut self,
        rule: RuleId,
        pick_key: PickKey,
        wanted: impl Fn(AltId) -> bool,
    ) -> Result<AltId, Stop> {
        self.with_fresh_choices(rule, wanted, |machine, open_choices| machine.pick_open(rule, open_choices, pick_key))?
    }

    fn pick_open(&mut self, rule: RuleId, open_choices: &OpenChoices, pick_key: PickKey) -> Result<AltId, Stop> {
        if open_choices.size() == 0 {
            return Err(Rejection::Shut(rule).into());
        }
        let alternative = if self.tables.rules[rule].is_spendable {
            self.pick_open_unspent(rule, open_choices, pick_key)?
        } else {
            let is_share = pick_key.is_share(open_choices.whole, open_choices.shares.weight)
                || open_choices.plain.choices.is_empty();
            open_choices.pick(if is_share { &open_choices.shares } else { &open_choices.plain }, pick_key.key)
        };
        if self.is_watched() {
            let (chance, depth) = (self.chance_in(rule, open_choices, alternative), self.scratch.frames.len());
            self.show(|| Event::Picked { alternative, chance, depth });
        }
        self.note_spent(alternative)?;
        Ok(alternative)
    }

    fn pick_open_unspent(
        &mut self,
        rule: RuleId,
        open_choices: &OpenChoices,
        pick_key: PickKey,
    ) -> Result<AltId, Stop> {
        self.scratch.once_state.update_exhausted(&self.tables.spending);
        let refilling_once = self.refilling_once(rule);
        if let Some(picked) = self.pick_unspent(refilling_once, open_choices, pick_key)? {
            return Ok(picked);
        }
        let Some(once) = refilling_once else { return Err(Rejection::Spent(rule).into()) };
        for id in open_choices.plain.alternatives().chain(open_choices.shares.alternatives()) {
            self.scratch.once_state.refill(Mark { once, token: self.model.alternatives[id].token() });
        }
        self.pick_unspent(refilling_once, open_choices, pick_key)?.ok_or(Rejection::Spent(rule).into())
    }

    /// Draws again on hitting something spent. Unlike filtering, that costs the same however many rows share a value.
    fn pick_unspent(
        &mut self,
        refilling_once: Option<OnceId>,
        open_choices: &OpenChoices,
        pick_key: PickKey,
    ) -> Result<Option<AltId>, Stop> {
        let key = pick_key.key;
        let first = (!open_choices.plain.choices.is_empty()).then(|| open_choices.pick(&open_choices.plain, key));
        let first = first.filter(|&id| self.is_left(refilling_once, id));
        let has_plain = first.is_some() || open_choices.plain_sets().any(|(id, _)| self.is_left(refilling_once, id));
        if !open_choices.shares.choices.is_empty() {
            let shared = self.gather_left(refilling_once, &open_choices.shares)?;
            if pick_key.is_share(open_choices.whole, shared) || (shared > 0 && !has_plain) {
                return Ok(Some(AltId(pick_among(&self.scratch.left_open, key))));
            }
        }
        if first.is_some() || !has_plain {
            return Ok(first);
        }
        for tried in 0..open_choices.plain.choices.len() as u64 {
            self.spend(1)?;
            let picked = open_choices.pick(&open_choices.plain, again(key, tried));
            if self.is_left(refilling_once, picked) {
                return Ok(Some(picked));
            }
        }
        self.gather_left(refilling_once, &open_choices.plain)?;
        Ok(Some(AltId(pick_among(&self.scratch.left_open, again(key, open_choices.plain.choices.len() as u64)))))
    }

    /// Leaves the set's unspent choices in `left_open`, and returns their weight.
    fn gather_left(&mut self, refilling_once: Option<OnceId>, choice_set: &ChoiceSet) -> Result<u64, Stop> {
        let mut left = std::mem::take(&mut self.scratch.left_open);
        left.clear();
        left.extend(choice_set.choices.iter().filter(|choice| self.is_left(refilling_once, AltId(choice.target))));
        self.scratch.left_open = left;
        self.spend(choice_set.choices.len())?;
        Ok(self.scratch.left_open.iter().map(|choice| choice.weight).sum())
    }

    #[inline]
    pub fn is_left(&self, refilling_once: Option<OnceId>, alternative: AltId) -> bool {
        let once_state = &self.scratch.once_state;
        !once_state.shuts(&self.tables.spending, alternative)
            && refilling_once.is_none_or(|once| {
                !once_state.holds(Mark { once, token: self.model.alternatives[alternative].token() })
            })
    }

    pub fn refilling_once(&self, rule: RuleId) -> Option<OnceId> {
        self.tables.rules[rule].dynamic_pick.as_ref()?.refilling_once
    }

    /// The chance of an alternative and its twins, among the open choices that aren't spent.
    pub fn chance_in(&self, rule: RuleId, open_choices: &OpenChoices, alternative: AltId) -> f64 {
        let (refilling_once, address) = (self.refilling_once(rule), self.model.alternatives[alternative].hash);
        let [own, own_share] =
            [&open_choices.plain, &open_choices.shares].map(|choice_set| choice_set.weight_at(address) as f64);
        let (mut plain, mut shared) = (open_choices.plain.weight, open_choices.shares.weight);
        if self.tables.rules[rule].is_spendable && !self.scratch.once_state.is_blank() {
            let left = |(id, weight): (AltId, u64)| self.is_left(refilling_once, id).then_some(weight);
            (plain, shared) = (
                open_choices.plain_sets().filter_map(left).sum(),
                open_choices.shares.weights().filter_map(left).sum(),
            );
        }
        let per_cent = open_choices.whole as f64 / 100.0;
        let totals = Totals { shares: shared as f64 / per_cent, plain: plain as f64 };
        totals.chance(own_share / per_cent, true) + totals.chance(own, false)
    }

    /// Spends a picked alternative, along with its twins, wherever `unique` or `once` says so.
    pub fn note_spent(&mut self, alternative: AltId) -> Result<(), Stop> {
        let (model, tables) = (self.model, self.tables);
        let picked = &model.alternatives[alternative];
        for &once in tables.rules[picked.rule].dynamic_pick.iter().flat_map(|dynamic_pick| &dynamic_pick.onces) {
            // A rule picks before its expansion opens.
            if self.counts(once) || model.onces[once].within == Within::Rule(picked.rule) {
                self.scratch.once_state.spend(Mark { once, token: picked.token() }, Val::ABSENT);
            }
        }
        if model.rules[picked.rule].is_unique {
            for twin in tables.twins_of(picked.rule, picked.hash) {
                self.scratch.spent.set(tables, picked.rule, twin, true);
                self.spend(1)?;
            }
            if self.scratch.fallbacks.is_empty() {
                self.scratch.spent.commit();
            }
        }
        Ok(())
    }

    /// Whether what is drawn now lies within the scope of a `once`.
    pub fn counts(&self, once: OnceId) -> bool {
        !matches!(self.model.onces[once].within, Within::Rule(_)) || self.scratch.once_state.is_inside(once)
    }
}
