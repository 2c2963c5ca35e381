//! Resolves `draw` declarations.

use super::Resolver;
use crate::syntax::ast;

impl Resolver {
    pub(super) fn drawings(&mut self, _trees: &[ast::File]) {}
}
