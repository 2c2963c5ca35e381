//! From a save to new samples, through the real `rulesmith watch` on a copy of each shipped pack.

use crate::measure::{PROGRAM, Target, in_repo, median, report, seconds};
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

const SAVES: usize = 31;

pub fn run() {
    let manifest = fs::read_to_string(in_repo("rulesmith.toml")).unwrap();
    for (pack, _) in manifest.lines().filter_map(|line| line.split_once(" = [")) {
        let project = tempfile::tempdir().unwrap();
        let program = |command: &str| {
            let mut program = Command::new(PROGRAM);
            program.args([command, "--pack", pack]).current_dir(project.path()).stderr(Stdio::null());
            program
        };
        assert!(program("init").status().unwrap().success());
        let mut watch =
            program("watch").args(["-n", "10", "--format", "jsonl"]).stdout(Stdio::piped()).spawn().unwrap();
        let mut events = BufReader::new(watch.stdout.take().unwrap()).lines();
        let mut loaded = || assert!(events.next().unwrap().unwrap().starts_with(r#"{"event":"loaded""#));
        loaded();
        let file = first_file(&project.path().join("rules"));
        let rules = fs::read_to_string(&file).unwrap();
        // Any change of content compiles the whole pack and draws every sample again.
        let mut save = |number| {
            std::thread::sleep(Duration::from_millis(30));
            seconds(|| {
                fs::write(&file, format!("# save {number}\n{rules}")).unwrap();
                loaded();
            })
        };
        let figure = median((0..SAVES).map(&mut save).collect()) * 1000.0;
        report(&format!("{pack}: save to 10 new samples, median"), figure, "ms", Target::AtMost(50.0));
        watch.kill().unwrap();
        watch.wait().unwrap();
    }
}

fn first_file(path: &Path) -> std::path::PathBuf {
    let first = fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()).min().unwrap();
    if first.is_dir() { first_file(&first) } else { first }
}
