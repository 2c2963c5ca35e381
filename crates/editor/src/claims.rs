//! What a tuning's JSON leaves unsaid.

use rulesmith_analysis::tune::Tuning;

/// For each claim, whether its figures are means rather than shares.
pub fn means(tuning: &Tuning) -> Vec<bool> {
    tuning.report().claims.iter().map(|claim| claim.verdict.mean.is_some()).collect()
}
