//! The built-in English, which `english.txt` lists.

use super::Filter;
use super::casing::Casing;
use super::table::Table;
use std::collections::BTreeMap;
use std::sync::LazyLock;

pub(super) static TABLES: LazyLock<BTreeMap<Filter, Table>> = LazyLock::new(|| {
    let mut tables: BTreeMap<Filter, Table> = BTreeMap::new();
    for (name, key, form) in entries() {
        let filter = Filter::named(name).expect("each heading names a filter");
        let added = tables.entry(filter).or_default().add((filter, name), Casing::Plain, key, form);
        added.expect("the built-in English is consistent");
    }
    tables
});

/// Each key and form, after the name of its filter.
fn entries() -> Vec<(&'static str, &'static str, &'static str)> {
    let (mut entries, mut name) = (Vec::new(), "");
    for line in include_str!("english.txt").lines().filter(|line| !line.starts_with('#')) {
        match line.strip_prefix('[') {
            Some(heading) => name = heading.trim_end_matches(']'),
            None => entries.extend(line.split("; ").filter_map(|it| it.split_once(": ")).map(|it| (name, it.0, it.1))),
        }
    }
    entries
}

#[cfg(test)]
mod tests {
    /// Seeded text depends on the list, so an edit to its entries must not pass unnoticed.
    #[test]
    fn the_entries_are_pinned() {
        let entries = super::entries();
        let text: String = entries.iter().flat_map(|&(name, key, form)| [name, "|", key, "|", form, "|"]).collect();
        let sum = text.chars().fold(0_u32, |sum, c| sum.wrapping_mul(31).wrapping_add(c.into()));
        assert_eq!((entries.len(), sum), (1113, 1_155_097_718));
    }
}
