//! Hints for syntax that people wrongly expect an alternative, its items or its weight to allow.

use super::starts_with_digit;
use crate::lexer;
use crate::syntax::Rule;
use crate::syntax::common_mistakes::Spot;
use crate::syntax::parse_error::syntax;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::Span;
use rulesmith_base::wording::excerpt;

impl Spot<'_> {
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
    pub fn in_description(&self) -> Option<Diagnostic> {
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

    pub fn in_weight(&self) -> Option<Diagnostic> {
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

    pub fn in_items(&self) -> Option<Diagnostic> {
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
}
