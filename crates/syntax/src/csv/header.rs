//! Finds the header, names the columns, and holds every row to them.

use super::grid::Grid;
use super::{Column, Declared, MOST_ERRORS, numbers, title};
use crate::diagnostic::{Diagnostic, DiagnosticExt};
use crate::wording::{counted, excerpt, nfc};
use std::collections::HashMap;

/// The header is among this many rows from the top.
const ROWS_SEARCHED: usize = 32;

/// Leaves `grid` with the rows under the header alone.
pub(super) fn take(grid: &mut Grid, declared: &Declared) -> Result<Vec<Column>, Vec<Diagnostic>> {
    let header = find(grid, declared).map_err(|error| vec![error])?;
    let columns = columns(grid, header)?;
    // Sheets that were pasted one under another each bring their header.
    let repeats = |grid: &Grid, row| columns.len() > 1 && grid.filled(row).eq(grid.filled(header));
    grid.retain(|grid, row| row > header && !repeats(grid, row));
    let misfits = (0..grid.rows()).filter_map(|row| misfit(grid, row, &columns));
    let errors: Vec<_> = footer(grid, &columns).map_or_else(|| misfits.take(MOST_ERRORS).collect(), |one| vec![one]);
    if errors.is_empty() { Ok(columns) } else { Err(errors) }
}

/// `Min Level` is `min-level`.
pub fn name_of(header: &str) -> String {
    let is_of_a_word = |c: char| c.is_alphanumeric() || unicode_normalization::char::is_combining_mark(c);
    let words: Vec<&str> = header.split(|c| !is_of_a_word(c)).filter(|word| !word.is_empty()).collect();
    nfc(&words.join("-").to_lowercase())
}

/// The first row that names all of `keys`.
pub(super) fn holding(grid: &Grid, keys: &[&str]) -> Option<usize> {
    let names = |row: usize, key: &str| grid.filled(row).any(|(_, text)| name_of(text) == key);
    (0..grid.rows().min(ROWS_SEARCHED)).find(|&row| !keys.is_empty() && keys.iter().all(|key| names(row, key)))
}

fn find(grid: &Grid, &Declared { keys, names, kinds }: &Declared) -> Result<usize, Diagnostic> {
    let filled: Vec<usize> = (0..grid.rows().min(ROWS_SEARCHED)).map(|row| grid.filled(row).count()).collect();
    if filled.is_empty() {
        let error = Diagnostic::error("bad-table", "this table is empty").at(grid.start(), "");
        return Err(error.with_help("its first row names the columns, and each row after that is an entry"));
    }
    let mut wide: Vec<usize> = filled.iter().copied().filter(|&count| count > 1).collect();
    wide.sort_unstable();
    let usual = wide.get(wide.len() / 2).copied().unwrap_or(1);
    // A title is much emptier than the table under it, or a little emptier and set apart.
    let is_title = |row: usize| filled[row] * 2 <= usual || (filled[row] < usual && grid.has_gap_after(row));
    let plain = (0..filled.len()).find(|&row| !is_title(row)).unwrap_or(0);
    match holding(grid, keys) {
        // The title `Name` may stand above a header that holds `Name` too.
        Some(row) if row < plain && keys.iter().all(|key| grid.filled(plain).any(|(_, t)| name_of(t) == *key)) => {
            Ok(plain)
        }
        Some(row) => Ok(row),
        None if usual == 1 && grid.rows() > 2 && grid.has_gap_after(0) && !grid.has_gap_after(1) => {
            let first = |row| grid.filled(row).next().map_or("", |(_, text)| text);
            let message = format!("`{}` could be this table's title or its header", excerpt(first(0)));
            let help = format!("name the column, as in `by {}` or `by {}`", name_of(first(0)), name_of(first(1)));
            Err(Diagnostic::error("bad-table", message).at(grid.row_span(0), "a blank row follows").with_help(help))
        }
        None => {
            let wanted: Vec<&str> = kinds.iter().map(|&(name, _)| name).chain(names.iter().copied()).collect();
            title::header_from(grid, plain, &wanted)
        }
    }
}

fn columns(grid: &Grid, header: usize) -> Result<Vec<Column>, Vec<Diagnostic>> {
    let mut columns = Vec::new();
    let mut spans = HashMap::new();
    let mut errors = Vec::new();
    for (field, text) in grid.filled(header) {
        let (name, span) = (name_of(text), grid.span(header, field));
        let error = |problem: String| {
            Diagnostic::error("bad-table", format!("{}: {problem}", grid.place(header, field))).at(span, "")
        };
        if numbers::is_meant(text) {
            let error = error(format!("the header `{}` is a number", excerpt(text)));
            return Err(vec![error.with_help("a table begins with a row that gives each column a name in words")]);
        } else if name.is_empty() {
            errors.push(error(format!("the header `{}` has no letter", excerpt(text))).with_help("name it in words"));
        } else if let Some(earlier) = spans.insert(name.clone(), span) {
            let error = error(format!("two columns are named `{}`", excerpt(&name))).at(earlier, "the other");
            errors.push(error.with_help("rename one; case, spaces and punctuation don't tell headers apart"));
        }
        columns.push(Column { name, span, kind: None, field, numbers: Vec::new() });
        if errors.len() == MOST_ERRORS {
            break;
        }
    }
    if errors.is_empty() { Ok(columns) } else { Err(errors) }
}

/// A cell too many or too few has probably moved its neighbours into the wrong columns.
fn misfit(grid: &Grid, row: usize, columns: &[Column]) -> Option<Diagnostic> {
    let is_named = |field: usize| columns.binary_search_by_key(&field, |column| column.field).is_ok();
    if let Some((field, text)) = grid.filled(row).find(|&(field, _)| !is_named(field)) {
        let message = format!("{}: `{}` is under no header", grid.place(row, field), excerpt(text));
        let error = Diagnostic::error("bad-table", message).at(grid.span(row, field), "");
        let error = error.at(columns[0].span.to(columns.last()?.span), "the header");
        return Some(error.with_help("name the column, or put quotes round a cell that holds the separator"));
    }
    let needed = columns.last()?.field + 1;
    let missing = columns.iter().find(|column| grid.width(row) < needed && column.field >= grid.width(row))?;
    let cells = counted(grid.width(row), "cell");
    let place = grid.place(row, missing.field);
    let message = format!("{place} (`{}`): the row ends after {cells}, and the header has {needed}", missing.name);
    let error = Diagnostic::error("bad-table", message).at(grid.row_span(row), "");
    Some(error.with_help("a cell may be empty, but its separator must be there"))
}

/// A note or a sum under the table, which would otherwise be drawn as a row.
fn footer(grid: &Grid, columns: &[Column]) -> Option<Diagnostic> {
    let last = grid.rows().checked_sub(1).filter(|&last| last > 0)?;
    let (_, opening) = grid.filled(last).next()?;
    let is_bare = |row| grid.filled(row).count() == 1;
    let first_bare = (0..=last).find(|&row| is_bare(row));
    let note = first_bare.filter(|&row| row > 0 && grid.has_gap_after(row - 1) && (row..=last).all(is_bare));
    let sums = |column: &Column| {
        let number = |row| numbers::roughly(grid.text(row, column.field));
        number(last).is_some_and(|sum| ((0..last).filter_map(number).sum::<f64>() - sum).abs() <= sum.abs() * 1e-3)
    };
    let is_sum = matches!(&*name_of(opening), "total" | "totals" | "grand-total" | "sum") && columns.iter().any(sums);
    let (row, what) = if is_sum { (last, "the total of the rows above it") } else { (note?, "a note under the table") };
    let error = Diagnostic::error("bad-table", format!("row {} looks like {what}", grid.number(row)));
    Some(error.at(grid.row_span(row), "").with_help("remove it, or move it up among the others if it is an entry"))
}
