//! Ways to look at what rules yield: one sample, the shares of many, or the report that refuses them.

use crate::support::{generator, samples};
use rulesmith::{Diagnostic, Error, Generator, Pack, Sample, Seed, Severity};
use serde_json::Value;
use std::collections::BTreeMap;
use std::fmt::Debug;

#[track_caller]
pub fn first(rules: &str) -> Sample {
    generator(rules).sample(&Seed::new("test"), 0).unwrap()
}

#[track_caller]
pub fn first_json(rules: &str) -> Value {
    serde_json::to_value(first(rules)).unwrap()
}

/// The error of a pack that loads, but whose first sample can't be drawn.
#[track_caller]
pub fn failure(rules: &str) -> Error {
    generator(rules).sample(&Seed::new("test"), 0).unwrap_err()
}

/// The one error that keeps the rules from loading, which must have this code.
#[track_caller]
pub fn refusal(rules: &str, code: &str) -> Diagnostic {
    let shown: String = rules.chars().take(400).collect();
    let Err(error) = Pack::from_sources([("test.rules", rules)]) else { panic!("this loads:\n{shown}") };
    let errors: Vec<_> = error.diagnostics().iter().filter(|report| report.severity() == Severity::Error).collect();
    assert_eq!(errors.iter().map(|report| report.code()).collect::<Vec<_>>(), [code], "{errors:?}\nin\n{shown}");
    errors[0].clone()
}

pub fn text(sample: &Sample) -> String {
    sample.text().to_owned()
}

/// The names of the parts, with spaces between.
pub fn names(sample: &Sample) -> String {
    sample.parts().map(|part| part.name()).collect::<Vec<_>>().join(" ")
}

pub fn tally<K: Ord>(outcomes: impl IntoIterator<Item = K>) -> BTreeMap<K, u64> {
    let mut counts = BTreeMap::new();
    outcomes.into_iter().for_each(|outcome| *counts.entry(outcome).or_default() += 1);
    counts
}

/// Pearson's test, at about five standard deviations. Only the `expected` outcomes may occur, in
/// proportion to their weights.
#[track_caller]
pub fn assert_fits<K: Ord + Debug>(mut counts: BTreeMap<K, u64>, expected: impl IntoIterator<Item = (K, f64)>) {
    let draws = counts.values().sum::<u64>() as f64;
    let cells: Vec<(f64, f64)> =
        expected.into_iter().map(|(outcome, weight)| (counts.remove(&outcome).unwrap_or(0) as f64, weight)).collect();
    assert!(counts.is_empty(), "these should never occur: {counts:?}");
    let total: f64 = cells.iter().map(|(_, weight)| weight).sum();
    let cells: Vec<(f64, f64)> = cells.into_iter().map(|(seen, weight)| (seen, draws * weight / total)).collect();
    assert!(cells.iter().all(|&(_, due)| due >= 5.0), "too few draws for the rarest outcome");
    let statistic: f64 = cells.iter().map(|(seen, due)| (seen - due).powi(2) / due).sum();
    // Wilson and Hilferty's approximation of the quantile.
    let freedom = (cells.len() - 1).max(1) as f64;
    let variance = 2.0 / (9.0 * freedom);
    let bound = freedom * (1.0 - variance + 5.0 * variance.sqrt()).powi(3);
    assert!(
        statistic < bound,
        "χ² is {statistic:.1}, above {bound:.1}; (seen, due): {:.0?}",
        &cells[..cells.len().min(20)]
    );
}

/// What `look` sees in 10,000 samples must be the `expected` outcomes, in proportion to their weights.
#[track_caller]
pub fn assert_odds(generator: &Generator, look: impl Fn(&Sample) -> String, expected: &[(&str, f64)]) {
    let counts = tally(samples(generator, 10_000).map(|sample| look(&sample)));
    assert_fits(counts, expected.iter().map(|&(outcome, weight)| (outcome.to_owned(), weight)));
}

#[track_caller]
pub fn assert_texts(rules: &str, expected: &[(&str, f64)]) {
    assert_odds(&generator(rules), text, expected);
}

#[test]
#[should_panic(expected = "χ²")]
fn odds_that_are_a_little_off_are_noticed() {
    assert_texts(r#"<a> ::= "x" @ 1.2 | "y""#, &[("x", 1.0), ("y", 1.0)]);
}
