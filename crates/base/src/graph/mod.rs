//! Graph walks that don't recurse, since a pack decides how deep they go.

mod flow;

pub use flow::Flow;

use petgraph::graph::{DiGraph, NodeIndex};

/// The strongly connected components of a graph.
pub struct Components {
    /// Each component comes after every component that it has an edge to.
    pub members: Vec<Vec<usize>>,
    /// For each node, its place in `members`.
    pub of: Vec<usize>,
    /// For each component, whether it holds a cycle.
    pub cyclic: Vec<bool>,
}

pub fn components(nodes: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Components {
    let mut graph = DiGraph::<(), ()>::with_capacity(nodes, nodes);
    for _ in 0..nodes {
        graph.add_node(());
    }
    for (from, to) in edges {
        graph.add_edge(NodeIndex::new(from), NodeIndex::new(to), ());
    }
    let members: Vec<Vec<usize>> = petgraph::algo::kosaraju_scc(&graph)
        .into_iter()
        .map(|component| component.into_iter().map(NodeIndex::index).collect())
        .collect();
    let mut of = vec![0; nodes];
    for (component, nodes) in members.iter().enumerate() {
        nodes.iter().for_each(|&node| of[node] = component);
    }
    let mut cyclic = vec![false; members.len()];
    for edge in graph.raw_edges() {
        let component = of[edge.source().index()];
        cyclic[component] |= component == of[edge.target().index()];
    }
    Components { members, of, cyclic }
}

/// Adjacency lists packed into one array. Walking a large pack's own rules would miss the processor's cache several
/// times at every step.
pub struct Successors<T> {
    /// For each node and one more, its first place in `targets`.
    starts: Vec<u32>,
    targets: Vec<T>,
}

impl<T: Copy> Successors<T> {
    pub fn new(nodes: usize, edges: &[(usize, T)]) -> Self {
        let mut starts = vec![0; nodes + 1];
        edges.iter().for_each(|&(from, _)| starts[from] += 1);
        (0..nodes).for_each(|node| starts[node + 1] += starts[node]);
        let mut targets: Vec<T> = edges.iter().map(|&(_, to)| to).collect();
        for &(from, to) in edges.iter().rev() {
            starts[from] -= 1;
            targets[starts[from] as usize] = to;
        }
        Successors { starts, targets }
    }

    pub fn of(&self, node: usize) -> &[T] {
        self.starts.get(node..node + 2).map_or(&[], |ends| &self.targets[ends[0] as usize..ends[1] as usize])
    }
}

/// No node leads anywhere.
impl<T> Default for Successors<T> {
    fn default() -> Self {
        Successors { starts: Vec::new(), targets: Vec::new() }
    }
}

/// Which nodes can be reached from `starts`, those included.
pub fn reachable<I: IntoIterator<Item = usize>>(
    nodes: usize,
    starts: impl IntoIterator<Item = usize>,
    mut successors: impl FnMut(usize) -> I,
) -> Vec<bool> {
    let mut seen = vec![false; nodes];
    let mut pending: Vec<usize> = starts.into_iter().collect();
    while let Some(node) = pending.pop() {
        if !std::mem::replace(&mut seen[node], true) {
            pending.extend(successors(node));
        }
    }
    seen
}
