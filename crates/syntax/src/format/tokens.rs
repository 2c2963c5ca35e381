//! The tokens being laid out, each with what stands before it.

use crate::lexer::{Kind, lex};
use std::ops::Range;
use unicode_width::UnicodeWidthStr;

pub(super) const INDENT: usize = 2;

/// The last token is an empty one, which holds the comments at the end of the file.
pub(super) struct TokenList<'a> {
    pub tokens: Vec<Token<'a>>,
}

pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// Its place in the source.
    pub start: usize,
    pub role: Role,
    pub in_expression: bool,
    /// `Some` if it starts a line.
    pub gap: Option<Box<Gap<'a>>>,
    /// Before it: the indent, if it starts a line.
    pub spaces: usize,
    /// Whether `| ` is printed before it.
    pub bar: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// The first token of a declaration.
    Head,
    /// In an expression, a token that something must follow.
    Operator,
    /// The `{` of a block whose entries end at `;` or a line end.
    Block,
    /// The `{` of a block whose entries also end at a comma.
    ListBlock,
    Other,
}

/// What lies between two lines of code.
#[derive(Default)]
pub(super) struct Gap<'a> {
    /// The comment at the end of the line before.
    pub trailing: Option<Comment<'a>>,
    /// `None` is a blank line.
    pub lines: Vec<Option<Comment<'a>>>,
}

#[derive(Clone, Copy)]
pub(super) struct Comment<'a> {
    pub text: &'a str,
    pub spaces: usize,
}

impl Token<'_> {
    pub fn starts_line(&self) -> bool {
        self.gap.is_some()
    }

    pub fn opens(&self) -> bool {
        matches!(self.text, "(" | "[" | "{")
    }

    pub fn closes(&self) -> bool {
        matches!(self.text, ")" | "]" | "}")
    }

    fn width(&self) -> usize {
        self.spaces + if self.bar { 2 } else { 0 } + self.text.width()
    }
}

impl<'a> TokenList<'a> {
    pub fn read(text: &'a str) -> Self {
        let token = |kind, text, start, gap| Token {
            kind,
            text,
            start,
            role: Role::Other,
            in_expression: false,
            gap,
            spaces: 1,
            bar: false,
        };
        let mut tokens = Vec::new();
        let mut gap: Option<Box<Gap>> = Some(Box::default());
        let mut line_is_empty = true;
        for lexeme in lex(text) {
            match lexeme.kind {
                Kind::LineEnd => gap.get_or_insert_default().lines.extend(line_is_empty.then_some(None)),
                Kind::Comment => {
                    let spaces = usize::from(text[..lexeme.start].ends_with([' ', '\t']));
                    let comment = Some(Comment { text: lexeme.text.trim_end_matches([' ', '\t']), spaces });
                    let gap = gap.get_or_insert_default();
                    if line_is_empty { gap.lines.push(comment) } else { gap.trailing = comment }
                }
                kind => tokens.push(token(kind, lexeme.text, lexeme.start, gap.take())),
            }
            line_is_empty = lexeme.kind == Kind::LineEnd;
        }
        tokens.push(token(Kind::LineEnd, "", text.len(), Some(gap.unwrap_or_default())));
        TokenList { tokens }
    }

    /// The place of the first token at or after this offset of the source.
    pub fn at(&self, offset: u32) -> usize {
        self.tokens.partition_point(|token| token.start < offset as usize)
    }

    /// The places of each line's tokens.
    pub fn lines(&self) -> Vec<Range<usize>> {
        let starts: Vec<usize> = (0..self.tokens.len()).filter(|&at| self.tokens[at].starts_line()).collect();
        starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
    }

    pub fn width(&self, tokens: Range<usize>) -> usize {
        self.tokens[tokens].iter().map(Token::width).sum()
    }

    /// Whether a line starts at any of these tokens.
    pub fn breaks_in(&self, tokens: Range<usize>) -> bool {
        self.tokens[tokens].iter().any(Token::starts_line)
    }

    /// Drops the marked tokens, and keeps the comments and line breaks around them.
    pub fn remove(&mut self, unwanted: &[bool]) {
        let mut unwanted = unwanted.iter();
        let mut carried: Option<Box<Gap>> = None;
        self.tokens.retain_mut(|token| {
            match (&mut carried, token.gap.take()) {
                (Some(earlier), Some(later)) => {
                    earlier.lines.extend(later.trailing.map(Some).into_iter().chain(later.lines));
                }
                (None, later) => carried = later,
                (Some(_), None) => {}
            }
            let stays = unwanted.next() != Some(&true);
            if stays {
                token.gap = carried.take();
            }
            stays
        });
    }

    pub fn print(&self, line_end: &str) -> String {
        let mut text = String::new();
        let put = |text: &mut String, spaces: usize, words: &str| {
            text.extend(std::iter::repeat_n(' ', spaces));
            text.push_str(words);
        };
        for (at, token) in self.tokens.iter().enumerate() {
            if let Some(gap) = &token.gap {
                // The first token has no line before it to finish.
                for comment in std::iter::once(&gap.trailing).filter(|_| at > 0).chain(&gap.lines) {
                    if let Some(comment) = comment {
                        put(&mut text, comment.spaces, comment.text);
                    }
                    text.push_str(line_end);
                }
            }
            put(&mut text, token.spaces, if token.bar { "| " } else { "" });
            text.push_str(token.text);
        }
        text
    }
}
