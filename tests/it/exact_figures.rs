//! Every figure that is called exact is held to sampling, on random packs.

use crate::random_packs::{Coverage, Scope, for_packs};
use rulesmith::{Certainty, Seed, Value};
use rulesmith_analysis::stats::Moments;
use rulesmith_analysis::{solved_chance, solved_mean};
use rulesmith_runtime::generate::Event;
use rulesmith_runtime::{Generator, Sample};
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
    "sum(g in <Gem>: g.serial * g.size + 1)",
    "if any(p in <Dash>) then 3 else -1",
];

/// What was seen must be within five standard errors, with some room for what is seldom seen.
#[track_caller]
fn assert_agrees(what: &str, exact: f64, seen: Moments) {
    let (mean, count) = (seen.mean(), seen.count as f64);
    let room = 5.0 * mean.error + (12.0 * exact.abs().max(1.0) / count).max(0.02 * exact.abs());
    assert!((mean.value - exact).abs() <= room, "{what}: solved {exact}, seen {mean:?}");
}

fn check(generator: &Generator, coverage: &mut Coverage) {
    let (model, odds, mut sample) = (generator.model(), rulesmith_analysis::odds(generator), Sample::default());
    let (mut seen, mut picks) = (BTreeMap::<String, Moments>::new(), model.alternatives.map(|_| 0));
    let (mut has_rejected, mut has_taken_back) = (false, false);
    for index in 0..SAMPLES {
        let watcher = &mut |event| match event {
            Event::Picked { alternative, .. } => picks[alternative] += 1,
            Event::Shut { .. } | Event::Stopped { .. } => has_taken_back = true,
            _ => {}
        };
        if generator.sample_watched(&Seed::new("exact"), index, &mut sample, watcher).is_err() {
            return;
        }
        has_rejected |= sample.attempts() > 1;
        let facts = sample.facts().map(|(name, value)| match value {
            Value::Number(number) => (name, number),
            _ => (name, f64::from(value == Value::Bool(true))),
        });
        let parts = ["Dot", "Dash", "Gem", "Affix"]
            .map(|name| (name, sample.parts().filter(|it| it.name() == name).count() as f64));
        let tied = sample.joins().filter(|join| join.kind() == "tied").count() as f64;
        for (name, number) in facts.chain(parts).chain([("tied", tied)]) {
            seen.entry(name.to_owned()).or_default().merge(Moments::of(number));
        }
    }

    coverage.add("fell back", has_taken_back.into());
    // A watcher never sees a pick that is taken back, which only those at the top are safe from.
    let is_all_seen = |name: &str| !has_taken_back || name == "r0";
    for (id, rule) in model.rules.entries().filter(|&(id, rule)| !odds.varies(id) && is_all_seen(&rule.name)) {
        let total: u64 = rule.alts().map(|id| picks[id]).sum();
        assert!(total == 0 || odds.is_reached(id), "{} is reached", model.rule_title(id));
        for own in rule.alts().filter(|_| total > 0) {
            let twins = || rule.alts().filter(|&twin| model.alternatives[twin].hash == model.alternatives[own].hash);
            let hits: u64 = twins().map(|twin| picks[twin]).sum();
            let picked = (0..total).map(|pick| f64::from(pick < hits)).collect();
            assert_agrees(odds.written(own), twins().map(|twin| odds.chances()[twin]).sum(), picked);
            coverage.add("pick", 1);
        }
    }
    // Expected counts are those of an attempt, which a sample shows only if none is rejected.
    for name in ["Dot", "Dash", "Gem", "Affix", "tied"].into_iter().filter(|_| !has_rejected) {
        let [low, high] = odds.interval(name).unwrap();
        assert!(low == high || odds.certainty() != Certainty::Exact);
        assert_agrees(name, seen[name].mean().value.max(low).min(high), seen[name]);
        coverage.add(if low == high { "count" } else { "estimated count" }, 1);
    }
    let solved = model.facts.iter().filter(|fact| fact.name != "reach").filter_map(|fact| {
        let solve = if fact.name.starts_with("number") { solved_mean } else { solved_chance };
        solve(generator, &fact.value.expr).map(|exact| assert_agrees(&fact.name, exact, seen[&fact.name]))
    });
    coverage.add("fact", solved.count());
}

fn check_packs(scope: Scope, cases: u64) -> Coverage {
    let facts = |name: &str, all: &[&str]| -> String {
        all.iter().enumerate().map(|(place, expr)| format!("fact {name}{place} = {expr}\n")).collect()
    };
    let facts = facts("condition", &CONDITIONS) + &facts("number", &NUMBERS);
    for_packs(scope, cases, |random, context, coverage| {
        if let Ok(generator) = random.load_with(random.text() + &facts).generator(context) {
            check(rulesmith_library::inner::generator(&generator), coverage);
        }
    })
}

#[test]
fn where_the_context_settles_all_odds() {
    check_packs(Scope::Settled, 80).assert_meets(&[("fact", 500), ("count", 300), ("pick", 1_000)]);
}

#[test]
fn where_odds_vary() {
    check_packs(Scope::Whole, 30).assert_meets(&[
        ("fact", 30),
        ("fell back", 30),
        ("pick", 100),
        ("estimated count", 100),
    ]);
}
