//! How time and memory grow with the pack and the stream.

use crate::measure::{PROGRAM, Target, growth, in_repo, median_seconds, report, report_peak};
use rulesmith::{Context, Pack};
use std::process::{Command, Stdio};

/// The line of one rule, out of so many.
type Shape = fn(usize, usize) -> String;

/// Four weighted alternatives, which use two later rules.
fn tree(at: usize, all: usize) -> String {
    let [near, far] =
        [2 * at + 1, 2 * at + 2].map(|used| if used < all { format!("<r{used}>") } else { "()".to_owned() });
    format!("<r{at}> ::= \"a{at} \" {near} @ 2, metal +0.5 | {far} \" b\" | {near} {far} @ 0.5 | \"word {at}\"\n")
}

const SHAPES: [(&str, Shape); 4] = [
    ("a tree", tree),
    ("a chain", |at, all| {
        format!("<r{at}> ::= \"x\" {}\n", if at + 1 < all { format!("<r{}>", at + 1) } else { String::new() })
    }),
    ("one cycle", |at, all| format!("<r{at}> ::= \"x\" @ 3 | <r{}> <r{}>\n", (at + 1) % all, at * 7919 % all)),
    ("all mistaken", |at, _| format!("<r{at}> ::= \"x\" @ 1,5\n")),
];

fn rules(shape: Shape, all: usize) -> String {
    let opening = "start <r0>\ntags metal\nculture smiths { affinity metal 1 }\n";
    opening.to_owned() + &(0..all).map(|at| shape(at, all)).collect::<String>()
}

pub fn packs() {
    let folder = tempfile::tempdir().unwrap();
    for (name, shape) in SHAPES {
        let files = [5_000, 50_000].map(|all| {
            let file = folder.path().join(format!("{name} {all}.rules"));
            std::fs::write(&file, rules(shape, all)).unwrap();
            file
        });
        let (ratio, seconds) = growth(7, files, |file| {
            let status = Command::new(PROGRAM).arg("check").arg(file).stderr(Stdio::null()).status();
            assert_eq!(status.unwrap().success(), name != "all mistaken");
        });
        report(&format!("`check` on 50,000 rules, {name}"), seconds, "s", Target::None);
        report("  against 5,000", ratio, "×", Target::AtMost(11.0));
    }
    let (large, load) = (rules(tree, 50_000), |rules: &String| Pack::from_sources([("bench.rules", rules)]).unwrap());
    let (pack, load_time) = (load(&large), median_seconds(3, || load(&large)));
    let lowering = median_seconds(5, || pack.generator(&Context::new().culture("smiths")).unwrap());
    report("changing context, against loading", lowering / load_time, "×", Target::None);

    let file = folder.path().join("a tree 50000.rules");
    report_peak("peak memory of `check` on 50,000 rules", &["check", file.to_str().unwrap()], 500.0);
    let story = in_repo("benches/story.rules");
    let stream = ["generate", story.to_str().unwrap(), "-n", "10000000", "--format", "jsonl"];
    report_peak("peak memory streaming 10,000,000 samples", &stream, 50.0);
}
