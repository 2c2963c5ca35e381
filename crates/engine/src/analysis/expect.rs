//! Checks a pack's `expect` declarations, sampling until each is decided.

use super::figures::{grouped, percent};
use super::stats::Share;
use super::{Line, Workers};
use crate::context::ContextData;
use crate::expr::Val;
use crate::generate::GeneratorExt;
use crate::model::{Expectation, Model};
use crate::pack::PackExt;
use crate::{Context, Error, Generator, Pack, Sample, Seed};
use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

/// Standard errors on each side of a 99.99% interval. It is wide because a claim gets several
/// looks, and a pack holds many claims.
const Z: f64 = 3.89;
const FIRST_LOOK: u64 = 1_000;

/// How a pack is tested.
pub struct Testing<'a> {
    pub seed: Seed,
    /// No claim gets more samples than this. `always` and `never` get a quarter of it.
    pub most: u64,
    /// What a claim's `for` doesn't say.
    pub context: Context,
    pub workers: Workers<'a>,
}

impl Testing<'_> {
    pub const SEED: &'static str = "test";
    pub const MOST: u64 = 256_000;

    /// The verdicts, in source order.
    pub fn run(&self, pack: &Pack) -> Result<Vec<VerdictReport>, Error> {
        let model = pack.model();
        let mut by_context: BTreeMap<_, Vec<&Expectation>> = BTreeMap::new();
        for claim in &model.expectations {
            let phase = claim.culture.and_then(|_| claim.phase.filter(|&phase| phase > 0));
            by_context.entry((claim.culture, phase)).or_default().push(claim);
        }
        let mut verdicts = Vec::new();
        for claims in by_context.into_values() {
            let generator = pack.generator(&self.context_of(model, claims[0]))?;
            for (claim, count) in claims.iter().zip(self.measure(&generator, &claims)?) {
                verdicts.push((claim.label.span, VerdictReport::new(&generator, claim, count)));
            }
        }
        verdicts.sort_by_key(|&(span, _)| span);
        Ok(verdicts.into_iter().map(|(_, verdict)| verdict).collect())
    }

    fn context_of(&self, model: &Model, claim: &Expectation) -> Context {
        let Some(culture) = claim.culture.map(|culture| &model.cultures[culture]) else { return self.context.clone() };
        let phase = claim.phase.map(|phase| culture.phases[phase].name.clone());
        Context(ContextData { culture: Some(culture.name.clone()), phase, ..self.context.0.clone() })
    }

    /// The claims of one context share its samples, and each drops out once it is decided.
    fn measure(&self, generator: &Generator, claims: &[&Expectation]) -> Result<Vec<Count>, Error> {
        let mut counts = vec![Count::default(); claims.len()];
        let mut open: Vec<usize> = (0..claims.len()).collect();
        let (seed, mut look) = (&self.seed, 0..FIRST_LOOK.min(self.most));
        while !open.is_empty() && !look.is_empty() {
            let work = |batch: Range<u64>| {
                let (mut counts, mut sample) = (vec![Count::default(); open.len()], Sample::default());
                for index in batch {
                    generator.sample_into(seed, index, &mut sample)?;
                    for (count, &claim) in counts.iter_mut().zip(&open) {
                        let holds = generator.evaluate(&claims[claim].condition.expr, &mut sample, &[])? == Val::TRUE;
                        count.merge(Count::of(holds, index));
                    }
                }
                Ok(counts)
            };
            self.workers.fold(look.clone(), work, |batch| {
                open.iter().zip(batch).for_each(|(&claim, count)| counts[claim].merge(count));
            })?;
            open.retain(|&claim| !self.is_decided(claims[claim].share, counts[claim].share));
            look = look.end..look.end.saturating_mul(4).min(self.most);
        }
        Ok(counts)
    }

    fn is_decided(&self, (least, most): (f64, f64), share: Share) -> bool {
        let [low, high] = share.interval(Z);
        let is_absolute = most == 0.0 || least == 1.0;
        high < least || low > most || (least <= low && high <= most) || (is_absolute && share.of >= self.most / 4)
    }
}

#[derive(Clone, Copy, Default)]
struct Count {
    share: Share,
    /// The first sample for which the condition is false, and the first for which it is true.
    first: [Option<u64>; 2],
}

impl Count {
    fn of(holds: bool, index: u64) -> Count {
        Count { share: Share { hits: holds.into(), of: 1 }, first: [!holds, holds].map(|is| is.then_some(index)) }
    }

    fn merge(&mut self, later: Count) {
        self.share = Share { hits: self.share.hits + later.share.hits, of: self.share.of + later.share.of };
        self.first = [0, 1].map(|side| self.first[side].or(later.first[side]));
    }
}

/// Whether one `expect` declaration holds, with the share that was measured.
///
/// It serialises to the objects of `rulesmith test --format json`, and displays as one line.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Verdict(VerdictReport);

impl Verdict {
    /// Whether the samples bear the claim out.
    pub fn passed(&self) -> bool {
        self.0.passed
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
    /// It passed with an interval that reaches outside the claim.
    pub borderline: bool,
    pub culture: Option<String>,
    pub phase: Option<String>,
    pub expected: [f64; 2],
    pub share: f64,
    pub interval: [f64; 2],
    pub count: u64,
    pub samples: u64,
    /// The index of a sample on the side that a failed claim has too many of.
    pub example: Option<u64>,
    pub file: String,
    pub line: usize,
}

impl VerdictReport {
    fn new(generator: &Generator, claim: &Expectation, count: Count) -> VerdictReport {
        let ((least, most), share, setting) = (claim.share, count.share, &generator.0.setting);
        let [low, high] = share.interval(Z);
        // Chance gets the benefit of the doubt at the ends of a range, but "sometimes" must be seen.
        let may_hold = low <= most && least <= high && (1..share.of).contains(&share.hits);
        let passed = (least..=most).contains(&share.value()) || may_hold;
        let (culture, phase, _) = super::context_names(generator.model(), setting);
        let Line { file, line } = Line::of(generator.pack().sources(), claim.label.span);
        VerdictReport {
            label: claim.label.name.clone(),
            passed,
            borderline: passed && most > 0.0 && least < 1.0 && (low < least || high > most),
            culture: culture.map(str::to_owned),
            phase: phase.map(str::to_owned),
            expected: [least, most],
            share: share.value(),
            interval: [low, high],
            count: share.hits,
            samples: share.of,
            example: count.first[usize::from(share.value() > most)].filter(|_| !passed),
            file: file.to_owned(),
            line,
        }
    }

    /// The claim, as in `5%..20%` or `never`.
    pub fn claim(&self) -> String {
        // Twelve digits undo the division by 100.
        let [least, most] = self.expected.map(|share| super::figures::amount_with(share * 100.0, 9));
        match self.expected {
            [_, 0.0] => "never".to_owned(),
            [1.0, _] => "always".to_owned(),
            _ => format!("{least}%..{most}%"),
        }
    }

    /// What was measured, with its interval.
    pub fn measured(&self) -> String {
        let ([low, high], [count, samples]) = (self.interval.map(percent), [self.count, self.samples].map(grouped));
        format!("{} ({count} of {samples} samples; 99.99% interval {low}..{high})", percent(self.share))
    }
}

impl fmt::Display for VerdictReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = rulesmith_syntax::wording::printable(&self.label);
        write!(f, "{label}: expected {}, measured {}", self.claim(), self.measured())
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
