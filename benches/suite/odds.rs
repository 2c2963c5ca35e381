//! What solving the odds costs, beside loading the same rules.

use crate::measure::{PROGRAM, Target, in_repo, median_seconds, report};
use rulesmith::{Context, Pack};
use std::process::{Command, Stdio};

const RULES: usize = 50_000;

fn numbered(body: impl Fn(usize) -> String) -> String {
    let rules = (0..RULES).map(|rule| format!("<r{rule}> ::= {}\n", body(rule)));
    "start <r0>\nsymbols A, B\njoins tied\n".to_owned() + &rules.collect::<String>()
}

pub fn run() {
    let call = |rule: usize| if rule < RULES { format!("<r{rule}>") } else { "B".to_owned() };
    let scattered = |rule: usize, by: usize| call((rule * by + 3) % RULES);
    let shapes = [
        ("a chain", numbered(|rule| format!("A {}", call(rule + 1)))),
        ("a tree", numbered(|rule| format!("{} @ 2 | {} A | \"x\"", call(2 * rule + 1), call(2 * rule + 2)))),
        ("a cycle", numbered(|rule| format!("A {} @ 9999 | B", call((rule + 1) % RULES)))),
        (
            "a tangle with joins",
            numbered(|rule| {
                format!(
                    "A tied {} {} @ 2 | {} | B @ 2 | ()",
                    call((rule + 1) % RULES),
                    scattered(rule, 7),
                    scattered(rule, 7919)
                )
            }),
        ),
    ];
    let folder = tempfile::tempdir().unwrap();
    for (shape, rules) in shapes {
        let path = folder.path().join("large.rules");
        std::fs::write(&path, rules).unwrap();
        let seconds = |command: &str, options: &[&str]| {
            let mut run = Command::new(PROGRAM);
            run.arg(command).arg(&path).args(options).stdout(Stdio::null());
            median_seconds(3, || assert!(run.status().unwrap().success()))
        };
        let loading = seconds("generate", &["-n", "0", "--seed", "1"]);
        for format in ["pretty", "json"] {
            let ratio = seconds("odds", &["--format", format]) / loading;
            report(&format!("odds of 50,000 rules, {shape}, {format}"), ratio, "× loading", Target::AtMost(3.0));
        }
    }
    for name in ["artefacts", "ages"] {
        let generator =
            Pack::from_manifest(in_repo("rulesmith.toml"), name).unwrap().generator(&Context::new()).unwrap();
        report(
            &format!("solving the odds of {name}"),
            1e3 * median_seconds(21, || generator.odds()),
            "ms",
            Target::None,
        );
    }
}
