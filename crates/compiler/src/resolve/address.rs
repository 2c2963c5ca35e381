//! Computes an alternative's *address*: a hash of its items, without its weight, guard, spacing or position. Picks
//! depend on addresses rather than on order, which keeps seeds stable under edits.
//!
//! An address is three hashes, which differ only inside brackets. The first ignores what those hold, so that editing an
//! inline choice doesn't move the alternative around it; the second has their items; the third also has their weights
//! and guards, so that only identical alternatives merge.

use rulesmith_base::random::{self, Address, sequence, text};
use rulesmith_syntax::syntax::ast::{
    Alternative, Dotted, Each, Item, ItemKind, Literal, Piece, Print, Quantity, Reference, Suffix,
};

pub(super) fn of_items(items: &[Item]) -> Address {
    let mut parts = Vec::new();
    items.iter().for_each(|item| flatten(item, &mut parts));
    of_parts("items", &parts)
}

/// A key stands in for the items.
pub(super) fn of_alternative(alternative: &Alternative) -> Address {
    of_items(alternative.key.as_ref().map_or(&alternative.items, |key| &key.items))
}

/// The same at all levels, from the text of its key cells.
pub(super) fn of_row<'a>(key: impl Iterator<Item = &'a str>) -> u64 {
    sequence("row", key.map(text))
}

pub(super) fn of_option(option: &Literal) -> Address {
    [sequence("option", [literal(option)]); 3]
}

fn of_parts(tag: &str, parts: &[Address]) -> Address {
    std::array::from_fn(|level| sequence(tag, parts.iter().map(|part| part[level])))
}

fn flatten(item: &Item, parts: &mut Vec<Address>) {
    let inner = |item: &Item| of_items(std::slice::from_ref(item));
    let address = match &item.kind {
        ItemKind::Text(pieces) => {
            return parts.extend(pieces.iter().map(|piece| match piece {
                Piece::Text(literal) => [sequence("text", [text(literal)]); 3],
                Piece::Reference(inside) => [reference(inside); 3],
                Piece::Print(inside) => [print(inside); 3],
            }));
        }
        ItemKind::Parens(alternatives) if alternatives.is_empty() => return,
        ItemKind::Reference(inside) => [reference(inside); 3],
        ItemKind::Print(inside) => [print(inside); 3],
        ItemKind::Each(each) => {
            let parts: Vec<Address> =
                [[each_head(each); 3]].into_iter().chain(item.children().into_iter().map(inner)).collect();
            of_parts(if each.picks { "pick" } else { "each" }, &parts)
        }
        ItemKind::Bare(name) => [sequence("bare", [text(&name.text)]); 3],
        ItemKind::Parens(alternatives) => choice(alternatives),
        ItemKind::Brackets(alternatives) => of_parts("?", &[of_parts("items", &[choice(alternatives)])]),
        ItemKind::Suffixed { item, suffix, arranged } => {
            let mut parts = vec![match (&item.kind, &**suffix) {
                (
                    ItemKind::Brackets(grouped),
                    Suffix::Star | Suffix::Plus | Suffix::Count(_) | Suffix::ComputedCount { .. },
                ) => of_parts("items", &[choice(grouped)]),
                // `"<a>"*` has a scope that `<a>*` lacks, so the two draw differently and mustn't merge.
                (ItemKind::Text(_), _) => of_parts("quoted", &[inner(item)]),
                _ => inner(item),
            }];
            let tag = match &**suffix {
                Suffix::Optional => "?",
                Suffix::Star => "*",
                Suffix::Plus => "+",
                Suffix::Count(bounds) => {
                    parts.extend(
                        [bounds.low, bounds.high.unwrap_or(bounds.low)]
                            .map(|end| [random::number(end.value as u64); 3]),
                    );
                    "count"
                }
                Suffix::ComputedCount { low, high } => {
                    parts.extend([low, high.as_ref().unwrap_or(low)].map(|end| [quantity(end); 3]));
                    "count"
                }
            };
            parts.extend(
                arranged
                    .iter()
                    .map(|arranged| [unordered("as", arranged.patterns.iter().map(|name| text(&name.text))); 3]),
            );
            of_parts(tag, &parts)
        }
        ItemKind::Capture { slot, item } => of_parts("capture", &[[text(&slot.text); 3], inner(item)]),
        ItemKind::Remember { variable, local, items } => {
            let parts: Vec<Address> =
                std::iter::once([text(&variable.text); 3]).chain(items.iter().map(inner)).collect();
            of_parts(if *local { "local" } else { "remember" }, &parts)
        }
    };
    parts.push(address);
}

fn choice(alternatives: &[Alternative]) -> Address {
    let inner: Vec<(Address, u64)> =
        alternatives.iter().map(|alternative| (of_alternative(alternative), alternative.odds.hash)).collect();
    [
        text("choice"),
        unordered("choice", inner.iter().map(|(address, _)| address[1])),
        unordered("choice", inner.iter().map(|&(address, odds)| random::child(address[2], odds))),
    ]
}

pub(super) fn unordered(tag: &str, hashes: impl Iterator<Item = u64>) -> u64 {
    let mut hashes: Vec<u64> = hashes.collect();
    hashes.sort_unstable();
    sequence(tag, hashes)
}

fn reference(reference: &Reference) -> u64 {
    let arguments = reference.arguments.iter().map(|argument| sequence("argument", [argument.hash]));
    let names = [text(&reference.name.text)].into_iter().chain(arguments).chain(reference.steps.iter().map(dotted));
    let fixed = reference.fixed.iter().map(|(field, value)| sequence("value", [text(&field.text), literal(value)]));
    sequence(if reference.recalls { "recall" } else { "reference" }, names.chain([unordered("fixed", fixed)]))
}

fn dotted(step: &Dotted) -> u64 {
    let name = text(&step.name.text);
    step.argument.as_ref().map_or(name, |argument| sequence("filter", [name, argument.hash]))
}

fn print(print: &Print) -> u64 {
    sequence("print", [print.value.hash].into_iter().chain(print.filters.iter().map(dotted)))
}

fn each_head(each: &Each) -> u64 {
    let clauses = [&each.filter, &each.order].map(|clause| clause.as_ref().map_or(0, |clause| clause.hash));
    sequence("over", [text(&each.binding.text), text(&each.source.text)].into_iter().chain(clauses))
}

fn quantity(quantity: &Quantity) -> u64 {
    match quantity {
        Quantity::Number(number) => random::number(number.value as u64),
        Quantity::Computed(computed) => sequence("computed", [computed.hash]),
    }
}

fn literal(literal: &Literal) -> u64 {
    match literal {
        Literal::Word(name) | Literal::Quoted(name) => text(&name.text),
        Literal::Number(number) => random::number((number.value + 0.0).to_bits()),
    }
}
