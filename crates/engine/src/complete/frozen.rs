//! A completion kept whole, so that it outlives the rules that made it.

use super::completion::Verdict;
use super::{Completion, Status, thaw};
use crate::complete::CompletionExt;
use crate::error::ErrorExt;
use crate::sample::serialize_written;
use crate::{Error, ErrorKind};
use rulesmith_syntax::limits;
use rulesmith_syntax::wording::excerpt;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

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
    /// The writing, the seed and the whole result.
    pub fn completion(&self) -> &Completion {
        &self.0
    }

    /// The [`Pack::fingerprint`](crate::Pack::fingerprint) of the rules that made it.
    pub fn fingerprint(&self) -> &str {
        &self.0.verdict.fingerprint
    }

    /// The text of a frozen file.
    pub fn to_json(&self) -> String {
        let mut json = Vec::new();
        self.write_json(&mut json);
        String::from_utf8_lossy(&json).into_owned()
    }

    fn write_json(&self, out: &mut Vec<u8>) {
        out.extend(format!(r#"{{"format":{FORMAT},"fingerprint":{},"#, Value::from(self.fingerprint())).as_bytes());
        self.0.write_members(out);
        out.push(b'}');
    }

    /// Reads the text of a frozen file.
    ///
    /// # Errors
    /// If it is cut short, damaged, or in the format of a newer release.
    pub fn from_json(json: &str) -> Result<Frozen, Error> {
        Frozen::parse(json, "the frozen result")
    }

    fn parse(json: &str, subject: &str) -> Result<Frozen, Error> {
        let failure =
            |problem: String, help| Error::new(ErrorKind::Format, format!("{subject} {problem}")).with_help(help);
        let help = "restore it from a copy, or write it again with `rulesmith complete --freeze`";
        if depth(json) > DEEPEST_JSON {
            return Err(failure("is damaged: it nests too deeply".to_owned(), help));
        }
        let mut reader = serde_json::Deserializer::from_str(json.trim_start_matches('\u{feff}'));
        reader.disable_recursion_limit();
        let value =
            Value::deserialize(&mut reader).and_then(|value| reader.end().map(|()| value)).map_err(|cause| {
                failure(if cause.is_eof() { "is cut short".to_owned() } else { format!("is not JSON: {cause}") }, help)
            })?;
        Frozen::from_value(&value).map_err(|(problem, is_newer)| {
            failure(problem, if is_newer { "upgrade rulesmith to open it" } else { help })
        })
    }

    /// Fails with what is wrong, and whether a newer release could read it.
    fn from_value(value: &Value) -> Result<Frozen, (String, bool)> {
        match value["format"].as_u64() {
            Some(FORMAT) => {}
            Some(newer @ FORMAT..) => {
                return Err((format!("has format {newer}, and this release reads up to {FORMAT}"), true));
            }
            _ if !value["format"].is_null() => {
                let format = value["format"].to_string();
                return Err((format!("is damaged: its `format` is `{}`, not {FORMAT}", excerpt(&format)), false));
            }
            _ => return Err(("has no `format`, so it isn't a frozen result".to_owned(), false)),
        }
        let read = || {
            let verdict = Verdict::deserialize(value).map_err(|cause| cause.to_string())?;
            let mut named = verdict.findings.iter().flat_map(|finding| [finding.position(), finding.cause()]).flatten();
            if named.any(|position| position >= verdict.writing.len()) {
                return Err("a finding lies outside the writing".to_owned());
            }
            if verdict.status == Status::Compiled && !verdict.findings.is_empty() {
                return Err("it has findings, and yet its status is `compiled`".to_owned());
            }
            Ok(Completion { sample: thaw::sample(value, verdict.writing.len())?, verdict: verdict.shared() })
        };
        read().map(Frozen).map_err(|problem| (format!("is damaged: {problem}"), false))
    }
}

#[cfg(feature = "files")]
impl Frozen {
    /// Reads a frozen file.
    ///
    /// # Errors
    /// If it can't be read, or as for [`Frozen::from_json`].
    pub fn open(path: impl AsRef<std::path::Path>) -> Result<Frozen, Error> {
        let (path, subject) = (path.as_ref(), format!("`{}`", path.as_ref().display()));
        let bytes = std::fs::read(path).map_err(|cause| Error::io("read", path, cause))?;
        match std::str::from_utf8(&bytes) {
            Ok(json) => Frozen::parse(json, &subject),
            Err(cause) => {
                let problem = if cause.error_len().is_none() { "is cut short" } else { "isn't UTF-8" };
                Err(Error::new(ErrorKind::Format, format!("{subject} {problem}")).with_help("restore it from a copy"))
            }
        }
    }

    /// Writes a new file. A crash leaves the whole file or none.
    ///
    /// # Errors
    /// If the file exists, or can't be written.
    pub fn save(&self, path: impl AsRef<std::path::Path>) -> Result<(), Error> {
        crate::files::write_atomically(path.as_ref(), (self.to_json() + "\n").as_bytes(), crate::files::Existing::Keep)
    }

    /// Like [`Frozen::save`], but replaces a file that is there.
    ///
    /// # Errors
    /// If the file can't be written.
    pub fn save_over(&self, path: impl AsRef<std::path::Path>) -> Result<(), Error> {
        crate::files::write_atomically(
            path.as_ref(),
            (self.to_json() + "\n").as_bytes(),
            crate::files::Existing::Replace,
        )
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
        serialize_written(serializer, |out| self.write_json(out))
    }
}

impl<'de> Deserialize<'de> for Frozen {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let frozen = Frozen::from_value(&Value::deserialize(deserializer)?);
        frozen.map_err(|(problem, _)| serde::de::Error::custom(format!("the frozen result {problem}")))
    }
}
