//! What a game asks for, by name.

use easy_ext::ext;
use rulesmith_syntax::wording::nfc;

/// The circumstances of generation: a culture, one of its phases, inputs and overrides.
///
/// Names are checked when [`Pack::generator`](crate::Pack::generator) is called.
///
/// ```
/// # use rulesmith_engine as rulesmith;
/// let context = rulesmith::Context::new().culture("high-forge").phase("late").set("level", 12.0);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Context(pub(crate) ContextData);

/// What a [`Context`] holds, for the project's own tools.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ContextData {
    pub culture: Option<String>,
    pub phase: Option<String>,
    pub start: Option<String>,
    pub numbers: Vec<(String, f64)>,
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

    /// Sets an input, an attribute (as `block.name`) or a tag's affinity.
    #[must_use]
    pub fn set(mut self, name: impl AsRef<str>, value: f64) -> Self {
        self.0.numbers.push((nfc(name.as_ref()), value));
        self
    }

    /// Fixes the text remembered as `$name`, whatever the rules would remember there.
    #[must_use]
    pub fn remember(mut self, name: impl AsRef<str>, text: impl AsRef<str>) -> Self {
        self.0.texts.push((nfc(name.as_ref().trim_start_matches('$')), nfc(text.as_ref())));
        self
    }
}

/// For the project's own tools.
#[ext(ContextExt)]
pub impl Context {
    fn from_data(data: ContextData) -> Self {
        Context(data)
    }

    fn data(&self) -> &ContextData {
        &self.0
    }
}
