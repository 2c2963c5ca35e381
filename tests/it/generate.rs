//! `rulesmith generate`

use crate::support::{Project, Run};
use serde_json::json;
use std::io::Read;
use std::process::Stdio;

const WORDS: &str = r#"<pair> ::= <word> " " <word>
<word> ::= "ash" | "elm" @ 2 | "oak" | "yew""#;

#[test]
fn threads_and_from_change_nothing() {
    let project = Project::new().with("a.rules", WORDS);
    let whole = project.run("generate a.rules --seed s -n 5000 --format jsonl --threads 1").exits(0).stdout;
    assert_eq!(project.run("generate a.rules --seed s -n 5000 --format jsonl --threads 3").stdout, whole);
    let tail = project.run("generate a.rules --seed s --from 1234 -n 3766 --format jsonl --threads 2").stdout;
    assert!(whole.lines().skip(1234).eq(tail.lines()));
}

const BROOCH: &str = r#"
form <plate> { metal: bronze; span = 4.5 }
form <stud> { span = 1 }
joins riveted
pattern radial = 3
<find> ::= <plate> riveted <stud>+ as radial "=a \"find\",\nstudded"
fact extent = max(p in parts: p.span)
mechanical grip = "one-hand"
classes ornament, tool
reading studded when any(a in arrangements) => ornament 0.75
"#;

fn brooch(options: &str) -> Run {
    Project::new().with("a.rules", BROOCH).run(&format!("generate a.rules --seed 7 {options}")).exits(0)
}

#[test]
fn jsonl_has_one_whole_sample_a_line() {
    let stud = |id| json!({"id": id, "name": "stud", "group": 0, "arrangement": 0, "values": {"span": 1}});
    let rivet = |to| json!({"kind": "riveted", "from": 0, "to": to});
    let expected = json!({
        "seed": "7", "index": 4, "culture": null, "phase": null, "tier": null, "attempts": 1,
        "parts": [{"id": 0, "name": "plate", "group": 0, "values": {"metal": "bronze", "span": 4.5}}, stud(1), stud(2), stud(3)],
        "joins": [rivet(1), rivet(2), rivet(3)],
        "arrangements": [{"pattern": "radial", "count": 3, "parts": [1, 2, 3]}],
        "text": "=a \"find\",\nstudded",
        "facts": {"extent": 4.5}, "mechanical": {"grip": "one-hand"}, "scores": {"ornament": 0.75},
    });
    let run = brooch("--from 4 --format jsonl");
    assert_eq!((run.json_lines(), run.stderr), (vec![expected], String::new()));
}

#[test]
fn json_is_an_array_of_the_same_samples() {
    for count in [0, 1, 3] {
        assert_eq!(
            brooch(&format!("-n {count} --format json")).json(),
            json!(brooch(&format!("-n {count} --format jsonl")).json_lines())
        );
    }
}

#[test]
fn csv_has_a_column_for_each_fact_and_class_and_no_formulas() {
    assert_eq!(
        brooch("--format csv").stdout,
        "seed,index,culture,phase,tier,attempts,parts,joins,arrangements,text,facts.extent,mechanical.grip,scores.ornament,scores.tool\n\
         7,0,,,,1,plate stud stud stud,riveted riveted riveted,radial:3,\"'=a \"\"find\"\",\nstudded\",4.5,one-hand,0.75,0\n"
    );
}

#[test]
fn pretty_is_a_tree_with_copies_drawn_once() {
    let pretty = brooch("").stdout;
    for words in [
        "#0 seed 7",
        "  plate  metal bronze, span 4.5\n  └─ riveted 3 × stud, radial",
        "extent 4.5",
        "grip one-hand",
        "ornament 0.75",
    ] {
        assert!(pretty.contains(words), "no {words:?} in\n{pretty}");
    }
}

#[test]
fn text_is_the_text_or_else_the_names_of_the_parts() {
    assert_eq!(brooch("--format text").stdout, "=a \"find\",\nstudded\n");
    let project = Project::new().with("a.rules", "symbols A, B\n<a> ::= A B");
    assert_eq!(project.run("generate a.rules -n 2 --format text").exits(0).stdout, "A B\nA B\n");
}

#[test]
fn text_cannot_steer_the_terminal_from_a_tree() {
    let project = Project::new().with("a.rules", "symbol S { v = \"\\u{1b}[2J\" }\n<a> ::= S \"\\u{7}\"");
    let pretty = project.run_args(&["generate", "a.rules", "--seed", "\u{1b}[1m"]).exits(0).stdout;
    assert!(pretty.contains("\\u{1b}[2J") && pretty.contains("\\u{7}") && pretty.contains("\\u{1b}[1m"), "{pretty}");
}

#[test]
fn any_text_is_a_seed_and_a_fresh_one_is_shown() {
    let project = Project::new().with("a.rules", WORDS);
    let run = |seed: &[&str]| {
        project.run_args(&[&["generate", "a.rules", "-n", "20", "--format", "jsonl"], seed].concat()).exits(0)
    };
    for seed in ["", "-1", "a \"b\" ü"] {
        assert_eq!(run(&["--seed", seed]).json_lines()[0]["seed"], seed);
    }
    let fresh = run(&[]);
    assert_eq!(run(&["--seed", fresh.stderr.trim().strip_prefix("seed ").unwrap()]).stdout, fresh.stdout);
    assert_ne!(run(&[]).stdout, fresh.stdout);
}

#[test]
fn the_last_index_can_be_reached_but_not_passed() {
    assert_eq!(brooch(&format!("--from {} --format jsonl", u64::MAX)).json()["index"], u64::MAX);
    Project::new().with("a.rules", WORDS).run(&format!("generate a.rules --from {} -n 2", u64::MAX)).exits(2);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let project = Project::new().with("a.rules", WORDS);
    for (format, threads) in [("pretty", "1"), ("jsonl", "2"), ("json", "1"), ("csv", "2"), ("text", "3")] {
        let arguments =
            ["generate", "a.rules", "--seed", "1", "-n", "999999999999", "--format", format, "--threads", threads];
        let mut child = project.command(&arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()), "{format}");
    }
}

#[test]
fn the_samples_before_a_failure_are_written_whole() {
    let project = Project::new().with("a.rules", "symbol S { n: whole 0..3000; inverse = 1 / n }\n<a> ::= S");
    let run = |threads| {
        project.run(&format!("generate a.rules --seed 1 -n 99999 --format json --threads {threads}")).exits(1)
    };
    let written = run(1).json().as_array().unwrap().len();
    assert_eq!(run(3).says(&format!("sample {written} of seed `1`")).stdout, run(1).stdout);
}

#[test]
fn bad_input_names_its_cause_and_sets_the_exit_code() {
    let project = Project::new()
        .with("a.rules", format!("{WORDS}\nculture coast {{ phase early {{}} }}\ninput level: 1..5"))
        .with("typo.rules", "<a> ::= <wrod>\n<word> ::= ()")
        .with("rejecting.rules", "<a> ::= ()\nreject \"too plain\" when true")
        .with("latin1.rules", b"<a> ::= \"caf\xe9\"")
        .with("blank.rules", "")
        .with("empty/notes.txt", "");
    for (options, code, words) in [
        ("typo.rules", 1, "did you mean `<word>`?"),
        ("rejecting.rules", 1, "too plain"),
        ("latin1.rules", 1, "UTF-8"),
        ("blank.rules", 1, "no rules"),
        ("missing.rules", 2, "can't read `missing.rules`"),
        ("empty", 2, "no `.rules` files"),
        ("a.rules --culture cost", 2, "did you mean `coast`?"),
        ("a.rules --culture coast --phase late", 2, "`early`"),
        ("a.rules --start wrd", 2, "did you mean `word`?"),
        ("a.rules --set level=9", 2, "from 1 to 5"),
        ("a.rules --set level=high", 2, "isn't a number"),
        ("a.rules --set level", 2, "`=`"),
        ("a.rules --threads 0", 2, "--threads"),
        ("a.rules --format xml", 2, "jsonl"),
        ("--pack artefact", 2, "did you mean `artefacts`?"),
    ] {
        assert_eq!(project.run(&format!("generate {options}")).exits(code).says(words).stdout, "", "{options}");
    }
}

#[test]
fn pretty_puts_each_part_in_the_group_that_json_gives_it() {
    let tree = |object: &str| {
        let rules = format!("form <jar>\nform <ring>\njoins set\ngroup <lug>\n<lug> ::= <ring>\n<object> ::= {object}");
        let printed = Project::new().with("a.rules", rules).run("generate a.rules --seed 7").exits(0).stdout;
        printed.lines().skip(1).map(str::to_owned).collect::<Vec<_>>()
    };
    assert_eq!(tree("<jar> set <lug> set <lug>"), ["  jar", "  ├─ set ring (group 1)", "  └─ set ring (group 2)"]);
    assert_eq!(
        tree("<jar> set <lug> <lug>"),
        ["  group 0", "  └─ jar", "     └─ set ring (group 1)", "  group 2", "  └─ ring"]
    );
}

#[test]
fn a_pack_and_a_path_are_told_apart() {
    let project = Project::new().with("words.rules", WORDS);
    project.run("generate loot").exits(2).says("`--pack loot`");
    project.run("check words").exits(2).says("did you mean `words.rules`?");
    project.run("watch loot").exits(2).says("`--pack loot`");
    project.run("generate --pack words.rules").exits(2).says("leave out `--pack`");
    project.run("generate").exits(0).says("the `.rules` files in this folder aren't read");
    assert!(!Project::new().run("generate").exits(0).stderr.contains("aren't read"));
}

#[test]
fn a_gate_never_passes_on_built_in_packs_in_place_of_a_teams_own() {
    let project = Project::new().with("game/rules/a.rules", "<a> ::= <nope>");
    project.run("check").exits(0).says("aren't read");
    project.run("check --deny-warnings").exits(2).says("aren't read");
    project.run("test").exits(2).says("aren't read");
    project.run("check --deny-warnings --pack loot").exits(0);
}

#[test]
fn a_bad_count_is_told_what_would_do() {
    let project = Project::new().with("a.rules", WORDS);
    for options in ["-n 1e3", "-n -1", "--from 1,000"] {
        project.run(&format!("generate a.rules {options}")).exits(2).says("a whole number in plain digits");
    }
    project.run("generate a.rules --threads 0").exits(2).says("from 1 up");
}

#[test]
fn samples_go_to_a_file_whole_or_not_at_all() {
    let project = Project::new()
        .with("a.rules", "<a> ::= \"x\" | \"y\"")
        .with("bad.rules", "<a> ::= ()\nreject \"no\" when true");
    for (file, format) in
        [("out.jsonl", "jsonl"), ("out.CSV", "csv"), ("out.txt", "text"), ("out.log --format pretty", "pretty")]
    {
        assert_eq!(project.run(&format!("generate a.rules --seed 1 -n 3000 -o {file}")).exits(0).stdout, "");
        let printed = project.run(&format!("generate a.rules --seed 1 -n 3000 --format {format}")).stdout;
        assert!(project.read(file.split(' ').next().unwrap()) == printed, "{file}");
    }
    let before = project.read("out.txt");
    project.run("generate bad.rules -o out.txt").exits(1).says("rejected");
    project.run("generate a.rules -o a.rules").exits(2).says("rules file");
    project.run("generate a.rules -o out.png").exits(2).says("--format");
    assert_eq!(project.read("out.txt"), before);
}
