//! Sampled figures, and how far they may be from the truth.

use serde::Serialize;
use serde::ser::SerializeStruct;

/// Standard errors on each side of a 95% interval.
pub const Z_95: f64 = 1.96;

/// How many of some trials were hits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Share {
    pub hits: u64,
    pub of: u64,
}

impl Share {
    pub fn value(self) -> f64 {
        self.hits as f64 / self.of.max(1) as f64
    }

    /// Wilson's interval, `z` standard errors each way.
    pub fn interval(self, z: f64) -> [f64; 2] {
        let (hits, trials) = (self.hits as f64, self.of as f64);
        let centre = (hits + z * z / 2.0) / (trials + z * z);
        let margin = z * (hits * (1.0 - self.value()) + z * z / 4.0).sqrt() / (trials + z * z);
        [if self.hits == 0 { 0.0 } else { centre - margin }, if self.hits == self.of { 1.0 } else { centre + margin }]
    }
}

impl std::ops::Add for Share {
    type Output = Share;

    fn add(self, other: Share) -> Share {
        Share { hits: self.hits + other.hits, of: self.of + other.of }
    }
}

impl Serialize for Share {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut share = serializer.serialize_struct("Share", 4)?;
        share.serialize_field("count", &self.hits)?;
        share.serialize_field("of", &self.of)?;
        share.serialize_field("share", &self.value())?;
        share.serialize_field("interval", &self.interval(Z_95))?;
        share.end()
    }
}

/// A sampled mean.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mean {
    pub value: f64,
    /// The standard error.
    pub error: f64,
}

impl Mean {
    pub fn margin(self) -> f64 {
        Z_95 * self.error
    }

    pub fn interval(self) -> [f64; 2] {
        [self.value - self.margin(), self.value + self.margin()]
    }
}

impl Serialize for Mean {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut mean = serializer.serialize_struct("Mean", 2)?;
        mean.serialize_field("mean", &self.value)?;
        mean.serialize_field("interval", &self.interval())?;
        mean.end()
    }
}

/// The running mean and variance of some numbers, in a form that can be merged.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moments {
    pub count: u64,
    mean: f64,
    /// The sum of the squares of the distances from the mean.
    scatter: f64,
}

impl Moments {
    pub fn of(number: f64) -> Moments {
        Moments { count: 1, mean: number, scatter: 0.0 }
    }

    pub fn merge(&mut self, other: Moments) {
        let (gap, share) = (other.mean - self.mean, other.count as f64 / (self.count + other.count).max(1) as f64);
        self.scatter += other.scatter + gap * (self.count as f64 * share) * gap;
        self.mean += gap * share;
        self.count += other.count;
    }

    pub fn variance(self) -> f64 {
        self.scatter / (self.count.max(2) - 1) as f64
    }

    pub fn mean(self) -> Mean {
        Mean { value: self.mean, error: (self.variance() / self.count.max(1) as f64).sqrt() }
    }
}

impl FromIterator<f64> for Moments {
    fn from_iter<I: IntoIterator<Item = f64>>(numbers: I) -> Self {
        let mut all = Moments::default();
        numbers.into_iter().for_each(|number| all.merge(Moments::of(number)));
        all
    }
}

/// How often each of some numbered things occurs in a sample. A sample costs only what it holds.
#[derive(Clone, Debug, Default)]
pub struct Occurrences {
    sums: Vec<Sums>,
    /// The counts in the current sample, and which of them aren't 0.
    counts: Vec<u64>,
    held: Vec<usize>,
    pub samples: u64,
}

#[derive(Clone, Copy, Debug, Default)]
struct Sums {
    holding: u64,
    total: u64,
    squares: u128,
}

impl Occurrences {
    pub fn new(things: usize) -> Self {
        Occurrences { sums: vec![Sums::default(); things], counts: vec![0; things], held: Vec::new(), samples: 0 }
    }

    /// Adds one sample, and returns how many different things it holds.
    pub fn add(&mut self, things: impl Iterator<Item = usize>) -> usize {
        for thing in things {
            self.held.extend((self.counts[thing] == 0).then_some(thing));
            self.counts[thing] += 1;
        }
        let different = self.held.len();
        for thing in self.held.drain(..) {
            let (sums, count) = (&mut self.sums[thing], std::mem::take(&mut self.counts[thing]));
            sums.holding += 1;
            sums.total += count;
            sums.squares += u128::from(count * count);
        }
        self.samples += 1;
        different
    }

    pub fn merge(&mut self, other: &Occurrences) {
        for (ours, theirs) in self.sums.iter_mut().zip(&other.sums) {
            ours.holding += theirs.holding;
            ours.total += theirs.total;
            ours.squares += theirs.squares;
        }
        self.samples += other.samples;
    }

    /// The samples that hold at least one.
    pub fn holding(&self, thing: usize) -> Share {
        Share { hits: self.sums[thing].holding, of: self.samples }
    }

    /// The mean among `kept`, which are some of these samples, given the true mean among them all. Only the share that
    /// is lost has to be measured, which has far less error than the mean itself.
    pub fn mean_among(&self, kept: &Occurrences, thing: usize, known: f64) -> Mean {
        let (all, ours) = (self.sums[thing], kept.sums[thing]);
        if all.total == 0 {
            return Mean { value: known, error: known };
        }
        let (total, rate) = (all.total as f64, kept.samples as f64 / self.samples as f64);
        let share = ours.total as f64 / total;
        let scatter = ours.squares as f64 * (1.0 - share).powi(2) + (all.squares - ours.squares) as f64 * share * share;
        let variance = scatter / (total * total) + share * share * (1.0 - rate) / kept.samples as f64;
        Mean { value: known * share / rate, error: known * variance.sqrt() / rate }
    }

    /// The 95% interval of a mean. As Wilson's does, it keeps some width for what was seldom or never seen.
    pub fn interval(&self, thing: usize) -> [f64; 2] {
        let (mean, shift) = (self.mean(thing), Z_95 * Z_95 / (2.0 * self.samples.max(1) as f64));
        let margin = mean.margin().hypot(shift);
        [(mean.value - mean.margin()).max(0.0), mean.value + shift + margin]
    }

    pub fn mean(&self, thing: usize) -> Mean {
        let (sums, samples) = (self.sums[thing], self.samples.max(1) as f64);
        let value = sums.total as f64 / samples;
        let variance = (sums.squares as f64 / samples - value * value).max(0.0);
        Mean { value, error: (variance / (samples - 1.0).max(1.0)).sqrt() }
    }
}
