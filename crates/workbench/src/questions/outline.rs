//! What a pack declares, and so what the page offers.

use super::choice::Choice;
use crate::caps;
use crate::problems::{self, Answer};
use crate::version::{Version, text};
use crate::workbench::Workbench;
use serde_json::{Value, json};

/// The outline of the last good rules, and the mistakes of the latest.
pub(super) fn pack(bench: &Workbench, choice: Choice) -> Answer {
    let pack_state = bench.stored_packs.pack_state(&choice.pack)?;
    let problems = pack_state.error.clone().map(|refusal| refusal.0).unwrap_or_default();
    Ok(json!({ "outline": pack_state.version.as_deref().map(outline), "problems": problems }))
}

pub(super) fn outline(version: &Version) -> Value {
    let mut outline = json!(version.outline());
    outline["revision"] = version.revision.as_str().into();
    outline["rules"] = version.outline().rules.iter().take(caps::CHOICES).cloned().collect();
    outline["illustrated"] = version.outline().symbols.iter().any(|symbol| symbol.page).into();
    outline
}

pub(super) fn warnings(bench: &Workbench, choice: Choice) -> Answer {
    let version = choice.version(bench)?;
    let warnings = version.warnings();
    Ok(json!({ "count": warnings.len(), "shown": problems::listed(warnings) }))
}

/// Each input, affinity and attribute, with the value that the context gives it.
pub(super) fn dials(bench: &Workbench, choice: Choice) -> Answer {
    let version = choice.version(bench)?;
    let (outline, resolved) = (version.outline(), json!(version.rules.resolve(&choice.context()?)?));
    // An affinity may be any number, so its slider reaches a little past what any culture states.
    let tags = outline.tags.iter().filter(|tag| outline.inputs.iter().all(|input| input.name != tag.name)).map(|tag| {
        let (low, high) = ((tag.low.floor() - 1.0).min(-2.0), (tag.high.ceil() + 1.0).max(4.0));
        ("affinities", json!({ "name": tag.name, "type": "number", "low": low, "high": high, "open": true }))
    });
    let attributes = outline.attributes.iter().map(|name| {
        let block = name.split('.').next().unwrap_or_default();
        (block, json!({ "name": name, "type": "number", "low": 0, "high": 1 }))
    });
    let all = outline.inputs.iter().map(|input| ("inputs", json!(input))).chain(tags).chain(attributes);
    let dial = |(group, mut dial): (&str, Value)| {
        dial["value"] = resolved["set"][text(&dial["name"])].clone();
        dial["group"] = group.into();
        dial
    };
    Ok(all.take(caps::CHOICES).map(dial).collect())
}
