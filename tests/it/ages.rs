//! The shipped `ages` pack and its overlays.

use crate::support::{fixture, in_repo, samples};
use rulesmith::{Context, Generator, Pack, Sample};
use std::collections::{BTreeMap, BTreeSet};

fn shipped(name: &str) -> Generator {
    Pack::from_manifest(in_repo("rulesmith.toml"), name).unwrap().generator(&Context::new()).unwrap()
}

fn names(sample: &Sample) -> Vec<&str> {
    sample.parts().map(|part| part.name()).collect()
}

/// The share of `count` Ages that hold each symbol.
fn shares(pack: &str, count: u64) -> BTreeMap<String, f64> {
    let mut shares = BTreeMap::new();
    for sample in samples(&shipped(pack), count) {
        for name in BTreeSet::from_iter(names(&sample)) {
            *shares.entry(name.to_owned()).or_default() += 1.0 / count as f64;
        }
    }
    shares
}

fn legacy_shares() -> BTreeMap<String, f64> {
    let text = std::fs::read_to_string(fixture("conformance/ages.expected.json")).unwrap();
    let legacy: serde_json::Value = serde_json::from_str(&text).unwrap();
    let share = |count: &serde_json::Value| count.as_f64().unwrap() / legacy["samples"].as_f64().unwrap();
    legacy["samples_holding"].as_object().unwrap().iter().map(|(name, count)| (name.clone(), share(count))).collect()
}

#[test]
fn each_symbol_is_about_as_common_as_in_legacy() {
    const COUNT: u64 = 20_000;
    let (mut ours, legacy) = (shares("ages", COUNT), legacy_shares());
    for (name, wanted) in legacy {
        let share = ours.remove(&name).unwrap_or(0.0);
        // Sampling error, and a little for the lists that we cut at eight and Legacy doesn't.
        let tolerance = 4.0 * (wanted * (1.0 - wanted) / COUNT as f64).sqrt() + 0.05 * wanted.min(1.0 - wanted);
        assert!((share - wanted).abs() <= tolerance, "{name}: {share} against {wanted}");
    }
    assert!(ours.is_empty(), "Legacy never draws {ours:?}");
}

#[test]
fn topics_come_in_legacys_order() {
    let topics: [&[&str]; 10] = [
        &["Terrain"],
        &["BioCon"],
        &["Weather"],
        &["Lighting"],
        &["Sun"],
        &["Moon"],
        &["Stars"],
        &["Color", "NoHorizon", "Rainbow"],
        &["Lakes", "StarFissure", "Obelisks", "CryForm"],
        &[
            "Villages",
            "Strongholds",
            "Mineshafts",
            "Ravines",
            "NetherFort",
            "Dungeons",
            "TerMod",
            "Gen",
            "FeatureMedium",
        ],
    ];
    for sample in samples(&shipped("ages"), 500) {
        let topic = |name: &str| topics.iter().position(|starts| starts.iter().any(|start| name.starts_with(start)));
        let top_level = sample.parts().filter(|part| part.consumer().is_none());
        let order: Vec<usize> = top_level.map(|part| topic(part.name()).unwrap_or(topics.len())).collect();
        assert!(order.is_sorted() && order.starts_with(&[0, 1, 2, 3, 4]), "{:?}", names(&sample));
    }
}

#[test]
fn each_controller_has_its_least_number_of_biomes() {
    let mut counts: BTreeMap<String, BTreeSet<usize>> = BTreeMap::new();
    for sample in samples(&shipped("ages"), 2000) {
        let controller = sample.parts().find(|part| part.name().starts_with("BioCon")).unwrap();
        let biomes = sample.parts().filter(|part| part.consumer().is_some_and(|taker| taker.id() == controller.id()));
        counts.entry(controller.name()["BioCon".len()..].to_owned()).or_default().insert(biomes.count());
    }
    assert_eq!(counts.len(), 9);
    for (controller, counts) in counts {
        let least = match controller.as_str() {
            "Native" => 0,
            "Single" => 1,
            "Tiled" | "Grid" => 2,
            _ => 3,
        };
        assert_eq!((counts.first(), counts.len() > 1), (Some(&least), least > 1), "{controller}");
    }
}

#[test]
fn symbols_carry_the_fixtures_values() {
    let fixed_values = |generator: &Generator| -> BTreeMap<String, BTreeMap<String, String>> {
        let mut all = BTreeMap::new();
        for sample in samples(generator, 300) {
            for part in sample.parts().filter(|part| part.value("value").is_some() || part.name() == "WeatherNorm") {
                let values = part.values().map(|(name, value)| (name.to_owned(), value.to_string()));
                all.entry(part.name().to_owned()).or_insert_with(|| values.collect());
            }
        }
        all
    };
    let ours = fixed_values(&shipped("ages"));
    assert_eq!(ours.len(), 4 + 4 + 4 + 16 + 1);
    assert_eq!(
        ours,
        fixed_values(&Pack::load([fixture("conformance/ages")]).unwrap().generator(&Context::new()).unwrap())
    );
}

#[test]
fn the_small_game_draws_nothing_that_it_cannot_show() {
    let drawn = shares("ages-small-game", 3000);
    let is_left_out = |name: &str| {
        ["Color", "ModColor", "ModGradient", "WeatherSnow", "StarFissure"].iter().any(|start| name.starts_with(start))
    };
    for (name, share) in legacy_shares() {
        assert!(share < 0.01 || drawn.contains_key(&name) != is_left_out(&name), "{name}");
    }
    for sample in samples(&shipped("ages-small-game"), 500) {
        assert_eq!(names(&sample).iter().filter(|name| name.starts_with("Sun")).count(), 1);
    }
}

#[test]
fn the_mod_adds_one_symbol_and_removes_one() {
    let [plain, modded] = ["ages", "ages-aurora-mod"].map(|pack| BTreeSet::from_iter(shares(pack, 5000).into_keys()));
    assert_eq!(Vec::from_iter(modded.difference(&plain)), ["Aurora"]);
    assert_eq!(Vec::from_iter(plain.difference(&modded)), ["TerrainVoid"]);
}
