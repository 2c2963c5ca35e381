//! `--describe` and `--language` in the commands.

use crate::support::Project;

fn project() -> Project {
    let rules = r#"input player: text = "stranger"
symbols Coin
<purse> ::= Coin{2} "clink"
describe <label>, <greeting>
<label> ::= "<(count(c in <Coin>)).words> coins"
<greeting> ::= <(player)>
"#;
    Project::new().with("p/a.rules", rules).with("p/fr.rules", "language fr\n<label> ::= \"deux pièces\"")
}

#[test]
fn json_has_texts_only_when_they_are_asked_for() {
    let project = project();
    assert!(project.run("generate p --format jsonl").exits(0).json().get("texts").is_none());
    for command in ["generate p", "generate p --trace", "generate p --run", "complete p --write Coin"] {
        let sample = project.run(&format!("{command} --format jsonl --describe label --language fr")).exits(0).json();
        assert_eq!(
            (&sample["texts"], &sample["text"]),
            (&serde_json::json!({"label": "deux pièces"}), &"clink".into())
        );
    }
}

#[test]
fn text_prints_descriptions_in_the_order_asked() {
    for command in ["generate p", "complete p --write Coin"] {
        let run =
            project().run(&format!("{command} --format text --describe greeting --describe label --describe label"));
        assert_eq!(run.exits(0).stdout, "stranger\ntwo coins\n");
    }
}

#[test]
fn the_pretty_form_starts_with_every_description() {
    let printed = project().run("generate p --seed 1").exits(0).stdout;
    assert!(
        printed.starts_with("#0 seed 1\n  label\n    two coins\n  greeting\n    stranger\n\n  clink\n"),
        "{printed}"
    );
    assert!(!project().run("generate p --describe label").exits(0).stdout.contains("stranger"));
}

#[test]
fn an_input_s_text_stays_text_in_a_sheet_a_spreadsheet_and_a_terminal() {
    let run = |format: &str, player: &str| {
        let arguments =
            ["generate", "p", "--describe", "greeting", "--format", format, "--set", &format!("player={player}")];
        project().run_args(&arguments).exits(0).stdout
    };
    let svg = run("svg", "<script>&");
    assert!(svg.contains("&lt;script&gt;&amp;") && !svg.contains("<script"), "{svg}");
    let csv = run("csv", "=1+1");
    assert!(csv.contains(",texts.greeting\n") && csv.ends_with(",'=1+1\n"), "{csv}");
    assert!(!run("pretty", "\u{1b}[2J").contains('\u{1b}'));
}

#[test]
fn a_frozen_result_keeps_the_descriptions_asked_for() {
    let project = project();
    project.run("complete p --write Coin --freeze f.json --describe label --describe greeting --language fr").exits(0);
    assert!(project.run("show f.json").exits(0).stdout.contains("deux pièces"));
    assert_eq!(project.run("show f.json --format jsonl").exits(0).json()["texts"]["greeting"], "stranger");
    assert_eq!(project.run("show f.json --format text --describe label").exits(0).stdout, "deux pièces\n");
    project.run("show f.json --describe other").exits(2).says("holds no description named `other`");
}

#[test]
fn unknown_names_are_usage_errors() {
    assert_eq!(
        project().run("generate p --format json --describe lable").exits(2).says("did you mean `label`").stdout,
        ""
    );
    project().run("watch p --describe lable").exits(2).says("did you mean `label`");
    project().run("generate p --language de").exits(2).says("`fr`");
}
