//! Looks for many samples that meet a condition, on several threads.

use super::Condition;
use crate::{Workers, affordable};
use rulesmith_base::Error;
use rulesmith_runtime::{Sample, Seed};
use std::ops::Range;

pub struct Search<'a> {
    pub condition: &'a Condition,
    pub seed: &'a Seed,
    pub from: u64,
    pub wanted: u64,
    /// It gives up after this many draws in a row without a match.
    pub patience: u64,
}

/// Ends the workers' loop: with an error, or because the search is over.
struct Stop(Option<Error>);

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Stop(Some(error))
    }
}

impl Search<'_> {
    pub const PATIENCE: u64 = 1_000_000;

    /// [`Search::PATIENCE`], or less for a pack whose samples are huge.
    pub fn usual_patience(condition: &Condition) -> u64 {
        affordable(&condition.generator, condition.expr(), Search::PATIENCE)
    }

    /// The indices of the matches, and how many samples were drawn. Neither depends on the threads.
    pub fn run(&self, workers: Workers) -> Result<(Vec<u64>, u64), Error> {
        let Search { condition, seed, from, wanted, patience } = *self;
        // Each batch gives its matches and its last draw, as offsets with whether they match.
        let work = |batch: Range<u64>| {
            let (mut sample, last) = (Sample::default(), batch.end - 1);
            batch.filter_map(move |offset| {
                let drawn = condition.generator.sample_into(seed, from + offset, &mut sample);
                let holds = drawn.and_then(|()| condition.holds(&mut sample));
                holds.map(|holds| (holds || offset == last).then_some((offset, holds))).transpose()
            })
        };
        let (mut matches, mut drawn) = (Vec::new(), 0_u64);
        let mut gives_up = patience;
        let take = |(offset, holds): (u64, bool)| {
            drawn = (offset + 1).min(gives_up);
            if holds && offset < gives_up {
                matches.push(from + offset);
                gives_up = drawn.saturating_add(patience);
            }
            if drawn == gives_up || matches.len() as u64 == wanted { Err(Stop(None)) } else { Ok(()) }
        };
        let offsets = 0..if wanted == 0 { 0 } else { (u64::MAX - from).saturating_add(1) };
        match workers.in_order(offsets, (patience / 256).clamp(1, 2048), work, take) {
            Err(Stop(Some(error))) => Err(error),
            _ => Ok((matches, drawn)),
        }
    }
}
