//! Frozen results: completions stored in full, so that they outlive the rules that made them.

use super::agreement::{self, Meanings};
use super::completion::Verdict;
use super::{Completion, from_json};
use rulesmith_base::{Error, ErrorKind, limits, stack};
use rulesmith_runtime::sample::written;
use rulesmith_runtime::stored::{self, Problem};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Value, json};

const FORMAT: u64 = 1;
/// A record takes two levels of JSON for each level of nesting, inside those of its part.
const DEEPEST_JSON: usize = 2 * limits::NESTING + 16;

/// A stored completion. It opens with no pack, in this release and in every later one.
///
/// It serialises to the object of a frozen file, so it can also go inside a game's own JSON.
#[derive(Clone, Debug, PartialEq)]
pub struct Frozen(Completion);

impl Completion {
    /// A copy to store.
    pub fn freeze(&self) -> Frozen {
        Frozen(self.clone())
    }
}

impl Frozen {
    /// With just these of its descriptions, in this order.
    pub fn with_descriptions(mut self, names: &[String]) -> Result<Frozen, Error> {
        let stored = std::mem::take(&mut self.0.sample.descriptions);
        for name in names {
            let Some(wanted) = stored.iter().find(|(own, _)| own == name) else {
                let help =
                    format!("it has no rules to write one from: freeze it again with `complete --describe {name}`");
                return Err(
                    Error::usage(format!("the frozen result holds no description named `{name}`")).with_help(help)
                );
            };
            if !self.0.sample.descriptions.contains(wanted) {
                self.0.sample.descriptions.push(wanted.clone());
            }
        }
        Ok(self)
    }
}

impl Frozen {
    /// The writing, the seed and the whole result.
    pub fn completion(&self) -> &Completion {
        &self.0
    }

    /// The [`Pack::fingerprint`] of the rules that made it.
    pub fn fingerprint(&self) -> &str {
        &self.0.verdict.fingerprint
    }

    /// The text of a frozen file.
    pub fn to_json(&self) -> String {
        written(|out| {
            out.extend(format!(r#"{{"format":{FORMAT},"fingerprint":{},"#, Value::from(self.fingerprint())).as_bytes());
            self.0.write_members(out);
            if let Some(meanings) = self.meanings() {
                out.extend(format!(r#","meanings":{}"#, json!(meanings)).as_bytes());
            }
            out.push(b'}');
        })
    }

    fn meanings(&self) -> Option<Meanings> {
        Some(agreement::meanings(&self.0)).filter(|meanings| !meanings.is_empty())
    }

    /// Reads the text of a frozen file.
    pub fn from_json(json: &str) -> Result<Frozen, Error> {
        Frozen::parse(json, "the frozen result")
    }

    /// `subject` is what an error calls it.
    pub fn parse(json: &str, subject: &str) -> Result<Frozen, Error> {
        let failure = |problem: String| {
            Error::new(ErrorKind::Format, format!("{subject} {problem}"))
                .with_help("restore it from a copy, or write it again with `rulesmith complete --freeze`")
        };
        match depth(json) {
            depth if depth > DEEPEST_JSON => return Err(failure("is damaged: it nests too deeply".to_owned())),
            32.. if !stack::has_room() => return stack::with_large_stack(|| Frozen::parse(json, subject)),
            _ => {}
        }
        let mut reader = serde_json::Deserializer::from_str(json.trim_start_matches('\u{feff}'));
        reader.disable_recursion_limit();
        let value = Value::deserialize(&mut reader).and_then(|value| reader.end().map(|()| value));
        let value = value.map_err(|cause| failure(stored::unreadable(&cause)))?;
        Frozen::from_value(value).map_err(|problem| problem.into_error(failure))
    }

    fn from_value(value: Value) -> Result<Frozen, Problem> {
        let value = &stored::with_whole_numbers(value);
        stored::check_format(value, FORMAT, "a frozen result")?;
        let read = || {
            let verdict = Verdict::deserialize(value).map_err(|cause| cause.to_string())?;
            let meanings = Option::<Meanings>::deserialize(&value["meanings"]).map_err(|cause| cause.to_string())?;
            let sample = from_json::sample(value, verdict.writing.len())?;
            let completion = Completion { sample, verdict: verdict.into() };
            agreement::check(&completion, &meanings.unwrap_or_default()).map(|()| Frozen(completion))
        };
        read().map_err(|problem| Problem { words: format!("is damaged: {problem}"), is_newer: false })
    }
}

/// How deep the brackets go. The parser's own limit is too low for nested modifiers, and can't be raised.
fn depth(json: &str) -> usize {
    let (mut depth, mut deepest, mut is_quoted, mut bytes) = (0_usize, 0, false, json.bytes());
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'"' => is_quoted = !is_quoted,
            b'[' | b'{' if !is_quoted => depth += 1,
            b']' | b'}' if !is_quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    deepest
}

impl Serialize for Frozen {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let meanings = self.meanings();
        let mut map = serializer.serialize_map(Some(2 + self.0.members() + meanings.iter().len()))?;
        map.serialize_entry("format", &FORMAT)?;
        map.serialize_entry("fingerprint", self.fingerprint())?;
        self.0.serialize_members(&mut map)?;
        meanings.map_or(Ok(()), |meanings| map.serialize_entry("meanings", &meanings))?;
        map.end()
    }
}

impl<'de> Deserialize<'de> for Frozen {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let frozen = Frozen::from_value(Value::deserialize(deserializer)?);
        frozen.map_err(|problem| serde::de::Error::custom(format!("the frozen result {}", problem.words)))
    }
}
