//! A Tracery grammar as a tree, and the reports made about it.

use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::Span;
use rulesmith_base::wording::excerpt;
use rustc_hash::FxHashMap;
use std::cell::Cell;

/// A place in [`TraceryGrammar::symbols`].
pub(super) type SymbolId = usize;

#[derive(Default)]
pub(super) struct TraceryGrammar {
    /// The JSON's keys in order, and then the names that only tags and actions mention.
    pub symbols: Vec<Symbol>,
    ids: FxHashMap<String, SymbolId>,
    /// The arguments of each different `replace(old,new)`, with its number.
    pub replacements: FxHashMap<(String, String), usize>,
    /// Each with the symbol in whose rules it was found.
    pub reports: Vec<(Option<SymbolId>, Diagnostic)>,
}

#[derive(Default)]
pub(super) struct Symbol {
    pub key: String,
    /// Where the key stands, if the JSON has it.
    pub span: Option<Span>,
    /// `None` if it has no rules that can be used.
    pub rules: Option<Vec<Vec<Node>>>,
    pub is_pushed: bool,
}

pub(super) enum Node {
    /// `live` is its place, if it would change on being read as a rule once more.
    Text {
        text: String,
        live: Option<Span>,
    },
    Tag(Tag),
    /// A local one lasts until the end of the [`Node::Scope`] that holds it.
    Push {
        symbol: SymbolId,
        values: Vec<Vec<Node>>,
        is_local: bool,
        span: Span,
    },
    /// Expanded for the sake of its pushes; its text is thrown away.
    Silent(Vec<Node>),
    Scope(Vec<Node>),
}

pub(super) struct Tag {
    pub symbol: SymbolId,
    pub modifiers: Vec<Modifier>,
    pub span: Span,
    pub reads: Cell<Reads>,
}

pub(super) enum Modifier {
    Filter(rulesmith_model::text::Filter),
    Replace(usize),
}

/// Where a tag gets its text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reads {
    Rules,
    Pushed,
    /// What was pushed if anything was, and else the rules.
    Either,
}

impl TraceryGrammar {
    pub fn find(&self, key: &str) -> Option<SymbolId> {
        self.ids.get(key).copied()
    }

    pub fn symbol(&mut self, key: &str) -> SymbolId {
        self.find(key).unwrap_or_else(|| {
            self.ids.insert(key.to_owned(), self.symbols.len());
            self.symbols.push(Symbol { key: key.to_owned(), ..Symbol::default() });
            self.symbols.len() - 1
        })
    }

    /// For each symbol, those that its tags name.
    pub fn calls(&self) -> Vec<Vec<SymbolId>> {
        self.symbols.iter().map(|symbol| symbol.tags().map(|tag| tag.symbol).collect()).collect()
    }

    /// The symbols with rules that no other symbol's tags name.
    pub fn roots(&self) -> Vec<SymbolId> {
        let mut is_root: Vec<bool> = self.symbols.iter().map(|symbol| symbol.rules.is_some()).collect();
        for (id, symbol) in self.symbols.iter().enumerate() {
            symbol.tags().filter(|tag| tag.symbol != id).for_each(|tag| is_root[tag.symbol] = false);
        }
        (0..is_root.len()).filter(|&id| is_root[id]).collect()
    }
}

impl Symbol {
    /// The key, for a message.
    pub fn quoted(&self) -> String {
        format!("`{}`", excerpt(&self.key))
    }

    pub fn nodes(&self) -> impl Iterator<Item = &Node> {
        self.rules.iter().flatten().flat_map(|rule| descendants(rule))
    }

    pub fn tags(&self) -> impl Iterator<Item = &Tag> {
        self.nodes().filter_map(Node::as_tag)
    }
}

impl Node {
    pub fn as_tag(&self) -> Option<&Tag> {
        if let Node::Tag(tag) = self { Some(tag) } else { None }
    }
}

/// These nodes and all within them, in the order in which they are written.
pub(super) fn descendants(nodes: &[Node]) -> impl Iterator<Item = &Node> {
    let mut pending: Vec<&Node> = nodes.iter().rev().collect();
    std::iter::from_fn(move || {
        let node = pending.pop()?;
        match node {
            Node::Push { values, .. } => pending.extend(values.iter().flatten().rev()),
            Node::Silent(inner) | Node::Scope(inner) => pending.extend(inner.iter().rev()),
            Node::Text { .. } | Node::Tag(_) => {}
        }
        Some(node)
    })
}

/// Which symbols `edges` lead to from `starts`, these included.
pub(super) fn reached(edges: &[Vec<SymbolId>], starts: impl IntoIterator<Item = SymbolId>) -> Vec<bool> {
    rulesmith_base::graph::reachable(edges.len(), starts, |id| edges[id].iter().copied())
}
