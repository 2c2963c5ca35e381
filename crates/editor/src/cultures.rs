//! Writes affinities and attributes into a culture's declaration.

use crate::weights::Rewritten;
use rulesmith_base::source::Source;
use rulesmith_runtime::Pack;
use rulesmith_syntax::lexer::{self, Kind};
use rulesmith_syntax::syntax::ast::{Amount, DeclarationKind, Leanings, Name};
use std::ops::Range;

/// A tag or a `block.attribute`, and its new value.
pub type Leaning = (String, f64);

/// The culture's file, with these values stated in the phase, or in the culture if it has no phases.
/// `None` if the pack lacks either.
pub fn lean(pack: &Pack, culture: &str, phase: Option<&str>, values: &[Leaning]) -> Option<Rewritten> {
    let trees = rulesmith_compiler::trees_of(pack);
    let mut declarations = trees.iter().flat_map(|tree| &tree.declarations);
    let (name, stated): (&Name, &Leanings) = declarations.find_map(|declaration| match &declaration.kind {
        DeclarationKind::Culture(own) if own.name.text == culture => match phase {
            None => Some((&own.name, &own.leanings)),
            Some(phase) => own.phases.iter().find(|it| it.name.text == phase).map(|it| (&it.name, &it.leanings)),
        },
        _ => None,
    })?;
    let (mut edits, mut tags, mut entries) = (Vec::new(), Vec::new(), Vec::new());
    for (name, value) in values {
        let same = |amount: &&Amount| amount.name.text == *name;
        match stated.affinities.iter().chain(&stated.attributes).find(same) {
            Some(amount) => edits.push((amount.value.span.range(), value.to_string())),
            None if name.contains('.') => entries.push(format!("{name} = {value}")),
            None => tags.push(format!("{name} {value}")),
        }
    }
    match stated.affinities.last().map(|last| last.value.span.range().end) {
        _ if tags.is_empty() => {}
        Some(end) => edits.push((end..end, format!(", {}", tags.join(", ")))),
        None => entries.insert(0, format!("affinity {}", tags.join(", "))),
    }
    let source = pack.sources().file(name.span);
    if !entries.is_empty() {
        edits.push(first_entries(source, name.span.range().end, &entries)?);
    }
    edits.sort_by_key(|(range, _)| range.start);
    let mut text = source.text.clone();
    edits.into_iter().rev().for_each(|(range, new)| text.replace_range(range, &new));
    Some(Rewritten { name: source.name.clone(), text })
}

/// Puts entries at the top of the next `{ }`: on lines of their own, unless it is written on one.
fn first_entries(source: &Source, from: usize, entries: &[String]) -> Option<(Range<usize>, String)> {
    let text = &source.text;
    let mut rest = std::iter::successors(lexer::next(text, from), |last| lexer::next(text, last.end()));
    let brace = rest.find(|lexeme| lexeme.text == "{")?;
    let next = rest.find(|lexeme| lexeme.kind != Kind::Comment)?;
    if next.kind != Kind::LineEnd {
        let end = if next.text == "}" { " " } else { "; " };
        return Some((brace.end()..next.start, format!(" {}{end}", entries.join("; "))));
    }
    let line = &text[source.line_range(source.line_of(brace.start))];
    let indent = &line[..line.len() - line.trim_start().len()];
    let lines = entries.iter().map(|entry| format!("{indent}  {entry}{}", next.text));
    Some((next.end()..next.end(), lines.collect()))
}
