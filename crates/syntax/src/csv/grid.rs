//! A file's text cut into rows and fields, before anything is known of what they mean.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::{Span, ends_line};
use rulesmith_base::wording::nfc;

/// How a file separates its fields.
#[derive(Clone, Copy, Debug)]
pub(super) struct Dialect {
    /// `None` for a file of one column, whose commas are text.
    pub separator: Option<u8>,
    /// Where the rows begin, after any `sep=;` line.
    pub start: usize,
}

#[derive(Debug)]
struct Field {
    written: (u32, u32),
    /// Where its text ends in `Grid::texts`. It begins where that of the field before it ends.
    text_end: u32,
}

#[derive(Clone, Copy, Debug)]
struct Row {
    first: u32,
    width: u32,
    /// As a spreadsheet shows it: from 1, with blank rows counted.
    number: u32,
    follows_gap: bool,
}

/// The rows that aren't blank.
#[derive(Debug, Default)]
pub(super) struct Grid {
    file: u32,
    texts: String,
    fields: Vec<Field>,
    rows: Vec<Row>,
    /// The row number, the field and the opening quote of the first cell that isn't properly closed.
    bad_quote: Option<(u32, usize, usize)>,
}

impl Grid {
    /// Reads up to `most` rows.
    pub fn split(text: &str, file: u32, dialect: Dialect, most: usize) -> Grid {
        // The text is known to hold no NUL, so that separates nothing.
        let separator = dialect.separator.unwrap_or(0);
        let mut reader = ReaderBuilder::new().delimiter(separator).build();
        let mut grid = Grid { file, ..Grid::default() };
        let (mut at, mut number) = (dialect.start, 1);
        let mut unquoted = Vec::new();
        while at < text.len() && grid.rows.len() < most {
            // The reader would skip line ends without counting them.
            if matches!(text.as_bytes()[at], b'\r' | b'\n') {
                number += u32::from(ends_line(text.as_bytes(), at));
                at += 1;
                continue;
            }
            let (first, texts_before) = (grid.fields.len(), grid.texts.len());
            loop {
                // It would also take a quote after a space for text.
                at = text.len() - text[at..].trim_start_matches(|c| is_padding(c, separator)).len();
                let end = read_field(&mut reader, text.as_bytes(), at, separator, &mut unquoted);
                let written = trim(&text[at..end]);
                if !is_well_quoted(written) {
                    grid.bad_quote.get_or_insert((number, grid.fields.len() - first, at));
                }
                grid.push(trim(&String::from_utf8_lossy(&unquoted)), at, at + written.len());
                at = end;
                if text.as_bytes().get(at) != Some(&separator) {
                    break;
                }
                at += 1;
            }
            if grid.texts.len() == texts_before {
                grid.fields.truncate(first);
            } else {
                let (first, width) = (first as u32, (grid.fields.len() - first) as u32);
                let follows_gap = grid.rows.last().is_some_and(|above| number > above.number + 1);
                grid.rows.push(Row { first, width, number, follows_gap });
            }
        }
        grid
    }

    fn push(&mut self, text: &str, start: usize, end: usize) {
        if text.is_ascii() && !text.contains('\r') {
            self.texts.push_str(text);
        } else {
            self.texts.push_str(&nfc(text).replace("\r\n", "\n").replace('\r', "\n"));
        }
        self.fields.push(Field { written: (start as u32, end as u32), text_end: self.texts.len() as u32 });
    }

    /// A quote that is left open swallows the rows after it, so nothing else is worth reporting.
    pub fn bad_quote(&self) -> Option<Diagnostic> {
        let (number, field, at) = self.bad_quote?;
        let message = format!("{}: this cell opens with a quote, and doesn't end with one", place(number, field));
        let error = Diagnostic::error("bad-table", message).at(Span::new(self.file, at..at + 1), "opened here");
        Some(error.with_help(r#"put the whole cell in quotes, and double each quote within it: `"""Lucky"" Jim"`"#))
    }

    pub fn has_bad_quote(&self) -> bool {
        self.bad_quote.is_some()
    }

    pub fn rows(&self) -> usize {
        self.rows.len()
    }

    /// Drops the rows whose places `keeps` refuses.
    pub fn retain(&mut self, keeps: impl Fn(&Grid, usize) -> bool) {
        self.rows = (0..self.rows()).filter(|&row| keeps(self, row)).map(|row| self.rows[row]).collect();
    }

    pub fn width(&self, row: usize) -> usize {
        self.rows[row].width as usize
    }

    pub fn number(&self, row: usize) -> u32 {
        self.rows[row].number
    }

    /// Whether a blank row parts this row from the next.
    pub fn has_gap_after(&self, row: usize) -> bool {
        self.rows.get(row + 1).is_some_and(|next| next.follows_gap)
    }

    /// Whether a space follows each separator, as it does a comma in a sentence.
    pub fn is_prose(&self, row: usize) -> bool {
        (1..self.width(row)).all(|field| self.span(row, field).start > self.span(row, field - 1).end + 1)
    }

    /// Empty beyond the end of the row.
    pub fn text(&self, row: usize, field: usize) -> &str {
        if field >= self.width(row) {
            return "";
        }
        let at = self.rows[row].first as usize + field;
        let start = at.checked_sub(1).map_or(0, |before| self.fields[before].text_end);
        &self.texts[start as usize..self.fields[at].text_end as usize]
    }

    /// The fields of a row that aren't empty, with their places.
    pub fn filled(&self, row: usize) -> impl Iterator<Item = (usize, &str)> {
        (0..self.width(row)).map(move |field| (field, self.text(row, field))).filter(|(_, text)| !text.is_empty())
    }

    /// That of the last field, beyond the end of the row.
    pub fn span(&self, row: usize, field: usize) -> Span {
        let (start, end) = self.fields[self.rows[row].first as usize + field.min(self.width(row) - 1)].written;
        Span { file: self.file, start, end }
    }

    pub fn row_span(&self, row: usize) -> Span {
        self.span(row, 0).to(self.span(row, usize::MAX))
    }

    pub fn start(&self) -> Span {
        Span::new(self.file, 0..0)
    }

    pub fn place(&self, row: usize, field: usize) -> String {
        place(self.number(row), field)
    }
}

/// Unquotes the field at `start`, and returns the place of the separator, line end or file end after it.
fn read_field(reader: &mut Reader, bytes: &[u8], start: usize, separator: u8, unquoted: &mut Vec<u8>) -> usize {
    unquoted.clear();
    if bytes.get(start).is_none_or(|&byte| byte == separator || byte == b'\r' || byte == b'\n') {
        return start;
    }
    reader.reset();
    let mut buffer = [0; 256];
    let mut at = start;
    loop {
        let (result, read, written) = reader.read_field(&bytes[at..], &mut buffer);
        unquoted.extend_from_slice(&buffer[..written]);
        at += read;
        match result {
            ReadFieldResult::Field { .. } => return at - 1,
            _ if at == bytes.len() => return at,
            _ => {}
        }
    }
}

/// The reader never refuses: it takes `"a" b` for `a b`, and an open quote for the rest of the file.
fn is_well_quoted(written: &str) -> bool {
    let Some(rest) = written.strip_prefix('"') else { return true };
    rest.strip_suffix('"').is_some_and(|inner| inner.split("\"\"").all(|between| !between.contains('"')))
}

/// Spaces, and the unseen marks that pasting and joining files leave behind.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{1a}')
}

fn is_padding(c: char, separator: u8) -> bool {
    is_blank(c) && !matches!(c, '\r' | '\n') && c != char::from(separator)
}

pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(is_blank)
}

fn place(number: u32, field: usize) -> String {
    let mut letters = String::new();
    let mut rest = field + 1;
    while rest > 0 {
        letters.insert(0, char::from(b'A' + ((rest - 1) % 26) as u8));
        rest = (rest - 1) / 26;
    }
    format!("row {number}, column {letters}")
}
