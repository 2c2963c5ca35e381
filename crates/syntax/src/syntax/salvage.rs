//! Trees of text that is still being typed, for an editor.
//!
//! A broken declaration is cut where it goes wrong, and then finished with whatever the grammar
//! accepts. So the editor needs no description of the syntax of its own.

use super::cursor::Builder;
use super::{Mode, Reader, ast, heads};
use crate::lexer::{self, Kind};
use pest::Parser;
use pest::error::InputLocation;
use rulesmith_grammar::{Rule, RulesParser};
use std::ops::Range;

/// A name that stands where the cursor is, to see what the parser and the resolver make of it.
pub const BLANK: &str = "_blank_at_the_cursor_";

/// What a declaration is finished with. Those that bring its end nearer come first.
const FILLERS: [&str; 20] = [
    ")", "]", "}", "=>", ":", ">", "{", "1", "when", "list", "_", "\"\"", "=", "%", "..", "+", "|=", "from", "in", "<",
];
/// Every try parses the declaration again, so a long one gets few.
const MOST_BYTES_PARSED: usize = 8_000_000;

/// Like [`super::parse`], but with as much of each broken declaration as can be read. What finishes
/// one has spans at which the text holds something else.
pub fn salvage(file: u32, text: &str) -> ast::File {
    let mut reader = Reader::new(file, text, Mode::Salvaging { cursor: None });
    reader.read(0..text.len());
    reader.tree
}

pub struct Probe {
    /// The declaration that holds [`BLANK`], if a name can stand there.
    pub declaration: Option<ast::Declaration>,
    /// Where the declaration around the cursor starts.
    pub start: usize,
    /// The keywords that could stand in the name's place.
    pub keywords: Vec<String>,
}

/// Reads just the declaration around `cursor`, where `text` holds [`BLANK`].
pub fn probe(file: u32, text: &str, cursor: usize) -> Probe {
    let mut reader = Reader::new(file, text, Mode::Salvaging { cursor: Some(cursor) });
    let start = reader.read(reader.mask.declaration_before(cursor)..cursor + 1);
    let before = &reader.mask.text[start..cursor];
    let keywords = match heads::declaration_rule(before) {
        None if start == cursor => heads::keywords().map(str::to_owned).collect(),
        None => Vec::new(),
        Some(rule) => keywords_after(rule, before),
    };
    let declaration = reader.tree.declarations.pop().filter(|last| last.span.range().contains(&cursor));
    Probe { declaration, start, keywords }
}

/// The words that the parser tries at the end of `text`.
fn keywords_after(rule: Rule, text: &str) -> Vec<String> {
    // The switch is global, and slows every parse while it is on.
    pest::set_error_detail(true);
    let attempts = RulesParser::parse(rule, &format!("{text}\0")).err().and_then(|error| error.parse_attempts());
    pest::set_error_detail(false);
    let tried = attempts.filter(|it| it.max_position == text.len()).map(|it| it.expected_tokens()).unwrap_or_default();
    let words = tried.iter().map(ToString::to_string);
    let whole = |word: String| if word == "adopted" { "adopted by".to_owned() } else { word };
    words.filter(|word| word.bytes().all(|byte| byte.is_ascii_lowercase())).map(whole).collect()
}

/// `text` up to its first mistake, and then enough to make it parse.
pub(super) fn finished(rule: Rule, text: &str) -> Option<String> {
    let failure = |text: &str| {
        let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = RulesParser::parse(rule, text).err()?.location;
        Some(at)
    };
    let mut text = match lexer::lex(text).find(|lexeme| lexeme.kind == Kind::Unclosed) {
        Some(open) => format!("{}\"", text[..open.end()].trim_end()),
        None => text.to_owned(),
    };
    let Some(mistake) = failure(&text) else { return Some(text) };
    text.truncate(text[..mistake].trim_end().len());
    let mut tries = (MOST_BYTES_PARSED / (text.len() + 1)).min(2_000);
    while failure(&text).is_some() {
        let space = if text.ends_with(['.', '$']) { "" } else { " " };
        let mut longer = FILLERS.iter().map(|filler| format!("{text}{space}{filler}"));
        text = loop {
            let longer = longer.next()?;
            tries = tries.checked_sub(1)?;
            if failure(&longer).is_none_or(|at| at == longer.len()) {
                break longer;
            }
        };
    }
    Some(text)
}

impl Reader<'_> {
    pub(super) fn holds_cursor(&self, piece: &Range<usize>) -> bool {
        matches!(self.mode, Mode::Salvaging { cursor: Some(cursor) } if piece.contains(&cursor))
    }

    /// Adds what can be read of a broken declaration to the tree. False if that is nothing.
    pub(super) fn finish(&mut self, rule: Rule, range: Range<usize>) -> bool {
        // The mask hides the line end that cuts off an unclosed string.
        let unclosed = lexer::lex(&self.text[range.clone()]).find(|lexeme| lexeme.kind == Kind::Unclosed);
        let end = unclosed.map_or(range.end, |open| range.start + open.end());
        let Some(text) = self.mask.text.get(range.start..end).and_then(|text| finished(rule, text)) else {
            return false;
        };
        let Some(pair) = RulesParser::parse(rule, &text).ok().and_then(|mut pairs| pairs.next()) else { return false };
        let mut builder = Builder { salvages: true, ..Builder::new(self.file, range.start, &mut self.diagnostics) };
        let mut span = builder.span(&pair);
        span.end = span.end.min(range.end as u32);
        self.tree.declarations.push(ast::Declaration { kind: builder.declaration(pair), span, hash: 0 });
        true
    }
}
