//! Resolves a context's names against a pack, giving ids and numbers.

use crate::Context;
use crate::context::Given;
use rulesmith_base::Error;
use rulesmith_base::wording::{choose_from, excerpt, listed};
use rulesmith_model::expr::Unpacked;
use rulesmith_model::{AttributeId, CultureId, InputId, InputKind, Inputs, Model, RuleId, Table, TagId, VariableId};
use std::mem::replace;

#[derive(Clone, Debug)]
pub struct Setting {
    pub culture: Option<CultureId>,
    /// A place in the culture's phases.
    pub phase: Option<usize>,
    pub affinities: Table<TagId, f64>,
    pub attributes: Table<AttributeId, f64>,
    pub inputs: Inputs,
    /// A place in the budget's tiers, if there is a budget.
    pub tier: Option<usize>,
    pub start: Option<RuleId>,
    /// The place of the language among the editions of the descriptions.
    pub edition: usize,
    /// Text fixed from outside.
    pub given: Vec<(VariableId, String)>,
}

impl Setting {
    /// A culture's phase, or no culture, with every input at its default.
    pub fn of(model: &Model, culture: Option<CultureId>, phase: Option<usize>) -> Self {
        let mut setting = Setting {
            culture,
            phase,
            affinities: model.tags.map(|_| 0.0),
            attributes: model.attributes.map(|_| 0.0),
            inputs: Inputs::defaults(model),
            tier: None,
            start: model.start,
            edition: 0,
            given: Vec::new(),
        };
        for leanings in culture.into_iter().flat_map(|culture| model.cultures[culture].layers(phase)) {
            leanings.affinities.iter().for_each(|&(tag, value)| setting.affinities[tag] = value);
            leanings.attributes.iter().for_each(|&(attribute, value)| setting.attributes[attribute] = value);
        }
        setting.choose_tier(model);
        setting
    }

    /// [`Setting::of`] the first `count` phases of a culture, in one walk however long their chains are.
    pub fn of_phases(model: &Model, id: CultureId, count: usize) -> Vec<Self> {
        enum Visit {
            Enter(usize),
            Affinity(TagId, f64),
            Attribute(AttributeId, f64),
        }
        let phases = &model.cultures[id].phases;
        let (mut heirs, mut steps) = (Vec::from_iter(phases.iter().map(|_| Vec::new())), Vec::new());
        for (place, phase) in phases.iter().enumerate() {
            phase.extends.map_or(&mut steps, |parent| &mut heirs[parent]).push(Visit::Enter(place));
        }
        let (mut setting, mut found) = (Setting::of(model, Some(id), None), vec![None; count.min(phases.len())]);
        while let Some(step) = steps.pop() {
            match step {
                Visit::Affinity(tag, earlier) => setting.affinities[tag] = earlier,
                Visit::Attribute(attribute, earlier) => setting.attributes[attribute] = earlier,
                Visit::Enter(place) => {
                    for &(tag, value) in &phases[place].leanings.affinities {
                        steps.push(Visit::Affinity(tag, replace(&mut setting.affinities[tag], value)));
                    }
                    for &(attribute, value) in &phases[place].leanings.attributes {
                        steps.push(Visit::Attribute(attribute, replace(&mut setting.attributes[attribute], value)));
                    }
                    steps.append(&mut heirs[place]);
                    if let Some(wanted) = found.get_mut(place) {
                        wanted.insert(Setting { phase: Some(place), ..setting.clone() }).choose_tier(model);
                    }
                }
            }
        }
        found.into_iter().flatten().collect()
    }

    pub fn resolve(model: &Model, context: &Context) -> Result<Self, Error> {
        let (culture, phase) = culture_and_phase(model, context)?;
        let mut setting = Setting::of(model, culture, phase);
        for (name, value) in &context.data().values {
            setting.set(model, name, value)?;
        }
        setting.choose_tier(model);
        if let Some(name) = &context.data().start {
            let refusal = || {
                if !name.is_empty() && model.rules.iter().any(|rule| rule.name == *name) {
                    return Error::usage(format!("`<{name}>` only describes, so no sample can start from it"))
                        .with_help("ask for the description that uses it, as with `--describe`");
                }
                let rules = model.drawing_rules().map(|(_, rule)| rule.name.as_str()).filter(|name| !name.is_empty());
                unknown("rule", name, "rules", rules)
            };
            setting.start = Some(model.rule_named(name).ok_or_else(refusal)?);
        }
        if let Some(tag) = &context.data().language {
            setting.edition =
                model.edition_for(tag).ok_or_else(|| unknown("language", tag, "languages", model.languages()))?;
        }
        for (name, text) in &context.data().texts {
            let known = model.variables.iter().map(|variable| variable.name.as_str());
            let variable = model.variables.find(|variable| variable.name == *name);
            setting.given.push((
                variable.ok_or_else(|| unknown("remembered text", name, "remembered names", known))?,
                text.clone(),
            ));
        }
        Ok(setting)
    }

    fn choose_tier(&mut self, model: &Model) {
        self.tier = model.budget.as_ref().map(|budget| budget.tier_for(self.attributes[budget.attribute]));
    }

    fn set(&mut self, model: &Model, name: &str, given: &Given) -> Result<(), Error> {
        let input = model.inputs.find(|input| input.name == name);
        if let Some(id) = input.filter(|&id| !matches!(model.inputs[id].kind, InputKind::Number)) {
            return self.set_typed(model, id, given);
        }
        let (place, range, whole) = if let Some(id) = input {
            let input = &model.inputs[id];
            (&mut self.inputs[id], input.low..=input.high, input.whole)
        } else if let Some(attribute) = model.attributes.find(|attribute| attribute.name == name) {
            (&mut self.attributes[attribute], 0.0..=1.0, false)
        } else if let Some(tag) = model.tags.find(|tag| tag.name == name) {
            (&mut self.affinities[tag], f64::MIN..=f64::MAX, false)
        } else {
            let others = model.tags.iter().chain(model.attributes.iter()).map(|named| named.name.as_str());
            let known = model.inputs.iter().map(|input| input.name.as_str()).chain(others);
            return Err(unknown("input, attribute or tag", name, "inputs, tags and attributes", known));
        };
        let value = given.as_number().unwrap_or(f64::NAN);
        if !range.contains(&value) || (whole && value.fract() != 0.0) {
            let number = if whole { "a whole number" } else { "a number" };
            let help = match *range.end() {
                f64::MAX => "give a finite number".to_owned(),
                end => format!("give {number} from {} to {end}", range.start()),
            };
            let why = if given.as_number().is_none() { ", which isn't a number" } else { "" };
            return Err(Error::usage(format!("`{name}` can't be {given}{why}")).with_help(help));
        }
        *place = value;
        Ok(())
    }

    fn set_typed(&mut self, model: &Model, id: InputId, given: &Given) -> Result<(), Error> {
        let (input, text) = (&model.inputs[id], given.to_string());
        let InputKind::Options(options) = &input.kind else {
            self.inputs.set_text(id, &text);
            return Ok(());
        };
        let place = options.iter().position(|option| match option.unpack() {
            Unpacked::Number(number) => given.as_number() == Some(number),
            Unpacked::Truth(truth) => given.as_truth() == Some(truth),
            _ => model.shown(*option) == text,
        });
        self.inputs[id] = place.ok_or_else(|| {
            let known: Vec<String> = options.iter().map(|&option| model.shown(option)).collect();
            let help = choose_from(&text, "options", known.iter().map(String::as_str));
            Error::usage(format!("`{}` can't be `{}`", input.name, excerpt(&text))).with_help(help)
        })? as f64;
        Ok(())
    }

    /// `culture.phase`, as messages name a context.
    pub fn title(&self, model: &Model) -> String {
        match (self.culture.map(|culture| &model.cultures[culture]), self.phase) {
            (Some(culture), Some(phase)) => format!("{}.{}", culture.name, culture.phases[phase].name),
            (Some(culture), None) => culture.name.clone(),
            (None, _) => "no culture".to_owned(),
        }
    }
}

fn culture_and_phase(model: &Model, context: &Context) -> Result<(Option<CultureId>, Option<usize>), Error> {
    let cultures = model.cultures.iter().map(|culture| culture.name.as_str());
    let Some(name) = &context.data().culture else {
        let Some(phase) = &context.data().phase else { return Ok((None, None)) };
        let help = if model.cultures.is_empty() {
            "the pack has no cultures".to_owned()
        } else {
            format!("choose {} too", listed(cultures, "or"))
        };
        return Err(Error::usage(format!("the phase `{phase}` needs a culture")).with_help(help));
    };
    let id = model
        .cultures
        .find(|culture| culture.name == *name)
        .ok_or_else(|| unknown("culture", name, "cultures", cultures))?;
    let phases = &model.cultures[id].phases;
    let Some(wanted) = &context.data().phase else { return Ok((Some(id), (!phases.is_empty()).then_some(0))) };
    let phase = phases.iter().position(|phase| phase.name == *wanted).ok_or_else(|| {
        let help = choose_from(wanted, "phases", phases.iter().map(|phase| phase.name.as_str()));
        Error::usage(format!("the culture `{name}` has no phase named `{wanted}`")).with_help(help)
    })?;
    Ok((Some(id), Some(phase)))
}

fn unknown<'a>(noun: &str, name: &str, plural: &str, known: impl Iterator<Item = &'a str>) -> Error {
    Error::usage(format!("the pack has no {noun} named `{name}`")).with_help(choose_from(name, plural, known))
}
