//! The expected number of each part and join in one attempt, solved as linear systems.

mod chance;
mod iterate;
mod joins;
mod linear;
mod mean;
mod network;
mod rejection;
mod repetition;
mod values;

pub use chance::{certain_chance, chance};
pub use mean::mean;

use super::odds::StaticOdds;
use linear::System;
use network::{NEGLIGIBLE, Network, Step};
use rulesmith_base::graph;
use rulesmith_model::{AltId, Id, JoinId, KindId, Model, Role, RuleId, Table};
use rulesmith_runtime::generate::GeneratorState;
use rulesmith_runtime::tables::Setting;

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

    /// Whether what it counts can happen. An estimate of 0 doesn't rule that out.
    pub fn is_possible(self) -> bool {
        self.mean > 0.0 || self.is_estimated
    }

    fn times(self, chance: f64) -> Figure {
        Figure { mean: product(self.mean, chance), ..self }
    }
}

pub struct Counts {
    pub kinds: Table<KindId, Figure>,
    pub joins: Table<JoinId, Figure>,
    /// How often each rule is expanded. An arrangement's copies count.
    pub rules: Table<RuleId, Figure>,
}

impl Counts {
    pub fn new(model: &Model, setting: &Setting, static_odds: &StaticOdds, chances: &Table<AltId, f64>) -> Counts {
        let mut counts = Counts {
            kinds: model.kinds.map(|_| Figure::default()),
            joins: model.joins.map(|_| Figure::default()),
            rules: model.rules.map(|_| Figure::default()),
        };
        let Some(start) = setting.start.filter(|&start| static_odds.weights.drawable.rules[start]) else {
            return counts;
        };
        let network = Network::new(NEGLIGIBLE, model, setting.tier, static_odds, chances, start);
        let expansions = expansions(&network, static_odds);
        for (id, node) in network.nodes.iter().enumerate() {
            counts.rules[node.rule].add(expansions[id]);
            for (chance, step) in network.chances_of_steps(id) {
                let Step::Part(kind, fixed) = step else { continue };
                let parts = expansions[id].times(chance);
                counts.kinds[*kind].add(parts);
                // The rules that make text are nodes of their own.
                let picks = |&rule: &RuleId| matches!(model.rules[rule].role, Role::Options(..) | Role::Rows(_));
                model.kinds[*kind].draws(fixed).filter(picks).for_each(|rule| counts.rules[rule].add(parts));
            }
        }
        if network.steps.iter().any(|step| matches!(step, Step::Join(_))) {
            joins::count(&network, &expansions, &mut counts.joins);
        }
        counts
    }

    /// The place of a join among the figures, which are those of the forms and symbols, then of the joins.
    pub fn place_of(model: &Model, join: JoinId) -> usize {
        model.kinds.len() + join.index()
    }
}

/// How often each node is expanded.
fn expansions(network: &Network, static_odds: &StaticOdds) -> Vec<Figure> {
    let mut system = System::new(network.nodes.len());
    system.constants[0] = 1.0;
    for (from, chance, call) in network.calls() {
        system.link(from, call.node, chance * call.times.mean() * call.copies);
    }
    let solution = system.solve();
    // Everything reached from these nodes is an estimate, since their chances were approximate or vary in a sample.
    let is_doubtful = |id: usize| {
        let node = &network.nodes[id];
        solution.is_rough[id] || (node.is_cut_off && solution.values[id] > 1e-9) || static_odds.is_unsure[node.rule]
    };
    let callees = |id| network.calls_of(id).map(|(_, call)| call.node);
    let doubtful =
        graph::reachable(network.nodes.len(), (0..network.nodes.len()).filter(|&id| is_doubtful(id)), callees);
    solution.values.iter().zip(doubtful).map(|(&mean, is_estimated)| Figure { mean, is_estimated }).collect()
}

/// A generator's rules, ready for questions about whole samples.
struct Unrolled<'a> {
    generator_state: &'a GeneratorState,
    static_odds: StaticOdds,
    chances: Table<AltId, f64>,
    network: Network,
}

impl<'a> Unrolled<'a> {
    fn new(generator_state: &'a GeneratorState, negligible: f64) -> Self {
        let (model, setting) = (generator_state.pack.model(), &generator_state.setting);
        let static_odds = StaticOdds::new(model, setting, generator_state.weights.clone());
        let chances = static_odds.weights.chances(model);
        let network = Network::new(negligible, model, setting.tier, &static_odds, &chances, generator_state.start);
        Unrolled { generator_state, static_odds, chances, network }
    }

    fn may_reject(&self) -> bool {
        rejection::is_possible(self.generator_state, &self.static_odds, &self.network)
    }
}

/// What never happens adds nothing, even if it would be endless.
fn product(first: f64, second: f64) -> f64 {
    if first <= 0.0 || second <= 0.0 { 0.0 } else { first * second }
}
