//! The joint distribution of a few counts, each of which stops at a cap.

use super::super::repetition::Repetition;
use rustc_hash::FxHashMap;

/// One count in each field of bits.
pub(super) type Tally = u128;

/// Tallies with their chances, in order. Only sums and products of chances are ever taken, so a
/// tiny chance keeps all its digits.
pub(super) type Tallies = Vec<(Tally, f64)>;

/// Arithmetic on [`Tallies`]. Whatever gives `None` has run out of steps.
pub(super) struct Counter {
    /// Each count's first bit, mask and cap.
    fields: Vec<(u32, Tally, Tally)>,
    steps_left: usize,
}

pub(super) fn nothing() -> Tallies {
    vec![(0, 1.0)]
}

impl Counter {
    /// About a second's work.
    const MOST_STEPS: usize = 40_000_000;

    pub fn new(caps: impl Iterator<Item = u32>) -> Option<Counter> {
        let (mut fields, mut first) = (Vec::new(), 0);
        for cap in caps {
            let bits = cap.ilog2() + 1;
            fields.push((first, (1 << bits) - 1, cap.into()));
            first += bits;
        }
        (first <= Tally::BITS).then_some(Counter { fields, steps_left: Counter::MOST_STEPS })
    }

    fn spend(&mut self, steps: usize) -> Option<()> {
        self.steps_left = self.steps_left.checked_sub(steps)?;
        Some(())
    }

    /// The tally of a single thing for one count.
    pub fn one(&self, place: usize) -> Tally {
        1 << self.fields[place].0
    }

    pub fn counts(&self, tally: Tally) -> impl Iterator<Item = u32> {
        self.fields.iter().map(move |&(first, mask, _)| (tally >> first & mask) as u32)
    }

    fn each_field(&self, count: impl Fn(&dyn Fn(Tally) -> Tally) -> Tally) -> Tally {
        let field = |&(first, mask, cap): &(u32, Tally, Tally)| count(&|tally| tally >> first & mask).min(cap) << first;
        self.fields.iter().map(field).sum()
    }

    /// Adds up the chances of equal tallies.
    pub fn gathered(&mut self, all: impl IntoIterator<Item = (Tally, f64)>) -> Option<Tallies> {
        let mut sums: FxHashMap<Tally, f64> = FxHashMap::default();
        for (tally, chance) in all {
            self.spend(1)?;
            *sums.entry(tally).or_default() += chance;
        }
        let mut tallies: Tallies = sums.into_iter().filter(|&(_, chance)| chance > 0.0).collect();
        tallies.sort_unstable_by_key(|&(tally, _)| tally);
        self.spend(8).map(|()| tallies)
    }

    /// The sum of two independent draws.
    pub fn both(&mut self, first: &Tallies, second: &Tallies) -> Option<Tallies> {
        self.spend(first.len() * second.len())?;
        let adder = Counter { fields: self.fields.clone(), steps_left: 0 };
        let sum = |a: Tally, b: Tally| adder.each_field(|count| count(a) + count(b));
        self.gathered(first.iter().flat_map(|&(a, p)| second.iter().map(move |&(b, q)| (sum(a, b), p * q))))
    }

    /// The sum of as many independent draws as a repetition makes.
    pub fn repeated(&mut self, once: &Tallies, times: Repetition) -> Option<Tallies> {
        let mut sum = nothing();
        for bit in (0..u32::BITS - times.min.leading_zeros()).rev() {
            sum = self.both(&sum, &sum)?;
            if times.min >> bit & 1 == 1 {
                sum = self.both(&sum, once)?;
            }
        }
        let (mut all, mut reached) = (Vec::new(), 1.0);
        for count in times.min..times.max {
            let left = f64::from(times.max - count);
            let goes_on = times.more.unwrap_or(left / (left + 1.0));
            all.extend(scaled(&sum, reached * times.more.map_or(1.0 / (left + 1.0), |more| 1.0 - more)));
            reached *= goes_on;
            if reached < 1e-200 {
                break;
            }
            sum = self.both(&sum, once)?;
            if all.len() > 1 << 16 {
                all = self.gathered(all)?;
            }
        }
        self.gathered(all.into_iter().chain(scaled(&sum, reached)))
    }

    /// One draw, copied one of these numbers of times, each with its chance.
    pub fn copied(&mut self, once: &Tallies, copies: impl Iterator<Item = (u32, f64)>) -> Option<Tallies> {
        let scaler = Counter { fields: self.fields.clone(), steps_left: 0 };
        let times = |tally: Tally, copies: u32| scaler.each_field(|count| count(tally) * Tally::from(copies));
        self.gathered(copies.flat_map(|(copies, p)| once.iter().map(move |&(tally, q)| (times(tally, copies), p * q))))
    }
}

pub(super) fn scaled(tallies: &Tallies, by: f64) -> impl Iterator<Item = (Tally, f64)> {
    tallies.iter().map(move |&(tally, chance)| (tally, chance * by))
}
