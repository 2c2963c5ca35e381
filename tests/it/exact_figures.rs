//! Every figure that is called exact is held to sampling, on random packs with tables.

use crate::random_packs::config;
use crate::random_packs::tables::{TablePack, table_packs};
use proptest::test_runner::TestRunner;
use rulesmith::{Certainty, Seed, Value};
use rulesmith_analysis::stats::Moments;
use rulesmith_analysis::{solved_chance, solved_mean};
use rulesmith_runtime::generate::Event;
use rulesmith_runtime::{Generator, Sample};
use std::cell::Cell;
use std::collections::BTreeMap;

const SAMPLES: u64 = 2_000;

const CONDITIONS: [&str; 7] = [
    "any(a in <Affix>: \"jewel\" in a.fits)",
    "count(a in <Affix> where a.family == \"fire\": a.roll >= 2) == 1",
    "all(a in <Affix>: length(a.fits) == 1) and any(p in <Dot>)",
    "any(g in <Gem>: g.colour == \"blue\" or g.size == 2)",
    "count(p in <Dash>) + count(p in <Gem>) in [1, 3]",
    "any(p in parts: p.id != \"a\") or not any(p in <Dash>)",
    "any(p in <Dot>)",
];
const NUMBERS: [&str; 5] = [
    "sum(g in <Gem>: g.price)",
    "sum(a in <Affix> where \"weapon\" in a.fits: a.roll * a.roll)",
    "sum(p in parts: p.roll) - count(p in <Dot>) * level / 2",
    "sum(g in <Gem>: g.purity * g.size + 1)",
    "if any(p in <Dash>) then 3 else -1",
];

/// What was seen must be within five standard errors, with some room for what is seldom seen.
#[track_caller]
fn assert_agrees(what: &str, exact: f64, seen: Moments, random: &TablePack) {
    let (mean, count) = (seen.mean(), seen.count as f64);
    let room = 5.0 * mean.error + (12.0 * exact.abs().max(1.0) / count).max(0.02 * exact.abs());
    assert!(
        (mean.value - exact).abs() <= room,
        "{what}: solved {exact}, seen {mean:?} in\n{}\n{random:?}",
        random.rules
    );
}

/// Returns how many of the facts had an exact figure.
fn check(random: &TablePack, generator: &Generator) -> usize {
    let (model, odds, mut sample) = (generator.model(), rulesmith_analysis::odds(generator), Sample::default());
    let (mut seen, mut picks) = (BTreeMap::<String, Moments>::new(), model.alternatives.map(|_| 0));
    let mut has_rejected = false;
    for index in 0..SAMPLES {
        let watcher = &mut |event| {
            if let Event::Picked { alternative, .. } = event {
                picks[alternative] += 1;
            }
        };
        if generator.sample_watched(&Seed::new("exact"), index, &mut sample, watcher).is_err() {
            return 0;
        }
        has_rejected |= sample.attempts() > 1;
        let facts = sample.facts().map(|(name, value)| match value {
            Value::Number(number) => (name, number),
            _ => (name, f64::from(value == Value::Bool(true))),
        });
        let parts = ["Dot", "Dash", "Gem", "Affix"]
            .map(|name| (name, sample.parts().filter(|it| it.name() == name).count() as f64));
        for (name, number) in facts.chain(parts).chain([("tied", sample.joins().len() as f64)]) {
            seen.entry(name.to_owned()).or_default().merge(Moments::of(number));
        }
    }

    for (id, rule) in model.rules.entries().filter(|&(id, _)| !odds.varies(id)) {
        let total: u64 = rule.alts().map(|id| picks[id]).sum();
        assert!(total == 0 || odds.is_reached(id), "{} is reached in\n{}", model.rule_title(id), random.rules);
        for own in rule.alts().filter(|_| total > 0) {
            let twins = || rule.alts().filter(|&twin| model.alternatives[twin].hash == model.alternatives[own].hash);
            let hits: u64 = twins().map(|twin| picks[twin]).sum();
            let picked = (0..total).map(|pick| f64::from(pick < hits)).collect();
            assert_agrees(odds.written(own), twins().map(|twin| odds.chances()[twin]).sum(), picked, random);
        }
    }
    // Expected counts are those of an attempt, which a sample shows only if none is rejected.
    for name in ["Dot", "Dash", "Gem", "Affix", "tied"].into_iter().filter(|_| !has_rejected) {
        let [low, high] = odds.interval(name).unwrap();
        assert!(low == high || odds.certainty() != Certainty::Exact);
        if low == high {
            assert_agrees(name, low, seen[name], random);
        }
    }
    let solved = model.facts.iter().filter_map(|fact| {
        let solve = if fact.name.starts_with("number") { solved_mean } else { solved_chance };
        solve(generator, &fact.value.expr).map(|exact| assert_agrees(&fact.name, exact, seen[&fact.name], random))
    });
    solved.count()
}

#[test]
fn exact_figures_agree_with_sampling() {
    let facts = |name: &str, all: &[&str]| -> String {
        all.iter().enumerate().map(|(place, expr)| format!("fact {name}{place} = {expr}\n")).collect()
    };
    let (facts, solved) = (facts("condition", &CONDITIONS) + &facts("number", &NUMBERS), Cell::new(0));
    let cases = std::env::var("PROPTEST_CASES").map_or(80, |cases| cases.parse().unwrap());
    let outcome = TestRunner::new(config(cases)).run(&table_packs(), |random| {
        if let Ok(generator) = random.load(&facts).generator(&random.context()) {
            solved.set(solved.get() + check(&random, rulesmith_library::inner::generator(&generator)));
        }
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    assert!(solved.get() > 4 * cases as usize, "only {} figures were exact", solved.get());
}
