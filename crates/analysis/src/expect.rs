//! Checks a pack's `expect` declarations: by an exact figure where there is one, and else by sampling until each is decided.

use super::chance::steps_of_a_sample;
use super::evidence::{Budget, Evidence};
use super::stats::{Moments, Share};
use super::{Verdict, VerdictReport, Workers, rare};
use rulesmith_base::Error;
use rulesmith_model::Expectation;
use rulesmith_model::expr::Val;
use rulesmith_runtime::tables::context_of;
use rulesmith_runtime::{Context, Generator, Pack, Sample, Seed};
use rustc_hash::FxHashMap;
use std::ops::Range;

const FIRST_BATCH: u64 = 1_000;
/// The number of samples is reduced in proportion where each takes more steps than this.
pub(super) const COSTLY: u64 = 800;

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
            let budget = self.budget(&generator, &claims);
            for evidence in self.gather(&generator, &claims, budget)? {
                verdicts.push((evidence.claim.label.span, evidence.verdict(&generator, budget)));
            }
        }
        verdicts.sort_by_key(|&(span, _)| span);
        Ok(verdicts.into_iter().map(|(_, verdict)| verdict).collect())
    }

    /// The claims of one context share its samples, and each drops out once it is decided.
    fn gather<'a>(
        &self,
        generator: &Generator,
        claims: &[&'a Expectation],
        budget: Budget,
    ) -> Result<Vec<Evidence<'a>>, Error> {
        let mut all: Vec<Evidence> = claims.iter().map(|claim| Evidence::solved(generator, claim)).collect();
        // Solved claims are sampled in the first round too, which finds an example and any error in drawing.
        let (mut open, mut look) = (Vec::from_iter(&mut all), 0..FIRST_BATCH.min(budget.allowed));
        while !open.is_empty() && !look.is_empty() {
            let claims: Vec<&Expectation> = open.iter().map(|evidence| evidence.claim).collect();
            let more = measure_claims(generator, &claims, &self.seed, look.clone(), self.workers)?;
            open.iter_mut().zip(more).for_each(|(evidence, more)| evidence.tally.merge(more));

            let searching: Vec<_> = open.iter_mut().filter(|evidence| evidence.needs_search(budget)).collect();
            let seen: Vec<_> = searching.iter().map(|evidence| (evidence.claim, evidence.tally.extremes)).collect();
            for (evidence, unseen) in searching.into_iter().zip(rare::search(generator, &seen, &self.seed, look.end)?) {
                evidence.unseen = unseen;
            }
            open.retain(|evidence| evidence.decision(budget, 1).is_none());
            look = look.end..look.end.saturating_mul(4).min(budget.allowed);
        }
        Ok(all)
    }

    /// It counts steps and not time, so every machine gives the same verdicts.
    fn budget(&self, generator: &Generator, claims: &[&Expectation]) -> Budget {
        let conditions: Vec<_> = claims.iter().map(|claim| &claim.condition.expr).collect();
        let steps = steps_of_a_sample(generator, &conditions).unwrap_or(0).max(COSTLY);
        let allowed = (self.most.max(Self::MOST).saturating_mul(COSTLY) / steps).max(4).min(self.most);
        Budget { allowed, thorough: allowed.max(self.most.min(Self::MOST)) / 4, is_cut: allowed < self.most, steps }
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
                tally.merge(Tally::of(claim, generator.evaluate(&claim.condition.expr, &mut sample, &[])?, index));
            }
        }
        Ok(tallies)
    };
    let mut tallies = vec![Tally::default(); claims.len()];
    workers.fold(indices, work, |batch| tallies.iter_mut().zip(batch).for_each(|(tally, more)| tally.merge(more)))?;
    Ok(tallies)
}

#[derive(Clone, Copy)]
pub struct Tally {
    /// The samples for which the condition is true, or which have a number.
    pub share: Share,
    pub moments: Moments,
    /// The least and the greatest number, with a truth as 0 or 1.
    pub(super) extremes: [f64; 2],
    /// The first sample that isn't among those, and the first that is.
    pub(super) first: [Option<u64>; 2],
}

const NO_EXTREMES: [f64; 2] = [f64::INFINITY, f64::NEG_INFINITY];

impl Default for Tally {
    fn default() -> Tally {
        Tally { share: Share::default(), moments: Moments::default(), extremes: NO_EXTREMES, first: [None; 2] }
    }
}

impl Tally {
    fn of(claim: &Expectation, value: Val, index: u64) -> Tally {
        let holds = value == Val::TRUE || value.as_number().is_some();
        Tally {
            share: Share { hits: holds.into(), of: 1 },
            moments: value.as_number().map(Moments::of).unwrap_or_default(),
            extremes: rare::number(claim, value).map_or(NO_EXTREMES, |number| [number; 2]),
            first: [!holds, holds].map(|is| is.then_some(index)),
        }
    }

    fn merge(&mut self, later: Tally) {
        self.share = self.share + later.share;
        self.moments.merge(later.moments);
        self.extremes = [self.extremes[0].min(later.extremes[0]), self.extremes[1].max(later.extremes[1])];
        self.first = [0, 1].map(|side| self.first[side].or(later.first[side]));
    }
}

/// Checks each `expect` declaration as `rulesmith test` does, on the calling thread.
pub fn test(pack: &Pack) -> Result<Vec<Verdict>, Error> {
    let seed = Seed::new(Testing::SEED);
    let testing = Testing { seed, most: Testing::MOST, context: Context::new(), workers: Workers::ALONE };
    Ok(testing.run(pack)?.into_iter().map(Verdict).collect())
}
