//! `rulesmith watch`

use crate::live::GIVE_UP;
use crate::support::Project;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader};
use std::process::Child;
use std::sync::mpsc::{self, Receiver};

const WORDS: &str = r#"<word> ::= "ash" | "elm" | "oak""#;
const MORE_WORDS: &str = r#"<word> ::= "ash" | "elm" | "oak" | "yew""#;

/// The running program, with stdout and stderr in one stream as a terminal shows them.
struct Watch {
    child: Child,
    lines: Receiver<String>,
}

impl Watch {
    fn start(project: &Project, arguments: &str) -> Watch {
        let arguments: Vec<&str> = ["watch"].into_iter().chain(arguments.split_whitespace()).collect();
        let (reader, writer) = std::io::pipe().unwrap();
        let child = project.command(&arguments).stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || BufReader::new(reader).lines().try_for_each(|line| sender.send(line.unwrap())));
        Watch { child, lines }
    }

    /// The lines up to and with the next that holds `words`.
    #[track_caller]
    fn until(&self, words: &str) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| line.contains(words)) {
            lines.push(self.lines.recv_timeout(GIVE_UP).unwrap_or_else(|_| panic!("no {words:?} in {lines:#?}")));
        }
        lines
    }

    #[track_caller]
    fn event(&self, kind: &str, revision: u64) -> Value {
        let event: Value = serde_json::from_str(&self.until("\"event\"").pop().unwrap()).unwrap();
        assert_eq!((&event["event"], &event["revision"]), (&json!(kind), &json!(revision)), "{event}");
        event
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

#[test]
fn events_hold_what_generate_and_check_would_print() {
    for way in ["", "--poll"] {
        let project = Project::new().with("a.rules", WORDS);
        let options = "a.rules --seed s -n 30 --from 5 --format jsonl";
        let generate = || project.run(&format!("generate {options}")).json_lines();
        let watch = Watch::start(&project, &format!("{options} {way}"));
        let (first, before) = (watch.event("loaded", 1), generate());
        assert_eq!((&first["samples"], &first["changed"]), (&json!(before), &json!([])));

        project.write("a.rules", "<word> ::= <wrod>");
        let report = project.run("check a.rules --format json").json();
        assert_eq!(watch.event("rejected", 1)["diagnostics"], report["diagnostics"]);

        project.write("a.rules", MORE_WORDS);
        let (second, after) = (watch.event("loaded", 2), generate());
        let changed: Vec<usize> = (0..30).filter(|&at| before[at] != after[at]).map(|at| at + 5).collect();
        assert!((1..30).contains(&changed.len()));
        assert_eq!((&second["samples"], &second["changed"]), (&json!(after), &json!(changed)));
    }
}

#[test]
fn traces_come_with_the_samples() {
    let project = Project::new().with("a.rules", WORDS);
    let options = "a.rules --seed s -n 2 --trace --format jsonl";
    let samples = project.run(&format!("generate {options}")).json_lines();
    assert!(samples[1]["trace"].is_object());
    assert_eq!(Watch::start(&project, options).event("loaded", 1)["samples"], json!(samples));
}

#[test]
fn a_fresh_seed_is_kept_for_every_save() {
    let project = Project::new().with("a.rules", WORDS);
    let watch = Watch::start(&project, "a.rules -n 20 --format jsonl");
    let first = watch.event("loaded", 1);
    project.write("a.rules", format!("# Trees.\n{WORDS}"));
    assert_eq!(watch.event("loaded", 2)["samples"], first["samples"]);
}

#[test]
fn the_preview_marks_the_samples_that_changed() {
    for (format, mark) in [("pretty", "● changed"), ("text", "● yew")] {
        let project = Project::new().with("a.rules", WORDS);
        let watch = Watch::start(&project, &format!("a.rules --seed s -n 30 --format {format}"));
        assert!(!watch.until("of attempts rejected").concat().contains('●'));
        project.write("a.rules", r#"<word> ::= "ash" | "elm" | "oak" | "#);
        watch.until("revision 1 stays in force");
        project.write("a.rules", MORE_WORDS);
        let lines = watch.until("samples changed");
        let marked = lines.iter().filter(|line| line.contains(mark)).count();
        let after = project.run("generate a.rules --seed s -n 30 --format text").stdout;
        assert!(marked >= after.matches("yew").count() && marked > 0, "{lines:#?}");
        let count = lines.iter().filter(|line| line.contains('●')).count();
        assert!(lines.last().unwrap().starts_with(&format!("{count} of 30")));
        assert!(watch.until("of attempts rejected").iter().any(|line| line.contains("yew") && line.contains("→ 25")));
    }
}

#[test]
fn a_warning_is_drawn_once_and_then_only_counted() {
    let project = Project::new().with("a.rules", format!("tags metal\n{WORDS}"));
    let watch = Watch::start(&project, "a.rules --seed s");
    watch.until("the tag `metal` is never used");
    watch.until("help:");
    project.write("a.rules", format!("{MORE_WORDS}\ntags metal\ntags clay"));
    let second = watch.until("1 warning as before").concat();
    assert!(second.contains("the tag `clay`") && !second.contains("the tag `metal`"), "{second}");
}

const COIN: &str =
    "symbols Heads, Tails\n<toss> ::= Heads | Tails\nreject \"no tails\" when any(p in parts: p is Tails)";

#[test]
fn the_preview_says_what_share_is_rejected_and_why() {
    let project = Project::new().with("a.rules", COIN);
    let watch = Watch::start(&project, "a.rules --seed s");
    let lines = watch.until("no tails");
    let percent = |line: &String| line.split('%').next().unwrap().trim().parse::<f64>().unwrap();
    let [.., total, reason] = &lines[..] else { panic!("{lines:?}") };
    assert!(total.contains("of attempts rejected") && percent(total) > 0.0);
    assert_eq!(percent(total), percent(reason));
}

#[test]
fn samples_that_fail_do_not_end_the_watch() {
    let project = Project::new().with("a.rules", COIN.replace("Heads | ", ""));
    let watch = Watch::start(&project, "a.rules --seed s --format jsonl");
    let event = watch.event("loaded", 1);
    assert_eq!((&event["samples"], &event["rejections"]["share"]), (&json!([]), &json!(1.0)));
    assert_eq!(event["rejections"]["reasons"], json!([{"reason": "no tails", "share": 1.0}]));
    assert!(event["error"].as_str().unwrap().contains("100"));
    project.write("a.rules", COIN);
    assert_eq!(watch.event("loaded", 2)["changed"], json!([0]));
}

#[test]
fn a_manifest_that_starts_broken_is_followed_to_its_first_pack() {
    let project = Project::new().with("rulesmith.toml", "[packs").with("a.rules", r#"<a> ::= "A""#);
    project.write("b.rules", r#"<b> ::= "B""#);
    let watch = Watch::start(&project, "--format jsonl");
    assert!(watch.event("rejected", 0)["diagnostics"][0]["message"].as_str().unwrap().contains("rulesmith.toml"));
    for (revision, name, text) in [(1, "a", "A"), (2, "b", "B")] {
        project.write("rulesmith.toml", format!("[packs]\n{name} = [\"{name}.rules\"]"));
        assert_eq!(watch.event("loaded", revision)["samples"][0]["text"], text);
    }
}

#[test]
fn an_overlay_on_a_built_in_pack_is_followed() {
    let project = Project::new().with("mod/notes.txt", "");
    let watch = Watch::start(&project, "--pack ages mod --start spawning --format jsonl");
    assert_eq!(watch.event("loaded", 1)["samples"][0]["parts"], json!([]));
    project.write("mod/wolves.rules", "symbols Wolves\n<spawning> -= ()\n<spawning> |= Wolves");
    assert_eq!(watch.event("loaded", 2)["samples"][0]["parts"][0]["name"], "Wolves");
}

#[test]
fn the_current_folder_may_be_deleted_and_made_again() {
    let project = Project::new().with("a.rules", WORDS);
    let watch = Watch::start(&project, ". --format jsonl");
    watch.event("loaded", 1);
    std::fs::remove_dir_all(project.path("")).unwrap();
    watch.event("rejected", 1);
    project.write("a.rules", MORE_WORDS);
    watch.event("loaded", 2);
}

#[test]
fn slips_on_the_command_line_end_it_at_once() {
    let project = Project::new().with("a.rules", WORDS);
    project.run("watch b.rules").exits(2).says("b.rules");
    project.run("watch a.rules --culture elves").exits(2).says("elves");
    project.run("watch --pack agez").exits(2).says("did you mean `ages`");
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let project = Project::new().with("a.rules", WORDS);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output =
        project.command(&["watch", "a.rules", "-n", "100000", "--format", "jsonl"]).stdout(writer).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

/// This counts the program's own work, which a busy machine doesn't add to.
#[test]
#[cfg(target_os = "linux")]
fn it_does_next_to_no_work_when_idle() {
    let project = Project::new().with("rules/a.rules", WORDS);
    for way in ["", "--poll"] {
        let watch = Watch::start(&project, &format!("rules --format jsonl {way}"));
        watch.event("loaded", 1);
        let ticks = || -> u64 {
            let status = std::fs::read_to_string(format!("/proc/{}/stat", watch.child.id())).unwrap();
            status.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
        };
        let before = ticks();
        std::thread::sleep(std::time::Duration::from_secs(1));
        assert!(ticks() - before <= 5);
    }
}

#[test]
fn a_long_chain_of_rules_is_loaded() {
    let project = Project::new().with("a.rules", crate::sizes::chain_of_rules());
    let loaded = Watch::start(&project, "a.rules --format jsonl").event("loaded", 1);
    assert_eq!(loaded["samples"][0]["text"], "end");
}
