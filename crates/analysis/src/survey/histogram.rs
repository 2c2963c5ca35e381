//! A histogram of one number, with bins chosen so that outliers don't squeeze the rest into one bar.

use rustc_hash::FxHashMap;

/// The most bars of equal width.
const BARS: f64 = 32.0;
/// The most cells that the bars are made from.
const CELLS: usize = 2_048;
/// The share at each end that may be set apart as outliers.
const TAIL: f64 = 0.01;

/// Counts numbers by their leading bits, keeping as many bits as few enough cells allow. So counts
/// merge exactly, and the order of the numbers doesn't matter.
#[derive(Clone, Default)]
pub(super) struct Histogram {
    cells: FxHashMap<i64, u64>,
    dropped_bits: u32,
}

/// A whole number that rises with `number`, and the way back.
fn ordinal(number: f64) -> i64 {
    let size = number.abs().to_bits() as i64;
    if number < 0.0 { -size } else { size }
}

fn number(ordinal: i64) -> f64 {
    f64::from_bits(ordinal.unsigned_abs().min(f64::MAX.to_bits())).copysign(ordinal as f64)
}

impl Histogram {
    pub fn add(&mut self, number: f64) {
        *self.cells.entry(ordinal(number) >> self.dropped_bits).or_default() += 1;
        if self.cells.len() > 8 * CELLS {
            self.compact();
        }
    }

    pub fn merge(&mut self, other: Histogram) {
        self.drop_bits(other.dropped_bits.saturating_sub(self.dropped_bits));
        let coarser = self.dropped_bits - other.dropped_bits;
        other.cells.into_iter().for_each(|(cell, count)| *self.cells.entry(cell >> coarser).or_default() += count);
        self.compact();
    }

    fn drop_bits(&mut self, bits: u32) {
        if bits > 0 {
            self.dropped_bits += bits;
            std::mem::take(&mut self.cells)
                .into_iter()
                .for_each(|(cell, count)| *self.cells.entry(cell >> bits).or_default() += count);
        }
    }

    fn compact(&mut self) {
        if self.cells.len() > CELLS {
            let mut cells: Vec<i64> = self.cells.keys().copied().collect();
            cells.sort_unstable();
            // Neighbours become one cell once all the bits in which they differ are dropped.
            let mut differing: Vec<u32> =
                cells.windows(2).map(|pair| 64 - (pair[0] ^ pair[1]).leading_zeros()).collect();
            self.drop_bits(*differing.select_nth_unstable(cells.len() - CELLS - 1).1);
        }
    }

    /// Where each bar begins and ends, with its count. They are of one width, unless that would put
    /// most numbers in one bar: then the outliers at each end get one bar, or else the widths grow.
    pub fn bars(mut self, is_whole: bool) -> Vec<([f64; 2], u64)> {
        self.compact();
        let mut cells: Vec<(i64, u64)> =
            self.cells.iter().map(|(&cell, &count)| (cell << self.dropped_bits, count)).collect();
        cells.sort_unstable();
        let all: u64 = cells.iter().map(|&(_, count)| count).sum();
        let at_share = |share: f64| {
            let mut so_far = 0;
            let found = cells.iter().find(|&&(_, count)| {
                so_far += count;
                so_far as f64 >= share * all as f64
            });
            found.map_or(0, |&(first, _)| first)
        };
        let (ends, middle) = ([0.0, 1.0].map(at_share), [TAIL, 1.0 - TAIL].map(at_share));
        let filled = |mut edges: Vec<f64>| {
            let (low, high) = (number(ends[0]), self.end_of(ends[1]));
            let (low, high) = if is_whole { (low.floor(), high.ceil()) } else { (low, high) };
            edges.splice(..0, (low < edges[0]).then_some(low));
            edges.extend((high > edges[edges.len() - 1]).then_some(high));
            let mut bars: Vec<_> = edges.windows(2).map(|pair| ([pair[0], pair[1]], 0)).collect();
            for &(first, count) in &cells {
                let bar = edges.partition_point(|&edge| edge <= number(first)).clamp(1, bars.len());
                bars[bar - 1].1 += count;
            }
            bars
        };
        let fullest =
            |bars: &[([f64; 2], u64)]| bars.iter().map(|&(_, count)| count).max().unwrap_or(0) as f64 / all as f64;
        let others = [Some(self.even_edges(middle, is_whole)), self.growing_edges(ends, at_share, is_whole)];
        others.into_iter().flatten().map(filled).fold(filled(self.even_edges(ends, is_whole)), |best, other| {
            if fullest(&best) > 0.5 && fullest(&other) < 0.8 * fullest(&best) { other } else { best }
        })
    }

    fn end_of(&self, first: i64) -> f64 {
        number(first.saturating_add(1 << self.dropped_bits))
    }

    /// Widths are powers of two, so that no cell lies across an edge.
    fn even_edges(&self, ends: [i64; 2], is_whole: bool) -> Vec<f64> {
        let [low, high] = ends.map(number);
        let coarsest =
            ends.map(|end| self.end_of(end) - number(end)).into_iter().fold(f64::from(u8::from(is_whole)), f64::max);
        let bar = |value: f64, width: f64| (value / width).floor();
        let mut widths = std::iter::successors(Some(f64::MIN_POSITIVE), |width| Some(width * 2.0))
            .take_while(|width| width.is_finite());
        let fits = |&width: &f64| {
            width >= coarsest && low.abs().max(high.abs()) / width < 1e15 && bar(high, width) - bar(low, width) < BARS
        };
        let width = widths.find(fits).unwrap_or(f64::MAX);
        (bar(low, width) as i64..=bar(high, width) as i64 + 1)
            .map(|edge| (edge as f64 * width).clamp(f64::MIN, f64::MAX))
            .collect()
    }

    /// For numbers that aren't negative: edges at even steps of their exponent and leading bits.
    fn growing_edges(&self, [low, high]: [i64; 2], at_share: impl Fn(f64) -> i64, is_whole: bool) -> Option<Vec<f64>> {
        let shares = std::iter::successors(Some(TAIL / 10.0), |share| Some(share + TAIL)).take(100);
        let low = shares.map(at_share).find(|&first| number(first) > f64::MIN_POSITIVE).filter(|_| low >= 0)?;
        let bits = (self.dropped_bits.max(if is_whole { 52 } else { 50 })..62)
            .find(|bits| ((high >> bits) - (low >> bits)) < BARS as i64)?;
        Some((low >> bits..=(high >> bits) + 1).map(|edge| number(edge.saturating_mul(1 << bits))).collect())
    }
}
