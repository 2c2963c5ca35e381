//! Single attempts, drawn to measure what can't be solved: rejection, `unique`, remembered text.

use crate::solve::Counts;
use crate::stats::Occurrences;
use rulesmith_model::{AltId, Id, Table};
use rulesmith_runtime::generate::Event;
use rulesmith_runtime::{Generator, Sample, Seed};

/// Sampling stops at whichever of these comes first.
const MOST_ATTEMPTS: u64 = 20_000;
const MOST_WORK: u64 = 2_000_000;

/// Counts are of each form and symbol, then of each join.
pub(super) struct Trials {
    pub all: Occurrences,
    /// The attempts that weren't rejected, which are distributed just as samples are.
    pub kept: Occurrences,
    /// An attempt hit a limit or an error, so the means omit the largest samples.
    pub met_limit: bool,
    /// How often the kept attempts picked each alternative, or a twin of it.
    pub picks: Table<AltId, u64>,
}

impl Trials {
    pub fn run(generator: &Generator) -> Trials {
        let model = generator.model();
        let blank = Occurrences::new(model.kinds.len() + model.joins.len());
        let mut trials =
            Trials { all: blank.clone(), kept: blank, met_limit: false, picks: model.alternatives.map(|_| 0) };
        let (seed, mut sample, mut work) = (Seed::new("odds"), Sample::default(), 0);
        while trials.all.samples < MOST_ATTEMPTS && work < MOST_WORK {
            let mut picks = Vec::new();
            let note = &mut |event| {
                if let Event::Picked { alternative, .. } = event {
                    picks.push(alternative);
                }
            };
            let Some((is_kept, spent)) = generator.first_attempt(&seed, trials.all.samples, &mut sample, note) else {
                trials.met_limit = true;
                break;
            };
            let kinds = sample.body.parts.iter().map(|part| part.kind.index());
            let things = kinds.chain(sample.body.joins.iter().map(|join| Counts::place_of(model, join.kind)));
            trials.all.add(things.clone());
            if is_kept {
                trials.kept.add(things);
                picks.into_iter().for_each(|pick| trials.picks[pick] += 1);
            }
            work += spent;
        }
        trials
    }
}
