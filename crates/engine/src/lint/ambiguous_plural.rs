//! `ambiguous-plural`: a rule picks a word for a number that its uses print with different decimals.

use crate::Pack;
use crate::pack::PackExt;
use crate::resolve::counts;
use rulesmith_syntax::diagnostic::{Diagnostic, DiagnosticExt};

const CODE: &str = "ambiguous-plural";

pub(super) fn check(pack: &Pack) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for count in counts(pack.sources(), pack.trees()) {
        let [one, other] = count.prints[..] else { continue };
        let (number, printed) = (pack.sources().text(count.span), pack.sources().text(one.span));
        let report =
            Diagnostic::warning(CODE, format!("`{number}` is printed in two ways, so its plural follows neither"));
        let report = report.at(count.span, "counted here").at(one.span, "one way").at(other.span, "another");
        found.push(report.with_help(format!(
            "1 and 1.0 take different words: copy this rule under a new name, and use the copy beside `{printed}`"
        )));
    }
    found
}
