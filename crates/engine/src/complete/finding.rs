//! What a completion says about an entry that took no effect.

use super::grammar::{Grammar, Symbol};
use super::place::Fate;
use super::vocabulary::{Vocabulary, all_symbols};
use crate::model::Model;
use rulesmith_syntax::wording::{excerpt, listed, nearest, nfc, printable};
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
    kind: FindingKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    symbol: Option<String>,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    suggestion: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<usize>,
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

    pub(super) fn unsupported_together(reason: &str) -> Finding {
        let message = format!("these symbols are unsupported together: {reason}");
        Finding { kind: FindingKind::Unsupported, position: None, symbol: None, message, suggestion: None, cause: None }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.kind, printable(&self.message))
    }
}

/// Words the fates of one writing's entries.
pub(super) struct Reporter<'a> {
    pub model: &'a Model,
    pub grammar: &'a Grammar,
    pub vocabulary: &'a Vocabulary,
    pub writing: &'a [String],
    pub symbols: &'a [Option<Symbol>],
}

impl Reporter<'_> {
    pub fn findings(&self, fates: &[Option<Fate>]) -> Vec<Finding> {
        // Each suggestion reads every name, so a huge pack makes only the first few.
        let mut suggestions = 4_000_000 / (self.model.kinds.len() + self.model.joins.len() + 1) + 1;
        let mut finding = |(position, fate): (usize, &Option<Fate>)| {
            let may_suggest = suggestions > 0;
            suggestions -= usize::from(may_suggest && matches!(fate, Some(Fate::Unknown)));
            Some(self.finding(position, (*fate)?, may_suggest))
        };
        fates.iter().enumerate().filter_map(&mut finding).collect()
    }

    fn name(&self, position: usize) -> &str {
        self.symbols[position].map_or(&self.writing[position], |symbol| symbol.name(self.model))
    }

    /// A name spelt nearly so; or else the shortest that has the entry as a word, as `BiomeDesert` has `desert`.
    fn guess(&self, entry: &str) -> Option<&str> {
        let (entry, names) = (nfc(entry), || all_symbols(self.model).map(|symbol| symbol.name(self.model)));
        nearest(&entry, names()).or_else(|| {
            let word = entry.to_lowercase();
            names().filter(|name| has_word(name, &word)).min_by_key(|name| (name.len(), *name))
        })
    }

    fn finding(&self, position: usize, fate: Fate, may_suggest: bool) -> Finding {
        let (symbol, name) = (self.symbols[position], excerpt(self.name(position)));
        let cause = if let Fate::Blocked(at) | Fate::Crowded(Some(at)) | Fate::Stuck(Some(at)) = fate {
            Some(at as usize)
        } else {
            None
        };
        let other = cause.map(|cause| excerpt(self.name(cause))).unwrap_or_default();
        let (mut suggestion, is_modifier) = (None, symbol.is_some_and(|symbol| self.grammar.is_modifier(symbol)));
        let (kind, why) = match fate {
            Fate::Unknown => {
                let alike = self.vocabulary.named(self.model, &self.writing[position]);
                let alike: Vec<&str> = alike.iter().map(|symbol| symbol.name(self.model)).collect();
                let guess = || may_suggest.then(|| self.guess(&self.writing[position])).flatten();
                suggestion = alike.first().copied().or_else(guess);
                let why = match suggestion {
                    _ if !alike.is_empty() => format!("could be {}; write it in the same case", listed(&alike, "or")),
                    Some(near) => format!("is not a symbol of this pack; did you mean `{near}`?"),
                    None => "is not a symbol of this pack".to_owned(),
                };
                (FindingKind::Unknown, why)
            }
            Fate::Unsupported => match symbol.and_then(|symbol| symbol.refusal(self.model)) {
                Some(reason) => (FindingKind::Unsupported, format!("is unsupported: {reason}")),
                None => (FindingKind::Unsupported, "can't be finished without a symbol that is unsupported".to_owned()),
            },
            Fate::Blocked(at) if self.symbols[at as usize].is_some() => {
                (FindingKind::Misplaced, format!("belongs to `{other}`, which took no effect"))
            }
            Fate::Blocked(_) if is_modifier => {
                (FindingKind::Misplaced, format!("may have been meant for `{other}`, which is unknown"))
            }
            Fate::NoTaker if is_modifier => (
                FindingKind::Misplaced,
                "is a modifier, and no later symbol takes it; write it before one that does".to_owned(),
            ),
            Fate::NoTaker | Fate::Blocked(_) => {
                let is_used = symbol.is_some_and(|symbol| self.vocabulary.under_start.contains(&symbol));
                let why = if is_used {
                    "is ruled out by a guard or the tier; try other inputs, or another culture"
                } else {
                    "has no place in the grammar: the start rule never leads to it"
                };
                (FindingKind::Misplaced, why.to_owned())
            }
            Fate::Stuck(None) if matches!(symbol, Some(Symbol::Join(_))) => {
                (FindingKind::Misplaced, "never comes to link two parts".to_owned())
            }
            Fate::Stuck(None) => (FindingKind::Misplaced, "is ruled out by a guard on remembered text".to_owned()),
            Fate::Incomplete => {
                (FindingKind::Misplaced, "needs another symbol beside it, which is never drawn".to_owned())
            }
            Fate::Crowded(Some(at)) | Fate::Stuck(Some(at)) if self.symbols[at as usize] == symbol => {
                (FindingKind::Duplicate, "is written again later, and there is no room for another".to_owned())
            }
            Fate::Crowded(Some(_)) => (FindingKind::Conflict, format!("loses its place to the later `{other}`")),
            Fate::Stuck(Some(_)) => (FindingKind::Conflict, format!("can't go with the later `{other}`")),
            Fate::Crowded(None) => (FindingKind::Conflict, "has no room beside the later entries".to_owned()),
        };
        let (message, suggestion) = (format!("`{name}` {why}"), suggestion.map(str::to_owned));
        Finding {
            kind,
            position: Some(position),
            symbol: Some(self.name(position).to_owned()),
            message,
            suggestion,
            cause,
        }
    }
}

/// Words are parted by `-`, `_` and capitals. `word` is in lower case.
fn has_word(name: &str, word: &str) -> bool {
    let letters: Vec<char> = name.chars().collect();
    let pieces = letters.split(|letter| matches!(letter, '-' | '_'));
    let mut words = pieces.flat_map(|piece| piece.chunk_by(|_, next| !next.is_uppercase()));
    words.any(|letters| letters.iter().flat_map(|letter| letter.to_lowercase()).eq(word.chars()))
}
