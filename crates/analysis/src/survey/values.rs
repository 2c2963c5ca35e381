//! The distribution of one value, fact or score.

use super::histogram::Histogram;
use super::{Bin, Distribution, Named, Spread};
use crate::stats::{Mean, Share};
use rulesmith_base::wording::excerpt;
use rulesmith_model::Model;
use rulesmith_model::expr::{Unpacked, Val};
use rustc_hash::FxHashMap;

/// Up to this many different numbers are each counted on their own.
const FEW: usize = 12;

#[derive(Clone, Default)]
pub(super) struct Values {
    /// Labels, truths and absence, of which a pack has only so many.
    labels: FxHashMap<Val, u64>,
    /// Text that samples made. It stops growing at one more than [`MOST_TEXTS`], and is then shown as a whole.
    texts: FxHashMap<String, u64>,
    made: u64,
    /// Stops growing at one more than [`FEW`].
    few: Vec<(f64, u64)>,
    histogram: Histogram,
    /// The least and the greatest number.
    ends: Option<[f64; 2]>,
    has_fraction: bool,
    numbers: u64,
    mean: f64,
    /// The sum of the squared distances from the mean.
    scatter: f64,
    seen: u64,
}

const MOST_TEXTS: usize = 200;

impl Values {
    pub fn add_text(&mut self, text: &str) {
        (self.seen, self.made) = (self.seen + 1, self.made + 1);
        self.count_text(excerpt(text).into_owned(), 1);
    }

    fn count_text(&mut self, text: String, times: u64) {
        if self.texts.len() <= MOST_TEXTS {
            *self.texts.entry(text).or_default() += times;
        }
    }

    /// A list counts only towards the total.
    pub fn add(&mut self, value: Val) {
        self.seen += 1;
        match value.unpack() {
            Unpacked::Label(_) | Unpacked::Truth(_) | Unpacked::Absent => *self.labels.entry(value).or_default() += 1,
            Unpacked::Number(number) => {
                let number = tidied(number);
                self.histogram.add(number);
                self.cover([number; 2]);
                self.has_fraction |= number.fract() != 0.0;
                self.add_few(number, 1);
                self.add_moments(1, number, 0.0);
            }
            _ => {}
        }
    }

    fn cover(&mut self, [min, max]: [f64; 2]) {
        self.ends = Some(self.ends.map_or([min, max], |[low, high]| [low.min(min), high.max(max)]));
    }

    fn add_few(&mut self, number: f64, times: u64) {
        if self.few.len() <= FEW {
            match self.few.iter_mut().find(|(known, _)| is_same(*known, number)) {
                Some((_, count)) => *count += times,
                None => self.few.push((number, times)),
            }
        }
    }

    fn add_moments(&mut self, numbers: u64, mean: f64, scatter: f64) {
        let (ours, gap) = (self.numbers as f64, mean - self.mean);
        self.numbers += numbers;
        let share = numbers as f64 / self.numbers.max(1) as f64;
        self.scatter += scatter + gap * ours * share * gap;
        self.mean = if gap.is_finite() { self.mean + gap * share } else { self.mean * (1.0 - share) + mean * share };
    }

    pub fn merge(&mut self, other: Values) {
        other.labels.into_iter().for_each(|(label, count)| *self.labels.entry(label).or_default() += count);
        other.few.into_iter().for_each(|(number, count)| self.add_few(number, count));
        self.histogram.merge(other.histogram);
        other.ends.into_iter().for_each(|ends| self.cover(ends));
        self.has_fraction |= other.has_fraction;
        self.add_moments(other.numbers, other.mean, other.scatter);
        other.texts.into_iter().for_each(|(text, count)| self.count_text(text, count));
        self.made += other.made;
        self.seen += other.seen;
    }

    /// Whether a label, or one of a few numbers, is known to have occurred.
    pub fn holds(&self, value: Val) -> bool {
        let is_among_few = || self.few.len() <= FEW && self.few.iter().any(|&(number, _)| Val::number(number) == value);
        self.labels.contains_key(&value) || is_among_few()
    }

    /// How many different numbers there are, up to one more than [`FEW`].
    pub fn variety(&self) -> usize {
        self.few.len()
    }

    /// `None` if there was no label, text or number. Labels go commonest first.
    pub fn finish(mut self, name: String, model: &Model) -> Option<Distribution> {
        let share = |hits| Share { hits, of: self.seen };
        let text = |label: Val| match label.as_label() {
            Some(label) => model.pool.labels[label].clone(),
            None if label == Val::ABSENT => "(absent)".to_owned(),
            None => (label == Val::TRUE).to_string(),
        };
        if self.texts.len() > MOST_TEXTS {
            self.texts = FxHashMap::from_iter([(format!("(over {MOST_TEXTS} different texts)"), self.made)]);
        }
        self.labels.iter().for_each(|(&label, &count)| *self.texts.entry(text(label)).or_default() += count);
        let mut labels: Vec<Named> =
            self.texts.drain().map(|(name, count)| Named { name, share: share(count) }).collect();
        labels.sort_by(|a, b| b.share.hits.cmp(&a.share.hits).then_with(|| a.name.cmp(&b.name)));
        let numbers = self.ends.map(|[min, max]| {
            let bins = if self.few.len() <= FEW {
                self.few.sort_by(|a, b| a.0.total_cmp(&b.0));
                self.few.iter().map(|&(number, count)| Bin { from: number, to: number, share: share(count) }).collect()
            } else {
                let end = |edge: f64| if self.has_fraction { edge } else { edge - 1.0 };
                let bars = std::mem::take(&mut self.histogram).bars(!self.has_fraction).into_iter();
                bars.map(|([from, to], count)| Bin { from, to: end(to), share: share(count) }).collect()
            };
            let deviation = (self.scatter / (self.numbers - 1).max(1) as f64).sqrt();
            let mean = Mean { value: self.mean, error: deviation / (self.numbers as f64).sqrt() };
            Spread { mean, deviation, min, max, is_exact: self.few.len() <= FEW, bins }
        });
        (numbers.is_some() || self.made > 0 || self.labels.keys().any(|&label| label != Val::ABSENT))
            .then_some(Distribution { name, count: self.seen, labels, numbers })
    }
}

/// A number without the rounding that sums leave, so that 0.7 + 0.2 is counted with 0.9.
pub(super) fn tidied(number: f64) -> f64 {
    let short = (number * 1e9).round() / 1e9 + 0.0;
    // What is left when equal numbers cancel has hardly any bits.
    let is_residue = number.abs() < 1e-13 && number.to_bits().trailing_zeros() >= 44;
    if number.fract() != 0.0 && (is_residue || is_same(short, number)) { short } else { number }
}

fn is_same(first: f64, second: f64) -> bool {
    first == second || ((first - second).abs() < 1e-14 * first.abs() && (first.fract() != 0.0 || second.fract() != 0.0))
}
