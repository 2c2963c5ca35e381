//! Detects the character that separates the cells of a CSV file.

use super::evidence::{self, Evidence};
use super::grid::{Dialect, Grid};
use super::{Declared, header};
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::Span;

const SEPARATORS: [(u8, &str); 4] = [(b'\t', "tabs"), (b';', "semicolons"), (b',', "commas"), (b'|', "bars")];
const ROWS_TRIED: usize = 64;

/// How well one separator suits the first rows. Earlier members count for more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    finds_keys: bool,
    quotes_close: bool,
    /// How many rows have the commonest width.
    regular_rows: usize,
    width: usize,
}

pub(super) fn find(text: &str, file: u32, declared: &Declared) -> Result<Dialect, Diagnostic> {
    if let Some(stated) = stated(text) {
        return Ok(stated);
    }
    let dialect = |separator| Dialect { separator, start: 0 };
    let fit_of = |separator| {
        let mut grid = Grid::split(text, file, dialect(Some(separator)), ROWS_TRIED);
        grid.retain(|grid, row| grid.width(row) > 1 || !grid.text(row, 0).starts_with('#'));
        fit(&grid, declared).filter(|_| separator == b'\t' || !is_one_column(&grid, declared))
    };
    let mut fits: Vec<_> = SEPARATORS.iter().filter_map(|&(byte, name)| Some((fit_of(byte)?, byte, name))).collect();
    fits.sort_unstable();
    if matches!(fits[..], [.., (second, b',', _), (best, ..)] if second == best) && declared.decimal_mark == Some(',') {
        fits.remove(fits.len() - 2);
    }
    match fits[..] {
        // A sheet that was emptied is saved as rows of separators.
        [] => Ok(dialect(
            [b',', b';'].into_iter().find(|&byte| text.bytes().all(|b| b == byte || b.is_ascii_whitespace())),
        )),
        [.., (second, _, other), (best, byte, name)] if second == best => {
            let message = format!("the cells of this table could be parted by {name} or by {other}");
            let help = format!(
                "say which in a first line such as `sep={}`, or if its commas are in numbers, write `decimal comma` in the table",
                char::from(byte)
            );
            Err(Diagnostic::error("bad-table", message).at(Span::new(file, 0..0), "").with_help(help))
        }
        [.., (_, byte, _)] => Ok(dialect(Some(byte))),
    }
}

/// Excel's `sep=;`, which it doesn't count as a row.
fn stated(text: &str) -> Option<Dialect> {
    let line = text.split(['\r', '\n']).next()?;
    let bare = line.trim_matches(['"', ' ']).as_bytes();
    let (&separator, word) = bare.split_last()?;
    let is_known = SEPARATORS.iter().any(|&(known, _)| known == separator);
    let line_end = if text[line.len()..].starts_with("\r\n") { 2 } else { 1 };
    (is_known && word.eq_ignore_ascii_case(b"sep="))
        .then(|| Dialect { separator: Some(separator), start: text.len().min(line.len() + line_end) })
}

/// Whether the separators are the punctuation of one column's text, under a header that has none.
fn is_one_column(grid: &Grid, declared: &Declared) -> bool {
    if !declared.columns.is_empty() {
        return declared.columns.len() == 1;
    }
    let wanted = declared.wanted();
    let Some(parted) = (0..grid.rows()).find(|&row| grid.width(row) > 1).filter(|&row| row > 0) else { return false };
    let is_ragged = (parted..grid.rows()).any(|row| grid.width(row) != grid.width(parted));
    (parted..grid.rows()).all(|row| grid.is_prose(row))
        && !evidence::names_columns(grid, parted, &wanted)
        && (evidence::names_columns(grid, 0, &wanted)
            || is_ragged && evidence::of(grid, parted, &wanted) < Evidence::Kind)
}

/// `None` if it parts neither the first row nor most rows.
fn fit(grid: &Grid, declared: &Declared) -> Option<Fit> {
    let mut widths: Vec<usize> = (0..grid.rows()).map(|row| grid.width(row)).collect();
    let first = *widths.first()?;
    widths.retain(|&width| width > 1);
    if first == 1 && widths.len() * 2 < grid.rows() {
        return None;
    }
    widths.sort_unstable();
    let (regular_rows, width) = widths.chunk_by(|a, b| a == b).map(|run| (run.len(), run[0])).max()?;
    let finds_keys = header::holding(grid, declared.keys).is_some() || width == declared.columns.len();
    Some(Fit { finds_keys, quotes_close: !grid.has_bad_quote(), regular_rows, width })
}
