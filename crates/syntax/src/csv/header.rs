//! Finds a CSV file's header, names the columns, and checks that every row fits them.

use super::evidence::{self, Evidence};
use super::grid::Grid;
use super::{Column, Declared, MOST_ERRORS, Table, numbers, title};
use crate::lexer::starts_name;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::Span;
use rulesmith_base::wording::{counted, excerpt, nfc};
use std::collections::HashMap;

/// The header is among this many rows from the top.
const ROWS_SEARCHED: usize = 32;

/// Leaves `grid` with the rows under the header alone. Returns the columns, and any warning about the header.
pub(super) fn take(grid: &mut Grid, declared: &Declared) -> Result<(Vec<Column>, Option<Diagnostic>), Vec<Diagnostic>> {
    let stated: Vec<&str> = declared.columns.iter().map(|&(name, _)| name).collect();
    let header = match &stated[..] {
        [] => find(grid, declared).map_err(|error| vec![error])?,
        // Another of the table's files may have the header that its own lacks.
        _ if holding(grid, &stated) == Some(0) => 0,
        _ => {
            let columns = declared.columns.iter().enumerate();
            let columns = columns.map(|(field, &(name, span))| Column::new(name.to_owned(), span, field));
            return Ok((columns.collect(), None));
        }
    };
    let columns = columns(grid, header, declared)?;
    let doubt = if stated.is_empty() { doubt(grid, header, &declared.wanted()) } else { None };
    // Sheets that were pasted one under another each bring their header.
    let repeats = |grid: &Grid, row| columns.len() > 1 && grid.filled(row).eq(grid.filled(header));
    grid.retain(|grid, row| row > header && !repeats(grid, row));
    Ok((columns, doubt))
}

impl Column {
    fn new(name: String, span: Span, field: usize) -> Column {
        Column { name, span, kind: None, field, numbers: Vec::new() }
    }
}

/// The entry that names the columns of a file as wide as this row.
fn columns_entry(grid: &Grid, row: usize, wanted: &[&str]) -> String {
    if let ([only], 2) = (wanted, grid.width(row))
        && *only != "name"
        && numbers::is_meant(grid.text(row, 1))
    {
        return format!("`columns name, {only}`");
    }
    let names: Vec<String> = ('b'..='z').take(grid.width(row) - 1).map(|letter| format!(", {letter}")).collect();
    format!("`columns name{}`", names.concat())
}

/// How to leave out the columns whose headers can't be names.
fn or_only(grid: &Grid, header: usize) -> String {
    let names = grid.filled(header).filter(|(_, text)| !numbers::is_meant(text)).map(|(_, text)| name_of(text));
    let names: Vec<String> = names.filter(|name| name.starts_with(starts_name)).collect();
    match names.is_empty() {
        true => String::new(),
        false => format!("\nto leave that column unread, write `only {}` in the table", names.join(", ")),
    }
}

fn doubt(grid: &Grid, header: usize, wanted: &[&str]) -> Option<Diagnostic> {
    // Under a line with no comma, `Smith, Jo` may be a cell of the one column that this line heads.
    let may_be_cell = header > 0 && grid.width(header - 1) == 1 && grid.is_prose(header);
    if evidence::of(grid, header, wanted) > if may_be_cell { Evidence::Style } else { Evidence::None } {
        return None;
    }
    let (_, opening) = grid.filled(header).next()?;
    let verb = if grid.filled(header).count() == 1 { "be" } else { "begin" };
    let message = format!("`{}` could {verb} this table's header or its first entry", excerpt(opening));
    let mut help = format!(
        "if the file has no header, name its columns in the table, as in {}\nif this is the header, write `by {}` after the path",
        columns_entry(grid, header, wanted),
        name_of(opening)
    );
    if let Some((_, title)) = header.checked_sub(1).and_then(|above| grid.filled(above).next()) {
        help += &format!("\nif the row above it is, write `by {}`", name_of(title));
    }
    Some(Diagnostic::error("bad-table", message).at(grid.row_span(header), "a header?").with_help(help))
}

/// `Min Level` is `min-level`.
pub fn name_of(header: &str) -> String {
    let is_of_a_word = |c: char| c.is_alphanumeric() || rulesmith_base::wording::is_combining_mark(c);
    let words: Vec<&str> = header.split(|c| !is_of_a_word(c)).filter(|word| !word.is_empty()).collect();
    nfc(&words.join("-").to_lowercase())
}

/// The first row that names all of `keys`.
pub(super) fn holding(grid: &Grid, keys: &[&str]) -> Option<usize> {
    let names = |row: usize, key: &str| grid.filled(row).any(|(_, text)| name_of(text) == key);
    (0..grid.rows().min(ROWS_SEARCHED)).find(|&row| !keys.is_empty() && keys.iter().all(|key| names(row, key)))
}

fn find(grid: &Grid, declared: &Declared) -> Result<usize, Diagnostic> {
    let keys = declared.keys;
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
        None => title::header_from(grid, plain, &declared.wanted()),
    }
}

fn columns(grid: &Grid, header: usize, declared: &Declared) -> Result<Vec<Column>, Vec<Diagnostic>> {
    let mut columns = Vec::new();
    let mut spans = HashMap::new();
    let mut errors = Vec::new();
    for (field, text) in grid.filled(header) {
        let (name, span) = (name_of(text), grid.span(header, field));
        let error = |problem: String| {
            Diagnostic::error("bad-table", format!("{}: {problem}", grid.place(header, field))).at(span, "")
        };
        if !declared.reads(&name) {
            // It is there for conditions on rows alone.
        } else if numbers::is_meant(text) {
            let error = error(format!("the header `{}` is a number", excerpt(text)));
            let wanted = declared.wanted();
            let entry = columns_entry(grid, header, &wanted);
            let mut help = format!(
                "if the file has no header, name its columns in the table, as in {entry}\nif this is the header, put a word before the number"
            );
            if evidence::of(grid, header, &wanted) > Evidence::Style {
                help += &or_only(grid, header);
            }
            return Err(vec![error.with_help(help)]);
        } else if name.is_empty() {
            let error = error(format!("the header `{}` has no letter", excerpt(text)));
            errors.push(error.with_help(format!("name it in words{}", or_only(grid, header))));
        } else if let Some(earlier) = spans.insert(name.clone(), span) {
            let error = error(format!("two columns are named `{}`", excerpt(&name))).at(earlier, "the other");
            errors.push(error.with_help("rename one; case, spaces and punctuation don't tell headers apart"));
        }
        columns.push(Column::new(name, span, field));
        if errors.len() == MOST_ERRORS {
            break;
        }
    }
    if errors.is_empty() { Ok(columns) } else { Err(errors) }
}

/// A cell too many or too few has probably moved its neighbours into the wrong columns.
pub(super) fn misfits(table: &Table, declared: &Declared) -> Vec<Diagnostic> {
    if table.columns.is_empty() {
        let error = Diagnostic::error("bad-table", "this file has none of the columns that are named after `only`");
        return vec![error.at(table.grid.start(), "").with_help("give it the header of the table's own file")];
    }
    let errors = (0..table.rows()).filter_map(|row| {
        unnamed_cell(table, row).filter(|_| declared.only.is_empty()).or_else(|| missing_cell(table, row))
    });
    let mut errors: Vec<Diagnostic> = errors.take(MOST_ERRORS).collect();
    if let Some((first, doubt)) = errors.first_mut().zip(table.header_warning()) {
        first.set_help(Some(format!("{}\n{}", first.help().unwrap_or_default(), doubt.help().unwrap_or_default())));
    }
    errors
}

fn unnamed_cell(Table { grid, columns, .. }: &Table, row: usize) -> Option<Diagnostic> {
    let is_named = |field: usize| columns.binary_search_by_key(&field, |column| column.field).is_ok();
    let (field, text) = grid.filled(row).find(|&(field, _)| !is_named(field))?;
    let message = format!("{}: `{}` is under no header", grid.place(row, field), excerpt(text));
    let names: Vec<&str> = columns.iter().map(|column| column.name.as_str()).collect();
    let other = match names[..] {
        [name] => format!("if each line is one cell, write `columns {name}` in the table"),
        _ => format!("to leave it unread, write `only {}` in the table", names.join(", ")),
    };
    let error = Diagnostic::error("bad-table", message).at(grid.span(row, field), "");
    let error = error.at(columns[0].span.to(columns.last()?.span), "the header");
    Some(error.with_help(format!("name the column, or put quotes round a cell that holds the separator\n{other}")))
}

fn missing_cell(Table { grid, columns, .. }: &Table, row: usize) -> Option<Diagnostic> {
    let needed = columns.last()?.field + 1;
    let missing = columns.iter().find(|column| grid.width(row) < needed && column.field >= grid.width(row))?;
    let cells = counted(grid.width(row), "cell");
    let place = grid.place(row, missing.field);
    let message = format!("{place} (`{}`): the row ends after {cells}, and the header has {needed}", missing.name);
    let error = Diagnostic::error("bad-table", message).at(grid.row_span(row), "");
    Some(error.with_help("a cell may be empty, but its separator must be there; `skip when` leaves out a row"))
}
