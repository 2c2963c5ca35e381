//! What a pack declares, for a tool that offers it to someone: see [`Pack::outline`].

use crate::context::{Given, serialize_number};
use crate::tables::Setting;
use crate::{Context, Generator, Pack};
use rulesmith_base::Error;
use rulesmith_model as model;
use rulesmith_model::expr::{Unpacked, Val};
use rulesmith_model::{Id, Model, Named, Role};
use serde::Serialize;
use std::collections::VecDeque;

/// It serialises as docs/schemas/outline.schema.json describes. Lists are in the order of their names.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Outline {
    /// As [`Pack::fingerprint`] gives it.
    pub fingerprint: String,
    /// The rule that samples start from, unless a context names another.
    pub start: Option<String>,
    /// The cultures.
    pub cultures: Vec<Culture>,
    /// The inputs.
    pub inputs: Vec<Input>,
    /// The tags, for each of which a context has an affinity.
    pub tags: Vec<Tag>,
    /// Each as `block.name`. Their values run from 0 to 1.
    pub attributes: Vec<String>,
    /// The names for [`Context::remember`].
    pub remembered: Vec<String>,
    /// The names for [`Context::start`].
    pub rules: Vec<String>,
    /// What a writing may hold. Joins come last.
    pub symbols: Vec<Symbol>,
    /// The descriptions that a sample can be given, in the order in which they are declared.
    pub descriptions: Vec<String>,
    /// The tags for [`Context::language`], with the pack's own first.
    pub languages: Vec<String>,
    /// Whether the pack says how its samples are drawn.
    pub drawn: bool,
    /// The names of the sources.
    pub files: Vec<String>,
}

/// A name for [`Context::culture`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Culture {
    /// Its name.
    pub name: String,
    /// In the order in which they are declared; the first is the default.
    pub phases: Vec<String>,
}

/// A value that the game gives.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Input {
    /// Its name.
    pub name: String,
    /// What it may be.
    #[serde(flatten)]
    pub kind: InputKind,
}

/// What an [`Input`] may be, and what it is when a context doesn't set it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[non_exhaustive]
pub enum InputKind {
    /// A whole number, for [`Context::set`].
    Whole(Bounds),
    /// Any number, for [`Context::set`].
    Number(Bounds),
    /// One of some labels, for [`Context::set_text`].
    #[non_exhaustive]
    Label {
        /// Its value unless it is set.
        default: String,
        /// In the order in which they are declared.
        labels: Vec<String>,
    },
    /// For [`Context::set_truth`].
    #[non_exhaustive]
    Truth {
        /// Its value unless it is set.
        default: bool,
    },
    /// Any text, for [`Context::set_text`].
    #[non_exhaustive]
    Text {
        /// Its value unless it is set.
        default: String,
    },
}

/// The numbers that an input may be.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Bounds {
    /// Its value unless it is set.
    #[serde(serialize_with = "serialize_number")]
    pub default: f64,
    /// The least.
    #[serde(serialize_with = "serialize_number")]
    pub low: f64,
    /// The greatest.
    #[serde(serialize_with = "serialize_number")]
    pub high: f64,
}

/// An affinity may be any number; these bounds show which are usual.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Tag {
    /// Its name.
    pub name: String,
    /// The least affinity that a culture states, or 0 if that is less.
    #[serde(serialize_with = "serialize_number")]
    pub low: f64,
    /// The greatest, or 0 if that is more.
    #[serde(serialize_with = "serialize_number")]
    pub high: f64,
}

/// A symbol, a form or a join.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Symbol {
    /// Its name.
    pub name: String,
    /// `symbol`, `form` or `join`.
    pub kind: &'static str,
    /// Why the game can't show it.
    pub unsupported: Option<String>,
    /// Whether it has a poem, and so a page of its own.
    pub page: bool,
}

impl Pack {
    /// All that a context or a writing can name.
    pub fn outline(&self) -> Outline {
        let model = self.model();
        let names = |named: &mut dyn Iterator<Item = &Named>| named.map(|named| named.name.clone()).collect();
        let culture =
            |name: &str| Culture { name: name.to_owned(), phases: self.phases(name).map(str::to_owned).collect() };
        let rules = model.drawing_rules().map(|(_, rule)| rule).filter(|rule| rule.role == Role::Declared);
        Outline {
            fingerprint: self.fingerprint(),
            start: model.start.map(|start| model.rules[start].name.clone()),
            cultures: self.cultures().map(culture).collect(),
            inputs: model
                .inputs
                .iter()
                .map(|own| Input { name: own.name.clone(), kind: input_kind(model, own) })
                .collect(),
            tags: tags(model),
            attributes: names(&mut model.attributes.iter()),
            remembered: names(&mut model.variables.iter()),
            rules: rules.map(|rule| rule.name.clone()).collect(),
            symbols: symbols(model),
            descriptions: names(&mut model.descriptions.names.iter()),
            languages: model.languages().map(str::to_owned).collect(),
            drawn: !model.drawings.is_empty(),
            files: self.sources().0.iter().map(|source| source.name.clone()).collect(),
        }
    }

    /// The context with all that it leaves unsaid filled in: the phase, and the value of every
    /// input, affinity and attribute. It gives the same samples.
    pub fn resolve(&self, context: &Context) -> Result<Context, Error> {
        let model = self.model();
        let setting = Setting::resolve(model, context)?;
        let phase = setting.culture.zip(setting.phase).map(|(culture, phase)| &model.cultures[culture].phases[phase]);
        let tags = model.tags.iter().zip(setting.affinities.iter());
        let numbers = tags.chain(model.attributes.iter().zip(setting.attributes.iter()));
        // An input hides a tag of its name, so it is given last.
        let inputs = model.inputs.entries().map(|(id, input)| {
            let given = match setting.inputs.value(model, id).map(Val::unpack) {
                Some(Unpacked::Number(number)) => Given::Number(number),
                Some(Unpacked::Truth(truth)) => Given::Truth(truth),
                _ => Given::Text(setting.inputs.shown(model, id)),
            };
            (&input.name, given)
        });
        let values = numbers.map(|(named, &number)| (&named.name, Given::Number(number))).chain(inputs);
        let context = phase.iter().fold(context.clone(), |context, phase| context.phase(&phase.name));
        Ok(values.fold(context, |context, (name, value)| context.give(name, value)))
    }
}

impl Generator {
    /// The names of the rules that the start leads to, whatever is shut, with the nearest first.
    pub fn reach(&self) -> Vec<&str> {
        let model = self.pack().model();
        let mut callees = model.rules.map(|_| Vec::new());
        model.calls().for_each(|(caller, callee)| callees[caller].push(callee));
        for alternative in model.alternatives.iter() {
            for leaf in alternative.leaves() {
                callees[alternative.rule].extend(model.text_rules_of(leaf.item));
            }
        }
        let (mut is_seen, mut queue) = (vec![false; model.rules.len()], VecDeque::from([self.0.start]));
        let mut names = Vec::new();
        while let Some(rule) = queue.pop_front() {
            if !std::mem::replace(&mut is_seen[rule.index()], true) {
                names.extend((model.rules[rule].role == Role::Declared).then(|| model.rules[rule].name.as_str()));
                queue.extend(&callees[rule]);
            }
        }
        names
    }
}

fn input_kind(model: &Model, input: &model::Input) -> InputKind {
    match &input.kind {
        model::InputKind::Number => {}
        model::InputKind::Text(default) => return InputKind::Text { default: default.to_string() },
        model::InputKind::Options(options) => {
            let (default, labels) =
                (options[input.default as usize], options.iter().map(|&option| model.shown(option)));
            return match default.unpack() {
                Unpacked::Truth(default) => InputKind::Truth { default },
                _ => InputKind::Label { default: model.shown(default), labels: labels.collect() },
            };
        }
    }
    let bounds = Bounds { default: input.default, low: input.low, high: input.high };
    if input.whole { InputKind::Whole(bounds) } else { InputKind::Number(bounds) }
}

fn tags(model: &Model) -> Vec<Tag> {
    let mut tags: Vec<Tag> = model.tags.iter().map(|tag| Tag { name: tag.name.clone(), low: 0.0, high: 0.0 }).collect();
    for culture in model.cultures.iter() {
        let leanings = culture.phases.iter().map(|phase| &phase.leanings).chain([&culture.leanings]);
        for &(id, value) in leanings.flat_map(|leanings| &leanings.affinities) {
            let tag = &mut tags[id.index()];
            (tag.low, tag.high) = (tag.low.min(value), tag.high.max(value));
        }
    }
    tags
}

fn symbols(model: &Model) -> Vec<Symbol> {
    let symbol = |name: &String, kind, unsupported: &Option<Named>| Symbol {
        name: name.clone(),
        kind,
        unsupported: unsupported.as_ref().map(|why| why.name.clone()),
        page: model.artwork.poems.contains_key(name),
    };
    let kinds =
        model.kinds.iter().map(|of| symbol(&of.name, if of.is_form { "form" } else { "symbol" }, &of.unsupported));
    kinds.chain(model.joins.iter().map(|join| symbol(&join.name, "join", &join.unsupported))).collect()
}
