//! The distribution of how often an item repeats.

#[derive(Clone, Copy, Debug)]
pub(super) struct Repetition {
    pub min: u32,
    pub max: u32,
    /// The chance of each one past the minimum. Without it, every count is as likely.
    pub more: Option<f64>,
}

/// Means over the count `N`, for an item that yields no part with chance `e`. Iteration `k` has
/// `k` before it, and `r = N − 1 − k` after it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Moments {
    /// `N`
    pub count: f64,
    /// `e^N`: none has a part.
    pub all_bare: f64,
    /// `Σ e^k`: the iterations with no part before them, which is also those with none after.
    pub leading: f64,
    /// `N e^(N−1)`: the iterations with no part on either side.
    pub lone: f64,
    /// `Σ (1 + e + … + e^(r−1))`: the ordered pairs of iterations with no part between them.
    pub pairs: f64,
    /// Those pairs that have no part before them either.
    pub leading_pairs: f64,
}

impl Repetition {
    pub const ONCE: Repetition = Repetition { min: 1, max: 1, more: None };

    pub fn mean(&self) -> f64 {
        rulesmith_model::mean_count(self.min, self.max, self.more)
    }

    pub fn moments(&self, bare: f64) -> Moments {
        let (mut means, mut at) = (Moments::default(), Moments { all_bare: 1.0, ..Moments::default() });
        // The chance that the count gets this far.
        let mut reached = 1.0;
        for count in 0..=self.max {
            let stops = match self.more {
                _ if count < self.min => 0.0,
                Some(more) if count < self.max => 1.0 - more,
                _ => 1.0 / (f64::from(self.max - count) + 1.0),
            };
            let chance = reached * stops;
            means.count += chance * at.count;
            means.all_bare += chance * at.all_bare;
            means.leading += chance * at.leading;
            means.lone += chance * at.lone;
            means.pairs += chance * at.pairs;
            means.leading_pairs += chance * at.leading_pairs;
            reached -= chance;
            if reached < 1e-18 {
                break;
            }
            at = Moments {
                count: at.count + 1.0,
                all_bare: at.all_bare * bare,
                leading: at.leading + at.all_bare,
                lone: (at.count + 1.0) * at.all_bare,
                pairs: at.pairs + at.leading,
                leading_pairs: at.leading_pairs + at.lone,
            };
        }
        means
    }
}
