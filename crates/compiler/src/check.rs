//! What `check` reports: a compilation's errors, or else its warnings and those of the lints.

use crate::Compilation;
use crate::compile::placed;
use crate::lint::{self, Checked};
use rulesmith_base::diagnostic::Diagnostic;

impl Compilation {
    /// Runs every check, including those that draw samples.
    pub fn check(&self) -> Vec<Diagnostic> {
        if !self.awaited.is_empty() && !self.has_errors() {
            return self.reports(self.awaited.iter().map(|(_, report)| report.clone()));
        }
        self.check_given(&Vec::from_iter(self.given.iter().map(|name| (name.clone(), name.clone())))).diagnostics
    }

    /// [`Compilation::check`], with these names and texts remembered from outside.
    pub fn check_given(&self, texts: &[(String, String)]) -> Checked {
        let Some(pack) = self.pack() else { return Checked { diagnostics: self.reports([]), ..Checked::default() } };
        let (advice, mut trials) =
            self.model.with_room(|| (lint::advice(self, true), lint::trials(self, &pack, texts)));
        // Don't report a sample as too large if the cause has been reported already.
        let mut earlier = self.diagnostics.iter().chain(&advice);
        if earlier.any(|report| matches!(report.code(), "never-finishes" | "runaway-recursion" | "limit-exceeded")) {
            trials.diagnostics.retain(|report| report.code() != "limit-exceeded");
        }
        Checked { diagnostics: self.reports(advice.into_iter().chain(trials.diagnostics)), ..trials }
    }

    /// The part of [`Compilation::check`] that draws no samples.
    pub fn check_quickly(&self) -> Vec<Diagnostic> {
        self.advised(true)
    }

    /// The part of that which is quick enough for every keystroke.
    pub fn check_at_a_keystroke(&self) -> Vec<Diagnostic> {
        self.advised(false)
    }

    fn advised(&self, may_sweep: bool) -> Vec<Diagnostic> {
        let advice = (!self.has_errors()).then(|| self.model.with_room(|| lint::advice(self, may_sweep)));
        self.reports(advice.unwrap_or_default())
    }

    fn reports(&self, advice: impl IntoIterator<Item = Diagnostic>) -> Vec<Diagnostic> {
        placed(self.diagnostics.iter().cloned().chain(advice).collect(), &self.sources)
    }
}
