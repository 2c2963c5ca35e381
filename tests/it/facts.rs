//! Facts, rejections and readings.

use crate::observe::{assert_odds, failure, first, first_json, names, refusal};
use crate::support::{generator, samples};
use rulesmith::{ErrorKind, Value};
use serde_json::json;

#[test]
fn facts_read_each_other_in_any_order_and_mechanical_ones_stand_apart() {
    let rules = "<r> ::= ()\nmechanical grip = if a > 3 then \"two\" else \"one\"\nfact a = z * 2\nfact z = 2";
    let sample = first_json(rules);
    assert_eq!((&sample["facts"], &sample["mechanical"]), (&json!({"a": 4, "z": 2}), &json!({"grip": "two"})));
    assert_eq!(first(rules).fact("grip"), Some(Value::Label("two")));
}

#[test]
fn facts_are_not_defined_in_a_circle() {
    refusal("<r> ::= ()\nfact a = b\nfact b = a + 1\nfact c = a", "cyclic-definition");
    refusal("<r> ::= ()\nfact a = a", "cyclic-definition");
    assert_eq!(first_json("<r> ::= ()\nfact p = count(p in parts: p.group == 0)")["facts"]["p"], 0);
}

const THREE: &str = "symbols A, B, C\n<r> ::= A @ 2 | B | C @ 3\n";

#[test]
fn a_rejected_sample_is_drawn_again_and_the_others_stay() {
    for keyword in ["reject", "unsupported"] {
        let rejecting = generator(&format!("{THREE}fact n = count(p in <C>)\n{keyword} \"no C\" when n > 0"));
        assert_odds(&rejecting, names, &[("A", 2.0), ("B", 1.0)]);
        for (free, kept) in samples(&generator(THREE), 100).zip(samples(&rejecting, 100)) {
            assert_eq!(names(&free) == names(&kept), kept.attempts() == 1);
        }
    }
}

#[test]
fn a_hundred_rejections_are_an_error_that_names_the_seed_the_index_and_the_reasons() {
    let error = failure(&format!("{THREE}reject \"an A\" when any(p in <A>)\nreject \"no A\" when not any(p in <A>)"));
    assert_eq!(error.kind(), ErrorKind::Rejected);
    for words in ["100 attempts", "sample 0", "seed `test`", "× an A (test.rules:3)", "× no A (test.rules:4)"] {
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn a_rejection_shields_the_facts_that_it_does_not_read() {
    let rules = "symbols A\n<r> ::= A?\nfact n = count(p in parts)\nfact each = 6 / n\nreject \"empty\" when n == 0";
    assert_odds(&generator(rules), |sample| sample.fact("each").unwrap().to_string(), &[("6", 1.0)]);
    assert_eq!(
        failure("<r> ::= ()\nfact f = 1 / 0\nfact g = f\nreject \"low\" when not g > 1").kind(),
        ErrorKind::Rules
    );
}

#[test]
fn a_score_is_the_plain_sum_over_the_readings_that_hold() {
    let rules = "<r> ::= ()\nclasses weapon, tool, toy, vessel\n\
                 reading a when true => weapon 0.75, tool 0.25, toy 1\n\
                 reading b when 2 > 1 => weapon 0.75, toy -1\n\
                 reading c when false => weapon 5, vessel 1";
    assert_eq!(first_json(rules)["scores"], json!({"tool": 0.25, "toy": 0, "weapon": 1.5}));
    assert_eq!((first(rules).score("weapon"), first(rules).score("vessel")), (1.5, 0.0));
}

#[test]
fn readings_and_expectations_are_checked_at_load() {
    for (declaration, code) in [
        ("reading a when true => tol 1", "undefined-name"),
        ("reading a when 1 => tool 1", "type-mismatch"),
        ("expect \"x\" for nobody when true => always", "undefined-name"),
        ("expect \"x\" when true => 20%..5%", "out-of-range"),
        ("expect \"x\" when true => 5%..120%", "out-of-range"),
    ] {
        refusal(&format!("<r> ::= ()\nclasses tool\n{declaration}"), code);
    }
}
