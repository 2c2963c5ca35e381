//! What a pack tends to make: solved odds, traces, surveys, differences, expectations, conditions and tuning.
//!
//! Nothing here touches a file or a terminal. Results are plain data, which the program and the
//! studio lay out.

mod chance;
pub mod compare;
mod diff;
mod evidence;
mod expect;
pub mod figures;
mod moved;
pub mod odds;
mod overrides;
mod pairing;
pub mod question;
mod rare;
mod reworded;
mod solve;
pub mod stats;
pub mod survey;
pub mod trace;
pub mod tune;
mod verdict;
mod workers;

pub use chance::{Chance, affordable, solved_chance, solved_mean};
pub use diff::{Diff, diff};
pub use expect::{Testing, measure_claims, test};
pub use moved::Move;
pub use odds::{Certainty, Odds, odds};
pub use overrides::Overrides;
pub use reworded::{Rewording, rewordings};
pub use survey::{Survey, survey};
pub use trace::{Trace, trace, trace_step};
pub use verdict::{Verdict, VerdictReport};
pub use workers::Workers;

use rulesmith_base::source::{Sources, Span};
use rulesmith_model::{AltId, Model, Role, RuleId, Table};
use rulesmith_runtime::tables::Setting;
use serde::Serialize;
use std::borrow::Cow;

/// A line of a source file.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Line<'a> {
    pub file: &'a str,
    pub line: usize,
}

impl<'a> Line<'a> {
    pub fn of(sources: &'a Sources, span: Span) -> Self {
        let source = sources.file(span);
        Line { file: &source.name, line: source.line_of(span.start as usize) + 1 }
    }
}

/// An alternative's items as they are written; `()` for the empty side of a `?`; a row's key.
pub fn written<'a>(model: &'a Model, sources: &'a Sources, alternative: AltId) -> &'a str {
    let alternative = &model.alternatives[alternative];
    if let (Role::Rows(kind), Some(row)) = (model.rules[alternative.rule].role, alternative.option())
        && let Some(rows) = &model.kinds[kind].table
    {
        return &rows.keys[row.as_row()];
    }
    Some(sources.text(alternative.span)).filter(|text| !text.is_empty()).unwrap_or("()")
}

/// `rule`, `form.value`, `Table` or `Table column=value`. Brackets have no name.
pub fn name_of(model: &Model, rule: RuleId) -> Option<Cow<'_, str>> {
    match model.rules[rule].role {
        Role::Declared => Some(model.rules[rule].name.as_str().into()),
        Role::Options(kind, field) => {
            Some(format!("{}.{}", model.kinds[kind].name, model.kinds[kind].fields[field].name).into())
        }
        Role::Rows(kind) => {
            let kind = &model.kinds[kind];
            let (fixed, _) = kind.table.as_ref()?.rules.iter().find(|&&(_, own)| own == rule)?;
            let fixed =
                fixed.iter().map(|&(place, value)| format!(" {}={}", kind.fields[place].name, model.shown(value)));
            Some((kind.name.clone() + &fixed.collect::<String>()).into())
        }
        Role::Inline(_) | Role::Entry(_) | Role::Text(..) => None,
    }
}

/// The rules of a context, with each text once: those that draw, and those that only describe, in its language.
fn rules_in(model: &Model, setting: &Setting) -> Table<RuleId, bool> {
    let declared = model.drawing_rules().filter(|(_, rule)| rule.role == Role::Declared);
    let drawing: rustc_hash::FxHashSet<Span> = declared.map(|(_, rule)| rule.span).collect();
    let is_own = |id: RuleId| {
        let owner = &model.rules[model.owner(id)];
        owner.describing.is_none_or(|describing| {
            describing.edition == setting.edition && (describing.is_translated || !drawing.contains(&owner.span))
        })
    };
    model.rules.ids().map(is_own).collect()
}

/// A rule as messages name it. Brackets are quoted after the rule that they are in, as it may hold several.
pub fn choice_title(model: &Model, sources: &Sources, rule: RuleId) -> String {
    match model.rules[rule].role {
        Role::Inline(_) => {
            format!("{} {}", model.rule_title(rule), figures::one_line(sources.text(model.rules[rule].span)))
        }
        Role::Rows(_) => figures::one_line(&name_of(model, rule).unwrap_or_default()),
        _ => model.rule_title(rule),
    }
}

/// The names of a context's culture, phase and tier.
pub fn context_names<'a>(model: &'a Model, setting: &Setting) -> (Option<&'a str>, Option<&'a str>, Option<&'a str>) {
    let culture = setting.culture.map(|culture| &model.cultures[culture]);
    let phase = culture.zip(setting.phase).map(|(culture, phase)| culture.phases[phase].name.as_str());
    (culture.map(|culture| culture.name.as_str()), phase, model.tier(setting.tier).map(|tier| tier.name.as_str()))
}

/// Serialises what an iterator yields as a list, without collecting it.
struct Listed<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Listed<F> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// Serialises the pairs that an iterator yields as a map, in their order.
struct Keyed<F>(F);

impl<F: Fn() -> I, I: Iterator<Item = (K, V)>, K: Serialize, V: Serialize> Serialize for Keyed<F> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0())
    }
}
