//! How often a condition holds: solved where that can be done, and otherwise sampled.

use super::stats::{Share, Z_95};
use super::{Certainty, Workers, solve};
use rulesmith_base::Error;
use rulesmith_model::expr::{Expr, Val};
use rulesmith_runtime::{Generator, Sample, Seed};
use serde::Serialize;
use std::ops::Range;

const MOST_SAMPLES: u64 = 100_000;

/// How often a [`Condition`](crate::Condition) holds.
///
/// It serialises to the objects of `chances` in `rulesmith odds --format json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Chance {
    condition: String,
    chance: f64,
    certainty: Certainty,
    interval: [f64; 2],
}

impl Chance {
    pub(crate) fn of(generator: &Generator, text: &str, condition: &Expr, workers: Workers) -> Result<Chance, Error> {
        let (chance, certainty, interval) = match solved_chance(generator, condition) {
            Some(chance) => (chance, Certainty::Exact, [chance; 2]),
            None => {
                let count = affordable(generator, condition, MOST_SAMPLES);
                let share = sampled(generator, condition, count, workers)?;
                (share.value(), Certainty::Estimated, share.interval(Z_95))
            }
        };
        Ok(Chance { condition: text.to_owned(), chance, certainty, interval })
    }

    /// From 0 to 1.
    pub fn value(&self) -> f64 {
        self.chance
    }

    /// Whether it was solved, or estimated from samples.
    pub fn certainty(&self) -> Certainty {
        self.certainty
    }

    /// The 95% interval of an estimate. An exact chance is both ends of its own.
    pub fn interval(&self) -> [f64; 2] {
        self.interval
    }
}

pub fn solved_chance(generator: &Generator, condition: &Expr) -> Option<f64> {
    generator.model().with_room(|| solve::chance(&generator.0, condition))
}

pub fn solved_mean(generator: &Generator, expr: &Expr) -> Option<f64> {
    generator.model().with_room(|| solve::mean(&generator.0, expr))
}

fn sampled(generator: &Generator, condition: &Expr, count: u64, workers: Workers) -> Result<Share, Error> {
    let (seed, mut share) = (Seed::new("chance"), Share { hits: 0, of: count });
    let work = |batch: Range<u64>| {
        let mut sample = Sample::default();
        let holds = batch.map(|index| {
            generator.sample_into(&seed, index, &mut sample)?;
            Ok(u64::from(generator.evaluate(condition, &mut sample, &[])? == Val::TRUE))
        });
        holds.sum::<Result<u64, Error>>()
    };
    workers.fold(0..count, work, |hits| share.hits += hits)?;
    Ok(share)
}

/// `usual`, or fewer where samples are so costly that this many would never end. It counts steps
/// and not time, so every machine gives the same answer.
pub fn affordable(generator: &Generator, expr: &Expr, usual: u64) -> u64 {
    const USUAL_STEPS: u64 = 400;
    let steps = steps_of_a_sample(generator, &[expr]).unwrap_or(0);
    (usual.saturating_mul(USUAL_STEPS) / steps.max(USUAL_STEPS)).clamp(usual.min(20), usual)
}

/// To draw a sample and work these out on it, over a few pilot samples. `None` if one of them fails.
pub(super) fn steps_of_a_sample(generator: &Generator, exprs: &[&Expr]) -> Option<u64> {
    let (seed, mut sample) = (Seed::new("pilot"), Sample::default());
    let (mut samples, mut steps) = (0, 0);
    while samples < 32 && steps < 10_000_000 {
        let (is_kept, drawing) = generator.first_attempt(&seed, samples, &mut sample, &mut |_| {})?;
        let before = sample.heap.visits;
        for expr in exprs.iter().filter(|_| is_kept) {
            generator.evaluate(expr, &mut sample, &[]).ok()?;
        }
        (samples, steps) =
            (samples + 1, steps + drawing + (sample.heap.visits - before + sample.text().len() as u64) / 8);
    }
    Some(steps / samples)
}
