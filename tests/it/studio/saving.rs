//! Saving writes a pack's own files and no others, all of them or none.

use super::{RULES, Reply, Studio};
use crate::support::Project;
use serde_json::{Value, json};

const TABLED: &str = "table Foe from \"foes.csv\"\n<a> ::= Foe\n";

/// Each file is its name, what the page takes it to hold, and its new text.
fn save(studio: &Studio, pack: &str, files: &[[&str; 3]]) -> Reply {
    let files: Value =
        files.iter().map(|[name, was, text]| json!({ "name": name, "was": was, "text": text })).collect();
    studio.post("save", &json!({ "pack": pack, "files": files }))
}

fn stored(project: &Project, name: &str) -> String {
    std::fs::read_to_string(project.path(name)).unwrap()
}

#[test]
fn no_file_but_the_packs_own_is_written() {
    let others = ["b.rules", "pack/notes.txt", "pack/unread.csv"];
    let project = Project::new().with("pack/a.rules", RULES);
    others.iter().for_each(|name| project.write(name, "old"));
    let studio = Studio::start(&project, &["pack", "--port", "0"]);
    let absolute = project.path("b.rules");
    for name in others.into_iter().chain(["pack/../b.rules", "pack/new.rules", "pack", absolute.to_str().unwrap()]) {
        let reply = save(&studio, "pack", &[[name, "old", "new"]]);
        assert!(reply.status == 422 && reply.body.contains("isn't one of the pack's own"), "{name}: {}", reply.body);
    }
    assert!(others.iter().all(|name| stored(&project, name) == "old") && !project.path("pack/new.rules").exists());
}

#[test]
fn one_file_that_has_changed_stops_the_whole_save() {
    let project = Project::new().with("a.rules", TABLED).with("foes.csv", "id\nrat\n");
    let studio = Studio::start(&project, &["a.rules", "--port", "0"]);
    let rules = ["a.rules", TABLED, "table Foe from \"foes.csv\"\n<b> ::= Foe\n"];
    let reply = save(&studio, "a.rules", &[rules, ["foes.csv", "id\nbat\n", "id\nowl\n"]]);
    assert!(reply.status == 422 && reply.body.contains("has changed on disk"), "{}", reply.body);
    assert_eq!([stored(&project, "a.rules"), stored(&project, "foes.csv")], [TABLED, "id\nrat\n"]);
    assert_eq!(save(&studio, "a.rules", &[rules, ["foes.csv", "id\nrat\n", "id\nowl\n"]]).status, 200);
    assert_eq!([stored(&project, "a.rules"), stored(&project, "foes.csv")], [rules[2], "id\nowl\n"]);
}

#[test]
fn a_spreadsheet_keeps_its_mark_and_both_kinds_of_line_end() {
    let project = Project::new().with("a.rules", TABLED).with("foes.csv", "\u{feff}id,lore\r\nrat,\"a\nb\"\r\n");
    let studio = Studio::start(&project, &["a.rules", "--port", "0"]);
    let was = "id,lore\nrat,\"a\nb\"\n";
    assert_eq!(save(&studio, "a.rules", &[["foes.csv", was, &format!("{was}owl,c\n")]]).status, 200);
    assert_eq!(stored(&project, "foes.csv"), "\u{feff}id,lore\r\nrat,\"a\nb\"\r\nowl,c\r\n");
}

#[test]
fn nothing_is_saved_when_read_only_built_in_or_bundled() {
    let project = Project::new().with("a.rules", RULES);
    project.run("bundle a.rules -o a.json").exits(0);
    for arguments in [&["a.rules", "--read-only"][..], &["a.json"], &["--pack", "taverns"]] {
        let studio = Studio::start(&project, &[arguments, &["--port", "0"]].concat());
        let pack = studio.ask("session", &json!({}))["packs"][0].clone();
        let file = &studio.ask("files", &json!({ "pack": pack }))[0];
        assert!(file["locked"].is_string(), "{arguments:?}");
        let [pack, name, was] = [&pack, &file["name"], &file["text"]].map(|text| text.as_str().unwrap());
        assert_eq!(save(&studio, pack, &[[name, was, "new"]]).status, 422, "{arguments:?}");
    }
    assert_eq!(stored(&project, "a.rules"), RULES);
}

#[cfg(unix)]
#[test]
fn a_link_and_a_mode_outlast_a_save() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let project = Project::new().with("shared/real.rules", RULES);
    std::fs::set_permissions(project.path("shared/real.rules"), PermissionsExt::from_mode(0o664)).unwrap();
    symlink("shared/real.rules", project.path("a.rules")).unwrap();
    let studio = Studio::start(&project, &["a.rules", "--port", "0"]);
    assert_eq!(save(&studio, "a.rules", &[["a.rules", RULES, "<a> ::= ()"]]).status, 200);
    assert!(project.path("a.rules").is_symlink() && stored(&project, "shared/real.rules") == "<a> ::= ()");
    assert_eq!(project.path("a.rules").metadata().unwrap().permissions().mode() & 0o777, 0o664);
}
