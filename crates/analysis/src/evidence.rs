//! The solved or sampled evidence for one `expect` (a *claim*), and whether it decides the claim.

use super::expect::{COSTLY, Tally};
use super::figures::{amount, grouped, one_line};
use super::rare::Unseen;
use super::stats::Share;
use super::{Line, Overrides, VerdictReport, solve, solved_chance, solved_mean, written};
use rulesmith_model::Expectation;
use rulesmith_runtime::Generator;

/// Standard errors on each side of a 99.99% interval. It is wide because a claim is tested several times as samples
/// accumulate, and a pack holds many claims.
const Z: f64 = 3.89;
/// How far past the end of a range a solved figure may lie by rounding, as a share of that end.
const ROUNDING: f64 = 1e-8;
/// A mean needs this many values, and a rare value this many sightings, before their scatter is trusted.
const ENOUGH_SIGHTINGS: u64 = 100;

/// The samples for the claims of one context.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    pub allowed: u64,
    /// What a mean, an `always` or a `never` needs, since one rare sample can overturn it. It may be more than is allowed.
    pub thorough: u64,
    /// Whether costly samples made `allowed` less than was asked for.
    pub is_cut: bool,
    /// The cost of one sample in steps, or [`COSTLY`] if that is more.
    pub steps: u64,
}

/// What is known of one claim.
pub(super) struct Evidence<'a> {
    pub claim: &'a Expectation,
    exact: Option<f64>,
    pub tally: Tally,
    pub unseen: Unseen,
}

/// Whether it is `always` or `never`.
fn is_absolute(claim: &Expectation) -> bool {
    !claim.is_mean && (claim.share.1 == 0.0 || claim.share.0 == 1.0)
}

impl<'a> Evidence<'a> {
    pub fn solved(generator: &Generator, claim: &'a Expectation) -> Self {
        let expr = &claim.condition.expr;
        let certain = || generator.model().with_room(|| solve::certain_chance(&generator.0, expr));
        let exact = if claim.is_mean {
            solved_mean(generator, expr)
        } else {
            solved_chance(generator, expr).or_else(|| is_absolute(claim).then(certain)?)
        };
        Evidence { claim, exact, tally: Tally::default(), unseen: Unseen::default() }
    }

    fn figure(&self) -> f64 {
        self.exact.unwrap_or(if self.claim.is_mean {
            self.tally.moments.mean().value
        } else {
            self.tally.share.value()
        })
    }

    /// Whether to search for rare cases (see `rare.rs`), which the verdict would otherwise assume away.
    pub fn needs_search(&self, budget: Budget) -> bool {
        let is_unrefuted = is_absolute(self.claim) && self.figure() == self.claim.share.0;
        let has_mean = self.claim.is_mean && self.tally.share.hits > 0;
        self.exact.is_none() && self.tally.share.of >= budget.thorough && (has_mean || is_unrefuted)
    }

    /// The 99.99% interval, as it would be with `times` as many samples like these.
    fn interval(&self, times: u64) -> [f64; 2] {
        let share = Share { hits: self.tally.share.hits * times, of: self.tally.share.of * times };
        if self.exact.is_some() || (self.claim.is_mean && share.hits == 0) {
            return [self.figure(); 2];
        } else if !self.claim.is_mean {
            return share.interval(Z);
        }
        let (mean, extremes) = (self.tally.moments.mean(), self.tally.extremes);
        let is_seen = times > 1 && self.unseen.chance * share.of as f64 >= ENOUGH_SIGHTINGS as f64;
        [0, 1].map(|side| {
            // As in Wilson's interval, an extreme that was seen only a few times may be commoner than it seems.
            let reach = (extremes[side] - mean.value).abs();
            let seen = Z * mean.error / (times as f64).sqrt() + reach * Z * Z / (2.0 * share.hits as f64);
            // The search gives only a rough figure, so it is allowed for four times over.
            let unseen = if is_seen { 0.0 } else { 4.0 * self.unseen.shifts[side] / share.value() };
            mean.value + [-1.0, 1.0][side] * (seen.min(reach) + unseen)
        })
    }

    /// Whether the claim holds, if that is decided, or would be with `times` as many samples like these.
    pub fn decision(&self, budget: Budget, times: u64) -> Option<bool> {
        let ((least, most), [low, high], share) = (self.claim.share, self.interval(times), self.tally.share);
        let is_thorough = share.of * times >= budget.thorough;
        if is_absolute(self.claim) {
            let holds = self.figure() == least && self.unseen.example.is_none();
            return (self.exact.is_some() || !holds || is_thorough).then_some(holds);
        }
        if self.claim.is_mean && self.exact.is_none() {
            let has_enough = share.hits * times >= ENOUGH_SIGHTINGS.min(budget.thorough).max(1);
            if !is_thorough || !has_enough {
                return (share.hits == 0 && is_thorough).then_some(false);
            }
        }
        let (least, most) = (least - ROUNDING * least.abs(), most + ROUNDING * most.abs());
        let is_within = least <= low && high <= most;
        (is_within || high < least || low > most).then_some(is_within)
    }

    pub fn verdict(&self, generator: &Generator, budget: Budget) -> VerdictReport {
        let (claim, share, setting) = (self.claim, self.tally.share, generator.setting());
        let ((least, most), [low, high], decision) = (claim.share, self.interval(1), self.decision(budget, 1));
        let (culture, phase, _) = super::context_names(generator.model(), setting);
        let Line { file, line } = Line::of(generator.pack().sources(), claim.label.span);
        let has_example = decision == Some(false) && !claim.is_mean && self.unseen.example.is_none();
        let mut report = VerdictReport {
            label: claim.label.name.clone(),
            passed: decision == Some(true),
            decided: decision.is_some(),
            exact: self.exact.is_some(),
            borderline: decision.is_none() && !is_absolute(claim) && (low < least || high > most),
            cut_short: decision.is_none() && budget.is_cut,
            culture: culture.map(str::to_owned),
            phase: phase.map(str::to_owned),
            overrides: Overrides::of(generator.model(), setting),
            expected: [least, most],
            share: share.value(),
            mean: claim.is_mean.then(|| self.figure()),
            chance: self.exact.filter(|_| !claim.is_mean),
            interval: [low, high],
            count: share.hits,
            samples: share.of,
            example: self.tally.first[usize::from(self.figure() > most)].filter(|_| has_example),
            notes: Vec::new(),
            file: file.to_owned(),
            line,
        };
        if !report.passed {
            let advice = decision.is_none().then(|| self.advice(&report, budget));
            report.notes = self.rare_case(generator).into_iter().chain(advice).collect();
        }
        report
    }

    /// What only the search among rare alternatives found, if it bears on the verdict.
    fn rare_case(&self, generator: &Generator) -> Option<String> {
        let [low, high] = self.interval(1);
        let matters = is_absolute(self.claim) || self.unseen.shifts.iter().any(|shift| 40.0 * shift > high - low);
        let (found, sources) = (self.unseen.example.filter(|_| matters)?, generator.pack().sources());
        let what = match found.value {
            value if self.claim.is_mean => format!("has the value {}", amount(value)),
            0.0 => "doesn't meet the condition".to_owned(),
            _ => "meets the condition".to_owned(),
        };
        let cause = found.pick.map(|pick| {
            let Line { file, line } = Line::of(sources, generator.model().alternatives[pick].span);
            format!("; it picks `{}` at {file}:{line}", one_line(written(generator.model(), sources, pick)))
        });
        Some(format!("a sample too rare to be among these {what}{}", cause.unwrap_or_default()))
    }

    /// What would decide it.
    fn advice(&self, report: &VerdictReport, budget: Budget) -> String {
        let mut tries = (1..32).map(|power| 1 << power).take_while(|times| times * report.samples <= 1 << 32);
        let count = tries.find(|&times| self.decision(budget, times).is_some()).map(|times| {
            // More samples will move the figure, so there is room to spare.
            let count = (2 * times * report.samples).saturating_mul(budget.steps) / COSTLY;
            count.next_multiple_of(10_u64.pow(count.max(1).ilog10()))
        });
        let cause = match report.cut_short {
            true => format!("samples are so costly that it was cut short at {}", grouped(report.samples)),
            false if report.borderline => "the interval reaches both inside and outside the claim".to_owned(),
            false => "too few samples have a value".to_owned(),
        };
        let [low, high] = report.interval.map(|end| report.shown(end));
        let wider = format!("a claim that takes in {low}..{high}");
        match count {
            Some(count) if report.borderline && !report.cut_short => {
                format!("{cause}; `-n {count}` would probably decide it, and so would {wider}")
            }
            Some(count) => format!("{cause}; `-n {count}` would probably decide it"),
            None => format!("{cause}; more samples are unlikely to decide it, but {wider} would hold"),
        }
    }
}
