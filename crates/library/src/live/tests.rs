//! What tests from outside can't pin down without a stopwatch: that changes are reported rather
//! than found by the slow backstop, and how long each kind of change is held back.

use super::Watching;
use super::notifications::Notifications;
use super::watcher::PackWatcher;
use crate::Bundle;
use crate::reload::Snapshot;
use rulesmith_base::source::Source;
use rulesmith_project::Location;
use rulesmith_runtime::Context;
use std::fs;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::{Duration, Instant};

fn notifications(watching: Watching) -> Notifications {
    let (sender, inbox) = mpsc::channel();
    Notifications::new(watching, sender, inbox).unwrap()
}

/// Looks as the watcher would until the reports die down, and then makes a change.
#[track_caller]
fn assert_reported(notifications: &mut Notifications, root: &PathBuf, change: impl FnOnce() -> std::io::Result<()>) {
    let is_hinted = |notifications: &mut Notifications, millis| {
        notifications.wait(Instant::now() + Duration::from_millis(millis)) == ControlFlow::Continue(true)
    };
    while notifications.arm([root], None) | is_hinted(notifications, 50) {}
    change().unwrap();
    assert!(is_hinted(notifications, 60_000));
}

#[test]
fn a_folder_that_is_made_again_is_watched_again() {
    let temporary = tempfile::tempdir().unwrap();
    let (root, notifications) = (temporary.path().join("game/rules"), &mut notifications(Watching::Notified));
    assert_reported(notifications, &root, || fs::create_dir_all(root.join("deep")));
    for _ in 0..2 {
        assert_reported(notifications, &root, || fs::write(root.join("deep/a.rules"), "x"));
        assert_reported(notifications, &root, || {
            fs::remove_dir_all(temporary.path().join("game"))?;
            fs::create_dir_all(root.join("deep"))
        });
    }
}

#[test]
#[cfg(unix)]
fn every_link_of_a_chain_is_watched() {
    use std::os::unix::fs::symlink;
    let temporary = tempfile::tempdir().unwrap();
    let at = |path| temporary.path().join(path);
    ["rules", "links", "one", "two"].into_iter().for_each(|folder| fs::create_dir(at(folder)).unwrap());
    fs::write(at("rulesmith.toml"), "").unwrap();
    symlink("../links/middle", at("rules/a.rules")).unwrap();
    symlink("../one/real.txt", at("links/middle")).unwrap();
    symlink("loop.rules", at("rules/loop.rules")).unwrap();
    let (root, notifications) = (at("rules"), &mut notifications(Watching::Notified));
    assert_reported(notifications, &root, || fs::write(at("one/real.txt"), "made"));
    assert_reported(notifications, &root, || fs::write(at("one/real.txt"), "edited"));
    assert_reported(notifications, &root, || fs::remove_file(at("links/middle")));
    assert_reported(notifications, &root, || symlink("../two/real.txt", at("links/middle")));
    assert_reported(notifications, &root, || fs::write(at("two/real.txt"), "made"));
}

#[test]
#[cfg(unix)]
fn nothing_is_watched_beyond_a_link_out_of_the_project() {
    let temporary = tempfile::tempdir().unwrap();
    let at = |path| temporary.path().canonicalize().unwrap().join(path);
    ["game/rules", "far/deep"].into_iter().for_each(|folder| fs::create_dir_all(at(folder)).unwrap());
    ["game/rulesmith.toml", "far/a.rules"].into_iter().for_each(|file| fs::write(at(file), "").unwrap());
    for (target, link) in [("far/a.rules", "game/rules/a.rules"), ("far", "game/rules/more"), ("far", "game/mod")] {
        std::os::unix::fs::symlink(at(target), at(link)).unwrap();
    }
    let places = super::places::Places::of(&["game/rules", "game/mod", "game/mod/a.rules"].map(at), None);
    assert_eq!(&places.folders | &places.parents(), ["game", "game/rules"].map(at).into_iter().collect());
}

/// Shows a watcher the two files of a pack at the times given, and lists when it posted.
fn posts(looks: &[(u64, [&str; 2])]) -> Vec<u64> {
    let sources = |texts: [&str; 2]| vec![Source::new("a", texts[0]), Source::new("b", texts[1])];
    let location = Location { fixed: sources([A1, B1]), ..Location::default() };
    let mut pack_watcher = PackWatcher::new(location, Context::new(), notifications(Watching::Polling));
    let (reloads, start, mut last) = (pack_watcher.latest_reload().subscribe(), Instant::now(), [A1, B1]);
    reloads.recv().unwrap();
    let mut is_posted = |&(millis, texts)| {
        let is_hinted = std::mem::replace(&mut last, texts) != texts;
        pack_watcher.consider(
            Snapshot(Ok(Bundle(rulesmith_compiler::Bundle::of(sources(texts))))),
            start + Duration::from_millis(millis),
            is_hinted,
            false,
        );
        reloads.try_recv().is_ok()
    };
    looks.iter().filter(|look| is_posted(look)).map(|look| look.0).collect()
}

const A1: &str = "<a> ::= <b> \"1\"";
const A2: &str = "<a> ::= <b> \"2\"";
const B1: &str = "<b> ::= \"x\" | \"y\"";
const B2: &str = "<b> ::= \"z\"";

#[test]
fn an_ordinary_save_is_posted_soon_and_once() {
    assert_eq!(posts(&[(0, [A2, B1]), (5, [A2, B1]), (25, [A2, B1]), (900, [A2, B1])]), [25]);
}

#[test]
fn an_edit_of_several_files_is_given_time_to_end() {
    assert_eq!(posts(&[(0, [A2, B1]), (10, [A2, B2]), (150, [A2, B2]), (250, [A2, B2])]), [250]);
}

#[test]
fn a_file_that_is_empty_for_a_moment_is_never_posted() {
    assert!(posts(&[(0, [A1, ""]), (500, [A1, ""]), (550, [A1, B1]), (5000, [A1, B1])]).is_empty());
    assert_eq!(posts(&[(0, [A1, ""]), (50, [A1, B2]), (150, [A1, B2]), (300, [A1, B2])]), [300]);
    assert_eq!(posts(&[(0, [A1, ""]), (700, [A1, ""])]), [700]);
}

#[test]
fn the_start_of_the_old_content_counts_as_unfinished() {
    let cut = "<b> ::= \"x\"";
    assert_eq!(posts(&[(0, [A1, cut]), (500, [A1, cut]), (700, [A1, cut])]), [700]);
}
