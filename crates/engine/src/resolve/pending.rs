//! Refuses the syntax that parses but has no meaning yet, so that none of it is silently ignored.

use super::Resolver;
use rulesmith_syntax::diagnostic::{Diagnostic, DiagnosticExt};
use rulesmith_syntax::source::Span;
use rulesmith_syntax::syntax::ast::{self, DeclarationKind as Kind};

impl Resolver {
    pub(super) fn not_supported(&mut self, span: Span, what: &str) {
        let report = Diagnostic::error("syntax", format!("{what} is not supported yet")).at(span, "can't be used");
        self.report(report.with_help("remove it"));
    }

    pub(super) fn refuse_pending(&mut self, trees: &[ast::Tree]) {
        for declaration in trees.iter().flat_map(|tree| &tree.declarations) {
            let what = match &declaration.kind {
                Kind::Expect(expect) if !expect.settings.is_empty() => "`with`",

                _ => continue,
            };
            self.not_supported(declaration.span, what);
        }
    }
}
