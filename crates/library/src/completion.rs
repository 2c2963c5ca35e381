//! The public types for completing a writing, and for storing the result.

use crate::{Error, Finding, Generator, Sample, Seed, Status};
use ref_cast::{RefCastCustom, ref_cast_custom};
#[cfg(feature = "files")]
use rulesmith_project::{Existing, read_frozen, write_frozen};

/// A writing whose entries have found their places. That takes no seed, so one placement serves
/// for any number of completions.
#[derive(Clone)]
pub struct Placement(pub(crate) rulesmith_complete::Placement);

impl Placement {
    /// The completion at `index` of a seed.
    ///
    /// # Errors
    /// As for [`Generator::sample`].
    pub fn complete(&self, seed: &Seed, index: u64) -> Result<Completion, Error> {
        self.0.complete(seed, index).map(Completion)
    }

    /// Like [`Placement::complete`], but reuses the memory of `completion`.
    ///
    /// # Errors
    /// As for [`Generator::sample`]. The sample of `completion` is then empty.
    pub fn complete_into(&self, seed: &Seed, index: u64, completion: &mut Completion) -> Result<(), Error> {
        self.0.complete_into(seed, index, &mut completion.0)
    }
}

/// A whole sample that honours a writing, with the writing as typed and what became of it.
///
/// It serialises to the objects of `rulesmith complete --format jsonl`. The default is an empty
/// one, to draw into with [`Placement::complete_into`](crate::Placement::complete_into).
#[derive(Clone, Default, PartialEq, RefCastCustom)]
#[repr(transparent)]
pub struct Completion(rulesmith_complete::Completion);

impl Completion {
    #[ref_cast_custom]
    fn wrap(completion: &rulesmith_complete::Completion) -> &Completion;

    /// The result. [`Part::written`](crate::Part::written) tells written parts from generated ones.
    pub fn sample(&self) -> &Sample {
        Sample::wrap(self.0.sample())
    }

    /// As [`Sample::add_description`]. A frozen copy keeps it.
    ///
    /// # Errors
    /// As for [`Generator::describe`].
    pub fn add_description(&mut self, generator: &Generator, name: &str) -> Result<(), Error> {
        self.0.add_description(&generator.0, name)
    }

    /// How much of the writing took effect.
    pub fn status(&self) -> Status {
        self.0.status()
    }

    /// The entries, as typed.
    pub fn writing(&self) -> &[String] {
        self.0.writing()
    }

    /// One for each entry that took no effect, in the order of the writing.
    pub fn findings(&self) -> &[Finding] {
        self.0.findings()
    }

    /// A line of `rulesmith complete --format jsonl`, without its end.
    pub fn to_json(&self) -> String {
        self.0.to_json()
    }

    /// A copy to store.
    pub fn freeze(&self) -> Frozen {
        Frozen(self.0.freeze())
    }
}

/// A stored completion. It opens with no pack, in this release and in every later one.
///
/// It serialises to the object of a frozen file, so it can also go inside a game's own JSON.
#[derive(Clone, PartialEq, serde::Deserialize)]
#[serde(transparent)]
pub struct Frozen(rulesmith_complete::Frozen);

impl Frozen {
    /// The writing, the seed and the whole result.
    pub fn completion(&self) -> &Completion {
        Completion::wrap(self.0.completion())
    }

    /// The [`Pack::fingerprint`](crate::Pack::fingerprint) of the rules that made it.
    pub fn fingerprint(&self) -> &str {
        self.0.fingerprint()
    }

    /// The text of a frozen file.
    pub fn to_json(&self) -> String {
        self.0.to_json()
    }

    /// Reads the text of a frozen file.
    ///
    /// # Errors
    /// If it is cut short, damaged, or in the format of a newer release.
    pub fn from_json(json: &str) -> Result<Frozen, Error> {
        rulesmith_complete::Frozen::from_json(json).map(Frozen)
    }

    /// Reads a frozen file.
    ///
    /// # Errors
    /// If it can't be read, or as for [`Frozen::from_json`].
    #[cfg(feature = "files")]
    pub fn open(path: impl AsRef<std::path::Path>) -> Result<Frozen, Error> {
        read_frozen(path.as_ref()).map(Frozen)
    }

    /// Writes a new file. A crash leaves the whole file or none.
    ///
    /// # Errors
    /// If the file exists, or can't be written.
    #[cfg(feature = "files")]
    pub fn save(&self, path: impl AsRef<std::path::Path>) -> Result<(), Error> {
        write_frozen(path.as_ref(), &self.0, Existing::Keep)
    }

    /// Like [`Frozen::save`], but replaces a file that is there.
    ///
    /// # Errors
    /// If the file can't be written.
    #[cfg(feature = "files")]
    pub fn save_over(&self, path: impl AsRef<std::path::Path>) -> Result<(), Error> {
        write_frozen(path.as_ref(), &self.0, Existing::Replace)
    }
}

forward!(Debug for Placement, Completion, Frozen);
forward!(Serialize for Completion, Frozen);
