//! Samples a second, beside the peers. T is the rate of npm's Tracery on the same story grammar.

use crate::measure::{PROGRAM, Target, in_repo, report, seconds};
use rulesmith::{Completion, Context, Generator, Pack, Sample, Seed};
use std::hint::black_box;
use std::process::{Command, Stdio};

const STORY: &str = "benches/story.rules";
const ARTEFACTS: &str = "tests/fixtures/conformance/artefacts";
const AGES: &str = "tests/fixtures/conformance/ages";
const WRITING: &str = "BiomeDesert BiomeOcean BioConTiled ModHalf ModEast SunNormal WeatherRain Caves";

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

/// The best of five rounds of half a second, as for the peers.
fn rate(mut sample: impl FnMut(u64)) -> f64 {
    let round = |_| {
        let (mut count, mut elapsed) = (0, 0.0);
        while elapsed < 0.5 {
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

/// The whole program, from its start to its exit, with the output discarded. The best of five.
fn as_command(arguments: &[&str], count: u64, threads: u32) -> f64 {
    let mut command = Command::new(PROGRAM);
    command.args(arguments).args(["--seed", "bench", "-n", &count.to_string(), "--threads", &threads.to_string()]);
    command.current_dir(in_repo("")).stdout(Stdio::null());
    (0..5).map(|_| count as f64 / seconds(|| assert!(command.status().unwrap().success()))).fold(0.0, f64::max)
}

pub fn run() {
    if !in_repo("node_modules/tracery-grammar").exists() {
        output("npm", "ci --silent");
    }
    let crates = figures(env!("CARGO"), "bench -q --manifest-path benches/peers/Cargo.toml");
    let t = figures("node", "benches/peers/tracery.js benches/story.json")[0];
    report("T: npm tracery-grammar, story.json", t, "a second", Target::None);
    let in_t = |what, rate: f64, target| report(what, rate / t, "T", target);
    in_t("the bnf crate", crates[0], Target::None);
    in_t("the tracery crate", crates[1], Target::None);

    let story = ["generate", STORY, "--format", "text"];
    let (memory, text) = (in_memory(&generator(STORY, &Context::new())), as_command(&story, 2_000_000, 1));
    in_t("story.rules, in memory", memory, Target::AtLeast(25.0));
    in_t("story.rules, --format text", text, Target::AtLeast(25.0));
    report("the slower of those two", memory.min(text) / crates[0], "× bnf", Target::AtLeast(4.0));

    let artefacts = ["generate", ARTEFACTS, "--culture", "high-forge", "--format", "jsonl"];
    let jsonl = as_command(&artefacts, 500_000, 1);
    in_t(
        "artefacts, in memory",
        in_memory(&generator(ARTEFACTS, &Context::new().culture("high-forge"))),
        Target::AtLeast(20.0),
    );
    in_t("artefacts, --format jsonl", jsonl, Target::AtLeast(8.0));

    let (ages, seed) = (generator(AGES, &Context::new()), Seed::new("bench"));
    in_t("an Age, unprompted", in_memory(&ages), Target::AtLeast(6.0));
    let (placement, mut completion) = (ages.place(WRITING.split(' ')).unwrap(), Completion::default());
    let placed_once = rate(|index| placement.complete_into(&seed, index, black_box(&mut completion)).unwrap());
    in_t("completing eight entries, placed once", placed_once, Target::AtLeast(4.0));
    let placed_anew = rate(|index| drop(black_box(ages.complete(WRITING.split(' '), &seed, index).unwrap())));
    in_t("completing eight entries, placed anew each time", placed_anew, Target::AtLeast(4.0));

    report("story.rules as text, two threads", as_command(&story, 2_000_000, 2) / text, "× one", Target::AtLeast(1.7));
    report(
        "artefacts as jsonl, two threads",
        as_command(&artefacts, 500_000, 2) / jsonl,
        "× one",
        Target::AtLeast(1.7),
    );
    let bytes =
        |threads| output(PROGRAM, &format!("{} --seed bench -n 50000 --threads {threads}", artefacts.join(" ")));
    assert!(bytes(1) == bytes(2), "threads changed the output");
}
