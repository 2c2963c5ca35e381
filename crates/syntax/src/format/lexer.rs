//! Cuts any text, however broken, into words, signs and comments.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A name, a keyword or a `$name`.
    Word,
    Number,
    /// Runs to the end of its line if it is never closed.
    Quoted,
    Sign,
    Comment,
    LineEnd,
}

#[derive(Clone, Copy, Debug)]
pub struct Lexeme<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub start: usize,
}

const LONG_SIGNS: [&str; 10] = ["::=", "|=", "-=", "*=", "=>", "==", "!=", "<=", ">=", ".."];

pub fn lex(text: &str) -> impl Iterator<Item = Lexeme<'_>> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches([' ', '\t']);
        let (kind, length) = measure(rest)?;
        let lexeme = Lexeme { kind, text: &rest[..length], start: text.len() - rest.len() };
        rest = &rest[length..];
        Some(lexeme)
    })
}

pub fn starts_name(c: char) -> bool {
    unicode_ident::is_xid_start(c) || c == '_'
}

pub fn continues_name(c: char) -> bool {
    unicode_ident::is_xid_continue(c) || c == '-'
}

/// Whether a line that starts with this token belongs to the line before.
pub fn carries_on(token: &str) -> bool {
    matches!(token, "|" | "|=" | "=>" | "and" | "or" | "then" | "else" | "when")
}

fn measure(rest: &str) -> Option<(Kind, usize)> {
    let first = rest.chars().next()?;
    let after = &rest[first.len_utf8()..];
    Some(match first {
        '\r' if after.starts_with('\n') => (Kind::LineEnd, 2),
        '\r' | '\n' => (Kind::LineEnd, 1),
        '#' => (Kind::Comment, rest.find(['\r', '\n']).unwrap_or(rest.len())),
        '"' => (Kind::Quoted, quoted_length(rest)),
        '0'..='9' => (Kind::Number, number_length(rest)),
        '.' if digits(after) > 0 => (Kind::Number, number_length(rest)),
        // The end of a `<name>`, with another sign right after it.
        '>' if after.starts_with("==") || after.starts_with("=>") => (Kind::Sign, 1),
        _ if first == '$' || starts_name(first) => {
            (Kind::Word, rest.len() - after.trim_start_matches(continues_name).len())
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

fn quoted_length(text: &str) -> usize {
    let mut escaped = false;
    for (at, byte) in text.bytes().enumerate().skip(1) {
        match byte {
            b'\r' | b'\n' => return at,
            b'"' if !escaped => return at + 1,
            _ => escaped = byte == b'\\' && !escaped,
        }
    }
    text.len()
}
