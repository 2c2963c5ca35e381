//! `rulesmith init` and `rulesmith completions`

use crate::support::{Project, in_repo};
use rulesmith::Pack;

#[test]
fn the_starter_project_works_and_is_clean() {
    let project = Project::new();
    assert_eq!(project.run("init").exits(0).says("rulesmith.toml").stdout, "");
    project.run("check --deny-warnings").exits(0);
    project.run("fmt --check").exits(0);
    assert!(project.run("test").exits(0).stdout.contains("silver stays special"));
    let gifts = project.run("generate --seed 1 -n 40 --culture islanders --format text").exits(0).stdout;
    assert!(gifts.lines().any(|gift| gift.starts_with("An amber ")), "{gifts}");
}

#[test]
fn a_copy_of_each_built_in_pack_is_that_pack() {
    let manifest = std::fs::read_to_string(in_repo("rulesmith.toml")).unwrap();
    let names: Vec<&str> = manifest.lines().filter_map(|line| Some(line.split_once(" = [")?.0)).collect();
    assert!(names.contains(&"ages"));
    let project = Project::new();
    for name in names {
        project.run(&format!("init new/{name} --pack {name}")).exits(0);
        let copy = Pack::from_manifest(project.path(&format!("new/{name}/rulesmith.toml")), name).unwrap();
        assert_eq!(copy.fingerprint(), Pack::from_manifest(in_repo("rulesmith.toml"), name).unwrap().fingerprint());
    }
}

#[test]
fn anything_in_the_way_stops_every_file_from_being_written() {
    for taken in ["rulesmith.toml", "cultures/peoples.rules", "cultures"] {
        let project = Project::new().with(taken, "mine");
        project.run("init").exits(2).says(&format!("`{taken}` already exists"));
        assert_eq!(project.read(taken), "mine");
        assert_eq!(std::fs::read_dir(project.path("")).unwrap().count(), 1);
    }
}

#[test]
#[cfg(unix)]
fn a_link_to_nowhere_is_in_the_way_too() {
    let project = Project::new();
    std::os::unix::fs::symlink("elsewhere.toml", project.path("rulesmith.toml")).unwrap();
    project.run("init").exits(2);
    assert!(!project.path("elsewhere.toml").exists());
}

#[test]
fn other_files_are_no_obstacle() {
    let project = Project::new().with("rules/notes.txt", "mine");
    project.run("init").exits(0);
    assert_eq!(project.read("rules/notes.txt"), "mine");
}

#[test]
fn an_unknown_pack_gets_a_suggestion_and_no_folder() {
    let project = Project::new();
    project.run("init game --pack agez").exits(2).says("did you mean `ages`");
    assert!(!project.path("game").exists());
}

#[test]
fn completions_name_commands_and_options_for_each_shell() {
    let project = Project::new();
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = project.run(&format!("completions {shell}")).exits(0).stdout;
        assert!(["generate", "watch", "poll", "culture"].iter().all(|word| script.contains(word)), "{shell}");
    }
    for shell in ["bash", "zsh"] {
        let script = project.run(&format!("completions {shell}")).exits(0).stdout;
        assert!(script.contains("loot taverns") && script.contains("undefined-name"), "{shell}");
    }
    project.run("completions cmd").exits(2).says("bash");
}
