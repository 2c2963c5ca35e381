//! Tells from its first words what a line declares, so that one declaration is parsed at a time.

use super::Rule;
use crate::lexer::{carries_on, first_word, is_name_char};

const DECLARATIONS: [(&str, Rule); 35] = [
    ("alias", Rule::alias_decl),
    ("attributes", Rule::attributes_decl),
    ("budget", Rule::budget_decl),
    ("classes", Rule::names_decl),
    ("culture", Rule::culture_decl),
    ("describe", Rule::marker_decl),
    ("draw", Rule::draw_decl),
    ("expect", Rule::expect_decl),
    ("fact", Rule::fact_decl),
    ("form", Rule::form_decl),
    ("group", Rule::marker_decl),
    ("inert", Rule::names_decl),
    ("inflect", Rule::inflect_decl),
    ("input", Rule::input_decl),
    ("intents", Rule::names_decl),
    ("joins", Rule::names_decl),
    ("language", Rule::language_decl),
    ("mechanical", Rule::fact_decl),
    ("next", Rule::next_decl),
    ("once", Rule::once_decl),
    ("pattern", Rule::pattern_decl),
    ("poem", Rule::poem_decl),
    ("reading", Rule::reading_decl),
    ("reject", Rule::reject_decl),
    ("repeat", Rule::repeat_decl),
    ("slot", Rule::slot_decl),
    ("start", Rule::marker_decl),
    ("symbol", Rule::symbol_decl),
    ("symbols", Rule::names_decl),
    ("table", Rule::table_decl),
    ("tags", Rule::names_decl),
    ("unique", Rule::unique_decl),
    ("unsupported", Rule::unsupported_decl),
    ("word", Rule::word_decl),
    ("written", Rule::written_decl),
];

/// The words that start a declaration.
pub fn keywords() -> impl Iterator<Item = &'static str> + Clone {
    DECLARATIONS.iter().map(|&(keyword, _)| keyword)
}

/// What people write for `::=`.
pub(super) const WRONG_DEFINERS: [&str; 8] = [":==", ":=", "-->", "->", "→", "=>", "+=", "="];

/// The name in a leading `<name>` or `<name(a, b)>`, and what follows it past any spaces.
pub(super) fn rule_head(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = first_word(text.strip_prefix('<')?);
    let parameters =
        rest.strip_prefix('(').map(|list| list.trim_start_matches(|c| is_name_char(c) || ", \t".contains(c)));
    let rest = parameters.and_then(|list| list.strip_prefix(')')).unwrap_or(rest);
    Some((name, rest.strip_prefix('>')?.trim_start_matches([' ', '\t']))).filter(|_| !name.is_empty())
}

/// The grammar's rule for the declaration at the start of `text`.
pub(super) fn declaration_rule(text: &str) -> Option<Rule> {
    if text.starts_with('<') {
        return Some(Rule::rule_decl);
    }
    let (word, _) = first_word(text);
    DECLARATIONS.iter().find(|(keyword, _)| *keyword == word).map(|&(_, rule)| rule)
}

/// Whether the declaration that starts with this word is a list of names.
pub(super) fn lists_names(keyword: &str) -> bool {
    declaration_rule(keyword) == Some(Rule::names_decl)
}

/// Whether a line can only be the start of a declaration, whatever is still open before it.
pub(super) fn surely_declares(line: &str) -> bool {
    if let Some((_, rest)) = rule_head(line) {
        return ["::=", "|=", "-=", "*=", ":=", "->"].iter().any(|definer| rest.starts_with(definer));
    }
    let (keyword, rest) = first_word(line);
    let (name, rest) = first_word(rest);
    let defines = rest.starts_with('=') && !rest.starts_with("==") && !rest.starts_with("=>");
    matches!(keyword, "fact" | "mechanical" | "pattern" | "word" | "poem") && !name.is_empty() && defines
}

/// Whether a line reads like a declaration: a keyword, then a name or a label.
pub(super) fn seems_to_declare(line: &str) -> bool {
    let (word, rest) = first_word(line);
    keywords().any(|keyword| keyword == word)
        && rest.starts_with(|c: char| c.is_alphabetic() || "<\"_“".contains(c))
        && !carries_on(rest)
}
