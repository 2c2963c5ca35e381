//! `generate --run` and `--state`.

use crate::support::Project;
use std::collections::BTreeSet;
use std::process::{Child, Stdio};

const RULES: &str = r#"input misses: whole 0..99
symbols Prize
next misses = if any(p in <Prize>) then 0 else misses + 1
unique <bark> within run
<draw> ::= <bark> (Prize "!" if misses == 3 | "." if misses < 3)
<bark> ::= "a" | "b" | "c""#;

fn project() -> Project {
    Project::new().with("a.rules", RULES)
}

#[test]
fn a_run_carries_what_plain_samples_do_not() {
    let drawn =
        |options| project().run(&format!("generate a.rules --seed 1 -n 3000 --format text {options}")).exits(0).stdout;
    let run = drawn("--run");
    assert_eq!(run.lines().map(|line| &line[1..]).collect::<String>(), "...!".repeat(750));
    assert!(!drawn("").contains('!'));
    assert_eq!([drawn("--run --threads 4"), drawn("--run --trace")], [run.clone(), run]);
}

#[test]
fn a_state_file_goes_on_as_if_it_had_never_stopped() {
    let project = project();
    let drawn = |options| project.run(&format!("generate a.rules --format jsonl {options}")).exits(0).stdout;
    let pieces = ["--seed é --from 5 -n 2 --state s.json", "-n 5 --state s.json", "--seed é -n 3 --run --state s.json"];
    assert_eq!(pieces.map(drawn).concat(), drawn("--seed é --from 5 -n 10 --run"));
    assert_eq!(project.run("generate a.rules --format json --state s.json").exits(0).json()[0]["index"], 15);
}

#[test]
fn a_state_that_is_damaged_or_contradicted_is_left_as_it_is() {
    let project = project().with("endless.rules", "<a> ::= ()\nreject \"never\" when true");
    project.run("generate a.rules --seed 1 -n 2 --state s.json").exits(0);
    let whole = project.read("s.json");
    for (options, cause) in [("--seed 2", "has the seed `1`"), ("--from 9", "index 2"), ("-o s.json", "same file")] {
        project.run(&format!("generate a.rules --state s.json {options}")).exits(2).says(cause);
    }
    project.run("generate endless.rules --state s.json").exits(1);
    assert_eq!(project.read("s.json"), whole);
    let newer = whole.replace(r#""format":1"#, r#""format":2"#);
    for (damaged, cause) in
        [(&whole[..20], "cut short"), ("", "cut short"), (&newer, "has format 2"), (RULES, "not JSON")]
    {
        project.write("s.json", damaged);
        assert!(project.run("generate a.rules --state s.json").exits(1).says("s.json").says(cause).stdout.is_empty());
        assert_eq!(project.read("s.json"), damaged);
    }
    assert!(project.run("generate a.rules --state none/s.json").exits(2).stdout.is_empty());
}

#[test]
fn processes_that_share_a_state_take_turns() {
    let project = project();
    let arguments = ["generate", "a.rules", "--seed", "1", "-n", "200", "--format", "csv", "--state", "s.json"];
    let start = |_| project.command(&arguments).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let children: Vec<_> = (0..8).map(start).collect();
    let finish = |child: Child| std::thread::spawn(|| child.wait_with_output().unwrap());
    let mut rows = BTreeSet::new();
    for reader in children.into_iter().map(finish).collect::<Vec<_>>() {
        let output = reader.join().unwrap();
        assert!(output.status.success());
        rows.extend(String::from_utf8(output.stdout).unwrap().lines().map(str::to_owned));
    }
    let alone = project.run("generate a.rules --seed 1 -n 1600 --format csv --run").stdout;
    assert!(rows == alone.lines().map(str::to_owned).collect());
    assert!(project.read("s.json").contains(r#""index":1600"#));
    assert_eq!(names(&project), ["a.rules", "s.json"]);
}

fn names(project: &Project) -> Vec<String> {
    let entries = project.path("").read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    Vec::from_iter(entries.collect::<BTreeSet<_>>())
}

#[test]
fn a_closed_pipe_leaves_the_run_where_it_was() {
    let project = project();
    project.run("generate a.rules --seed 1 --state s.json").exits(0);
    let before = project.read("s.json");
    for state in ["s.json", "new.json"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let arguments = ["generate", "a.rules", "--seed", "1", "-n", "20000", "--format", "jsonl", "--state", state];
        assert!(project.command(&arguments).stdout(writer).status().unwrap().success());
    }
    assert_eq!(project.read("s.json"), before);
    assert_eq!(names(&project), ["a.rules", "s.json"]);
}

#[test]
#[cfg(unix)]
fn nothing_is_printed_if_the_run_cannot_be_saved() {
    let project = project();
    // No file may grow, as on a full disk.
    let script = r#"trap '' XFSZ; ulimit -f 0; exec "$0" generate a.rules --seed 1 -n 5 --state s.json"#;
    let mut shell = std::process::Command::new("sh");
    let output = shell.args(["-c", script, env!("CARGO_BIN_EXE_rulesmith")]).current_dir(project.path("")).output();
    let output = output.unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("can't write `s.json`"));
    assert_eq!((output.status.code(), output.stdout), (Some(2), Vec::new()));
    assert_eq!(names(&project), ["a.rules"]);
}

#[test]
#[cfg(unix)]
fn an_interrupt_leaves_the_folder_as_it_was() {
    use std::os::unix::process::ExitStatusExt;
    let project = project().with("out.txt", "old");
    for signal in [2, 15] {
        let arguments = ["generate", "a.rules", "--seed", "1", "-n", "999999999999", "-o", "out.txt", "--state", "s"];
        let mut child = project.command(&arguments).spawn().unwrap();
        while !names(&project).iter().any(|name| name.starts_with(".tmp")) {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
        let kill = format!("kill -{signal} {}", child.id());
        std::process::Command::new("sh").args(["-c", &kill]).status().unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        assert_eq!((names(&project).join(" "), project.read("out.txt")), ("a.rules out.txt".into(), "old".into()));
    }
}
