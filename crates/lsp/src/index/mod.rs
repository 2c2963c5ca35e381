//! Every mention of a name in a pack. It is read from the syntax trees and not from the model, so
//! that it is there whatever errors the pack has.

mod declarations;
mod drawings;
mod expressions;
mod items;
mod salvage;

use super::sort::Sort;
use rulesmith_syntax::source::{Sources, Span};
use rulesmith_syntax::syntax::ast::{self, DeclarationKind as Kind, Definer, Name, NameList};
use rustc_hash::{FxHashMap, FxHashSet};

/// What all mentions of one thing have in common.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key {
    pub namespace: Sort,
    /// An attribute's block, a phase's culture, a label's value or fact, a measure's drawing; else empty.
    pub owner: String,
    pub name: String,
}

/// The owner of a drawing's names. The category of a form or a symbol is empty.
pub(super) fn drawing_title(category: &str, name: &str) -> String {
    format!("{category} {name}")
}

#[derive(Debug)]
pub(super) struct Mention {
    pub key: Key,
    /// Exact only where it declares.
    pub sort: Sort,
    pub span: Span,
    pub declares: bool,
    /// For a value or a label, its form or symbol, if that is known. Values of one name count as
    /// one thing across all parts, since `p.size` reads them all.
    pub part: Option<String>,
}

pub(super) struct Index {
    /// In the order of their spans.
    pub mentions: Vec<Mention>,
    declared: FxHashMap<Key, Vec<usize>>,
}

impl Index {
    pub fn new(sources: &Sources, trees: &[ast::Tree]) -> Self {
        let mut walker = Walker::new(sources, trees);
        for declaration in trees.iter().flat_map(|tree| &tree.declarations) {
            walker.declaration(&declaration.kind);
        }
        let mut mentions = walker.mentions;
        salvage::add(sources, trees, &mut mentions);
        mentions.sort_by_key(|mention| mention.span);
        let mut declared: FxHashMap<Key, Vec<usize>> = FxHashMap::default();
        for (place, mention) in mentions.iter().enumerate().filter(|(_, mention)| mention.declares) {
            declared.entry(mention.key.clone()).or_default().push(place);
        }
        Index { mentions, declared }
    }

    /// The mention under a cursor, which may also be just after it or on its `<` or `$`.
    pub fn at(&self, file: u32, offset: usize) -> Option<&Mention> {
        let place = self.mentions.partition_point(|it| (it.span.file, it.span.end as usize) < (file, offset));
        self.mentions.get(place).filter(|it| it.span.file == file && it.span.start as usize <= offset + 1)
    }

    pub fn within(&self, span: Span) -> &[Mention] {
        let place = |offset| self.mentions.partition_point(|it| (it.span.file, it.span.start) < (span.file, offset));
        &self.mentions[place(span.start)..place(span.end)]
    }

    pub fn of<'a>(&'a self, key: &'a Key) -> impl Iterator<Item = &'a Mention> {
        self.mentions.iter().filter(move |mention| mention.key == *key)
    }

    pub fn declarations(&self, key: &Key) -> impl Iterator<Item = &Mention> + use<'_> {
        self.declared.get(key).into_iter().flatten().map(|&place| &self.mentions[place])
    }

    /// Where a mention is declared: in its own part if it has one, else wherever it is.
    pub fn definitions(&self, mention: &Mention) -> Vec<&Mention> {
        let own: Vec<&Mention> = self.declarations(&mention.key).filter(|it| it.part == mention.part).collect();
        if own.is_empty() { self.declarations(&mention.key).collect() } else { own }
    }
}

struct Walker<'a> {
    sources: &'a Sources,
    mentions: Vec<Mention>,
    /// The names that decide what an ambiguous mention means.
    rules: FxHashSet<&'a str>,
    forms: FxHashSet<&'a str>,
    symbols: FxHashSet<&'a str>,
    inputs: FxHashSet<&'a str>,
    slots: FxHashSet<&'a str>,
    /// As (part, value).
    fields: FxHashSet<(&'a str, &'a str)>,
    /// The form or symbol whose body or drawing is being read.
    part: Option<&'a str>,
    drawing: Option<drawings::Drawing<'a>>,
    /// The aggregates around the expression being read.
    bindings: Vec<&'a ast::Aggregate>,
}

impl<'a> Walker<'a> {
    fn new(sources: &'a Sources, trees: &'a [ast::Tree]) -> Self {
        let [rules, forms, symbols, inputs, slots] = Default::default();
        let (mentions, fields, drawing, bindings) = Default::default();
        let mut walker =
            Walker { sources, mentions, rules, forms, symbols, inputs, slots, fields, part: None, drawing, bindings };
        let text = |name: &'a Name| name.text.as_str();
        for declaration in trees.iter().flat_map(|tree| &tree.declarations) {
            match &declaration.kind {
                Kind::Rule(rule) if rule.definer == Definer::Define => _ = walker.rules.insert(&rule.name.text),
                Kind::Names(NameList::Symbols | NameList::Joins, names) => {
                    walker.symbols.extend(names.iter().map(text))
                }
                Kind::Slots { names, .. } => walker.slots.extend(names.iter().map(text)),
                Kind::Input(input) => _ = walker.inputs.insert(&input.name.text),
                Kind::Part(part) => {
                    if part.is_form { &mut walker.forms } else { &mut walker.symbols }.insert(&part.name.text);
                    walker.fields.extend(part.fields.iter().map(|field| (text(&part.name), text(&field.name))));
                }
                _ => {}
            }
        }
        walker
    }

    fn uses(&mut self, sort: Sort, name: &Name) -> &mut Mention {
        let is_quoted = self.sources.text(name.span).starts_with('"');
        let span = if is_quoted {
            Span { start: name.span.start + 1, end: name.span.end - 1, ..name.span }
        } else {
            name.span
        };
        let key = Key { namespace: sort.namespace(), owner: String::new(), name: name.text.clone() };
        let place = self.mentions.len();
        self.mentions.push(Mention { key, sort, span, declares: false, part: None });
        &mut self.mentions[place]
    }

    fn declares(&mut self, sort: Sort, name: &Name) -> &mut Mention {
        let mention = self.uses(sort, name);
        mention.declares = true;
        mention
    }

    /// For a place that takes either.
    fn form_or_symbol(&self, name: &str) -> Sort {
        if self.symbols.contains(name) && !self.forms.contains(name) { Sort::Symbol } else { Sort::Form }
    }
}

impl Mention {
    fn owned_by(&mut self, owner: &str) -> &mut Self {
        self.key.owner = owner.to_owned();
        self
    }

    fn in_part(&mut self, part: Option<&str>) {
        self.part = part.map(str::to_owned);
    }
}
