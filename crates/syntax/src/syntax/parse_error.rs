//! Turns pest's parse errors into messages that a designer can act on.

use super::common_mistakes::Spot;
use super::mask::{Flaw, Mask};
use super::{Rule, heads};
use crate::lexer;
use pest::error::{ErrorVariant, InputLocation};
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::limits;
use rulesmith_base::source::Span;
use rulesmith_base::wording::{excerpt, joined, nearest};
use std::ops::Range;

pub(super) struct Failure {
    pub at: usize,
    expected: Vec<Rule>,
}

impl Failure {
    pub fn new(declaration: Range<usize>, error: pest::error::Error<Rule>) -> Self {
        let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
        let expected = match error.variant {
            ErrorVariant::ParsingError { positives, .. } => positives,
            _ => Vec::new(),
        };
        match declaration.start + at {
            at if at > declaration.end => Failure { at: declaration.end, expected: vec![Rule::expr] },
            at => Failure { at, expected },
        }
    }
}

pub(super) fn syntax(span: Span, message: impl Into<String>, label: &str, help: impl Into<String>) -> Diagnostic {
    Diagnostic::error("syntax", message).at(span, label).with_help(help)
}

pub(super) fn too_deep(span: Span, what: &str) -> Diagnostic {
    Diagnostic::error("limit-exceeded", format!("{what} goes past the nesting limit of {}", limits::NESTING))
        .at(span, "one too many")
        .with_help("move the inner part into a rule or a fact of its own")
}

pub(super) fn slash_comment(span: Span) -> Diagnostic {
    syntax(span, "`//` doesn't start a comment", "not a comment", "start comments with `#`").with_fix(span, "#")
}

pub(super) fn odd_space(span: Span, c: char) -> Diagnostic {
    let name = match c {
        '\u{a0}' | '\u{202f}' | '\u{2007}' => "a no-break space",
        '\u{200b}' | '\u{2060}' | '\u{feff}' => "a zero-width space",
        _ => "an unusual space",
    };
    let help = "it often comes with text pasted from a page or a document; retype it as a plain space";
    syntax(span, format!("this is {name} (U+{:04X})", c as u32), "not a plain space", help).with_fix(span, " ")
}

/// Whether a line that starts no declaration was probably meant to, and so deserves its own report.
pub(super) fn means_to_declare(line: &str) -> bool {
    let (word, rest) = lexer::first_word(line);
    let names_something = rest.starts_with(|c: char| c.is_alphabetic() || "<\"".contains(c));
    line.starts_with('<')
        || ["::=", ":=", "->"].iter().any(|definer| rest.starts_with(definer))
        || (names_something && !matches!(word, "patterns" | "if") && nearest(word, heads::keywords()).is_some())
}

pub(super) fn not_a_declaration(file: u32, text: &str, at: usize) -> Diagnostic {
    let span = token_at(file, text, at);
    let (word, rest) = lexer::first_word(&text[at..]);
    if !word.is_empty() && std::iter::once("::=").chain(heads::WRONG_DEFINERS).any(|sign| rest.starts_with(sign)) {
        let help = format!("write `<{}> ::= …`", excerpt(word));
        return syntax(span, "a rule's name goes in angle brackets", "no `< >`", help)
            .with_fix(span, format!("<{word}>"));
    }
    let spot = Spot { file, text, start: at, keyword: word, at, expected: &[] };
    if let Some(mistake) =
        spot.mistake().or_else(|| spot.unknown_line()).or_else(|| spot.import()).or_else(|| spot.habit())
    {
        return mistake;
    }
    let message = format!("a declaration can't start with `{}`", excerpt(&text[span.range()]));
    match nearest(word, heads::keywords()) {
        Some(keyword) => {
            syntax(span, message, "unknown word", format!("did you mean `{keyword}`?")).with_fix(span, keyword)
        }
        None => {
            let help = "start a rule with `<name> ::=`, or a declaration with a word such as `form`, `symbols` or \
                        `fact`. To go on from the line above, start this one with `|`, or put both in `( )`";
            syntax(span, message, "unexpected here", help)
        }
    }
}

/// The report for a declaration, covering `range`, that failed to parse. A rule has no keyword, and
/// that of a lone condition is `when`.
pub(super) fn explain(
    file: u32,
    text: &str,
    mask: &Mask,
    range: Range<usize>,
    keyword: &str,
    failure: &Failure,
) -> Diagnostic {
    let at = failure.at;
    let flaws = mask.flaws_in(range.start..(at + 1).min(range.end));
    if let Some(&(at, _)) = flaws.iter().find(|(_, flaw)| *flaw == Flaw::TooDeep) {
        return too_deep(Span::new(file, at..at + 1), "this bracket");
    }
    let spot = Spot { file, text, start: range.start, keyword, at, expected: &failure.expected };
    if let Some(mistake) = spot.mistake() {
        return mistake;
    }
    if let Some(&(at, flaw)) = flaws.last().filter(|&&(open, flaw)| {
        // A `{` left open only shows at the end; a mistake before that is one of its own.
        flaw == Flaw::UnclosedString || text.as_bytes()[open] != b'{' || mask.text[at..range.end].trim().is_empty()
    }) {
        return unclosed(&Spot { at, ..spot }, flaw);
    }

    let mut phrases: Vec<&str> = Vec::new();
    // After an item nearly anything may follow, and a list of it all helps nobody.
    let is_after_item = failure.expected.contains(&Rule::unit) && failure.expected.contains(&Rule::weight);
    let is_told = |rule: &&Rule| !is_after_item || !matches!(rule, Rule::name | Rule::plus | Rule::star | Rule::arrow);
    // Wherever an operand fits, so does one in brackets.
    let is_news = |rule: &&Rule| **rule != Rule::nested || !failure.expected.contains(&Rule::number);
    for phrase in failure.expected.iter().filter(is_told).filter(is_news).filter_map(|&rule| phrase(rule)) {
        if !phrases.contains(&phrase) {
            phrases.push(phrase);
        }
    }
    let expected = if phrases.is_empty() { "something else".to_owned() } else { joined(&phrases, "or") };
    let help = format!("write it like this: {}", example(keyword));
    let last_token_end = range.start + mask.text[range.start..at].trim_end().len();
    let rest = &mask.text[at..range.end];
    let line_ended = text[last_token_end..at].contains(['\n', '\r']) && lexer::carries_on(rest);
    let is_cut_short = line_ended || rest.is_empty() || rest.starts_with('\n');
    // A line of items that was meant to go on from the one above reads as the head of a rule.
    let is_items =
        failure.expected == [Rule::definer] && (is_cut_short || rest.starts_with(['<', '"', '|', '@', '*', '+', '?']));
    if is_items && text[at..].trim_start().starts_with("::=") {
        let sign = text.len() - text[at..].trim_start().len();
        return not_a_declaration(file, text, sign);
    }
    if let Some(mistake) = is_items.then(|| Spot { at: range.start, ..spot }.unknown_line()).flatten() {
        return mistake;
    }
    if let Some(syntax_hint) = spot.syntax_hint() {
        return syntax_hint;
    }
    if is_cut_short {
        let span = Span::new(file, text.floor_char_boundary(last_token_end.saturating_sub(1))..last_token_end);
        return syntax(span, format!("the line ends too soon: expected {expected}"), "something must follow", help);
    }
    spot.habit().unwrap_or_else(|| {
        let span = token_at(file, text, at);
        let message = format!("expected {expected}, but found `{}`", excerpt(&text[span.range()]));
        syntax(span, message, "unexpected here", help)
    })
}

fn token_at(file: u32, text: &str, at: usize) -> Span {
    let first = match text[at..].chars().next() {
        Some('"') => lexer::quoted(&text[at..]).1,
        other => other.map_or(0, char::len_utf8),
    };
    Span::new(file, at..at + lexer::first_word(&text[at..]).0.len().max(first))
}

fn unclosed(spot: &Spot, flaw: Flaw) -> Diagnostic {
    let Spot { file, text, at, .. } = *spot;
    let span = Span::new(file, at..at + 1);
    let opener = &text[span.range()];
    if flaw == Flaw::UnclosedString {
        // A curly quote that closes one text leaves the line's last straight one open.
        let from = text[..at].rfind(['\n', '\r']).map_or(0, |end| end + 1).max(spot.start);
        let line = &text[from..at + lexer::quoted(&text[at..]).1];
        let curly = line.rfind(['“', '”']).filter(|_| line.matches(['“', '”']).count() % 2 == 1);
        if let Some(mistake) = curly.and_then(|curly| Spot { at: from + curly, ..*spot }.wrong_quote()) {
            return mistake;
        }
        let help = "end it with `\"` on the same line; write `\\n` for a line break in the text";
        return syntax(span, "this text has no closing quote", "opened here", help);
    }
    let closer = match opener {
        "(" => ')',
        "[" => ']',
        _ => '}',
    };
    syntax(span, format!("this `{opener}` is never closed"), "opened here", format!("add the missing `{closer}`"))
}

fn phrase(rule: Rule) -> Option<&'static str> {
    Some(match rule {
        Rule::name | Rule::path | Rule::amount | Rule::field | Rule::policy_entry | Rule::stroke => "a name",
        Rule::inflection | Rule::option | Rule::options | Rule::arm => "a name",
        Rule::row_key => "a row's key",
        Rule::input_options => "labels such as `forest | cave`",
        Rule::once_target => "`<rule>` or `Symbol.value`",
        Rule::given => "`name=value`",
        Rule::row_change => "`|=`, `-=` or `*=`",
        Rule::column_kind => "`number`, `label`, `list` or `wording`",
        Rule::mark => "`point` or `comma`",
        Rule::dice => "dice such as `1d100`",
        Rule::heading => "a column's name",
        Rule::kw_on => "`on`",
        Rule::nested => "an expression in `( )`",
        Rule::setting => "`block.attribute = number`",
        Rule::number | Rule::signed | Rule::bounds | Rule::cell => "a number",
        Rule::quoted => "text in quotes",
        Rule::bracketed => "a name in `< >`",
        Rule::alternative | Rule::unit => "an item (`<rule>`, a symbol, \"text\" or `()`)",
        Rule::expr | Rule::lone_expr => "a value",
        Rule::term => "a modifier such as `tag +0.5`",
        Rule::definer => "`::=`",
        Rule::operator => "an operator",
        Rule::weight => "`@`",
        Rule::end | Rule::entry_end => "the end of the line",
        Rule::open_brace => "`{`",
        Rule::close_brace => "`}`",
        Rule::close_paren => "`)`",
        Rule::close_bracket => "`]`",
        Rule::close_angle => "`>`",
        Rule::colon => "`:`",
        Rule::equals => "`=`",
        Rule::arrow => "`=>`",
        Rule::dots => "`..`",
        Rule::percent => "`%`",
        Rule::plus => "`+`",
        Rule::minus => "`-`",
        Rule::star => "`*`",
        Rule::fold => "`mean`, `arc`, `list` or `one`",
        Rule::share => "`always`, `never` or a share such as `5%..20%`",
        Rule::kw_when => "`when`",
        Rule::kw_from => "`from`",
        Rule::kw_in => "`in`",
        Rule::kw_by => "`by`",
        Rule::kw_mean => "`mean`",
        Rule::kw_with => "`with`",
        Rule::kw_within => "`within`",
        Rule::kw_run => "`run`",
        Rule::kw_never => "`never`",
        Rule::kw_adopted => "`adopted by`",
        Rule::kw_tier | Rule::tier => "`tier`",
        Rule::kw_phase | Rule::phase => "`phase`",
        Rule::kw_affinity | Rule::affinity => "`affinity`",
        Rule::kw_repeat | Rule::policy => "`repeat`",
        Rule::kw_patterns => "`patterns`",
        Rule::kw_copies => "`copies`",
        Rule::kw_distinct => "`distinct`",
        _ => return None,
    })
}

/// A sound declaration of the same kind.
fn example(keyword: &str) -> String {
    let example = match keyword {
        "start" | "group" | "unique" | "describe" => return format!("`{keyword} <rule>`"),
        "tags" | "joins" | "symbols" | "classes" | "intents" | "inert" => {
            return format!("`{keyword} one, another`");
        }
        "alias" => "alias \"game:id\" = Symbol",
        "attributes" => "attributes block { one, another }",
        "budget" => "budget block.attribute { tier name from 0.3 { patterns one, another; copies 4 } }",
        "culture" => "culture name { affinity tag 2; phase name { block.attribute = 0.4 } }",
        "draw" => "draw <form> { name = 2; verb key: 1, other: 2 }",
        "expect" => {
            let share = "`expect \"label\" when count(p in parts) > 1 => 5%..20%`";
            return format!("{share}, or `expect \"label\" for smiths with level=3 mean count(p in parts) => 2..3`");
        }
        "fact" | "mechanical" => "fact name = if count(p in parts) > 3 then \"many\" else \"few\"",
        "form" => "form <name> { drawn: a | b; range: 0..1; computed = range * 2 }",
        "inflect" => "inflect plural { wolf: wolves }",
        "input" => "input name: whole 1..20 = 1",
        "language" => "language fr",
        "next" => "next misses = if any(p in <Prize>) then 0 else misses + 1",
        "once" => "once Symbol.value within <rule>",
        "pattern" => "pattern name = 2, 4..6",
        "poem" => "poem Symbol = One, Two, Three, Four",
        "reading" => "reading name when count(p in parts) > 1 => class 0.6, other 0.3",
        "reject" => "reject \"why\" when count(p in parts) == 1",
        "repeat" => "repeat <rule> { count = 0..2; more = 0.4 }",
        "slot" => "slot name: list",
        "symbol" => "symbol Name { value = 1 }",
        "table" => "table Name from \"rows.csv\" by id { @ (row.weight); label: wording }",
        "when" => "any(p in <Sword>) and count(p in parts) > 2",
        "written" => "written in fr",
        "unsupported" => "unsupported Symbol \"why\"",
        "word" => "word Name = [4, 9 tint \"#c03010\"]",
        _ => "<name> ::= <rule> Symbol @ 2, tag +0.5 | \"text\"",
    };
    format!("`{example}`")
}
