//! Tries out a completion's script, to tell what the writing makes impossible from what one seed happened to draw.

use super::failure::Stop;
use super::machine::{Machine, Scratch};
use super::{Generator, Rejection, Script};
use crate::drawn::{Body, JoinData, NONE, PartData};
use crate::{Sample, Seed};
use rulesmith_base::{limits, random};
use rulesmith_model::Id;
use rulesmith_model::expr::Val;

/// Ten times a sample's attempts, so that what is merely unlikely is seldom taken for impossible.
const TRIAL_RUNS: u32 = 1_000;

impl Generator {
    /// A rejection, if every trial run of the script is rejected: preferably one by `once`, or else the first. `None`
    /// if one succeeds or the steps run out.
    pub fn obstacle(&self, script: &Script, steps_left: &mut u64) -> Option<Rejection> {
        let (mut sample, mut scratch) = (Sample::default(), Scratch::default());
        let mut machine = Machine::<true>::new(&self.0, &self.0, &mut sample, &mut scratch, Some(script), None);
        let obstacles = (0..TRIAL_RUNS).map(|attempt| {
            machine.reset();
            let key = random::child(random::root(0, 0, attempt), self.0.start_salt);
            let outcome = machine.expand(key).and_then(|()| machine.check_written());
            *steps_left = steps_left.saturating_sub(1 + machine.expansions + machine.heap.visits / 8);
            if let Err(Stop::Rejected(rejection)) = outcome {
                Some(rejection).filter(|_| *steps_left > 0)
            } else {
                None
            }
        });
        obstacles.collect::<Option<Vec<_>>>()?.into_iter().min_by_key(|obstacle| !obstacle.is_of_once())
    }

    /// The fraction of trial runs of a script that aren't rejected; 0 if any overfills a slot.
    pub fn share_kept(&self, script: &Script, steps_left: &mut u64) -> f64 {
        let (mut sample, mut scratch) = (Sample::default(), Scratch::default());
        let mut machine = Machine::<true>::new(&self.0, &self.0, &mut sample, &mut scratch, Some(script), None);
        let (mut kept, mut attempts) = (0, 0);
        while kept < 20 && attempts < limits::ATTEMPTS && (attempts == 0 || *steps_left > 0) {
            match machine.attempt(random::child(random::root(0, 0, attempts), self.0.start_salt)) {
                Ok(()) => kept += 1,
                Err(Stop::Unfoldable(..)) => return 0.0,
                Err(_) => {}
            }
            attempts += 1;
            *steps_left = steps_left.saturating_sub(1 + machine.expansions + machine.heap.visits / 8);
        }
        f64::from(kept) / f64::from(attempts)
    }

    /// The index, among the rejects, of an `unsupported … when` that the written parts alone trigger; and the positions
    /// of a minimal set of entries that triggers it.
    pub fn unsupported_as_written(&self, seed: &Seed, index: u64, script: &Script) -> Option<(usize, Vec<u32>)> {
        let (mut sample, mut scratch) = (Sample::default(), Scratch::default());
        let mut machine = Machine::<true>::new(&self.0, &self.0, &mut sample, &mut scratch, Some(script), None);
        machine.reset();
        machine.expand(random::child(random::root(seed.key, index, 0), self.0.start_salt)).ok()?;
        let whole = machine.body.clone();
        let written = whole.parts.iter().map(|part| part.written).chain(whole.joins.iter().map(|join| join.written));
        let mut needed: Vec<u32> = written.filter(|&position| position != NONE).collect();
        needed.sort_unstable();
        let mut met_by = |positions: &[u32]| {
            machine.body.clone_from(&whole);
            keep_written(machine.body, positions);
            machine.unsupported()
        };
        let reject = met_by(&needed)?;
        for place in (0..needed.len()).rev() {
            let spared = needed.remove(place);
            if needed.is_empty() || met_by(&needed) != Some(reject) {
                needed.insert(place, spared);
            }
        }
        Some((reject, needed))
    }
}

impl Machine<'_, true> {
    fn unsupported(&mut self) -> Option<usize> {
        let model = self.model;
        self.body.facts.resize(model.facts.len(), Val::ABSENT);
        for &fact in &model.fact_order {
            self.body.facts[fact.index()] = self.evaluate(&model.facts[fact].value.expr).unwrap_or(Val::ABSENT);
        }
        let mut is_met = |condition| self.evaluate(condition).is_ok_and(|value| value == Val::TRUE);
        model.rejects.iter().position(|reject| reject.unsupported && is_met(&reject.condition.expr))
    }
}

fn keep_written(body: &mut Body, positions: &[u32]) {
    let is_kept = |position: u32| positions.binary_search(&position).is_ok();
    let kept: Vec<u32> = (0..).zip(&body.parts).filter(|(_, part)| is_kept(part.written)).map(|(id, _)| id).collect();
    let renumbered = |id: u32| kept.binary_search(&id).map_or(NONE, |place| place as u32);
    let alone = |&id: &u32| {
        let part = body.parts[id as usize];
        PartData { arrangement: NONE, consumer: renumbered(part.consumer), host: renumbered(part.host), ..part }
    };
    body.parts = kept.iter().map(alone).collect();
    let joins =
        body.joins.iter().map(|&join| JoinData { from: renumbered(join.from), to: renumbered(join.to), ..join });
    body.joins = joins.filter(|join| is_kept(join.written) && ![join.from, join.to].contains(&NONE)).collect();
    body.arrangements.clear();
}
