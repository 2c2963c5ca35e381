//! A compiled pack, as the runtime holds it.

use super::table_cache::TableCache;
use rulesmith_base::Error;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::Sources;
use rulesmith_model::Model;
use std::fmt;
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

/// What the compiler makes of some sources.
pub struct Program {
    pub model: Model,
    /// What the model's spans point into, in the order of their names. The runtime only quotes them.
    pub sources: Sources,
    /// The names of text that was taken as remembered from outside.
    pub given: Vec<String>,
    /// Those of them that the caller didn't declare, each with the error for a context that doesn't give it.
    pub awaited: Vec<(String, Diagnostic)>,
    pub(super) table_cache: OnceLock<TableCache>,
}

impl Program {
    pub fn new(model: Model, sources: Sources, given: Vec<String>, awaited: Vec<(String, Diagnostic)>) -> Program {
        Program { model, sources, given, awaited, table_cache: OnceLock::new() }
    }

    #[inline]
    pub fn model(&self) -> &Model {
        &self.model
    }

    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// The error for a mistake in the rules that shows only in a context or a sample.
    pub fn fault(&self, diagnostic: Diagnostic) -> Error {
        Error::rules(vec![diagnostic.within(&self.sources)])
    }
}

/// A program with no errors. Cloning it is cheap.
#[derive(Clone)]
pub struct Pack(pub Arc<Program>);

impl Deref for Pack {
    type Target = Program;

    #[inline]
    fn deref(&self) -> &Program {
        &self.0
    }
}

impl Pack {
    /// Changes when anything that can change a sample does; not with layout, comments or artwork.
    pub fn fingerprint(&self) -> String {
        format!("{:016x}", self.model().fingerprint)
    }

    /// The names of the cultures, in alphabetical order.
    pub fn cultures(&self) -> impl Iterator<Item = &str> {
        self.model().cultures.iter().map(|culture| culture.name.as_str())
    }

    /// The names of a culture's phases, in the order in which they are declared.
    pub fn phases(&self, culture: &str) -> impl Iterator<Item = &str> + use<'_> {
        let culture = self.model().cultures.iter().find(|known| known.name == rulesmith_base::wording::nfc(culture));
        culture.into_iter().flat_map(|culture| &culture.phases).map(|phase| phase.name.as_str())
    }
}

impl fmt::Debug for Pack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pack").field("fingerprint", &self.fingerprint()).finish_non_exhaustive()
    }
}
