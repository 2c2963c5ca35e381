//! Stable sorting for code that runs as a pack loads.
//!
//! The standard sort is compiled again for each comparison, at several kilobytes of WebAssembly
//! each. These share one copy, and cost an indirect call for each comparison.

use easy_ext::ext;
use std::cmp::Ordering;

#[ext(Order)]
pub impl<T> [T] {
    fn order_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        for (place, other) in swaps(self.len(), &mut |a, b| compare(&self[a], &self[b])).into_iter().enumerate() {
            self.swap(place, other);
        }
    }

    fn order_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }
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
    use super::Order;

    #[test]
    fn orders_as_the_standard_sort_does() {
        for (count, step) in (0..70).flat_map(|count| [1, 7, 12, 38].map(|step| (count, step))) {
            let mut items: Vec<(usize, usize)> = (0..count).map(|place| (place * place * step % 13, place)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|&(key, _)| key);
            items.order_by_key(|&(key, _)| key);
            assert_eq!(items, expected);
        }
    }
}
