//! Where declarations and entries end.

use crate::observe::{assert_texts, first, first_json, refusal};
use crate::support::{fixture, generator, pack, samples};
use rulesmith::Pack;
use serde_json::json;

#[track_caller]
fn assert_same(spread: &str, plain: &str) {
    assert!(samples(&generator(spread), 20).eq(samples(&generator(plain), 20)), "{spread}");
    assert_eq!(pack(spread).fingerprint(), pack(plain).fingerprint(), "{spread}");
}

/// `¶` is a line end in one version, and a space in the other.
#[track_caller]
fn assert_runs_on(rules: &str) {
    for line_end in ["\n", "\r\n\t", "  # a comment (\"\n\n# another\n      "] {
        assert_same(&rules.replace('¶', line_end), &rules.replace('¶', " "));
    }
}

#[test]
fn a_line_runs_on_inside_brackets() {
    assert_runs_on(r#"<a> ::= (¶"x"¶"y"¶@¶2¶|¶"z"¶) [¶"w"¶]"#);
    assert_runs_on("<a> ::= ()\nfact f = max(¶1¶+ 2,¶3¶)\nfact g = [¶1¶,2¶]");
}

#[test]
fn a_line_runs_on_after_a_comma_or_a_sign_that_wants_more() {
    assert_runs_on("tags t,¶u\n<a> ::=¶\"x\" @ 1,¶t +1 |¶\"y\"\n<a> |=¶\"z\"\n<a> -=¶\"y\"");
    assert_runs_on("<a> ::= ()\nfact f =¶1\nclasses c, d\nreading r when true =>¶c 1,¶d 2");
}

#[test]
fn a_line_runs_on_after_a_binary_operator() {
    for operator in ["+", "-", "*", "/", "<", "<=", ">", ">=", "==", "!="] {
        assert_runs_on(&format!("<a> ::= ()\nfact f = 6 {operator}¶3\nfact g = 1"));
        assert_runs_on(&format!("symbol S {{ v = 6 {operator}¶3; w = 1 }}\n<a> ::= S"));
    }
    let like_declarations =
        "<a> ::= ()\nfact start = 1\nfact f = 1 +¶start in [2] and¶start in [1] and¶start in [1]\nfact g = f";
    assert_runs_on(like_declarations);
    assert_runs_on("<a> ::= ()\nfact f = true and¶false or¶1 in¶[1]");
    assert_runs_on("input n: 0..9 = 1\n<a> ::= \"x\" if n *¶2 >¶1 | \"y\"");
}

#[test]
fn a_line_runs_on_before_a_word_that_can_only_continue() {
    assert_runs_on(r#"<a> ::= "x"¶| "y""#);
    assert_runs_on("<a> ::= ()\nfact f = if true¶and false¶or true¶then 1¶else 2");
    assert_runs_on("<a> ::= ()\nclasses c\nreading r¶when true¶=> c 1\nreject \"no\"¶when false");
    assert_runs_on("symbol S { v: a¶| b @ 2¶| c }\n<a> ::= S");
}

#[test]
fn a_productions_own_signs_end_the_line() {
    for sign in ["*", "+", "?"] {
        assert_same(&format!("<a> ::= <b>{sign}\n<b> ::= \"x\""), &format!("<b> ::= \"x\"\n<a> ::= <b>{sign}"));
        refusal(&format!("<a> ::= \"x\"{sign}\n  \"y\""), "syntax");
    }
}

#[test]
fn any_other_line_end_closes_the_declaration_however_the_next_is_indented() {
    assert_eq!(refusal("<a> ::= \"x\"\n    \"y\"", "syntax").position(), Some((2, 5)));
    refusal("<a> ::= ()\nfact f = 1\n  + 2", "syntax");
    assert_eq!(first("      <a> ::= <b>\n\t<b> ::= \"x\"").text(), "x");
}

#[test]
fn entries_end_at_a_line_end_or_a_semicolon() {
    for body in ["{ a = 1; b = 2 }", "{\na = 1\n\nb = 2\n}", "{ a = 1;\n b = 2; }"] {
        assert_eq!(first_json(&format!("symbol S {body}\n<r> ::= S"))["parts"][0]["values"], json!({"a": 1, "b": 2}));
    }
    refusal("symbol S { a = 1 b = 2 }\n<r> ::= S", "syntax");
}

#[test]
fn a_leading_bar_is_optional() {
    assert_same(r#"<a> ::= | "x" | (| "y" | "z")"#, r#"<a> ::= "x" | ("y" | "z")"#);
}

#[test]
fn a_comment_sign_in_text_is_text() {
    assert_texts("<a> ::= \"#1 (\" # | \"no\"", &[("#1 (", 1.0)]);
}

#[test]
fn files_read_alike_however_they_were_saved() {
    let files = ["budget", "facts", "forms", "grammar"]
        .map(|name| std::fs::read_to_string(fixture(&format!("conformance/artefacts/{name}.rules"))).unwrap());
    let clean = files.concat();
    for saved in [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace("  ", "\t"),
        format!("\u{feff}{}", clean.trim_end()),
    ] {
        assert_same(&saved, &clean);
    }
}

#[test]
fn every_mistake_is_reported_in_one_run_and_none_that_merely_follows() {
    let rules = "<a> ::= <b> <c> <dd>\n<b> ::= (\"x\"\n<c> ::= \"y\" @\nfact f = 1 +* 2\nfact g = f\n";
    let error = Pack::from_sources([("test.rules", rules)]).unwrap_err();
    let found: Vec<_> =
        error.diagnostics().iter().map(|report| (report.position().unwrap().0, report.code())).collect();
    assert_eq!(found, [(1, "undefined-name"), (2, "syntax"), (3, "syntax"), (4, "syntax")]);
}
