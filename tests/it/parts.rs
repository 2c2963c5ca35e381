//! The values of forms and symbols, and the joins between them.

use crate::observe::{assert_odds, first, first_json, refusal};
use crate::support::{generator, pack, samples};
use rulesmith::{Context, Sample};
use serde_json::json;

fn value(sample: &Sample, name: &str) -> String {
    sample.parts().next().unwrap().value(name).unwrap().to_string()
}

#[test]
fn options_are_weighted_like_any_rule() {
    let rules =
        pack("attributes s { war }\nform <f> { edge: none @ 2 | single @ 1, s.war *4 | \"two words\" }\n<a> ::= <f>");
    let generator = rules.generator(&Context::new().set("s.war", 1.0)).unwrap();
    assert_odds(&generator, |sample| value(sample, "edge"), &[("none", 2.0), ("single", 4.0), ("two words", 1.0)]);
}

#[test]
fn a_whole_range_includes_both_ends() {
    let generator = generator("symbol S { n: whole -1..1 }\n<a> ::= S");
    assert_odds(&generator, |sample| value(sample, "n"), &[("-1", 1.0), ("0", 1.0), ("1", 1.0)]);
}

#[test]
fn a_range_leaves_out_its_upper_end_even_when_rounding_would_reach_it() {
    let generator = generator("symbol S { x: 1..1.0000000000000002 }\n<a> ::= S");
    assert_odds(&generator, |sample| value(sample, "x"), &[("1", 1.0)]);
}

#[test]
fn computed_values_read_others_in_any_order_and_draw_their_ranges() {
    let rules = "form <f> { twice = major * 2; major = match length { short: 4, long: 10..20 }; length: short | long }\n<a> ::= <f>";
    let look = |sample: &Sample| {
        let [major, twice] = ["major", "twice"].map(|name| value(sample, name).parse::<f64>().unwrap());
        assert_eq!(twice, major * 2.0);
        format!("{} {}", value(sample, "length"), (major / 5.0).floor())
    };
    assert_odds(&generator(rules), look, &[("short 0", 2.0), ("long 2", 1.0), ("long 3", 1.0)]);
}

#[test]
fn a_use_fixes_drawn_values_and_moves_no_others() {
    const FORM: &str =
        "form <f> { size: small | large; n: whole 1..9; w: 0..1; span = match size { small: 1, large: 2 } }\n";
    let (free, fixed) =
        (generator(&format!("{FORM}<a> ::= <f>")), generator(&format!("{FORM}<a> ::= <f size=large n=3>")));
    for (free, fixed) in samples(&free, 20).zip(samples(&fixed, 20)) {
        assert_eq!(["size", "n", "span", "w"].map(|name| value(&fixed, name)), ["large", "3", "2", &value(&free, "w")]);
    }
    for (wrong, code) in [
        ("size=larg", "unknown-label"),
        ("siz=large", "undefined-name"),
        ("n=10", "out-of-range"),
        ("span=1", "type-mismatch"),
    ] {
        refusal(&format!("{FORM}<a> ::= <f {wrong}>"), code);
    }
}

#[test]
fn values_keep_their_types() {
    let sample = first_json("symbol S { a: true; b: 7; c = [1, 0.5]; d = \"x\"; e = -0 }\nsymbols T\n<r> ::= S T");
    assert_eq!(sample["parts"][0]["values"], json!({"a": true, "b": 7, "c": [1, 0.5], "d": "x", "e": 0}));
    assert_eq!(sample["parts"][1], json!({"id": 1, "name": "T", "group": 0, "values": {}}));
}

#[test]
fn mistakes_in_values_are_refused() {
    for (body, code) in
        [("a = b; b = a", "cyclic-definition"), ("a = 1; a = 2", "duplicate-name"), ("a: 2..1", "out-of-range")]
    {
        refusal(&format!("symbol S {{ {body} }}\n<r> ::= S"), code);
    }
}

#[track_caller]
fn joins(rules: &str) -> String {
    let sample = first(&format!("symbols A, B, C, D\njoins j, k\npattern three = 3\nstart <a>\n{rules}"));
    let joins = sample.joins().map(|join| format!("{}{}{}", join.from().id(), join.kind(), join.to().id()));
    joins.collect::<Vec<_>>().join(" ")
}

#[test]
fn a_join_links_the_first_part_of_the_nearest_expansion_that_has_one() {
    assert_eq!(joins("<a> ::= A B j C k D"), "0j2 0k3");
    assert_eq!(joins("<a> ::= A <link> <b> k D\n<link> ::= j\n<b> ::= B k C"), "0j1 1k2 0k3");
    assert_eq!(joins("<a> ::= <b> j <b>\n<b> ::= A B"), "0j2");
    assert_eq!(joins("<a> ::= A [j B]{2}"), "0j1 0j2");
    assert_eq!(joins("<a> ::= A (B j C)"), "1j2");
    assert_eq!(joins("<a> ::= A j k \"text\" B"), "0j1 0k1");
}

#[test]
fn a_join_reaches_each_copy_of_an_arrangement() {
    assert_eq!(joins("<a> ::= A j B+ as three k C"), "0j1 0j2 0j3 0k4");
    assert_eq!(joins("<a> ::= A j <b>\n<b> ::= B+ as three"), "0j1 0j2 0j3");
    assert_eq!(joins("<a> ::= A j (B k C)+ as three"), "0j1 1k2 0j3 3k4 0j5 5k6");
}

#[test]
fn a_join_with_nothing_to_link_is_dropped() {
    assert_eq!(joins("<a> ::= j A"), "");
    assert_eq!(joins("<a> ::= A j"), "");
    assert_eq!(joins("<a> ::= <b> <b>\n<b> ::= A j"), "");
}
