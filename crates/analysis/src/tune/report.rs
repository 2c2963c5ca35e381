//! The results of tuning: the changed numbers, and how each claim fares.

use super::parameter::Parameter;
use crate::VerdictReport;
use crate::stats::Share;
use rulesmith_runtime::Pack;
use serde::Serialize;

/// The outcome of [`Pack::tune`].
///
/// It serialises to the object of `rulesmith tune --format json`.
#[derive(Clone, Debug, Serialize)]
pub struct Tuning {
    #[serde(flatten)]
    report: TuningReport,
    #[serde(skip)]
    pack: Pack,
}

impl Tuning {
    pub(super) fn new(report: TuningReport, pack: Pack) -> Self {
        Tuning { report, pack }
    }

    /// Whether every claim holds in [`Tuning::pack`].
    pub fn is_met(&self) -> bool {
        self.report.met
    }

    /// The pack with the new numbers, or as it was if none were found.
    pub fn pack(&self) -> &Pack {
        &self.pack
    }
}

impl Tuning {
    pub fn report(&self) -> &TuningReport {
        &self.report
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct TuningReport {
    pub met: bool,
    /// In source order.
    pub changes: Vec<Change>,
    pub claims: Vec<Claim>,
    /// The samples that the changes move.
    pub changed: Option<Share>,
    /// If no numbers were found, what was wrong with the last ones that the search had to pass over.
    pub refused: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Change {
    #[serde(rename = "in")]
    pub owner: String,
    pub name: String,
    pub before: f64,
    pub after: f64,
    pub file: String,
    pub line: usize,
    /// From 1, in characters. `length` of them give way to `replacement`.
    pub column: usize,
    pub length: usize,
    pub replacement: String,
}

impl Change {
    pub(super) fn new(pack: &Pack, parameter: &Parameter, after: f64) -> Change {
        let source = pack.sources().file(parameter.span);
        let (line, column) = source.position(parameter.span.start as usize);
        let (owner, name, file) = (parameter.owner.clone(), parameter.name.clone(), source.name.clone());
        let (length, replacement) = (parameter.span.range().len(), parameter.written(after));
        Change { owner, name, before: parameter.original, after, file, line, column, length, replacement }
    }
}

/// What keeps a claim from holding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Obstacle {
    /// Other claims, or the end of what the numbers can do.
    Conflict,
    /// None of the numbers moves it.
    Unmoved,
    /// Its figure is in its range, but the samples are too few to be sure of that.
    Undecided,
}

#[derive(Clone, Debug, Serialize)]
pub struct Claim {
    pub label: String,
    pub expected: [f64; 2],
    pub before: f64,
    /// With the best numbers that were found.
    pub after: f64,
    pub exact: bool,
    pub holds: bool,
    pub obstacle: Option<Obstacle>,
    /// The `-n` with which `test` passes it, if the usual number of samples leaves it undecided.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub test_samples: Option<u64>,
    #[serde(skip)]
    pub verdict: VerdictReport,
}

impl Claim {
    /// `pull` is there if the claim is short of its aim, and says whether any number moves it.
    pub(super) fn new(before: ClaimResult, after: ClaimResult, pull: Option<bool>) -> Claim {
        let holds = after.holds();
        let obstacle = match pull {
            Some(true) => Some(Obstacle::Conflict),
            _ if after.is_unconfirmed() => Some(Obstacle::Undecided),
            _ => (!holds).then_some(Obstacle::Unmoved),
        };
        let ClaimResult { verdict, figure, is_exact, test_samples } = after;
        let (label, expected) = (verdict.label.clone(), verdict.expected);
        Claim {
            label,
            expected,
            before: before.figure,
            after: figure,
            exact: is_exact,
            holds,
            obstacle,
            test_samples,
            verdict,
        }
    }
}

/// How one claim fares under some rules.
#[derive(Clone)]
pub(super) struct ClaimResult {
    pub verdict: VerdictReport,
    pub figure: f64,
    pub is_exact: bool,
    /// As [`Claim::test_samples`].
    pub test_samples: Option<u64>,
}

impl ClaimResult {
    pub fn holds(&self) -> bool {
        let [low, high] = self.verdict.expected;
        self.verdict.passed && (low == high || (low..=high).contains(&self.figure))
    }

    pub fn is_unconfirmed(&self) -> bool {
        let [low, high] = self.verdict.expected;
        // Tuning's own samples may put a figure just inside a range that `test` finds it outside.
        let is_noise = !self.verdict.passed && !self.is_exact && low < high;
        (!self.verdict.decided || is_noise) && (low..=high).contains(&self.figure)
    }

    /// It would pass with other seeds too.
    pub fn is_safe(&self) -> bool {
        self.holds() && (self.is_exact || !self.verdict.borderline)
    }
}
