//! Samples that must never change, because seeds end up in save files.

use crate::fixtures::fixture_pack;
use crate::support::fixture;
use rulesmith::{Context, Run, Sample, Seed};
use serde_json::json;

const SEED: &str = "golden ✓";

/// A few samples in full, to show what broke, and then a digest of many. Only what a sample holds
/// today is pinned, so that the JSON may still gain members.
fn record(rules: &str, context: &Context, shown: u64) -> String {
    let (generator, seed) = (fixture_pack(rules).generator(context).unwrap(), Seed::new(SEED));
    let line = |index| line(&generator.sample(&seed, index).unwrap());
    (0..shown).chain([u64::MAX]).map(line).chain([digest((0..1000).map(line))]).collect()
}

fn line(sample: &Sample) -> String {
    let parts: Vec<String> = sample
        .parts()
        .map(|part| {
            let values: Vec<String> = part.values().map(|(name, value)| format!("{name}={value}")).collect();
            let consumer = part.consumer().map_or(String::new(), |consumer| format!(">{}", consumer.id()));
            format!("{}:{}{consumer}({})", part.group(), part.name(), values.join(" "))
        })
        .collect();
    let joins: Vec<_> = sample.joins().map(|join| (join.kind(), join.from().id(), join.to().id())).collect();
    let arrangements: Vec<(_, Vec<_>)> =
        sample.arrangements().map(|of| (of.pattern(), of.parts().map(|part| part.id()).collect())).collect();
    json!([sample.index(), sample.attempts(), sample.text(), parts, joins, arrangements]).to_string() + "\n"
}

fn digest(lines: impl Iterator<Item = String>) -> String {
    let fnv = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("the first 1000: {:016x}\n", lines.flat_map(String::into_bytes).fold(0xcbf2_9ce4_8422_2325, fnv))
}

#[track_caller]
fn assert_golden(name: &str, recorded: &str) {
    let golden = std::fs::read_to_string(fixture(&format!("golden/{name}.txt"))).unwrap();
    recorded.lines().zip(golden.lines()).for_each(|(recorded, golden)| assert_eq!(recorded, golden));
    assert_eq!(recorded, golden);
}

#[test]
fn text() {
    assert_golden("story", &record("golden/story.rules", &Context::new(), 10));
}

#[test]
fn artefacts() {
    let cultures = ["reed-marsh", "salt-road", "high-forge"].map(|culture| Context::new().culture(culture));
    assert_golden("artefacts", &cultures.map(|context| record("conformance/artefacts", &context, 4)).concat());
}

#[test]
fn ages() {
    assert_golden("ages", &record("conformance/ages", &Context::new(), 2));
}

#[test]
fn every_kind_of_draw() {
    assert_golden("draws", &record("golden/draws.rules", &Context::new().culture("smiths"), 12));
}

#[test]
fn shares_keys_tables_and_once() {
    assert_golden("dealing", &record("golden/dealing", &Context::new().set("rich", 1.5), 8));
}

#[test]
fn a_run() {
    let generator = fixture_pack("golden/dealing").generator(&Context::new()).unwrap();
    let mut run = Run::new(&Seed::new(SEED));
    let lines: Vec<String> = (0..1000).map(|_| line(&run.next(&generator).unwrap())).collect();
    assert_golden("run", &(lines[..8].concat() + &digest(lines.into_iter())));
}

#[test]
fn every_kind_of_draw_in_a_description() {
    let generator = fixture_pack("golden/described.rules").generator(&Context::new()).unwrap();
    let line = |index| generator.describe(&generator.sample(&Seed::new(SEED), index).unwrap(), "d").unwrap() + "\n";
    assert_golden("described", &(0..40).map(line).collect::<String>());
}
