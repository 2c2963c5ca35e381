//! `rulesmith bundle`, and loading what it writes.

use crate::support::{Project, fixture};
use rulesmith::{Bundle, Context, ErrorKind, Pack, Seed};
use serde_json::json;

fn project() -> Project {
    Project::new()
        .with("rules/a.rules", "<a> ::= <b> \"é\"")
        .with("rules/deep/b.rules", "\u{feff}<b> ::= \"x\" | \"y\"\r\n")
}

#[test]
fn every_shipped_pack_gives_the_same_samples_from_its_bundle() {
    let project = Project::new();
    for pack in ["artefacts", "ages", "loot", "taverns"] {
        project.run(&format!("bundle --pack {pack} -o game.json")).exits(0).says("wrote game.json");
        let drawn = |from: &str| project.run(&format!("generate {from} --seed 1 -n 20 --format jsonl")).exits(0).stdout;
        assert_eq!(drawn("game.json"), drawn(&format!("--pack {pack}")));
    }
}

#[test]
fn a_bundle_tells_nothing_of_where_it_was_made() {
    let project = project();
    let bundle = project.run_args(&["bundle", project.path("rules").to_str().unwrap()]).exits(0);
    assert_eq!(bundle.stdout, project.run("bundle ./rules").stdout);
    assert_eq!(Vec::from_iter(bundle.json()["sources"].as_object().unwrap().keys()), ["a.rules", "deep/b.rules"]);
    let loaded = Pack::load([project.path("rules")]).unwrap();
    assert_eq!(Pack::from_bundle(&bundle.stdout).unwrap().fingerprint(), loaded.fingerprint());
    assert_eq!(loaded.bundle().to_json().unwrap() + "\n", bundle.stdout);
}

#[test]
fn a_mod_can_be_laid_over_a_bundle() {
    let project = project().with("mod.rules", "<b> |= \"z\" @ 1e9");
    project.run("bundle rules -o game.json").exits(0);
    assert_eq!(project.run("generate game.json mod.rules --format text").exits(0).stdout, "zé\n");
}

#[test]
fn broken_rules_and_other_files_are_left_as_they_are() {
    let project = project().with("notes.json", "precious").with("broken.rules", "<a> ::= <b>");
    project.run("bundle rules -o notes.json").exits(2).says("isn't a bundle").says("--force");
    project.run("bundle broken.rules -o notes.json --force").exits(1).says("undefined-name");
    assert_eq!(project.read("notes.json"), "precious");
    project.run("bundle rules -o notes.json --force").exits(0);
}

#[test]
fn text_from_outside_stays_promised() {
    let project = Project::new().with("a.rules", r#"<a> ::= <$x> $x = "late" <$y>"#);
    project.run("bundle a.rules").exits(1).says("recall-before-remember");
    let bundle = project.run("bundle a.rules --let x").exits(0).says("$y").stdout;
    let generator =
        Pack::from_bundle(&bundle).unwrap().generator(&Context::new().remember("x", "1").remember("y", "2"));
    assert_eq!(generator.unwrap().sample(&Seed::new(1), 0).unwrap().text(), "12");
}

#[test]
fn format_1_opens_whole() {
    let json = std::fs::read_to_string(fixture("bundles/format-1.json")).unwrap();
    let bundle = Bundle::from_json(&json).unwrap();
    assert_eq!(bundle.to_json().unwrap() + "\n", json);
    let generator = bundle.compile().unwrap().generator(&Context::new().remember("finder", "Zoë")).unwrap();
    assert_eq!(generator.sample(&Seed::new(1), 0).unwrap().text(), "Zoë finds an épée");
}

#[test]
fn a_damaged_bundle_is_refused_with_its_cause() {
    let whole = project().run("bundle rules").stdout;
    for (damaged, cause) in [
        (whole[..whole.len() / 2].to_owned(), "is cut short"),
        (whole.replace(r#""format":1"#, r#""format":2"#), "has format 2"),
        (whole.replace(r#""format":1"#, r#""format":"1""#), "its `format` is"),
        (json!({ "format": 1 }).to_string(), "isn't a bundle"),
        (json!({ "format": 1, "sources": { "a.rules": 1 } }).to_string(), "`a.rules` isn't text"),
    ] {
        assert_eq!(Pack::from_bundle(&damaged).unwrap_err().kind(), ErrorKind::Format);
        Project::new().with("game.json", damaged).run("generate game.json").exits(1).says("game.json").says(cause);
    }
}

#[test]
fn names_and_their_order_are_the_same_however_paths_are_spelt() {
    let bundle = |names: [&str; 2]| Bundle::from_sources(names.map(|name| (name, "")));
    let (windows, linux) = (bundle([r"r\a\b.rules", r"r\aB.rules"]), bundle(["r/a/b.rules", "r/aB.rules"]));
    assert_eq!(windows, linux);
    assert_eq!(bundle(["r/a/b.rules", "./r/aB.rules"]).to_json().unwrap(), linux.to_json().unwrap());
}
