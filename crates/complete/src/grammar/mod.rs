//! The pack's rules as small grammars over symbols, against which a writing is parsed.
//!
//! There is one for the top level, and one for each slot of each consumer. What lies under a capture belongs to the
//! slot's grammar, not to the one around it.

mod build;
mod fewest;
mod reach;
mod routes;
mod set;
mod strands;

pub use routes::Route;
pub use set::{Set, SetId, Sets};
pub use strands::{Level, Strand, Strands};

use rulesmith_model::{AltId, Counts, Item, ItemKind, JoinId, KindId, Model, RuleId, SlotId, Table};
pub use rulesmith_model::{NodeId, TermId};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::{Arc, OnceLock};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    Kind(KindId),
    Join(JoinId),
    /// Stands for whichever alternative of this rule adopts modifiers.
    Adopter(RuleId),
    /// The sample itself, whose one slot is the top level.
    Whole,
}

impl Symbol {
    pub fn of(item: &Item) -> Option<Symbol> {
        match item.kind {
            ItemKind::Part { kind, .. } => Some(Symbol::Kind(kind)),
            ItemKind::Join(join) => Some(Symbol::Join(join)),
            _ => None,
        }
    }

    pub fn name(self, model: &Model) -> &str {
        match self {
            Symbol::Kind(kind) => &model.kinds[kind].name,
            Symbol::Join(join) => &model.joins[join].name,
            Symbol::Adopter(rule) => &model.rules[rule].name,
            Symbol::Whole => "",
        }
    }

    /// The reason given where it is declared `unsupported`.
    pub fn refusal(self, model: &Model) -> Option<&str> {
        let reason = match self {
            Symbol::Kind(kind) => &model.kinds[kind].unsupported,
            Symbol::Join(join) => &model.joins[join].unsupported,
            Symbol::Adopter(_) | Symbol::Whole => &None,
        };
        reason.as_ref().map(|reason| reason.name.as_str())
    }
}

/// A symbol with one set of captures. If alternatives give a symbol different captures, each is a *variant* of it.
pub struct Terminal {
    pub symbol: Symbol,
    /// Each slot with the row of its captures.
    pub slots: Vec<(SlotId, NodeId)>,
    pub node: NodeId,
    /// For a table, the rule that picks its row here.
    pub rows: Option<RuleId>,
}

pub struct Node {
    pub shape: Shape,
    /// The terminals that it can yield, `never` included.
    pub reach: SetId,
    /// The fewest symbols that it yields when drawn; `None` if it can't be drawn.
    pub fewest: Option<u32>,
    /// The index of its [`Loop`], if it can lead back to itself.
    pub cycle: Option<usize>,
    strands: OnceLock<Box<Strands>>,
}

pub enum Shape {
    Term(TermId),
    Choice {
        is_declared: bool,
        options: Vec<NodeId>,
    },
    Row(Row),
    /// Two stretches of a row. They are ordered only if they reach a terminal in common.
    Pair {
        left: NodeId,
        right: NodeId,
        is_ordered: bool,
    },
    /// The last iteration, after the others if there may be any.
    Repeat {
        rest: Option<NodeId>,
        body: NodeId,
    },
    Arrange {
        body: NodeId,
        counts: Counts,
    },
}

/// A sequence of items: the uncaptured ones of an alternative, or the captures of one slot. Not a table's row.
pub struct Row {
    pub alternative: Option<AltId>,
    pub is_never: bool,
    /// Each with its place among the alternative's leaves or the slot's captures, in the order of `tree`.
    pub items: Vec<(u32, NodeId)>,
    /// For an alternative, its leaves in their own order and with their places, the captured ones included.
    pub leaves: Vec<(u32, NodeId)>,
    /// The items, paired up.
    pub tree: Option<NodeId>,
}

impl Row {
    /// How many cues it takes.
    pub fn width(&self) -> usize {
        self.items.iter().map(|&(place, _)| place as usize + 1).max().unwrap_or(0)
    }
}

/// Mutually recursive nodes. Allowing for fillers, each of them yields any list of the form `before* exit after*`.
pub struct Loop {
    pub before: SetId,
    pub exits: Vec<NodeId>,
    pub after: SetId,
}

pub struct Grammar {
    pub nodes: Table<NodeId, Node>,
    pub terminals: Table<TermId, Terminal>,
    pub variants: FxHashMap<Symbol, Vec<TermId>>,
    /// Whether any symbol has more than one variant.
    pub has_variants: bool,
    has_arrangements: bool,
    /// Whether anything but the context can shut an alternative, or set a count.
    pub judges_on_arrival: bool,
    pub has_unique: bool,
    pub sets: Sets,
    pub loops: Vec<Loop>,
    pub whole: TermId,
    /// The choice of each rule that adopts.
    pub adopters: FxHashMap<RuleId, NodeId>,
    /// The slots whose fold takes one modifier, however many their captures could yield.
    pub single_slots: FxHashSet<SlotId>,
    /// The alternatives by which each rule yields its fewest symbols.
    pub fewest: Arc<Table<AltId, bool>>,
    captured: SetId,
    routing: routes::Routing,
}

impl Grammar {
    pub fn reach(&self, node: NodeId) -> &Set {
        &self.sets[self.nodes[node].reach]
    }

    /// Whether some slot can hold it.
    pub fn is_modifier(&self, symbol: Symbol) -> bool {
        self.variants_of(symbol).iter().any(|&term| self.sets[self.captured].contains(term))
    }

    pub fn variants_of(&self, symbol: Symbol) -> &[TermId] {
        self.variants.get(&symbol).map_or(&[], Vec::as_slice)
    }
}

impl Shape {
    pub fn children(&self) -> Vec<NodeId> {
        match self {
            Shape::Term(_) => Vec::new(),
            Shape::Choice { options, .. } => options.clone(),
            Shape::Row(Row { tree: Some(tree), .. }) => vec![*tree],
            Shape::Row(row) => row.items.iter().map(|&(_, item)| item).collect(),
            Shape::Pair { left, right, .. } => vec![*left, *right],
            Shape::Repeat { rest, body } => rest.iter().copied().chain([*body]).collect(),
            Shape::Arrange { body, .. } => vec![*body],
        }
    }
}
