//! How time and memory grow with the pack, the stream and the writing.

use crate::measure::{PROGRAM, Target, growth, in_repo, median_seconds, report};
use rulesmith::{Context, Pack, Seed};
use std::process::{Command, Stdio};
use std::time::Duration;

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

/// The program's peak resident memory, where the system tells it.
pub fn report_peak(what: &str, arguments: &[&str], most: f64) {
    let mut child = Command::new(PROGRAM).args(arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let mut peak: Option<f64> = None;
    while child.try_wait().unwrap().is_none() {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kilobytes =
            status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
        peak = kilobytes.or(peak);
        std::thread::sleep(Duration::from_millis(1));
    }
    assert!(child.wait().unwrap().success());
    match peak {
        Some(kilobytes) => report(what, kilobytes * 1024.0 / 1e6, "MB", Target::AtMost(most)),
        None => println!("  {what}: measured only on Linux"),
    }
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
        report("  against 5,000", ratio, "×", Target::AtMost(12.0));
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

pub fn writings() {
    let shipped = Pack::from_manifest(in_repo("rulesmith.toml"), "ages").unwrap();
    let conformance = Pack::load([in_repo("tests/fixtures/conformance/ages")]).unwrap();
    for (name, pack) in [("conformance", conformance), ("shipped", shipped)] {
        let (generator, seed) = (pack.generator(&Context::new()).unwrap(), Seed::new("bench"));
        for (plural, entry, ending) in [("biomes", "BiomeDesert", &["BioConTiled"][..]), ("suns", "SunNormal", &[])] {
            let writings = [190, 1900].map(|count| [&vec![entry; count], ending].concat());
            let (ratio, _) = growth(51, writings, |writing| {
                assert_eq!(generator.complete(writing, &seed, 0).unwrap().findings(), [])
            });
            report(&format!("1,900 {plural} against 190, {name} Ages"), ratio, "×", Target::AtMost(15.0));
        }
    }
}
