//! The distribution of one value, fact or score.

use super::grid::Grid;
use super::{Bin, Distribution, Named, Spread};
use crate::analysis::stats::{Mean, Share};
use crate::expr::{Unpacked, Val};
use crate::model::Model;
use rulesmith_syntax::wording::excerpt;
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
    grid: Grid<1>,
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
                self.grid.add([number]);
                self.add_few(number, 1);
                self.add_moments(1, number, 0.0);
            }
            _ => {}
        }
    }

    fn add_few(&mut self, number: f64, times: u64) {
        if self.few.len() <= FEW {
            match self.few.iter_mut().find(|(known, _)| *known == number) {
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
        self.grid.merge(other.grid);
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

    /// `None` if there was no label or number. Labels go commonest first.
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
        let numbers = (self.numbers > 0).then(|| {
            let cells = self.grid.finish();
            let [axis] = self.grid.axes;
            let bins = if self.few.len() <= FEW {
                self.few.sort_by(|a, b| a.0.total_cmp(&b.0));
                self.few.iter().map(|&(number, count)| Bin { from: number, to: number, share: share(count) }).collect()
            } else {
                let end = |edge: f64| if axis.is_whole { edge - 1.0 } else { edge };
                let bin = |edges: &[f64]| Bin { from: edges[0], to: end(edges[1]), share: share(0) };
                let mut bins: Vec<Bin> = axis.edges().windows(2).map(bin).collect();
                cells.into_iter().for_each(|([cell], count)| bins[cell].share.hits = count);
                bins
            };
            let deviation = (self.scatter / (self.numbers - 1).max(1) as f64).sqrt();
            let mean = Mean { value: self.mean, error: deviation / (self.numbers as f64).sqrt() };
            Spread { mean, deviation, min: axis.min, max: axis.max, is_exact: self.few.len() <= FEW, bins }
        });
        (numbers.is_some() || self.labels.keys().any(|&label| label != Val::ABSENT)).then_some(Distribution {
            name,
            count: self.seen,
            labels,
            numbers,
        })
    }
}
