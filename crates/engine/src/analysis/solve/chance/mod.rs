//! The exact chance of a condition on a few counts of parts.
//!
//! Each expansion has a joint distribution of those counts, which follows from the distributions of
//! what it expands. A recursion is iterated from nothing, and so rises to its least solution.

mod matching;
mod rejection;
mod tallies;
mod terms;

use super::Counts;
use super::network::{Call, Network, Step};
use crate::analysis::odds::Outlook;
use crate::expr::{Aggregate, Collection, Expr, Reduction, Val};
use crate::generate::Lowered;
use crate::graph;
use crate::pack::PackExt;
use matching::Matcher;
use tallies::{Counter, Tallies, Tally, nothing, scaled};
use terms::Terms;

/// Depths that are reached less often than this aren't told apart, and count as lost.
const NEGLIGIBLE: f64 = 1e-25;

/// `None` if the condition or the pack is beyond the solver, or would take it too long.
pub fn chance(lowered: &Lowered, condition: &Expr) -> Option<f64> {
    let (model, setting) = (lowered.pack.model(), &lowered.setting);
    let terms = Terms::of(model, &setting.inputs, condition)?;
    let outlook = Outlook::new(model, setting, lowered.weights.clone());
    let chances = outlook.weights.chances(model);
    let network = Network::down_to(NEGLIGIBLE, model, setting.tier, &outlook.weights, &chances, lowered.start);
    if rejection::is_possible(lowered, &outlook, &network) {
        return None;
    }
    // One more count, for the depths that weren't unrolled.
    let mut counter = Counter::new(terms.counts.iter().map(|count| count.cap).chain([1]))?;
    let mut matcher = Matcher::new(model, &setting.inputs, &terms, &outlook, &chances);
    let parts = network.steps.iter().map(|step| match step {
        Step::Part(kind, fixed) => matcher.tallies(*kind, fixed, &mut counter),
        _ => Some(nothing()),
    });
    let parts = parts.collect::<Option<_>>()?;
    let lost = counter.one(terms.counts.len());
    let mut solver = Solver { network: &network, parts, lost, counter, nodes: Vec::new() };
    solver.solve(&outlook)?;

    let (mut holds, mut fails, mut unknown) = (0.0, 0.0, 0.0);
    for &(tally, chance) in &solver.nodes[0] {
        match tally & lost {
            0 if terms.hold(model, &setting.inputs, solver.counter.counts(tally))? => holds += chance,
            0 => fails += chance,
            _ => unknown += chance,
        }
    }
    let is_whole = holds + fails > 1.0 - 1e-8 && unknown <= 1e-8 * holds.max(1e-12);
    is_whole.then_some(holds / (holds + fails))
}

/// The mean of a plain count of one kind of part, where that is exact.
pub fn mean(lowered: &Lowered, expr: &Expr) -> Option<f64> {
    let (model, setting) = (lowered.pack.model(), &lowered.setting);
    let expr = if let Expr::Fact(fact) = expr { &model.facts[*fact].value.expr } else { expr };
    let Expr::Aggregate(count) = expr else { return None };
    let Aggregate {
        reduction: Reduction::Count,
        source: Collection::Kind(kind),
        filter: None,
        body: Expr::Const(Val::TRUE),
        ..
    } = **count
    else {
        return None;
    };
    let outlook = Outlook::new(model, setting, lowered.weights.clone());
    let chances = outlook.weights.chances(model);
    let network = Network::new(model, setting.tier, &outlook.weights, &chances, lowered.start);
    let figure = Counts::new(model, setting, &outlook.weights, &chances, &outlook.is_unsure).kinds[kind];
    let is_exact =
        !figure.is_estimated && figure.mean.is_finite() && !rejection::is_possible(lowered, &outlook, &network);
    is_exact.then_some(figure.mean)
}

struct Solver<'a> {
    network: &'a Network,
    /// What each step of the network adds if it is a part.
    parts: Vec<Tallies>,
    lost: Tally,
    counter: Counter,
    nodes: Vec<Tallies>,
}

impl Solver<'_> {
    fn solve(&mut self, outlook: &Outlook) -> Option<()> {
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
            if members.iter().any(|&node| outlook.is_unsure[network.nodes[node].rule]) {
                return None;
            }
            members.iter().for_each(|&node| (matters[node], self.nodes[node]) = (true, Vec::new()));
            let is_recursive = calls().any(|callee| components.of[callee] == components.of[members[0]]);
            while self.sweep(members)? && is_recursive {}
        }
        Some(())
    }

    /// Works each node out again, and says whether any chance still rose.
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
