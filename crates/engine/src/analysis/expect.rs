//! Checks a pack's `expect` declarations, sampling until each is decided.

use super::chance::steps_of_a_sample;
use super::stats::{Moments, Share};
use super::{Line, Overrides, Verdict, VerdictReport, Workers, solved_chance};
use crate::expr::Val;
use crate::generate::GeneratorExt;
use crate::model::Expectation;
use crate::pack::PackExt;
use crate::tables::context_of;
use crate::{Context, Error, Generator, Pack, Sample, Seed};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// Standard errors on each side of a 99.99% interval. It is wide because a claim gets several
/// looks, and a pack holds many claims.
const Z: f64 = 3.89;
const FIRST_LOOK: u64 = 1_000;
/// Samples that take more steps than this are fewer in proportion.
const COSTLY: u64 = 800;

/// How a pack is tested.
pub struct Testing<'a> {
    pub seed: Seed,
    /// No claim gets more samples than this. `always` and `never` get a quarter of it.
    pub most: u64,
    /// What a claim's `for` and `with` don't say.
    pub context: Context,
    pub workers: Workers<'a>,
}

impl Testing<'_> {
    pub const SEED: &'static str = "test";
    pub const MOST: u64 = 256_000;

    /// The verdicts, in source order.
    pub fn run(&self, pack: &Pack) -> Result<Vec<VerdictReport>, Error> {
        let mut by_context: FxHashMap<Context, Vec<&Expectation>> = FxHashMap::default();
        for claim in &pack.model().expectations {
            by_context.entry(context_of(pack.model(), claim, &self.context)).or_default().push(claim);
        }
        let mut by_context = Vec::from_iter(by_context);
        by_context.sort_by_key(|(_, claims)| claims[0].label.span);
        let mut verdicts = Vec::new();
        for (context, claims) in by_context {
            let generator = pack.generator(&context)?;
            for (claim, tally) in claims.iter().zip(self.measure(&generator, &claims)?) {
                let cut_short = tally.share.of < self.most && !is_decided(claim, tally, self.most);
                verdicts.push((claim.label.span, VerdictReport { cut_short, ..verdict(&generator, claim, tally) }));
            }
        }
        verdicts.sort_by_key(|&(span, _)| span);
        Ok(verdicts.into_iter().map(|(_, verdict)| verdict).collect())
    }

    /// The claims of one context share its samples, and each drops out once it is decided.
    fn measure(&self, generator: &Generator, claims: &[&Expectation]) -> Result<Vec<Tally>, Error> {
        let mut tallies = vec![Tally::default(); claims.len()];
        let mut open: Vec<usize> = (0..claims.len()).collect();
        let most = self.affordable(generator, claims);
        let mut look = 0..FIRST_LOOK.min(most);
        while !open.is_empty() && !look.is_empty() {
            let undecided: Vec<&Expectation> = open.iter().map(|&claim| claims[claim]).collect();
            let more = measure_claims(generator, &undecided, &self.seed, look.clone(), self.workers)?;
            open.iter().zip(more).for_each(|(&claim, more)| tallies[claim].merge(more));
            open.retain(|&claim| !is_decided(claims[claim], tallies[claim], most));
            look = look.end..look.end.saturating_mul(4).min(most);
        }
        Ok(tallies)
    }

    /// It counts steps and not time, so every machine gives the same verdicts.
    fn affordable(&self, generator: &Generator, claims: &[&Expectation]) -> u64 {
        let conditions: Vec<_> = claims.iter().map(|claim| &claim.condition.expr).collect();
        let steps = steps_of_a_sample(generator, &conditions).unwrap_or(0).max(COSTLY);
        (self.most.max(Self::MOST).saturating_mul(COSTLY) / steps).max(4).min(self.most)
    }
}

/// `allowed` is the most samples that the claim may get.
fn is_decided(claim: &Expectation, tally: Tally, allowed: u64) -> bool {
    let ((least, most), [low, high]) = (claim.share, tally.interval(claim));
    let has_had_a_quarter = tally.share.of >= allowed / 4;
    let is_clear = high < least || low > most || (least <= low && high <= most);
    match claim.is_mean {
        // A rare jackpot may carry a mean, and is seen only in many samples.
        true => is_clear && has_had_a_quarter,
        false => is_clear || ((most == 0.0 || least == 1.0) && has_had_a_quarter),
    }
}

/// What some samples say of each of these claims.
pub fn measure_claims(
    generator: &Generator,
    claims: &[&Expectation],
    seed: &Seed,
    indices: Range<u64>,
    workers: Workers,
) -> Result<Vec<Tally>, Error> {
    let work = |batch: Range<u64>| {
        let (mut tallies, mut sample) = (vec![Tally::default(); claims.len()], Sample::default());
        for index in batch {
            generator.sample_into(seed, index, &mut sample)?;
            for (tally, claim) in tallies.iter_mut().zip(claims) {
                tally.merge(Tally::of(generator.evaluate(&claim.condition.expr, &mut sample, &[])?, index));
            }
        }
        Ok(tallies)
    };
    let mut tallies = vec![Tally::default(); claims.len()];
    workers.fold(indices, work, |batch| tallies.iter_mut().zip(batch).for_each(|(tally, more)| tally.merge(more)))?;
    Ok(tallies)
}

#[derive(Clone, Copy, Default)]
pub struct Tally {
    /// The samples for which the condition is true, or which have a number.
    pub share: Share,
    pub moments: Moments,
    /// The first sample that isn't among those, and the first that is.
    first: [Option<u64>; 2],
}

impl Tally {
    fn of(value: Val, index: u64) -> Tally {
        let holds = value == Val::TRUE || value.as_number().is_some();
        Tally {
            share: Share { hits: holds.into(), of: 1 },
            moments: value.as_number().map(Moments::of).unwrap_or_default(),
            first: [!holds, holds].map(|is| is.then_some(index)),
        }
    }

    fn merge(&mut self, later: Tally) {
        self.share = self.share + later.share;
        self.moments.merge(later.moments);
        self.first = [0, 1].map(|side| self.first[side].or(later.first[side]));
    }

    fn interval(&self, claim: &Expectation) -> [f64; 2] {
        let mean = self.moments.mean();
        if claim.is_mean { [-Z, Z].map(|errors| mean.value + errors * mean.error) } else { self.share.interval(Z) }
    }
}

fn verdict(generator: &Generator, claim: &Expectation, tally: Tally) -> VerdictReport {
    let ((least, most), share, setting) = (claim.share, tally.share, generator.setting());
    let ([low, high], is_within) = (tally.interval(claim), |figure: f64| (least..=most).contains(&figure));
    let (overlaps, is_range) = (low <= most && least <= high, claim.is_mean || (most > 0.0 && least < 1.0));
    let mean = claim.is_mean.then(|| tally.moments.mean().value);
    // Chance gets the benefit of the doubt at the ends of a range, but "sometimes" must be seen or solved.
    let is_seen = if claim.is_mean { share.hits > 0 } else { (1..share.of).contains(&share.hits) };
    let needs_solving = !claim.is_mean && !is_seen && is_range && overlaps && !is_within(share.value());
    let chance = needs_solving.then(|| solved_chance(generator, &claim.condition.expr)).flatten();
    let passed = (overlaps && is_seen) || (!claim.is_mean && is_within(chance.unwrap_or(share.value())));
    let (culture, phase, _) = super::context_names(generator.model(), setting);
    let Line { file, line } = Line::of(generator.pack().sources(), claim.label.span);
    VerdictReport {
        label: claim.label.name.clone(),
        passed,
        borderline: passed && is_range && chance.is_none() && (low < least || high > most),
        cut_short: false,
        culture: culture.map(str::to_owned),
        phase: phase.map(str::to_owned),
        overrides: Overrides::of(generator.model(), setting),
        expected: [least, most],
        share: share.value(),
        mean,
        chance,
        interval: [low, high],
        count: share.hits,
        samples: share.of,
        example: tally.first[usize::from(share.value() > most)].filter(|_| !passed && !claim.is_mean),
        file: file.to_owned(),
        line,
    }
}

impl Pack {
    /// Checks each `expect` declaration as `rulesmith test` does, on the calling thread.
    ///
    /// # Errors
    /// If a sample can't be drawn in the context of some claim.
    pub fn test(&self) -> Result<Vec<Verdict>, Error> {
        let seed = Seed::new(Testing::SEED);
        let testing = Testing { seed, most: Testing::MOST, context: Context::new(), workers: Workers::ALONE };
        Ok(testing.run(self)?.into_iter().map(Verdict).collect())
    }
}
