//! Links that lead out of a project, or to its hidden files.

use crate::support::Project;
use rulesmith::{Bundle, Context, LivePack, Watching};
use std::os::unix::fs::symlink;

const FAR: &str = "<far>::=\"hunter2\"\n";

/// A game with a mod that holds one link.
fn linking(link: &str, target: &str) -> Project {
    let project = Project::new().with("far/x.rules", FAR).with("art/x.png", "").with("game/.env", "id\nhunter2\n");
    project.write("game/rulesmith.toml", "[packs]\na = [\"mod\"]");
    project.write("game/mod/a.rules", "<a> ::= \"x\"\n");
    symlink(target, project.path(&format!("game/mod/{link}"))).unwrap();
    project
}

#[test]
fn rules_beyond_a_link_out_are_neither_read_nor_rewritten() {
    for (link, target, named) in [
        ("x.rules", "../../far/x.rules", &["game/mod", "game/mod/x.rules"][..]),
        ("more", "../../far", &["game", "game/mod/more", "game/mod/more/", "game/mod/more/x.rules"]),
    ] {
        let project = linking(link, target);
        for (command, path) in ["check", "bundle", "fmt"].iter().flat_map(|it| named.iter().map(move |path| (it, path)))
        {
            let run = project.run(&format!("{command} {path}")).exits(2);
            assert_eq!(run.says(&format!("`game/mod/{link}`: it links out of the project")).stdout, "");
        }
        assert!(Bundle::from_manifest(project.path("game/rulesmith.toml"), "a").is_err());
        assert!(Bundle::containing(project.path("game/mod/a.rules")).is_err());
        let live = LivePack::open([project.path("game/mod")], &Context::new(), Watching::Notified).unwrap();
        assert!(live.latest().error().unwrap().to_string().contains("links out"));
        std::fs::remove_file(project.path("game/rulesmith.toml")).unwrap();
        project.run("fmt game/mod").exits(2).says("links out of the project");
        assert_eq!(project.read("far/x.rules"), FAR);
    }
}

#[test]
fn a_link_does_not_bring_in_a_hidden_file() {
    let run = linking("x.rules", "../.env").run("check game/mod").exits(2).says("a link to a hidden file");
    assert!(!run.stderr.contains("hunter2"));
    for target in ["../.env", "../rulesmith.toml"] {
        let project = linking("t.csv", target).with("game/mod/t.rules", "table T from \"t.csv\"");
        project.run("bundle game/mod").exits(1).says("links to a file that is hidden, or isn't a table's");
    }
}

#[test]
fn links_that_do_no_harm_are_let_be() {
    linking("art", "../../art").run("check game/mod").exits(0);
    let project = linking("more", "../.store/pack").with("game/.store/pack/t.rules", "table T from \"t.csv\"");
    project.write("game/.store/pack/t.csv", "id,size\nx,1\n");
    project.write("game/rulesmith.toml", "[packs]\na = [\"mod\", \"../far\"]");
    symlink("game", project.path("shortcut")).unwrap();
    let bundle = Bundle::from_manifest(project.path("shortcut/rulesmith.toml"), "a").unwrap();
    assert_eq!(bundle.sources().count(), 4);
    let rules = std::fs::File::open(project.path("far/x.rules")).unwrap();
    assert!(project.command(&["generate", "/dev/stdin"]).stdin(rules).output().unwrap().status.success());
}
