//! Cuts any text, however broken, into words, signs and comments. Whatever reads rules without
//! the parser does so through this.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A name, a keyword or a `$name`.
    Word,
    Number,
    Quoted,
    /// Quoted text that reaches the end of its line.
    Unclosed,
    Sign,
    /// One that starts with `//` is a mistake, but a comment all the same.
    Comment,
    /// A row of one kind of space that the language doesn't take.
    OddSpace,
    LineEnd,
}

#[derive(Clone, Copy, Debug)]
pub struct Lexeme<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub start: usize,
}

impl Lexeme<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

const LONG_SIGNS: [&str; 10] = ["::=", "|=", "-=", "*=", "=>", "==", "!=", "<=", ">=", ".."];

pub fn lex(text: &str) -> impl Iterator<Item = Lexeme<'_>> {
    std::iter::successors(next(text, 0), |last| next(text, last.end()))
}

/// The first lexeme at or after `from`.
pub fn next(text: &str, from: usize) -> Option<Lexeme<'_>> {
    let rest = text[from..].trim_start_matches([' ', '\t']);
    let (kind, length) = measure(rest)?;
    Some(Lexeme { kind, text: &rest[..length], start: text.len() - rest.len() })
}

pub fn starts_name(c: char) -> bool {
    unicode_ident::is_xid_start(c) || c == '_'
}

pub fn is_name_char(c: char) -> bool {
    unicode_ident::is_xid_continue(c) || c == '-'
}

/// The name characters at the start of `text`, and what follows them past any spaces.
pub fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_at(text.find(|c| !is_name_char(c)).unwrap_or(text.len()));
    (word, rest.trim_start_matches([' ', '\t']))
}

/// Whether a line that starts so belongs to the line before.
pub fn carries_on(line: &str) -> bool {
    line.starts_with('|')
        || line.starts_with("=>")
        || matches!(first_word(line).0, "and" | "or" | "then" | "else" | "when")
}

fn measure(rest: &str) -> Option<(Kind, usize)> {
    let first = rest.chars().next()?;
    let after = &rest[first.len_utf8()..];
    let line = || rest.find(['\r', '\n']).unwrap_or(rest.len());
    Some(match first {
        '\r' if after.starts_with('\n') => (Kind::LineEnd, 2),
        '\r' | '\n' => (Kind::LineEnd, 1),
        '#' => (Kind::Comment, line()),
        '/' if after.starts_with('/') => (Kind::Comment, line()),
        '"' => quoted(rest),
        '0'..='9' => (Kind::Number, number_length(rest)),
        '.' if digits(after) > 0 => (Kind::Number, number_length(rest)),
        // The end of a `<name>`, with another sign right after it.
        '>' if after.starts_with("==") || after.starts_with("=>") => (Kind::Sign, 1),
        _ if first == '$' || starts_name(first) => (Kind::Word, first.len_utf8() + first_word(after).0.len()),
        _ if first.is_whitespace() || matches!(first, '\u{200b}' | '\u{2060}' | '\u{feff}') => {
            (Kind::OddSpace, rest.len() - rest.trim_start_matches(first).len())
        }
        _ => (
            Kind::Sign,
            LONG_SIGNS.iter().find(|sign| rest.starts_with(**sign)).map_or(first.len_utf8(), |sign| sign.len()),
        ),
    })
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

fn number_length(text: &str) -> usize {
    let mut length = digits(text);
    for lead in [&["."][..], &["e", "E", "e+", "E+", "e-", "E-"]] {
        let rest = &text[length..];
        if let Some(after) = lead.iter().filter_map(|lead| rest.strip_prefix(lead)).find(|after| digits(after) > 0) {
            length = text.len() - after.len() + digits(after);
        }
    }
    length
}

/// The kind and the length of the quoted text at the start of `text`.
pub fn quoted(text: &str) -> (Kind, usize) {
    let mut escaped = false;
    for (at, byte) in text.bytes().enumerate().skip(1) {
        match byte {
            b'\r' | b'\n' => return (Kind::Unclosed, at),
            b'"' if !escaped => return (Kind::Quoted, at + 1),
            _ => escaped = byte == b'\\' && !escaped,
        }
    }
    (Kind::Unclosed, text.len())
}
