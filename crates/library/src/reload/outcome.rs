//! What came of one save.

use crate::{Bundle, Generator, Pack};
use rulesmith_base::Error;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_runtime::Context;
use std::fmt;
use std::sync::{Arc, OnceLock};

/// What came of one save of a live pack: new rules, or the reason why the old ones stay. Cloning
/// it is cheap.
#[derive(Clone)]
pub struct Reload(pub(crate) Arc<Outcome>);

pub struct Compiled {
    sources: Bundle,
    /// There even if it doesn't suit the context.
    pack: Option<Pack>,
    pub generator: Result<Generator, Error>,
    has_context: bool,
}

#[derive(Default)]
pub struct Outcome {
    revision: u64,
    sources: Bundle,
    compiled: Option<Pack>,
    pack: Option<Pack>,
    generator: Option<Generator>,
    error: Option<Error>,
    warnings: OnceLock<Vec<Diagnostic>>,
}

impl Compiled {
    pub fn new(sources: &Result<Bundle, Error>, context: Option<&Context>) -> Compiled {
        let given = context.iter().flat_map(|context| &context.data().texts).map(|(name, _)| name);
        let sources = sources.clone().map(|sources| sources.given(given));
        let pack = match &sources {
            Ok(sources) => sources.compile(),
            Err(error) => Err(diagnosed(error.clone(), |why| Diagnostic::error("unreadable-pack", why))),
        };
        let lower = |pack: Pack| {
            let generator = pack.generator(context.unwrap_or(&Context::new()));
            generator.map_err(|error| diagnosed(error, |why| Diagnostic::error("wrong-context", why)))
        };
        Compiled {
            sources: sources.unwrap_or_default(),
            pack: pack.clone().ok(),
            generator: pack.and_then(lower),
            has_context: context.is_some(),
        }
    }
}

impl Outcome {
    pub fn followed_by(&self, Compiled { sources, pack: compiled, generator, has_context }: Compiled) -> Outcome {
        // With no context to suit, rules may need a start or text from outside, unless those in force didn't.
        let is_enough = compiled.is_some() && !has_context && self.generator.is_none();
        let (revision, pack, generator, error) = match generator {
            Err(error) if !is_enough => (self.revision, self.pack.clone(), self.generator.clone(), Some(error)),
            generator => (self.revision + 1, compiled.clone(), generator.ok(), None),
        };
        Outcome { revision, sources, compiled, pack, generator, error, warnings: OnceLock::new() }
    }
}

/// Gives a diagnostic to an error that has no place in the rules, so that a subscriber who shows
/// only diagnostics misses nothing.
fn diagnosed(error: Error, report: impl FnOnce(String) -> Diagnostic) -> Error {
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
    pub fn pack(&self) -> Option<&Pack> {
        self.0.pack.as_ref()
    }

    /// The same rules, in the live pack's context.
    pub fn generator(&self) -> Option<&Generator> {
        self.0.generator.as_ref()
    }

    /// This save's sources, of which there are none if they couldn't be read.
    pub fn sources(&self) -> &Bundle {
        &self.0.sources
    }

    /// This save's rules if they compile, even if they were rejected for not suiting the context.
    pub fn compiled(&self) -> Option<&Pack> {
        self.0.compiled.as_ref()
    }

    /// Why the save was rejected, or `None` if it was loaded.
    pub fn error(&self) -> Option<&Error> {
        self.0.error.as_ref()
    }

    /// The mistakes of a rejected save, of which there is at least one, or the warnings of a
    /// loaded one. Warnings cost a [`Pack::check`] the first time they are asked for.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        let check = || self.pack().map(Pack::check).unwrap_or_default();
        self.error().map_or_else(|| self.0.warnings.get_or_init(check).as_slice(), Error::diagnostics)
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
