//! Captures, and how modifiers fold into their consumer.

use crate::observe::{failure, first_json, refusal};
use crate::support::{generator, samples};
use serde_json::{Value, json};

/// `Top` consumes one modifier for each of these values.
fn folding(fold: &str, values: &[&str]) -> String {
    let symbols: String =
        values.iter().enumerate().map(|(n, value)| format!("symbol M{n} {{ value = {value} }}\n")).collect();
    let uses: String = (0..values.len()).map(|n| format!("M{n} ")).collect();
    format!("{symbols}slot s: {fold}\nsymbols Top\n<a> ::= s:<m> Top\n<m> ::= {uses} ()")
}

#[track_caller]
fn folded(fold: &str, values: &[&str]) -> Value {
    first_json(&folding(fold, values))["parts"][values.len()]["values"]["s"].clone()
}

#[test]
fn mean_is_pairwise_from_the_left() {
    assert_eq!(folded("mean", &["3"]), 3);
    assert_eq!(folded("mean", &["0", "4", "10"]), 6);
    assert_eq!(folded("mean", &["[1, 0]", "[0, 1]", "[0, 1]"]), json!([0.25, 0.75]));
}

#[test]
fn arc_takes_the_shorter_way_round() {
    for (angles, expected) in [
        (&["350", "30"][..], 10),
        (&["30", "350"], 10),
        (&["0", "270"], 315),
        (&["90", "270"], 180),
        (&["270", "90"], 0),
        (&["0", "90", "135"], 90),
        (&["360"], 0),
        (&["-90", "630"], 270),
    ] {
        assert_eq!(folded("arc", angles), expected, "{angles:?}");
    }
}

#[test]
fn list_keeps_all_and_one_takes_the_single_one() {
    assert_eq!(folded("list", &["2", "\"x\"", "[1]"]), json!([2, "x", [1]]));
    assert_eq!(folded("one", &["\"x\""]), "x");
}

#[test]
fn modifiers_that_do_not_fold_are_an_error() {
    for (fold, values) in
        [("mean", ["1", "\"x\""]), ("mean", ["[1]", "[1, 2]"]), ("arc", ["1", "[1]"]), ("one", ["1", "2"])]
    {
        let rules = folding(fold, &values);
        let error = rulesmith::Pack::from_sources([("test.rules", &rules)]).err().unwrap_or_else(|| failure(&rules));
        assert_eq!(error.diagnostics()[0].code(), "type-mismatch");
    }
}

#[test]
fn with_no_modifier_the_value_is_the_default_or_absent() {
    assert_eq!(folded("list", &[]), Value::Null);
    let rules =
        "slot s: mean\nsymbol Half { value = 0.5 }\nsymbol Sun { s else 2..3; twice = s * 2 }\n<a> ::= s:Half? Sun";
    let mut defaults = 0;
    for sample in samples(&generator(rules), 40) {
        let [own, twice] =
            ["s", "twice"].map(|name| sample.parts().next_back().unwrap().value(name).unwrap().as_number().unwrap());
        defaults += usize::from(sample.parts().len() == 1);
        assert!(twice == own * 2.0 && if sample.parts().len() == 1 { (2.0..3.0).contains(&own) } else { own == 0.5 });
    }
    assert!((1..40).contains(&defaults));
}

#[test]
fn a_modifier_gives_its_value_or_a_record_or_its_name_and_names_its_consumer() {
    let sample = first_json(
        "slot outer, other: list\nslot inner: one\nsymbol Red { value = 1 }\nsymbols Plain, Glow, Sky, Loose\n\
         <a> ::= outer:<m> Loose other:Plain outer:Red Sky\n<m> ::= Plain <glow>\n<glow> ::= inner:Red Glow",
    );
    let parts = sample["parts"].as_array().unwrap();
    let consumers: Vec<Option<u64>> = parts.iter().map(|part| part["consumer"].as_u64()).collect();
    assert_eq!(consumers, [Some(6), Some(2), Some(6), None, Some(6), Some(6), None]);
    assert_eq!(
        parts[6]["values"],
        json!({"other": ["Plain"], "outer": ["Plain", {"name": "Glow", "values": {"inner": 1}}, 1]})
    );
}

#[test]
fn a_capture_needs_a_slot_and_a_consumer() {
    refusal("symbols M, Top\n<a> ::= s:M Top", "undefined-name");
    refusal("slot s: list\nsymbols M\n<a> ::= s:M", "missing-consumer");
    refusal("slot s: list\nsymbols M\n<a> ::= s:M <b>\n<b> ::= M", "missing-consumer");
}
