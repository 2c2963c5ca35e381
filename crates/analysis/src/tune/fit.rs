//! Changes some parameters as little as it can, until the figures that depend on them lie in their target ranges.
//!
//! It is Gauss–Newton with a minimum-norm step. Slopes are finite differences, since a figure may be sampled; fixed
//! seeds keep them smooth, because a small change of a weight moves few picks.

use super::parameter::Parameter;

/// How far a parameter is moved to measure its slopes.
const DIFFERENCE_STEP: f64 = 0.25;
const MOST_ROUNDS: usize = 40;

/// Where a figure should lie. Figures are scaled so that 1 is a large miss.
pub(super) type TargetRange = [f64; 2];

pub(super) trait Measure {
    /// The values `to`, with the `free` ones changed as far as that step needs; `None` if they can't be.
    fn fitted(&self, from: &[f64], to: Vec<f64>, free: &[bool]) -> Option<Vec<f64>>;

    /// Each figure at these values of the parameters, or `None` where the values mustn't be used.
    fn figures(&mut self, values: &[f64], is_rough: bool) -> Option<Vec<f64>>;
}

#[derive(Clone)]
pub(super) struct Fit {
    pub values: Vec<f64>,
    pub figures: Vec<f64>,
    /// The Jacobian: for each figure, its slope in each parameter. Empty until a step has been tried.
    pub slopes: Vec<Vec<f64>>,
}

pub(super) fn miss(figure: f64, [low, high]: TargetRange) -> f64 {
    (figure - figure.clamp(low, high)).abs()
}

impl Fit {
    pub fn is_within(&self, target_ranges: &[TargetRange]) -> bool {
        self.figures.iter().zip(target_ranges).all(|(&figure, &target_range)| miss(figure, target_range) == 0.0)
    }

    fn badness(&self, target_ranges: &[TargetRange]) -> f64 {
        self.figures.iter().zip(target_ranges).map(|(&figure, &target_range)| miss(figure, target_range).powi(2)).sum()
    }

    /// Steps towards `aims` until the figures are within `enough`, or come no nearer.
    pub fn improve(
        &mut self,
        parameters: &[Parameter],
        aims: &[TargetRange],
        enough: &[TargetRange],
        measure: &mut dyn Measure,
    ) {
        let mut reach: f64 = 1.0;
        for _ in 0..MOST_ROUNDS {
            if self.is_within(enough) {
                return;
            }
            self.measure_slopes(parameters, measure);
            let free = vec![true; parameters.len()];
            let step = self.step(parameters, aims, &free);
            let longest = step.iter().fold(0.0, |longest: f64, turn| longest.max(turn.abs()));
            let (before, mut share) = (self.badness(aims), (reach / longest).min(1.0));
            let better = (0..5).find_map(|_| {
                let next = self.moved(turned(parameters, &self.values, &step, share), &free, measure);
                (reach, share) = (2.0 * share * longest, share / 2.0);
                next.filter(|next| next.badness(aims) < before)
            });
            let Some(better) = better else { return };
            *self = better;
            reach = reach.clamp(0.25, 4.0);
            if self.badness(aims) > 0.98 * before {
                return;
            }
        }
    }

    fn moved(&self, values: Vec<f64>, free: &[bool], measure: &mut dyn Measure) -> Option<Fit> {
        let values = measure.fitted(&self.values, values, free)?;
        Some(Fit { figures: measure.figures(&values, false)?, values, slopes: self.slopes.clone() })
    }

    fn measure_slopes(&mut self, parameters: &[Parameter], measure: &mut dyn Measure) {
        self.slopes = vec![vec![0.0; parameters.len()]; self.figures.len()];
        let Some(here) = measure.figures(&self.values, true) else { return };
        for (place, parameter) in parameters.iter().enumerate() {
            // The other direction is for a parameter at its bound, or at a value where it has no effect.
            for nudge in [DIFFERENCE_STEP, -DIFFERENCE_STEP] {
                let mut values = self.values.clone();
                values[place] = parameter.turned(values[place], nudge);
                let turn = parameter.position(values[place]) - parameter.position(self.values[place]);
                let values =
                    measure.fitted(&self.values, values, &vec![true; parameters.len()]).filter(|_| turn.abs() > 1e-9);
                let there = values.and_then(|values| measure.figures(&values, true));
                if let Some(there) = there.filter(|there| *there != here) {
                    (0..here.len()).for_each(|of| self.slopes[of][place] = (there[of] - here[of]) / turn);
                    break;
                }
            }
        }
    }

    /// The shortest step in the free parameters that, by the slopes, would bring every figure into its range.
    fn step(&self, parameters: &[Parameter], target_ranges: &[TargetRange], free: &[bool]) -> Vec<f64> {
        let mut free = free.to_vec();
        loop {
            let step = shortest_step(&self.figures, &self.slopes, target_ranges, &free);
            let is_stuck = |&place: &usize| {
                let (parameter, value) = (&parameters[place], self.values[place]);
                step[place].abs() > 1e-6
                    && (parameter.position(parameter.turned(value, step[place])) - parameter.position(value)).abs()
                        < 1e-9
            };
            let Some(stuck) = (0..parameters.len()).find(is_stuck) else { return step };
            free[stuck] = false;
        }
    }

    /// Gives each parameter its old value or a round one, and adjusts the remaining ones to compensate.
    pub fn round(
        &mut self,
        parameters: &[Parameter],
        aims: &[TargetRange],
        enough: &[TargetRange],
        measure: &mut dyn Measure,
    ) {
        let travel = |values: &[f64]| -> f64 {
            parameters.iter().zip(values).map(|(parameter, &value)| parameter.travel(value)).sum()
        };
        let longest = 1.2 * travel(&self.values) + 0.25;
        let mut order: Vec<usize> = (0..parameters.len()).collect();
        order.sort_by(|&a, &b| parameters[a].travel(self.values[a]).total_cmp(&parameters[b].travel(self.values[b])));
        let mut free = vec![true; parameters.len()];
        for place in order {
            free[place] = false;
            let parameter = &parameters[place];
            // If compensating fails at every value, try rounding without moving anything else.
            let (values, none) = (parameter.round_values(self.values[place]), vec![false; parameters.len()]);
            for (free, &value) in [&free, &none].into_iter().flat_map(|free| values.iter().map(move |it| (free, it))) {
                if value == self.values[place] {
                    break;
                }
                let turn = parameter.position(value) - parameter.position(self.values[place]);
                let mut guess = self.clone();
                guess.values[place] = value;
                guess.figures.iter_mut().zip(&self.slopes).for_each(|(figure, slopes)| *figure += slopes[place] * turn);
                let values = turned(parameters, &guess.values, &guess.step(parameters, aims, free), 1.0);
                let next = (travel(&values) <= longest).then(|| self.moved(values, free, measure)).flatten();
                if let Some(next) = next.filter(|next| next.is_within(enough)) {
                    *self = next;
                    break;
                }
            }
        }
    }
}

fn turned(parameters: &[Parameter], values: &[f64], step: &[f64], share: f64) -> Vec<f64> {
    parameters
        .iter()
        .zip(values)
        .zip(step)
        .map(|((parameter, &value), turn)| parameter.turned(value, share * turn))
        .collect()
}

/// Hildreth's method: coordinate ascent on one multiplier for each figure. A little regularisation lets conflicting
/// figures reach a compromise.
fn shortest_step(figures: &[f64], slopes: &[Vec<f64>], target_ranges: &[TargetRange], free: &[bool]) -> Vec<f64> {
    const GIVE: f64 = 1e-3;
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let masked = |row: &Vec<f64>| row.iter().zip(free).map(|(&slope, &is_free)| f64::from(is_free) * slope).collect();
    let rows: Vec<Vec<f64>> = slopes.iter().map(masked).collect();
    let (mut step, mut pulls) = (vec![0.0; free.len()], vec![0.0; rows.len()]);
    for _ in 0..5_000 {
        let mut change: f64 = 0.0;
        for (of, row) in rows.iter().enumerate() {
            let length = dot(row, row);
            let unpulled = figures[of] + dot(row, &step) - pulls[of] * length;
            let pull = (unpulled.clamp(target_ranges[of][0], target_ranges[of][1]) - unpulled)
                / (length * (1.0 + GIVE) + 1e-9);
            step.iter_mut().zip(row).for_each(|(turn, slope)| *turn += (pull - pulls[of]) * slope);
            change = change.max((pull - pulls[of]).abs() * length);
            pulls[of] = pull;
        }
        if change < 1e-9 {
            break;
        }
    }
    step
}
