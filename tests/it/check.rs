//! `check` and `explain`, and how reports are drawn.

use crate::support::Project;
use serde_json::json;

const WARNED: &str = "<s> ::= \"a\" | \"b\" @ 0\n";

fn drawn(project: &Project, line: &str) -> String {
    let run = project.run(line);
    assert_eq!(run.stdout, "");
    run.stderr
}

#[test]
fn reports_show_their_places_across_files() {
    let project = Project::new()
        .with("forms.rules", "form <stud> { size: small | large }\npattern radial = 3..12\npattern paired = 2\n")
        .with("grammar.rules", "start <boss>\n\n<boss> ::=\n\t| <stud>+ @ 2\n\t| <stud>{5} as paired\n\t| <stub>\n")
        .with(
            "readings.rules",
            "classes tool\nmechanical hands = 2\nfact is-handy = hands == 1\n\nreading handy when is-handy => tool 0.4\n",
        );
    insta::assert_snapshot!(drawn(&project, "check forms.rules grammar.rules readings.rules"));
}

#[test]
fn reports_name_slips() {
    let rules = "<inn> := \"The <beast>\"\r\n<beast> ::= “Lion” | \"Swan\" @ 1,5\r\n<sign> ::= (\"\u{1b}[31m\" | <inn>";
    insta::assert_snapshot!(drawn(&Project::new().with("inn.rules", rules), "check inn.rules"));
}

#[test]
fn reports_warn() {
    let rules = "start <tree>\ntags wild, spare\n<tree> ::= \"leaf\" @ 3 | <fork> @ 1, wild +1.6\n<fork> ::= <tree> <tree>\n\
                 <moss> ::= \"moss\" @ 0\nculture fen { affinity wild 1 }\n";
    insta::assert_snapshot!(drawn(&Project::new().with("tree.rules", rules), "check tree.rules --deny-warnings"));
}

#[test]
fn a_mistake_far_along_a_line_is_shown_in_a_short_window() {
    let project = Project::new().with("a.rules", format!("<a> ::= \"{0}\" <nope> \"{0}\"", "é".repeat(200_000)));
    let run = project.run("check a.rules").exits(1).says("a.rules:1:200013").says("éé\" <nope> \"éé");
    assert!(run.stderr.len() < 1500, "{}", run.stderr.len());
}

#[test]
fn thousands_of_mistakes_are_tallied_and_all_in_the_json() {
    let project = Project::new().with("a.rules", (0..3000).map(|n| format!("<r{n}> := ()\n")).collect::<String>());
    let run = project.run("check a.rules").exits(1).says("2970 more reports").says("3000 errors");
    assert!(run.stderr.lines().count() < 400);
    assert_eq!(project.run("check a.rules --format json").json()["diagnostics"].as_array().unwrap().len(), 3000);
}

#[test]
fn a_warning_fails_only_when_denied() {
    let project = Project::new().with("a.rules", WARNED).with("b.rules", "<s> ::= ()");
    project.run("check a.rules").exits(0).says("1 warning in 1 file");
    project.run("check a.rules --deny-warnings").exits(1);
    project.run("check a.rules --deny-warnings --format sarif").exits(1);
    project.run("check b.rules --deny-warnings").exits(0).says("no problems");
    project.run("check c.rules").exits(2);
}

#[test]
fn json_counts_characters_from_1() {
    let project = Project::new().with("a.rules", "\u{feff}# é\r\n<s> ::= \"日本\" <z>").with("b.rules", "<s> ::= ()");
    let mut found = project.run("check a.rules --format json").exits(1).json()["diagnostics"][0].take();
    assert!(found["message"].take().is_string() && found["help"].take().is_string());
    let range = json!({"start": {"line": 2, "column": 15}, "end": {"line": 2, "column": 16}});
    let labels = json!([{"file": "a.rules", "range": range, "message": "not declared"}]);
    let expected = json!({"code": "undefined-name", "severity": "error", "message": null, "help": null, "file": "a.rules", "line": 2, "column": 15, "range": range, "labels": labels, "fix": null});
    assert_eq!(found, expected);
    assert_eq!(project.run("check b.rules --format json").exits(0).json(), json!({"diagnostics": []}));
}

#[test]
fn sarif_has_rules_places_and_fixes() {
    let project = Project::new().with("my é.rules", "form <f>\npattern p = 2\n<s> ::= <f>+   @ 2");
    let log = project.run("check . --format sarif").exits(1).json();
    let (run, result) = (&log["runs"][0], &log["runs"][0]["results"][0]);
    assert_eq!(log["version"], "2.1.0");
    assert_eq!(run["tool"]["driver"]["rules"][0]["id"], result["ruleId"]);
    let place = &result["locations"][0]["physicalLocation"];
    assert_eq!(place["artifactLocation"]["uri"], "my%20%C3%A9.rules");
    assert_eq!(place["region"], json!({"startLine": 3, "startColumn": 9, "endLine": 3, "endColumn": 13}));
    let fix = &result["fixes"][0]["artifactChanges"][0]["replacements"][0];
    assert_eq!((&fix["deletedRegion"]["startColumn"], &fix["insertedContent"]["text"]), (&json!(13), &json!(" as p")));
}

#[test]
fn all_packs_are_checked_and_a_shared_file_is_reported_once() {
    let project = Project::new()
        .with("rulesmith.toml", "[packs]\none = [\"shared.rules\"]\ntwo = [\"shared.rules\", \"more.rules\"]\n")
        .with("shared.rules", WARNED)
        .with("more.rules", "tags spare");
    project.run("check").exits(0).says("2 warnings in 2 files of 2 packs");
    project.run("check --pack one").exits(0).says("1 warning in 1 file of 1 pack");
}

#[test]
fn text_from_outside_can_be_named() {
    let project = Project::new().with("a.rules", "<s> ::= <$hero>");
    project.run("check a.rules").exits(1);
    project.run("check a.rules --deny-warnings --let hero").exits(0);
    project.run("check a.rules --deny-warnings --let hero=Marta").exits(0);
}

#[test]
fn explain_prints_lists_and_suggests() {
    let project = Project::new();
    assert!(project.run("explain error[mixed-ranks]").exits(0).stdout.contains("    <sky> ::= \"clear\" @ rank 0"));
    assert!(project.run("explain").exits(0).stdout.lines().any(|line| line.starts_with("syntax ")));
    project.run("explain mixed-rank").exits(2).says("did you mean `mixed-ranks`?");
    project.run("explain runaway").exits(2).says("did you mean `runaway-recursion`?");
}
