//! What exact chances, searches and tuning cost.

use crate::measure::{PROGRAM, Target, growth, in_repo, median_seconds, report, seconds};
use rulesmith::{Certainty, Context, Pack, Sample, Seed};
use std::process::{Command, Stdio};

const SAMPLES: u64 = 100_000;
const CLAIMS: &str = include_str!("tuning.rules");

fn shipped(name: &str) -> Pack {
    Pack::from_manifest(in_repo("rulesmith.toml"), name).unwrap()
}

pub fn run() {
    let ages = shipped("ages").generator(&Context::new()).unwrap();
    let solve = || {
        let chance = ages.condition("any(p in <WeatherRain>) and count(p in <SunNormal>) >= 2").unwrap().chance();
        assert_eq!(chance.unwrap().certainty(), Certainty::Exact);
    };
    let ratio = median_seconds(21, solve) / median_seconds(21, || shipped("ages"));
    report("an exact chance on ages", ratio, "× loading", Target::AtMost(10.0));

    for (name, never) in [("artefacts", "count(p in parts) > 5000"), ("loot", "any(p in <Gold>: p.amount < 0)")] {
        let (generator, seed) = (shipped(name).generator(&Context::new()).unwrap(), Seed::new("bench"));
        let (condition, mut sample) = (generator.condition(never).unwrap(), Sample::default());
        let (ratio, _) = growth(5, [true, false], |&searches| match searches {
            true => assert_eq!(condition.find(&seed, 0..SAMPLES).unwrap(), None),
            false => (0..SAMPLES).for_each(|index| generator.sample_into(&seed, index, &mut sample).unwrap()),
        });
        report(&format!("searching {name}, against plain drawing"), ratio, "× the rate", Target::AtLeast(0.8));
    }

    let project = tempfile::tempdir().unwrap();
    let program = |arguments: &str| {
        let mut program = Command::new(PROGRAM);
        program.args(arguments.split(' ')).current_dir(project.path()).stdout(Stdio::null()).stderr(Stdio::null());
        program.status().unwrap().success()
    };
    assert!(program("init --pack artefacts"));
    std::fs::write(project.path().join("rules/artefacts/goals.rules"), CLAIMS).unwrap();
    assert!(!program("test"));
    let time = seconds(|| assert!(program("tune --vary ember-hold --write --threads 2")));
    assert!(program("test --seed other"));
    report("tuning a culture of artefacts to three claims", time, "s", Target::AtMost(60.0));
}
