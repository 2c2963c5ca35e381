//! The errors that evaluating an expression can raise.

use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::Span;

#[derive(Clone, Copy, Debug)]
pub enum Fault {
    NotFinite(Span),
    EmptyRange(Span),
    NoCurve(Span),
    /// What is printed, or given to a filter, is absent.
    NoValue(Span),
    TooLarge(Span),
    TooLong(Span),
    TooMuchWork(Span),
}

impl Fault {
    pub fn diagnostic(self) -> Diagnostic {
        let (code, span, message, help) = match self {
            Fault::NotFinite(span) => (
                "out-of-range",
                span,
                "this result isn't a finite number",
                "guard a division or a `sqrt`, as in `if x > 0 then 1 / x else 0`",
            ),
            Fault::EmptyRange(span) => {
                ("out-of-range", span, "this range came out empty", "keep its first end at or below its second")
            }
            Fault::TooLarge(span) => (
                "limit-exceeded",
                span,
                "this value goes past a limit on lists: 8,000,000 items, 128 deep, or 32,000,000 values a sample",
                "put fewer lists inside lists",
            ),
            Fault::TooLong(span) => (
                "limit-exceeded",
                span,
                "the text made by values and functions goes past the limit of 64 MiB in one sample",
                "make less text, or shorter pieces of it",
            ),
            Fault::NoValue(span) => (
                "recall-before-remember",
                span,
                "this has no value to print yet",
                "make the part or remember the text that it reads first, or guard the alternative: expansion runs left to right",
            ),
            Fault::NoCurve(span) => (
                "out-of-range",
                span,
                "these points make no curve",
                "give `interpolate` two lists of one length, the first in ascending order, as in `[10, 50], [2, 8]`",
            ),
            Fault::TooMuchWork(span) => (
                "limit-exceeded",
                span,
                "aggregates and functions go past the limit of 200,000,000 steps in one sample",
                "nest fewer aggregates, or make fewer parts",
            ),
        };
        Diagnostic::error(code, message).at(span, "while computing this").with_help(help)
    }
}
