//! `ambiguous-plural`: a rule picks a word for a number that its uses print with different decimals.

use crate::Compilation;
use crate::resolve::counts;
use rulesmith_base::diagnostic::Diagnostic;

const CODE: &str = "ambiguous-plural";

pub(super) fn check(compilation: &Compilation) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for count in counts(compilation.sources(), &compilation.trees) {
        let [one, other] = count.prints[..] else { continue };
        let (number, printed) = (compilation.sources().text(count.span), compilation.sources().text(one.span));
        let report =
            Diagnostic::warning(CODE, format!("`{number}` is printed in two ways, so its plural follows neither"));
        let report = report.at(count.span, "counted here").at(one.span, "one way").at(other.span, "another");
        found.push(report.with_help(format!(
            "1 and 1.0 take different words: copy this rule under a new name, and use the copy beside `{printed}`"
        )));
    }
    found
}
