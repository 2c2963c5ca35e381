//! The serialised form of a context.

use super::{Context, ContextData, Given};
use rulesmith_base::wording::nfc;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// As docs/schemas/context.schema.json describes it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a context")]
pub(super) struct Stored {
    culture: Option<String>,
    phase: Option<String>,
    start: Option<String>,
    language: Option<String>,
    set: Option<Named<Given>>,
    #[serde(rename = "let", alias = "remember")]
    texts: Option<Named<String>>,
}

/// An object that gives no name twice.
#[derive(Serialize)]
#[serde(transparent)]
struct Named<T>(BTreeMap<String, T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Named(BTreeMap::new()))
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Named<T> {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a map")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut members: A) -> Result<Self, A::Error> {
        let mut seen = BTreeSet::new();
        while let Some((name, value)) = members.next_entry::<String, T>()? {
            if !seen.insert(nfc(name.trim_start_matches('$'))) {
                return Err(A::Error::custom(format!("`{name}` is given twice")));
            }
            self.0.insert(name, value);
        }
        Ok(self)
    }
}

impl From<Context> for Stored {
    fn from(Context(ContextData { culture, phase, start, language, values, texts }): Context) -> Self {
        let (set, texts) = (Some(Named(values.into_iter().collect())), Some(Named(texts.into_iter().collect())));
        Stored { culture, phase, start, language, set, texts }
    }
}

impl From<Stored> for Context {
    fn from(Stored { culture, phase, start, language, set, texts }: Stored) -> Self {
        let context = phase.iter().fold(culture.iter().fold(Context::new(), Context::culture), Context::phase);
        let context = language.iter().fold(start.iter().fold(context, Context::start), Context::language);
        let context =
            set.into_iter().flat_map(|set| set.0).fold(context, |context, (name, value)| context.give(&name, value));
        texts.into_iter().flat_map(|texts| texts.0).fold(context, |context, (name, text)| context.remember(name, text))
    }
}
