//! A thousand reloads under sampling threads. It measures the whole process, so it runs alone:
//! `cargo test --test it soak -- --ignored --nocapture`.

#![cfg(target_os = "linux")]

use super::{GIVE_UP, said};
use crate::support::Project;
use rulesmith::{Context, LivePack, Watching};
use std::fs;
use std::sync::{Arc, Weak};
use std::thread;
use std::time::Duration;

const RELOADS: u64 = 1000;
/// By now the allocator has reached its working size.
const WARM: u64 = 200;

/// Both ends of the file name the version. The filler makes a leaked pack show in memory.
fn version(number: u64) -> String {
    let filler: Vec<String> = (0..100).map(|word| format!("\"filler {word} of {number}\"")).collect();
    format!(
        "start <line>\n<line> ::= \"{number} \" <end>\n<end> ::= \"torn\"\n<filler> ::= {}\n\
         <end> -= \"torn\"\n<end> |= \"{number}\"\n",
        filler.join(" | ")
    )
}

/// How many versions it saw.
fn read(live: &Weak<LivePack>) -> u64 {
    let (mut last, mut versions) = (0, 0);
    // Held only for a moment, or the readers would keep it alive for each other.
    while let Some(generator) = live.upgrade().map(|live| live.generator().unwrap()) {
        let text = said(&generator);
        let (start, end) = text.split_once(' ').unwrap();
        assert_eq!(start, end);
        let number: u64 = start.parse().unwrap();
        assert!(number >= last, "version {number} came after {last}");
        versions += u64::from(number > last);
        last = number;
        thread::sleep(Duration::from_micros(100));
    }
    versions
}

#[derive(Debug)]
struct Usage {
    kilobytes: u64,
    handles: usize,
    watches: usize,
}

fn usage() -> Usage {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let resident = status.lines().find_map(|line| line.strip_prefix("RssAnon:")).unwrap();
    // The least of a few counts, as the watcher holds a file open whenever it is reading.
    let count_handles = |_| {
        thread::sleep(Duration::from_millis(10));
        fs::read_dir("/proc/self/fd").unwrap().count()
    };
    let details =
        fs::read_dir("/proc/self/fdinfo").unwrap().filter_map(|entry| fs::read_to_string(entry.ok()?.path()).ok());
    Usage {
        watches: details.map(|text| text.matches("inotify wd:").count()).sum(),
        handles: (0..5).map(count_handles).min().unwrap(),
        kilobytes: resident.trim().trim_end_matches(" kB").parse().unwrap(),
    }
}

#[test]
#[ignore = "takes half a minute, and must be alone in its process"]
fn a_thousand_reloads_tear_nothing_and_leak_nothing() {
    let project = Project::new().with("rules/a.rules", version(0));
    let live = Arc::new(LivePack::open([project.path("rules")], &Context::new(), Watching::Notified).unwrap());
    let reloads = live.subscribe();
    let next = || reloads.recv_timeout(GIVE_UP).unwrap();
    next();
    let readers = [(); 3].map(|()| {
        let live = Arc::downgrade(&live);
        thread::spawn(move || read(&live))
    });
    let mut warm = None;
    for number in 1..=RELOADS {
        if number % 50 == 10 {
            project.write("rules/a.rules", "<line> ::= (");
            assert!(next().error().is_some());
        }
        if number % 50 == 20 {
            fs::remove_dir_all(project.path("rules")).unwrap();
            fs::create_dir_all(project.path(&format!("rules/folder-{number}"))).unwrap();
        }
        if number % 2 == 0 {
            project.write("rules/a.rules", version(number));
        } else {
            project.write("rules/a.tmp", version(number));
            fs::rename(project.path("rules/a.tmp"), project.path("rules/a.rules")).unwrap();
        }
        drop(live.subscribe());
        let reload = std::iter::repeat_with(next).find(|reload| reload.error().is_none()).unwrap();
        assert_eq!((reload.revision(), said(reload.generator().unwrap())), (number + 1, format!("{number} {number}")));
        warm = warm.or_else(|| (number == WARM).then(usage));
    }
    let (warm, end) = (warm.unwrap(), usage());
    drop(live);
    let seen = readers.map(|reader| reader.join().unwrap());
    eprintln!("after {WARM} reloads: {warm:?}\nafter {RELOADS}: {end:?}\nversions seen by each reader: {seen:?}");
    assert!(seen.iter().all(|&versions| versions > RELOADS / 10));
    assert_eq!((end.handles, end.watches), (warm.handles, warm.watches));
    assert!(end.kilobytes < warm.kilobytes + 2048);
}
