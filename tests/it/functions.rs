//! The functions on curves, text and parts, and the names `text` and `scores`.

use crate::observe::refusal;
use crate::support::{Project, generator, samples};
use rulesmith::{ErrorKind, Seed};

/// The value of each expression, as a fact of a sample whose text is `Été à Paris`.
#[track_caller]
fn assert_values(cases: &[(&str, &str)]) {
    for (expression, expected) in cases {
        let rules = format!("<a> ::= \"Été à Paris\"\nfact x = {expression}");
        let sample = samples(&generator(&rules), 1).next().unwrap();
        assert_eq!(sample.fact("x").unwrap().to_string(), *expected, "{expression}");
    }
}

#[test]
fn curves_are_straight_between_their_points_and_flat_beyond() {
    assert_values(&[
        ("[clamp(5, 1, 3), clamp(-5, 1, 3), clamp(2, 1, 3)]", "3, 1, 2"),
        (
            "[interpolate(0, [10, 50], [2, 8]), interpolate(30, [10, 50], [2, 8]), interpolate(99, [10, 50], [2, 8])]",
            "2, 5, 8",
        ),
        ("[interpolate(1, [0, 1, 1, 2], [0, 0, 6, 8]), interpolate(1.5, [0, 1, 1, 2], [0, 0, 6, 8])]", "6, 7"),
        ("interpolate(3, [1], [4])", "4"),
    ]);
}

#[test]
fn text_is_measured_searched_and_changed() {
    assert_values(&[
        ("text", "Été à Paris"),
        ("[length(text), length([1, 2])]", "11, 2"),
        ("lower(text)", "été à paris"),
        (r#"[replace(text, "é", "e"), replace("ab", "", "x")]"#, "Éte à Paris, ab"),
        (
            r#"[contains(text, "à"), contains(text, ["x", "Par"]), contains(text, []), contains(text, "paris")]"#,
            "true, true, false, false",
        ),
        (r#"[starts-with(text, "Été"), ends-with(text, ["Été", "Rome"])]"#, "true, false"),
        (
            r#"[lower("AB") == "ab", lower("AB") != lower("Ab"), lower(text) in ["x", "été à paris"]]"#,
            "true, false, true",
        ),
    ]);
}

#[test]
fn a_rejection_reads_the_text_of_each_attempt() {
    let rules = "<a> ::= \"ox\" | \"badger\"\nreject \"long\" when length(text) > 2";
    assert!(samples(&generator(rules), 40).all(|sample| sample.text() == "ox"));
}

#[test]
fn made_text_reaches_json_and_surveys() {
    let project = Project::new().with("a.rules", "<a> ::= \"\\\"Ox\\\"\"\nfact small = lower(text)");
    assert_eq!(project.run("generate a.rules --format jsonl").exits(0).json()["facts"]["small"], "\"ox\"");
    assert!(project.run("survey a.rules -n 50 --format json").exits(0).stdout.contains(r#"\"ox\""#));
}

#[test]
fn together_sees_groups_behind_a_value_of_that_name() {
    let rules = "symbol A { group = 7 }\nsymbols B\ngroup <g>\n<all> ::= <g> <g>\n<g> ::= A B
fact pairs = sum(a in <A>: count(b in <B>: together(a, b)))";
    assert_eq!(samples(&generator(rules), 1).next().unwrap().fact("pairs").unwrap().as_number(), Some(2.0));
}

#[test]
fn expectations_read_scores_and_facts_do_not() {
    let rules = "<a> ::= \"x\"\nclasses tool, toy\nreading r when true => tool 2\n";
    let claim = "expect \"scored\" when scores.tool == 2 and scores.toy == 0 => always";
    Project::new().with("a.rules", format!("{rules}{claim}")).run("test a.rules").exits(0);
    refusal(&format!("{rules}fact f = scores.tool"), "type-mismatch");
}

#[test]
fn a_declared_name_wins_over_a_built_in_one() {
    let rules = "input text: 0..9 = 4\n<a> ::= \"x\"\nfact scores = text + 1\nfact length = scores";
    assert_eq!(samples(&generator(rules), 1).next().unwrap().fact("length").unwrap().as_number(), Some(5.0));
}

#[test]
fn mistakes_in_calls_are_explained() {
    let fact = |expression: &str| format!("<a> ::= \"x\"\nfact f = {expression}");
    assert!(refusal(&fact("clamp(1, 2)"), "type-mismatch").help().unwrap().contains("clamp(x, low, high)"));
    refusal(&fact("lower(3)"), "type-mismatch");
    refusal(&fact("contains(text, [1])"), "type-mismatch");
    refusal(&fact("interpolate(1, [2, 1], [0, 1])"), "out-of-range");
    refusal(&fact("interpolate(1, [1, 2], [0])"), "out-of-range");
    refusal("<a> ::= \"x\" if text == \"y\" | \"z\"", "type-mismatch");
}

#[test]
fn text_that_grows_without_end_meets_the_limit() {
    let growing =
        (0..5).fold("text".to_owned(), |inner, _| format!("replace({inner}, \"x\", \"{}\")", "x".repeat(300)));
    let error = generator(&format!("<a> ::= \"xxx\"\nfact f = {growing}")).sample(&Seed::new("1"), 0).unwrap_err();
    assert!(error.kind() == ErrorKind::Limit && error.to_string().contains("64 MiB"), "{error}");
}
