//! Adds directions and branches to a script.

use super::grammar::Grammar;
use super::named::Entries;
use rulesmith_model::{AltId, Weight};
use rulesmith_runtime::generate::{Branch, Choices, Cue, Direction, GeneratorState, Script};
use rulesmith_runtime::tables::{Choice, scaled};
use std::sync::Arc;

/// A script as it grows.
pub(super) struct Writer<'a> {
    pub generator_state: &'a GeneratorState,
    pub script: Script,
}

impl<'a> Writer<'a> {
    pub fn new(Entries { generator_state, rows, .. }: Entries<'a>, grammar: &Grammar) -> Self {
        let rows = if rows.iter().any(Option::is_some) { rows.to_vec() } else { Vec::new() };
        let (fewest, (directions, branches, written_joins)) = (Arc::clone(&grammar.fewest), Default::default());
        let is_plain = !grammar.judges_on_arrival && !grammar.has_unique;
        Writer {
            generator_state,
            script: Script { start: Cue::FREE, directions, branches, fewest, is_plain, written_joins, rows },
        }
    }

    pub fn add(&mut self, direction: Direction) -> Cue {
        self.script.directions.push(direction);
        Cue(self.script.directions.len() as u32 - 1)
    }

    /// Each branch comes with how many share its alternative's weight, and a salt that tells those apart.
    pub fn choices(&mut self, branches: Vec<(AltId, Cue, usize, u64)>) -> Choices {
        let (generator_state, model) = (self.generator_state, self.generator_state.pack.model());
        // A share is in per cent, so beside one only chances can be compared.
        let has_share = branches.iter().any(|branch| model.alternatives[branch.0].weight.is_share);
        let weight = |id: AltId| match generator_state.weights.weight[id] {
            _ if has_share => generator_state.chance(model, id).max(1e-9),
            0.0 => Weight::FLOOR,
            weight => weight,
        };
        let largest = branches.iter().map(|branch| weight(branch.0)).fold(0.0, f64::max);
        let mut choices = Choices::new();
        for (alternative, leaves, sharing, salt) in branches {
            let mut address = model.alternatives[alternative].hash;
            address[2] ^= salt;
            let (weight, target) =
                (scaled(weight(alternative) / sharing as f64, largest), self.script.branches.len() as u32);
            choices.push(Choice { address, weight, target });
            self.script.branches.push(Branch { alternative, leaves });
        }
        choices.sort_by_key(|choice| choice.address);
        choices
    }
}
