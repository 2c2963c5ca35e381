//! The texts that a tag can print, or enough of them to show each word that it can use.

use super::grammar::{Modifier, Node, Reads, Symbol, SymbolId, Tag, TraceryGrammar};
use rulesmith_model::text::Inflections;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// Up to this many combinations in a rule are all made. Beyond it, each choice is made once at least.
const MOST_COMBINED: usize = 500;
const DEEPEST: usize = 40;
/// A modifier looks near the ends of a text, so the middle of a longer one is dropped.
const LONGEST: usize = 240;
/// Bytes of text made for a whole grammar.
const ALLOWANCE: usize = 64 << 20;

type Found = Rc<[String]>;

pub(super) struct Texts<'a> {
    grammar: &'a TraceryGrammar,
    pushed: FxHashMap<SymbolId, Vec<&'a [Node]>>,
    /// By symbol, and by whether it is what was pushed. Empty while it is being found, which ends a recursion.
    found: FxHashMap<(SymbolId, bool), Found>,
    spent: usize,
}

impl<'a> Texts<'a> {
    pub fn new(grammar: &'a TraceryGrammar) -> Self {
        let mut pushed: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for node in grammar.symbols.iter().flat_map(|symbol| symbol.nodes()) {
            if let Node::Push { symbol, values, .. } = node {
                pushed.entry(*symbol).or_default().extend(values.iter().map(Vec::as_slice));
            }
        }
        Texts { grammar, pushed, found: FxHashMap::default(), spent: 0 }
    }

    /// What the tag gives to the modifier at `place`.
    pub fn before(&mut self, tag: &Tag, place: usize) -> Vec<String> {
        self.of_tag(tag, place, 0)
    }

    fn of_tag(&mut self, tag: &Tag, modifiers: usize, depth: usize) -> Vec<String> {
        let mut texts = Vec::new();
        for (is_pushed, unless) in [(false, Reads::Pushed), (true, Reads::Rules)] {
            if tag.reads.get() != unless && self.spent < ALLOWANCE && depth < DEEPEST {
                texts.extend_from_slice(&self.of_symbol(tag.symbol, is_pushed, depth));
            }
        }
        for modifier in &tag.modifiers[..modifiers] {
            texts = texts.iter().map(|text| self.modified(modifier, text)).collect();
        }
        self.spent += texts.iter().map(|text| text.len() + size_of::<String>()).sum::<usize>();
        texts
    }

    fn modified(&self, modifier: &Modifier, text: &str) -> String {
        let mut out = String::new();
        match modifier {
            Modifier::Filter(filter) => Inflections::default().apply(*filter, text, &mut out),
            Modifier::Replace(number) => {
                let pair = self.grammar.replacements.iter().find(|(_, known)| *known == number);
                out.extend(pair.map(|((old, new), _)| text.replace(old, new)));
            }
        }
        shortened(out)
    }

    fn of_symbol(&mut self, symbol: SymbolId, is_pushed: bool, depth: usize) -> Found {
        if let Some(found) = self.found.get(&(symbol, is_pushed)) {
            return found.clone();
        }
        self.found.insert((symbol, is_pushed), Found::default());
        let rules = match is_pushed {
            true => self.pushed.get(&symbol).cloned().unwrap_or_default(),
            false => self.grammar.symbols[symbol].rules.iter().flatten().map(Vec::as_slice).collect(),
        };
        let mut texts: Vec<String> = rules.into_iter().flat_map(|rule| self.of_nodes(rule, depth + 1)).collect();
        let Symbol { key, rules, .. } = &self.grammar.symbols[symbol];
        texts.extend((rules.is_none() && !is_pushed).then(|| shortened(format!("(({key}))"))));
        texts.sort_unstable();
        texts.dedup();
        let found = Found::from(texts);
        self.found.insert((symbol, is_pushed), found.clone());
        found
    }

    fn of_nodes(&mut self, nodes: &[Node], depth: usize) -> Vec<String> {
        let mut texts = vec![String::new()];
        for node in nodes {
            let next = match node {
                Node::Text { text, .. } => vec![shortened(text.clone())],
                Node::Tag(tag) => self.of_tag(tag, tag.modifiers.len(), depth),
                Node::Scope(inner) => self.of_nodes(inner, depth + 1),
                Node::Push { .. } | Node::Silent(_) => continue,
            };
            // The words round what can't be followed still count.
            if next.is_empty() || self.spent >= ALLOWANCE {
                continue;
            }
            let (left, right) = (texts.len(), next.len());
            let is_whole = left.saturating_mul(right) <= MOST_COMBINED;
            let joined = |at: usize| texts[at % left].clone() + &next[if is_whole { at / left } else { at % right }];
            texts = (0..if is_whole { left * right } else { left.max(right) }).map(joined).map(shortened).collect();
            self.spent += texts.iter().map(|text| text.len() + size_of::<String>()).sum::<usize>();
        }
        texts
    }
}

fn shortened(text: String) -> String {
    if text.len() <= LONGEST {
        return text;
    }
    let (head, tail) = (text.floor_char_boundary(LONGEST / 3), text.ceil_char_boundary(text.len() - LONGEST / 3));
    let head = text[..head].rsplit_once(' ').map_or(&text[..head], |(whole, _)| whole);
    let tail = text[tail..].split_once(' ').map_or(&text[tail..], |(_, whole)| whole);
    format!("{head} {tail}")
}
