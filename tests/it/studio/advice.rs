//! The help that the page adds to some failures.

use super::{Studio, gallery};
use crate::support::Project;
use serde_json::json;

#[test]
fn a_rule_that_needs_what_the_start_makes_says_so_and_borrows_it() {
    let (_project, studio) = Studio::of(
        r#"start <tale>
<tale> ::= $hero = "Ann" <named> <late> <guarded>
<named> ::= "<$hero> sings"
<guarded> ::= ($hero = "Bo" @ 0.01 | () @ 99999) <gated>
<gated> ::= "x" if $hero == "Ann"
<late> ::= ($hero = "Bo" @ 0.01 | () @ 99999) <$hero>
"#,
    );
    let problem = |start: &str| {
        let mut question = gallery("a.rules", 1);
        question["context"]["start"] = json!(start);
        studio.ask("gallery", &question)["cards"][0]["problem"].as_str().unwrap().to_owned()
    };
    assert!(problem("late").ends_with("choose a start above it, or give the text under Remembered text"));
    assert!(problem("guarded").ends_with("choose a start above it"));
    for start in ["named", "late"] {
        let question = json!({ "context": { "pack": "a.rules", "start": start }, "seed": "1" });
        assert_eq!(studio.ask("midway", &question)["texts"], json!([["hero", "Ann"]]), "{start}");
    }
}

#[test]
fn a_missing_table_is_told_from_a_misspelt_one_and_from_other_faults() {
    let rules = |path: &str| format!("table Gem from \"{path}\"\n<a> ::= Gem");
    let project = Project::new().with("a.rules", rules("gems.csv")).with("gems.csv", "id\nruby\n");
    let studio = Studio::start(&project, &["a.rules", "--port", "0"]);
    for (path, subcode) in
        [("gem.csv", Some("misspelt-table")), ("weapons/all.tsv", Some("missing-table")), ("a.rules", None)]
    {
        let draft = studio.ask("draft", &json!({ "pack": "a.rules", "id": path, "files": [["a.rules", rules(path)]] }));
        assert_eq!(draft["problems"][0]["code"], "unreadable-table");
        assert_eq!(draft["problems"][0]["subcode"].as_str(), subcode);
    }
}
