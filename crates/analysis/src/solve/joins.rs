//! Solves the expected number of each join. A join survives only between two parts, and is copied with the part that it
//! ends on.
//!
//! A join that comes before any part of its own expansion belongs to an expansion further out, so whether it survives
//! depends on what surrounds the node. Each node therefore has two unknowns: the joins that a sample gains from one
//! such join that is *met* by a later part of the node, and from one that is still *open* when the node ends. Both are
//! linear in those of the node's callers.

use super::linear::System;
use super::network::{Network, Step};
use super::repetition::Moments;
use super::{Figure, product};
use rulesmith_base::graph;
use rulesmith_model::{JoinId, Table};

/// Steps of the network that Newton's method may visit; it gets from 6 to 40 rounds whatever that comes to.
const NEWTON_WORK: usize = 200_000;

pub(super) fn count(network: &Network, expansions: &[Figure], joins: &mut Table<JoinId, Figure>) {
    let nodes = network.nodes.len();
    let mut users = vec![Vec::new(); nodes];
    network.calls().for_each(|(user, _, call)| users[call.node].push(user));
    let holding = |wanted: fn(&Step) -> bool| {
        let holders = (0..nodes).filter(|&node| network.branches(node).any(|(_, steps)| steps.iter().any(wanted)));
        graph::reachable(nodes, holders, |node| users[node].iter().copied())
    };
    let (has_parts, has_joins) =
        (holding(|step| matches!(step, Step::Part(..))), holding(|step| matches!(step, Step::Join(_))));
    let (bare, has_settled) = bare_chances(network, &has_parts);
    let first_copies = first_copies(network, &bare);

    let (met, open, joined) = (|node: usize| 2 * node, |node: usize| 2 * node + 1, 2 * nodes);
    let mut system = System::new(joined + joins.len());
    for node in (0..nodes).filter(|&node| has_joins[node]) {
        for (chance, steps) in network.branches(node) {
            // The mean copies of the first part after the current step, or 0 if there is none.
            let mut later = 0.0;
            for Placed { step, moments, before, after } in placed(steps, &bare).into_iter().rev() {
                let mut gain = |target: usize, [anchored, if_met, if_open]: [f64; 3]| {
                    system.constants[target] += product(expansions[node].mean, chance * anchored);
                    system.link(met(node), target, chance * if_met);
                    system.link(open(node), target, chance * if_open);
                };
                let Moments { count, leading, lone, pairs, leading_pairs, .. } = moments;
                let own = if let Step::Call(call) = step { first_copies[call.node] * call.copies } else { 0.0 };
                let left_open = [
                    product(own, pairs - before * leading_pairs) + product(later, leading - before * lone),
                    product(before, product(own, leading_pairs) + product(later, lone)),
                    before * lone * after,
                ];
                match step {
                    Step::Part(..) => later = 1.0,
                    Step::Join(join) => gain(joined + join.0 as usize, left_open),
                    Step::Call(call) => {
                        if has_joins[call.node] {
                            let first = before * leading;
                            gain(met(call.node), [call.copies * (count - first), call.copies * first, 0.0]);
                            gain(open(call.node), left_open);
                        }
                        later = product(own, leading) + product(later, moments.all_bare);
                    }
                }
            }
        }
    }
    let solution = system.solve();
    let is_doubtful =
        !has_settled || (0..nodes).any(|node| expansions[node].is_estimated && (has_parts[node] || has_joins[node]));
    let mut is_used = joins.map(|_| false);
    for step in &network.steps {
        if let Step::Join(join) = *step {
            is_used[join] = true;
        }
    }
    for (place, (figure, &is_used)) in (joined..).zip(joins.iter_mut().zip(is_used.iter())) {
        let is_estimated = is_used && (is_doubtful || solution.is_rough[place]);
        *figure = Figure { mean: solution.values[place], is_estimated };
    }
}

/// A step among the others of its alternative.
struct Placed<'a> {
    step: &'a Step,
    moments: Moments,
    /// The chances that the steps before it, and those after it, yield no part.
    before: f64,
    after: f64,
}

fn moments(step: &Step, bare: &[f64]) -> Moments {
    let once = |all_bare| Moments { count: 1.0, all_bare, leading: 1.0, lone: 1.0, pairs: 0.0, leading_pairs: 0.0 };
    match step {
        Step::Part(..) => once(0.0),
        Step::Join(_) => once(1.0),
        Step::Call(call) if bare[call.node] == 1.0 => Moments { all_bare: 1.0, ..call.times.moments(1.0) },
        Step::Call(call) => call.times.moments(bare[call.node]),
    }
}

fn placed<'a>(steps: &'a [Step], bare: &[f64]) -> Vec<Placed<'a>> {
    let (mut before, mut after) = (1.0, 1.0);
    let mut placed = Vec::with_capacity(steps.len());
    for step in steps {
        let moments = moments(step, bare);
        placed.push(Placed { step, moments, before, after });
        before *= moments.all_bare;
    }
    for step in placed.iter_mut().rev() {
        step.after = after;
        after *= step.moments.all_bare;
    }
    placed
}

/// The chance that each node yields no part, and whether that converged. It is the least root of
/// a polynomial system: a sweep from the leaves up solves all but cycles, and Newton's method those.
fn bare_chances(network: &Network, has_parts: &[bool]) -> (Vec<f64>, bool) {
    let nodes = network.nodes.len();
    let components = graph::components(nodes, network.calls().map(|(user, _, call)| (user, call.node)));
    let mut order: Vec<usize> = (0..nodes).rev().filter(|&node| has_parts[node]).collect();
    order.sort_by_key(|&node| components.of[node]);
    let mut bare: Vec<f64> = has_parts.iter().map(|&has_parts| if has_parts { 0.0 } else { 1.0 }).collect();
    let value = |node: usize, bare: &[f64]| -> f64 {
        let of = |steps: &[Step]| steps.iter().map(|step| moments(step, bare).all_bare).product::<f64>();
        network.branches(node).map(|(chance, steps)| chance * of(steps)).sum::<f64>().min(1.0)
    };
    for _ in 0..(NEWTON_WORK / network.steps.len()).clamp(6, 40) {
        order.iter().for_each(|&node| bare[node] = value(node, &bare));
        let mut system = System::new(nodes);
        order.iter().for_each(|&node| system.constants[node] = (value(node, &bare) - bare[node]).max(0.0));
        if system.constants.iter().all(|&shortfall| shortfall < 1e-13) {
            return (bare, true);
        }
        for &node in &order {
            for (chance, steps) in network.branches(node) {
                for Placed { step, moments, before, after } in placed(steps, &bare) {
                    if let Step::Call(call) = step {
                        system.link(call.node, node, chance * before * moments.lone * after);
                    }
                }
            }
        }
        for (bare, step) in bare.iter_mut().zip(system.solve().values).filter(|(_, step)| step.is_finite()) {
            *bare = (*bare + step).min(1.0);
        }
    }
    (bare, false)
}

/// For each node, the mean number of copies that arrangements inside it make of its first part.
/// An expansion with no part counts as 0.
fn first_copies(network: &Network, bare: &[f64]) -> Vec<f64> {
    if network.calls().all(|(_, _, call)| call.copies == 1.0) {
        return bare.iter().map(|bare| 1.0 - bare).collect();
    }
    let mut system = System::new(network.nodes.len());
    for node in 0..network.nodes.len() {
        for (chance, steps) in network.branches(node) {
            for Placed { step, moments, before, .. } in placed(steps, bare) {
                match step {
                    Step::Part(..) => system.constants[node] += chance * before,
                    Step::Call(call) => system.link(call.node, node, chance * before * moments.leading * call.copies),
                    Step::Join(_) => {}
                }
            }
        }
    }
    system.solve().values
}
