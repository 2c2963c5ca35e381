//! Which samples meet a condition.

use rulesmith_analysis::question::Condition;
use rulesmith_base::Error;
use rulesmith_runtime::{Run, Sample, Seed};

/// For each index from 0 on, whether its sample does: alone, or else in the seed's run.
pub fn matches(condition: Condition, seed: Seed, in_run: bool) -> impl Iterator<Item = Result<bool, Error>> {
    let (mut run, mut sample) = (in_run.then(|| Run::starting_at(&seed, 0)), Sample::default());
    (0..).map(move |index| {
        match &mut run {
            Some(run) => sample = run.next(condition.generator())?,
            None => condition.generator().sample_into(&seed, index, &mut sample)?,
        }
        condition.holds(&mut sample)
    })
}
