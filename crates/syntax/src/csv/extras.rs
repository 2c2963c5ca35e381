//! Finds rows that don't look like data, but would otherwise be drawn: comments, a closing note and a total.

use super::columns::is_failed_formula;
use super::header::name_of;
use super::{Cell, Kind, MOST_ERRORS, Table};
use rulesmith_base::diagnostic::Diagnostic;

/// `condition` is what tells the row from the others.
fn refusal(table: &Table, row: usize, what: &str, condition: &str) -> Diagnostic {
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

/// A total closes the table, or stands above one or two such rows as an average.
pub(super) fn total(table: &Table) -> Option<Diagnostic> {
    (1..table.rows()).rev().take(3).filter(|&row| !table.is_kept(row)).find_map(|row| total_at(table, row))
}

/// A row that holds the sum of a column. Small numbers do so by chance, so it takes a second sign.
fn total_at(table: &Table, last: usize) -> Option<Diagnostic> {
    let number = |row, column| if let Cell::Number(value) = table.cell(row, column) { value } else { 0.0 };
    let (mut sums, mut others, mut words, mut has_hole) = (Vec::new(), 0, Vec::new(), false);
    for (place, column) in table.columns.iter().enumerate() {
        let (text, sum) = (table.text(last, place), number(last, place));
        if !text.contains(char::is_alphanumeric) {
            has_hole |= (0..last).all(|row| table.text(row, place).contains(char::is_alphanumeric));
        } else if column.kind != Some(Kind::Number) {
            words.push(place);
        } else if sum != 0.0 {
            let terms: Vec<f64> = (0..last).map(|row| number(row, place)).filter(|&term| term != 0.0).collect();
            // Shares are often saved rounded.
            let slack = if terms.iter().any(|term| term.fract() != 0.0) { 5e-3 } else { 1e-3 };
            let is_sum = (terms.iter().sum::<f64>() - sum).abs() <= sum.abs() * slack
                && (last + 1..table.rows()).all(|later| terms.len() > 2 && number(later, place) < sum);
            if is_sum { sums.push((place, sum, terms)) } else { others += 1 }
        }
    }
    let &(first, ..) = sums.first()?;
    let opening = words.first().map_or("", |&column| table.text(last, column));
    let is_named = matches!(&*name_of(opening), "total" | "totals" | "grand-total" | "sum");
    sums.retain(|(.., terms)| terms.len() > 1);

    let is_half = |sum: f64| sum == 0.5 || sum == 50.0;
    let is_telling = |sum: f64, terms: &[f64]| match terms {
        // 25, 25, 50 and 1, 2, 3 and 2, 3, 5 are common.
        [first, second] => others == 0 && (first > second || first * 2.0 < *second && !is_half(sum)),
        // So are rising shares of a whole, as in 5, 15, 30, 50.
        _ => !(terms.is_sorted() && is_half(sum)),
    };
    let is_capital = |row| words.first().is_some_and(|&column| table.text(row, column).starts_with(char::is_uppercase));
    let is_set_apart = has_hole
        || table.grid.has_gap_after(last - 1)
        || opening.ends_with([':', '：'])
        || is_capital(last) && !(0..last).any(is_capital);
    let is_uneven = |terms: &[f64]| terms[0] != terms[1] && terms[0] * 2.0 != terms[1];
    // A row as full as the others needs a sum that levels such as 1, 1, 1, 2, 5 don't reach.
    let is_long = |sum: f64, terms: &[f64]| terms.len() >= last.max(4) && sum.abs() >= 20.0;
    let is_bare = words.len() <= 1 && sums.len() >= others.max(1);
    let is_total = is_named
        || is_bare && (is_set_apart || sums.iter().filter(|(.., terms)| is_uneven(terms)).count() > 1)
        || sums.iter().any(|(_, sum, terms)| is_telling(*sum, terms) && (is_bare || is_long(*sum, terms)));
    let condition = || table.condition(last, words.first().copied().unwrap_or(first));
    is_total.then(|| refusal(table, last, "the total of the rows above it", &condition()))
}
