//! What an edit, or another context, does to the odds and to the samples.

use super::compare::{Series, SeriesTable};
use super::stats::Share;
use super::survey::{Distribution, Drawing, Surveying};
use super::{Move, Rewording, Workers, rewordings};
use crate::generate::GeneratorExt;
use crate::sample::SampleExt;
use crate::{Error, ErrorKind, Generator, Sample, Seed};
use easy_ext::ext;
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

impl Generator {
    /// Compares the odds with those of `after`, and the first `count` samples of a seed.
    ///
    /// # Errors
    /// If a sample goes past a limit, or an expression has no value. A sample whose every attempt
    /// is rejected is compared like any other.
    pub fn diff(&self, after: &Generator, seed: &Seed, count: u64) -> Result<Diff, Error> {
        let mut diff = Diff::of_odds([self, after], seed);
        diff.compare_samples([self, after], count, Workers::ALONE)?;
        diff.compare_readings([self, after], count, Workers::ALONE)?;
        Ok(diff)
    }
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

/// For the project's own tools.
#[ext(DiffExt)]
pub impl Diff {
    fn of_odds([before, after]: [&Generator; 2], seed: &Seed) -> Diff {
        let moved = before.odds().moved(&after.odds());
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

    fn reworded(&self) -> &[Rewording] {
        &self.reworded
    }

    fn compare_readings(&mut self, sides: [&Generator; 2], count: u64, workers: Workers) -> Result<(), Error> {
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

    fn readings(&self) -> [(&'static str, &[Series]); 2] {
        [("Facts", &self.facts), ("Scores", &self.scores)]
    }

    fn compare_samples(&mut self, sides: [&Generator; 2], count: u64, workers: Workers) -> Result<(), Error> {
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

    fn seed(&self) -> &Seed {
        &self.seed
    }

    fn changed_share(&self) -> Share {
        self.changed
    }

    fn examples(&self) -> &[u64] {
        &self.examples
    }
}
