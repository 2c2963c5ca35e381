//! The expected number of each part and join in one attempt, solved as linear systems.

mod chance;
mod iterate;
mod joins;
mod linear;
mod network;
mod repetition;

pub use chance::{chance, mean};

use crate::graph;
use crate::model::{AltId, Id, JoinId, KindId, Model, RuleId, Table};
use crate::tables::{Setting, Weights};
use linear::System;
use network::{Network, Step};

/// A mean, which may be infinite.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Figure {
    pub mean: f64,
    pub is_estimated: bool,
}

impl Figure {
    pub fn add(&mut self, other: Figure) {
        self.mean += other.mean;
        self.is_estimated |= other.is_estimated;
    }
}

pub struct Counts {
    pub kinds: Table<KindId, Figure>,
    pub joins: Table<JoinId, Figure>,
    /// How often each rule is expanded. An arrangement's copies count.
    pub rules: Table<RuleId, Figure>,
}

impl Counts {
    pub fn new(
        model: &Model,
        setting: &Setting,
        weights: &Weights,
        chances: &Table<AltId, f64>,
        is_unsure: &Table<RuleId, bool>,
    ) -> Counts {
        let mut counts = Counts {
            kinds: model.kinds.map(|_| Figure::default()),
            joins: model.joins.map(|_| Figure::default()),
            rules: model.rules.map(|_| Figure::default()),
        };
        let Some(start) = setting.start.filter(|&start| weights.drawable.rules[start]) else { return counts };
        let network = Network::new(model, setting.tier, weights, chances, start);
        let mut system = System::new(network.nodes.len());
        system.constants[0] = 1.0;
        for (from, chance, call) in network.calls() {
            system.link(from, call.node, chance * call.times.mean() * call.copies);
        }
        let solution = system.solve();

        // Below these, the chances that were solved with aren't those that hold as a sample grows.
        let is_doubtful = |id: usize| {
            let node = &network.nodes[id];
            (node.is_cut_off && solution.values[id] > 1e-9) || is_unsure[node.rule]
        };
        let doubtful = graph::reachable(
            network.nodes.len(),
            (0..network.nodes.len()).filter(|&id| solution.is_rough[id] || is_doubtful(id)),
            |id| network.calls_of(id).map(|(_, call)| call.node),
        );
        for (id, node) in network.nodes.iter().enumerate() {
            let expansions = Figure { mean: solution.values[id], is_estimated: doubtful[id] };
            counts.rules[node.rule].add(expansions);
            for (chance, steps) in network.branches(id) {
                for step in steps {
                    if let Step::Part(kind, _) = *step {
                        counts.kinds[kind].add(Figure { mean: product(expansions.mean, chance), ..expansions });
                    }
                }
            }
        }
        if network.steps.iter().any(|step| matches!(step, Step::Join(_))) {
            joins::count(&network, &solution.values, &doubtful, &mut counts.joins);
        }
        counts
    }

    /// The place of a join among the figures, which are those of the forms and symbols, then of the joins.
    pub fn place_of(model: &Model, join: JoinId) -> usize {
        model.kinds.len() + join.index()
    }
}

/// What never happens adds nothing, even if it would be endless.
fn product(first: f64, second: f64) -> f64 {
    if first <= 0.0 || second <= 0.0 { 0.0 } else { first * second }
}
