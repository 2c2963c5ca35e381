//! Finds the routes by which a consumer can take a symbol, shortest first.
//!
//! A route is direct, or passes through *go-betweens*: generated modifiers that have slots of their own.

use super::{Grammar, NodeId, Row, Shape, Symbol, TermId};
use petgraph::algo::dijkstra;
use petgraph::graph::{DiGraph, EdgeReference, NodeIndex};
use petgraph::visit::{EdgeFiltered, EdgeRef, Reversed};
use rulesmith_base::order;
use rulesmith_model::Id;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::sync::{Mutex, PoisonError};

/// The first step of a route: a terminal in one of the consumer's slots.
#[derive(Clone, Copy)]
pub struct Route {
    /// A place in the consumer's slots.
    pub slot: usize,
    pub term: TermId,
    /// Whether `term` is the symbol itself, rather than a go-between.
    pub is_direct: bool,
}

/// The number of rules on a route, in the high bits. A `never` only breaks ties.
type Distance = u64;
const RULE: Distance = 1 << 32;
type Distances = FxHashMap<NodeId, Distance>;

#[derive(Default)]
pub(super) struct Routing {
    /// The nodes, with edges from each consumer to its slots as well.
    graph: DiGraph<(), Distance>,
    consumers: Vec<TermId>,
    known: Mutex<Known>,
}

#[derive(Default)]
struct Known {
    /// From a slot's row to each terminal in it.
    within: FxHashMap<NodeId, Distances>,
    /// From any node to a symbol.
    towards: FxHashMap<Symbol, Distances>,
}

fn vertex(node: NodeId) -> NodeIndex {
    NodeIndex::new(node.index())
}

impl Routing {
    pub fn new(grammar: &Grammar) -> Self {
        let mut graph = DiGraph::new();
        grammar.nodes.iter().for_each(|_| _ = graph.add_node(()));
        for (id, node) in grammar.nodes.entries() {
            let (children, distance) = match node.shape {
                Shape::Term(term) => (grammar.terminals[term].slots.iter().map(|&(_, row)| row).collect(), 0),
                Shape::Choice { is_declared: true, .. } => (node.shape.children(), RULE),
                Shape::Row(Row { is_never, .. }) => (node.shape.children(), is_never.into()),
                _ => (node.shape.children(), 0),
            };
            children.into_iter().for_each(|child| _ = graph.add_edge(vertex(id), vertex(child), distance));
        }
        let consumers = grammar.terminals.ids().filter(|&term| !grammar.terminals[term].slots.is_empty()).collect();
        Routing { graph, consumers, known: Mutex::default() }
    }
}

impl Grammar {
    /// Of two equally short routes, that through the later slot comes first, as entries are placed from the last.
    pub fn routes(&self, consumer: TermId, symbol: Symbol) -> Vec<Route> {
        let mut known = self.routing.known.lock().unwrap_or_else(PoisonError::into_inner);
        let Known { within, towards } = &mut *known;
        let mut found: Vec<(Distance, Route)> = Vec::new();
        for (slot, &(_, row)) in self.terminals[consumer].slots.iter().enumerate() {
            let within = within.entry(row).or_insert_with(|| self.distances_within(row));
            let to = |term: TermId| within.get(&self.terminals[term].node).copied();
            let route = |term, is_direct| Route { slot, term, is_direct };
            found.extend(self.variants_of(symbol).iter().filter_map(|&term| Some((to(term)?, route(term, true)))));
            // At the top level, a generated symbol takes a written modifier only by adoption.
            if consumer == self.whole && !matches!(symbol, Symbol::Adopter(_)) {
                continue;
            }
            let go_betweens = self.reach(row).terms().filter(|&term| !self.terminals[term].slots.is_empty());
            for (term, near) in go_betweens.filter_map(|term| Some((term, to(term)?))) {
                let towards = towards.entry(symbol).or_insert_with(|| self.distances_towards(symbol));
                let onward = self.terminals[term].slots.iter().filter_map(|(_, row)| towards.get(row)).min();
                found.extend(onward.map(|onward| (near + onward, route(term, false))));
            }
        }
        // Of two uses of a table, prefer the one that fixes columns. Its rule for the rows has the later id.
        let later = |route: Route| Reverse((route.slot, self.terminals[route.term].rows));
        order::sort_by_key(&mut found, |&(distance, route)| {
            (distance / RULE, !route.is_direct, distance, later(route))
        });
        found.into_iter().map(|(_, route)| route).collect()
    }

    pub fn consumers(&self) -> impl Iterator<Item = TermId> {
        self.routing.consumers.iter().copied().filter(|&term| term != self.whole)
    }

    fn distances_within(&self, row: NodeId) -> Distances {
        let is_term = |vertex: NodeIndex| matches!(self.nodes[NodeId::new(vertex.index())].shape, Shape::Term(_));
        let place = EdgeFiltered::from_fn(&self.routing.graph, |edge: EdgeReference<_>| !is_term(edge.source()));
        let reached = dijkstra(&place, vertex(row), None, |edge| *edge.weight()).into_iter();
        reached.filter(|&(to, _)| is_term(to)).map(|(to, distance)| (NodeId::new(to.index()), distance)).collect()
    }

    /// Only the rows of slots are kept.
    fn distances_towards(&self, symbol: Symbol) -> Distances {
        let mut distances = Distances::default();
        for &term in self.variants_of(symbol) {
            let start = vertex(self.terminals[term].node);
            for (from, distance) in dijkstra(Reversed(&self.routing.graph), start, None, |edge| *edge.weight()) {
                let node = NodeId::new(from.index());
                if matches!(self.nodes[node].shape, Shape::Row(Row { alternative: None, .. })) {
                    distances.entry(node).and_modify(|known| *known = distance.min(*known)).or_insert(distance);
                }
            }
        }
        distances
    }
}
