//! `*`, `+`, `?` and `{ }`, their policies, and the budget that overrides them.

use crate::observe::{assert_fits, assert_odds, assert_texts, refusal, tally, text};
use crate::support::{pack, texts};
use rulesmith::{Context, Sample};

#[test]
fn without_a_policy_one_more_is_an_even_chance_up_to_eight() {
    for (sign, least) in [("*", 0), ("+", 1)] {
        let counts = tally(texts(&format!("<a> ::= \"x\"{sign}"), 10_000).iter().map(String::len));
        assert_fits(counts, (least..=8).map(|count| (count, 0.5_f64.powi(count.min(7) as i32))));
    }
    assert_texts(r#"<a> ::= "x"?"#, &[("", 1.0), ("x", 1.0)]);
}

#[test]
fn written_counts_are_even_and_may_pass_eight() {
    assert_texts(r#"<a> ::= "x"{0..2}"#, &[("", 1.0), ("x", 1.0), ("xx", 1.0)]);
    assert_eq!(texts(r#"<a> ::= "x"{20}"#, 1)[0].len(), 20);
}

#[test]
fn each_iteration_is_drawn_anew() {
    assert_texts(r#"<a> ::= ("x" | "y"){2}"#, &[("xx", 1.0), ("xy", 1.0), ("yx", 1.0), ("yy", 1.0)]);
}

#[test]
fn a_policy_makes_its_minimum_and_then_one_more_by_chance() {
    assert_texts("<a> ::= \"x\"*\nrepeat <a> { count = 1..3; more = 0.4 }", &[("x", 0.6), ("xx", 0.24), ("xxx", 0.16)]);
    assert_texts("<a> ::= \"x\"+\nrepeat <a> { count = 0..2; more = 0 }", &[("x", 1.0)]);
    assert_texts("<a> ::= \"x\"*\nrepeat <a> { count = 0..10; more = 1 }", &[("xxxxxxxxxx", 1.0)]);
}

#[test]
fn a_policy_governs_only_the_star_and_plus_written_in_its_rule() {
    let rules =
        "<a> ::= (\"x\"*) \"y\"{1} \"z\"? <b>\n<b> ::= \"w\"*\nrepeat <a> { count = 2 }\nrepeat <b> { count = 3 }";
    assert_texts(rules, &[("xxyzwww", 1.0), ("xxywww", 1.0)]);
}

#[test]
fn the_chance_decays_with_depth_until_nothing_repeats() {
    let rules =
        "start <a>\n<a> ::= \"x\" <b>*\n<b> ::= <a>\nrepeat <a> { count = 0..1; more = 0.8; decay = 0.5; depth = 3 }";
    assert_texts(rules, &[("x", 0.2), ("xx", 0.8 * 0.6), ("xxx", 0.8 * 0.4 * 0.8), ("xxxx", 0.8 * 0.4 * 0.2)]);
}

#[test]
fn depth_counts_the_expansions_around_and_not_those_before() {
    assert_texts("<a> ::= \"(\" <a>* \")\"\nrepeat <a> { count = 2; depth = 2 }", &[("((()())(()()))", 1.0)]);
}

#[test]
fn mistakes_in_a_policy_are_refused() {
    for (entry, code) in [
        ("count = 3..1", "out-of-range"),
        ("count = 0.5", "out-of-range"),
        ("more = 1.5", "out-of-range"),
        ("more = 0..1", "type-mismatch"),
        ("mor = 1", "undefined-name"),
    ] {
        refusal(&format!("<a> ::= \"x\"*\nrepeat <a> {{ {entry} }}"), code);
    }
}

const BUDGET: &str = r#"
attributes craft { skill }
<a> ::= "x"*
repeat <a> { count = 2; more = 0 }
budget craft.skill {
  tier low from 0.1 { repeat <a> { count = 1 } }
  tier middle from 0.3 {}
  tier high from 0.6 { repeat <a> { count = 3..4 } }
}"#;

#[test]
fn the_last_tier_that_the_attribute_reaches_overrides_the_packs_policy() {
    let look = |sample: &Sample| format!("{} {}", sample.tier().unwrap(), text(sample));
    for (skill, expected) in [
        (0.0, &[("low x", 1.0)][..]),
        (0.299, &[("low x", 1.0)]),
        (0.3, &[("middle xx", 1.0)]),
        (1.0, &[("high xxx", 1.0), ("high xxxx", 1.0)]),
    ] {
        assert_odds(&pack(BUDGET).generator(&Context::new().set("craft.skill", skill)).unwrap(), look, expected);
    }
}

#[test]
fn a_pack_has_one_budget() {
    refusal(&format!("{BUDGET}\nbudget craft.skill {{ tier other from 0 {{}} }}"), "duplicate-name");
}
