//! `generate --run` and `--state`.

use crate::support::Project;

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
