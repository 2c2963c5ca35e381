//! `|=` and `-=`.

use crate::observe::{assert_texts, first, refusal};
use crate::support::{samples, texts};
use rulesmith::{Context, Pack};

#[test]
fn an_addition_is_as_if_written_in_the_rule_whichever_file_comes_first() {
    for name in ["a.rules", "z.rules"] {
        let pack =
            Pack::from_sources([("m.rules", r#"<a> ::= "x" | "y""#), (name, r#"<a> |= "z" @ 2 | "w""#)]).unwrap();
        let amended = samples(&pack.generator(&Context::new()).unwrap(), 100).map(|sample| sample.text().to_owned());
        assert!(amended.eq(texts(r#"<a> ::= "w" | "x" | "y" | "z" @ 2"#, 100)));
    }
}

#[test]
fn a_removal_ignores_weights_guards_and_spacing() {
    assert_texts("<a> ::= \"x\" ( \"p\" @ 2 | \"q\" ) @ 5 if true | \"y\"\n<a> -= \"x\"(\"q\"|\"p\")", &[("y", 1.0)]);
}

#[test]
fn removing_and_adding_reweights_in_either_order() {
    for amendments in ["<a> -= \"x\"\n<a> |= \"x\" @ 3", "<a> |= \"x\" @ 3\n<a> -= \"x\""] {
        assert_texts(&format!("<a> ::= \"x\" @ 9 | \"y\"\n{amendments}"), &[("x", 3.0), ("y", 1.0)]);
    }
}

#[test]
fn two_mods_may_remove_the_same_alternative() {
    assert_texts("<a> ::= \"x\" | \"y\"\n<a> -= \"x\"\n<a> -= \"x\"", &[("y", 1.0)]);
}

#[test]
fn ranks_are_resolved_after_amendments() {
    let rules = "<a> ::= \"x\" @ rank 0 | \"y\" @ rank 1\n<a> |= \"z\" @ rank 1 | \"w\" @ rank 1";
    assert_texts(rules, &[("x", 4.0), ("y", 1.0), ("z", 1.0), ("w", 1.0)]);
}

#[test]
fn a_rule_cut_loose_does_not_become_a_second_start() {
    assert_eq!(first("<a> ::= <b> | \"y\"\n<b> ::= \"x\"\n<a> -= <b>").text(), "y");
}

#[test]
fn amending_what_is_not_there_is_an_error() {
    refusal("<a> ::= \"x\"\n<b> |= \"y\"", "undefined-name");
    refusal("<a> ::= \"x\"\n<a> -= \"y\"", "undefined-name");
    assert!(refusal("<a> ::= \"x\"\n<a> ::= \"y\"", "duplicate-name").help().unwrap().contains("|="));
}
