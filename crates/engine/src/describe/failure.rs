//! Why a description stops, and how to say so.

use super::gap::Gap;
use super::writer::Writer;
use crate::expr::Fault;
use rulesmith_syntax::diagnostic::{Diagnostic, DiagnosticExt};

#[derive(Clone, Copy, Debug)]
pub(super) enum Stop {
    /// The alternative in hand can't be finished. That is an error only of a whole description.
    Shut,
    Limit(Limit),
    Fault(Fault),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Limit {
    Depth,
    Expansions,
    Text,
    Work,
    Held,
}

pub(super) fn report(writer: &Writer, stop: Stop, description: usize) -> Diagnostic {
    const MULTIPLIES: &str = "look for an `each` or `pick` inside another, which multiplies the work by the size of the \
                              sample, and for a rule that uses itself too often";
    let described = &writer.describer.model.descriptions.names[description];
    let (limit, help) = match stop {
        Stop::Fault(fault) => {
            let mut report = fault.diagnostic();
            report.append(&format!(", in the description `{}`", described.name));
            return report;
        }
        Stop::Shut => return writer.gap.clone().unwrap_or_else(|| Gap::unexplained(described)).report(described),
        Stop::Limit(Limit::Depth) => (
            "100,000 rules inside each other",
            "give the rule that uses itself a way out: an alternative without it, or a guard on a parameter that shrinks",
        ),
        Stop::Limit(Limit::Text) => ("64 MiB of text", MULTIPLIES),
        Stop::Limit(Limit::Work) => ("200,000,000 steps", MULTIPLIES),
        Stop::Limit(Limit::Held) => ("8,000,000 members and alternatives that wait their turn", MULTIPLIES),
        Stop::Limit(Limit::Expansions) => ("5,000,000 expansions", MULTIPLIES),
    };
    let message = format!("the description `{}` goes past the limit of {limit}", described.name);
    let span = writer.open_rules().next().map_or(described.span, |(_, passage)| passage.span);
    Diagnostic::error("limit-exceeded", message).at(span, "while writing this").with_help(help)
}
