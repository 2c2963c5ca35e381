//! What a pack or a generator keeps from earlier calls never shows in a later result.

use crate::random_packs::{config, packs};
use crate::support::{fixture, in_repo, pack};
use proptest::prelude::*;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rulesmith::{Context, Generator, Pack, Run, Seed};

/// A few samples, and then a few steps of a run.
fn drawn(generator: Result<Generator, rulesmith::Error>, seed: u64) -> Vec<Result<String, String>> {
    let Ok(generator) = generator.as_ref() else {
        return vec![generator.map(|_| String::new()).map_err(|e| e.to_string())];
    };
    let seed = Seed::new(seed.to_string());
    let (mut run, samples) = (Run::new(&seed), (0..3).map(|index| generator.sample(&seed, index)));
    let all = samples.chain((0..3).map(|_| run.next(generator)));
    all.map(|sample| sample.map(|sample| sample.to_json()).map_err(|error| error.to_string())).collect()
}

fn agrees_with_new_packs(load: impl Fn() -> Pack, contexts: impl Iterator<Item = Context>) {
    let kept = load();
    for (seed, context) in (0..).zip(contexts) {
        assert_eq!(drawn(kept.generator(&context), seed), drawn(load().generator(&context), seed), "{context:?}");
    }
}

#[test]
fn loot_drops_the_same_whatever_inputs_came_before() {
    let context = |turn: u32| {
        let context = Context::new().set("level", f64::from(1 + turn * 7 % 60)).set("misses", f64::from(turn % 41));
        context.set("luck", f64::from(turn % 5) * 99.5)
    };
    agrees_with_new_packs(|| Pack::load([in_repo("rules/loot")]).unwrap(), (0..90).map(context));
}

#[test]
fn inputs_in_every_place_draw_the_same_whatever_came_before() {
    let rules = r#"
        input n: whole 0..9
        input heat: 0..1
        input spent: whole 0..99
        next spent = spent + 1
        pattern row = 2..6
        form <dot> { size = n + heat }
        start <all>
        unique <word>
        <all> ::= <word> <word>{0..(n)} <rare>? <dot>{(n)} as row if n < 7 | "late" @ (heat) if n > 2 | "last" if n >= 7
        <word> ::= "a" @ (n) | "b" @ (1 / (n - 4)) | "c" @ 10% | "d" if spent > 1 | "e" @ (heat * 3) | "f"
        <rare> ::= <never> | "g" if heat > 0.5
        <never> ::= "h" if n == 3
    "#;
    let context = |turn: u32| Context::new().set("n", f64::from(turn * 3 % 10)).set("heat", f64::from(turn % 7) / 6.0);
    agrees_with_new_packs(|| pack(rules), (0..140).map(context));
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn random_packs_draw_the_same_whatever_inputs_came_before(random in packs()) {
        let contexts = (0..12).map(|turn| Context::new().set("level", f64::from(1 + turn * 4 % 9)));
        agrees_with_new_packs(|| pack(&random.text()), contexts);
    }
}

#[test]
fn a_writing_completes_the_same_whatever_writings_came_before() {
    let symbols = "BiomeDesert BiomeOcean BioConTiled BioConSingle ModHalf ModEast ModColorRed ModGradient ModStone \
                   SunNormal MoonNormal ColorSky TerrainFlat WeatherRain WeatherOff Caves Villages Nonsense";
    let symbols: Vec<&str> = symbols.split_whitespace().collect();
    for folder in [in_repo("rules/ages"), fixture("conformance/ages")] {
        let (pack, mut random) = (Pack::load([folder]).unwrap(), Xoshiro256PlusPlus::seed_from_u64(1));
        let generator = || pack.generator(&Context::new()).unwrap();
        let kept = generator();
        for index in 0..200 {
            let writing: Vec<&str> = (0..index % 16).map(|_| *symbols.choose(&mut random).unwrap()).collect();
            let json = |generator: &Generator| {
                serde_json::to_string(&generator.complete(&writing, &Seed::new("test"), index).unwrap()).unwrap()
            };
            assert_eq!(json(&kept), json(&generator()), "{writing:?}");
        }
    }
}
