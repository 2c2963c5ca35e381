//! `LivePack`, with the real watcher on real files. The tests wait for what they expect, and
//! never judge how long it took.

mod saves;
mod soak;

use crate::support::Project;
use rulesmith::{Context, ErrorKind, Generator, LivePack, Reload, Seed, Watching};
use std::sync::mpsc::Receiver;
use std::sync::{Arc, Weak};
use std::thread::{self, JoinHandle};
use std::time::Duration;

/// Only a test that has already failed waits this long.
pub const GIVE_UP: Duration = Duration::from_secs(90);

/// Rules that say `word`. Their first line alone compiles too, and says "torn".
fn saying(word: &str) -> String {
    format!("<line> ::= \"torn\"\n<line> -= \"torn\"\n<line> |= \"{word}\"\n")
}

fn said(generator: &Generator) -> String {
    generator.sample(&Seed::new("live"), 0).unwrap().text().to_owned()
}

/// A live pack, with a thread that samples it all the while as a game would.
struct Game {
    live: Arc<LivePack>,
    reloads: Receiver<Reload>,
    reader: JoinHandle<Vec<Option<String>>>,
    /// What the test has waited for, in order.
    expected: Vec<Option<String>>,
}

impl Game {
    fn open(project: &Project, path: &str, watching: Watching) -> Game {
        Game::new(LivePack::open([project.path(path)], &Context::new(), watching).unwrap())
    }

    fn new(live: LivePack) -> Game {
        let (reloads, live) = (live.subscribe(), Arc::new(live));
        let expected = vec![live.generator().as_ref().map(said)];
        let shared = Arc::downgrade(&live);
        Game { live, reloads, reader: thread::spawn(move || read(&shared)), expected }
    }

    #[track_caller]
    fn next(&self) -> Reload {
        self.reloads.recv_timeout(GIVE_UP).expect("no reload came")
    }

    /// Passes over rejections, which a save that stalls halfway may rightly cause.
    #[track_caller]
    fn loads(&mut self, word: &str) -> Reload {
        let reload = std::iter::repeat_with(|| self.next()).find(|reload| reload.error().is_none()).unwrap();
        assert_eq!(said(reload.generator().unwrap()), word);
        assert_eq!(said(&self.live.generator().unwrap()), word);
        self.expected.push(Some(word.to_owned()));
        reload
    }

    #[track_caller]
    fn rejects(&self, code: &str) -> Reload {
        let reload = self.next();
        assert!(reload.error().is_some(), "{reload:?}");
        assert_eq!(reload.diagnostics()[0].code(), code);
        assert_eq!(&self.live.generator().as_ref().map(said), self.expected.last().unwrap());
        reload
    }

    /// The reader may have missed a version, but must have seen no other, and none out of order.
    #[track_caller]
    fn finish(self) {
        drop(self.live);
        let seen = self.reader.join().unwrap();
        let mut expected = self.expected.iter();
        assert!(seen.iter().all(|text| expected.any(|wanted| wanted == text)), "{seen:?} of {:?}", self.expected);
    }
}

fn read(live: &Weak<LivePack>) -> Vec<Option<String>> {
    let mut seen = Vec::new();
    while let Some(live) = live.upgrade() {
        let text = live.generator().as_ref().map(said);
        seen.extend((seen.last() != Some(&text)).then_some(text));
        thread::sleep(Duration::from_micros(200));
    }
    seen
}

#[test]
fn a_broken_save_leaves_the_last_good_rules_in_force() {
    let project = Project::new().with("a.rules", saying("one"));
    let mut game = Game::open(&project, "a.rules", Watching::Notified);
    let held = game.loads("one");
    project.write("a.rules", "\n<line> ::= <missing>");
    let broken = game.rejects("undefined-name");
    assert_eq!((broken.revision(), broken.diagnostics()[0].position().unwrap().0), (1, 2));
    project.write("a.rules", b"<line> ::= \"caf\xe9\"");
    game.rejects("syntax");
    project.write("a.rules", saying("one"));
    assert_eq!(game.loads("one").revision(), 2);
    project.write("a.rules", saying("two"));
    assert_eq!(game.loads("two").revision(), 3);
    assert_eq!(said(held.generator().unwrap()), "one");
    game.finish();
}

#[test]
fn a_pack_that_starts_broken_or_empty_is_watched_until_it_is_mended() {
    for (file, code) in [("rules/a.rules", "syntax"), ("rules/notes.txt", "unreadable-pack")] {
        let project = Project::new().with(file, "<line> ::= (");
        let mut game = Game::open(&project, "rules", Watching::Notified);
        assert_eq!(game.rejects(code).revision(), 0);
        assert!(game.live.generator().is_none());
        project.write("rules/a.rules", saying("mended"));
        assert_eq!(game.loads("mended").revision(), 1);
        game.finish();
    }
}

#[test]
fn a_save_that_loses_the_context_is_rejected() {
    let rules =
        |culture: &str, word| format!("tags t\nculture {culture} {{ affinity t 1 }}\n<line> ::= <$who> \"{word}\"");
    let project = Project::new().with("a.rules", rules("north", "!"));
    let context = Context::new().culture("north").remember("who", "Ada");
    let mut game = Game::new(LivePack::open([project.path("a.rules")], &context, Watching::Notified).unwrap());
    game.loads("Ada!");
    project.write("a.rules", rules("south", "?"));
    assert!(game.rejects("wrong-context").diagnostics()[0].message().contains("north"));
    project.write("a.rules", rules("north", "?"));
    game.loads("Ada?");
    game.finish();
}

#[test]
fn a_loaded_save_carries_its_warnings() {
    let project = Project::new().with("a.rules", "start <line>\n<line> ::= \"a\"\n<spare> ::= \"b\"");
    let live = LivePack::open([project.path("a.rules")], &Context::new(), Watching::Polling).unwrap();
    assert!(live.latest().error().is_none());
    assert!(live.latest().diagnostics().iter().any(|warning| warning.message().contains("spare")));
}

#[test]
fn a_subscription_starts_at_the_latest_save_and_ends_with_the_pack() {
    let project = Project::new().with("a.rules", saying("one"));
    let mut game = Game::open(&project, "a.rules", Watching::Notified);
    game.loads("one");
    project.write("a.rules", saying("two"));
    game.loads("two");
    let late = game.live.subscribe();
    game.finish();
    assert_eq!(late.iter().map(|reload| reload.revision()).collect::<Vec<_>>(), [2]);
}

#[test]
fn a_path_that_does_not_exist_is_refused() {
    let error = LivePack::open([Project::new().path("rulez")], &Context::new(), Watching::Notified).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Io);
    assert!(error.to_string().contains("rulez"));
}
