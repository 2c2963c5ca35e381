//! Histograms that need no range in advance, and stay small.

use rustc_hash::FxHashMap;

/// The most cells along one axis.
const CELLS: f64 = 32.0;
/// No cell is narrower than two to this power.
const FINEST: i32 = -60;

/// Counts of points in `N` dimensions. Each axis has cells whose width is the least power of two
/// that covers its values, so grids merge exactly, and the order of the points doesn't matter.
#[derive(Clone, Debug)]
pub(super) struct Grid<const N: usize> {
    pub axes: [Axis; N],
    cells: FxHashMap<[i64; N], u64>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    pub min: f64,
    pub max: f64,
    /// Whether all values are whole numbers, which need no cell narrower than 1.
    pub is_whole: bool,
    power: i32,
    width: f64,
}

impl Axis {
    fn cell(&self, value: f64) -> f64 {
        (value / self.width).floor()
    }

    fn set_power(&mut self, power: i32) {
        (self.power, self.width) = (power, 2.0_f64.powi(power));
    }

    fn cover(&mut self, min: f64, max: f64) {
        (self.min, self.max) = (self.min.min(min), self.max.max(max));
        let fits = |axis: &Axis| {
            let (first, last) = (axis.cell(axis.min), axis.cell(axis.max));
            first.abs().max(last.abs()) < 1e15 && last - first < CELLS
        };
        while !fits(self) {
            self.set_power(self.power + 1);
        }
    }

    /// Where each cell that holds the values begins, and then where the last ends.
    pub fn edges(&self) -> Vec<f64> {
        let (first, last) = (self.cell(self.min) as i64, self.cell(self.max) as i64);
        (first..=last + 1).map(|cell| (cell as f64 * self.width).clamp(f64::MIN, f64::MAX)).collect()
    }
}

impl<const N: usize> Default for Grid<N> {
    fn default() -> Self {
        let (min, max) = (f64::INFINITY, f64::NEG_INFINITY);
        let axis = Axis { min, max, is_whole: true, power: FINEST, width: 2.0_f64.powi(FINEST) };
        Grid { axes: [axis; N], cells: FxHashMap::default() }
    }
}

impl<const N: usize> Grid<N> {
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    pub fn add(&mut self, point: [f64; N]) {
        if self.axes.iter().zip(point).any(|(axis, value)| value < axis.min || value > axis.max) {
            self.reshape(|place, axis| axis.cover(point[place], point[place]));
        }
        self.axes.iter_mut().zip(point).for_each(|(axis, value)| axis.is_whole &= value.fract() == 0.0);
        *self.cells.entry(std::array::from_fn(|place| self.axes[place].cell(point[place]) as i64)).or_default() += 1;
    }

    pub fn merge(&mut self, mut other: Grid<N>) {
        if other.is_empty() {
            return;
        }
        self.reshape(|place, axis| {
            axis.cover(other.axes[place].min, other.axes[place].max);
            axis.is_whole &= other.axes[place].is_whole;
        });
        other.reshape(|place, axis| *axis = self.axes[place]);
        other.cells.into_iter().for_each(|(cell, count)| *self.cells.entry(cell).or_default() += count);
    }

    /// Changes the axes, which may only grow coarser.
    fn reshape(&mut self, mut change: impl FnMut(usize, &mut Axis)) {
        let old = self.axes;
        self.axes.iter_mut().enumerate().for_each(|(place, axis)| change(place, axis));
        let shifts: [i32; N] = std::array::from_fn(|place| (self.axes[place].power - old[place].power).min(63));
        if shifts != [0; N] {
            for (cell, count) in std::mem::take(&mut self.cells) {
                *self.cells.entry(std::array::from_fn(|place| cell[place] >> shifts[place])).or_default() += count;
            }
        }
    }

    /// Ends the counting. Returns the cells that aren't empty, by their places among each axis's edges.
    pub fn finish(&mut self) -> Vec<([usize; N], u64)> {
        self.reshape(|_, axis| {
            if axis.is_whole || axis.min == axis.max {
                axis.set_power(axis.power.max(0));
            }
        });
        let firsts = self.axes.map(|axis| axis.cell(axis.min) as i64);
        let placed = |cell: &[i64; N]| std::array::from_fn(|place| (cell[place] - firsts[place]) as usize);
        let mut cells: Vec<_> = self.cells.iter().map(|(cell, &count)| (placed(cell), count)).collect();
        cells.sort_unstable();
        cells
    }
}
