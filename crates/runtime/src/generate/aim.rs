//! Forces a sample to pick chosen alternatives, but only where chance could have picked them too.

use super::Event;
use super::failure::Stop;
use super::machine::Machine;
use rulesmith_model::{AltId, RuleId, Table};
use rustc_hash::FxHashMap;

/// What a sample should pick. Each rule is steered once in an attempt, so that a recursion still ends.
#[derive(Clone)]
pub struct Aim<'a> {
    /// For each rule, the alternative to pick; or `None` for any that isn't marked in `met`.
    pub picks: FxHashMap<RuleId, Option<AltId>>,
    pub met: &'a Table<AltId, bool>,
}

impl<const STEERED: bool> Machine<'_, STEERED> {
    pub fn is_aimed_at(&self, rule: RuleId) -> bool {
        STEERED && self.aim.as_ref().is_some_and(|aim| aim.picks.contains_key(&rule))
    }

    /// The alternative that the aim asks of this rule, if it is open now.
    #[inline(never)]
    pub fn pick_aimed(&mut self, rule: RuleId) -> Result<Option<AltId>, Stop> {
        let Some((wanted, met)) = self.aim.as_ref().and_then(|aim| Some((*aim.picks.get(&rule)?, aim.met))) else {
            return Ok(None);
        };
        let is_spendable = self.tables.rules[rule].is_spendable;
        if is_spendable {
            self.scratch.once_state.update_exhausted(&self.tables.spending);
        }
        let picked = if self.tables.rules[rule].tree.is_dynamic() {
            self.with_open_choices(rule, |machine, open_choices| {
                let is_open = |&id: &AltId| {
                    (!is_spendable || machine.is_left(machine.refilling_once(rule), id))
                        && machine.chance_in(rule, open_choices, id) > 0.0
                };
                let held = || open_choices.plain.alternatives().chain(open_choices.shares.alternatives());
                match wanted {
                    Some(wanted) => Some(wanted).filter(is_open),
                    None => held().filter(|&id| !met[id]).find(is_open),
                }
            })?
        } else {
            wanted
        };
        let Some(alternative) = picked else { return Ok(None) };
        self.aim.iter_mut().for_each(|aim| _ = aim.picks.remove(&rule));
        self.note_spent(alternative)?;
        let depth = self.scratch.frames.len();
        self.show(|| Event::Picked { alternative, chance: 1.0, depth });
        Ok(Some(alternative))
    }
}
