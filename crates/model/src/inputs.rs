//! What a game passes in, and the values that those inputs have in one context.

use super::{Formula, Id, InputId, Model};
use crate::expr::{Unpacked, Val};
use rulesmith_base::binary::shared;
use rulesmith_base::source::Span;
use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut};
use std::sync::Arc;

#[derive(Debug, Serialize, Deserialize)]
pub struct Input {
    pub name: String,
    pub span: Span,
    pub kind: InputKind,
    pub whole: bool,
    /// Both ends are allowed.
    pub low: f64,
    pub high: f64,
    pub default: f64,
    /// What it is for the next sample of a run.
    pub next: Option<Formula>,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum InputKind {
    Number,
    /// Labels, truths or numbers. The input is held as the place of one of them.
    Options(Vec<Val>),
    /// With its default. The input's number is always 0.
    Text(#[serde(with = "shared")] Arc<str>),
}

/// A value for each input. Indexing gives its number, or the place of its option.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Inputs {
    numbers: Vec<f64>,
    texts: Vec<(InputId, Arc<str>)>,
}

impl Inputs {
    pub fn defaults(model: &Model) -> Self {
        let texts = model.inputs.entries().filter_map(|(id, input)| match &input.kind {
            InputKind::Text(default) => Some((id, Arc::clone(default))),
            _ => None,
        });
        Inputs { numbers: model.inputs.iter().map(|input| input.default).collect(), texts: texts.collect() }
    }

    /// Empty unless the input is text.
    pub fn text(&self, id: InputId) -> &str {
        self.texts.binary_search_by_key(&id, |(id, _)| *id).map_or("", |place| &self.texts[place].1)
    }

    pub fn set_text(&mut self, id: InputId, text: &str) {
        if let Ok(place) = self.texts.binary_search_by_key(&id, |(id, _)| *id) {
            self.texts[place].1 = text.into();
        }
    }

    /// Like `clone_from`, but allocates nothing once it has room.
    pub fn copy_from(&mut self, other: &Inputs) {
        self.numbers.clone_from(&other.numbers);
        if self.texts != other.texts {
            self.texts.clone_from(&other.texts);
        }
    }

    /// The value as an expression reads it; `None` for text, which needs a heap.
    #[inline]
    pub fn value(&self, model: &Model, id: InputId) -> Option<Val> {
        match &model.inputs[id].kind {
            InputKind::Number => Some(Val::number(self[id])),
            InputKind::Options(options) => Some(options.get(self[id] as usize).copied().unwrap_or(Val::ABSENT)),
            InputKind::Text(_) => None,
        }
    }

    /// The value as `--set` takes it.
    pub fn shown(&self, model: &Model, id: InputId) -> String {
        self.value(model, id).map_or_else(|| self.text(id).to_owned(), |value| model.shown(value))
    }

    pub fn json(&self, model: &Model, id: InputId) -> serde_json::Value {
        const EXACT: f64 = (1_u64 << 53) as f64;
        match self.value(model, id).map(Val::unpack) {
            Some(Unpacked::Number(number)) if number.fract() == 0.0 && number.abs() < EXACT => (number as i64).into(),
            Some(Unpacked::Number(number)) => number.into(),
            Some(Unpacked::Truth(truth)) => truth.into(),
            _ => self.shown(model, id).into(),
        }
    }
}

impl Index<InputId> for Inputs {
    type Output = f64;

    fn index(&self, id: InputId) -> &f64 {
        &self.numbers[id.index()]
    }
}

impl IndexMut<InputId> for Inputs {
    fn index_mut(&mut self, id: InputId) -> &mut f64 {
        &mut self.numbers[id.index()]
    }
}
