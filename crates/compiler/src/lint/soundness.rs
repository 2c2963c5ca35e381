//! How far a model with errors can be trusted, so that lints don't report the consequences of those errors.

use crate::Compilation;
use rulesmith_syntax::syntax::ast::DeclarationKind as Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Soundness {
    /// Whole rules, alternatives, policies or patterns may be missing.
    Broken,
    /// Those are all there, but items, weights and guards may be missing or wrong.
    Outline,
    /// All that shapes a sample is as it was written.
    Whole,
}

impl Soundness {
    pub fn of(compilation: &Compilation) -> Soundness {
        let errors = compilation.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
        let after_each = errors.map(|error| {
            let Some(span) = error.span().filter(|_| !matches!(error.code(), "syntax" | "duplicate-name")) else {
                return Soundness::Broken;
            };
            let declarations = &compilation.trees[span.file as usize].declarations;
            let before = &declarations[..declarations.partition_point(|other| other.span.start <= span.start)];
            match before.last().filter(|around| span.start < around.span.end).map(|around| &around.kind) {
                Some(Kind::Rule(rule)) if rule.name.span == span => Soundness::Broken,
                Some(Kind::Rule(_) | Kind::Part(_) | Kind::Culture(_) | Kind::Input(_) | Kind::Marker(..)) => {
                    Soundness::Outline
                }
                None | Some(Kind::Repeat(_) | Kind::Budget { .. } | Kind::Pattern { .. }) => Soundness::Broken,
                Some(Kind::Table(_) | Kind::TableChange { .. } | Kind::Once { .. }) => Soundness::Outline,
                Some(_) => Soundness::Whole,
            }
        });
        after_each.min().unwrap_or(Soundness::Whole)
    }
}
