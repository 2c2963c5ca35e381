//! What long lists of words cost.

use crate::measure::{PROGRAM, Target, growth, peak, report, seconds};
use rulesmith::{Context, Pack, Sample, Seed};
use std::hint::black_box;
use std::process::Command;

fn names(count: usize, is_guarded: bool) -> String {
    let name = |at: usize| {
        let guard = if is_guarded { [" if $g == \"f\"", " if $g == \"m\""][at % 2] } else { "" };
        format!("| \"Name{at}\"{guard}\n")
    };
    let opening =
        "start <person>\n<person> ::= $g = <gender> <name> \" (<$g>)\"\n<gender> ::= \"f\" | \"m\"\n<name> ::=\n";
    opening.to_owned() + &(0..count).map(name).collect::<String>()
}

pub fn run() {
    let pack = |rules| Pack::from_sources([("names.rules", rules)]).unwrap();
    let generators = [false, true].map(|is_guarded| pack(names(4_000, is_guarded)).generator(&Context::new()).unwrap());
    let (seed, mut sample) = (Seed::new("bench"), Sample::default());
    let (ratio, _) = growth(7, generators, |generator| {
        (0..100_000).for_each(|index| generator.sample_into(&seed, index, black_box(&mut sample)).unwrap());
    });
    report("picks from 4,000 guarded names, against no guards", ratio, "×", Target::AtMost(3.0));
    let guarded = names(20_000, true);
    report(
        "loading and checking 20,000 of them",
        seconds(|| assert!(pack(guarded).check().is_empty())),
        "s",
        Target::None,
    );
    if cfg!(target_os = "linux") { memory() } else { println!("  memory: measured only on Linux") }
}

fn memory() {
    let folder = tempfile::tempdir().unwrap();
    let peak_of = |command: &str, words: usize| {
        let (file, list) = (folder.path().join("words.rules"), (0..words).map(|at| format!(" | \"w{at:08}\"")));
        std::fs::write(&file, "<word> ::= \"first\"".to_owned() + &list.collect::<String>()).unwrap();
        let in_two_gibibytes = ["-c", "ulimit -v 2097152 && exec \"$@\"", "sh", PROGRAM];
        let arguments = in_two_gibibytes.into_iter().chain(command.split(' '));
        peak(Command::new("sh").current_dir(&folder).args(arguments).arg(file)).unwrap()
    };
    for command in ["generate", "check", "compile -o pack"] {
        let each = (peak_of(command, 500_000) - peak_of(command, 20_000)) / 480_000.0;
        report(&format!("peak memory of `{command}` for each word of a list"), each, "bytes", Target::AtMost(300.0));
        report(
            "  for 2,390,000 words, within 2 GiB of addresses",
            peak_of(command, 2_390_000) / 1e6,
            "MB",
            Target::None,
        );
    }
}
