//! A pack: what the compiler has made of some sources.

use crate::Error;
use crate::error::ErrorExt;
use crate::model::Model;
use easy_ext::ext;
use rulesmith_syntax::diagnostic::Diagnostic;
use rulesmith_syntax::diagnostic::DiagnosticExt;
use rulesmith_syntax::source::Sources;
use rulesmith_syntax::syntax::{self, ast};
use std::any::Any;
use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::{Arc, OnceLock};

/// All that is known about some sources, whether or not they make a pack.
pub struct Compilation {
    /// In the order of their names.
    pub sources: Sources,
    /// One for each source. Those with very long lists are abridged.
    pub trees: Vec<ast::Tree>,
    /// It has holes if any diagnostic is an error.
    pub model: Model,
    /// In source order.
    pub diagnostics: Vec<Diagnostic>,
    /// The names of text that was taken as remembered from outside.
    pub given: Vec<String>,
    /// Those of them that nobody has promised, with the error for a context that lacks each.
    pub awaited: Vec<(String, Diagnostic)>,
    /// What its generators, a later stage, share.
    pub for_generators: OnceLock<Box<dyn Cache>>,
}

/// Keeps its holder as safe to share, and to hold across a panic, as the holder's own fields do.
pub trait Cache: Any + Send + Sync + UnwindSafe + RefUnwindSafe {}

impl Compilation {
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// The trees with nothing left out, for which the abridged ones are parsed again.
    pub fn whole_trees(&self) -> impl Iterator<Item = ast::Tree> {
        (0..).zip(self.sources.0.iter()).zip(&self.trees).map(|((file, source), tree)| match tree.is_abridged {
            true => Arc::new(syntax::parse(file, &source.text).0),
            false => Arc::clone(tree),
        })
    }

    /// As a pack, while the caller keeps its own hold. `None` if there are errors.
    pub fn pack(self: &Arc<Self>) -> Option<Pack> {
        (!self.has_errors()).then(|| Pack(self.clone()))
    }

    pub fn into_pack(self) -> Result<Pack, Error> {
        if self.has_errors() { Err(Error::rules(self.diagnostics)) } else { Ok(Pack(Arc::new(self))) }
    }
}

/// A compiled set of `.rules` files. Cloning it is cheap.
#[derive(Clone)]
pub struct Pack(pub(crate) Arc<Compilation>);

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
        let culture = self.model().cultures.iter().find(|known| known.name == rulesmith_syntax::wording::nfc(culture));
        culture.into_iter().flat_map(|culture| &culture.phases).map(|phase| phase.name.as_str())
    }
}

/// For the project's own tools.
#[ext(PackExt)]
pub impl Pack {
    fn compilation(&self) -> &Arc<Compilation> {
        &self.0
    }

    fn model(&self) -> &Model {
        &self.0.model
    }

    fn sources(&self) -> &Sources {
        &self.0.sources
    }

    /// The errors for the text that a context must give, since no rule remembers it.
    fn awaited(&self) -> &[(String, Diagnostic)] {
        &self.0.awaited
    }

    fn trees(&self) -> &[ast::Tree] {
        &self.0.trees
    }

    /// The error for a mistake in the rules that shows only in a context or a sample.
    fn fault(&self, diagnostic: Diagnostic) -> Error {
        Error::rules(vec![diagnostic.within(self.sources())])
    }
}

impl fmt::Debug for Pack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pack").field("fingerprint", &self.fingerprint()).finish_non_exhaustive()
    }
}
