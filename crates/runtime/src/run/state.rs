//! A run as it is saved. It names things as the rules spell them, so that it outlives edits.

use crate::stored::{check_format, unreadable, whole};
use rulesmith_base::{Error, ErrorKind};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

const FORMAT: u64 = 1;

/// How many things a run may have spent, and how much text those and its inputs may hold.
pub(super) const MOST_SPENT: usize = 1_000_000;
pub(super) const MOST_TEXT: usize = 16 << 20;
/// Room for all of that, however it is escaped.
pub(super) const MOST_BYTES: usize = 128 << 20;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct State {
    #[serde(deserialize_with = "whole")]
    format: u64,
    pub seed: String,
    #[serde(deserialize_with = "whole")]
    pub index: u64,
    /// The inputs that `next` has computed, by name.
    #[serde(deserialize_with = "whole")]
    pub inputs: BTreeMap<String, Value>,
    /// By what a `once` names: values as they print, and alternatives as their tokens in hexadecimal.
    pub spent: BTreeMap<String, BTreeSet<String>>,
}

/// What every format has. It is read alone first, since a later one may differ in all the rest.
#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct Heading {
    #[serde(default)]
    format: Value,
}

impl State {
    pub fn new(seed: &str, index: u64) -> State {
        State { format: FORMAT, seed: seed.to_owned(), index, inputs: BTreeMap::new(), spent: BTreeMap::new() }
    }

    pub fn read(json: &str) -> Result<State, Error> {
        if json.len() > MOST_BYTES {
            return Err(refusal("is larger than the limit of 128 MiB".to_owned()));
        }
        let json = json.trim_start_matches('\u{feff}');
        let failure =
            |cause: serde_json::Error| if cause.is_data() { damaged(cause) } else { refusal(unreadable(&cause)) };
        let Heading { format } = serde_json::from_str(json).map_err(failure)?;
        check_format(&serde_json::json!({ "format": format }), FORMAT, "the state of a run")
            .map_err(|problem| problem.into_error(refusal))?;
        let state: State = serde_json::from_str(json).map_err(failure)?;
        let is_plain = |value: &Value| value.is_number() || value.is_string() || value.is_boolean();
        if let Some((name, _)) = state.inputs.iter().find(|(_, value)| !is_plain(value)) {
            return Err(damaged(format!("the input `{name}` is neither a number, text, true nor false")));
        }
        for (title, spent) in state.spent.iter().filter(|(title, _)| !title.contains('.')) {
            if spent.iter().any(|entry| token(entry).is_none()) {
                return Err(damaged(format!("what is spent of `{title}` isn't all 16 hexadecimal digits")));
            }
        }
        let (count, text) = state.size();
        if count > MOST_SPENT || text > MOST_TEXT {
            return Err(damaged("it holds more than 1,000,000 spent things or 16 MiB of text"));
        }
        Ok(state)
    }

    /// How many things are spent, and how long the spent values are together.
    pub fn size(&self) -> (usize, usize) {
        let values = self.spent.iter().filter(|(title, _)| title.contains('.')).flat_map(|(_, values)| values);
        (self.spent.values().map(BTreeSet::len).sum(), values.map(String::len).sum())
    }
}

pub(super) fn token(entry: &str) -> Option<u64> {
    let is_whole = entry.len() == 16 && entry.bytes().all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f'));
    u64::from_str_radix(entry, 16).ok().filter(|_| is_whole)
}

fn refusal(words: String) -> Error {
    Error::new(ErrorKind::Format, format!("the saved run {words}"))
        .with_help("put back an earlier copy, or start a new run")
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    refusal(format!("is damaged: {cause}"))
}
