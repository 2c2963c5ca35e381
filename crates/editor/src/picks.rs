//! The chances of a pack's choices in one context, as `rulesmith odds` has them. Unlike its expected
//! counts they take no sampling, so they can follow a keystroke.

use crate::chances::choices_in;
use crate::weights::{self, Rewritten};
use rulesmith_analysis::Odds;
use rulesmith_model::{AltId, Id, Role, RuleId};
use rulesmith_runtime::Generator;

pub struct Picks(Odds);

/// A rule, a pair of brackets in one, a drawn value or a table.
pub struct Pick<'a> {
    id: RuleId,
    /// The rule that it is or is in.
    pub rule: Option<&'a str>,
    /// For brackets their text, and for a drawn value or a table its name.
    pub detail: Option<String>,
    pub is_table: bool,
    /// Whether its chances change as a sample grows.
    pub varies: bool,
    /// Whether a description leads to it.
    pub is_described: bool,
}

pub struct Row<'a> {
    /// What [`Picks::reweigh`] knows it by.
    pub id: usize,
    pub written: &'a str,
    pub chance: f64,
}

impl Picks {
    pub fn of(generator: &Generator) -> Picks {
        Picks(rulesmith_analysis::odds(generator))
    }

    /// Those with more than one alternative, in source order.
    pub fn all(&self) -> Vec<Pick<'_>> {
        let (odds, model) = (&self.0, self.0.pack().model());
        let pick = |id: RuleId| {
            let owner = Some(model.rules[model.owner(id)].name.as_str());
            let (rule, detail) = match model.rules[id].role {
                Role::Declared => (owner, None),
                Role::Inline(_) => (owner, Some(odds.pack().sources().text(model.rules[id].span).to_owned())),
                _ => (None, odds.name_of(id).map(String::from)),
            };
            Pick {
                id,
                rule,
                detail,
                is_table: matches!(model.rules[id].role, Role::Rows(_)),
                varies: odds.varies(id),
                is_described: odds.is_described(id),
            }
        };
        odds.rules().into_iter().filter(|&id| model.rules[id].alts().len() > 1).map(pick).collect()
    }

    pub fn rows(&self, pick: &Pick) -> impl Iterator<Item = Row<'_>> + use<'_> {
        let row = |id: AltId| Row { id: id.index(), written: self.0.written(id), chance: self.0.chances()[id] };
        self.0.pack().model().rules[pick.id].alts().map(row)
    }

    /// Whether there are parts or joins to count.
    pub fn has_counts(&self) -> bool {
        let model = self.0.pack().model();
        model.kinds.iter().next().is_some() || model.joins.iter().next().is_some()
    }

    /// Where each alternative of a file ends, its chance, and whether that varies.
    pub fn in_file(&self, file: u32) -> impl Iterator<Item = (usize, f64, bool)> {
        let model = self.0.pack().model();
        let chance = |(end, id, _)| (end, self.0.chances()[id], self.0.varies(model.alternatives[id].rule));
        choices_in(model, file).into_iter().map(chance)
    }

    /// The file as it must be for an alternative to have this chance, or the nearest that it can.
    ///
    /// # Errors
    /// Says why, if it has no weight that can be changed.
    pub fn reweigh(&self, row: usize, chance: f64) -> Result<Rewritten, &'static str> {
        let id = self.0.pack().model().alternatives.ids().nth(row).ok_or("the rules no longer have it")?;
        weights::reweigh(&self.0, id, chance)
    }
}
