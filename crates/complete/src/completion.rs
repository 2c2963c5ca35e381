//! The result of completing a writing: the sample, its status and its findings.

use super::Finding;
use rulesmith_base::Error;
use rulesmith_runtime::sample::written;
use rulesmith_runtime::{Generator, Sample};
use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};
use std::fmt;
use std::sync::{Arc, OnceLock};

/// How much of a writing took effect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// Every entry did.
    Compiled,
    /// Some did, and each of the others has a finding.
    Degraded,
    /// None did, or there was none. The sample is the one that the seed gives unprompted.
    #[default]
    Random,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// All of a completion but its sample, which many completions of one writing share.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Verdict {
    pub status: Status,
    pub writing: Vec<String>,
    pub findings: Vec<Finding>,
    /// The fingerprint of the pack.
    #[serde(skip_serializing)]
    pub fingerprint: String,
    /// The other members as JSON, each after a comma.
    #[serde(skip)]
    members: OnceLock<Vec<u8>>,
}

impl Verdict {
    pub fn new(status: Status, writing: Vec<String>, findings: Vec<Finding>, fingerprint: String) -> Arc<Self> {
        Arc::new(Verdict { status, writing, findings, fingerprint, members: OnceLock::new() })
    }

    fn members(&self) -> &[u8] {
        self.members.get_or_init(|| {
            let mut members = serde_json::to_vec(self).expect("a verdict always serialises into memory");
            members.pop();
            members[0] = b',';
            members
        })
    }
}

impl PartialEq for Verdict {
    fn eq(&self, other: &Verdict) -> bool {
        self.fingerprint == other.fingerprint && self.members() == other.members()
    }
}

/// A whole sample that honours a writing, with the writing as typed and what became of it.
///
/// It serialises to the objects of `rulesmith complete --format jsonl`. The default is an empty
/// one, to draw into with [`Placement::complete_into`].
#[derive(Clone, Debug, PartialEq, Default)]
pub struct Completion {
    pub(crate) sample: Sample,
    pub(crate) verdict: Arc<Verdict>,
}

impl Completion {
    /// The result. [`Part::written`] tells written parts from generated ones.
    pub fn sample(&self) -> &Sample {
        &self.sample
    }

    /// As [`Sample::add_description`]. A frozen copy keeps it.
    pub fn add_description(&mut self, generator: &Generator, name: &str) -> Result<(), Error> {
        self.sample.add_description(generator, name)
    }

    /// How much of the writing took effect.
    pub fn status(&self) -> Status {
        self.verdict.status
    }

    /// The entries, as typed.
    pub fn writing(&self) -> &[String] {
        &self.verdict.writing
    }

    /// One for each entry that took no effect, in the order of the writing.
    pub fn findings(&self) -> &[Finding] {
        &self.verdict.findings
    }

    /// A line of `rulesmith complete --format jsonl`, without its end.
    pub fn to_json(&self) -> String {
        written(|out| self.write_json(out))
    }

    /// How many members [`Completion::serialize_members`] writes.
    pub(super) fn members(&self) -> usize {
        self.sample.members() + 3
    }

    pub(super) fn serialize_members<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        self.sample.serialize_members(map)?;
        map.serialize_entry("status", &self.status())?;
        map.serialize_entry("writing", self.writing())?;
        map.serialize_entry("findings", self.findings())
    }
}

impl Completion {
    pub fn write_json(&self, out: &mut Vec<u8>) {
        out.push(b'{');
        self.write_members(out);
        out.push(b'}');
    }

    pub fn write_members(&self, out: &mut Vec<u8>) {
        self.sample.write_members(out);
        out.extend_from_slice(self.verdict.members());
    }
}

impl Serialize for Completion {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(self.members()))?;
        self.serialize_members(&mut map)?;
        map.end()
    }
}
