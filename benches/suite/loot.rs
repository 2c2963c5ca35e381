//! What large tables, changing inputs and runs cost.

use crate::measure::{Target, growth, in_repo, report, report_peak};
use rulesmith::{Context, Generator, Pack, Run, Sample, Seed};
use std::hint::black_box;

const DRAWS: u64 = 100_000;
const CLASSES: [&str; 4] = ["weapon", "armour", "jewel", "staff"];

const RULES: &str = r#"
input level: whole 1..60 = 40
input misses: whole 0..40
next misses = if any(p in <Rare>) then 0 else misses + 1
symbols Magic, Rare
table Base from "bases.csv"
table Affix from "affixes.csv" {
  @ (row.weight) if level >= row.min-level and Base.class in row.fits
  fits: list
  label: wording
  roll = whole low..high
}
once Affix.family within <item>
<item> ::= Magic Base Affix{1..2} if misses < 40 | Rare Base Affix{2..4} @ 5%
"#;

fn files(rows: usize) -> [(&'static str, String); 3] {
    let bases = CLASSES.iter().map(|class| format!("plain-{class},{class}\n"));
    let affixes = (0..rows).map(|row| {
        let (fits, also) = (CLASSES[row % 4], CLASSES[row / 4 % 4]);
        let (family, weight, level, low) = (row % 13, 1 + row * 7 % 100, 1 + row * 11 % 50, row % 90);
        format!(
            "affix-{row},Affix number {row},family-{family},{weight},{level},\"{fits}, {also}\",{low},{}\n",
            low + 9
        )
    });
    [
        ("loot.rules", RULES.to_owned()),
        ("bases.csv", "ID,Class\n".to_owned() + &bases.collect::<String>()),
        ("affixes.csv", "ID,Label,Family,Weight,Min Level,Fits,Low,High\n".to_owned() + &affixes.collect::<String>()),
    ]
}

fn generator<'a>(files: impl IntoIterator<Item = (&'a str, String)>) -> Generator {
    Pack::from_sources(files).unwrap().generator(&Context::new()).unwrap()
}

fn draw(generator: &Generator) {
    let (seed, mut sample) = (Seed::new("bench"), Sample::default());
    (0..DRAWS).for_each(|index| generator.sample_into(&seed, index, black_box(&mut sample)).unwrap());
}

pub fn tables() {
    let (ratio, seconds) = growth(7, [5_000, 50_000].map(files), |files| _ = generator(files.clone()));
    report("loading 50,000 rows, up to a generator", seconds, "s", Target::AtMost(1.0));
    report("  against 5,000", ratio, "×", Target::AtMost(12.0));

    let folder = tempfile::tempdir().unwrap();
    files(50_000).iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    let rules = folder.path().join("loot.rules");
    report_peak("peak memory of drawing from 50,000 rows", &["generate", rules.to_str().unwrap(), "-n", "1000"], 100.0);

    let (ratio, seconds) = growth(7, [50, 5_000].map(|rows| generator(files(rows))), draw);
    report("a drop from 5,000 rows with a guard on the base", seconds / DRAWS as f64 * 1e9, "ns", Target::None);
    report("  against 50", ratio, "×", Target::AtMost(3.0));
}

/// The inputs for one drop.
type Inputs = fn(u64) -> Context;

pub fn inputs() {
    let shipped = Pack::from_manifest(in_repo("rulesmith.toml"), "loot").unwrap();
    let level: Inputs = |index| Context::new().set("level", (1 + index * 7 % 60) as f64);
    let luck: Inputs = |index| Context::new().set("level", 30.0).set("luck", index as f64 * 0.618 % 500.0);
    let cases = [
        ("loot, another level", &shipped, level),
        ("loot, a luck that never repeats", &shipped, luck),
        ("5,000 affixes, another level", &Pack::from_sources(files(5_000)).unwrap(), level),
    ];
    for (name, pack, inputs) in cases {
        let kept: Vec<Generator> = (0..60).map(|index| pack.generator(&inputs(index)).unwrap()).collect();
        let (seed, mut sample) = (Seed::new("bench"), Sample::default());
        let (ratio, _) = growth(7, [false, true], |&changes| {
            for index in 0..DRAWS {
                match changes {
                    true => pack.generator(&inputs(index)).unwrap().sample_into(&seed, index, &mut sample),
                    false => kept[(index * 60 / DRAWS) as usize].sample_into(&seed, index, &mut sample),
                }
                .unwrap();
                black_box(&sample);
            }
        });
        report(&format!("a generator and a drop: {name}"), ratio, "drops", Target::AtMost(3.0));
    }
}

pub fn runs() {
    let lines: String = (0..100).map(|line| format!("| \"Line {line}.\" ")).collect();
    let deck = format!("unique <bark> within run\n<bark> ::= {lines}");
    let counter = "input n: whole 0..1e9\nnext n = n + 1\n<find> ::= \"dust\" @ 1000 | \"gem\" @ (1 + n / 1000) | \"ore\" if n > 9";
    let packs = [
        ("loot with a pity timer", generator(files(50))),
        ("a deck of 100 lines", generator([("bark.rules", deck)])),
        ("a weight that changes at every step", generator([("find.rules", counter.to_owned())])),
    ];
    for (name, generator) in packs {
        let (ratio, _) = growth(7, [false, true], |&is_run| {
            if !is_run {
                return draw(&generator);
            }
            let (mut run, mut sample) = (Run::new(&Seed::new("bench")), Sample::default());
            (0..DRAWS).for_each(|_| run.next_into(&generator, black_box(&mut sample)).unwrap());
        });
        report(&format!("a step against a sample, {name}"), ratio, "×", Target::AtMost(3.0));
    }
}
