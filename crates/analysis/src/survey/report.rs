//! The findings of a survey, by name and in the order in which they are shown.

use crate::Overrides;
use crate::stats::{Mean, Share};
use rulesmith_base::Error;
use rulesmith_runtime::Seed;
use serde::Serialize;

/// What many samples hold, with 95% confidence intervals, and what none of them does.
///
/// It serialises to the object of `rulesmith survey --format json`.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Survey(pub(crate) SurveyReport);

#[derive(Clone, Debug, Serialize)]
pub struct SurveyReport {
    pub seed: Seed,
    pub from: u64,
    /// What the samples were chosen by.
    #[serde(rename = "where", skip_serializing_if = "Option::is_none")]
    pub condition: Option<String>,
    pub culture: Option<String>,
    pub phase: Option<String>,
    pub tier: Option<String>,
    #[serde(flatten)]
    pub overrides: Overrides,
    /// Those that were drawn, which leaves out the failed ones.
    pub samples: u64,
    pub failed: u64,
    #[serde(skip)]
    pub failure: Option<Error>,
    /// Among all attempts.
    pub rejected: Share,
    pub rejections: Vec<Reason>,
    pub sizes: Vec<Distribution>,
    pub parts: Vec<Frequency>,
    pub joins: Vec<Frequency>,
    pub patterns: Vec<Frequency>,
    pub readings: Vec<Frequency>,
    pub values: Vec<Distribution>,
    pub facts: Vec<Distribution>,
    pub scores: Vec<Distribution>,
    pub range: Option<Plot>,
    pub never: Vec<Missing>,
}

impl Survey {
    /// The share of the samples, from 0 to 1, that hold a form, symbol, join, pattern or reading
    /// of this name; `None` if none does.
    pub fn share(&self, name: &str) -> Option<f64> {
        let name = rulesmith_base::wording::nfc(name);
        let mut all = [&self.0.parts, &self.0.joins, &self.0.patterns, &self.0.readings].into_iter().flatten();
        all.find(|frequency| frequency.name == name).map(|frequency| frequency.holding.value())
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Reason {
    pub reason: String,
    /// Among all attempts.
    #[serde(flatten)]
    pub share: Share,
    pub file: String,
    pub line: usize,
}

#[derive(Clone, Debug, Serialize)]
pub struct Frequency {
    pub name: String,
    /// The samples that hold at least one.
    pub holding: Share,
    /// How many a sample holds.
    pub each: Mean,
}

#[derive(Clone, Debug, Serialize)]
pub struct Distribution {
    pub name: String,
    /// How many values it is of.
    pub count: u64,
    pub labels: Vec<Named>,
    pub numbers: Option<Spread>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Named {
    pub name: String,
    #[serde(flatten)]
    pub share: Share,
}

#[derive(Clone, Debug, Serialize)]
pub struct Spread {
    #[serde(flatten)]
    pub mean: Mean,
    pub deviation: f64,
    pub min: f64,
    pub max: f64,
    /// Each bin is one number that occurred. Otherwise they cover the range, and may differ in width.
    #[serde(rename = "exact")]
    pub is_exact: bool,
    pub bins: Vec<Bin>,
}

/// It includes `to` if the numbers are whole, or if that is also `from`.
#[derive(Clone, Debug, Serialize)]
pub struct Bin {
    pub from: f64,
    pub to: f64,
    #[serde(flatten)]
    pub share: Share,
}

/// The expressive range: how samples spread over two measures.
#[derive(Clone, Debug, Serialize)]
pub struct Plot {
    pub x: PlotAxis,
    pub y: PlotAxis,
    /// Each is a place among the edges of `x`, one among those of `y`, and a count.
    pub cells: Vec<[u64; 3]>,
}

#[derive(Clone, Debug, Serialize)]
pub struct PlotAxis {
    pub name: String,
    #[serde(rename = "whole")]
    pub is_whole: bool,
    /// Where each cell begins, and then where the last ends.
    pub edges: Vec<f64>,
}

/// Something that never occurred.
#[derive(Clone, Debug, Serialize)]
pub struct Missing {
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
