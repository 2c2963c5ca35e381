//! What a pack declares, and so what the page offers.

use super::choice::Choice;
use crate::caps;
use crate::problems::{self, Answer};
use crate::version::{Version, items, text};
use crate::workbench::Workbench;
use serde_json::{Value, json};

/// The outline of the last good rules, and the mistakes of the latest.
pub(super) fn pack(bench: &Workbench, choice: Choice) -> Answer {
    let pack_state = bench.stored_packs.pack_state(&choice.pack)?;
    let problems = pack_state.error.clone().map(|refusal| refusal.0).unwrap_or_default();
    Ok(json!({ "outline": pack_state.version.as_deref().map(outline).transpose()?, "problems": problems }))
}

pub(super) fn outline(version: &Version) -> Answer {
    let mut outline = version.outline()?.clone();
    outline["revision"] = version.revision.as_str().into();
    outline["rules"] = items(&outline["rules"]).iter().take(caps::CHOICES).cloned().collect();
    outline["illustrated"] = items(&outline["symbols"]).iter().any(|symbol| symbol["page"] == true).into();
    Ok(outline)
}

pub(super) fn warnings(bench: &Workbench, choice: Choice) -> Answer {
    let version = choice.version(bench)?;
    let warnings = version.warnings()?;
    Ok(json!({ "count": warnings.len(), "shown": problems::listed(warnings, &version.sources) }))
}

/// Each input, affinity and attribute, with the value that the context gives it.
pub(super) fn dials(bench: &Workbench, choice: Choice) -> Answer {
    let version = choice.version(bench)?;
    let outline = version.outline()?;
    let resolved: Value = version.ask(&version.pack, &json!({ "request": "resolve", "context": choice.context() }))?;

    let inputs = items(&outline["inputs"]);
    // An affinity may be any number, so its slider reaches a little past what any culture states.
    let tags = items(&outline["tags"]).iter().filter(|tag| inputs.iter().all(|input| input["name"] != tag["name"]));
    let tags = tags.map(|tag| {
        let [low, high] = ["low", "high"].map(|end| tag[end].as_f64().unwrap_or(0.0));
        let (low, high) = ((low.floor() - 1.0).min(-2.0), (high.ceil() + 1.0).max(4.0));
        ("affinities", json!({ "name": tag["name"], "type": "number", "low": low, "high": high, "open": true }))
    });
    let attributes = items(&outline["attributes"]).iter().map(|name| {
        let block = text(name).split('.').next().unwrap_or_default();
        (block, json!({ "name": name, "type": "number", "low": 0, "high": 1 }))
    });
    let all = inputs.iter().map(|input| ("inputs", input.clone())).chain(tags).chain(attributes);
    let dial = |(group, mut dial): (&str, Value)| {
        dial["value"] = resolved["set"][text(&dial["name"])].clone();
        dial["group"] = group.into();
        dial
    };
    Ok(all.take(caps::CHOICES).map(dial).collect())
}
