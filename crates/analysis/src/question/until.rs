//! How many samples a run takes until a condition holds of all their parts.

use super::Condition;
use super::collection::{Collection, Plan};
use crate::stats::Moments;
use crate::{Workers, affordable};
use rulesmith_base::Error;
use rulesmith_runtime::{Run, Sample, Seed};
use serde::Serialize;
use std::ops::Range;

/// No more runs are begun once this many are unfinished, and they outnumber the others.
const MOST_UNFINISHED: u64 = 200;
/// A run is also given up when going over its earlier parts has taken this many steps.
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
    pub mean: Option<f64>,
    pub interval: Option<[f64; 2]>,
    pub median: Option<u64>,
    pub p90: Option<u64>,
    pub p99: Option<u64>,
    pub unfinished: u64,
    /// `None` if every run finished.
    pub over: Option<LowerBounds>,
}

/// What each figure is known to exceed. An unfinished run counts with the samples that it drew.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct LowerBounds {
    /// The lower end of the 95% interval of their mean.
    pub mean: f64,
    pub median: u64,
    pub p90: u64,
    pub p99: u64,
}

/// Ordered by the fewest samples that the run could need.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Length {
    drawn: u64,
    is_unfinished: bool,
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
        let take = |length: Length| {
            lengths.push(length);
            unfinished += u64::from(length.is_unfinished);
            if unfinished >= MOST_UNFINISHED && 2 * unfinished > lengths.len() as u64 { Err(None) } else { Ok(()) }
        };
        if let Err(Some(error)) = workers.in_order(0..self.runs, 8, work, take) {
            return Err(error);
        }
        lengths.sort_unstable();
        let rank = |percent: usize| (lengths.len() * percent).div_ceil(100).max(1) - 1;
        // A run that was given up early might have ended before or after any longer one.
        let certain = &lengths[..lengths.iter().take_while(|length| !length.is_unfinished).count()];
        let [median, p90, p99] = [50, 90, 99].map(|percent| certain.get(rank(percent)).map(|length| length.drawn));
        let mean = lengths.iter().map(|length| length.drawn as f64).collect::<Moments>().mean();
        let over = (unfinished > 0).then(|| {
            let ranked = [50, 90, 99].map(|percent| lengths[rank(percent)]);
            let [median, p90, p99] = ranked.map(|length| length.drawn - u64::from(!length.is_unfinished));
            LowerBounds { mean: mean.interval()[0].max(1.0), median, p90, p99 }
        });
        Ok(Until {
            condition: self.condition.text().to_owned(),
            runs: lengths.len() as u64,
            most: self.most,
            mean: over.is_none().then_some(mean.value),
            interval: over.is_none().then_some(mean.interval()),
            median,
            p90,
            p99,
            unfinished,
            over,
        })
    }

    fn length(&self, plan: &Plan, number: u64) -> Result<Length, Error> {
        let mut run = Run::new(&Seed::new(format_args!("{} #{number}", self.seed)));
        let (mut collection, mut sample) = (Collection::new(plan), Sample::default());
        loop {
            run.next_into(&self.condition.generator, &mut sample)?;
            let holds = collection.add(&mut sample)?;
            if holds || run.index() >= self.most || collection.steps() > MOST_STEPS {
                return Ok(Length { drawn: run.index(), is_unfinished: !holds });
            }
        }
    }
}
