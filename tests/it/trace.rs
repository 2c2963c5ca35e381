//! `generate --trace`

use crate::support::{Project, generator};
use rulesmith::{ErrorKind, Seed};
use serde_json::{Value, json};

const RULES: &str = "pattern row = 3..4
form <stud> { size: small @ 3 | big; shine: dull | bright }
<s> ::= <word>{1..2} <stud>+ as row
<word> ::=
  | \"a\" @ 1 | \"a\" @ 2
  | \"b\"
reject \"no big studs\" when any(p in <stud>: p.size == \"big\")
";

#[test]
fn a_trace_gives_every_choice_of_the_same_sample() {
    let project = Project::new().with("a.rules", RULES);
    let plain = project.run("generate a.rules --seed 1 -n 40 --format jsonl").exits(0).json_lines();
    let traced = project.run("generate a.rules --seed 1 -n 40 --format jsonl --trace").exits(0).json_lines();
    assert_eq!(project.run("generate a.rules --seed 1 -n 40 --format json --trace").json(), json!(traced));
    assert!(plain.iter().any(|sample| sample["attempts"] != 1));
    for (plain, mut traced) in plain.into_iter().zip(traced) {
        let trace = traced.as_object_mut().unwrap().remove("trace").unwrap();
        assert_eq!(traced, plain);
        let rejection = |attempt| json!({"attempt": attempt, "reason": "no big studs", "file": "a.rules", "line": 7});
        assert_eq!(trace["rejected"], (1..plain["attempts"].as_u64().unwrap()).map(rejection).collect::<Value>());

        let steps = |key: &'static str, value: &'static str| {
            trace["steps"].as_array().unwrap().iter().filter(move |step| step[key] == value)
        };
        let word = |step: &Value| match (step["chance"].as_f64().unwrap(), step["line"].as_u64().unwrap()) {
            (0.75, 5) => 'a',
            (0.25, 6) => 'b',
            other => panic!("{other:?}"),
        };
        assert_eq!(plain["text"], steps("rule", "<word>").map(word).collect::<String>());
        assert_eq!(steps("step", "repeat").next().unwrap()["count"], plain["text"].as_str().unwrap().len());
        assert_eq!(steps("step", "arrange").next().unwrap()["count"], plain["arrangements"][0]["count"]);
        let last: Vec<&Value> =
            trace["steps"].as_array().unwrap().iter().rev().take(3).map(|step| &step["name"]).collect();
        assert_eq!(last, ["shine", "size", "stud"]);
    }
}

#[test]
fn the_outline_shows_lines_and_chances() {
    let project = Project::new().with("pack/a.rules", RULES);
    let shown = project.run("generate pack --seed 1 -n 20 --trace").exits(0).stdout;
    let flat = shown.split_whitespace().collect::<Vec<_>>().join(" ");
    for words in [" a.rules:6 25.0% <word> → \"b\"", "75.0% size: small", "attempt 1 rejected: no big studs"] {
        assert!(flat.contains(words), "no {words:?} in:\n{shown}");
    }
    let text = project.run("generate pack --seed 1 --format text --trace").says("size: small");
    assert_eq!(text.stdout, project.run("generate pack --seed 1 --format text").stdout);
}

#[test]
fn a_sample_that_fails_still_has_a_trace() {
    let trace = generator("<s> ::= \"a\"\nreject \"always\" when true").trace(&Seed::new(1), 0);
    assert_eq!(trace.sample().unwrap_err().kind(), ErrorKind::Rejected);
    let json = serde_json::to_value(&trace).unwrap();
    assert_eq!([&json["rejected"], &json["steps"]].map(|list| list.as_array().unwrap().len()), [100, 1]);
}

#[test]
fn a_long_chain_is_traced_in_linear_space() {
    let chain: String = (0..20_000).map(|rule| format!("<r{rule}> ::= <r{}>\n", rule + 1)).collect();
    let run = Project::new()
        .with("a.rules", chain + "<r20000> ::= \"end\"")
        .run("generate a.rules --seed 1 --trace")
        .exits(0);
    assert!(run.stdout.ends_with("<r20000> → \"end\"\n") && run.stdout.len() < 20_000 * 120);
}

#[test]
fn brackets_are_told_apart_in_traces_surveys_and_diffs() {
    let rules = |weight| format!("symbols A, B, C\n<s> ::= [A] (B | () @ {weight}) (C | () @ never)");
    let project = Project::new().with("a.rules", rules(1)).with("b.rules", rules(3));
    let trace = project.run("generate a.rules --seed 1 -n 30 --trace").exits(0).stdout;
    for row in ["[A] → taken", "[A] → ()", "(B | () @ 1) → B", "(B | () @ 1) → ()"] {
        assert!(trace.contains(row), "no {row:?} in:\n{trace}");
    }
    assert!(project.run("survey a.rules --seed 1 -n 200").exits(0).stdout.contains("<s> (C | () @ never)"));
    assert_eq!(project.run("diff a.rules b.rules -n 1 --format json").json()["moved"][0]["rule"], "<s> (B | () @ 3)");
}
