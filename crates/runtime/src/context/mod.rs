//! The context that a game draws samples in: its culture, phase, inputs and so on, all by name.

mod given;
mod stored;

pub use given::{Given, serialize_number};

use rulesmith_base::wording::nfc;
use serde::{Deserialize, Serialize};
use stored::Stored;

/// The circumstances of generation: a culture, one of its phases, inputs and overrides.
///
/// Names are checked when [`Pack::generator`] is called. Contexts that set
/// the same values are equal in whatever order they set them, so one can key a cache of generators.
///
/// ```
/// # use rulesmith_runtime as rulesmith;
/// let context = rulesmith::Context::new().culture("high-forge").set("level", 12.0).set_text("biome", "crypt");
/// let json = r#"{"culture": "high-forge", "set": {"biome": "crypt", "level": 12}}"#;
/// assert_eq!(serde_json::from_str::<rulesmith::Context>(json)?, context);
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub struct Context(pub(crate) ContextData);

/// What a [`Context`] holds. Names are in NFC.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ContextData {
    pub culture: Option<String>,
    pub phase: Option<String>,
    pub start: Option<String>,
    pub language: Option<String>,
    /// In the order of their names, as are the texts.
    pub values: Vec<(String, Given)>,
    pub texts: Vec<(String, String)>,
}

impl Context {
    /// No culture, and every input at its default.
    pub fn new() -> Self {
        Context::default()
    }

    /// Uses a culture, in its first phase unless another is named.
    #[must_use]
    pub fn culture(mut self, name: impl AsRef<str>) -> Self {
        self.0.culture = Some(nfc(name.as_ref()));
        self
    }

    /// Uses one of the culture's phases.
    #[must_use]
    pub fn phase(mut self, name: impl AsRef<str>) -> Self {
        self.0.phase = Some(nfc(name.as_ref()));
        self
    }

    /// Starts from this rule or form instead of the pack's `start`.
    #[must_use]
    pub fn start(mut self, rule: impl AsRef<str>) -> Self {
        self.0.start = Some(nfc(rule.as_ref().trim_start_matches('<').trim_end_matches('>')));
        self
    }

    /// Writes descriptions in this language, such as `fr` or `fr-CA`. The samples stay the same.
    #[must_use]
    pub fn language(mut self, tag: impl AsRef<str>) -> Self {
        self.0.language = Some(nfc(tag.as_ref()));
        self
    }

    /// Sets an input, an attribute (as `block.name`) or a tag's affinity.
    #[must_use]
    pub fn set(self, name: impl AsRef<str>, value: f64) -> Self {
        self.give(name.as_ref(), Given::Number(value))
    }

    /// Sets an input of labels or of text. For any other, the text is read as `--set` reads it.
    #[must_use]
    pub fn set_text(self, name: impl AsRef<str>, text: impl AsRef<str>) -> Self {
        self.give(name.as_ref(), Given::Text(nfc(text.as_ref())))
    }

    /// Sets an input that is `false | true`.
    #[must_use]
    pub fn set_truth(self, name: impl AsRef<str>, truth: bool) -> Self {
        self.give(name.as_ref(), Given::Truth(truth))
    }

    #[doc(hidden)]
    pub fn give(mut self, name: &str, value: Given) -> Self {
        put(&mut self.0.values, nfc(name), value);
        self
    }

    /// Fixes the text remembered as `$name`, whatever the rules would remember there.
    #[must_use]
    pub fn remember(mut self, name: impl AsRef<str>, text: impl AsRef<str>) -> Self {
        put(&mut self.0.texts, nfc(name.as_ref().trim_start_matches('$')), nfc(text.as_ref()));
        self
    }
}

/// For the inner crates, and no part of the API.
#[doc(hidden)]
impl Context {
    pub fn data(&self) -> &ContextData {
        &self.0
    }
}

fn put<T>(sorted: &mut Vec<(String, T)>, name: String, value: T) {
    match sorted.binary_search_by(|(known, _)| known.cmp(&name)) {
        Ok(place) => sorted[place].1 = value,
        Err(place) => sorted.insert(place, (name, value)),
    }
}
