//! Questions about chances, and the edits that change them. An edit is answered with the new texts
//! of its files, and changes nothing here.

use super::choice::Choice;
use crate::problems::{Answer, Refusal};
use crate::workbench::Workbench;
use rulesmith_editor::{Leaning, Picks, Rewritten};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Condition {
    context: Choice,
    condition: String,
}

/// As `rulesmith odds --chance` gives it.
pub(super) fn chance(bench: &Workbench, Condition { context, condition }: Condition) -> Answer {
    let generator = context.generator(&*context.version(bench)?)?;
    Ok(json!(rulesmith_analysis::question::Condition::new(&generator, &condition)?.chance()?))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Share {
    context: Choice,
    row: usize,
    chance: f64,
}

pub(super) fn reweigh(bench: &Workbench, Share { context, row, chance }: Share) -> Answer {
    let picks = Picks::of(&context.generator(&*context.version(bench)?)?);
    picks.reweigh(row, chance).map(one_file).map_err(|why| Refusal::new("This chance can’t be set here", why))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Leanings {
    context: Choice,
    values: Vec<Leaning>,
}

pub(super) fn lean(bench: &Workbench, Leanings { context, values }: Leanings) -> Answer {
    let (version, culture) = (context.version(bench)?, context.culture.as_deref().unwrap_or_default());
    let rewritten = rulesmith_editor::lean(&version.rules, culture, context.phase.as_deref(), &values);
    rewritten.map(one_file).ok_or_else(|| Refusal::new("There is no culture to write to", "choose one first"))
}

fn one_file(Rewritten { name, text }: Rewritten) -> Value {
    json!({ "files": [[name, text]] })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Vary {
    context: Choice,
    vary: Vec<String>,
}

/// The JSON of `rulesmith tune`, and the files that it would write.
pub(super) fn tune(bench: &Workbench, Vary { context, vary }: Vary) -> Answer {
    let version = context.version(bench)?;
    let tuning = rulesmith_analysis::tune::tune(&version.rules, vary)?;
    let (tuned, mut answer) = (rulesmith_compiler::Bundle::of_pack(tuning.pack()), json!(tuning));
    let changed = tuned.sources().zip(version.sources.sources()).filter(|(after, before)| after != before);
    answer["means"] = rulesmith_editor::means(&tuning).into();
    answer["files"] = changed.map(|(after, _)| json!(after)).collect();
    Ok(answer)
}
