//! Stable sorting for code that runs as a pack loads.
//!
//! The standard sort is compiled again for each comparison, at several kilobytes of WebAssembly
//! each. These share one copy, and cost an indirect call for each comparison.

use std::cmp::Ordering;

pub fn sort_by<T>(items: &mut [T], mut compare: impl FnMut(&T, &T) -> Ordering) {
    for (place, other) in swaps(items.len(), &mut |a, b| compare(&items[a], &items[b])).into_iter().enumerate() {
        items.swap(place, other);
    }
}

pub fn sort_by_key<T, K: Ord>(items: &mut [T], mut key: impl FnMut(&T) -> K) {
    sort_by(items, |a, b| key(a).cmp(&key(b)));
}

/// For each place in turn, the place to swap it with.
fn swaps(count: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_by(|&a, &b| compare(a, b));
    for place in 0..count {
        // An item from an earlier place has gone where that place's swap sent it.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    use super::sort_by_key;

    #[test]
    fn orders_as_the_standard_sort_does() {
        for (count, step) in (0..70).flat_map(|count| [1, 7, 12, 38].map(|step| (count, step))) {
            let mut items: Vec<(usize, usize)> = (0..count).map(|place| (place * place * step % 13, place)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|&(key, _)| key);
            sort_by_key(&mut items, |&(key, _)| key);
            assert_eq!(items, expected);
        }
    }
}
