//! The one rule of failure: what can't be finished is taken back, and its rule picks again.

use crate::support::{generator, samples, texts};
use rulesmith::{ErrorKind, Run, Sample, Seed};
use serde_json::json;

/// `<shut>` is never open, which only shows once `Coin` has been drawn.
const SHUT: &str = "symbol Coin { side: heads | tails @ never }\n<shut> ::= \"?\" if Coin.side == \"tails\"\n";

fn share_of(rules: &str, text: &str) -> f64 {
    texts(rules, 40_000).iter().filter(|drawn| *drawn == text).count() as f64 / 40_000.0
}

fn names(sample: &Sample) -> Vec<&str> {
    sample.parts().map(|part| part.name()).collect()
}

#[test]
fn a_base_with_no_unique_still_drops() {
    let rules = r#"
        symbol Base { kind: sword @ 3 | club @ 2 }
        symbols Normal
        symbol Unique { name: edge if Base.kind == "sword" }
        <kill> ::= () | Base (Normal | Unique) "drop"
    "#;
    assert!((share_of(rules, "drop") - 0.5).abs() < 0.01);
    assert!(samples(&generator(rules), 2_000).all(|sample| sample.attempts() == 1));
}

#[test]
fn what_is_taken_back_leaves_no_trace() {
    let rules = format!(
        r#"{SHUT}
        start <s>
        symbols A, B
        joins tied
        group <lost>
        once <gift>
        unique <word>
        <s> ::= Coin $name = "kept" tied (<lost> @ 100% | B) " <$name> <gift> <word><word>"
        <lost> ::= A tied A "lost" $name = "lost" <gift> <word> <shut>
        <gift> ::= "gift"
        <word> ::= "a" | "b"
        "#
    );
    for sample in samples(&generator(&rules), 50) {
        assert!([" kept gift ab", " kept gift ba"].contains(&sample.text()), "{sample:?}");
        assert_eq!((names(&sample), sample.attempts()), (vec!["Coin", "B"], 1));
        assert_eq!(Vec::from_iter(sample.joins().map(|join| (join.from().id(), join.to().id()))), [(0, 1)]);
        assert!(sample.parts().all(|part| part.group() == 0));
    }
}

#[test]
fn a_run_keeps_nothing_that_was_taken_back() {
    let rules = format!(
        "{SHUT}start <s>\nonce <relic> within run\n<s> ::= Coin (<relic> <shut> @ 100% | \"none\")\n<relic> ::= \"crown\""
    );
    let mut run = Run::new(&Seed::new(1));
    assert_eq!(run.next(&generator(&rules)).unwrap().text(), "none");
    assert!(!run.to_json().contains("relic"), "{}", run.to_json());
}

#[test]
fn a_repetition_stops_at_an_iteration_that_is_shut() {
    let rules = |count: &str| {
        let steps = "symbol First { n = 0 }\nsymbol Step { n = if Step.n > 0 then Step.n + 1 else 1 }";
        format!(
            "{steps}\n<s> ::= First (<step>{count} @ 100% | \"short\")\n<step> ::= Step <fits>\n<fits> ::= \"x\" if Step.n <= 3"
        )
    };
    assert!(texts(&rules("{2..9}"), 200).iter().all(|text| text == "xx" || text == "xxx"));
    assert!(samples(&generator(&rules("{3..9}")), 50).all(|sample| sample.parts().len() == 4));
    assert!(texts(&rules("{4..9}"), 50).iter().all(|text| text == "short"));
}

#[test]
fn a_share_stays_that_share_whatever_else_is_shut() {
    let share = |alternatives: &str| share_of(&format!("{SHUT}start <s>\n<s> ::= Coin ({alternatives})"), "gem");
    for (alternatives, expected) in [
        (r#""gem" @ 10% | <shut> | "junk""#, 0.1),
        (r#""gem" @ 10% | <shut> @ 40% | "junk""#, 0.1),
        (r#""gem" @ 80% | <shut> @ 80% | "junk""#, 0.8),
        (r#""gem" @ 100% | <shut> @ 100% | "junk""#, 1.0),
        (r#""gem" @ 10% | <shut>"#, 1.0),
        (r#""gem" | <shut> @ 5 | "junk" @ 3"#, 0.25),
    ] {
        assert!((share(alternatives) - expected).abs() < 0.01, "{alternatives}: {}", share(alternatives));
    }
}

#[test]
fn only_a_start_that_is_shut_rejects_the_attempt() {
    let rules = "symbol Coin { side: heads | tails }\n<s> ::= Coin (\"tails\" if Coin.side == \"tails\")";
    let attempts: u32 = samples(&generator(rules), 2_000).map(|sample| sample.attempts()).sum();
    assert!((3_800..4_200).contains(&attempts), "{attempts}");
}

#[test]
fn a_new_share_in_a_description_takes_only_its_own_picks() {
    let described = |added: &str| {
        let rules =
            format!("<s> ::= ()\ndescribe <d>\n<d> ::= \"a\" | \"b\" @ 2 | \"c\" | \"d\" @ 5{added}\nstart <s>");
        let generator = generator(&rules);
        Vec::from_iter(samples(&generator, 2_000).map(|sample| generator.describe(&sample, "d").unwrap()))
    };
    let (before, after) = (described(""), described(" | \"new\" @ 10%"));
    assert!(before.iter().zip(&after).all(|(before, after)| before == after || after == "new"));
    assert!((150..250).contains(&after.iter().filter(|text| *text == "new").count()));
}

#[test]
fn fallbacks_that_multiply_meet_a_limit() {
    let levels: String = (0..40).map(|n| format!("<r{n}> ::= \"a\" <r{0}> | \"b\" <r{0}>\n", n + 1)).collect();
    let generator = generator(&format!("{SHUT}start <s>\n<s> ::= Coin <r0>\n{levels}<r40> ::= <shut>"));
    assert_eq!(generator.sample(&Seed::new(1), 0).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_trace_shows_what_was_taken_back_and_nothing_within_it() {
    let rules = format!("{SHUT}start <s>\nsymbols A\n<s> ::= Coin (A <shut> @ 100% | \"other\")");
    let trace = json!(generator(&rules).trace(&Seed::new(1), 0));
    let steps = trace["steps"].as_array().unwrap();
    let shut = steps.iter().find(|step| step["step"] == "shut").unwrap();
    assert_eq!(shut["alternative"], "A <shut>");
    assert_eq!(shut["reason"], "guards shut every alternative of <shut>");
    assert!(steps.iter().all(|step| step["name"] != "A"), "{trace}");
}

#[test]
fn a_trace_shows_each_of_several_alternatives_that_were_shut() {
    let rules = format!("{SHUT}start <s>\n<s> ::= Coin (\"a\" <shut> @ 100% | \"b\" <shut> @ 100% | \"other\")");
    let trace = json!(generator(&rules).trace(&Seed::new(1), 0));
    assert_eq!(trace["steps"].as_array().unwrap().iter().filter(|step| step["step"] == "shut").count(), 2, "{trace}");
}
