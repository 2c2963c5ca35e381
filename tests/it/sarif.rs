//! What a code host needs of `check --format sarif`.

use crate::support::Project;
use serde_json::{Value, json};

fn run_of(project: &Project, arguments: &str) -> Value {
    project.run(&format!("check {arguments} --format sarif")).json()["runs"][0].take()
}

/// Every `uri` anywhere within.
fn uris(value: &Value) -> Vec<&str> {
    match value {
        Value::Array(items) => items.iter().flat_map(uris).collect(),
        Value::Object(members) => members.values().flat_map(uris).chain(value["uri"].as_str()).collect(),
        _ => Vec::new(),
    }
}

#[test]
fn a_report_with_no_place_is_put_at_the_top_of_a_file() {
    let run = run_of(&Project::new().with("a.rules", "# nothing yet"), "a.rules");
    assert_eq!(run["results"][0]["ruleId"], "missing-start");
    let place = &run["results"][0]["locations"][0]["physicalLocation"];
    assert_eq!((uris(place), &place["region"]["startLine"]), (vec!["a.rules"], &json!(1)));
}

#[test]
fn braces_are_doubled_in_messages() {
    let run = run_of(&Project::new().with("a.rules", "symbol A { n: 1..2\n<s> ::= A"), "a.rules");
    let texts = [&run["results"][0]["message"]["text"], &run["tool"]["driver"]["rules"][0]["help"]["markdown"]];
    assert!(texts[0].as_str().unwrap().contains("{{") || texts[0].as_str().unwrap().contains("}}"), "{}", texts[0]);
    for text in texts {
        assert!(!text.as_str().unwrap().replace("{{", "").replace("}}", "").contains(['{', '}']), "{text}");
    }
}

#[test]
fn a_built_in_file_is_named_in_the_message_alone() {
    // The user's own file of the same name is another file.
    let project = Project::new().with("rules/artefacts/grammar.rules", "# mine");
    let cases =
        [("<fitting> ::= <eyelet>", "duplicate-name"), ("<fitting> -= <eyelet>\nintents eyelet", "intent-in-grammar")];
    let project = cases.iter().fold(project, |project, (rules, code)| project.with(&format!("{code}.rules"), *rules));
    for (_, code) in cases {
        let run = run_of(&project, &format!("--pack artefacts {code}.rules"));
        let result = run["results"].as_array().unwrap().iter().find(|result| result["ruleId"] == code).unwrap();
        assert!(result["message"]["text"].as_str().unwrap().contains("at rules/artefacts/"), "{result}");
        assert_eq!(result["locations"].as_array().unwrap().len(), 1);
        assert!(uris(&run).iter().all(|uri| *uri == format!("{code}.rules")), "{run}");
    }
}
