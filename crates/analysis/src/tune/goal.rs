//! Turns each `expect` into a target range for tuning, and measures a pack against those targets.

use super::fit::TargetRange;
use crate::{Workers, affordable, measure_claims, solved_chance, solved_mean};
use rulesmith_base::Error;
use rulesmith_model::Expectation;
use rulesmith_runtime::tables::context_of;
use rulesmith_runtime::{Context, Pack, Seed};
use std::ops::RangeInclusive;

const SAMPLES: RangeInclusive<f64> = 8_000.0..=200_000.0;

pub(super) struct Goal {
    /// Its place among the pack's expectations.
    pub claim: usize,
    range: [f64; 2],
    is_mean: bool,
    context: Context,
    samples: u64,
    /// Whether its samples are far fewer than its range calls for.
    is_noisy: bool,
}

impl Goal {
    /// One for each claim that weights can move. No weight rules anything out, so `always` and `never` aren't.
    pub fn all(pack: &Pack, base: &Context, workers: Workers) -> Result<Vec<Goal>, Error> {
        let claims = pack.model().expectations.iter().enumerate();
        let movable = claims.filter(|(_, claim)| claim.is_mean || (claim.share.1 > 0.0 && claim.share.0 < 1.0));
        movable.map(|(place, claim)| Goal::new(pack, place, claim, base, workers)).collect()
    }

    fn new(pack: &Pack, place: usize, claim: &Expectation, base: &Context, workers: Workers) -> Result<Goal, Error> {
        let context = context_of(pack.model(), claim, base);
        let (generator, (low, high)) = (pack.generator(&context)?, claim.share);
        let variance = if claim.is_mean {
            let pilot = affordable(&generator, &claim.condition.expr, 1_000);
            measure_claims(&generator, &[claim], &seed(), 0..pilot, workers)?[0].moments.variance()
        } else {
            low.midpoint(high) * (1.0 - low.midpoint(high))
        };
        // Enough that the range is twenty-four standard errors wide.
        let wanted = 576.0 * variance / (high - low).powi(2);
        let count = wanted.max(*SAMPLES.start()).min(*SAMPLES.end());
        let samples = affordable(&generator, &claim.condition.expr, count as u64);
        let solve = if claim.is_mean { solved_mean } else { solved_chance };
        let is_noisy = wanted > 4.0 * samples as f64 && solve(&generator, &claim.condition.expr).is_none();
        Ok(Goal { claim: place, range: [low, high], is_mean: claim.is_mean, context, samples, is_noisy })
    }

    /// The range less `margin` of its width at each end. An end that can't be passed needs none.
    pub fn target_range(&self, margin: f64) -> TargetRange {
        let [low, high] = self.range;
        // A noisy figure that seems well inside may lie at an end, so it is aimed nearer the middle.
        let margin = if self.is_noisy { (2.2 * margin).min(0.48) } else { margin };
        let inset = if low == high { -1e-3 * low.abs().max(1e-9) } else { margin * (high - low) };
        let is_open = |end: f64| !self.is_mean && (end == 0.0 || end == 1.0);
        let ends = [(low, inset, f64::MIN), (high, -inset, f64::MAX)];
        ends.map(|(end, inset, open)| if is_open(end) { open } else { self.scaled(end + inset) })
    }

    /// The figure on a log or logit scale where possible, on which it is about linear in the log of a weight.
    pub fn scaled(&self, figure: f64) -> f64 {
        let [low, high] = self.range;
        match self.is_mean {
            true if low > 0.0 => figure.max(1e-6 * low).ln(),
            true => figure / (high - low).max(1e-3 * high.abs()).max(1e-9),
            false => figure.max(1e-300).ln() - (1.0 - figure).max(1e-16).ln(),
        }
    }
}

fn seed() -> Seed {
    Seed::new("tune")
}

/// Each goal's share or mean, and whether that is exact. Goals of one context share its samples.
pub(super) fn figures(
    pack: &Pack,
    goals: &[Goal],
    is_rough: bool,
    workers: Workers,
) -> Result<Vec<(f64, bool)>, Error> {
    let claim = |of: usize| &pack.model().expectations[goals[of].claim];
    let mut figures: Vec<Option<(f64, bool)>> = vec![None; goals.len()];
    while let Some(first) = figures.iter().position(Option::is_none) {
        let generator = pack.generator(&goals[first].context)?;
        let mut sampled: Vec<usize> =
            (0..goals.len()).filter(|&of| goals[of].context == goals[first].context).collect();
        sampled.retain(|&of| {
            let solve = if goals[of].is_mean { solved_mean } else { solved_chance };
            figures[of] = solve(&generator, &claim(of).condition.expr).map(|figure| (figure, true));
            figures[of].is_none()
        });
        let Some(most) = sampled.iter().map(|&of| goals[of].samples).max() else { continue };
        let claims: Vec<_> = sampled.iter().map(|&of| claim(of)).collect();
        let count = if is_rough { most.div_ceil(4) } else { most };
        for (&of, tally) in sampled.iter().zip(measure_claims(&generator, &claims, &seed(), 0..count, workers)?) {
            // Adding half a hit and half a miss keeps the logit finite.
            let share = (tally.share.hits as f64 + 0.5) / (tally.share.of as f64 + 1.0);
            figures[of] = Some((if goals[of].is_mean { tally.moments.mean().value } else { share }, false));
        }
    }
    Ok(figures.into_iter().flatten().collect())
}
