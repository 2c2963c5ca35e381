//! Colours for any text, however broken, from the compiler's lexer.

use rulesmith_syntax::lexer::{self, Kind, Lexeme};
use std::ops::Range;

/// The words that are special inside a declaration. The one that starts it is known by its place.
const INNER_KEYWORDS: [&str; 22] = [
    "affinity", "always", "and", "as", "by", "each", "else", "extends", "for", "from", "if", "in", "match", "never",
    "not", "or", "phase", "rank", "then", "when", "whole", "within",
];

/// Stretches that don't overlap, in order, each with the name of its kind.
pub fn highlights(text: &str) -> Vec<(Range<usize>, &'static str)> {
    let (mut found, mut last) = (Vec::new(), None::<Lexeme>);
    for lexeme in lexer::lex(text) {
        let range = lexeme.start..lexeme.end();
        let starts_line = lexeme.start == 0 || text[..lexeme.start].ends_with(['\n', '\r']);
        match lexeme.kind {
            Kind::Comment => found.push((range, "comment")),
            Kind::Number => found.push((range, "number")),
            Kind::Quoted | Kind::Unclosed => quoted(lexeme, &mut found),
            Kind::Word if lexeme.text.starts_with('$') => found.push((range, "variable")),
            Kind::Word if last.is_some_and(|last| last.text == "<" && last.end() == lexeme.start) => {
                found.push((range.start - 1..range.end + usize::from(text[range.end..].starts_with('>')), "rule"));
            }
            Kind::Word if starts_line || INNER_KEYWORDS.contains(&lexeme.text) => found.push((range, "keyword")),
            Kind::Word if starts_entry(lexeme, last, &text[range.end..]) => found.push((range, "keyword")),
            Kind::Sign if ["::=", "|=", "-=", "*=", "=>", "|", "@"].contains(&lexeme.text) => {
                found.push((range, "sign"));
            }
            _ => {}
        }
        last = Some(lexeme);
    }
    found
}

/// Whether it is the keyword of an entry in a table. These are fine names elsewhere.
fn starts_entry(word: Lexeme, last: Option<Lexeme>, rest: &str) -> bool {
    matches!(word.text, "columns" | "decimal" | "keep" | "only" | "rolled" | "skip")
        && last.is_some_and(|last| last.kind == Kind::LineEnd || matches!(last.text, "{" | ";"))
        && !matches!(lexer::first_word(rest.trim_start_matches(' ')).0, "" | "else")
}

/// Text, with the rules that it holds picked out.
fn quoted(lexeme: Lexeme, found: &mut Vec<(Range<usize>, &'static str)>) {
    let (mut from, mut depth, mut escaped) = (lexeme.start, 0, false);
    for (at, byte) in (lexeme.start..).zip(lexeme.text.bytes()) {
        let ended = match byte {
            b'<' if !escaped => {
                depth += 1;
                (depth == 1).then_some((at, "text"))
            }
            b'>' if !escaped && depth > 0 => {
                depth -= 1;
                (depth == 0).then_some((at + 1, "rule"))
            }
            _ => None,
        };
        if let Some((end, kind)) = ended.filter(|&(end, _)| end > from) {
            found.push((from..end, kind));
            from = end;
        }
        escaped = byte == b'\\' && !escaped;
    }
    found.extend((from < lexeme.end()).then_some((from..lexeme.end(), "text")));
}
