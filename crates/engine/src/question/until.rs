//! How many samples a run takes until a condition holds of all their parts.

use super::collection::{Collection, Plan};
use super::{Condition, ConditionExt};
use crate::analysis::stats::{Mean, Moments};
use crate::analysis::{Workers, affordable};
use crate::{Error, Run, Sample, Seed};
use serde::Serialize;
use std::ops::Range;

/// No more runs are begun once this many are unfinished, and they outnumber the others.
const MOST_UNFINISHED: u64 = 200;
/// A run is also given up when its nested aggregates have taken this many steps.
const MOST_STEPS: u64 = 2_000_000;

pub struct Waiting<'a> {
    pub condition: &'a Condition,
    pub seed: &'a Seed,
    pub runs: u64,
    /// A run that has drawn this many is unfinished.
    pub most: u64,
}

/// `None` stands for a figure that the unfinished runs hide.
#[derive(Clone, Debug, Serialize)]
pub struct Until {
    pub condition: String,
    pub runs: u64,
    pub most: u64,
    /// Of the runs that finished.
    pub mean: Option<f64>,
    pub interval: Option<[f64; 2]>,
    pub median: Option<u64>,
    pub p90: Option<u64>,
    pub p99: Option<u64>,
    pub unfinished: u64,
}

impl Waiting<'_> {
    pub const MOST: u64 = 10_000;

    /// [`Waiting::MOST`], or less for a pack whose samples are huge.
    pub fn usual_most(condition: &Condition) -> u64 {
        affordable(&condition.generator, condition.expr(), Waiting::MOST)
    }

    pub fn run(&self, workers: Workers) -> Result<Until, Error> {
        let plan = Plan::new(self.condition)?;
        let (mut lengths, mut unfinished) = (Vec::new(), 0);
        let work = |runs: Range<u64>| runs.map(|run| self.length(&plan, run));
        let take = |length: Option<u64>| {
            lengths.extend(length);
            unfinished += u64::from(length.is_none());
            if unfinished >= MOST_UNFINISHED && unfinished > lengths.len() as u64 { Err(None) } else { Ok(()) }
        };
        if let Err(Some(error)) = workers.in_order(0..self.runs, 8, work, take) {
            return Err(error);
        }
        lengths.sort_unstable();
        let runs = lengths.len() as u64 + unfinished;
        let quantile = |percent: u64| lengths.get((runs * percent).div_ceil(100).max(1) as usize - 1).copied();
        let mean =
            (!lengths.is_empty()).then(|| lengths.iter().map(|&length| length as f64).collect::<Moments>().mean());
        Ok(Until {
            condition: self.condition.text().to_owned(),
            runs,
            most: self.most,
            mean: mean.map(|mean| mean.value),
            interval: mean.map(Mean::interval),
            median: quantile(50),
            p90: quantile(90),
            p99: quantile(99),
            unfinished,
        })
    }

    fn length(&self, plan: &Plan, number: u64) -> Result<Option<u64>, Error> {
        let mut run = Run::new(&Seed::new(format_args!("{} #{number}", self.seed)));
        let (mut collection, mut sample) = (Collection::new(plan), Sample::default());
        for length in 1..=self.most {
            run.next_into(&self.condition.generator, &mut sample)?;
            if collection.add(&mut sample)? {
                return Ok(Some(length));
            }
            if collection.steps() > MOST_STEPS {
                break;
            }
        }
        Ok(None)
    }
}
