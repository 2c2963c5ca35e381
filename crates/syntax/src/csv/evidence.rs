//! Judges whether a row of a CSV file is a header, rather than data like the rows under it.

use super::columns::truth;
use super::grid::Grid;
use super::header::name_of;
use super::numbers;
use std::collections::HashMap;

/// What columns are often called, whatever the table is of.
pub(super) const USUAL_NAMES: [&str; 8] = ["id", "key", "name", "label", "weight", "type", "kind", "description"];
/// This many rows under a header show what its columns are like.
const ROWS_COMPARED: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Evidence {
    None,
    /// A cell is written unlike all those under it.
    Style,
    /// A cell is a name that the rules expect, or a usual one.
    Name,
    /// A word stands above numbers or truths.
    Kind,
}

/// `wanted` are the columns that the rules name.
pub(super) fn of(grid: &Grid, row: usize, wanted: &[&str]) -> Evidence {
    let is_entry = |&under: &usize| !grid.text(under, 0).starts_with("# ") && !grid.filled(under).eq(grid.filled(row));
    let entries: Vec<usize> = (row + 1..grid.rows()).take(ROWS_COMPARED).filter(is_entry).collect();
    let cells = |field| entries.iter().map(|&under| grid.text(under, field)).filter(|it| !it.is_empty()).collect();
    let columns: Vec<(&str, Vec<&str>)> = grid.filled(row).map(|(field, head)| (head, cells(field))).collect();
    let is_alone = columns.len() == 1;
    // A header has its capitals throughout. One capital among small letters, as in `Aldric,human`, is a proper name.
    let has = |case: fn(char) -> bool| {
        columns.iter().any(|(head, _)| head.starts_with(case) && !head.contains(char::is_numeric))
    };
    let is_of_one_case = !(has(char::is_uppercase) && has(char::is_lowercase));
    let is_value = |text: &str| numbers::is_meant(text) || truth(text).is_some();
    let is_above_values = |(head, cells): &(&str, Vec<&str>)| {
        !is_value(head) && cells.iter().filter(|cell| is_value(cell)).count() * 2 > cells.len()
    };
    if columns.iter().any(is_above_values) {
        Evidence::Kind
    } else if names_columns(grid, row, wanted) {
        Evidence::Name
    } else if columns.iter().all(|(head, cells)| !cells.contains(head))
        && columns.iter().any(|(head, cells)| differs(head, cells, is_alone, is_of_one_case))
    {
        Evidence::Style
    } else {
        Evidence::None
    }
}

/// A list of words may well begin with `kind` or `key`, so a lone cell has fewer usual names.
pub(super) fn names_columns(grid: &Grid, row: usize, wanted: &[&str]) -> bool {
    let usual: &[&str] = if grid.filled(row).count() == 1 { &["id", "name", "label"] } else { &USUAL_NAMES };
    grid.filled(row).map(|(_, text)| name_of(text)).any(|name| {
        wanted.contains(&name.as_str())
            || usual.contains(&name.as_str())
            || name.ends_with("-id")
            || name.ends_with("-name")
    })
}

fn differs(head: &str, cells: &[&str], is_alone: bool, is_of_one_case: bool) -> bool {
    let all = |holds: fn(&str) -> bool| cells.len() >= 2 && cells.iter().all(|cell| holds(cell));
    let is_capital: fn(&str) -> bool = |text| text.starts_with(char::is_uppercase);
    let is_small: fn(&str) -> bool = |text| text.starts_with(char::is_lowercase);
    let has_digit: fn(&str) -> bool = |text| text.contains(|c: char| c.is_ascii_digit());
    let has_space: fn(&str) -> bool = |text| text.contains(' ');
    let is_cased = is_of_one_case && (is_capital(head) && all(is_small) || is_small(head) && all(is_capital));
    if is_alone {
        // Sorting brings a list's one capital to the top, and `I` is a word.
        let is_sorted = cells.len() >= 3 && cells.is_sorted();
        return is_cased && !is_sorted && head.chars().count() > 1 && head.chars().all(char::is_alphabetic);
    }
    let mut counts: HashMap<&str, usize> = HashMap::new();
    cells.iter().for_each(|cell| *counts.entry(cell).or_default() += 1);
    let all_recur = cells.len() >= 4 && counts.values().all(|&count| count > 1);
    is_cased || all_recur || !has_digit(head) && all(has_digit) || !has_space(head) && cells.len() > 3 && all(has_space)
}
