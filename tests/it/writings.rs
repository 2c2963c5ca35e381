//! Writings for the conformance Ages and the shipped ones, and what each must give whatever the seed.

use crate::fixtures::fixture_pack;
use crate::support::{fixture, pack};
use rulesmith::{Context, Generator, Seed};
use serde_json::{Value, json};
use std::sync::LazyLock;

pub static AGES: LazyLock<Generator> =
    LazyLock::new(|| fixture_pack("conformance/ages").generator(&Context::new()).unwrap());

/// A completion, as JSON.
pub struct Age(pub Value);

impl Age {
    pub fn parts(&self) -> impl Iterator<Item = &Value> {
        self.0["parts"].as_array().unwrap().iter()
    }

    pub fn starting(&self, prefix: &str) -> Vec<&Value> {
        self.parts().filter(|part| part["name"].as_str().unwrap().starts_with(prefix)).collect()
    }

    #[track_caller]
    pub fn only(&self, prefix: &str) -> &Value {
        let [part] = self.starting(prefix)[..] else { panic!("not one {prefix} in {}", self.0) };
        part
    }

    #[track_caller]
    pub fn value(&self, prefix: &str, name: &str) -> &Value {
        &self.only(prefix)["values"][name]
    }

    pub fn names_among(&self, wanted: &[&str]) -> Vec<&str> {
        self.parts().map(|part| part["name"].as_str().unwrap()).filter(|name| wanted.contains(name)).collect()
    }
}

/// Checks the status and the findings, given as in "degraded: misplaced 0, unknown 1".
#[track_caller]
pub fn completions(generator: &Generator, writing: &str, verdict: &str) -> Vec<Age> {
    let placement = generator.place(writing.split_whitespace()).unwrap();
    let complete = |seed| {
        let completion = placement.complete(&Seed::new(seed), 0).unwrap();
        let findings = completion.findings().iter().map(|finding| match finding.position() {
            Some(position) => format!("{} {position}", finding.kind()),
            None => finding.kind().to_string(),
        });
        let found = format!("{}: {}", completion.status(), findings.collect::<Vec<_>>().join(", "));
        assert_eq!(found.trim_end_matches([':', ' ']), verdict, "{writing}");
        Age(serde_json::to_value(&completion).unwrap())
    };
    (0..60).map(complete).collect()
}

#[track_caller]
fn ages(writing: &str, verdict: &str) -> Vec<Age> {
    static SHIPPED: LazyLock<Generator> = LazyLock::new(|| crate::ages::shipped("ages"));
    [&AGES, &SHIPPED].into_iter().flat_map(|generator| completions(generator, writing, verdict)).collect()
}

fn has_default_period(age: &Age) -> bool {
    (0.8..1.2).contains(&age.value("Sun", "period").as_f64().unwrap())
}

#[test]
fn a_writing_with_no_effect_gives_the_unprompted_age() {
    for (writing, verdict) in [("", "random"), ("Nonsense", "random: unknown 0"), ("ModHalf", "random: misplaced 0")] {
        for (seed, age) in completions(&AGES, writing, verdict).iter().enumerate() {
            assert_eq!(age.0["parts"], json!(AGES.sample(&Seed::new(seed), 0).unwrap())["parts"]);
        }
    }
}

#[test]
fn categories_come_in_any_order_and_the_rest_is_drawn_with_the_same_keys() {
    for (seed, age) in completions(&AGES, "WeatherRain TerrainFlat", "compiled").iter().enumerate() {
        assert_eq!((&age.only("Weather")["written"], &age.only("Terrain")["written"]), (&json!(0), &json!(1)));
        let unprompted = Age(json!(AGES.sample(&Seed::new(seed), 0).unwrap()));
        for prefix in ["BioCon", "Lighting", "Sun", "Moon", "Stars"] {
            let content = |age: &Age| {
                Vec::from_iter(
                    age.starting(prefix).iter().map(|part| json!([part["name"], part["values"], part["written"]])),
                )
            };
            assert_eq!(content(age), content(&unprompted));
        }
    }
}

#[test]
fn modifiers_fold_into_their_consumer() {
    let rows = [
        ("ModHalf SunNormal", "Sun", json!({"period": 0.5})),
        ("ModZero ModFull ModDouble SunNormal", "Sun", json!({"period": 1.25})),
        ("ModWest ModNorth SunNormal", "Sun", json!({"angle": 315})),
        ("ModNorth ModSouth SunNormal", "Sun", json!({"angle": 90})),
        ("ModEast ModHalf ModNoon SunNormal", "Sun", json!({"angle": 90, "period": 0.5, "phase": 180, "turn": 0.5})),
        ("ModHalf Caves ModDouble SunNormal", "Sun", json!({"period": 1.25})),
        ("ModColorRed ModColorBlue ColorWater", "ColorWater", json!({"color": [0.5, 0, 0.5]})),
        ("ModWater ModStone TerrainFlat", "Terrain", json!({"sea": "ModWater", "ground": "ModStone"})),
        (
            "BiomeDesert BiomeOcean BiomeMesa BiomeSky BioConTiled",
            "BioCon",
            json!({"biomes": ["BiomeDesert", "BiomeOcean", "BiomeMesa", "BiomeSky"]}),
        ),
    ];
    for (writing, consumer, values) in rows {
        for age in ages(writing, "compiled") {
            values
                .as_object()
                .unwrap()
                .iter()
                .for_each(|(name, value)| assert_eq!(age.value(consumer, name), value, "{writing}"));
        }
    }
}

#[test]
fn a_written_consumer_takes_its_defaults() {
    assert!(ages("SunNormal", "compiled").iter().all(has_default_period));
    let angle = |age: &Age| age.value("Sun", "angle").as_f64().unwrap();
    assert!(ages("ModHalf SunNormal", "compiled").iter().all(|age| (0.0..360.0).contains(&angle(age))));
}

#[test]
fn each_sun_takes_the_modifiers_before_it() {
    for age in ages("ModHalf SunNormal ModDouble SunNormal", "compiled") {
        assert_eq!(
            json!(Vec::from_iter(age.starting("Sun").iter().map(|sun| &sun["values"]["period"]))),
            json!([0.5, 2])
        );
    }
}

#[test]
fn a_go_between_is_generated_and_reused() {
    for (writing, colour) in
        [("ModColorRed ColorSky", json!([1, 0, 0])), ("ModColorRed ModColorBlue ColorSky", json!([0.5, 0, 0.5]))]
    {
        for age in ages(writing, "compiled") {
            let [gradient] = &age.value("ColorSky", "gradient").as_array().unwrap()[..] else { panic!("{}", age.0) };
            assert_eq!((&gradient["name"], &gradient["values"]["color"]), (&json!("ModGradient"), &colour));
            assert!(age.starting("ModGradient").iter().all(|part| part["written"].is_null()));
        }
    }
    for age in ages("ModColorRed SunNormal", "compiled") {
        assert_eq!(age.value("Sun", "sunset")[0]["values"]["gradient"][0]["values"]["color"], json!([1, 0, 0]));
    }
}

#[test]
fn fillers_are_as_few_as_can_be_and_follow_what_is_written() {
    for age in ages("BiomeDesert BioConTiny", "compiled") {
        let biomes = age.value("BioCon", "biomes").as_array().unwrap();
        assert_eq!((biomes.len(), &biomes[0]), (3, &json!("BiomeDesert")));
    }
    let large = ["DenseOres", "Caves", "FloatIslands", "Tendrils", "Skylands", "HugeTrees", "FeatureLargeDummy"];
    assert!(
        ages("DenseOres Caves Caves", "compiled")
            .iter()
            .all(|age| age.names_among(&large) == ["DenseOres", "Caves", "Caves"])
    );
}

#[test]
fn a_generated_controller_adopts_biomes() {
    let adopted = ages("BiomeDesert BiomeOcean", "compiled");
    for age in &adopted {
        assert!(age.only("BioCon")["written"].is_null());
        assert_eq!(age.value("BioCon", "biomes").as_array().unwrap()[..2], [json!("BiomeDesert"), json!("BiomeOcean")]);
    }
    let controllers: std::collections::BTreeSet<_> =
        adopted.iter().map(|age| age.only("BioCon")["name"].as_str()).collect();
    assert_eq!(controllers.len(), 7);
    ages("BiomeMesa FloatIslands BiomeDesert", "compiled");
    ages("BioConTiled BiomeDesert", "degraded: misplaced 1");
    ages("BiomeDesert BiomeOcean FloatIslands", "degraded: conflict 0");
    ages("BiomeDesert Nonsense", "random: misplaced 0, unknown 1");
}

#[test]
fn a_misplaced_modifier_is_in_no_part() {
    assert!(
        ages("BiomeDesert BioConNative", "degraded: misplaced 0")
            .iter()
            .all(|age| age.parts().all(|part| part["written"] != 0))
    );
    assert!(ages("ModHalf MonNormal SunNormal", "degraded: misplaced 0, unknown 1").iter().all(has_default_period));
    for age in ages("SunNormal ModHalf", "degraded: misplaced 1") {
        assert!(has_default_period(&age) && age.parts().all(|part| part["written"] != 1));
    }
    ages("ModStone TerrainFlat TerrainNormal", "degraded: misplaced 0, conflict 1");
}

#[test]
fn the_later_entry_wins_a_place() {
    for (writing, verdict, weather) in [
        ("weatherrain", "compiled", "WeatherRain"),
        ("WeatherRain WeatherSnow", "degraded: conflict 0", "WeatherSnow"),
        ("WeatherRain WeatherRain", "degraded: duplicate 0", "WeatherRain"),
    ] {
        assert!(ages(writing, verdict).iter().all(|age| age.only("Weather")["name"] == weather));
    }
    for age in ages("BiomeDesert BiomeOcean BioConSingle", "degraded: conflict 0") {
        assert_eq!(age.value("BioCon", "biomes"), &json!(["BiomeOcean"]));
    }
    let finding = &ages("WeatherRain Caves WeatherSnow TerrainFlat", "degraded: conflict 0")[0].0["findings"][0];
    assert_eq!(
        (&finding["message"], &finding["cause"]),
        (
            &json!(
                "`WeatherRain` loses its place to the later `WeatherSnow`: a sample holds only one weather; remove one of them"
            ),
            &json!(2)
        )
    );
}

#[test]
fn a_full_consumer_passes_a_modifier_on() {
    for age in ages("ModDirt ModStone Obelisks TerrainFlat", "compiled") {
        assert_eq!(
            (age.value("Obelisks", "block"), age.value("Terrain", "ground")),
            (&json!("ModStone"), &json!("ModDirt"))
        );
    }
}

#[test]
fn an_unknown_entry_gets_a_suggestion() {
    for age in ages("WetherRain Caves", "degraded: unknown 0") {
        assert_eq!(
            (&age.0["findings"][0]["suggestion"], &age.only("Caves")["written"]),
            (&json!("WeatherRain"), &json!(1))
        );
    }
}

#[test]
fn the_names_of_a_generated_age_give_it_back() {
    for index in 0..150 {
        let sample = AGES.sample(&Seed::new("whole"), index).unwrap();
        let completion = AGES.complete(sample.parts().map(|part| part.name()), &Seed::new("other"), 0).unwrap();
        assert_eq!(completion.findings(), []);
        for part in completion.sample().parts().filter(|part| part.written().is_some()) {
            let original = sample.parts().nth(part.written().unwrap()).unwrap();
            assert_eq!(
                part.consumer().map(|consumer| consumer.written()),
                original.consumer().map(|consumer| Some(consumer.id()))
            );
            for slot in ["period", "angle", "phase", "color", "biomes", "ground", "sea", "block"] {
                assert!(original.value(slot).is_none_or(|value| Some(value) == part.value(slot)), "{slot} of {part:?}");
            }
        }
    }
}

#[test]
fn unsupported_symbols_and_combinations_are_reported() {
    let read = |name: &str| std::fs::read_to_string(fixture("conformance/ages").join(name)).unwrap();
    let overlay = r#"
unsupported WeatherSnow "needs seasons"
unsupported ModGradient "no blending"
unsupported Teleport "no portals"
unsupported "only one sun" when count(p in parts where p.name == "SunNormal") > 1"#;
    let small = pack(&(read("grammar.rules") + &read("symbols.rules") + overlay)).generator(&Context::new()).unwrap();
    assert!(
        completions(&small, "WeatherSnow Caves", "degraded: unsupported 0")
            .iter()
            .all(|age| age.starting("WeatherSnow").is_empty())
    );
    completions(&small, "Teleport ModHalf ColorSky SunNormal", "degraded: unsupported 0, misplaced 1, unsupported 2");
    completions(&small, "SunNormal", "compiled");
    for (seed, age) in completions(&small, "SunNormal SunNormal", "random: unsupported").iter().enumerate() {
        assert_eq!(age.0["parts"], json!(small.sample(&Seed::new(seed), 0).unwrap())["parts"]);
    }
}

#[test]
fn long_writings_are_kept_whole() {
    let biomes = ["BiomeDesert", "BiomeSky", "BiomeMesa"].repeat(666);
    let completion = AGES.complete(biomes.iter().chain(&["BioConHuge"]), &Seed::new(1), 0).unwrap();
    assert_eq!(Age(json!(completion)).value("BioCon", "biomes"), &json!(biomes));
    let completion = AGES.complete(["ModHalf", "SunNormal"].repeat(1000), &Seed::new(1), 0).unwrap();
    let age = Age(json!(completion));
    assert_eq!(Vec::from_iter(age.starting("Sun").iter().map(|sun| &sun["values"]["period"])), [&json!(0.5); 1000]);
    let error = AGES.complete(["Caves"; 2001], &Seed::new(1), 0).unwrap_err();
    assert!(error.to_string().contains("2,000 entries"), "{error}");
}

#[test]
fn earlier_writings_leave_no_mark_on_a_completion() {
    let (pack, seed) = (AGES.pack(), Seed::new(1));
    let used = pack.generator(&Context::new()).unwrap();
    for writing in ["ModHalf SunNormal", "ModHalf SunNormal", "ModHalf", "modhalf", "", "SunNormal ModHalf"] {
        let fresh = pack.generator(&Context::new()).unwrap();
        let [found, expected] = [&used, &fresh].map(|one| one.complete(writing.split_whitespace(), &seed, 0).unwrap());
        assert_eq!(json!(found), json!(expected), "{writing}");
    }
}
