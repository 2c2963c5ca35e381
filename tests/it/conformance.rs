//! The two conformance packs against the figures measured from the systems that they model.

use crate::fixtures::fixture_pack;
use crate::observe::tally;
use crate::support::{fixture, samples};
use rulesmith::{Context, Pack, Sample};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

fn load(name: &str) -> (Pack, Value) {
    let expected = std::fs::read_to_string(fixture(&format!("conformance/{name}.expected.json"))).unwrap();
    (fixture_pack(&format!("conformance/{name}")), serde_json::from_str(&expected).unwrap())
}

/// How often each thing occurs in a sample: the sums of those numbers, and of their squares.
#[derive(Default)]
struct Moments(BTreeMap<String, (f64, f64)>);

impl Moments {
    fn add(&mut self, things: impl IntoIterator<Item = String>) {
        for (thing, count) in tally(things) {
            let (sum, squares) = self.0.entry(thing).or_default();
            (*sum, *squares) = (*sum + count as f64, *squares + (count * count) as f64);
        }
    }

    /// Each mean must be within five standard errors of the measured one.
    fn assert_near(&self, drawn: u64, measured: &BTreeMap<String, f64>, measured_over: f64) {
        for thing in self.0.keys().chain(measured.keys()).collect::<BTreeSet<_>>() {
            let ((sum, squares), drawn) = (self.0.get(thing).copied().unwrap_or_default(), drawn as f64);
            let (ours, theirs) = (sum / drawn, measured.get(thing).unwrap_or(&0.0) / measured_over);
            // Too few of a rare thing are seen to estimate its variance from them.
            let variance = (squares / drawn - ours * ours).max(theirs * (1.0 - theirs));
            let error = (variance * (1.0 / drawn + 1.0 / measured_over)).sqrt();
            assert!((ours - theirs).abs() <= 5.0 * error, "{thing}: {ours} a sample, but {theirs} was measured");
        }
    }
}

fn numbers(object: &Value) -> impl Iterator<Item = (&String, f64)> {
    object.as_object().unwrap().iter().map(|(name, number)| (name, number.as_f64().unwrap()))
}

fn things_in(artefact: &Sample) -> Vec<String> {
    let groups = artefact.parts().map(|part| part.group()).max().unwrap() + 1;
    let mut things = vec![format!("groups {groups}"), format!("parts {}", artefact.parts().len())];
    things.extend(artefact.parts().map(|part| format!("forms {}", part.name())));
    things.extend(artefact.joins().map(|join| format!("joins {}", join.kind())));
    things.extend(["mass", "portability", "inspection"].map(|fact| format!("{fact} {}", artefact.fact(fact).unwrap())));
    things.extend((1..artefact.attempts()).map(|_| "rejected".to_owned()));
    things
}

fn assert_artefacts_match(culture: &str) {
    const DRAWN: u64 = 30_000;
    let (pack, expected) = load("artefacts");
    let (expected, mut moments) = (&expected[culture], Moments::default());
    for artefact in samples(&pack.generator(&Context::new().culture(culture)).unwrap(), DRAWN) {
        assert_eq!(artefact.tier(), expected["tier"].as_str());
        moments.add(things_in(&artefact));
    }
    let mut measured = BTreeMap::from([("rejected".to_owned(), expected["rejected"].as_f64().unwrap())]);
    for (topic, counts) in expected["counts"].as_object().unwrap() {
        measured.extend(numbers(counts).map(|(name, count)| (format!("{topic} {name}"), count)));
    }
    moments.assert_near(DRAWN, &measured, expected["samples"].as_f64().unwrap());
}

#[test]
fn artefacts_of_the_simple_tier() {
    assert_artefacts_match("reed-marsh");
}

#[test]
fn artefacts_of_the_moderate_tier() {
    assert_artefacts_match("salt-road");
}

#[test]
fn artefacts_of_the_sophisticated_tier() {
    assert_artefacts_match("high-forge");
}

#[test]
fn ages_hold_each_symbol_as_often() {
    const DRAWN: u64 = 10_000;
    let ((pack, expected), mut moments) = (load("ages"), Moments::default());
    for age in samples(&pack.generator(&Context::new()).unwrap(), DRAWN) {
        let held: BTreeSet<&str> = age.parts().map(|part| part.name()).collect();
        moments.add(held.into_iter().chain(age.parts().map(|_| "any symbol")).map(str::to_owned));
    }
    let ages = expected["samples"].as_f64().unwrap();
    let mut measured: BTreeMap<_, _> =
        numbers(&expected["samples_holding"]).map(|(name, count)| (name.clone(), count)).collect();
    measured.insert("any symbol".to_owned(), expected["mean_symbols"].as_f64().unwrap() * ages);
    moments.assert_near(DRAWN, &measured, ages);
}
