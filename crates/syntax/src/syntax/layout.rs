//! Decides which line ends matter, and where declarations begin.
//!
//! The result is a masked copy of the source, byte for byte as long, in which comments and the
//! line ends that close nothing are spaces. Only a line that ends in an operator is left to the
//! grammar, which alone knows a production's `*` from a multiplication.

use super::tokens;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::DiagnosticExt;
use crate::limits;
use crate::source::Span;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flaw {
    UnclosedBracket,
    UnclosedString,
    TooDeep,
}

#[derive(Default)]
pub(super) struct Layout {
    pub masked: String,
    pub comments: Vec<Span>,
    /// Mistakes that the mask hides from the parser, since their meaning is plain.
    pub mended: Vec<Diagnostic>,
    /// By offset. These explain a failed parse better than the parser can.
    flaws: Vec<(usize, Flaw)>,
    /// Where parsing can start afresh.
    declarations: Vec<usize>,
}

impl Layout {
    pub fn of(file: u32, text: &str) -> Layout {
        let mut scan = Scan {
            file,
            text,
            layout: Layout::default(),
            open: Vec::new(),
            last: None,
            line_break: None,
            at_line_start: true,
            in_budget: false,
            likely_end: None,
            distrust_until: 0,
        };
        scan.run();
        let mut layout = scan.layout;
        layout.flaws.sort_by_key(|&(at, _)| at);
        layout
    }

    pub fn next_declaration(&self, after: usize) -> usize {
        let next = self.declarations.partition_point(|&start| start <= after);
        self.declarations.get(next).copied().unwrap_or(self.masked.len())
    }

    pub fn flaws_in(&self, range: Range<usize>) -> &[(usize, Flaw)] {
        let place = |offset| self.flaws.partition_point(|&(at, _)| at < offset);
        &self.flaws[place(range.start)..place(range.end)]
    }

    /// Masks a piece with `stand_in`, which is no longer than it.
    pub fn replace(&mut self, piece: Range<usize>, stand_in: &str) {
        let place = |offset| self.flaws.partition_point(|&(at, _)| at < offset);
        self.flaws.drain(place(piece.start)..place(piece.end));
        self.masked.replace_range(piece.clone(), &(stand_in.to_owned() + &" ".repeat(piece.len() - stand_in.len())));
    }
}

struct Scan<'a> {
    file: u32,
    text: &'a str,
    /// Its mask grows as the scan goes, so its length is the scan's place.
    layout: Layout,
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
            let at = self.layout.masked.len();
            let rest = &self.text[at..];
            let Some(c) = rest.chars().next() else {
                if self.abandon_brackets(at) {
                    continue;
                }
                return;
            };
            match c {
                '\n' | '\r' => {
                    self.line_break.get_or_insert(at);
                    self.at_line_start = true;
                    self.spaces(1);
                }
                ' ' | '\t' => self.spaces(1),
                '#' => {
                    let span = self.rest_of_line(at);
                    self.layout.comments.push(span);
                }
                '/' if rest.starts_with("//") => {
                    let line = self.rest_of_line(at);
                    self.layout.mended.push(super::complaint::slash_comment(Span { end: line.start + 2, ..line }));
                }
                _ if c.is_whitespace() || matches!(c, '\u{200b}' | '\u{2060}' | '\u{feff}') => self.odd_space(at, c),
                _ => {
                    if !std::mem::take(&mut self.at_line_start) || self.start_line(at) {
                        self.token(at, c);
                    }
                }
            }
        }
    }

    fn spaces(&mut self, count: usize) {
        self.layout.masked.extend(std::iter::repeat_n(' ', count));
    }

    fn rest_of_line(&mut self, at: usize) -> Span {
        let length = self.text[at..].find(['\n', '\r']).unwrap_or(self.text.len() - at);
        self.spaces(length);
        Span::new(self.file, at..at + length)
    }

    fn odd_space(&mut self, at: usize, c: char) {
        let length = self.text[at..].len() - self.text[at..].trim_start_matches(c).len();
        self.spaces(length);
        self.layout.mended.push(super::complaint::odd_space(Span::new(self.file, at..at + length), c));
    }

    /// Settles the line end before the token at `at`. False if the scan went back instead.
    fn start_line(&mut self, at: usize) -> bool {
        let line = &self.text[at..];
        let likely =
            tokens::seems_to_declare(line) && !(self.in_budget && !self.open.is_empty() && line.starts_with("repeat"));
        let sure = tokens::surely_declares(line) || (likely && at <= self.distrust_until && !self.open.is_empty());
        if sure && self.abandon_brackets(at) {
            return false;
        }
        if likely && !self.open.is_empty() && self.likely_end.is_none() {
            self.likely_end = Some(Checkpoint { at, open: self.open.clone(), line_break: self.line_break });
        }
        let before = &self.text[..self.last.unwrap_or(0)];
        let is_bracketed = self.open.last().is_some_and(|&open| self.text.as_bytes()[open] != b'{');
        let runs_on =
            is_bracketed || before.ends_with([',', '|', '=']) || before.ends_with("=>") || tokens::carries_on(line);
        if sure || !runs_on {
            if let Some(line_break) = self.line_break {
                self.layout.masked.replace_range(line_break..=line_break, "\n");
            }
            if self.open.is_empty() && (sure || likely || super::complaint::means_to_declare(line)) {
                self.layout.declarations.push(at);
                self.in_budget = line.starts_with("budget");
            }
        }
        true
    }

    /// Gives up on the brackets still open at `at`. True if the scan went back to where their
    /// declaration more likely ended.
    fn abandon_brackets(&mut self, at: usize) -> bool {
        if let Some(checkpoint) = self.likely_end.take().filter(|_| !self.open.is_empty()) {
            let layout = &mut self.layout;
            layout.masked.truncate(checkpoint.at);
            while layout.comments.pop_if(|span| span.start as usize >= checkpoint.at).is_some() {}
            while layout.flaws.pop_if(|(flaw, _)| *flaw >= checkpoint.at).is_some() {}
            let is_later = |span: Span| span.start as usize >= checkpoint.at;
            while layout.mended.pop_if(|mended| mended.span().is_some_and(is_later)).is_some() {}
            (self.open, self.line_break) = (checkpoint.open, checkpoint.line_break);
            self.at_line_start = true;
            self.distrust_until = at;
            return true;
        }
        self.layout.flaws.extend(self.open.pop().map(|open| (open, Flaw::UnclosedBracket)));
        self.open.clear();
        false
    }

    fn token(&mut self, at: usize, c: char) {
        let mut token = &self.text[at..at + c.len_utf8()];
        match c {
            '"' => {
                token = &self.text[at..at + tokens::quoted_length(&self.text.as_bytes()[at..])];
                let inner = token[1..].strip_suffix('"');
                if inner.is_none_or(|inner| (inner.len() - inner.trim_end_matches('\\').len()) % 2 == 1) {
                    self.layout.flaws.push((at, Flaw::UnclosedString));
                }
            }
            '(' | '[' | '{' => {
                // A declaration's own braces aren't nesting.
                let own = self.open.first().is_some_and(|&open| self.text.as_bytes()[open] == b'{');
                if self.open.len() == limits::NESTING + usize::from(own) {
                    self.layout.flaws.push((at, Flaw::TooDeep));
                    token = "!";
                } else {
                    self.open.push(at);
                }
            }
            ')' => self.close(b'('),
            ']' => self.close(b'['),
            '}' => self.close(b'{'),
            _ => {}
        }
        self.layout.masked.push_str(token);
        self.last = Some(self.layout.masked.len());
        self.line_break = None;
    }

    fn close(&mut self, opener: u8) {
        let Some(place) = self.open.iter().rposition(|&open| self.text.as_bytes()[open] == opener) else { return };
        self.layout.flaws.extend(self.open[place + 1..].last().map(|&open| (open, Flaw::UnclosedBracket)));
        self.open.truncate(place);
        if self.open.is_empty() {
            self.likely_end = None;
        }
    }
}
