//! Judges what is written in a completion, apart from what any one seed draws around it.

use super::failure::Stop;
use super::machine::{Machine, Scratch};
use super::{Generator, Script};
use crate::drawn::{Body, JoinData, NONE, PartData};
use crate::expr::Val;
use crate::generate::GeneratorExt;
use crate::model::Id;
use crate::{Sample, Seed};
use rulesmith_syntax::random;

/// Ten times a sample's attempts, so that what is merely unlikely is seldom taken for impossible.
const REHEARSALS: u32 = 1_000;

impl Generator {
    /// Whether every rehearsal of a script meets a rule that guards have shut, or loses a written join.
    /// False if the steps run out first.
    pub(crate) fn is_stuck(&self, script: &Script, steps_left: &mut u64) -> bool {
        let (mut sample, mut scratch) = (Sample::default(), Scratch::default());
        let mut machine = Machine::<true>::new(&self.0, &mut sample, &mut scratch, Some(script), None);
        (0..REHEARSALS).all(|attempt| {
            machine.reset();
            let key = random::child(random::root(0, 0, attempt), self.0.start_salt);
            let outcome = machine.expand(key).and_then(|()| machine.check_written_joins());
            *steps_left = steps_left.saturating_sub(1 + machine.expansions + machine.heap.visits / 8);
            matches!(outcome, Err(Stop::Rejected(_))) && *steps_left > 0
        })
    }

    /// The place, among the rejects, of an `unsupported … when` that the written parts alone meet.
    pub(crate) fn unsupported_as_written(&self, seed: &Seed, index: u64, script: &Script) -> Option<usize> {
        let (model, mut sample, mut scratch) = (self.model(), Sample::default(), Scratch::default());
        let mut machine = Machine::<true>::new(&self.0, &mut sample, &mut scratch, Some(script), None);
        machine.reset();
        machine.expand(random::child(random::root(seed.key, index, 0), self.0.start_salt)).ok()?;
        keep_written(machine.body);
        machine.body.facts.resize(model.facts.len(), Val::ABSENT);
        for &fact in &model.fact_order {
            machine.body.facts[fact.index()] =
                machine.evaluate(&model.facts[fact].value.expr, 0, 0).unwrap_or(Val::ABSENT);
        }
        let mut is_met = |condition| machine.evaluate(condition, 0, 0).is_ok_and(|value| value == Val::TRUE);
        model.rejects.iter().position(|reject| reject.unsupported && is_met(&reject.condition.expr))
    }
}

fn keep_written(body: &mut Body) {
    let kept: Vec<u32> = (0..).zip(&body.parts).filter(|(_, part)| part.written != NONE).map(|(id, _)| id).collect();
    let renumbered = |id: u32| kept.binary_search(&id).map_or(NONE, |place| place as u32);
    let alone = |&id: &u32| {
        let part = body.parts[id as usize];
        PartData { arrangement: NONE, consumer: renumbered(part.consumer), host: renumbered(part.host), ..part }
    };
    body.parts = kept.iter().map(alone).collect();
    let joins =
        body.joins.iter().map(|&join| JoinData { from: renumbered(join.from), to: renumbered(join.to), ..join });
    body.joins = joins.filter(|join| ![join.written, join.from, join.to].contains(&NONE)).collect();
    body.arrangements.clear();
}
