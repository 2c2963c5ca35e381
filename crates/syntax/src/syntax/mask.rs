//! Decides which line ends matter, and where declarations begin.
//!
//! The result is a masked copy of the source, byte for byte as long, in which comments and the
//! line ends that close nothing are spaces. Only a line that ends in an operator is left to the
//! grammar, which alone knows a production's `*` from a multiplication.

use super::{heads, parse_error};
use crate::lexer::{self, Kind, Lexeme};
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::Span;
use rulesmith_base::{limits, order};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flaw {
    UnclosedBracket,
    UnclosedString,
    TooDeep,
}

#[derive(Default)]
pub(super) struct Mask {
    pub text: String,
    pub comments: Vec<Span>,
    /// Mistakes that the mask hides from the parser, since their meaning is plain.
    pub mended: Vec<Diagnostic>,
    /// By offset. These explain a failed parse better than the parser can.
    flaws: Vec<(usize, Flaw)>,
    /// Where parsing can start afresh.
    declarations: Vec<usize>,
}

impl Mask {
    pub fn of(file: u32, text: &str) -> Mask {
        let mut scan = Scan {
            file,
            text,
            mask: Mask { text: String::with_capacity(text.len()), ..Mask::default() },
            open: Vec::new(),
            last: None,
            line_break: None,
            at_line_start: true,
            in_budget: false,
            likely_end: None,
            distrust_until: 0,
        };
        scan.run();
        let mut mask = scan.mask;
        order::sort_by_key(&mut mask.flaws, |&(at, _)| at);
        mask
    }

    pub fn next_declaration(&self, after: usize) -> usize {
        let next = self.declarations.partition_point(|&start| start <= after);
        self.declarations.get(next).copied().unwrap_or(self.text.len())
    }

    /// The last place, up to `at`, where parsing can start afresh.
    pub fn declaration_before(&self, at: usize) -> usize {
        self.declarations[..self.declarations.partition_point(|&start| start <= at)].last().copied().unwrap_or(0)
    }

    pub fn flaws_in(&self, range: Range<usize>) -> &[(usize, Flaw)] {
        let place = |offset| self.flaws.partition_point(|&(at, _)| at < offset);
        &self.flaws[place(range.start)..place(range.end)]
    }

    /// Masks a piece with `stand_in`, which is no longer than it.
    pub fn replace(&mut self, piece: Range<usize>, stand_in: &str) {
        let place = |offset| self.flaws.partition_point(|&(at, _)| at < offset);
        self.flaws.drain(place(piece.start)..place(piece.end));
        self.text.replace_range(piece.clone(), &(stand_in.to_owned() + &" ".repeat(piece.len() - stand_in.len())));
    }
}

struct Scan<'a> {
    file: u32,
    text: &'a str,
    /// Its mask grows as the scan goes, so its length is the scan's place.
    mask: Mask,
    /// The offsets of the open brackets.
    open: Vec<usize>,
    /// The end of the last token.
    last: Option<usize>,
    /// The first line end since that token, masked until the next token shows that it closes something.
    line_break: Option<usize>,
    at_line_start: bool,
    in_budget: bool,
    /// The first line that reads like a declaration since the outermost bracket opened.
    likely_end: Option<Checkpoint>,
    /// Before this offset a bracket is known to be left open, so likely declarations end it.
    distrust_until: usize,
}

#[derive(Clone)]
struct Checkpoint {
    at: usize,
    open: Vec<usize>,
    line_break: Option<usize>,
}

impl Scan<'_> {
    fn run(&mut self) {
        loop {
            let Some(lexeme) = lexer::next(self.text, self.mask.text.len()) else {
                if self.abandon_brackets(self.text.len()) {
                    continue;
                }
                return self.blank_to(self.text.len());
            };
            self.blank_to(lexeme.start);
            let span = Span::new(self.file, lexeme.start..lexeme.end());
            match lexeme.kind {
                Kind::LineEnd => {
                    self.line_break.get_or_insert(lexeme.start);
                    self.at_line_start = true;
                }
                Kind::Comment if lexeme.text.starts_with('#') => self.mask.comments.push(span),
                Kind::Comment => {
                    self.mask.mended.push(parse_error::slash_comment(Span { end: span.start + 2, ..span }))
                }
                Kind::OddSpace => {
                    self.mask.mended.extend(lexeme.text.chars().next().map(|c| parse_error::odd_space(span, c)))
                }
                _ if std::mem::take(&mut self.at_line_start) && !self.start_line(lexeme.start) => continue,
                _ => self.token(lexeme),
            }
            self.blank_to(lexeme.end());
        }
    }

    fn blank_to(&mut self, end: usize) {
        self.mask.text.extend(std::iter::repeat_n(' ', end - self.mask.text.len()));
    }

    /// Settles the line end before the token at `at`. False if the scan went back instead.
    fn start_line(&mut self, at: usize) -> bool {
        let line = &self.text[at..];
        let likely =
            heads::seems_to_declare(line) && !(self.in_budget && !self.open.is_empty() && line.starts_with("repeat"));
        let sure = heads::surely_declares(line) || (likely && at <= self.distrust_until && !self.open.is_empty());
        if sure && self.abandon_brackets(at) {
            return false;
        }
        if likely && !self.open.is_empty() && self.likely_end.is_none() {
            self.likely_end = Some(Checkpoint { at, open: self.open.clone(), line_break: self.line_break });
        }
        let before = &self.text[..self.last.unwrap_or(0)];
        let is_bracketed = self.open.last().is_some_and(|&open| self.text.as_bytes()[open] != b'{');
        let runs_on =
            is_bracketed || before.ends_with([',', '|', '=']) || before.ends_with("=>") || lexer::carries_on(line);
        if sure || !runs_on {
            if let Some(line_break) = self.line_break {
                self.mask.text.replace_range(line_break..=line_break, "\n");
            }
            if self.open.is_empty() && (sure || likely || parse_error::means_to_declare(line)) {
                self.mask.declarations.push(at);
                self.in_budget = line.starts_with("budget");
            }
        }
        true
    }

    /// Gives up on the brackets still open at `at`. True if the scan went back to where their
    /// declaration more likely ended.
    fn abandon_brackets(&mut self, at: usize) -> bool {
        if let Some(checkpoint) = self.likely_end.take().filter(|_| !self.open.is_empty()) {
            let mask = &mut self.mask;
            mask.text.truncate(checkpoint.at);
            while mask.comments.pop_if(|span| span.start as usize >= checkpoint.at).is_some() {}
            while mask.flaws.pop_if(|(flaw, _)| *flaw >= checkpoint.at).is_some() {}
            let is_later = |span: Span| span.start as usize >= checkpoint.at;
            while mask.mended.pop_if(|mended| mended.span().is_some_and(is_later)).is_some() {}
            (self.open, self.line_break) = (checkpoint.open, checkpoint.line_break);
            self.at_line_start = true;
            self.distrust_until = at;
            return true;
        }
        self.mask.flaws.extend(self.open.pop().map(|open| (open, Flaw::UnclosedBracket)));
        self.open.clear();
        false
    }

    fn token(&mut self, Lexeme { kind, text: mut token, start: at }: Lexeme) {
        match token {
            _ if kind == Kind::Unclosed => self.mask.flaws.push((at, Flaw::UnclosedString)),
            "(" | "[" | "{" => {
                // A declaration's own braces aren't nesting.
                let own = self.open.first().is_some_and(|&open| self.text.as_bytes()[open] == b'{');
                if self.open.len() == limits::NESTING + usize::from(own) {
                    self.mask.flaws.push((at, Flaw::TooDeep));
                    token = "!";
                } else {
                    self.open.push(at);
                }
            }
            ")" => self.close(b'('),
            "]" => self.close(b'['),
            "}" => self.close(b'{'),
            _ => {}
        }
        self.mask.text.push_str(token);
        self.last = Some(self.mask.text.len());
        self.line_break = None;
    }

    fn close(&mut self, opener: u8) {
        let Some(place) = self.open.iter().rposition(|&open| self.text.as_bytes()[open] == opener) else { return };
        self.mask.flaws.extend(self.open[place + 1..].last().map(|&open| (open, Flaw::UnclosedBracket)));
        self.open.truncate(place);
        if self.open.is_empty() {
            self.likely_end = None;
        }
    }
}
