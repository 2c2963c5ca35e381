//! Finding a pack: paths, `rulesmith.toml`, and the packs built into the program.

use crate::support::Project;
use rulesmith::Pack;

fn project() -> Project {
    Project::new()
        .with(
            "rulesmith.toml",
            "\u{feff}[packs]\r\nzoo = [\"zoo\", \"shared\"]\r\nants = ['ants\\a.rules', \"shared\"]\r\n",
        )
        .with("zoo/deep/a.rules", "<a> ::= \"zoo\" <end>")
        .with("zoo/.#a.rules", "an editor's lock")
        .with("zoo/a.rules.bak", "a backup")
        .with("ants/a.rules", "<a> ::= \"ants\" <end>")
        .with("shared/end.rules", "<end> ::= \".\"")
        .with("mod.rules", "<end> -= \".\"\n<end> |= \"!\"")
}

#[test]
fn a_pack_is_its_paths_or_a_name_or_the_manifests_first() {
    for (options, text) in [
        ("", "zoo.\n"),
        ("--pack ants", "ants.\n"),
        ("--pack ants mod.rules", "ants!\n"),
        ("ants shared/end.rules ./shared", "ants.\n"),
    ] {
        assert_eq!(project().run(&format!("generate --format text {options}")).exits(0).stdout, text, "{options}");
    }
}

#[test]
fn the_nearest_manifest_above_is_used() {
    let project = project();
    let output = project.command(&["generate", "--format", "text"]).current_dir(project.path("zoo/deep")).output();
    assert_eq!(output.unwrap().stdout, b"zoo.\n");
    assert!(Pack::from_manifest(project.path("rulesmith.toml"), "ants").is_ok());
}

#[test]
fn the_shipped_packs_need_no_files() {
    for (project, options) in [(Project::new(), ""), (project(), "--pack artefacts")] {
        let sample = project.run(&format!("generate --format jsonl {options}")).exits(0).json();
        assert!(!sample["parts"].as_array().unwrap().is_empty());
    }
}

#[test]
fn a_broken_manifest_is_explained() {
    for (manifest, words) in [
        ("[packs", "can't be read"),
        ("[pack]\na = [\"a\"]", "names no packs"),
        ("[packs]\na = [1]", "a list of paths"),
        ("[packs]\na = [\"gone\"]", "can't read `gone`"),
    ] {
        Project::new().with("rulesmith.toml", manifest).run("generate").exits(2).says(words);
    }
}
