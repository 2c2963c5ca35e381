//! Quoted text: its escapes, and the `<rule>`s inside it.

use super::ast::{Piece, Pieces};
use super::common_mistakes::Spot;
use super::cursor::{Builder, Pair};
use super::parse_error::{Failure, syntax, too_deep};
use super::{Rule, RulesParser};
use pest::Parser;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::limits;
use rulesmith_base::source::Span;
use rulesmith_base::wording::nfc;

impl Builder<'_> {
    /// Quoted text in which `<` is just a character.
    pub fn label(&mut self, pair: &Pair) -> String {
        match self.decode(pair, &['\\']).pop() {
            Some(Piece::Text(text)) => text.into(),
            _ => String::new(),
        }
    }

    pub fn pieces(&mut self, pair: &Pair) -> Pieces {
        self.decode(pair, &['\\', '<'])
    }

    fn decode(&mut self, pair: &Pair, special: &[char]) -> Pieces {
        let end = self.offset + pair.as_span().end() - 1;
        let mut rest = &pair.as_str()[1..pair.as_str().len() - 1];
        let (mut pieces, mut text) = (Pieces::new(), String::new());
        while let Some(plain) = rest.find(special) {
            text.push_str(&nfc(&rest[..plain]));
            rest = &rest[plain..];
            let at = end - rest.len();
            let length = if rest.starts_with('\\') {
                self.escape(rest, at, &mut text)
            } else {
                pieces.extend((!text.is_empty()).then(|| Piece::Text(std::mem::take(&mut text).into())));
                self.embedded(rest, at, &mut pieces)
            };
            // One report a string: what follows a mistake is usually more of the same.
            rest = &rest[length.unwrap_or(rest.len())..];
        }
        text.push_str(&nfc(rest));
        pieces.extend((!text.is_empty()).then(|| Piece::Text(text.into())));
        pieces.shrink_to_fit();
        pieces
    }

    /// Decodes the escape at the start of `rest`, and returns its length.
    fn escape(&mut self, rest: &str, at: usize, text: &mut String) -> Option<usize> {
        let letter = rest[1..].chars().next().unwrap_or('\\');
        let decoded = match letter {
            '<' | '>' | '"' | '\\' => Some((letter, 2)),
            'n' => Some(('\n', 2)),
            't' => Some(('\t', 2)),
            'u' => rest[2..].strip_prefix('{').and_then(|code| {
                let (digits, _) = code.split_once('}')?;
                Some((char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, digits.len() + 4))
            }),
            _ => None,
        };
        let Some((c, length)) = decoded else {
            let span = Span::new(self.file, at..at + 1 + letter.len_utf8());
            let help = r#"the escapes are `\<`, `\"`, `\\`, `\n`, `\t`, and a character's code as in `\u{e9}`"#;
            self.diagnostics.push(syntax(span, format!("`\\{letter}` isn't an escape here"), "unknown escape", help));
            return None;
        };
        text.push(c);
        Some(length)
    }

    /// Reads the `<…>` at the start of `rest`, and returns its length.
    fn embedded(&mut self, rest: &str, at: usize, pieces: &mut Pieces) -> Option<usize> {
        let code = match with_plain_quotes(rest) {
            Ok(code) => code,
            Err(bracket) => {
                self.diagnostics.push(too_deep(Span::new(self.file, at + bracket..at + bracket + 1), "this bracket"));
                return None;
            }
        };
        let rule = if rest.starts_with("<(") { Rule::print } else { Rule::reference };
        let written = code.len();
        let code = self.salvages.then(|| super::salvage::finished(rule, &code)).flatten().unwrap_or(code);
        let parsed = RulesParser::parse(rule, &code);
        let Some(pair) = parsed.clone().ok().and_then(|mut pairs| pairs.next()).filter(|_| !rest.starts_with("< "))
        else {
            let mistake =
                parsed.err().filter(|_| code.contains('=') && self.diagnostics.len() < 100).and_then(|error| {
                    // Places in a report count from the start of the file.
                    let (text, failure) = (" ".repeat(at) + &code, Failure::new(at..at + code.len(), error));
                    Spot { file: self.file, text: &text, start: at, keyword: "", at: failure.at, expected: &[] }
                        .in_fixed_value()
                });
            self.diagnostics.push(mistake.unwrap_or_else(|| unreadable(Span::new(self.file, at..at + 1), &code)));
            return None;
        };
        let length = rest.floor_char_boundary(pair.as_str().len().min(written));
        let mut inner =
            Builder { in_text: true, salvages: self.salvages, ..Builder::new(self.file, at, self.diagnostics) };
        pieces.push(match rule {
            Rule::print => Piece::Print(Box::new(inner.print(pair))),
            _ => Piece::Reference(Box::new(inner.reference(pair))),
        });
        Some(length)
    }
}

/// The `<…>` at the start of `text`, byte for byte as long, with each `\"…\"` as a plain string.
/// The error is the place of a bracket that nests too deeply.
fn with_plain_quotes(text: &str) -> Result<String, usize> {
    let (mut code, mut in_quotes, mut depth) = (String::new(), false, 0_usize);
    let mut chars = text.chars();
    while let Some(c) = chars.next() {
        match c {
            '\\' => match chars.next() {
                Some('"') => {
                    in_quotes = !in_quotes;
                    code.push_str(if in_quotes { " \"" } else { "\" " });
                }
                escaped => code.extend([c].into_iter().chain(escaped)),
            },
            _ => code.push(c),
        }
        match c {
            _ if in_quotes => {}
            '(' | '[' | '{' if depth == limits::NESTING => return Err(code.len() - 1),
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            '>' if depth == 0 => break,
            _ => {}
        }
    }
    Ok(code)
}

/// The report for a `<` in text, at `span`, whose `code` doesn't parse.
fn unreadable(span: Span, code: &str) -> Diagnostic {
    if code.starts_with("<(") {
        let help = r#"write it as `<(level + 1)>`, with `\"` for a quote inside it; or write `\<` for the sign itself"#;
        return syntax(span, "this `<(` doesn't start a whole `<(expression)>`", "in text, `<(` prints a value", help);
    }
    let help = match code.starts_with("</") {
        true => "in markup, write each `<` as `\\<`, as in `\\<b>bold\\</b>`",
        false => "close it as `<rule>`, or write `\\<` for the sign itself",
    };
    syntax(span, "this `<` doesn't start a `<rule>`", "in text, `<` expands a rule", help).with_fix(span, "\\<")
}
