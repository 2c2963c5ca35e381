//! What an edit, or another context, does to the odds and to the samples.

use super::compare::{Series, SeriesTable};
use super::stats::Share;
use super::survey::{Distribution, Drawing, Surveying};
use super::{Move, Rewording, Workers, rewordings};
use rulesmith_base::{Error, ErrorKind};
use rulesmith_runtime::{Generator, Sample, Seed};
use serde::Serialize;
use std::ops::Range;

const EXAMPLES: usize = 5;

/// The differences between two generators.
///
/// It serialises to the object of `rulesmith diff --format json`.
#[derive(Clone, Debug, Serialize)]
pub struct Diff {
    pub(crate) moved: Vec<Move>,
    reworded: Vec<Rewording>,
    pub(crate) seed: Seed,
    pub(crate) changed: Share,
    /// The indices of the first few samples that changed.
    pub(crate) examples: Vec<u64>,
    /// Those whose means or shares differ among the same samples.
    facts: Vec<Series>,
    scores: Vec<Series>,
}

/// Compares the odds with those of `after`, and the first `count` samples of a seed.
pub fn diff(before: &Generator, after: &Generator, seed: &Seed, count: u64) -> Result<Diff, Error> {
    let mut diff = Diff::of_odds([before, after], seed);
    diff.compare_samples([before, after], count, Workers::ALONE)?;
    diff.compare_readings([before, after], count, Workers::ALONE)?;
    Ok(diff)
}

impl Diff {
    /// As [`Odds::moved`](crate::Odds::moved) gives them.
    pub fn moved(&self) -> &[Move] {
        &self.moved
    }

    /// The share of the samples that hold anything different, from 0 to 1.
    pub fn changed(&self) -> f64 {
        self.changed.value()
    }
}

/// For the inner crates, and no part of the API.
#[doc(hidden)]
impl Diff {
    pub fn of_odds([before, after]: [&Generator; 2], seed: &Seed) -> Diff {
        let moved = crate::odds(before).moved(&crate::odds(after));
        Diff {
            moved,
            reworded: rewordings([before, after]),
            seed: seed.clone(),
            changed: Share::default(),
            examples: Vec::new(),
            facts: Vec::new(),
            scores: Vec::new(),
        }
    }

    pub fn reworded(&self) -> &[Rewording] {
        &self.reworded
    }

    pub fn compare_readings(&mut self, sides: [&Generator; 2], count: u64, workers: Workers) -> Result<(), Error> {
        if sides.iter().all(|side| side.model().facts.is_empty() && side.model().classes.is_empty()) {
            return Ok(());
        }
        let surveying =
            Surveying { seed: &self.seed, from: 0, count, drawing: Drawing::Plain, axes: [None; 2], workers };
        let surveys = [surveying.run(sides[0])?, surveying.run(sides[1])?];
        let differing = |sides: [&[Distribution]; 2]| -> Vec<Series> {
            let mut table = SeriesTable::new(2, usize::MAX);
            sides.into_iter().enumerate().for_each(|(side, all)| table.add_distributions(side, all));
            table.finish().0.into_iter().filter(Series::differs).collect()
        };
        self.facts = differing(surveys.each_ref().map(|survey| &survey.facts[..]));
        self.scores = differing(surveys.each_ref().map(|survey| &survey.scores[..]));
        Ok(())
    }

    pub fn readings(&self) -> [(&'static str, &[Series]); 2] {
        [("Facts", &self.facts), ("Scores", &self.scores)]
    }

    pub fn compare_samples(&mut self, sides: [&Generator; 2], count: u64, workers: Workers) -> Result<(), Error> {
        let seed = &self.seed;
        let work = |batch: Range<u64>| {
            let ([mut before, mut after], mut changed) = (<[Sample; 2]>::default(), Vec::new());
            for index in batch {
                let is_drawn = |side: &Generator, sample| match side.sample_into(seed, index, sample) {
                    Err(error) if error.kind() == ErrorKind::Rejected => Ok(false),
                    other => other.map(|()| true),
                };
                let drawn = [is_drawn(sides[0], &mut before)?, is_drawn(sides[1], &mut after)?];
                if drawn[0] != drawn[1] || (drawn[0] && !before.has_same_content(&after)) {
                    changed.push(index);
                }
            }
            Ok(changed)
        };
        workers.fold(0..count, work, |changed| {
            self.changed.hits += changed.len() as u64;
            self.examples.extend(changed.into_iter().take(EXAMPLES - self.examples.len()));
        })?;
        self.changed.of = count;
        Ok(())
    }

    pub fn seed(&self) -> &Seed {
        &self.seed
    }

    pub fn changed_share(&self) -> Share {
        self.changed
    }

    pub fn examples(&self) -> &[u64] {
        &self.examples
    }
}
