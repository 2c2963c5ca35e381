//! Classifies a change to a pack's files by how likely it is to be a finished edit.

use crate::reload::Snapshot;
use rustc_hash::FxHashMap;

/// How a snapshot differs from an earlier one, from the most to the least likely to be a whole edit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Difference {
    OneFile,
    /// A file is now only the start of what it was.
    CutShort,
    SeveralFiles,
    /// A file is empty or gone, as it is for a moment in most ways of saving.
    Loss,
}

impl Snapshot {
    pub(super) fn change_since(&self, earlier: &Snapshot) -> Difference {
        let Ok(bundle) = &self.0 else { return Difference::Loss };
        let mut before: FxHashMap<&str, &str> = earlier.0.iter().flat_map(|bundle| bundle.sources()).collect();
        let edits = bundle.sources().map(|(name, text)| (before.remove(name), text));
        let edits: Vec<(Option<&str>, &str)> = edits.filter(|&(old, new)| old != Some(new)).collect();
        match edits[..] {
            _ if !before.is_empty() || edits.iter().any(|(_, new)| new.is_empty()) => Difference::Loss,
            [_, _, ..] => Difference::SeveralFiles,
            [(Some(old), new)] if old.starts_with(new) => Difference::CutShort,
            _ => Difference::OneFile,
        }
    }
}
