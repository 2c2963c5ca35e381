//! Specific error messages for common syntax mistakes.

use super::parse_error::syntax;
use super::{Rule, heads};
use crate::lexer;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::Span;
use rulesmith_base::wording::excerpt;

/// Where reading stopped.
pub(super) struct Spot<'a> {
    pub file: u32,
    pub text: &'a str,
    /// Where the declaration begins.
    pub start: usize,
    /// Its first word; empty for a rule.
    pub keyword: &'a str,
    pub at: usize,
    /// Empty where no declaration could begin.
    pub expected: &'a [Rule],
}

impl Spot<'_> {
    pub fn mistake(&self) -> Option<Diagnostic> {
        (self.conflict_marker().or_else(|| self.wrong_definer()))
            .or_else(|| self.comma_in_number())
            .or_else(|| self.wrong_quote())
            .or_else(|| self.foreign_sign())
            .or_else(|| self.filter_outside())
    }

    fn rest(&self) -> &str {
        &self.text[self.at..]
    }

    pub fn rest_of_line(&self) -> &str {
        self.rest().split(['\n', '\r']).next().unwrap_or_default()
    }

    pub fn before(&self) -> &str {
        &self.text[self.start..self.at]
    }

    pub fn span(&self, length: usize) -> Span {
        Span::new(self.file, self.at..self.at + length)
    }

    pub fn expects(&self, rule: Rule) -> bool {
        self.expected.contains(&rule)
    }

    fn conflict_marker(&self) -> Option<Diagnostic> {
        let span = Span::new(self.file, self.start..self.start + 7);
        let help = "keep one side, and delete the lines of `<<<<<<<`, `=======` and `>>>>>>>`";
        let is_marker = ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|sign| self.text[self.start..].starts_with(sign));
        is_marker.then(|| syntax(span, "a merge left its conflict marker here", "not part of the rules", help))
    }

    fn wrong_definer(&self) -> Option<Diagnostic> {
        let mut signs = heads::WRONG_DEFINERS.into_iter().chain(["::", ":"]);
        let sign = signs.find(|sign| self.expects(Rule::definer) && self.rest().starts_with(sign))?;
        let (span, meant) = (self.span(sign.len()), if sign == "+=" { "|=" } else { "::=" });
        let help = "write `::=` to define a rule, `|=` to add to it, or `-=` to remove from it";
        let message = format!("a rule is defined with `::=`, not `{sign}`");
        Some(syntax(span, message, &format!("should be `{meant}`"), help).with_fix(span, meant))
    }

    /// The parser stops at the comma of `1,5`, or just after it.
    fn comma_in_number(&self) -> Option<Diagnostic> {
        let (text, is_digit) = (self.text, |c: char| c.is_ascii_digit());
        let comma = match self.rest().starts_with(',') {
            true => self.at,
            false => text[..self.at].trim_end_matches(is_digit).strip_suffix(',')?.len(),
        };
        let start = text[..comma].trim_end_matches(is_digit).len();
        let end = text.len() - text[comma + 1..].trim_start_matches(is_digit).len();
        if start == comma || end == comma + 1 {
            return None;
        }
        let (span, written) = (Span::new(self.file, start..end), &text[start..end]);
        let (message, mended, help) = if text[..start].ends_with('{') && text[end..].starts_with('}') {
            ("isn't a range", written.replace(',', ".."), String::new())
        } else {
            let could_be_thousands = end - comma == 4 && !written.starts_with('0');
            let thousands = could_be_thousands.then(|| format!(", or `{}` for thousands", written.replace(',', "")));
            (
                "has a decimal comma",
                written.replace(',', "."),
                format!(", with a point{}", thousands.unwrap_or_default()),
            )
        };
        let (message, help) =
            (format!("`{}` {message}", excerpt(written)), format!("write `{}`{help}", excerpt(&mended)));
        Some(syntax(span, message, "a comma here separates", help).with_fix(span, mended))
    }

    /// One report covers a quote and its partner.
    pub fn wrong_quote(&self) -> Option<Diagnostic> {
        const CURLY: [char; 11] = ['“', '”', '„', '‟', '‘', '’', '‚', '«', '»', '「', '」'];
        let opener = self.rest().chars().next().filter(|c| CURLY.contains(c) || matches!(c, '\'' | '`'))?;
        let inner = &self.rest_of_line()[opener.len_utf8()..];
        let closers: &[char] = match opener {
            '“' | '„' | '‟' => &['”', '“', '"'],
            '‘' | '‚' => &['’', '‘'],
            '«' => &['»'],
            '「' => &['」'],
            '\'' => &['\''],
            '`' => &['`'],
            _ => &[],
        };
        let closed = inner.match_indices(closers).find(|&(at, closer)| {
            // An apostrophe has a letter after it.
            !inner[at + closer.len()..].starts_with(char::is_alphabetic)
        });
        let span = self.span(opener.len_utf8() + closed.map_or(0, |(at, closer)| at + closer.len()));
        let mended = closed.map_or("\"".to_owned(), |(at, _)| format!("\"{}\"", inner[..at].replace('"', "\\\"")));
        let (name, why) = match opener {
            '\'' => ("a single quote", ""),
            '`' => ("a backtick", ""),
            _ => ("a curly quote", "; word processors curl them as you type"),
        };
        let help = format!("put text between straight double quotes, `\"like this\"`{why}");
        Some(syntax(span, format!("{opener} is {name}"), "should be `\"`", help).with_fix(span, mended))
    }

    /// Signs that a word processor, an input method or another language's habits put in.
    fn foreign_sign(&self) -> Option<Diagnostic> {
        const SIGNS: [(&[&str], &str, &str); 10] = [
            (&["–", "—", "−"], "a typographic dash", "-"),
            (&["×"], "a multiplication sign", "*"),
            (&["…"], "an ellipsis", ".."),
            (&["≥"], "a sign from mathematics", ">="),
            (&["≤"], "a sign from mathematics", "<="),
            (&["≠"], "a sign from mathematics", "!="),
            (&["&&"], "another language's operator", "and"),
            (&["/*", "--"], "another language's comment", "#"),
            (&["→", "⇒"], "an arrow", "=>"),
            (&["\0"], "a zero byte, as in a file saved as UTF-16 rather than UTF-8", ""),
        ];
        let listed = SIGNS.iter().find_map(|&(signs, name, plain)| {
            Some((*signs.iter().find(|sign| self.rest().starts_with(**sign))?, name, plain.to_owned()))
        });
        let wide =
            &self.rest()[..self.rest().chars().next().filter(|c| ('！'..='～').contains(c)).map_or(0, char::len_utf8)];
        let (sign, name, plain) = listed.or_else(|| {
            (!wide.is_empty()).then(|| (wide, "a full-width sign", wide.chars().map(narrowed).collect()))
        })?;
        let help = if plain.is_empty() { "remove it".to_owned() } else { format!("write `{plain}` instead") };
        let span = self.span(sign.len());
        Some(syntax(span, format!("`{sign}` is {name}"), "not part of the language", help).with_fix(span, plain))
    }

    /// As in `<noun>.plural` or `"wolf".plural`.
    fn filter_outside(&self) -> Option<Diagnostic> {
        let rest = self.rest();
        if !self.expects(Rule::unit) || !rest.strip_prefix('.')?.starts_with(char::is_alphabetic) {
            return None;
        }
        let filters = &rest[..rest.find(|c| c != '.' && !lexer::is_name_char(c)).unwrap_or(rest.len())];
        let is_after_name = self.before().ends_with('>');
        let help = match is_after_name {
            true => format!("write it as in `<rule{}>`", excerpt(filters)),
            false => format!("give the text a rule of its own, and write `<rule{}>`", excerpt(filters)),
        };
        let report = syntax(self.span(filters.len()), "a filter goes inside the `< >`, after a name", "outside", help);
        Some(match is_after_name {
            true => report.with_fix(Span::new(self.file, self.at - 1..self.at + filters.len()), format!("{filters}>")),
            false => report,
        })
    }

    /// Mistakes that can be diagnosed only where no bracket or quote is left open.
    pub fn habit(&self) -> Option<Diagnostic> {
        let (rest, before) = (self.rest_of_line(), self.before().trim_end());
        let (word, keyword) = (lexer::first_word(rest).0, self.keyword);
        let first = rest.chars().next()?;
        let (is_rule, could_end) = (keyword.is_empty(), self.expects(Rule::end) || self.expects(Rule::entry_end));
        let is_after_item = is_rule && self.expects(Rule::unit) && self.expects(Rule::weight);
        let is_after_weight = is_rule && !self.expects(Rule::unit) && !self.expects(Rule::operator);
        let is_name = first.is_alphabetic();
        let last_word_opener = before.trim_end_matches(|c| lexer::is_name_char(c) || c == ' ').chars().next_back();
        let (length, message, help): (usize, String, String) = match first {
            ')' | ']' | '}' if self.expects(Rule::end) || self.expected.is_empty() => {
                (1, format!("this `{first}` closes nothing"), "remove it, or add the bracket that opens it".into())
            }
            ',' if is_after_item || self.expects(Rule::weight) && !is_rule => {
                (1, "a comma doesn't separate alternatives".into(), "write `|` between alternatives".into())
            }
            ';' if self.expects(Rule::end) || self.expected.is_empty() => {
                let help = "remove it: the line's end closes a declaration, and `#` starts a comment";
                (1, "`;` closes only an entry inside `{ }`".into(), help.into())
            }
            ':' if rest.starts_with("::=") && matches!(keyword, "start" | "group" | "unique" | "once" | "describe") => {
                (
                    3,
                    format!("`{keyword}` is a declaration of its own"),
                    format!("write `{keyword} <rule>` on one line, and `<rule> ::= …` on another"),
                )
            }
            _ if keyword == "inflect"
                && (is_name || first == '*')
                && before.contains('{')
                && (first == '*' || before.ends_with(lexer::is_name_char)) =>
            {
                (
                    word.len().max(1),
                    "a phrase or a pattern needs quotes".into(),
                    r#"write entries as in `"lord mayor": "lords mayor", "*lf": "*lves"`, with commas between"#.into(),
                )
            }
            '%' if could_end && before.ends_with(|c: char| c.is_ascii_digit()) => (
                1,
                "a number here takes no `%`".into(),
                "remove it: weights are relative, and a chance is a number from 0 to 1".into(),
            ),
            '0'..='9' if is_after_item && rest[word.len()..].starts_with("..") => (
                word.len(),
                "a range isn't an item".into(),
                r#"for a random number, declare `symbol Roll { n: whole 1..6 }`, and write `Roll "<Roll.n>"`"#.into(),
            ),
            '0'..='9' if is_after_item => (
                word.len(),
                "a weight needs `@` before it".into(),
                "put `@` before the number; to repeat an item, put the count in braces, as in `{3}`".into(),
            ),
            '0'..='9' if before.ends_with('<') => {
                (word.len(), "a name can't start with a digit".into(), "start it with a letter or `_`".into())
            }
            '=' if self.expects(Rule::operator) && !rest.starts_with("=>") => {
                (1, "`=` doesn't compare".into(), "write `==` to ask whether two values are equal".into())
            }
            '<' if rest.starts_with("<$") && self.expects(Rule::expr) => {
                (2, "a guard reads remembered text without `< >`".into(), r#"write `if $name == "text"`"#.into())
            }
            '!' if self.expects(Rule::expr) => (1, "`!` is another language's operator".into(), "write `not`".into()),
            '|' if rest.starts_with("||") && self.expects(Rule::operator) || self.before().ends_with('|') => (
                1,
                "`||` is another language's operator".into(),
                "write `or` in a condition, and one `|` between alternatives".into(),
            ),
            '@' if self.expects(Rule::operator) && is_rule => {
                (1, "the weight goes before the guard".into(), "write them as in `<rule> @ 2 if level > 3`".into())
            }
            '>' if self.before().ends_with('-') && matches!(keyword, "reading" | "expect") => {
                (1, "the arrow here is `=>`, not `->`".into(), "write `=>`".into())
            }
            '{' if is_rule && self.expects(Rule::alternative) => {
                (1, "`{ }` holds only a count".into(), "write `( a | b )` for a choice, and `ITEM*` to repeat".into())
            }
            _ if self.expects(Rule::equals) && is_rule && last_word_opener == Some('$') => (
                first.len_utf8(),
                "a `$name` on its own remembers, and needs `=`".into(),
                "write `$name = ITEM` to remember, or `<$name>` to recall".into(),
            ),
            _ if last_word_opener == Some('<')
                && (first == '>' && self.expects(Rule::equals) || is_name && self.expects(Rule::close_angle)) =>
            {
                (
                    word.len().max(1),
                    "a name can't hold a space".into(),
                    "join its words with `-`, as in `<old-coin>`".into(),
                )
            }
            _ if self.expects(Rule::close_angle) => {
                (first.len_utf8(), "a `>` is missing before this".into(), "close the name, as in `<rule>`".into())
            }
            _ if is_name && self.expected == [Rule::bracketed] => {
                (word.len(), "this name goes in angle brackets".into(), format!("write `<{}>`", excerpt(word)))
            }
            _ if is_name && self.expects(Rule::end) && (is_after_weight || heads::lists_names(keyword)) => {
                (word.len(), format!("a comma is missing before `{}`", excerpt(word)), "separate them with `,`".into())
            }
            _ => return None,
        };
        Some(syntax(self.span(length), message, "here", help))
    }

    /// What a line that starts no declaration was meant to be.
    pub fn unknown_line(&self) -> Option<Diagnostic> {
        let (rest, is_first) = (self.rest(), self.text[..self.at].trim().is_empty());
        let (message, help) = match rest.chars().next()? {
            '{' if rest.starts_with("{\\rtf") => ("this is a rich text file", "save it as plain text, in UTF-8"),
            '{' if is_first && rest[1..].trim_start().starts_with("\"format\"") => {
                ("this looks like a bundle or a frozen result", "name the `.rules` files that it was made from")
            }
            '{' if is_first => ("this looks like JSON", "to turn a Tracery grammar into rules, run `rulesmith import`"),
            '{' => ("a `{` can't start a line", "move it up to the end of the line above"),
            _ if rest.starts_with("::=") => ("`::=` can't start a line", "move it up, after the rule's `<name>`"),
            '"' | '(' | '[' | '$' | '@' | '<' => (
                "this line belongs to no rule",
                "for another alternative of the rule above, start it with `|`; to go on with the same one, put all its \
                 lines in `( )`; for a new rule, write `<name> ::= …`",
            ),
            _ => return None,
        };
        Some(syntax(self.span(1), message, "a new declaration would start here", help))
    }
}

/// The full-width signs are ASCII's, in the same order.
fn narrowed(wide: char) -> char {
    char::from(b'!' + (u32::from(wide) - u32::from('！')) as u8)
}
