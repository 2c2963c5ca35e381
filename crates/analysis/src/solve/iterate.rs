//! Gauss–Seidel iteration, for a component of a linear system that is too dense to solve by elimination.

use super::linear::LEAST_LOSS;

const TOLERANCE: f64 = 1e-10;
/// Links followed before the iteration is cut short.
const MOST_WORK: usize = 5_000_000;

/// Solves for the unknowns of `core`, each listed with those that it feeds; `values` holds the
/// constants. Returns the values, or `None` if they are infinite; and whether that is sure.
///
/// Each sweep's gains are a fixed non-negative matrix times the last one's, so the least and the
/// greatest ratio between the two bound all that is still to come.
pub(super) fn iterate(core: &[(usize, Vec<(usize, f64)>)], mut values: Vec<f64>) -> (Option<Vec<f64>>, bool) {
    let mut waiting = vec![0.0; values.len()];
    core.iter().for_each(|&(unknown, _)| waiting[unknown] = std::mem::take(&mut values[unknown]));
    let mut gains = vec![0.0; core.len()];
    let links: usize = core.iter().map(|(_, feeds)| feeds.len()).sum();
    let (mut ratio, mut last_total, mut has_converged) = (0.0, 0.0, false);
    for _ in 0..(MOST_WORK / links).clamp(60, 20_000) {
        let (mut least, mut greatest, mut total, mut largest_share) = (f64::INFINITY, 0.0_f64, 0.0, 0.0_f64);
        for ((unknown, feeds), last) in core.iter().zip(&mut gains) {
            let gain = std::mem::take(&mut waiting[*unknown]);
            values[*unknown] += gain;
            feeds.iter().for_each(|&(to, factor)| waiting[to] += gain * factor);
            // `min` and `max` pass over the 0/0 of an unknown that nothing has reached.
            (least, greatest) = (least.min(gain / *last), greatest.max(gain / *last));
            largest_share = largest_share.max(gain / values[*unknown]);
            total += gain;
            *last = gain;
        }
        if !total.is_finite() || (least.is_finite() && least >= 1.0 - LEAST_LOSS) {
            return (None, true);
        }
        ratio = if total == 0.0 { 0.0 } else { total / std::mem::replace(&mut last_total, total) };
        let is_bounded = greatest < 1.0 && largest_share * (to_come(greatest) - to_come(least)) < TOLERANCE;
        if is_bounded || largest_share < 1e-15 {
            has_converged = true;
            break;
        }
    }
    if ratio < 1.0 {
        core.iter().zip(gains).for_each(|(&(unknown, _), gain)| values[unknown] += gain * to_come(ratio));
    }
    ((has_converged || ratio < 1.0).then_some(values), has_converged)
}

/// `ratio + ratio² + …`
fn to_come(ratio: f64) -> f64 {
    ratio / (1.0 - ratio)
}
