//! Reads a table as a spreadsheet saves it: named columns of one kind each, and cells that know their place.
//!
//! Whatever can be read in only one way is read, and whatever can't is an error. Nothing is guessed.

mod columns;
mod grid;
mod header;
mod numbers;
mod separator;
mod title;

use crate::diagnostic::{Diagnostic, DiagnosticExt};
use crate::limits::FILE_BYTES;
use crate::source::{Source, Span};
use grid::Grid;
pub use header::name_of;

/// A table with more mistakes than this has one mistake many times over.
const MOST_ERRORS: usize = 20;

/// What the cells of a column hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Finite numbers.
    Number,
    /// True or false.
    Truth,
    /// Any text.
    Label,
    /// Labels with commas between them. Never inferred.
    List,
    /// Text for descriptions. Never inferred.
    Wording,
}

/// What the rules say about a table before it is read.
#[derive(Clone, Copy, Debug, Default)]
pub struct Declared<'a> {
    /// Names that the header is known to hold, which tell it from a title.
    pub keys: &'a [&'a str],
    /// Other names that the rules expect of columns, which do so where there are no keys.
    pub names: &'a [&'a str],
    /// The kinds that aren't left to be inferred. A name that is no column's is ignored.
    pub kinds: &'a [(&'a str, Kind)],
}

/// A column that has a header.
#[derive(Clone, Debug)]
pub struct Column {
    /// The header as a name: `Min Level` is `min-level`.
    pub name: String,
    /// The header's cell.
    pub span: Span,
    /// `None` if it isn't stated, and every cell is empty.
    pub kind: Option<Kind>,
    /// Its place in a row of the file, where blank columns count too.
    field: usize,
    /// One for each row, if the kind is `Number`.
    numbers: Vec<f64>,
}

/// A cell, read as its column's kind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell<'a> {
    /// Nothing but spaces.
    Empty,
    /// Finite, and never -0.
    Number(f64),
    /// True or false.
    Truth(bool),
    /// Any text.
    Label(&'a str),
    /// For [`items`] to split.
    List(&'a str),
    /// Text for descriptions.
    Wording(&'a str),
}

/// The rows under a header, without the title and the blank rows and columns round them. Both count from 0.
#[derive(Debug)]
pub struct Table {
    grid: Grid,
    columns: Vec<Column>,
}

/// Reads `source`, whose place among the pack's sources is `file`.
pub fn read(source: &Source, file: u32, declared: &Declared) -> Result<Table, Vec<Diagnostic>> {
    check_bytes(source, file).map_err(|error| vec![error])?;
    let dialect = separator::find(&source.text, file, declared.keys).map_err(|error| vec![error])?;
    let mut grid = Grid::split(&source.text, file, dialect, usize::MAX);
    if let Some(error) = grid.bad_quote() {
        return Err(vec![error]);
    }
    let columns = header::take(&mut grid, declared)?;
    let mut table = Table { grid, columns };
    columns::read_kinds(&mut table, declared.kinds, dialect)?;
    Ok(table)
}

/// The place and the text of each cell of a row.
pub type Written = Vec<(Span, String)>;

/// The separator, and each row that isn't blank, titles and header too, before any is judged.
pub fn written(source: &Source, file: u32) -> Result<(Option<u8>, Vec<Written>), Diagnostic> {
    check_bytes(source, file)?;
    let dialect = separator::find(&source.text, file, &[])?;
    let grid = Grid::split(&source.text, file, dialect, usize::MAX);
    let row = |row| (0..grid.width(row)).map(|at| (grid.span(row, at), grid.text(row, at).to_owned())).collect();
    grid.bad_quote().map_or_else(|| Ok((dialect.separator, (0..grid.rows()).map(row).collect())), Err)
}

/// The labels in a cell of a list.
pub fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(grid::trim).filter(|item| !item.is_empty())
}

impl Table {
    /// In the file's order. There is at least one.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// The place of the column of this name.
    pub fn column(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.name == name)
    }

    /// How many rows there are.
    pub fn rows(&self) -> usize {
        self.grid.rows()
    }

    /// A cell's value.
    pub fn cell(&self, row: usize, column: usize) -> Cell<'_> {
        let text = self.text(row, column);
        let Some(kind) = self.columns[column].kind.filter(|_| !text.is_empty()) else { return Cell::Empty };
        match kind {
            Kind::Number => Cell::Number(self.columns[column].numbers[row]),
            Kind::Truth => Cell::Truth(columns::truth(text) == Some(true)),
            Kind::Label => Cell::Label(text),
            Kind::List => Cell::List(text),
            Kind::Wording => Cell::Wording(text),
        }
    }

    /// A cell's text, without its quotes and the spaces round it, and in NFC.
    pub fn text(&self, row: usize, column: usize) -> &str {
        self.grid.text(row, self.columns[column].field)
    }

    /// Where a cell is written.
    pub fn span(&self, row: usize, column: usize) -> Span {
        self.grid.span(row, self.columns[column].field)
    }

    /// Where a row is written.
    pub fn row_span(&self, row: usize) -> Span {
        self.grid.row_span(row)
    }

    /// "row 7, column D (`weight`)", as a spreadsheet numbers them.
    pub fn place(&self, row: usize, column: usize) -> String {
        let column = &self.columns[column];
        format!("{} (`{}`)", self.grid.place(row, column.field), column.name)
    }
}

fn check_bytes(source: &Source, file: u32) -> Result<(), Diagnostic> {
    let refuse = |message: &str, at: usize| {
        let error = Diagnostic::error("bad-table", message).at(Span::new(file, at..at), "");
        Err(error.with_help("in the spreadsheet, save it as `CSV UTF-8`"))
    };
    let text = &source.text;
    if text.len() > FILE_BYTES {
        let error = Diagnostic::error("limit-exceeded", format!("this table is larger than {} MiB", FILE_BYTES >> 20));
        Err(error.at(Span::new(file, 0..0), "").with_help("split it, and add the other files with `table NAME |=`"))
    } else if source.is_utf16 {
        refuse("this table is in UTF-16, not UTF-8", 0)
    } else if text.starts_with("PK\u{3}\u{4}") {
        refuse("this is a workbook or an archive, not a CSV file", 0)
    } else if let Some(at) = source.invalid_at {
        refuse("this table isn't UTF-8 from here on", at)
    } else if let Some(at) = text.find('\0') {
        refuse("this table holds a NUL byte, so it isn't UTF-8 text", at)
    } else {
        Ok(())
    }
}
