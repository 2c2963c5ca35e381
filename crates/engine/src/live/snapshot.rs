//! The content of a pack's files at one moment.

use super::reload::{Compiled, diagnosed};
use crate::context::ContextExt;
use crate::pack::Compilation;
use crate::{Context, Error};
use rulesmith_syntax::diagnostic::Diagnostic;
use rulesmith_syntax::diagnostic::DiagnosticExt;
use rulesmith_syntax::source::Source;
use rustc_hash::FxHashMap;

pub(super) struct Snapshot(pub Result<Vec<Source>, Error>);

/// How a snapshot differs from an earlier one, from the most to the least likely to be a whole edit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Change {
    OneFile,
    /// A file is now only the start of what it was.
    CutShort,
    SeveralFiles,
    /// A file is empty or gone, as it is for a moment in most ways of saving.
    Loss,
}

impl Snapshot {
    pub fn compile(&self, context: &Context) -> Compiled {
        let sources = self.0.clone().map_err(|error| diagnosed(error, |why| Diagnostic::error("unreadable-pack", why)));
        let given: Vec<String> = context.data().texts.iter().map(|(name, _)| name.clone()).collect();
        let pack = sources.and_then(|sources| Compilation::new(sources, &given).into_pack());
        let lower = |pack: crate::Pack| {
            pack.generator(context).map_err(|error| diagnosed(error, |why| Diagnostic::error("wrong-context", why)))
        };
        Compiled { pack: pack.clone().ok(), generator: pack.and_then(lower) }
    }

    pub fn change_since(&self, earlier: &Snapshot) -> Change {
        let Ok(sources) = &self.0 else { return Change::Loss };
        let mut before: FxHashMap<&str, &str> =
            earlier.0.iter().flatten().map(|source| (source.name.as_str(), source.text.as_str())).collect();
        let edits: Vec<(Option<&str>, &str)> = sources
            .iter()
            .map(|source| (before.remove(source.name.as_str()), source.text.as_str()))
            .filter(|&(old, new)| old != Some(new))
            .collect();
        match edits[..] {
            _ if !before.is_empty() || edits.iter().any(|(_, new)| new.is_empty()) => Change::Loss,
            [_, _, ..] => Change::SeveralFiles,
            [(Some(old), new)] if old.starts_with(new) => Change::CutShort,
            _ => Change::OneFile,
        }
    }
}

impl PartialEq for Snapshot {
    fn eq(&self, other: &Snapshot) -> bool {
        match (&self.0, &other.0) {
            (Ok(ours), Ok(theirs)) => ours == theirs,
            (Err(ours), Err(theirs)) => ours.to_string() == theirs.to_string(),
            _ => false,
        }
    }
}
