//! Rows that look like no entry, and would otherwise be drawn: comments and a closing note.

use super::columns::is_failed_formula;
use super::{MOST_ERRORS, Table};
use rulesmith_base::diagnostic::Diagnostic;

/// `condition` is what tells the row from the others.
pub(super) fn refusal(table: &Table, row: usize, what: &str, condition: &str) -> Diagnostic {
    let help = format!(
        "to leave it out, write `skip when {condition}` in the table; if it is an entry, `keep when {condition}`"
    );
    let error = Diagnostic::error("bad-table", format!("row {} looks like {what}", table.grid.number(row)));
    error.at(table.row_span(row), "").with_help(help)
}

pub(super) fn is_colour(text: &str) -> bool {
    let digits = text.strip_prefix('#').unwrap_or_default();
    matches!(digits.len(), 3 | 4 | 6 | 8) && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// A first column of colours, tags or numbers such as `#12` holds no comments.
pub(super) fn comments(table: &Table) -> Vec<Diagnostic> {
    let openings = || (0..table.rows()).map(|row| table.text(row, 0));
    let is_tag = |text: &str| text.strip_prefix('#').is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
    let all_tags = openings().all(|text| text.starts_with('#'));
    let are_colours = openings().filter(|text| is_colour(text)).count() * 2 > table.rows();
    let comments = openings().enumerate().filter_map(|(row, text)| {
        let mark = ["#", "//"].into_iter().find(|mark| text.starts_with(mark))?;
        let is_entry = all_tags && is_tag(text) || are_colours && is_colour(text) || table.is_kept(row);
        (!is_entry && !is_failed_formula(text)).then(|| {
            let condition = format!("starts-with(row.{}, \"{mark}\")", table.columns[0].name);
            refusal(table, row, &format!("a comment, since it begins with `{mark}`"), &condition)
        })
    });
    comments.take(MOST_ERRORS).collect()
}

/// Rows of one cell at the end, set apart from fuller ones.
pub(super) fn note(table: &Table) -> Option<Diagnostic> {
    let grid = &table.grid;
    let is_bare = |row| grid.filled(row).count() == 1 && !table.is_kept(row);
    let row = (0..grid.rows()).find(|&row| is_bare(row))?;
    let is_note = row > 0 && grid.has_gap_after(row - 1) && (row..grid.rows()).all(is_bare);
    let column = (0..table.columns.len()).find(|&column| !table.text(row, column).is_empty())?;
    is_note.then(|| refusal(table, row, "a note under the table", &table.condition(row, column)))
}
