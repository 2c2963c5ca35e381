//! Pairs each `[key:POP]` with the push that it undoes in the same rule, which makes that push local.

use super::grammar::{Node, SymbolId};
use rulesmith_base::source::Span;
use rustc_hash::FxHashMap;

/// How deep actions may stand in one another. Each level can take a few brackets in the rules.
pub(super) const DEPTH: usize = 24;

/// The nodes of one rule, as they are read.
#[derive(Default)]
pub(super) struct Sequence {
    nodes: Vec<Node>,
    /// For each symbol, the places of its pushes that a POP can still undo.
    open: FxHashMap<SymbolId, Vec<usize>>,
    /// The earliest push undone by the POPs just read. POPs in a row share one scope, in any order.
    closing: Option<usize>,
    /// Where each scope made here stands, and how many deep it is.
    scopes: Vec<(usize, usize)>,
    unpaired: Vec<(SymbolId, Span)>,
}

impl Sequence {
    pub fn add(&mut self, node: Node) {
        self.close();
        if let Node::Push { symbol, .. } = node {
            self.open.entry(symbol).or_default().push(self.nodes.len());
        }
        self.nodes.push(node);
    }

    pub fn pop(&mut self, symbol: SymbolId, span: Span) {
        let Some(at) = self.open.get_mut(&symbol).and_then(Vec::pop) else { return self.unpaired.push((symbol, span)) };
        if let Node::Push { is_local, .. } = &mut self.nodes[at] {
            *is_local = true;
        }
        self.closing = Some(self.closing.map_or(at, |earliest| earliest.min(at)));
    }

    /// The nodes, and the POPs that undo none of them.
    pub fn finish(mut self) -> (Vec<Node>, Vec<(SymbolId, Span)>) {
        self.close();
        (self.nodes, self.unpaired)
    }

    fn close(&mut self) {
        let Some(start) = self.closing.take() else { return };
        let inner = self.nodes.split_off(start);
        for node in &inner {
            // A push that outlives this scope can't be undone by another, and hides those before it.
            if let Node::Push { symbol, is_local: false, .. } = node {
                self.open.remove(symbol);
            }
        }
        self.nodes.push(Node::Scope(inner));
        let enclosed = self.scopes.drain(self.scopes.partition_point(|&(at, _)| at < start)..);
        let depth = enclosed.map(|(_, depth)| depth).max().unwrap_or(0) + 1;
        self.scopes.push((start, depth));
        if depth == DEPTH {
            self.open.clear();
        }
    }
}
