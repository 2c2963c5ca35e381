//! What a pack tends to make: solved odds, traces, surveys, differences and expectations.
//!
//! Nothing here touches a file or a terminal. Results are plain data, which the program and the
//! studio lay out.

pub(crate) mod figures;
mod moved;
pub(crate) mod odds;
mod solve;
pub(crate) mod stats;
pub(crate) mod trace;

pub use moved::Move;
pub use odds::{Certainty, Odds};
pub use trace::Trace;

use crate::model::{AltId, Model};
use crate::source::{Sources, Span};
use serde::Serialize;

/// A line of a source file.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Line<'a> {
    pub file: &'a str,
    pub line: usize,
}

impl<'a> Line<'a> {
    pub fn of(sources: &'a Sources, span: Span) -> Self {
        let source = sources.file(span);
        Line { file: &source.name, line: source.line_of(span.start as usize) + 1 }
    }
}

/// An alternative's items as they are written; `()` for the empty side of a `?`.
pub(crate) fn written<'a>(model: &Model, sources: &'a Sources, alternative: AltId) -> &'a str {
    Some(sources.text(model.alternatives[alternative].span)).filter(|text| !text.is_empty()).unwrap_or("()")
}

/// Serialises what an iterator yields as a list, without collecting it.
struct Listed<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Listed<F> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// Serialises the pairs that an iterator yields as a map, in their order.
struct Keyed<F>(F);

impl<F: Fn() -> I, I: Iterator<Item = (K, V)>, K: Serialize, V: Serialize> Serialize for Keyed<F> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0())
    }
}
