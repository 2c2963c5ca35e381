//! How a context differs from its culture's own, for the heading of a report.

use rulesmith_model::Model;
use rulesmith_runtime::tables::Setting;
use serde::Serialize;
use serde_json::Value;
use std::collections::BTreeMap;

#[derive(Clone, Debug, Serialize)]
pub struct Overrides {
    /// If it isn't the pack's.
    start: Option<String>,
    set: BTreeMap<String, Value>,
    /// All of them, so that each context of a sweep says where it stands.
    inputs: BTreeMap<String, Value>,
    #[serde(rename = "let")]
    texts: BTreeMap<String, String>,
}

impl Overrides {
    pub fn of(model: &Model, setting: &Setting) -> Overrides {
        let usual = Setting::of(model, setting.culture, setting.phase);
        let tags = model.tags.entries().map(|(id, tag)| (&tag.name, setting.affinities[id], usual.affinities[id]));
        let attributes =
            model.attributes.entries().map(|(id, of)| (&of.name, setting.attributes[id], usual.attributes[id]));
        let numbers = tags.chain(attributes).map(|(name, own, usual)| (name, Value::from(own), Value::from(usual)));
        let inputs = model
            .inputs
            .entries()
            .map(|(id, input)| (&input.name, setting.inputs.json(model, id), usual.inputs.json(model, id)));
        let changed = numbers.chain(inputs).filter(|(_, own, usual)| own != usual);
        let start = setting.start.filter(|_| setting.start != model.start).map(|start| model.rule_title(start));
        Overrides {
            start: start.map(|title| title.trim_matches(['<', '>']).to_owned()),
            set: changed.map(|(name, own, _)| (name.clone(), own)).collect(),
            inputs: model.inputs.entries().map(|(id, of)| (of.name.clone(), setting.inputs.json(model, id))).collect(),
            texts: setting.given.iter().map(|(id, text)| (model.variables[*id].name.clone(), text.clone())).collect(),
        }
    }

    pub fn values(&self) -> &BTreeMap<String, Value> {
        &self.set
    }

    pub fn inputs(&self) -> &BTreeMap<String, Value> {
        &self.inputs
    }

    /// Each name with its value, as `--set` takes it.
    pub fn settings(&self) -> impl Iterator<Item = String> {
        self.set.iter().map(|(name, value)| match (value.as_str(), value.as_f64()) {
            (Some(text), _) => format!("{name}={text}"),
            (_, Some(number)) => format!("{name}={number}"),
            _ => format!("{name}={value}"),
        })
    }

    /// `level=20`, `$biome=swamp`, `start <chest>`
    pub fn phrases(&self) -> Vec<String> {
        let texts = self.texts.iter().map(|(name, text)| format!("${name}={text}"));
        let phrases = self.settings().chain(texts).chain(self.start.iter().map(|start| format!("start <{start}>")));
        phrases.map(|phrase| super::figures::one_line(&phrase)).collect()
    }
}
