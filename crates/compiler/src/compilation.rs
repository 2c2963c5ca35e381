//! What the compiler makes, and the lints read.

use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_runtime::generate::Program;
use rulesmith_syntax::syntax::ast;
use std::ops::Deref;
use std::sync::Arc;

/// All that is known about some sources, whether or not they make a pack.
pub struct Compilation {
    /// Its model has holes if any diagnostic is an error.
    pub(crate) program: Arc<Program>,
    /// One for each source. Those with very long lists are abridged.
    pub trees: Vec<ast::Tree>,
    /// In source order.
    pub diagnostics: Vec<Diagnostic>,
}

impl Deref for Compilation {
    type Target = Program;

    fn deref(&self) -> &Program {
        &self.program
    }
}
