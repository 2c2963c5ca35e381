//! What expressions compute, and which are refused.

use crate::observe::{failure, first_json, refusal};
use serde_json::{Value, json};

/// A rod, with three discs pinned to it, and a bead.
const SHAPE: &str = "
form <rod> { span = 10; edge: single | none @ never; worn = true }
form <disc> { span = 2 }
form <absent> { span = 1 }
symbols Bead
joins pinned, tied
pattern ring = 3
pattern row = 9
<a> ::= <rod> pinned <disc>+ as ring Bead
fact f = ";

#[track_caller]
fn assert_values(cases: &[(&str, Value)]) {
    for (expression, expected) in cases {
        assert_eq!(first_json(&format!("{SHAPE}{expression}"))["facts"]["f"], *expected, "{expression}");
    }
}

#[test]
fn arithmetic_has_the_usual_precedence() {
    assert_values(&[
        ("1 + 2 * 3 - 4 / 8", json!(6.5)),
        ("10 - 3 - 2", json!(5)),
        ("12 / 3 / 2", json!(2)),
        ("(1 + 2) * -3", json!(-9)),
        ("- -2 - -1e1", json!(12)),
        ("0.1 + 0.2", json!(0.1 + 0.2)),
        ("[min(3, 1, 2), max(3, 4), abs(-2), floor(-1.5), sqrt(9)]", json!([1, 4, 2, -2, 3])),
        ("[round(2.5), round(-2.5), round(-0.4)]", json!([3, -3, 0])),
    ]);
}

#[test]
fn comparisons_bind_tighter_than_not_and_or() {
    assert_values(&[
        ("[1 < 2, 2 <= 2, 2 > 2, 1 >= 2, 1 + 1 == 2, 1 != 1]", json!([true, true, false, false, true, false])),
        ("true or true and false", json!(true)),
        ("not false and false", json!(false)),
        ("not 1 > 2", json!(true)),
        ("not not true", json!(true)),
        (r#"["a" in ["a", "b"], 3 in [1, 2], 1 in [], [1] in [[1], [2]]]"#, json!([true, false, false, true])),
    ]);
}

#[test]
fn only_the_branch_that_is_taken_is_computed() {
    assert_values(&[
        ("if false then 1 / 0 else if true then 2 else 3", json!(2)),
        ("if true then if false then 1 else 2 else 3", json!(2)),
        ("1 + if true then 1 else 2 + 10", json!(2)),
        ("false and 1 / 0 > 1 or true or 1 / 0 > 1", json!(true)),
        (r#"match 1 + 1 { _: "other", 1 | 2: "few", 3: "three" }"#, json!("few")),
        ("match 1 > 2 { true: 1 / 0, false: 5 }", json!(5)),
    ]);
}

#[test]
fn aggregates_go_over_parts_joins_and_arrangements() {
    assert_values(&[
        ("[count(p in parts), count(p in <disc>), count(j in joins), count(a in arrangements)]", json!([5, 3, 3, 1])),
        ("[count(p in parts where p.span > 5), count(p in parts: p.span < 5), count(p in <Bead>)]", json!([1, 3, 1])),
        ("[sum(p in parts: p.span), min(p in parts: p.span), max(p in parts: -p.span)]", json!([16, 2, -2])),
        ("sum(p in parts where p is <disc>: p.span * p.copies)", json!(18)),
        (
            "[any(p in parts: p.span == 2), all(p in <disc>: p.span == 2), any(p in <absent>)]",
            json!([true, true, false]),
        ),
        ("count(p in parts: any(q in parts: q.span > p.span))", json!(3)),
    ]);
}

#[test]
fn parts_joins_and_arrangements_have_members() {
    assert_values(&[
        (r#"count(p in parts: p.name == "Bead" and p.group == 0 and p.copies == 1)"#, json!(1)),
        (r#"all(j in joins: j.kind == "pinned" and j.from is <rod> and j.to.span == 2)"#, json!(true)),
        (r#"any(a in arrangements: a.pattern == "ring" and a.count == 3 and a.first is <disc>)"#, json!(true)),
        ("sum(a in arrangements: a.host.span)", json!(10)),
    ]);
}

#[test]
fn a_missing_value_compares_false_and_is_skipped() {
    assert_values(&[
        (r#"[count(p in parts: p.edge == "single"), count(p in parts: p.edge != "none")]"#, json!([1, 1])),
        (r#"count(p in parts: p.edge in ["single", "none"])"#, json!(1)),
        ("count(p in parts: not p.span > 5)", json!(4)),
        ("[all(p in parts: p.span > 0), all(p in parts: p.worn)]", json!([false, true])),
        ("[min(p in parts: p.span + 1), min(p in parts: max(p.span, 1))]", json!([3, 2])),
        ("sum(p in parts: match p.edge { single: 1, _: 10 })", json!(1)),
        ("[min(p in <absent>: p.span), max(p in <absent>: p.span), sum(p in <absent>: p.span)]", json!([0, 0, 0])),
        ("all(p in <absent>: false)", json!(true)),
    ]);
}

#[test]
fn a_result_that_is_not_finite_is_an_error_with_its_place() {
    for expression in ["1 / 0", "0 / 0", "sqrt(-1)", "1e308 * 10", "1 / (1 / 0)", "sum(p in parts: 1e308)"] {
        let error = failure(&format!("{SHAPE}{expression}"));
        let report = &error.diagnostics()[0];
        assert_eq!((report.code(), report.position().unwrap().0), ("out-of-range", 10), "{expression}");
        assert!(report.message().contains("sample 0 of seed `test`"));
    }
}

#[test]
fn types_names_and_labels_are_checked_at_load() {
    for (expression, code, hint) in [
        (r#"any(p in <rod>: p.edge == "singel")"#, "unknown-label", "`single`"),
        (r#"any(p in parts: "singel" != p.edge)"#, "unknown-label", "`single`"),
        (r#"any(p in parts: p.edge in ["none", "singel"])"#, "unknown-label", "`single`"),
        (r#"any(j in joins: j.kind == "pined")"#, "unknown-label", "`pinned`"),
        (r#"any(a in arrangements: a.pattern == "rng")"#, "unknown-label", "`ring`"),
        (r#"any(p in parts: p.name == "rodd")"#, "unknown-label", "`rod`"),
        ("any(p in parts: p.edge == single)", "undefined-name", "quotes"),
        ("sum(p in parts: p.spam)", "undefined-name", "`span`"),
        ("any(p in <disc>: p.worn)", "undefined-name", "`span`"),
        ("count(p in prts)", "undefined-name", "`parts`"),
        ("flor(1)", "undefined-name", "`floor`"),
        ("sum(p in <rod>: match p.edge { single: 1 })", "incomplete-match", "`_"),
        ("match 1 { 1: 1 }", "incomplete-match", "`_"),
        ("sum(p in <rod>: p.edge)", "type-mismatch", "match"),
        ("1 + true", "type-mismatch", "if"),
        ("if 1 then 1 else 2", "type-mismatch", "compare"),
        (r#"if true then 1 else "x""#, "type-mismatch", "same kind"),
        ("1..2", "type-mismatch", "drawn"),
        ("1 < 2 < 3", "syntax", "and"),
        ("if true then 1", "syntax", "else"),
    ] {
        let report = refusal(&format!("{SHAPE}{expression}"), code);
        assert!(report.help().unwrap().contains(hint), "{expression}: {:?}", report.help());
    }
}

#[test]
fn labels_are_checked_where_a_value_has_no_one_type() {
    let rules = "symbol A { size: small; kept: true }\nsymbol B { size = 2; kept = 0 }\nsymbol Red { value = \"red\" }\n\
                 slot hue: one\nslot hues: list\n<r> ::= A hue:Red hues:Pip B\nsymbols Pip\nfact f = count(p in parts: ";
    for (condition, right, slip) in [
        ("p.size == \"?\"", "small", "smal"),
        ("p.hue in [\"?\"]", "red", "rde"),
        ("\"?\" in p.hues", "Pip", "Pipp"),
        ("match p.size { ?: true, _: false }", "small", "smal"),
        ("match p.kept { ?: true, _: false }", "true", "ture"),
    ] {
        assert_eq!(first_json(&format!("{rules}{})", condition.replace('?', right)))["facts"]["f"], 1, "{condition}");
        refusal(&format!("{rules}{})", condition.replace('?', slip)), "unknown-label");
    }
}
