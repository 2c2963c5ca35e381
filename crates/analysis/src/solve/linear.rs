//! The least solution of `x = b + xW`, where nothing is negative and the answer may be infinite.
//!
//! Each strongly connected component is solved in turn. Unknowns are eliminated, cheapest first, which solves small
//! components and long thin ones directly. What remains of a large, dense one is iterated.

use super::iterate::iterate;
use super::product;
use rulesmith_base::graph::{self, Flow};

/// A cycle whose gain is within this of 1 is taken to diverge, since rounding hides the difference.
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
                let inner = members.iter().flat_map(|&from| {
                    let (places, inside) = (&places, links[from].iter().filter(|&&(to, _)| of[to] == component));
                    inside.map(move |&(to, factor)| (places[from], places[to], factor))
                });
                let (flow, constants) =
                    (Flow::new(&vec![0; members.len()], inner), members.iter().map(|&member| values[member]));
                let (solved, has_converged) = solve_cycle(flow, constants.collect(), &mut spare_work);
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

/// The values of one component, or `None` if they are infinite; and whether that is sure.
fn solve_cycle(mut flow: Flow, mut values: Vec<f64>, spare_work: &mut usize) -> (Option<Vec<f64>>, bool) {
    let mut eliminated = Vec::new();
    while let Some(unknown) = flow.next_to_eliminate() {
        let (cost, waiting, loss) = (flow.cost(unknown), flow.waiting().len(), 1.0 - flow.loops[unknown]);
        let adds_links = cost > flow.onward[unknown].len() + flow.back[unknown].len() + 3;
        if adds_links && waiting > 16 {
            if waiting > 200 || *spare_work < cost {
                continue;
            }
            *spare_work -= cost;
        }
        if loss <= LEAST_LOSS {
            return (None, true);
        }
        values[unknown] /= loss;
        flow.onward[unknown].iter().for_each(|(&to, &factor)| values[to] += product(values[unknown], factor));
        eliminated.push((unknown, flow.eliminate(unknown)));
        flow.loops[unknown] = 0.0;
    }
    let core: Vec<(usize, Vec<(usize, f64)>)> = (flow.onward.into_iter().zip(flow.loops).enumerate())
        .filter(|(_, (onward, own))| !onward.is_empty() || *own > 0.0)
        .map(|(unknown, (onward, own))| {
            (unknown, onward.into_iter().chain((own > 0.0).then_some((unknown, own))).collect())
        })
        .collect();
    let (values, has_converged) = if core.is_empty() { (Some(values), true) } else { iterate(&core, values) };
    let values = values.map(|mut values| {
        for (unknown, sources) in eliminated.into_iter().rev() {
            values[unknown] += sources.iter().map(|&(from, visits)| product(values[from], visits)).sum::<f64>();
        }
        values
    });
    (values, has_converged)
}
