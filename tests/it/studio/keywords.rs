//! The editors' word lists, against the grammar. tests/editors checks the TextMate grammar with the same file.

use super::Studio;
use serde_json::json;
use std::collections::BTreeSet;

const GRAMMAR: &str = include_str!("../../../grammar/rules.pest");
const EXAMPLES: &str = include_str!("../../editors/keywords.rules");

/// What is quoted in the grammar's rules whose names start like one of `names`.
fn quoted_in(names: &[&str]) -> BTreeSet<&'static str> {
    let mut is_wanted = false;
    let lines = GRAMMAR.lines().filter(|line| {
        is_wanted = names.iter().any(|name| line.starts_with(name)) || is_wanted && line.starts_with(' ');
        is_wanted
    });
    lines.flat_map(|line| line.split('"').skip(1).step_by(2)).collect()
}

fn keywords() -> BTreeSet<&'static str> {
    let mut words = quoted_in(&["kw_", "mark ", "operator "]);
    words.retain(|word| word.starts_with(char::is_alphabetic));
    assert!(words.len() > 40);
    words
}

/// The words that the page's editor colours as keywords, but for those that start a line.
fn coloured(rules: &str) -> BTreeSet<&str> {
    let (_project, studio) = Studio::of(super::RULES);
    studio.ask("draft", &json!({ "pack": "a.rules", "id": "d", "files": [["a.rules", rules]] }));
    let marks = studio.ask("marks", &json!({ "context": { "pack": "a.rules", "draft": "d" }, "file": "a.rules" }));
    let marks: Vec<(usize, usize, String)> = serde_json::from_value(marks["colours"].clone()).unwrap();
    let inner = marks.into_iter().filter(|(from, _, kind)| kind == "keyword" && rules[..*from].ends_with([' ', '(']));
    inner.map(|(from, to, _)| &rules[from..to]).collect()
}

#[test]
fn the_page_colours_just_the_grammars_keywords() {
    assert_eq!(coloured(EXAMPLES), keywords());
    let as_names = "symbol S {\n  only: 1..2; skip else 1; tier = 2; distinct: a | point }\n<a> ::= pick | local | run";
    assert_eq!(coloured(as_names), BTreeSet::from(["else"]));
}

#[test]
fn the_vim_syntax_lists_every_keyword() {
    let lines = include_str!("../../../editors/neovim/syntax/rulesmith.vim").lines();
    let patterns = lines.filter(|line| line.contains(" rulesmithKeyword "));
    let listed: BTreeSet<&str> = patterns.flat_map(|line| line.split(|c: char| !c.is_alphabetic())).collect();
    assert_eq!(&keywords() - &listed, BTreeSet::new());
}

#[test]
fn vs_code_starts_an_alternative_after_every_definer() {
    let settings = include_str!("../../../editors/vscode/language-configuration.json");
    let settings: serde_json::Value = serde_json::from_str(settings).unwrap();
    let pattern = settings["onEnterRules"][0]["beforeText"].as_str().unwrap().replace('\\', "");
    let definers = quoted_in(&["definer "]);
    assert!(definers.len() >= 4 && definers.iter().all(|definer| pattern.contains(definer)), "{pattern}");
}
