//! Single attempts, drawn to measure what can't be solved: rejection, `unique`, remembered text.

use crate::analysis::solve::Counts;
use crate::analysis::stats::Occurrences;
use crate::generate::GeneratorExt;
use crate::model::Id;
use crate::{Generator, Sample, Seed};

/// Sampling stops at whichever of these comes first.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    attempts: u64,
    work: u64,
}

impl Effort {
    /// Little enough to spend on every keystroke.
    pub const QUICK: Effort = Effort { attempts: 2_000, work: 100_000 };
    pub const THOROUGH: Effort = Effort { attempts: 20_000, work: 2_000_000 };
}

/// Counts are in the order of [`Counts::figures`].
pub(super) struct Trials {
    pub all: Occurrences,
    /// The attempts that weren't rejected, which are distributed just as samples are.
    pub kept: Occurrences,
    /// An attempt went past a limit or failed, so the means leave out what matters most.
    pub met_limit: bool,
}

impl Trials {
    pub fn run(generator: &Generator, effort: Effort) -> Trials {
        let model = generator.model();
        let blank = Occurrences::new(model.kinds.len() + model.joins.len());
        let mut trials = Trials { all: blank.clone(), kept: blank, met_limit: false };
        let (seed, mut sample, mut work) = (Seed::new("odds"), Sample::default(), 0);
        while trials.all.samples < effort.attempts && work < effort.work {
            let Some((is_kept, spent)) = generator.first_attempt(&seed, trials.all.samples, &mut sample) else {
                trials.met_limit = true;
                break;
            };
            let kinds = sample.body.parts.iter().map(|part| part.kind.index());
            let things = kinds.chain(sample.body.joins.iter().map(|join| Counts::place_of(model, join.kind)));
            trials.all.add(things.clone());
            if is_kept {
                trials.kept.add(things);
            }
            work += spent;
        }
        trials
    }
}
