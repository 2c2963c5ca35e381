//! The least solution of `x = b + xW`, where nothing is negative and the answer may be infinite.
//!
//! Each strongly connected component is solved in turn. Unknowns are eliminated, cheapest first,
//! which solves small components and long thin ones directly. A large, tangled core is iterated.

use super::iterate::iterate;
use super::product;
use crate::graph;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A loop that loses less than this on each turn is taken to be endless, since rounding hides the rest.
pub(super) const LEAST_LOSS: f64 = 1e-11;

pub(super) struct System {
    pub constants: Vec<f64>,
    /// For each unknown, those that it feeds, and by what factor.
    links: Vec<Vec<(usize, f64)>>,
}

pub(super) struct Solution {
    pub values: Vec<f64>,
    /// Whether a value rests on an iteration that was cut short.
    pub is_rough: Vec<bool>,
}

impl System {
    pub fn new(unknowns: usize) -> Self {
        System { constants: vec![0.0; unknowns], links: vec![Vec::new(); unknowns] }
    }

    /// Adds `factor × x[from]` to `x[to]`.
    pub fn link(&mut self, from: usize, to: usize, factor: f64) {
        if factor > 0.0 {
            self.links[from].push((to, factor));
        }
    }

    pub fn solve(self) -> Solution {
        let System { constants: mut values, links } = self;
        let edges = links.iter().enumerate().flat_map(|(from, links)| links.iter().map(move |&(to, _)| (from, to)));
        let graph::Components { members, of, cyclic } = graph::components(values.len(), edges);
        let (mut is_rough, mut places) = (vec![false; values.len()], vec![0; values.len()]);
        let mut spare_work = 500_000;
        for (component, mut members) in members.into_iter().enumerate().rev() {
            if cyclic[component] && members.iter().any(|&member| values[member] > 0.0) {
                members.sort_unstable();
                members.iter().enumerate().for_each(|(place, &member)| places[member] = place);
                let mut cycle = Cycle::new(members.iter().map(|&member| values[member]).collect());
                for &from in &members {
                    for &(to, factor) in links[from].iter().filter(|&&(to, _)| of[to] == component) {
                        cycle.link(places[from], places[to], factor);
                    }
                }
                let (solved, has_converged) = cycle.solve(&mut spare_work);
                let rough = !has_converged || members.iter().any(|&member| is_rough[member]);
                for (place, &member) in members.iter().enumerate() {
                    values[member] = solved.as_ref().map_or(f64::INFINITY, |solved| solved[place]);
                    is_rough[member] = rough;
                }
            }
            for &from in &members {
                for &(to, factor) in links[from].iter().filter(|&&(to, _)| of[to] != component) {
                    values[to] += product(values[from], factor);
                    is_rough[to] |= is_rough[from];
                }
            }
        }
        Solution { values, is_rough }
    }
}

/// One component, with its unknowns numbered from 0.
struct Cycle {
    values: Vec<f64>,
    feeds: Vec<FxHashMap<usize, f64>>,
    fed_by: Vec<FxHashSet<usize>>,
}

impl Cycle {
    fn new(values: Vec<f64>) -> Self {
        let unknowns = values.len();
        Cycle { values, feeds: vec![FxHashMap::default(); unknowns], fed_by: vec![FxHashSet::default(); unknowns] }
    }

    fn link(&mut self, from: usize, to: usize, factor: f64) {
        *self.feeds[from].entry(to).or_default() += factor;
        self.fed_by[to].insert(from);
    }

    /// How many links eliminating an unknown would write.
    fn cost(&self, unknown: usize) -> usize {
        self.feeds[unknown].len() * self.fed_by[unknown].len()
    }

    /// The values, or `None` if they are infinite; and whether that is sure.
    fn solve(mut self, spare_work: &mut usize) -> (Option<Vec<f64>>, bool) {
        let unknowns = self.values.len();
        let mut queue: BinaryHeap<_> = (0..unknowns).map(|unknown| Reverse((self.cost(unknown), unknown))).collect();
        let mut eliminated = Vec::new();
        while let Some(Reverse((noted, unknown))) = queue.pop() {
            let cost = self.cost(unknown);
            if cost > noted {
                queue.push(Reverse((cost, unknown)));
                continue;
            }
            let adds_links = cost > self.feeds[unknown].len() + self.fed_by[unknown].len() + 3;
            if adds_links && queue.len() > 16 {
                if queue.len() > 200 || *spare_work < cost {
                    continue;
                }
                *spare_work -= cost;
            }
            let Some(sources) = self.eliminate(unknown) else { return (None, true) };
            eliminated.push((unknown, sources));
        }
        let core: Vec<(usize, Vec<(usize, f64)>)> = (self.feeds.into_iter().enumerate())
            .filter(|(_, feeds)| !feeds.is_empty())
            .map(|(unknown, feeds)| (unknown, feeds.into_iter().collect()))
            .collect();
        let (values, has_converged) =
            if core.is_empty() { (Some(self.values), true) } else { iterate(&core, self.values) };
        let values = values.map(|mut values| {
            for (unknown, sources) in eliminated.into_iter().rev() {
                values[unknown] += sources.iter().map(|&(from, factor)| product(values[from], factor)).sum::<f64>();
            }
            values
        });
        (values, has_converged)
    }

    /// Routes all that passes through `unknown` around it. Returns what to add to its value once
    /// the others are known, or `None` if it feeds itself without end.
    fn eliminate(&mut self, unknown: usize) -> Option<Vec<(usize, f64)>> {
        let mut feeds = std::mem::take(&mut self.feeds[unknown]);
        let loss = Some(1.0 - feeds.remove(&unknown).unwrap_or(0.0)).filter(|&loss| loss > LEAST_LOSS)?;
        let sources: Vec<(usize, f64)> = (std::mem::take(&mut self.fed_by[unknown]).into_iter())
            .filter_map(|from| Some((from, self.feeds[from].remove(&unknown)? / loss)))
            .collect();
        self.values[unknown] /= loss;
        for (to, onward) in feeds {
            self.fed_by[to].remove(&unknown);
            self.values[to] += product(self.values[unknown], onward);
            sources.iter().for_each(|&(from, inward)| self.link(from, to, product(inward, onward)));
        }
        Some(sources)
    }
}
