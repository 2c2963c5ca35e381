//! The values that a context gives.

use rulesmith_base::wording::nfc;
use rulesmith_model::text::read_number;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use std::fmt;
use std::hash::{Hash, Hasher};

/// The value that a context gives a name. What it may be is known only once there is a pack.
#[derive(Clone, Debug)]
pub enum Given {
    Number(f64),
    /// Also anything that comes from a command line.
    Text(String),
    Truth(bool),
}

impl Given {
    pub fn as_number(&self) -> Option<f64> {
        match self {
            Given::Number(number) => Some(*number),
            Given::Text(text) => read_number(text.trim()),
            Given::Truth(_) => None,
        }
    }

    pub fn as_truth(&self) -> Option<bool> {
        match self {
            Given::Truth(truth) => Some(*truth),
            Given::Text(text) => text.trim().to_ascii_lowercase().parse().ok(),
            Given::Number(_) => None,
        }
    }

    fn identity(&self) -> (u8, u64, &str) {
        match self {
            // Adding 0 turns -0 into 0.
            Given::Number(number) => (0, (number + 0.0).to_bits(), ""),
            Given::Text(text) => (1, 0, text),
            Given::Truth(truth) => (2, u64::from(*truth), ""),
        }
    }
}

impl PartialEq for Given {
    fn eq(&self, other: &Given) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Given {}

impl Hash for Given {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

impl fmt::Display for Given {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Given::Number(number) => number.fmt(f),
            Given::Text(text) => text.fmt(f),
            Given::Truth(truth) => truth.fmt(f),
        }
    }
}

impl Serialize for Given {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Given::Number(number) => serialize_number(number, serializer),
            Given::Text(text) => serializer.serialize_str(text),
            Given::Truth(truth) => serializer.serialize_bool(*truth),
        }
    }
}

/// Writes a whole number without a fraction, so that a host reads it as an integer.
pub fn serialize_number<S: Serializer>(&number: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    const EXACT: f64 = (1_u64 << 53) as f64;
    match number as i64 {
        whole if number.abs() >= EXACT || whole as f64 != number => serializer.serialize_f64(number),
        whole @ 0.. => serializer.serialize_u64(whole as u64),
        whole => serializer.serialize_i64(whole),
    }
}

impl<'de> Deserialize<'de> for Given {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::String(text) => Ok(Given::Text(nfc(&text))),
            Value::Bool(truth) => Ok(Given::Truth(truth)),
            other => other
                .as_f64()
                .map(Given::Number)
                .ok_or_else(|| D::Error::custom("a value in `set` must be a finite number, text, `true` or `false`")),
        }
    }
}
