//! Things that people expect the language to have, each answered with how it is said here.

use super::Rule;
use super::complaint::syntax;
use super::slips::Spot;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::DiagnosticExt;
use crate::lexer;
use crate::source::Span;
use crate::wording::excerpt;

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

impl Spot<'_> {
    pub fn wish(&self) -> Option<Diagnostic> {
        (self.in_fixed_value().or_else(|| self.in_weight()).or_else(|| self.in_range()).or_else(|| self.in_items()))
            .or_else(|| self.in_description())
            .or_else(|| self.in_number())
            .or_else(|| self.in_entries())
            .or_else(|| self.in_expression())
            .or_else(|| self.in_declaration())
    }

    /// The name or number just before this spot, and what leads up to it.
    fn last_word(&self) -> (&str, &str) {
        let before = self.before().trim_end();
        let lead = before.trim_end_matches(|c| lexer::is_name_char(c) || c == '.');
        (&before[lead.len()..], lead.trim_end())
    }

    fn say(&self, length: usize, message: impl Into<String>, help: impl Into<String>) -> Option<Diagnostic> {
        Some(syntax(self.span(length), message, "here", help))
    }

    /// `<Gold amount=3..4>`, `<Gold amount=n + 1>` and the like.
    pub fn in_fixed_value(&self) -> Option<Diagnostic> {
        let (_, inside) = self.before().rsplit_once('<').filter(|(_, inside)| !inside.contains(['>', '\n']))?;
        let (lead, value) = inside.rsplit_once('=').filter(|_| self.keyword.is_empty() && !inside.contains('('))?;
        let rest = self.rest_of_line();
        let closer = rest.find('>').filter(|&closer| !rest[..closer].contains(['<', '@']))?;
        let stated = format!("{value}{}", &rest[..closer]);
        let (kind, field) = (lexer::first_word(inside).0, lead.split([' ', ',']).rfind(|word| !word.is_empty())?);
        let (kind, field) = (excerpt(kind), excerpt(field));
        let (what, help) = if stated.contains("..") {
            (
                "a range",
                format!(
                    "list the values, as in `(<{kind} {field}=3> | <{kind} {field}=4>)`, or give the range where `{field}` is declared"
                ),
            )
        } else if rest.starts_with('|') {
            ("a choice", format!("write `(<{kind} {field}=one> | <{kind} {field}=another>)`"))
        } else if rest.starts_with(['(', '+', '-', '*', '/', '$']) {
            ("calculated", format!("compute it where it is declared, with `{field} = …`"))
        } else {
            return None;
        };
        let span = Span::new(self.file, self.at - value.trim_start().len()..self.at + rest[..closer].trim_end().len());
        Some(syntax(span, format!("a fixed value can't be {what}"), "should be one number or label", help))
    }

    /// `each` and `pick`, keys and printing.
    fn in_description(&self) -> Option<Diagnostic> {
        let (rest, before) = (self.rest_of_line(), self.before().trim_end());
        let starts_item = rest.starts_with(|c: char| "<\"([$".contains(c) || lexer::starts_name(c));
        let is_in_each = self.keyword.is_empty() && ["each(", "pick("].iter().any(|head| before.contains(head));
        if is_in_each && starts_item && self.expects(Rule::close_paren) && !self.expects(Rule::operator) {
            let help = r#"put several in brackets, as in `each(p in parts: (<a> "!"))`; separators follow commas"#;
            self.say(1, "`each` and `pick` expand one item", help)
        } else if self.keyword.is_empty() && rest.starts_with("=>") && self.expects(Rule::end) {
            self.say(2, "a key comes first, and only once", r#"write `key => "items" @ 2 if condition`"#)
        } else if self.keyword.is_empty() && rest.starts_with("->") && self.expects(Rule::arrow) {
            Some(self.say(2, "a key is followed by `=>`, not `->`", "write `=>`")?.with_fix(self.span(2), "=>"))
        } else if self.keyword.is_empty()
            && before.ends_with(')')
            && rest.starts_with(['*', '/'])
            && !self.expects(Rule::unit)
        {
            self.say(1, "the whole calculation goes in one pair of brackets", "write it as in `@ ((a + b) * 2)`")
        } else {
            None
        }
    }

    fn in_weight(&self) -> Option<Diagnostic> {
        let (rest, (last, lead)) = (self.rest_of_line(), self.last_word());
        let is_after_base = lead.ends_with('@') && starts_with_digit(last);
        if is_after_base && rest.starts_with(['/', '*', '+']) {
            let help = "write it as in `@ (2 * luck)`; a tag or an attribute follows a comma, as in `@ 1, metal +0.5`";
            return self.say(1, "a weight that is calculated goes in brackets", help);
        }
        if is_after_base && rest.starts_with(['"', '<', '(', '[']) {
            let help = "move it to the end, as in `<a> <b> @ 2`, or start another alternative with `|`";
            return self.say(1, "the weight goes after the last item", help);
        }
        if lead.ends_with(['@', ',']) && !last.is_empty() && self.expects(Rule::minus) && self.expects(Rule::star) {
            let end = self.start + self.before().trim_end().len();
            let help = "write a number (`@ 2`), a tag that adds (`@ 1, metal +0.5`) or an attribute that multiplies \
                        (`@ 1, block.attribute *2`); an input or a column goes in brackets (`@ (level)`)";
            let message = format!("`{}` on its own is no weight", excerpt(last));
            return Some(syntax(Span::new(self.file, end - last.len()..end), message, "no amount follows", help));
        }
        None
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

    fn in_items(&self) -> Option<Diagnostic> {
        let rest = self.rest_of_line();
        let word = lexer::first_word(rest).0;
        let is_after_item = self.expects(Rule::unit) && self.expects(Rule::weight);
        let line = self.before().rsplit(['\n', '\r', '"']).next().unwrap_or_default();
        if !self.keyword.is_empty() {
            None
        } else if is_after_item && rest.strip_prefix(':').is_some_and(|after| starts_with_digit(after.trim_start())) {
            Some(self.say(1, "a weight follows `@`, not `:`", "write `@` instead")?.with_fix(self.span(1), " @ "))
        } else if is_after_item && word == "as" {
            self.say(2, "`as` follows only a repetition", "write `ITEM+ as PATTERN`, or `ITEM{3} as PATTERN`")
        } else if let Some(when) = line.find(" when ") {
            let span = Span::new(self.file, self.at - line.len() + when + 1..self.at - line.len() + when + 5);
            let help = "write it as in `<rule> @ 2 if level > 3`";
            Some(syntax(span, "a guard starts with `if`, not `when`", "should be `if`", help).with_fix(span, "if"))
        } else if starts_with_digit(rest) && self.expects(Rule::alternative) {
            let help =
                format!("for text, write `\"{}\"`; a weight follows its items, as in `<rule> @ 3`", excerpt(word));
            self.say(word.len(), "an alternative can't start with a number", help)
        } else if self.before().trim_end().ends_with('{') && rest.starts_with(char::is_alphabetic) {
            let help = "write `{3}` or `{2..5}`; to follow an input, write `{(level)}` or `{1..(level / 2)}`";
            self.say(word.len(), "a count that is calculated goes in brackets", help)
                .filter(|_| !self.expects(Rule::alternative))
        } else {
            None
        }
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
