//! Colours for any text, however broken, from the compiler's lexer.

use rulesmith_syntax::lexer::{self, Kind, Lexeme};
use std::ops::Range;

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
            Kind::Word if starts_line || is_inner_keyword(lexeme.text, last, &text[range.end..]) => {
                found.push((range, "keyword"));
            }
            Kind::Sign if ["::=", "|=", "-=", "*=", "=>", "|", "@"].contains(&lexeme.text) => {
                found.push((range, "sign"));
            }
            _ => {}
        }
        last = Some(lexeme);
    }
    found
}

/// Whether a word inside a declaration is a keyword. Many are fine names too, so their neighbours decide.
fn is_inner_keyword(word: &str, last: Option<Lexeme>, rest: &str) -> bool {
    let (last, rest) = (last.map_or("", |last| last.text), rest.trim_start_matches([' ', '\t']));
    let starts_entry = last.ends_with(['\n', '\r', '{', ';']);
    let has_operand = || rest.starts_with(['<', '"']) || !matches!(lexer::first_word(rest).0, "" | "else");
    match word {
        "affinity" | "always" | "and" | "as" | "by" | "each" | "else" | "extends" | "for" | "from" | "if" => true,
        "in" | "is" | "match" | "never" | "not" | "or" | "phase" | "rank" | "then" | "when" | "where" => true,
        "whole" | "with" | "within" => true,
        "columns" | "copies" | "decimal" | "keep" | "only" | "patterns" | "repeat" | "rolled" | "skip" | "tier" => {
            starts_entry && has_operand()
        }
        "adopted" | "mean" | "tint" => has_operand(),
        "any" => last == "as" || last == "=" && rest.starts_with('('),
        "comma" | "point" => last == "decimal",
        "distinct" => starts_entry && !rest.starts_with([':', '=']),
        "local" => rest.starts_with('$'),
        "on" => last.ends_with(|c: char| c.is_ascii_digit()),
        "pick" => rest.starts_with('('),
        "run" => last == "within",
        _ => false,
    }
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
