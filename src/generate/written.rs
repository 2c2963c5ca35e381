//! Judges the written parts of a completion on their own.

use super::machine::Machine;
use super::{Generator, Script};
use crate::expr::Val;
use crate::model::Id;
use crate::sample::{Body, JoinData, NONE, PartData};
use crate::{Sample, Seed, random};

impl Generator {
    /// The place, among the rejects, of an `unsupported … when` that the written parts alone meet.
    pub(crate) fn unsupported_as_written(&self, seed: &Seed, index: u64, script: &Script) -> Option<usize> {
        let (model, mut sample) = (self.model(), Sample::default());
        let mut machine = Machine::<true>::new(&self.0, &mut sample, Some(script), None);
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
