//! What the guards of a drawing rule had read when they shut it.

use super::failure::Stop;
use super::machine::Machine;
use super::{Event, Rejection};
use crate::tables::Action;
use rulesmith_model::expr::Val;
use rulesmith_model::{Reads, Role};

/// Each `Name.value` and `$name`, with its value if it had one.
pub type Cause = Vec<(String, Option<String>)>;

/// A table may have a million rows, whose guards all read the same.
const MOST_ALTERNATIVES: usize = 64;

impl<const STEERED: bool> Machine<'_, STEERED> {
    /// Must come before anything is taken back.
    pub fn note_cause(&mut self, stop: Stop) {
        let (Stop::Rejected(Rejection::Shut(rule)), Some(causes)) = (stop, &mut self.causes) else { return };
        let model = self.model;
        // The rule of a value was noted while its part was still being made.
        let op = self.tables.ops.get(self.stopped_at.wrapping_sub(1) as usize);
        let is_of_part = matches!(model.rules[rule].role, Role::Rows(_) | Role::Options(..));
        if op.is_some_and(|op| matches!(op.action, Action::Part(_))) && !is_of_part && !causes.is_empty() {
            return;
        }
        let reads =
            Reads::of(model.rules[rule].alts().take(MOST_ALTERNATIVES).flat_map(|id| model.alternatives[id].reads()));
        let values = reads.values.iter().map(|&(id, place)| {
            let (kind, value, mut spelling) = (&model.kinds[id], self.body.latest(id, place, &mut 0), String::new());
            model.spell(self.heap, value, &mut spelling);
            (format!("{}.{}", kind.name, kind.fields[place].name), (value != Val::ABSENT).then_some(spelling))
        });
        let texts = reads.variables.iter().map(|&variable| {
            let text = self.memory.recall(variable, 0).map(|text| String::from_utf8_lossy(text).into_owned());
            (format!("${}", model.variables[variable].name), text)
        });
        let excerpt = |text: String| rulesmith_base::wording::excerpt(&text).into_owned();
        causes.push(values.chain(texts).map(|(name, value)| (name, value.map(excerpt))).collect());
    }

    pub fn show_cause(&mut self, reason: Rejection) {
        if let Rejection::Shut(_) = reason
            && let Some(place) = self.causes.as_ref().and_then(|causes| causes.len().checked_sub(1))
        {
            self.show(|| Event::Caused(place));
        }
    }
}
