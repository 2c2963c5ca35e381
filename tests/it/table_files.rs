//! Where a table's file may be, and the ways in which it reaches the compiler.

use crate::support::Project;
use rulesmith::{Bundle, Context, Pack, Seed};

fn naming(path: &str) -> String {
    format!("table Base from \"{path}\"\n<item> ::= Base \"<Base.id>\"")
}

fn said(pack: &Pack) -> String {
    pack.generator(&Context::new()).unwrap().sample(&Seed::new(1), 0).unwrap().text().to_owned()
}

const SWORD: &str = "id,damage\nsword,3\n";
const SECRET: &str = "id,damage\nhunter2,3\n";

#[test]
fn a_table_comes_from_memory_under_the_name_that_its_path_leads_to() {
    for (declarer, path, name) in [
        ("a.rules", "bases.csv", "bases.csv"),
        ("loot/a.rules", "../data/./bases.txt", "data/bases.txt"),
        (r"loot\a.rules", r"data\\bases.csv", "./loot/data/bases.csv"),
    ] {
        let sources = [(declarer, naming(path)), (name, SWORD.to_owned()), ("stray.csv", "not, rules".to_owned())];
        let pack = Pack::from_sources(sources).unwrap();
        assert_eq!((said(&pack).as_str(), pack.outline().files.len()), ("sword", 2));
        assert_eq!(Pack::from_bundle(&pack.bundle().to_json().unwrap()).unwrap().fingerprint(), pack.fingerprint());
    }
    let missing = Pack::from_sources([("loot/a.rules", naming("bases.csv")), ("bases.csv", SWORD.to_owned())]);
    let report = &missing.unwrap_err().diagnostics()[0].clone();
    assert!(report.code() == "unreadable-table" && report.help().unwrap().contains("`loot/bases.csv`"), "{report}");
}

#[test]
fn the_project_is_the_manifests_folder_or_else_the_files() {
    let project = Project::new().with("rules/a.rules", naming("../data/bases.csv")).with("data/bases.csv", SWORD);
    project.run("generate rules").exits(1).says("outside the project").says("a.rules:1:17");
    project.write("rulesmith.toml", "[packs]\nitems = [\"rules\"]");
    for pack in ["", "rules", "rules/a.rules data/bases.csv"] {
        assert_eq!(project.run(&format!("generate {pack} --format text")).exits(0).stdout, "sword\n");
    }
    let bundle = project.run("bundle").exits(0).json();
    assert_eq!(Vec::from_iter(bundle["sources"].as_object().unwrap().keys()), ["data/bases.csv", "rules/a.rules"]);
}

#[test]
fn a_path_that_leaves_the_project_is_refused_whether_or_not_it_exists() {
    let project = Project::new().with("secret.csv", SECRET).with("game/rulesmith.toml", "[packs]\na = [\"mod\"]");
    let absolute = project.path("secret.csv").display().to_string().replace('\\', "/");
    let mut paths = vec!["../../secret.csv", "../../none.csv", "none/../../../secret.csv", &absolute];
    project.write("game/mod/a.rules", "");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../../secret.csv", project.path("game/mod/link.csv")).unwrap();
        std::os::unix::fs::symlink("../..", project.path("game/mod/.up")).unwrap();
        paths.extend(["link.csv", ".up/secret.csv", ".up/none.csv"]);
    }
    for path in paths {
        project.write("game/mod/a.rules", naming(path));
        let run = project.run("check game/mod").exits(1).says("unreadable-table").says("the project");
        let sources = Bundle::from_manifest(project.path("game/rulesmith.toml"), "a").unwrap();
        assert!(sources.sources().count() == 1 && !run.stderr.contains("hunter2"), "{path}");
    }
}

#[test]
fn what_keeps_a_file_from_being_read_is_named() {
    let project = Project::new().with("bases.csv", SWORD).with("data/x.csv", SWORD);
    for (path, cause) in
        [("bses.csv", "did you mean `bases.csv`?"), ("data", "isn't a file"), ("a.rules", "is a rules file")]
    {
        project.write("a.rules", naming(path));
        project.run("check a.rules").exits(1).says("unreadable-table").says(cause);
    }
}

#[test]
fn a_mod_and_a_bundle_keep_their_own_files_of_one_name() {
    let project = Project::new().with("game/a.rules", naming("bases.csv")).with("game/bases.csv", SWORD);
    project.run("bundle game -o game.json").exits(0);
    project.write("mod.rules", "table Base |= \"bases.csv\"\ntable Base -= sword");
    project.write("bases.csv", "id,damage\naxe,4\n");
    assert_eq!(project.run("generate game.json mod.rules --format text").exits(0).stdout, "axe\n");
}

#[test]
fn no_output_replaces_a_file_that_the_pack_is_read_from() {
    let project = Project::new().with("a.rules", "table T from \"t.csv\"\n<a> ::= T").with("t.csv", "id\nx\n");
    project.run("bundle a.rules -o a.json").exits(0);
    let bundle = project.read("a.json");
    for line in
        ["generate a.rules -o t.csv", "survey . -o ./t.csv", "generate a.json -o a.json", "survey a.json -o a.json"]
    {
        project.run(line).exits(2).says("which the pack is read from");
    }
    assert_eq!((project.read("t.csv").as_str(), project.read("a.json")), ("id\nx\n", bundle));
}

#[test]
fn a_table_is_neither_hidden_nor_of_another_ending_in_any_loader() {
    for (path, cause) in [
        ("../.env", "is hidden"),
        ("../.keys.csv", "is hidden"),
        ("../.private/keys.csv", "is hidden"),
        ("../keys.json", ".csv, .tsv or .txt"),
        ("../keys", ".csv, .tsv or .txt"),
    ] {
        let project = Project::new().with("rulesmith.toml", "[packs]\na = [\"mod\"]").with(&path[3..], SECRET);
        project.write("mod/a.rules", naming(path));
        assert_eq!(project.run("bundle").exits(1).says("unreadable-table").says(cause).stdout, "");
        let from_memory = Bundle::from_sources([("mod/a.rules", naming(path)), (&path[3..], SECRET.to_owned())]);
        for bundle in [Bundle::load([project.path("mod")]).unwrap(), from_memory] {
            assert!(!bundle.to_json().unwrap().contains("hunter2"), "{path}");
            assert!(bundle.compile().unwrap_err().to_string().contains(cause), "{path}");
        }
    }
}

#[test]
fn a_pack_may_itself_lie_in_a_hidden_folder() {
    let project = Project::new().with(".game/rules/a.rules", naming("../#1.TXT")).with(".game/#1.TXT", SWORD);
    project.write("rulesmith.toml", "[packs]\na = [\".game/rules\"]");
    assert_eq!(project.run("generate --format text").exits(0).stdout, "sword\n");
}

#[test]
fn a_stored_bundle_keeps_a_table_of_any_ending() {
    let stored = serde_json::json!({ "format": 1, "sources": { "a.rules": naming("b.dat"), "b.dat": SWORD } });
    assert_eq!(said(&Pack::from_bundle(&stored.to_string()).unwrap()), "sword");
}

#[test]
fn a_path_in_the_wrong_case_is_refused_on_every_system() {
    let project = Project::new().with("Data/Épées.csv", SWORD);
    for path in ["data/Épées.csv", "Data/épées.csv", "DATA/ÉPÉES.CSV"] {
        project.write("a.rules", naming(path));
        project.run("check .").exits(1).says("differs in its capitals").says("write `Data/Épées.csv`");
    }
}
