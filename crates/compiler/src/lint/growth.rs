//! How fast a recursion multiplies.
//!
//! The nodes are rules that all lead to each other, and an edge's weight is the mean number of
//! times that one expansion uses the next rule. The growth factor is the mean number of new
//! expansions of a rule that one of its expansions leads to, once round. A recursion is sure to
//! end exactly when that is at most 1.

use rulesmith_base::graph::Flow;

/// Sums of chances miss 1 by rounding.
pub(super) const ROUNDING: f64 = 1e-9;

/// The node at which growth is greatest, and the factor. Nodes are eliminated in the order of their `ranks`, as in
/// Gaussian elimination, until the factor can be read off a self-loop.
pub(super) fn factor(ranks: &[u8], edges: &[(usize, usize, f64)]) -> (usize, f64) {
    let mut flow = Flow::new(ranks, edges.iter().copied());
    let mut work_left = 100_000 + 8 * edges.len();
    let mut greatest = (0, 0.0);
    while let Some(node) = flow.next_to_eliminate() {
        let (cost, own) = (flow.cost(node), flow.loops[node]);
        if own >= greatest.1 {
            greatest = (node, own);
        }
        if own > 1.0 + ROUNDING || flow.waiting().len() == 0 {
            break;
        }
        if own > 1.0 - ROUNDING || cost > work_left {
            let rest: Vec<usize> = flow.waiting().chain([node]).collect();
            return (node, rate(&flow, &rest).max(greatest.1));
        }
        work_left -= cost;
        flow.eliminate(node);
    }
    greatest
}

/// For a graph too dense to eliminate: a lower bound on the growth in one step, by power iteration.
fn rate(flow: &Flow, nodes: &[usize]) -> f64 {
    let uses: Vec<Vec<(usize, f64)>> =
        nodes.iter().map(|&node| flow.onward[node].iter().map(|(&to, &mean)| (to, mean)).collect()).collect();
    let edges: usize = uses.iter().map(|uses| 1 + uses.len()).sum();
    let mut sizes = vec![1.0; flow.loops.len()];
    let mut rate = 0.0;
    for _ in 0..(20_000_000 / edges).clamp(60, 2000) {
        let grown = |(&node, uses): (&usize, &Vec<(usize, f64)>)| {
            flow.loops[node] * sizes[node] + uses.iter().map(|&(to, mean)| mean * sizes[to]).sum::<f64>()
        };
        let grown: Vec<f64> = nodes.iter().zip(&uses).map(grown).collect();
        let ratios = || nodes.iter().zip(&grown).map(|(&node, grown)| grown / sizes[node]);
        rate = ratios().fold(f64::MAX, f64::min).max(rate);
        if ratios().all(|ratio| ratio < rate + 1e-4) {
            break;
        }
        // Keeping some of the old size damps oscillation round a cycle.
        let scale = 1.0 + grown.iter().copied().fold(0.0, f64::max);
        nodes.iter().zip(grown).for_each(|(&node, grown)| sizes[node] = ((sizes[node] + grown) / scale).max(1e-140));
    }
    rate
}
