//! Checks and errors shared by the JSON files that users keep, such as frozen results and saved runs.

use rulesmith_base::Error;
use rulesmith_base::wording::excerpt;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

/// Why a file can't be opened, in words that follow its name.
pub struct Problem {
    pub words: String,
    /// A later release could open it.
    pub is_newer: bool,
}

impl Problem {
    /// `failure` makes the error of a damaged file.
    pub fn into_error(self, failure: impl FnOnce(String) -> Error) -> Error {
        let error = failure(self.words);
        if self.is_newer { error.with_help("upgrade rulesmith to open it") } else { error }
    }
}

pub fn unreadable(cause: &serde_json::Error) -> String {
    if cause.is_eof() { "is cut short".to_owned() } else { format!("is not JSON: {cause}") }
}

/// Turns each `3.0` back into `3`. Godot's JSON, for one, writes every number that it has read with a point.
pub fn with_whole_numbers(mut value: Value) -> Value {
    // From here on, the number may have been rounded on the way.
    const INEXACT: f64 = (1_u64 << 53) as f64;
    let mut pending = vec![&mut value];
    while let Some(next) = pending.pop() {
        match next {
            Value::Array(items) => pending.extend(items),
            Value::Object(members) => pending.extend(members.values_mut()),
            plain => {
                let whole = plain.as_f64().filter(|number| number.fract() == 0.0 && number.abs() < INEXACT);
                whole.into_iter().for_each(|whole| *plain = (whole as i64).into());
            }
        }
    }
    value
}

/// For `deserialize_with`: reads a member by way of [`with_whole_numbers`].
pub fn whole<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<T, D::Error> {
    T::deserialize(with_whole_numbers(Value::deserialize(deserializer)?)).map_err(serde::de::Error::custom)
}

/// `noun` is what the file should be, with its article.
pub fn check_format(file: &Value, latest: u64, noun: &str) -> Result<(), Problem> {
    let format = with_whole_numbers(file["format"].clone());
    let words = match format.as_u64() {
        Some(known) if (1..=latest).contains(&known) => return Ok(()),
        Some(newer @ 1..) => format!("has format {newer}, and this release reads up to {latest}"),
        _ if format.is_null() => format!("has no `format`, so it isn't {noun}"),
        _ => format!("is damaged: its `format` is `{}`, not {latest}", excerpt(&format.to_string())),
    };
    Err(Problem { words, is_newer: format.as_u64() > Some(latest) })
}
