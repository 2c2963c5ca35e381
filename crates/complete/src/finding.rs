//! What a completion says about an entry that took no effect.

use rulesmith_base::wording::printable;
use serde::{Deserialize, Serialize};
use std::fmt;

/// Why something written took no effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum FindingKind {
    /// The pack has no symbol of that name.
    Unknown,
    /// The game can't show it.
    Unsupported,
    /// No later symbol could take this modifier, or the grammar has no place for this symbol.
    Misplaced,
    /// There is no more room, and the same symbol holds the place.
    Duplicate,
    /// There is no more room, and another symbol holds the place.
    Conflict,
}

impl fmt::Display for FindingKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// One thing in a writing that took no effect, and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding {
    pub(super) kind: FindingKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) position: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) symbol: Option<String>,
    pub(super) message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) suggestion: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) cause: Option<usize>,
}

impl Finding {
    /// Which of the kinds it is.
    pub fn kind(&self) -> FindingKind {
        self.kind
    }

    /// The entry's place in the writing, from 0. A combination that is unsupported has none.
    pub fn position(&self) -> Option<usize> {
        self.position
    }

    /// The name of the entry's symbol; for an unknown one, the entry as typed.
    pub fn symbol(&self) -> Option<&str> {
        self.symbol.as_deref()
    }

    /// A sentence for the player.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// For an unknown entry, the name that was probably meant.
    pub fn suggestion(&self) -> Option<&str> {
        self.suggestion.as_deref()
    }

    /// The position of the later entry that holds this one's place, or that it could not pass.
    pub fn cause(&self) -> Option<usize> {
        self.cause
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.kind, printable(&self.message))
    }
}
