//! What a pack declares, and so what the page offers.

use super::question::Choice;
use super::{Answer, caps, problems};
use crate::Studio;
use crate::workpiece::Version;
use rulesmith_engine::internal::model::{Named, Role, Table, TagId};
use rulesmith_engine::internal::pack::PackExt;
use rulesmith_engine::internal::tables::Setting;
use serde_json::{Value, json};

/// The outline of the last good rules, and the mistakes of the latest.
pub(super) fn pack(studio: &Studio, choice: Choice) -> Answer {
    let standing = choice.workpiece(studio)?.standing();
    let problems = standing.error.as_ref().map(problems::of_error).unwrap_or_default();
    Ok(json!({ "outline": standing.version.as_deref().map(outline), "problems": problems }))
}

fn outline(Version { pack, revision, .. }: &Version) -> Value {
    let model = pack.model();
    let cultures = model.cultures.iter().map(|culture| {
        json!({ "name": culture.name, "phases": Value::from_iter(culture.phases.iter().map(|phase| phase.name.as_str())) })
    });
    let rules = model.rules.iter().filter(|rule| rule.role == Role::Declared).map(|rule| rule.name.as_str());
    let symbol =
        |name: &str, why: &Option<Named>| json!({ "name": name, "unsupported": why.as_ref().map(|why| &why.name) });
    let kinds = model.kinds.iter().map(|kind| symbol(&kind.name, &kind.unsupported));
    let joins = model.joins.iter().map(|join| symbol(&join.name, &join.unsupported));
    json!({
        "revision": revision,
        "cultures": Value::from_iter(cultures),
        "rules": Value::from_iter(rules.take(caps::CHOICES)),
        "remembered": Value::from_iter(model.variables.iter().map(|variable| variable.name.as_str())),
        "symbols": Value::from_iter(kinds.chain(joins)),
        "illustrated": !model.artwork.poems.is_empty(),
    })
}

pub(super) fn warnings(studio: &Studio, choice: Choice) -> Answer {
    Ok(problems::listed(choice.version(studio)?.warnings().iter().collect()).into())
}

/// Each input, affinity and attribute, with the value that the context gives it.
pub(super) fn dials(studio: &Studio, choice: Choice) -> Answer {
    let version = choice.version(studio)?;
    let model = version.pack.model();
    let setting = Setting::resolve(model, &choice.context())?;

    // An affinity may be any number, so its slider reaches a little past what any culture states.
    let mut reach: Table<TagId, (f64, f64)> = model.tags.map(|_| (-2.0, 4.0));
    for culture in model.cultures.iter() {
        let leanings = culture.phases.iter().map(|phase| &phase.leanings).chain([&culture.leanings]);
        for &(tag, value) in leanings.flat_map(|leanings| &leanings.affinities) {
            reach[tag] = (reach[tag].0.min(value.floor() - 1.0), reach[tag].1.max(value.ceil() + 1.0));
        }
    }
    let dial = |name: &str, group: &str, value: f64, (low, high): (f64, f64), whole: bool, open: bool| json!({ "name": name, "group": group, "value": value, "low": low, "high": high, "whole": whole, "open": open });
    let inputs = model.inputs.entries().map(|(id, input)| {
        dial(&input.name, "inputs", setting.inputs[id], (input.low, input.high), input.whole, false)
    });
    let affinities = model
        .tags
        .entries()
        .map(|(id, tag)| dial(&tag.name, "affinities", setting.affinities[id], reach[id], false, true));
    let attributes = model.attributes.entries().map(|(id, Named { name, .. })| {
        dial(name, name.split('.').next().unwrap_or_default(), setting.attributes[id], (0.0, 1.0), false, false)
    });
    Ok(inputs.chain(affinities).chain(attributes).take(caps::CHOICES).collect())
}
