//! Tells a title of several cells from the header under it.

use super::evidence::{self, Evidence, USUAL_NAMES};
use super::grid::Grid;
use super::header::name_of;
use super::numbers;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::wording::excerpt;
use std::collections::HashSet;

/// How far under a title its header is looked for.
const ROWS_TRIED: usize = 4;

/// The header, given the first row that is full enough to be one. `wanted` are the columns that the rules name.
pub(super) fn header_from(grid: &Grid, first: usize, wanted: &[&str]) -> Result<usize, Diagnostic> {
    if count_among(grid, first, wanted) > 0 {
        return Ok(first);
    }
    if first > 0 && is_short_header(grid, first - 1, wanted) {
        return Ok(first - 1);
    }
    let later = (first + 1..grid.rows()).take(ROWS_TRIED).filter(|&row| could_be_header(grid, row));
    let later: Vec<usize> = later.collect();
    // One word among the cells of a sound table mustn't hide a misspelt name.
    let is_plain_header = count_among(grid, first, &USUAL_NAMES) > 0;
    let named = |&row: &usize| count_among(grid, row, wanted);
    let settles = |row: &usize| named(row) > usize::from(is_plain_header && columns_of_numbers(grid, *row) == 0);
    if let Some(row) = later.iter().rev().copied().filter(settles).max_by_key(named) {
        return Ok(row);
    }
    for row in later.into_iter().filter(|_| !is_plain_header) {
        let (usual, numbers) = (count_among(grid, row, &USUAL_NAMES), columns_of_numbers(grid, row));
        let is_wider = grid.filled(row).count() > grid.filled(first).count();
        // A single word above numbers may as well be a typo in the first entry.
        if numbers > 0 && (usual > 0 || row == first + 1 && (numbers > 1 || is_wider)) {
            return Ok(row);
        }
        if usual > 1 || count_among(grid, row, &["id", "name"]) > 0 {
            return Err(undecided(grid, first, row));
        }
    }
    Ok(first)
}

/// Whether a row that is emptier than the next names only some of its columns, and so is no title.
fn is_short_header(grid: &Grid, row: usize, wanted: &[&str]) -> bool {
    let next = row + 1;
    // One usual word, or one capital, may stand in an entry by chance.
    let is_next_named = count_among(grid, next, wanted) + count_among(grid, next, &["id", "name"]) > 0
        || count_among(grid, next, &USUAL_NAMES) > 1;
    if grid.has_gap_after(row) || grid.text(row, 0).starts_with('#') || is_next_named {
        return false;
    }
    let capitals = |row| grid.filled(row).map(|(_, text)| text.starts_with(char::is_uppercase));
    let stands_out = next + 1 < grid.rows() && capitals(next).all(|is| is) && !capitals(next + 1).all(|is| is);
    let is_named = count_among(grid, row, wanted) > 0;
    let is_row_of_names = grid.filled(row).count() > 1 && grid.filled(row).all(|(_, text)| !numbers::is_meant(text));
    (is_named || is_row_of_names && !stands_out) && evidence::of(grid, next, wanted) != Evidence::Kind
}

fn count_among(grid: &Grid, row: usize, names: &[&str]) -> usize {
    grid.filled(row).filter(|(_, text)| names.contains(&name_of(text).as_str())).count()
}

/// Whether its cells are distinct names, and stand over every cell of the next row.
fn could_be_header(grid: &Grid, row: usize) -> bool {
    let mut names = HashSet::from([String::new()]);
    row + 1 < grid.rows()
        && grid.filled(row).all(|(_, text)| !numbers::is_meant(text) && names.insert(name_of(text)))
        && grid.filled(row + 1).all(|(field, _)| !grid.text(row, field).is_empty())
}

/// How many of its cells have nothing but numbers under them.
fn columns_of_numbers(grid: &Grid, row: usize) -> usize {
    let holds_numbers = |field: usize| {
        let cells = (row + 1..grid.rows()).map(|under| grid.text(under, field));
        let mut cells = cells.filter(|text| !text.is_empty()).peekable();
        cells.peek().is_some() && cells.all(numbers::is_meant)
    };
    grid.filled(row).filter(|&(field, _)| holds_numbers(field)).count()
}

fn undecided(grid: &Grid, first: usize, later: usize) -> Diagnostic {
    let opening = |row| grid.filled(row).next().map_or("", |(_, text)| text);
    let help = format!(
        "name the key after the path: `by {}` if row {} is the header, or `by {}` if row {} is",
        name_of(opening(later)),
        grid.number(later),
        name_of(opening(first)),
        grid.number(first)
    );
    let message = format!("`{}` could begin this table's title or its header", excerpt(opening(first)));
    Diagnostic::error("bad-table", message)
        .at(grid.row_span(first), "a title?")
        .at(grid.row_span(later), "this looks like a header")
        .with_help(help)
}
