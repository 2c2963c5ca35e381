//! Inputs, guards, and alternatives that a context can't finish.

use crate::observe::{assert_odds, assert_texts, first_json, refusal, text};
use crate::support::pack;
use rulesmith::{Context, ErrorKind};

const LEVEL: &str = "input level: whole 1..20 = 3\n";

#[track_caller]
fn assert_at_level(rules: &str, level: f64, expected: &[(&str, f64)]) {
    assert_odds(
        &pack(&format!("{LEVEL}{rules}")).generator(&Context::new().set("level", level)).unwrap(),
        text,
        expected,
    );
}

#[test]
fn a_guard_shuts_an_alternative_off() {
    let rules = r#"<a> ::= "common" @ 3 | "rare" @ 1 if level >= 10"#;
    assert_at_level(rules, 9.0, &[("common", 1.0)]);
    assert_at_level(rules, 10.0, &[("common", 3.0), ("rare", 1.0)]);
}

#[test]
fn expressions_read_inputs_at_their_defaults() {
    let sample = first_json(&format!(
        "{LEVEL}input luck: -1..1\nsymbol S {{ level = level * 2 }}\n<a> ::= S\nfact f = level + luck"
    ));
    assert_eq!(sample["parts"][0]["values"]["level"], 6);
    assert_eq!(sample["facts"]["f"], 2);
}

#[test]
fn what_cannot_be_finished_is_not_drawn() {
    let rules = "<a> ::= \"x\" | \"y\" <b> @ 5 | \"z\" <b>* <b>?\n<b> ::= <c>\n<c> ::= \"!\" if level > 5";
    assert_at_level(rules, 1.0, &[("x", 1.0), ("z", 1.0)]);
    assert_texts("unsupported Moon \"no moons\"\n<a> ::= \"x\" | \"y\" Moon", &[("x", 1.0)]);
    assert_at_level(
        "symbol S { v: a if level > 5 }\n<a> ::= \"x\" | \"y\" S | \"z\" <S v=a>",
        1.0,
        &[("x", 1.0), ("z", 1.0)],
    );
}

#[test]
fn a_start_that_cannot_be_finished_is_an_error_of_that_context() {
    let rules = pack(&format!("{LEVEL}<a> ::= \"x\" if level < 5"));
    let error = rules.generator(&Context::new().set("level", 5.0)).unwrap_err();
    assert_eq!(error.diagnostics()[0].code(), "never-finishes");
}

#[test]
fn a_guard_never_reads_a_culture_or_the_finished_sample() {
    refusal("attributes tech { forge }\n<a> ::= () | \"x\" if tech.forge > 0.5", "undefined-name");
    refusal("tags metal\n<a> ::= () | \"x\" if metal > 1", "undefined-name");
    refusal("fact f = 1\n<a> ::= () | \"x\" if f > 0", "undefined-name");
    refusal("<a> ::= () | \"x\" if count(p in parts) > 0", "type-mismatch");
    refusal(&format!("{LEVEL}<a> ::= () | \"x\" if level"), "type-mismatch");
}

#[test]
fn an_input_keeps_to_its_range() {
    let rules = pack(&format!("{LEVEL}<a> ::= ()"));
    for value in [0.0, 21.0, 1.5, f64::NAN, f64::INFINITY] {
        let error = rules.generator(&Context::new().set("level", value)).unwrap_err();
        assert_eq!((error.kind(), error.help()), (ErrorKind::Usage, Some("give a whole number from 1 to 20")));
    }
    assert!(rules.generator(&Context::new().set("level", 20.0)).is_ok());
    for input in ["1..5 = 6", "5..1", "whole 0..1.5"] {
        refusal(&format!("input n: {input}\n<a> ::= ()"), "out-of-range");
    }
}

#[test]
fn a_start_that_cannot_be_finished_is_told_the_remedy_for_its_own_cause() {
    for (rules, remedy) in [
        ("input n: 1..5\n<a> ::= \"x\" if n > 2", "set the inputs"),
        ("<a> ::= \"x\" @ never", "in place of `never`"),
        ("<a> ::= <b>\n<b> ::= \"x\"\n<b> -= \"x\"", "put one back"),
    ] {
        let error = crate::support::pack(rules).generator(&rulesmith::Context::new()).err().unwrap();
        let help = error.diagnostics()[0].help().unwrap();
        assert!(help.contains(remedy) && help.matches(", or ").count() == 1, "{help}");
    }
}
