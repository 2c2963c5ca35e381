//! Hints for syntax that people expect the language to have, each saying what to write instead.

mod alternatives;

use super::Rule;
use super::common_mistakes::Spot;
use super::parse_error::syntax;
use crate::lexer;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::Span;
use rulesmith_base::wording::excerpt;

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

impl Spot<'_> {
    pub fn syntax_hint(&self) -> Option<Diagnostic> {
        (self.in_fixed_value().or_else(|| self.in_weight()).or_else(|| self.in_range()).or_else(|| self.in_items()))
            .or_else(|| self.in_description())
            .or_else(|| self.in_number())
            .or_else(|| self.in_entries())
            .or_else(|| self.in_expression())
            .or_else(|| self.in_declaration())
    }

    /// The name or number just before this spot, and what leads up to it.
    pub fn last_word(&self) -> (&str, &str) {
        let before = self.before().trim_end();
        let lead = before.trim_end_matches(|c| lexer::is_name_char(c) || c == '.');
        (&before[lead.len()..], lead.trim_end())
    }

    pub fn say(&self, length: usize, message: impl Into<String>, help: impl Into<String>) -> Option<Diagnostic> {
        Some(syntax(self.span(length), message, "here", help))
    }

    fn in_range(&self) -> Option<Diagnostic> {
        // The parser may have taken one of three dots for the start of `.value`.
        let at = self.start + self.before().trim_end_matches('.').len();
        let (spot, rest) = (Spot { at, ..*self }, &self.text[at..]);
        let is_after_number = starts_with_digit(spot.last_word().0);
        let length = match lexer::first_word(rest) {
            _ if rest.starts_with("...") => rest.len() - rest.trim_start_matches('.').len(),
            ("to", after) if is_after_number && starts_with_digit(after) => 2,
            _ if is_after_number && rest.strip_prefix('-').is_some_and(starts_with_digit) => 1,
            _ => return None,
        };
        let message = format!("a range is written with `..`, not `{}`", excerpt(&rest[..length]));
        Some(spot.say(length, message, "write it as in `2..4`")?.with_fix(spot.span(length), ".."))
    }

    /// `10cm` and `2d6`.
    fn in_number(&self) -> Option<Diagnostic> {
        let rest = Some(self.rest_of_line()).filter(|rest| starts_with_digit(rest) && !self.before().ends_with('<'))?;
        let digits = &rest[..rest.len() - rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.').len()];
        let unit = rest[digits.len()..].split(|c: char| !c.is_alphanumeric()).next().filter(|unit| !unit.is_empty())?;
        let length = digits.len() + unit.len();
        let help = match unit.strip_prefix('d').filter(|sides| starts_with_digit(sides)) {
            Some(sides) => format!("a die is a range: add up one `(whole 1..{})` for each", excerpt(sides)),
            None => format!("a number takes no unit, so write `{}`; a label like this goes in quotes", excerpt(digits)),
        };
        self.say(length, format!("`{}` is neither a number nor a name", excerpt(&rest[..length])), help)
    }

    fn in_entries(&self) -> Option<Diagnostic> {
        let rest = Some(self.rest_of_line()).filter(|_| self.expects(Rule::entry_end))?;
        let starts_entry = |text: &str| {
            let after = text.trim_start().trim_start_matches(|c| lexer::is_name_char(c) || c == '.').trim_start();
            text.trim_start().starts_with(char::is_alphabetic) && after.starts_with([':', '='])
        };
        let help = "put `;` between entries, or give each its own line";
        if rest.strip_prefix(',').is_some_and(starts_entry) {
            return Some(self.say(1, "a comma doesn't separate entries", help)?.with_fix(self.span(1), ";"));
        }
        let word = lexer::first_word(rest).0;
        if starts_entry(rest) {
            return self.say(word.len(), format!("a `;` is missing before `{}`", excerpt(word)), help);
        }
        let entry = self.before().rsplit(['\n', '\r', ';', '{']).next().unwrap_or_default();
        let (name, value) = lexer::first_word(entry.trim_start());
        let is_bar = rest.starts_with('|') && !rest.starts_with("||");
        if !matches!(self.keyword, "form" | "symbol") {
            None
        } else if is_bar && value.starts_with('=') {
            self.say(1, "options follow `:`, not `=`", format!("write `{}: one | another`", excerpt(name)))
        } else if (is_bar || rest.starts_with('@')) && value.contains("..") {
            let help = "draw a label first, as in `size: small @ 3 | large`, and then write \
                        `length = match size { small: 1..2, large: 5..9 }`";
            self.say(1, "a range can't be one of several options", help)
        } else if rest.starts_with(char::is_alphabetic) && self.expects(Rule::weight) {
            self.say(word.len(), "a bare label can't hold a space", "join its words with `-`, or put it in quotes")
        } else {
            None
        }
    }

    fn in_expression(&self) -> Option<Diagnostic> {
        let rest = self.rest_of_line();
        let is_operand = |text: &str| starts_with_digit(text) || text.starts_with('(');
        let is_remainder = rest.strip_prefix('%').is_some_and(|after| is_operand(after.trim_start()));
        let report = self.say(1, "there is no `%` operator", "for a remainder, write `a - b * floor(a / b)`");
        report.filter(|_| self.expects(Rule::operator) && is_remainder)
    }

    fn in_declaration(&self) -> Option<Diagnostic> {
        let rest = self.rest_of_line();
        match self.keyword {
            "input" if rest.starts_with(',') && self.expects(Rule::equals) => Some(
                self.say(1, "a comma doesn't separate labels", "write `|` between them")?.with_fix(self.span(1), " |"),
            ),
            "input" if self.last_word().1.ends_with(':') && self.expects(Rule::equals) && rest.contains("..") => {
                let (word, lead) = self.last_word();
                let start = self.start + self.before()[lead.len()..].find(word)? + lead.len();
                let (span, help) = (
                    Span::new(self.file, start..start + word.len()),
                    "write `whole 1..20`, or for any number just `0..1`",
                );
                Some(syntax(span, format!("a range can't follow `{}`", excerpt(word)), "would be a label", help))
            }
            "table" if self.expects(Rule::quoted) && self.before().trim_end().ends_with("from") => {
                self.say(rest.split(' ').next()?.len(), "a file's path goes in quotes", r#"write `from "rows.csv"`"#)
            }
            "table" if rest.starts_with("+=") => {
                Some(self.say(2, "rows are added with `|=`, not `+=`", "write `|=`")?.with_fix(self.span(2), "|="))
            }
            "once" | "unique" if matches!(lexer::first_word(rest).0, "per" | "in") => {
                let length = lexer::first_word(rest).0.len();
                let report = self.say(
                    length,
                    "a scope follows `within`",
                    "write `within run`, or for `once` also `within <rule>`",
                );
                Some(report?.with_fix(self.span(length), "within"))
            }
            "unique" if self.expects(Rule::kw_run) => {
                let help =
                    "leave out `within` for one sample; for one expansion of a rule, write `once <a> within <b>`";
                self.say(rest.split(' ').next()?.len(), "`unique` can only be `within run`", help)
            }
            "expect" if self.expects(Rule::percent) && self.before().contains("=>") => {
                let help = "write it in per cent, as in `=> 40%..60%`, or write `always` or `never`";
                self.say(rest.chars().next().map_or(0, char::len_utf8), "a share needs `%` after each end", help)
            }
            _ => None,
        }
    }

    /// A line that would bring in another file.
    pub fn import(&self) -> Option<Diagnostic> {
        let word = lexer::first_word(self.rest_of_line()).0;
        let help = "the files of a pack all see each other's names: pass them or their folder together, or list them \
                    in rulesmith.toml";
        let is_import = matches!(word, "import" | "include" | "require" | "use");
        self.say(word.len(), format!("a file needs no `{word}`"), help).filter(|_| is_import)
    }
}
