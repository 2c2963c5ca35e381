//! The exact chance of a condition on a few counts of parts.
//!
//! Each expansion has a joint distribution of those counts, which follows from the distributions of
//! what it expands. A recursion is iterated from nothing, and so rises to its least solution.

mod tallies;
mod terms;

use super::Unrolled;
use super::network::{Call, Network, Step};
use super::values::PartValues;
use crate::odds::StaticOdds;
use rulesmith_base::graph;
use rulesmith_model::expr::{Expr, Reduction, Val};
use rulesmith_runtime::generate::GeneratorState;
use rustc_hash::FxHashMap;
use tallies::{Counter, Tallies, Tally, nothing, scaled};
use terms::Terms;

/// Depths that are reached less often than this aren't told apart, and count as lost.
const NEGLIGIBLE: f64 = 1e-25;

/// `None` if the condition or the pack is beyond the solver, or would take it too long.
pub fn chance(generator_state: &GeneratorState, condition: &Expr) -> Option<f64> {
    solved(generator_state, condition, true)
}

/// The chance, if it is 0 or 1. Rejection can't change those, so this answers for more packs.
pub fn certain_chance(generator_state: &GeneratorState, condition: &Expr) -> Option<f64> {
    solved(generator_state, condition, false).filter(|&chance| chance == 0.0 || chance == 1.0)
}

fn solved(generator_state: &GeneratorState, condition: &Expr, heeds_rejection: bool) -> Option<f64> {
    let (model, setting) = (generator_state.pack.model(), &generator_state.setting);
    let terms = Terms::of(model, &setting.inputs, condition)?;
    let unrolled = Unrolled::new(generator_state, NEGLIGIBLE);
    if heeds_rejection && unrolled.may_reject() {
        return None;
    }
    // One more count, for the depths that weren't unrolled.
    let mut counter = Counter::new(terms.counts.iter().map(|count| count.cap).chain([1]))?;
    let (parts, lost) = (part_tallies(&unrolled, &terms, &mut counter)?, counter.one(terms.counts.len()));
    let mut solver = Solver { network: &unrolled.network, parts, lost, counter, nodes: Vec::new() };
    solver.solve(&unrolled.static_odds)?;

    let (mut holds, mut fails, mut unknown) = (0.0, 0.0, 0.0);
    for &(tally, chance) in &solver.nodes[0] {
        match tally & lost {
            0 if terms.hold(model, &setting.inputs, solver.counter.counts(tally))? => holds += chance,
            0 => fails += chance,
            _ => unknown += chance,
        }
    }
    let is_whole = holds + fails > 1.0 - 1e-8 && unknown <= 1e-8 * holds.max(1e-12);
    // Rounding mustn't make a certainty of what can fail.
    is_whole.then_some((holds / (holds + fails)).min(if fails > 0.0 { 1.0 - f64::EPSILON } else { 1.0 }))
}

/// What each step of the network adds to the counts if it is a part.
fn part_tallies(unrolled: &Unrolled, terms: &Terms, counter: &mut Counter) -> Option<Vec<Tallies>> {
    let aggregates: Vec<_> = terms.counts.iter().map(|count| count.aggregate).collect();
    let (mut values, mut known) = (PartValues::new(unrolled), FxHashMap::<_, Tallies>::default());
    let counts = |place: usize, term: Val| term == Val::truth(aggregates[place].reduction != Reduction::All);
    let tallies = unrolled.network.steps.iter().map(|step| {
        let Step::Part(kind, fixed) = step else { return Some(nothing()) };
        let part = (*kind, &fixed[..]);
        if let Some(known) = known.get(&part) {
            return Some(known.clone());
        }
        let tally = |terms: Vec<Val>| -> Tally {
            (0..terms.len()).filter(|&place| counts(place, terms[place])).map(|place| counter.one(place)).sum()
        };
        let outcomes = values.terms(part, &aggregates, false)?.into_iter();
        let all: Vec<_> = outcomes.map(|(terms, chance)| (tally(terms), chance)).collect();
        let mut tallies = counter.gathered(all)?;
        if let [(_, sure)] = &mut tallies[..] {
            *sure = 1.0;
        }
        known.insert(part, tallies.clone());
        Some(tallies)
    });
    tallies.collect()
}

struct Solver<'a> {
    network: &'a Network,
    parts: Vec<Tallies>,
    lost: Tally,
    counter: Counter,
    nodes: Vec<Tallies>,
}

impl Solver<'_> {
    fn solve(&mut self, static_odds: &StaticOdds) -> Option<()> {
        let network = self.network;
        let edges = network.calls().map(|(from, _, call)| (from, call.node));
        let components = graph::components(network.nodes.len(), edges);
        self.nodes = vec![nothing(); network.nodes.len()];
        let mut matters = vec![false; network.nodes.len()];
        for members in &components.members {
            let calls = || members.iter().flat_map(|&node| network.calls_of(node)).map(|(_, call)| call.node);
            let mut steps = members.iter().flat_map(|&node| network.steps_of(node));
            if !calls().any(|callee| matters[callee]) && steps.all(|step| self.parts[step] == [(0, 1.0)]) {
                continue;
            }
            if members.iter().any(|&node| static_odds.is_unsure[network.nodes[node].rule]) {
                return None;
            }
            members.iter().for_each(|&node| (matters[node], self.nodes[node]) = (true, Vec::new()));
            let is_recursive = calls().any(|callee| components.of[callee] == components.of[members[0]]);
            while self.sweep(members)? && is_recursive {}
        }
        Some(())
    }

    /// Recomputes each node, and returns whether any chance still rose.
    fn sweep(&mut self, members: &[usize]) -> Option<bool> {
        let mut has_risen = false;
        for &node in members {
            let (next, last) = (self.expansion(node)?, &self.nodes[node]);
            has_risen |=
                next.len() != last.len() || next.iter().zip(last).any(|(new, old)| new.1 - old.1 > 1e-14 * new.1);
            self.nodes[node] = next;
        }
        Some(has_risen)
    }

    fn expansion(&mut self, node: usize) -> Option<Tallies> {
        let (network, mut all) = (self.network, Vec::new());
        if network.nodes[node].is_cut_off {
            return Some(vec![(self.lost, 1.0)]);
        }
        for (chance, steps) in network.places_of_branches(node) {
            let mut sum = nothing();
            for step in steps {
                let adds = match &network.steps[step] {
                    Step::Call(call) => self.call(call)?,
                    _ => self.parts[step].clone(),
                };
                sum = self.counter.both(&sum, &adds)?;
            }
            all.extend(scaled(&sum, chance));
        }
        self.counter.gathered(all)
    }

    fn call(&mut self, call: &Call) -> Option<Tallies> {
        let once = &self.nodes[call.node];
        if *once == [(0, 1.0)] {
            return Some(nothing());
        }
        if call.layouts.is_empty() {
            return self.counter.repeated(once, call.times);
        }
        let copies = call.layouts.iter().flat_map(|counts| {
            counts.iter().map(|count| (count, 1.0 / (call.layouts.len() as f64 * counts.len() as f64)))
        });
        self.counter.copied(once, copies)
    }
}
