//! Reads a grammar's JSON, and keeps the place of every character.

use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::{Source, Span};
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use std::fmt;

/// A character of a JSON string, with the bytes that spell it in the file.
#[derive(Clone, Copy)]
pub(super) struct Letter {
    pub c: char,
    pub span: Span,
}

impl From<&Letter> for char {
    fn from(letter: &Letter) -> char {
        letter.c
    }
}

pub(super) fn spelled(letters: &[Letter]) -> String {
    letters.iter().map(|letter| letter.c).collect()
}

/// A JSON value that is known to be well formed.
#[derive(Clone, Copy)]
pub(super) struct Json<'a> {
    file: &'a str,
    pub text: &'a str,
}

/// The keys and values of the file's one object, in order and with any repeats.
pub(super) fn entries(source: &Source) -> Result<Vec<(Json<'_>, Json<'_>)>, Diagnostic> {
    let file = source.text.as_str();
    let whole = Json::new(file, serde_json::from_str(file).map_err(|error| malformed(source, &error))?);
    let entries = serde_json::Deserializer::from_str(whole.text).deserialize_map(Entries).map_err(|_| {
        Diagnostic::error("tracery-json", format!("a Tracery grammar is an object, and this is {}", whole.kind()))
            .at(Span { end: whole.span().start + 1, ..whole.span() }, "expected `{`")
            .with_help(r##"a grammar looks like {"origin": ["#greeting#!"], "greeting": ["hello", "hail"]}"##)
    })?;
    Ok(entries.into_iter().map(|(key, value)| (Json::new(file, key), Json::new(file, value))).collect())
}

fn malformed(source: &Source, error: &serde_json::Error) -> Diagnostic {
    let line: usize = source.text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let at = source.text.floor_char_boundary(line + error.column().saturating_sub(1));
    let cause = error.to_string();
    let cause = cause.rsplit_once(" at line ").map_or(cause.as_str(), |(cause, _)| cause);
    Diagnostic::error("tracery-json", format!("this isn't JSON: {cause}"))
        .at(Span::new(0, at..source.text.ceil_char_boundary(at + 1)), "reading stopped here")
        .with_help(advice(cause, &source.text[..at], &source.text[at..]))
}

/// For the mistakes in a grammar that was typed by hand, or lifted from a script.
fn advice(cause: &str, before: &str, rest: &str) -> &'static str {
    let lacks_comma = cause.starts_with("expected `,`");
    match rest.chars().next().unwrap_or_default() {
        _ if cause.starts_with("EOF") => "the file ends too soon: look for a `\"`, `[` or `{` that is never closed",
        _ if cause.contains("escape") => r"double each backslash: Tracery's `\#` is written `\\#`",
        _ if cause.starts_with("control character") => r#"close the text with `"`, or write `\n` for a line break"#,
        '“' | '”' | '‘' | '’' | '\'' | '`' => "put text between straight double quotes, `\"like this\"`",
        '/' => "JSON has no comments, so remove this one",
        ']' | '}' if before.trim_end().ends_with(',') => "remove the comma before this",
        ']' | '}' if lacks_comma => "this doesn't match the bracket that is open",
        '"' if lacks_comma => "add a comma before this",
        _ if lacks_comma => r#"a `"` inside text is written `\"`; between two texts goes a comma"#,
        _ if cause.starts_with("key must") => "put each key between double quotes",
        _ if cause.starts_with("trailing characters") => "the grammar has ended by here: remove what follows it",
        _ if !before.contains('{') => "a grammar starts with `{`; for one in a script, save `JSON.stringify(grammar)`",
        _ => r##"a grammar looks like {"origin": ["#greeting#!"], "greeting": ["hello", "hail"]}"##,
    }
}

struct Entries;

impl<'de> Visitor<'de> for Entries {
    type Value = Vec<(&'de RawValue, &'de RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}

impl<'a> Json<'a> {
    fn new(file: &'a str, value: &'a RawValue) -> Self {
        Json { file, text: value.get() }
    }

    pub fn span(self) -> Span {
        let start = self.text.as_ptr().addr() - self.file.as_ptr().addr();
        Span::new(0, start..start + self.text.len())
    }

    pub fn kind(self) -> &'static str {
        match self.text.as_bytes()[0] {
            b'"' => "a string",
            b'[' => "a list",
            b'{' => "an object",
            b'n' => "`null`",
            b't' | b'f' => "a truth value",
            _ => "a number",
        }
    }

    pub fn list(self) -> Option<Vec<Json<'a>>> {
        let items: Vec<&RawValue> = serde_json::from_str(self.text).ok()?;
        Some(items.into_iter().map(|item| Json::new(self.file, item)).collect())
    }

    /// The characters of a string. Half a surrogate pair, which JavaScript allows, is an `Err`.
    pub fn letters(self) -> Option<impl Iterator<Item = Result<Letter, Span>>> {
        let mut rest = self.text.strip_prefix('"')?.strip_suffix('"')?;
        let end = self.span().end as usize - 1;
        Some(std::iter::from_fn(move || {
            let first = rest.chars().next()?;
            let escape = |length: usize| {
                let decoded: char = serde_json::from_str(&format!("\"{}\"", rest.get(..length)?)).ok()?;
                Some((decoded, length))
            };
            let lengths: &[usize] = if rest.starts_with("\\u") { &[6, 12] } else { &[2] };
            let found = match first {
                '\\' => lengths.iter().find_map(|&length| escape(length)),
                _ => Some((first, first.len_utf8())),
            };
            let length = found.map_or(lengths[0], |(_, length)| length);
            let span = Span::new(0, end - rest.len()..end - rest.len() + length);
            rest = &rest[length..];
            Some(found.map(|(c, _)| Letter { c, span }).ok_or(span))
        }))
    }
}
