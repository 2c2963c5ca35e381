//! The serialised form of a context.

use super::{Context, ContextData, Given};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// As docs/schemas/context.schema.json describes it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a context")]
pub(super) struct Stored {
    culture: Option<String>,
    phase: Option<String>,
    start: Option<String>,
    language: Option<String>,
    set: Option<BTreeMap<String, Given>>,
    #[serde(rename = "let", alias = "remember")]
    texts: Option<BTreeMap<String, String>>,
}

impl From<Context> for Stored {
    fn from(Context(ContextData { culture, phase, start, language, values, texts }): Context) -> Self {
        let (set, texts) = (Some(values.into_iter().collect()), Some(texts.into_iter().collect()));
        Stored { culture, phase, start, language, set, texts }
    }
}

impl From<Stored> for Context {
    fn from(Stored { culture, phase, start, language, set, texts }: Stored) -> Self {
        let context = phase.iter().fold(culture.iter().fold(Context::new(), Context::culture), Context::phase);
        let context = language.iter().fold(start.iter().fold(context, Context::start), Context::language);
        let context = set.into_iter().flatten().fold(context, |context, (name, value)| context.give(&name, value));
        texts.into_iter().flatten().fold(context, |context, (name, text)| context.remember(name, text))
    }
}
