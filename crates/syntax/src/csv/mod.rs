//! Reads a table as a spreadsheet saves it: named columns of one kind each, and cells that know their place.
//!
//! Whatever can be read in only one way is read, and whatever can't is an error. Nothing is guessed.

mod columns;
mod evidence;
mod extras;
mod grid;
mod header;
mod numbers;
mod separator;
mod title;
mod totals;

use grid::{Dialect, Grid};
pub use header::name_of;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::limits::FILE_BYTES;
use rulesmith_base::source::{Source, Span};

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
    /// The names of the columns, for a file that may have no header, and where each is stated.
    pub columns: &'a [(&'a str, Span)],
    /// If there are any, no other columns are read.
    pub only: &'a [&'a str],
    /// What settles `1.250` and `1,250`.
    pub decimal_mark: Option<char>,
}

impl Declared<'_> {
    /// Every name that the rules expect of a column.
    fn wanted(&self) -> Vec<&str> {
        let kinds = self.kinds.iter().map(|&(name, _)| name);
        kinds.chain([self.keys, self.names, self.only].into_iter().flatten().copied()).collect()
    }

    fn reads(&self, column: &str) -> bool {
        self.only.is_empty() || self.only.contains(&column)
    }
}

/// What the rules say about one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It is left out, whatever it holds.
    Skip,
    /// It is an entry, and its cells are meant, whatever they look like.
    Keep,
}

/// A column that has a header.
#[derive(Clone, Debug)]
pub struct Column {
    /// The header as a name: `Min Level` is `min-level`.
    pub name: String,
    /// The header's cell, or the name that stands for it in the rules.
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
    dialect: Dialect,
    columns: Vec<Column>,
    /// For each row, whether its verdict is `Keep`.
    kept: Vec<bool>,
    header_warning: Option<Diagnostic>,
}

/// Finds the rows and columns of `source`, whose place among the pack's sources is `file`. The
/// cells have only their text until [`Table::read`].
pub fn open(source: &Source, file: u32, declared: &Declared) -> Result<Table, Vec<Diagnostic>> {
    check_bytes(source, file).map_err(|error| vec![error])?;
    let dialect = separator::find(&source.text, file, declared).map_err(|error| vec![error])?;
    let mut grid = Grid::split(&source.text, file, dialect, usize::MAX);
    if let Some(error) = grid.bad_quote() {
        return Err(vec![error]);
    }
    let (columns, header_warning) = header::take(&mut grid, declared)?;
    Ok(Table { grid, dialect, columns, kept: Vec::new(), header_warning })
}

/// The place and the text of each cell of a row.
pub type Written = Vec<(Span, String)>;

/// The separator, and each row that isn't blank, titles and header too, before any is judged.
pub fn written(source: &Source, file: u32) -> Result<(Option<u8>, Vec<Written>), Diagnostic> {
    check_bytes(source, file)?;
    let dialect = separator::find(&source.text, file, &Declared::default())?;
    let grid = Grid::split(&source.text, file, dialect, usize::MAX);
    let row = |row| (0..grid.width(row)).map(|at| (grid.span(row, at), grid.text(row, at).to_owned())).collect();
    grid.bad_quote().map_or_else(|| Ok((dialect.separator, (0..grid.rows()).map(row).collect())), Err)
}

/// The labels in a cell of a list.
pub fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(grid::trim).filter(|item| !item.is_empty())
}

impl Table {
    /// Drops the skipped rows, and checks the rest against the columns' kinds. `verdicts` go row by row, and may end
    /// early.
    pub fn read(mut self, declared: &Declared, verdicts: &[Option<Verdict>]) -> Result<Table, Vec<Diagnostic>> {
        let stays = |verdict: Option<Verdict>| verdict != Some(Verdict::Skip);
        self.grid.retain(|_, row| stays(verdicts.get(row).copied().flatten()));
        self.kept = verdicts.iter().filter(|&&verdict| stays(verdict)).map(Option::is_some).collect();
        let mut errors = extras::comments(&self);
        errors.extend(extras::note(&self).filter(|_| errors.is_empty()));
        if errors.is_empty() {
            self.columns.retain(|column| declared.reads(&column.name));
            errors = header::misfits(&self, declared);
        }
        if !errors.is_empty() {
            return Err(errors);
        }
        columns::read_kinds(&mut self, declared)?;
        totals::find(&self).map_or(Ok(self), |error| Err(vec![error]))
    }

    /// An error for when nothing in the file shows that its header isn't an entry. It stands unless
    /// the rules name one of the columns.
    pub fn header_warning(&self) -> Option<&Diagnostic> {
        self.header_warning.as_ref()
    }

    /// Whether the rules say that the row is meant as it is.
    pub fn is_kept(&self, row: usize) -> bool {
        self.kept.get(row) == Some(&true)
    }

    /// The condition that picks out the rows with this cell, to follow `skip when` or `keep when`.
    pub fn condition(&self, row: usize, column: usize) -> String {
        format!("row.{} == {}", self.columns[column].name, quoted(self.text(row, column)))
    }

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

/// As the rules would write it.
fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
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
