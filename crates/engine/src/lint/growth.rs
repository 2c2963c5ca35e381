//! How fast a recursion multiplies.
//!
//! The nodes are rules that all lead to each other, and an edge's weight is the mean number of
//! times that one expansion uses the next rule. The growth factor is the mean number of new
//! expansions of a rule that one of its expansions leads to, once round. A recursion is sure to
//! end exactly when that is at most 1.

use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Sums of chances miss 1 by rounding.
pub(super) const ROUNDING: f64 = 1e-9;

/// The node at which growth is greatest, and the factor. Nodes are taken out in the order of
/// their `ranks`, each handing its edges to its neighbours, until the loops are plain to read.
pub(super) fn factor(ranks: &[u8], edges: &[(usize, usize, f64)]) -> (usize, f64) {
    let mut graph = Graph {
        onward: vec![FxHashMap::default(); ranks.len()],
        back: vec![FxHashSet::default(); ranks.len()],
        loops: vec![0.0; ranks.len()],
    };
    edges.iter().for_each(|&(from, to, mean)| graph.add(from, to, mean));
    let mut queue: BinaryHeap<_> =
        (0..ranks.len()).map(|node| Reverse((ranks[node], graph.cost(node), node))).collect();
    let mut work_left = 100_000 + 8 * edges.len();
    let mut greatest = (0, 0.0);
    while let Some(Reverse((rank, expected, node))) = queue.pop() {
        let (cost, own) = (graph.cost(node), graph.loops[node]);
        if cost > expected {
            queue.push(Reverse((rank, cost, node)));
            continue;
        }
        if own >= greatest.1 {
            greatest = (node, own);
        }
        if own > 1.0 + ROUNDING || queue.is_empty() {
            break;
        }
        if own > 1.0 - ROUNDING || cost > work_left {
            let rest: Vec<usize> = queue.iter().map(|Reverse((.., node))| *node).chain([node]).collect();
            return (node, graph.rate(&rest).max(greatest.1));
        }
        work_left -= cost;
        graph.take_out(node);
    }
    greatest
}

struct Graph {
    onward: Vec<FxHashMap<usize, f64>>,
    back: Vec<FxHashSet<usize>>,
    loops: Vec<f64>,
}

impl Graph {
    fn add(&mut self, from: usize, to: usize, mean: f64) {
        // Along thousands of rules a product would reach 0 or infinity, and the two would meet.
        let mean = mean.clamp(1e-140, 1e140);
        if from == to {
            self.loops[from] += mean;
        } else {
            *self.onward[from].entry(to).or_default() += mean;
            self.back[to].insert(from);
        }
    }

    fn cost(&self, node: usize) -> usize {
        self.back[node].len().saturating_mul(self.onward[node].len())
    }

    fn take_out(&mut self, node: usize) {
        let onward = std::mem::take(&mut self.onward[node]);
        onward.keys().for_each(|&to| _ = self.back[to].remove(&node));
        for from in std::mem::take(&mut self.back[node]) {
            let visits = self.onward[from].remove(&node).unwrap_or(0.0) / (1.0 - self.loops[node]);
            onward.iter().for_each(|(&to, &mean)| self.add(from, to, visits * mean));
        }
    }

    /// For a tangle too dense to take apart: the growth in one step, from below, by power iteration.
    fn rate(&self, nodes: &[usize]) -> f64 {
        let uses: Vec<Vec<(usize, f64)>> =
            nodes.iter().map(|&node| self.onward[node].iter().map(|(&to, &mean)| (to, mean)).collect()).collect();
        let edges: usize = uses.iter().map(|uses| 1 + uses.len()).sum();
        let mut sizes = vec![1.0; self.loops.len()];
        let mut rate = 0.0;
        for _ in 0..(20_000_000 / edges).clamp(60, 2000) {
            let grown = |(&node, uses): (&usize, &Vec<(usize, f64)>)| {
                self.loops[node] * sizes[node] + uses.iter().map(|&(to, mean)| mean * sizes[to]).sum::<f64>()
            };
            let grown: Vec<f64> = nodes.iter().zip(&uses).map(grown).collect();
            let ratios = || nodes.iter().zip(&grown).map(|(&node, grown)| grown / sizes[node]);
            rate = ratios().fold(f64::MAX, f64::min).max(rate);
            if ratios().all(|ratio| ratio < rate + 1e-4) {
                break;
            }
            // Keeping some of the old size stops the figures from swinging round a cycle.
            let scale = 1.0 + grown.iter().copied().fold(0.0, f64::max);
            nodes
                .iter()
                .zip(grown)
                .for_each(|(&node, grown)| sizes[node] = ((sizes[node] + grown) / scale).max(1e-140));
        }
        rate
    }
}
