//! Works out what has been pushed when each tag is reached.
//!
//! A tag for which that is certain becomes a plain `<name>` or `<$name>`. The others keep
//! [`Reads::Either`], which is always right but takes a rule with guards.

use super::grammar::{Node, Reads, SymbolId, TraceryGrammar};
use fixedbitset::FixedBitSet;
use rulesmith_base::source::Span;

/// Past this much work in one sweep, or this many sweeps, every tag is left as it is.
const MOST_BITS: usize = 1 << 30;
const MOST_SWEEPS: usize = 50;

/// Which of the pushed symbols hold text, a bit for each.
#[derive(Clone, PartialEq)]
struct Held {
    surely: FixedBitSet,
    maybe: FixedBitSet,
}

impl Held {
    /// Widens `known` to cover `other` too, and says whether that changed it.
    fn merge(known: &mut Option<Held>, other: &Held) -> bool {
        let Some(known) = known else { return known.replace(other.clone()).is_none() };
        let is_news = !known.surely.is_subset(&other.surely) || !other.maybe.is_subset(&known.maybe);
        known.surely.intersect_with(&other.surely);
        known.maybe.union_with(&other.maybe);
        is_news
    }
}

struct Flow<'a> {
    grammar: &'a TraceryGrammar,
    bits: Vec<Option<usize>>,
    nothing: Held,
    /// What expanding each symbol's rules leaves pushed; `None` until a way through them is known.
    effects: Vec<Option<Held>>,
}

/// Sets what each tag reads. Returns the local pushes whose symbol may be pushed again before their
/// end, where Tracery pops the later push instead.
pub(super) fn settle(grammar: &TraceryGrammar, start: Option<SymbolId>) -> Vec<(SymbolId, SymbolId, Span)> {
    let mut count = 0_usize;
    let mut next_bit = || {
        count += 1;
        count - 1
    };
    let bits: Vec<_> = grammar.symbols.iter().map(|symbol| symbol.is_pushed.then(&mut next_bit)).collect();
    let tags = || grammar.symbols.iter().flat_map(|symbol| symbol.tags());
    tags().filter(|tag| bits[tag.symbol].is_none()).for_each(|tag| tag.reads.set(Reads::Rules));
    let size: usize = grammar.symbols.iter().map(|symbol| 1 + symbol.nodes().count()).sum();
    if count == 0 || count.saturating_mul(size) > MOST_BITS {
        return Vec::new();
    }
    let nothing = Held { surely: FixedBitSet::with_capacity(count), maybe: FixedBitSet::with_capacity(count) };
    let mut flow = Flow { grammar, effects: vec![None; bits.len()], bits, nothing };
    let calls = grammar.calls();
    let edges = calls.iter().enumerate().flat_map(|(from, called)| called.iter().map(move |&to| (from, to)));
    let callees_first = rulesmith_base::graph::components(calls.len(), edges).members.concat();
    if !(0..MOST_SWEEPS).any(|_| !flow.sweep_effects(&callees_first)) {
        return Vec::new();
    }
    let mut entries = vec![None; calls.len()];
    grammar.roots().into_iter().chain(start).for_each(|root| entries[root] = Some(flow.nothing.clone()));
    if (0..MOST_SWEEPS).any(|_| !flow.sweep_entries(&callees_first, &mut entries)) {
        flow.mark_tags(&entries);
    }
    flow.buried_pushes()
}

impl Flow<'_> {
    fn rules(&self, id: SymbolId) -> impl Iterator<Item = &Vec<Node>> {
        self.grammar.symbols[id].rules.iter().flatten()
    }

    fn sweep_effects(&mut self, callees_first: &[SymbolId]) -> bool {
        let mut has_changed = false;
        for &id in callees_first {
            let mut effect = self.effects[id].clone();
            for rule in self.rules(id) {
                let mut held = self.nothing.clone();
                if self.walk(rule, &mut held, &mut |_, _| {}).is_some() {
                    has_changed |= Held::merge(&mut effect, &held);
                }
            }
            self.effects[id] = effect;
        }
        has_changed
    }

    fn sweep_entries(&self, callees_first: &[SymbolId], entries: &mut [Option<Held>]) -> bool {
        let mut has_changed = false;
        for &id in callees_first.iter().rev() {
            let Some(entry) = entries[id].clone() else { continue };
            self.walk_rules(id, &entry, |node, held| {
                if let Some(tag) = node.as_tag().filter(|tag| self.reads(tag.symbol, held) != Reads::Pushed) {
                    has_changed |= Held::merge(&mut entries[tag.symbol], held);
                }
            });
        }
        has_changed
    }

    fn mark_tags(&self, entries: &[Option<Held>]) {
        for (id, entry) in entries.iter().enumerate() {
            let Some(entry) = entry else { continue };
            self.walk_rules(id, entry, |node, held| {
                node.as_tag().inspect(|tag| tag.reads.set(self.reads(tag.symbol, held)));
            });
        }
    }

    fn buried_pushes(&self) -> Vec<(SymbolId, SymbolId, Span)> {
        let mut buried = Vec::new();
        for (owner, symbol) in self.grammar.symbols.iter().enumerate() {
            for scope in symbol.nodes() {
                let Node::Scope(nodes) = scope else { continue };
                let mut later = self.nothing.clone();
                for node in nodes.iter().rev() {
                    match *node {
                        Node::Push { symbol, is_local: true, span, .. } => {
                            let is_buried = self.bits[symbol].is_some_and(|bit| later.maybe[bit]);
                            buried.extend(is_buried.then_some((owner, symbol, span)));
                        }
                        _ => _ = self.walk(std::slice::from_ref(node), &mut later, &mut |_, _| {}),
                    }
                }
            }
        }
        buried
    }

    fn reads(&self, symbol: SymbolId, held: &Held) -> Reads {
        match self.bits[symbol] {
            Some(bit) if held.surely[bit] => Reads::Pushed,
            Some(bit) if held.maybe[bit] => Reads::Either,
            _ => Reads::Rules,
        }
    }

    fn walk_rules(&self, id: SymbolId, entry: &Held, mut visit: impl FnMut(&Node, &Held)) {
        self.rules(id).for_each(|rule| _ = self.walk(rule, &mut entry.clone(), &mut visit));
    }

    /// Shows `visit` each node with what is held before it. `None` if no way through is known yet.
    fn walk(&self, nodes: &[Node], held: &mut Held, visit: &mut dyn FnMut(&Node, &Held)) -> Option<()> {
        let mut set_aside = Vec::new();
        for node in nodes {
            visit(node, held);
            match node {
                Node::Text { .. } => {}
                Node::Silent(inner) | Node::Scope(inner) => self.walk(inner, held, visit)?,
                Node::Push { symbol, values, is_local, .. } => {
                    values.iter().try_for_each(|value| self.walk(value, held, visit))?;
                    let bit = self.bits[*symbol]?;
                    let before = (bit, held.surely.put(bit), held.maybe.put(bit));
                    set_aside.extend(is_local.then_some(before));
                }
                Node::Tag(tag) => {
                    let (symbol, effect) = (&self.grammar.symbols[tag.symbol], self.effects[tag.symbol].as_ref());
                    if symbol.rules.is_some() && !symbol.is_pushed {
                        held.surely.union_with(&effect?.surely);
                    }
                    effect.inspect(|effect| held.maybe.union_with(&effect.maybe));
                }
            }
        }
        for (bit, surely, maybe) in set_aside.into_iter().rev() {
            held.surely.set(bit, surely);
            held.maybe.set(bit, maybe);
        }
        Some(())
    }
}
