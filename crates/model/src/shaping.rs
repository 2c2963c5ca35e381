//! Limits on repetition: `repeat` policies, patterns, and the budget with its tiers.

use super::*;
use serde::{Deserialize, Serialize};

/// How often the `*` and `+` of one rule repeat.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Policy {
    pub min: u32,
    pub max: u32,
    /// Whether `count` is stated. If not, `max` limits only what is drawn, and a writing may hold more.
    pub is_counted: bool,
    pub more: f64,
    pub decay: f64,
    pub depth: Option<u32>,
    /// `None` for [`Policy::DEFAULT`].
    pub span: Option<Span>,
}

impl Policy {
    /// For a rule that states none, and for what a policy leaves out.
    pub const DEFAULT: Policy =
        Policy { min: 0, max: 8, is_counted: false, more: 0.5, decay: 1.0, depth: None, span: None };

    /// The fewest and most iterations, inside `around` expansions of the same rule.
    pub fn bounds(&self, times: Times, around: u32) -> (u32, u32) {
        let least = match times {
            Times::Between(low, high) => return (low, high),
            Times::Computed(_) => return (0, rulesmith_base::limits::EXPANSIONS as u32),
            Times::Star => 0,
            Times::Plus => 1,
        };
        if self.depth.is_some_and(|depth| around >= depth) {
            (least, least)
        } else {
            (self.min.max(least), self.max.max(least))
        }
    }

    /// Whether it matters how many expansions of the rule are around a repetition.
    pub fn counts_depth(&self) -> bool {
        self.depth.is_some() || self.decay != 1.0
    }
}

/// The mean of a count from `min` to `max`. `more` is the chance of each one past `min`; without it, all are as likely.
pub fn mean_count(min: u32, max: u32, more: Option<f64>) -> f64 {
    let spare = f64::from(max.saturating_sub(min));
    f64::from(min)
        + match more {
            None => spare / 2.0,
            Some(more) if more >= 1.0 => spare,
            Some(more) => more * (1.0 - more.powf(spare)) / (1.0 - more),
        }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Pattern {
    pub name: String,
    pub span: Span,
    pub label: LabelId,
    pub counts: Counts,
}

/// A set of whole numbers, as ranges that include both ends, ascending and apart.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts(pub Vec<(u32, u32)>);

impl Counts {
    pub fn new(mut ranges: Vec<(u32, u32)>) -> Self {
        ranges.sort_unstable();
        ranges.dedup_by(|next, kept| {
            let overlaps = next.0 <= kept.1;
            if overlaps {
                kept.1 = kept.1.max(next.1);
            }
            overlaps
        });
        Counts(ranges)
    }

    pub fn admits(&self, count: u32) -> bool {
        self.0.iter().any(|&(low, high)| (low..=high).contains(&count))
    }

    pub fn within(&self, least: u32, most: u32) -> Counts {
        let clipped = self.0.iter().map(|&(low, high)| (low.max(least), high.min(most)));
        Counts(clipped.filter(|(low, high)| low <= high).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn len(&self) -> u64 {
        self.0.iter().map(|&(low, high)| u64::from(high - low) + 1).sum()
    }

    /// The count at this place among them all, from the least.
    pub fn nth(&self, mut place: u64) -> u32 {
        for &(low, high) in &self.0 {
            match place.checked_sub(u64::from(high - low) + 1) {
                Some(beyond) => place = beyond,
                None => return low + place as u32,
            }
        }
        0
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = u32> {
        self.0.iter().flat_map(|&(low, high)| low..=high)
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Budget {
    pub attribute: AttributeId,
    pub span: Span,
    /// In source order, and never empty.
    pub tiers: Vec<Tier>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Tier {
    pub name: String,
    pub span: Span,
    pub from: f64,
    /// Sorted by rule.
    pub policies: Vec<(RuleId, Policy)>,
    /// `None` allows them all.
    pub patterns: Option<Vec<PatternId>>,
    pub copies: Option<u32>,
    pub distinct: bool,
}

impl Budget {
    /// The place of the tier for this value of the attribute. The first also covers all below it.
    pub fn tier_for(&self, value: f64) -> usize {
        self.tiers.iter().rposition(|tier| tier.from <= value).unwrap_or(0)
    }
}

impl Model {
    /// The tier at this place in the budget. Without a budget, the only "tier" is `None`.
    pub fn tier(&self, tier: Option<usize>) -> Option<&Tier> {
        Some(&self.budget.as_ref()?.tiers[tier?])
    }

    /// The policy for the `*` and `+` in `rule`, which may be an inline one.
    pub fn policy(&self, rule: RuleId, tier: Option<usize>) -> Policy {
        let owner = self.owner(rule);
        let overridden = self.tier(tier).and_then(|tier| {
            let place = tier.policies.binary_search_by_key(&owner, |&(rule, _)| rule).ok()?;
            Some(tier.policies[place].1)
        });
        overridden.or(self.rules[owner].policy).unwrap_or(Policy::DEFAULT)
    }

    /// Those of `patterns` that the tier allows, each with the counts that it, `count` and the
    /// tier's `copies` all admit. Patterns that are left with no count are left out.
    pub fn layouts(
        &self,
        patterns: impl IntoIterator<Item = PatternId>,
        count: Option<(u32, u32)>,
        tier: Option<usize>,
    ) -> Vec<(PatternId, Counts)> {
        let tier = self.tier(tier);
        let allowed = tier.and_then(|tier| tier.patterns.as_ref());
        let (least, most) = count.unwrap_or((1, u32::MAX));
        let most = most.min(tier.and_then(|tier| tier.copies).unwrap_or(u32::MAX));
        patterns
            .into_iter()
            .filter(|pattern| allowed.is_none_or(|allowed| allowed.contains(pattern)))
            .map(|pattern| (pattern, self.patterns[pattern].counts.within(least, most)))
            .filter(|(_, counts)| !counts.is_empty())
            .collect()
    }
}
