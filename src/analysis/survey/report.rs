//! The findings of a survey, by name and in the order in which they are shown.

use crate::analysis::stats::{Mean, Share};
use crate::{Error, Seed};
use serde::Serialize;

/// What many samples hold, with 95% confidence intervals, and what none of them does.
///
/// It serialises to the object of `rulesmith survey --format json`.
#[derive(Clone, Debug, Serialize)]
pub struct Survey {
    pub(crate) seed: Seed,
    pub(crate) from: u64,
    pub(crate) culture: Option<String>,
    pub(crate) phase: Option<String>,
    pub(crate) tier: Option<String>,
    /// Those that were drawn, which leaves out the failed ones.
    pub(crate) samples: u64,
    pub(crate) failed: u64,
    #[serde(skip)]
    pub(crate) failure: Option<Error>,
    /// Among all attempts.
    pub(crate) rejected: Share,
    pub(crate) rejections: Vec<Reason>,
    pub(crate) sizes: Vec<Distribution>,
    pub(crate) parts: Vec<Frequency>,
    pub(crate) joins: Vec<Frequency>,
    pub(crate) patterns: Vec<Frequency>,
    pub(crate) readings: Vec<Frequency>,
    pub(crate) values: Vec<Distribution>,
    pub(crate) facts: Vec<Distribution>,
    pub(crate) scores: Vec<Distribution>,
    pub(crate) range: Option<Plot>,
    pub(crate) never: Vec<Missing>,
}

impl Survey {
    /// The share of the samples, from 0 to 1, that hold a form, symbol, join, pattern or reading
    /// of this name; `None` if none does.
    pub fn share(&self, name: &str) -> Option<f64> {
        let name = crate::wording::nfc(name);
        let mut all = [&self.parts, &self.joins, &self.patterns, &self.readings].into_iter().flatten();
        all.find(|frequency| frequency.name == name).map(|frequency| frequency.holding.value())
    }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Reason {
    pub reason: String,
    /// Among all attempts.
    #[serde(flatten)]
    pub share: Share,
    pub file: String,
    pub line: usize,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Frequency {
    pub name: String,
    /// The samples that hold at least one.
    pub holding: Share,
    /// How many a sample holds.
    pub each: Mean,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Distribution {
    pub name: String,
    /// How many values it is of.
    pub count: u64,
    pub labels: Vec<Named>,
    pub numbers: Option<Spread>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Named {
    pub name: String,
    #[serde(flatten)]
    pub share: Share,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Spread {
    #[serde(flatten)]
    pub mean: Mean,
    pub deviation: f64,
    pub min: f64,
    pub max: f64,
    /// Each bin is one number that occurred. Otherwise they are of equal width, with none left out.
    #[serde(rename = "exact")]
    pub is_exact: bool,
    pub bins: Vec<Bin>,
}

/// It includes `to` if the numbers are whole, or if that is also `from`.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Bin {
    pub from: f64,
    pub to: f64,
    #[serde(flatten)]
    pub share: Share,
}

/// The expressive range: how samples spread over two measures.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Plot {
    pub x: PlotAxis,
    pub y: PlotAxis,
    /// Each is a place among the edges of `x`, one among those of `y`, and a count.
    pub cells: Vec<[u64; 3]>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct PlotAxis {
    pub name: String,
    #[serde(rename = "whole")]
    pub is_whole: bool,
    /// Where each cell begins, and then where the last ends.
    pub edges: Vec<f64>,
}

/// Something that never occurred.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Missing {
    /// `reading`, `part`, `join`, `pattern`, `label` or `alternative`.
    pub kind: &'static str,
    pub name: String,
    /// The fact of a label, or the rule of an alternative.
    #[serde(rename = "in")]
    pub within: Option<String>,
    pub why: Option<String>,
    pub file: String,
    pub line: usize,
}
