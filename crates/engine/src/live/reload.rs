//! What came of one save.

use crate::error::ErrorExt;
use crate::{Error, Generator, Pack};
use easy_ext::ext;
use rulesmith_syntax::diagnostic::Diagnostic;
use rulesmith_syntax::diagnostic::DiagnosticExt;
use std::fmt;
use std::sync::{Arc, OnceLock};

/// What came of one save of a [`LivePack`](crate::LivePack): new rules, or the reason why the old
/// ones stay. Cloning it is cheap.
#[derive(Clone)]
pub struct Reload(pub(super) Arc<Outcome>);

pub(super) struct Compiled {
    /// There even if it doesn't suit the context.
    pub pack: Option<Pack>,
    pub generator: Result<Generator, Error>,
}

#[derive(Default)]
pub(super) struct Outcome {
    revision: u64,
    compiled: Option<Pack>,
    generator: Option<Generator>,
    error: Option<Error>,
    warnings: OnceLock<Vec<Diagnostic>>,
}

impl Outcome {
    pub fn followed_by(&self, compiled: Compiled) -> Outcome {
        let (revision, generator, error) = match compiled.generator {
            Ok(generator) => (self.revision + 1, Some(generator), None),
            Err(error) => (self.revision, self.generator.clone(), Some(error)),
        };
        Outcome { revision, compiled: compiled.pack, generator, error, warnings: OnceLock::new() }
    }
}

/// Gives a diagnostic to an error that has no place in the rules, so that a subscriber who shows
/// only diagnostics misses nothing.
pub(super) fn diagnosed(error: Error, report: impl FnOnce(String) -> Diagnostic) -> Error {
    if !error.diagnostics().is_empty() {
        return error;
    }
    let report = error.help().into_iter().fold(report(error.to_string()), Diagnostic::with_help);
    error.with_diagnostics(vec![report])
}

impl Reload {
    /// How many versions have been put in force so far; 0 while the pack has never compiled.
    pub fn revision(&self) -> u64 {
        self.0.revision
    }

    /// The rules in force after this save: the new ones, or else the last good ones.
    pub fn generator(&self) -> Option<&Generator> {
        self.0.generator.as_ref()
    }

    /// Why the save was rejected, or `None` if it was loaded.
    pub fn error(&self) -> Option<&Error> {
        self.0.error.as_ref()
    }

    /// The mistakes of a rejected save, of which there is at least one, or the warnings of a
    /// loaded one. Warnings cost a [`Pack::check`] the first time they are asked for.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        let check = || self.generator().map(|generator| generator.pack().check()).unwrap_or_default();
        self.error().map_or_else(|| self.0.warnings.get_or_init(check).as_slice(), Error::diagnostics)
    }
}

/// For the project's own tools.
#[ext(ReloadExt)]
pub impl Reload {
    /// This save's rules if they compile, whether or not they suit the context.
    fn compiled(&self) -> Option<&Pack> {
        self.0.compiled.as_ref()
    }
}

impl fmt::Debug for Reload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reload")
            .field("revision", &self.revision())
            .field("error", &self.error())
            .finish_non_exhaustive()
    }
}
