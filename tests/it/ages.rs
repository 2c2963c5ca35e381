//! The shipped `ages` pack and its overlays. The rows in `writings` are tried on the shipped pack too.

use crate::support::{Project, fixture, in_repo, samples};
use crate::writings::{AGES, Age, completions};
use rulesmith::{Context, Generator, Pack, Sample, Seed};
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};

pub fn shipped(name: &str) -> Generator {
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
    assert_eq!(ours, fixed_values(&AGES));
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

#[test]
fn the_names_of_any_age_compile_with_each_modifier_in_its_place() {
    let ours = shipped("ages");
    for sample in samples(&AGES, 150).chain(samples(&ours, 150)) {
        let completion = ours.complete(names(&sample), &Seed::new("other"), 0).unwrap();
        assert_eq!(completion.findings(), [], "{:?}", names(&sample));
        let written = completion.sample().parts().filter_map(|part| Some((part.written()?, part.consumer())));
        let takers: BTreeMap<_, _> = written.map(|(at, taker)| (at, taker.and_then(|taker| taker.written()))).collect();
        assert_eq!(takers, sample.parts().map(|part| (part.id(), part.consumer().map(|taker| taker.id()))).collect());
    }
}

#[test]
fn pages_that_are_never_drawn_can_be_written() {
    let ours = shipped("ages");
    let pages = "FeatureSmallDummy DenseOres EnvScorch EnvMeteor EnvLightning EnvExplosions EnvAccel PvPOff";
    for age in completions(&ours, pages, "compiled") {
        assert_eq!(age.names_among(&Vec::from_iter(pages.split(' '))).join(" "), pages);
        assert_eq!(age.parts().last().unwrap()["name"], "PvPOff");
    }
}

#[test]
fn a_dummy_page_stands_alone_or_anywhere_among_its_features() {
    let ours = shipped("ages");
    let large = ["Caves", "HugeTrees", "FloatIslands", "Tendrils", "Skylands", "FeatureLargeDummy"];
    for writing in ["FeatureLargeDummy", "FeatureLargeDummy Caves", "Caves FeatureLargeDummy"] {
        assert!(completions(&ours, writing, "compiled").iter().all(|age| age.names_among(&large).join(" ") == writing));
    }
}

#[test]
fn a_written_list_may_be_longer_than_any_that_is_drawn() {
    let ours = shipped("ages");
    let biomes = ["BiomeSky", "BiomeMesa"].repeat(950);
    for controller in ["Tiled", "Grid", "Tiny", "Small", "Medium", "Large", "Huge"] {
        let controller = format!("BioCon{controller}");
        let completion = ours.complete(biomes.iter().copied().chain([controller.as_str()]), &Seed::new(1), 0).unwrap();
        assert_eq!(Age(json!(completion)).value("BioCon", "biomes"), &json!(biomes));
    }
    let age = &completions(&ours, &("ColorHorizon ".repeat(12) + "MoonNormal"), "compiled")[0];
    assert_eq!(age.value("Moon", "sunset").as_array().unwrap().len(), 12);
}

#[test]
fn the_small_game_gives_its_reason_for_each_page_that_it_lacks() {
    let small = shipped("ages-small-game");
    for (page, reason) in [
        ("WeatherSnow", "seasons"),
        ("EnvMeteor", "fall from the sky"),
        ("PvPOff", "server"),
        ("ModColorRed", "tinted"),
        ("ColorSky", "painted"),
        ("StarFissure", "by book"),
    ] {
        let age = &completions(&small, &format!("{page} Caves"), "degraded: unsupported 0")[0];
        assert!(age.0["findings"][0]["message"].as_str().unwrap().contains(reason), "{page}");
    }
    let age = &completions(&small, "SunNormal SunDark", "random: unsupported")[0];
    assert!(age.0["findings"][0]["message"].as_str().unwrap().contains("only one sun"));
    completions(&small, "ModHalf SunNormal ModEast StarsNormal", "compiled");
}

#[test]
fn the_mods_page_takes_modifiers_and_the_removed_one_has_no_place() {
    let modded = shipped("ages-aurora-mod");
    for age in completions(&modded, "ModColorGreen ModEast Aurora TerrainVoid", "degraded: misplaced 3") {
        assert_eq!(age.value("Aurora", "angle"), 90);
        assert_eq!(age.value("Aurora", "gradient")[0]["values"]["color"], json!([0, 1, 0]));
    }
}

#[test]
fn the_traveller_s_account_agrees_with_the_world() {
    for pack in ["ages", "ages-small-game", "ages-aurora-mod"] {
        let line = format!("generate --pack {pack} --seed 1 -n 400 --format jsonl --describe account");
        for age in Project::new().run(&line).exits(0).json_lines() {
            let account = age["texts"]["account"].as_str().unwrap();
            let has = |name: &str| age["parts"].as_array().unwrap().iter().any(|part| part["name"] == name);
            let has_ground = !has("TerrainVoid");
            for (words, is_so) in [
                ("no ground at all", !has_ground),
                ("villages", has("Villages") && has_ground),
                ("snow", has("WeatherSnow")),
                ("suns", age["facts"]["suns"] != 1),
                ("rainbow", has("Rainbow")),
                ("Curtains of light", has("Aurora")),
                ("moon", true),
            ] {
                assert_eq!(account.contains(words), is_so, "{words}: {account}");
            }
            assert!(["  ", " .", "..", " ,"].iter().all(|slip| !account.contains(slip)), "{account}");
        }
    }
    let written = Project::new().run("complete --pack ages --write EnvMeteor --format text --describe account");
    assert!(written.exits(0).stdout.ends_with("Be warned: stones fall from the sky.\n"));
}
