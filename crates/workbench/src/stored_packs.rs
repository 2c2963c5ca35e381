//! The packs that are kept somewhere, as opposed to those that the page has sent.

use crate::problems::Refusal;
use crate::version::Version;
use rulesmith_compiler::Bundle;
use rulesmith_library::{Reload, inner};
use std::sync::Arc;

pub trait StoredPacks: Send + Sync {
    /// How a pack stands as it was last saved.
    fn pack_state(&self, pack: &str) -> Result<Arc<PackState>, Refusal>;

    /// What selects the pack on a command line.
    fn arguments(&self, pack: &str) -> Result<Vec<String>, Refusal>;
}

#[derive(Default)]
pub struct PackState {
    /// The last files that could be read, whether or not they compile.
    pub sources: Bundle,
    /// The last rules that compiled.
    pub(crate) version: Option<Arc<Version>>,
    /// Why the files don't compile now.
    pub(crate) error: Option<Refusal>,
}

impl PackState {
    /// Each page chooses its own context, so rules that compile are taken even if they don't suit
    /// the context that they are watched in.
    #[must_use]
    pub fn after(&self, reload: &Reload) -> PackState {
        let sources =
            if reload.sources().sources().next().is_some() { inner::bundle(reload.sources()) } else { &self.sources };
        let (version, error) = match reload.compiled() {
            Some(pack) => (Some(Arc::new(Version::new(inner::pack(pack), self.version.as_deref()))), None),
            None => (self.version.clone(), reload.error().map(Refusal::from)),
        };
        PackState { sources: sources.clone(), version, error }
    }
}
