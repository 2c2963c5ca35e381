//! Every way of saving, seen both by notification and by polling.

use super::{Game, saying};
use crate::support::Project;
use rulesmith::{Context, LivePack, Watching};
use std::fs::{self, File};
use std::io::Write;
use std::thread;
use std::time::Duration;

fn in_both_ways(test: impl Fn(Watching) + Sync) {
    thread::scope(|scope| {
        scope.spawn(|| test(Watching::Polling));
        test(Watching::Notified);
    });
}

/// Saves `rules/a.rules` twice, since a watch that dies with the first save still reports that one.
fn survives(save: impl Fn(&Project, String) -> std::io::Result<()> + Sync) {
    in_both_ways(|watching| {
        let project = Project::new().with("rules/a.rules", saying("one"));
        let mut games = ["rules", "rules/a.rules"].map(|path| Game::open(&project, path, watching));
        games.iter_mut().for_each(|game| _ = game.loads("one"));
        for word in ["two", "six"] {
            save(&project, saying(word)).unwrap();
            games.iter_mut().for_each(|game| _ = game.loads(word));
        }
        games.into_iter().for_each(Game::finish);
    });
}

fn pause() {
    thread::sleep(Duration::from_millis(60));
}

#[test]
fn in_place() {
    survives(|project, rules| fs::write(project.path("rules/a.rules"), rules));
}

#[test]
fn in_place_with_the_same_size_and_date() {
    survives(|project, rules| {
        let mut file = File::options().write(true).open(project.path("rules/a.rules"))?;
        let date = file.metadata()?.modified()?;
        file.write_all(rules.as_bytes())?;
        file.set_modified(date)
    });
}

#[test]
fn temporary_file_and_rename() {
    survives(|project, rules| {
        project.write("rules/a.rules.tmp", rules);
        fs::rename(project.path("rules/a.rules.tmp"), project.path("rules/a.rules"))
    });
}

#[test]
fn rename_and_create_as_vim_does() {
    survives(|project, rules| {
        project.write("rules/4913", "");
        fs::remove_file(project.path("rules/4913"))?;
        fs::rename(project.path("rules/a.rules"), project.path("rules/a.rules~"))?;
        pause();
        project.write("rules/a.rules", rules);
        fs::remove_file(project.path("rules/a.rules~"))
    });
}

#[test]
fn truncate_and_write_later() {
    survives(|project, rules| {
        let mut file = File::create(project.path("rules/a.rules"))?;
        pause();
        file.write_all(rules.as_bytes())
    });
}

#[test]
#[cfg(target_os = "linux")]
fn a_slow_write_is_not_read_until_the_file_is_closed() {
    let project = Project::new().with("a.rules", "<line> ::= \"one\"");
    let mut game = Game::open(&project, "a.rules", Watching::Notified);
    game.loads("one");
    let mut file = File::create(project.path("a.rules")).unwrap();
    for line in saying("two").split_inclusive('\n') {
        file.write_all(line.as_bytes()).unwrap();
        thread::sleep(Duration::from_millis(300));
    }
    drop(file);
    assert_eq!(game.loads("two").revision(), 2);
    game.finish();
}

#[test]
fn a_writer_that_never_closes_its_file() {
    let project = Project::new().with("a.rules", saying("one"));
    let mut game = Game::open(&project, "a.rules", Watching::Notified);
    game.loads("one");
    let mut file = File::create(project.path("a.rules")).unwrap();
    file.write_all(saying("two").as_bytes()).unwrap();
    game.loads("two");
    game.finish();
}

#[test]
fn a_folder_deleted_and_made_again() {
    survives(|project, rules| {
        fs::remove_dir_all(project.path("rules"))?;
        project.write("rules/a.rules", rules);
        Ok(())
    });
}

#[test]
fn a_folder_that_stays_away_is_reported_and_awaited() {
    in_both_ways(|watching| {
        let project = Project::new().with("game/rules/a.rules", saying("one"));
        let mut game = Game::open(&project, "game/rules", watching);
        game.loads("one");
        fs::rename(project.path("game"), project.path("moved")).unwrap();
        game.rejects("unreadable-pack");
        for word in ["two", "six"] {
            project.write("game/rules/a.rules", saying(word));
            game.loads(word);
        }
        game.finish();
    });
}

#[test]
#[cfg(unix)]
fn a_symlink_and_its_target() {
    in_both_ways(|watching| {
        let project = Project::new().with("far/a.txt", saying("one")).with("other/b.txt", saying("three"));
        project.write("rulesmith.toml", "[packs]\na = [\"rules\"]");
        let link = |target, at| {
            std::os::unix::fs::symlink(target, project.path("link"))?;
            fs::rename(project.path("link"), project.path(at))
        };
        fs::create_dir(project.path("v1")).unwrap();
        link("../far/a.txt", "v1/a.rules").unwrap();
        link("v1", "rules").unwrap();
        let mut game = Game::open(&project, "rules", watching);
        game.loads("one");
        project.write("far/a.txt", saying("two"));
        game.loads("two");
        link("../other/b.txt", "v1/a.rules").unwrap();
        game.loads("three");
        project.write("other/b.txt", saying("four"));
        game.loads("four");
        project.write("v2/a.rules", saying("five"));
        link("v2", "rules").unwrap();
        game.loads("five");
        game.finish();
    });
}

#[test]
fn new_and_removed_files_and_subfolders() {
    in_both_ways(|watching| {
        let project = Project::new().with("rules/a.rules", "<line> ::= \"base\"");
        let overlay = |word| format!("<line> -= \"base\"\n<line> |= \"{word}\"");
        let mut game = Game::open(&project, "rules", watching);
        game.loads("base");
        project.write("rules/b.rules", overlay("beside"));
        game.loads("beside");
        fs::remove_file(project.path("rules/b.rules")).unwrap();
        game.loads("base");
        for word in ["below", "edited"] {
            project.write("rules/mods/new/c.rules", overlay(word));
            game.loads(word);
        }
        fs::remove_dir_all(project.path("rules/mods")).unwrap();
        game.loads("base");
        game.finish();
    });
}

#[test]
fn a_changed_manifest() {
    in_both_ways(|watching| {
        let manifest = |folder| format!("[packs]\nother = [\"x\"]\nmain = [\"{folder}\"]");
        let project = Project::new().with("old/a.rules", saying("old")).with("new/a.rules", saying("new"));
        project.write("rulesmith.toml", manifest("old"));
        let live = LivePack::from_manifest(project.path("rulesmith.toml"), "main", &Context::new(), watching);
        let mut game = Game::new(live.unwrap());
        game.loads("old");
        project.write("rulesmith.toml", "[packs");
        game.rejects("unreadable-pack");
        project.write("rulesmith.toml", manifest("new"));
        game.loads("new");
        project.write("new/a.rules", saying("newer"));
        game.loads("newer");
        game.finish();
    });
}

/// As git does it: each file in turn is unlinked and written anew.
#[test]
fn a_checkout_of_many_files() {
    const FILES: usize = 60;
    let check_out = |project: &Project, branch: &str| {
        for file in 0..FILES {
            let path = format!("rules/{}/{file}.rules", file % 6);
            let next = if file + 1 < FILES { format!("<{branch}-{}>", file + 1) } else { format!("\"{branch}\"") };
            _ = fs::remove_file(project.path(&path));
            project.write(&path, format!("<{branch}-{file}> ::= {next}"));
        }
    };
    in_both_ways(|watching| {
        let project = Project::new();
        check_out(&project, "main");
        let mut game = Game::open(&project, "rules", watching);
        game.loads("main");
        for (revision, branch) in [(2, "topic"), (3, "main")] {
            check_out(&project, branch);
            assert_eq!(game.loads(branch).revision(), revision);
        }
        game.finish();
    });
}

#[test]
fn editors_own_files_and_unchanged_content_cause_no_event() {
    in_both_ways(|watching| {
        let project = Project::new().with("rules/a.rules", saying("one"));
        let mut game = Game::open(&project, "rules", watching);
        game.loads("one");
        for junk in [".a.rules.swp", "a.rules~", "#a.rules#", "a.rules.bak", "~$a.rules", "._a.rules", ".git/b.rules"] {
            project.write(&format!("rules/{junk}"), b"\xff not rules");
        }
        #[cfg(unix)]
        std::os::unix::fs::symlink("ada@host.1234", project.path("rules/.#a.rules")).unwrap();
        project.write("rules/a.rules", saying("one"));
        // Longer than any change is held back, so that a wrong event would come first.
        thread::sleep(Duration::from_secs(1));
        assert!(game.reloads.try_recv().is_err());
        project.write("rules/a.rules", saying("two"));
        assert_eq!(game.loads("two").revision(), 2);
        game.finish();
    });
}

#[test]
fn a_saved_table_reloads_wherever_in_the_project_it_is() {
    for watching in [Watching::Notified, Watching::Polling] {
        let project = Project::new()
            .with("rulesmith.toml", "[packs]\na = [\"rules\"]")
            .with("rules/a.rules", "table Word from \"../data/words.csv\"\n<line> ::= Word \"<Word.id>\"")
            .with("data/words.csv", "id,size\none,1");
        let mut game = Game::open(&project, "rules", watching);
        game.loads("one");
        project.write("data/words.csv", "id,size\ntwo,2");
        game.loads("two");
        std::fs::remove_file(project.path("data/words.csv")).unwrap();
        game.rejects("unreadable-table");
        project.write("data/words.csv", "id,size\nthree,3");
        game.loads("three");
        game.finish();
    }
}
