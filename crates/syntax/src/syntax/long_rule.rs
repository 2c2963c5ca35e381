//! Parses a very long rule in chunks, since pest needs some 250 bytes for each alternative in its input.

use super::ast::{Declaration, DeclarationKind};
use super::cursor::{Builder, Cursor};
use super::hash::hash;
use super::mask::Mask;
use super::parse_error::Failure;
use super::{Rule, parse_declaration};
use crate::lexer;
use pest::Parser;
use rulesmith_grammar::RulesParser;
use std::ops::Range;

const STRETCH_BYTES: usize = 1 << 15;

/// The offsets of some of the rule's top-level `|`s, about one chunk apart.
pub(super) fn cuts(mask: &Mask, rule: Range<usize>) -> Vec<usize> {
    let (mut cuts, mut depth, mut has_alternative) = (Vec::new(), 0_usize, false);
    let text = if rule.len() > STRETCH_BYTES { &mask.text[rule.clone()] } else { "" };
    let mut next = STRETCH_BYTES;
    for lexeme in lexer::lex(text).take_while(|lexeme| lexeme.kind != lexer::Kind::LineEnd) {
        match lexeme.text {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.saturating_sub(1),
            "|" if depth == 0 && has_alternative && lexeme.start >= next => {
                cuts.push(rule.start + lexeme.start);
                next = lexeme.start + STRETCH_BYTES;
            }
            // The first bar may stand before the first alternative.
            "|" => has_alternative = true,
            _ => {}
        }
    }
    cuts
}

/// The rule that begins where `builder` does, and is likely to end at `limit`. There is at least one cut.
pub(super) fn read(mask: &Mask, mut builder: Builder, cuts: &[usize], limit: usize) -> Result<Declaration, Failure> {
    let start = builder.offset;
    let first = RulesParser::parse(Rule::rule_decl, &mask.text[start..cuts[0]]);
    let first = first.map_err(|error| Failure::new(start..limit, error))?.next().expect("a parse has a pair");
    let (mut span, mut kind) = (builder.span(&first), builder.declaration(first));
    if let DeclarationKind::Rule(rule) = &mut kind {
        // Growing step by step leaves the allocator holding the smaller blocks.
        rule.alternatives.reserve(rule.alternatives.len() * cuts.len());
    }
    for (place, &cut) in cuts.iter().enumerate() {
        let stretch = match cuts.get(place + 1) {
            Some(&next) => RulesParser::parse(Rule::more_alternatives, &mask.text[cut..next]),
            None => parse_declaration(mask, Rule::more_alternatives, cut..limit),
        };
        builder.offset = cut;
        for pair in stretch.map_err(|error| Failure::new(cut..limit, error))? {
            span = span.to(builder.span(&pair));
            if let DeclarationKind::Rule(rule) = &mut kind {
                rule.alternatives.extend(builder.alternatives(Cursor::inside(pair)));
            }
        }
    }
    Ok(Declaration { kind, span, hash: hash(&mask.text[span.range()]) })
}
