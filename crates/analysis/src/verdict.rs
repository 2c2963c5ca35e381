//! The verdict on one `expect`, and its wording.

use super::Overrides;
use super::figures::{amount, amount_with, grouped, percent, percent_with, told_apart};
use serde::Serialize;
use std::fmt;

/// Whether one `expect` declaration holds, with the figure that was solved or measured.
///
/// It serialises to the objects of `rulesmith test --format json`, and displays as one line.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Verdict(pub(super) VerdictReport);

impl Verdict {
    /// Whether the claim was shown to hold. One that is undecided doesn't pass.
    pub fn passed(&self) -> bool {
        self.0.passed
    }

    /// Whether it was shown to hold or to fail. If not, its display says what would decide it.
    pub fn is_decided(&self) -> bool {
        self.0.decided
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct VerdictReport {
    pub label: String,
    pub passed: bool,
    pub decided: bool,
    /// The figure was solved.
    pub exact: bool,
    /// It is undecided, with an interval that reaches outside the claim.
    pub borderline: bool,
    /// It is undecided, and got fewer samples than were asked for, since each is so costly.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub cut_short: bool,
    pub culture: Option<String>,
    pub phase: Option<String>,
    #[serde(flatten)]
    pub overrides: Overrides,
    pub expected: [f64; 2],
    /// For a claim about a mean, the share of the samples that have a value.
    pub share: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean: Option<f64>,
    /// The exact chance, where there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chance: Option<f64>,
    pub interval: [f64; 2],
    pub count: u64,
    pub samples: u64,
    /// The index of a sample on the side that a failed claim has too many of.
    pub example: Option<u64>,
    /// Why it didn't pass, where the figures don't show that, and what would decide it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    pub file: String,
    pub line: usize,
}

impl VerdictReport {
    /// The share, the mean or the solved chance.
    pub fn figure(&self) -> f64 {
        self.mean.or(self.chance).unwrap_or(self.share)
    }

    /// A figure of that kind, as text.
    pub fn shown(&self, figure: f64) -> String {
        if self.mean.is_some() { amount(figure) } else { percent(figure) }
    }

    /// As in `smiths.early level=50`.
    pub fn context(&self) -> String {
        let culture: Vec<&str> = self.culture.iter().chain(&self.phase).map(String::as_str).collect();
        let culture = (!culture.is_empty()).then(|| culture.join("."));
        culture.into_iter().chain(self.overrides.phrases()).collect::<Vec<_>>().join(" ")
    }

    /// The claim, as in `5%..20%`, `never` or `mean 2..3`.
    pub fn claim(&self) -> String {
        // Twelve digits undo the division by 100.
        let [least, most] = self.expected.map(|share| amount_with(share * 100.0, 9));
        match self.expected {
            [low, high] if self.mean.is_some() => format!("mean {low}..{high}"),
            [_, 0.0] => "never".to_owned(),
            [1.0, _] => "always".to_owned(),
            _ => format!("{least}%..{most}%"),
        }
    }

    /// What was measured, with its interval.
    pub fn measured(&self) -> String {
        let ([low, high], [count, samples]) =
            (self.interval.map(|end| self.shown(end)), [self.count, self.samples].map(grouped));
        let basis = match self.mean {
            _ if self.exact => "exact".to_owned(),
            Some(_) if self.count == 0 => return format!("no value in any of {samples} samples"),
            Some(_) => format!("over {count} samples; 99.99% interval {low}..{high}"),
            _ => format!("{count} of {samples} samples; 99.99% interval {low}..{high}"),
        };
        // A figure that misses the claim mustn't look like its end.
        let (figure, shown) = (self.figure(), if self.mean.is_some() { amount_with } else { percent_with });
        let nearest = figure.max(self.expected[0]).min(self.expected[1]);
        let [figure, _] = told_apart([figure, if self.passed { figure } else { nearest }], shown);
        format!("{figure} ({basis})")
    }
}

impl fmt::Display for VerdictReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = rulesmith_base::wording::printable(&self.label);
        let undecided = if self.decided { "" } else { "undecided: " };
        write!(f, "{label}: {undecided}expected {}, measured {}", self.claim(), self.measured())?;
        self.notes.iter().try_for_each(|note| write!(f, "; {}", rulesmith_base::wording::printable(note)))
    }
}
