//! Arithmetic on sets of counts. A result may hold more counts than it should, and never fewer.

use rulesmith_model::Counts;

pub(super) fn exactly(count: u32) -> Counts {
    Counts(vec![(count, count)])
}

pub(super) fn any_count() -> Counts {
    Counts(vec![(0, u32::MAX)])
}

/// The set of these ranges, with its gaps filled in if there are many.
fn roughly(ranges: Vec<(u32, u32)>) -> Counts {
    let mut counts = Counts::new(ranges);
    if let [first, .., last] = counts.0[..]
        && counts.0.len() > 24
    {
        counts.0 = vec![(first.0, last.1)];
    }
    counts
}

pub(super) fn either(ours: &Counts, theirs: &Counts) -> Counts {
    roughly([&ours.0[..], &theirs.0].concat())
}

pub(super) fn sum(ours: &Counts, theirs: &Counts) -> Counts {
    let add = |a: (u32, u32)| theirs.0.iter().map(move |b| (a.0.saturating_add(b.0), a.1.saturating_add(b.1)));
    roughly(ours.0.iter().copied().flat_map(add).collect())
}

pub(super) fn repeated(once: &Counts, (least, most): (u32, u32)) -> Counts {
    let (Some(first), Some(last)) = (once.0.first(), once.0.last()) else { return exactly(0) };
    if most > 16 {
        return Counts(vec![(first.0.saturating_mul(least), last.1.saturating_mul(most))]);
    }
    let totals = std::iter::successors(Some(exactly(0)), |total| Some(sum(total, once)));
    roughly(totals.take(most as usize + 1).skip(least as usize).flat_map(|total| total.0).collect())
}
