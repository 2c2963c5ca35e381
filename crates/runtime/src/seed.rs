//! Seeds: the text that, with an index, decides every random choice in a sample.

use rulesmith_base::random;
use std::fmt;
use std::sync::Arc;

/// Any text. The same seed gives the same samples on every platform and in every later release.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Seed {
    pub(crate) text: Arc<str>,
    pub(crate) key: u64,
}

impl Seed {
    /// The seed of this text. A number is the seed of its digits: `Seed::new(7)` is `--seed 7`.
    pub fn new(text: impl fmt::Display) -> Self {
        let text = text.to_string();
        Seed { key: random::text(&text), text: text.into() }
    }

    /// A seed that is new each time. `wasm32-unknown-unknown` has no entropy, and lacks this.
    #[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
    pub fn fresh() -> Self {
        Seed::from_rng(&mut rand::rng())
    }

    /// A seed taken from a game's own source of randomness.
    pub fn from_rng(rng: &mut (impl rand::Rng + ?Sized)) -> Self {
        Seed::new(format_args!("{:016x}", rng.next_u64()))
    }

    /// The text, to show or to store.
    pub fn as_str(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl From<&str> for Seed {
    fn from(text: &str) -> Self {
        Seed::new(text)
    }
}

impl From<String> for Seed {
    fn from(text: String) -> Self {
        Seed::new(text)
    }
}

impl From<Seed> for String {
    fn from(seed: Seed) -> Self {
        seed.as_str().to_owned()
    }
}
