//! Samples a second, beside the peers. T is the rate of npm's Tracery on the same story grammar.

use crate::measure::{PROGRAM, Target, growth, in_repo, median, report, seconds};
use crate::writings::{at_random, well_formed};
use rulesmith::{Completion, Context, Generator, Pack, Sample, Seed};
use std::hint::black_box;
use std::process::{Command, Stdio};

const STORY: &str = "benches/story.rules";
const ARTEFACTS: &str = "tests/fixtures/conformance/artefacts";
const AGES: &str = "tests/fixtures/conformance/ages";
const AS_TEXT: &[&str] = &["generate", STORY, "--format", "text"];
const AS_JSONL: &[&str] = &["generate", ARTEFACTS, "--culture", "high-forge", "--format", "jsonl"];

fn output(program: &str, arguments: &str) -> Vec<u8> {
    let run =
        Command::new(program).args(arguments.split(' ')).current_dir(in_repo("")).stderr(Stdio::inherit()).output();
    let run = run.unwrap_or_else(|error| panic!("can't run `{program}`: {error}"));
    assert!(run.status.success(), "`{program} {arguments}` failed");
    run.stdout
}

fn figures(program: &str, arguments: &str) -> Vec<f64> {
    String::from_utf8(output(program, arguments)).unwrap().lines().map(|line| line.parse().unwrap()).collect()
}

/// The best of five rounds of a tenth of a second, as for the peers.
fn rate(mut sample: impl FnMut(u64)) -> f64 {
    let round = |_| {
        let (mut count, mut elapsed) = (0, 0.0);
        while elapsed < 0.1 {
            elapsed += seconds(|| (count..count + 1000).for_each(&mut sample));
            count += 1000;
        }
        count as f64 / elapsed
    };
    (0..5).map(round).fold(0.0, f64::max)
}

fn generator(path: &str, context: &Context) -> Generator {
    Pack::load([in_repo(path)]).unwrap().generator(context).unwrap()
}

fn in_memory(generator: &Generator) -> f64 {
    let (seed, mut sample) = (Seed::new("bench"), Sample::default());
    rate(|index| {
        generator.sample_into(&seed, index, &mut sample).unwrap();
        black_box(&sample);
    })
}

/// The whole program, from its start to its exit, with the output discarded.
fn as_command(arguments: &[&str], count: u64, threads: u32) -> f64 {
    let mut command = Command::new(PROGRAM);
    command.args(arguments).args(["--seed", "bench", "-n", &count.to_string(), "--threads", &threads.to_string()]);
    command.current_dir(in_repo("")).stdout(Stdio::null());
    count as f64 / seconds(|| assert!(command.status().unwrap().success()))
}

/// Each pair runs back to back. The best runs wouldn't do: two cores are seldom both at their best.
fn two_threads_against_one(arguments: &[&str], count: u64) -> f64 {
    median((0..15).map(|_| as_command(arguments, count, 2) / as_command(arguments, count, 1)).collect())
}

const TURNS: usize = 7;

/// One measurement of everything, in samples a second.
fn turn() -> [f64; 12] {
    let crates = figures(env!("CARGO"), "bench -q --manifest-path benches/peers/Cargo.toml");
    let (ages, seed) = (generator(AGES, &Context::new()), Seed::new("bench"));
    let (sound, jumbled) = (well_formed(), at_random());
    let (placement, mut completion) = (ages.place(sound[0]).unwrap(), Completion::default());
    let in_turn = |writings: &[[&str; 8]]| {
        let mut next = writings.iter().cycle();
        rate(|index| drop(black_box(ages.complete(next.next().unwrap(), &seed, index).unwrap())))
    };
    [
        figures("node", "benches/peers/tracery.js benches/story.json")[0],
        crates[0],
        crates[1],
        in_memory(&generator(STORY, &Context::new())),
        as_command(AS_TEXT, 1_000_000, 1),
        in_memory(&generator(ARTEFACTS, &Context::new().culture("high-forge"))),
        as_command(AS_JSONL, 400_000, 1),
        in_memory(&ages),
        rate(|index| placement.complete_into(&seed, index, black_box(&mut completion)).unwrap()),
        in_turn(&sound[..1]),
        in_turn(&sound),
        in_turn(&jumbled),
    ]
}

pub fn run() {
    if !in_repo("node_modules/tracery-grammar").exists() {
        output("npm", "ci --silent");
    }
    // The best of several turns, so that a slow spell of the machine doesn't fall on one side of a ratio.
    let best =
        (0..TURNS).map(|_| turn()).fold([0.0_f64; 12], |best, next| std::array::from_fn(|at| best[at].max(next[at])));
    let [t, bnf, tracery, story, text, artefacts, jsonl, age, placed, same, new, jumbled] = best;
    report("T: npm tracery-grammar, story.json", t, "a second", Target::None);
    let in_t = |what, rate: f64, target| report(what, rate / t, "T", target);
    in_t("the bnf crate", bnf, Target::None);
    in_t("the tracery crate", tracery, Target::None);
    in_t("story.rules, in memory", story, Target::AtLeast(55.0));
    in_t("story.rules, --format text", text, Target::AtLeast(25.0));
    report("the slower of those two", story.min(text) / bnf, "× bnf", Target::AtLeast(4.0));
    in_t("artefacts, in memory", artefacts, Target::AtLeast(30.0));
    in_t("artefacts, --format jsonl", jsonl, Target::AtLeast(15.0));
    in_t("an Age, unprompted", age, Target::AtLeast(12.0));
    in_t("completing eight entries, with a `Placement`", placed, Target::AtLeast(4.0));
    in_t("with `complete`, the same writing each time", same, Target::AtLeast(4.0));
    in_t("with `complete`, another writing each time", new, Target::AtLeast(4.0));
    in_t("  of symbols taken at random, most with findings", jumbled, Target::None);
    report(
        "story.rules as text, two threads",
        two_threads_against_one(AS_TEXT, 1_000_000),
        "× one",
        Target::AtLeast(1.7),
    );
    report(
        "artefacts as jsonl, two threads",
        two_threads_against_one(AS_JSONL, 400_000),
        "× one",
        Target::AtLeast(1.7),
    );
    let bytes = |threads| {
        output(PROGRAM, &format!("generate {ARTEFACTS} --format jsonl --seed 1 -n 50000 --threads {threads}"))
    };
    assert!(bytes(1) == bytes(2), "threads changed the output");
}

pub fn serde() {
    let high_forge = Context::new().culture("high-forge");
    let packs =
        [("story", STORY, Context::new()), ("artefacts", ARTEFACTS, high_forge), ("Ages", AGES, Context::new())];
    for (name, path, context) in packs {
        let (generator, seed, mut json) = (generator(path, &context), Seed::new("bench"), Vec::new());
        let samples: Vec<Sample> = (0..1000).map(|index| generator.sample(&seed, index).unwrap()).collect();
        let (ratio, _) = growth(51, [false, true], |&is_serde| {
            for sample in &samples {
                json.clear();
                if is_serde {
                    serde_json::to_writer(&mut json, sample).unwrap()
                } else {
                    sample.write_json(&mut json)
                }
                black_box(&json);
            }
        });
        report(&format!("serde_json against `write_json`: {name}"), ratio, "×", Target::AtMost(2.0));
    }
}
