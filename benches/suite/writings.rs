//! Writings to complete, and how the time grows with their length.

use crate::measure::{Target, growth, in_repo, report};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rulesmith::{Context, Pack, Seed};

const BIOMES: &str = "BiomePlains BiomeDesert BiomeForest BiomeTaiga BiomeSwamp BiomeJungle BiomeOcean BiomeMesa";
/// What may stand in each of eight places.
const PLACES: [&str; 8] = [
    BIOMES,
    BIOMES,
    "BioConTiled BioConGrid BioConTiny BioConSmall BioConMedium BioConLarge BioConHuge",
    "ModZero ModHalf ModFull ModDouble",
    "ModNorth ModEast ModSouth ModWest",
    "SunNormal MoonNormal StarsNormal StarsTwinkle",
    "WeatherOff WeatherStorm WeatherSnow WeatherRain WeatherCloudy WeatherOn WeatherSlow WeatherFast",
    "Caves Villages Ravines Obelisks Tendrils Dungeons LakesDeep HugeTrees",
];

fn drawn(places: [Vec<&'static str>; 8]) -> Vec<[&'static str; 8]> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    (0..50_000).map(|_| places.each_ref().map(|options| *options.choose(&mut random).unwrap())).collect()
}

/// Out of some two million.
pub fn well_formed() -> Vec<[&'static str; 8]> {
    drawn(PLACES.map(|options| options.split(' ').collect()))
}

/// The same symbols, each in any place.
pub fn at_random() -> Vec<[&'static str; 8]> {
    drawn(PLACES.map(|_| PLACES[1..].iter().flat_map(|options| options.split(' ')).collect()))
}

pub fn run() {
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
    many_consumers();
}

fn many_consumers() {
    let (symbols, alternatives): (String, String) =
        (0..4_000).map(|at| (format!("symbol S{at} {{ hue else 0 }}\n"), format!("| hue:<mod>* S{at}\n"))).unzip();
    let opening = "start <all>\nslot hue: one\nsymbol Red { value = 1 }\n<mod> ::= Red\n<all> ::= <one>*\n<one> ::=\n";
    let pack = Pack::from_sources([("hues.rules", format!("{opening}{alternatives}{symbols}"))]).unwrap();
    let entries = |count| (0..count / 2).flat_map(|at| ["Red".to_owned(), format!("S{}", at * 3)]).collect();
    let (ratio, seconds) = growth(11, [200, 2_000].map(entries), |writing: &Vec<String>| {
        // A new generator has placed nothing before.
        let generator = pack.generator(&Context::new()).unwrap();
        assert_eq!(generator.complete(writing, &Seed::new("bench"), 0).unwrap().findings(), []);
    });
    report("2,000 entries over 4,000 alternatives, from cold", seconds, "s", Target::None);
    report("  against 200", ratio, "×", Target::AtMost(12.0));
    let (generator, mut turn) = (pack.generator(&Context::new()).unwrap(), 0);
    let (ratio, _) = growth(11, [200, 2_000].map(entries), |writing: &Vec<String>| {
        turn += 2;
        generator.complete([&writing[turn..], &writing[..turn]].concat(), &Seed::new("bench"), 0).unwrap();
    });
    report("  the same with one generator, and another order each time", ratio, "×", Target::AtMost(12.0));
}
