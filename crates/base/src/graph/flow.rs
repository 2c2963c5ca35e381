//! Gaussian elimination on a sparse graph whose edges multiply what passes along them.

use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub struct Flow {
    /// The factor on each node's edge to itself.
    pub loops: Vec<f64>,
    pub onward: Vec<FxHashMap<usize, f64>>,
    pub back: Vec<FxHashSet<usize>>,
    /// Each node's rank, its cost when last looked at, and the node.
    queue: BinaryHeap<Reverse<(u8, usize, usize)>>,
}

impl Flow {
    /// Nodes are eliminated in the order of their `ranks`, and within a rank the cheapest first.
    pub fn new(ranks: &[u8], edges: impl IntoIterator<Item = (usize, usize, f64)>) -> Flow {
        let (onward, back) = (vec![FxHashMap::default(); ranks.len()], vec![FxHashSet::default(); ranks.len()]);
        let mut flow = Flow { loops: vec![0.0; ranks.len()], onward, back, queue: BinaryHeap::new() };
        edges.into_iter().for_each(|(from, to, factor)| flow.link(from, to, factor));
        flow.queue = (0..ranks.len()).map(|node| Reverse((ranks[node], flow.cost(node), node))).collect();
        flow
    }

    fn link(&mut self, from: usize, to: usize, factor: f64) {
        // Along thousands of nodes a product would reach 0 or infinity, and multiplying those gives NaN.
        let factor = factor.clamp(1e-140, 1e140);
        if from == to {
            self.loops[from] += factor;
        } else {
            *self.onward[from].entry(to).or_default() += factor;
            self.back[to].insert(from);
        }
    }

    /// How many edges taking a node out would write.
    pub fn cost(&self, node: usize) -> usize {
        self.back[node].len().saturating_mul(self.onward[node].len())
    }

    pub fn next_to_eliminate(&mut self) -> Option<usize> {
        loop {
            let Reverse((rank, noted, node)) = self.queue.pop()?;
            if self.cost(node) <= noted {
                return Some(node);
            }
            self.queue.push(Reverse((rank, self.cost(node), node)));
        }
    }

    /// The nodes that haven't been eliminated yet.
    pub fn waiting(&self) -> impl ExactSizeIterator<Item = usize> {
        self.queue.iter().map(|&Reverse((.., node))| node)
    }

    /// Eliminates a node, joining its predecessors to its successors; its self-loop must be under 1. Returns the
    /// predecessors, each with its mean number of visits to the node.
    pub fn eliminate(&mut self, node: usize) -> Vec<(usize, f64)> {
        let sources: Vec<(usize, f64)> = (std::mem::take(&mut self.back[node]).into_iter())
            .filter_map(|from| Some((from, self.onward[from].remove(&node)? / (1.0 - self.loops[node]))))
            .collect();
        for (to, factor) in std::mem::take(&mut self.onward[node]) {
            self.back[to].remove(&node);
            sources.iter().for_each(|&(from, visits)| self.link(from, to, visits * factor));
        }
        sources
    }
}
