//! Aligned columns and bars, for reports in a terminal.

use super::style::{ACCENT, BOLD, DIM};
use anstyle::Style;
use rulesmith_base::wording::printable;
use std::fmt::Display;
use std::io::{self, Write};
use unicode_width::UnicodeWidthStr;

/// How a report is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// Tables to read
    #[default]
    Pretty,
    /// One JSON object
    Json,
}

/// Buffered, and without colours where they aren't wanted.
pub(crate) fn styled_stdout() -> impl Write {
    io::BufWriter::with_capacity(1 << 16, anstream::stdout().lock())
}

pub(crate) fn print_json(value: &impl serde::Serialize) -> io::Result<()> {
    let mut out = io::BufWriter::with_capacity(1 << 16, super::terminal::data_stdout());
    serde_json::to_writer(&mut out, value)?;
    writeln!(out)?;
    out.flush()
}

#[derive(Clone, Default)]
pub(crate) struct Cell {
    text: String,
    width: usize,
    style: Style,
    is_right: bool,
}

impl Cell {
    pub fn left(text: impl Display) -> Cell {
        let mut text = text.to_string();
        if !text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
            text = printable(&text).replace(['\n', '\t'], " ");
        }
        Cell { width: if text.is_ascii() { text.len() } else { text.width() }, text, ..Cell::default() }
    }

    pub fn right(text: impl Display) -> Cell {
        Cell { is_right: true, ..Cell::left(text) }
    }

    /// A bar that fills `share` of `width` columns. Only 0 draws nothing.
    pub fn bar(share: f64, width: usize) -> Cell {
        const ENDS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
        let eighths = ((share.min(1.0) * (8 * width) as f64).round() as usize).max(usize::from(share > 0.0));
        let text = "█".repeat(eighths / 8) + ENDS[eighths % 8];
        Cell { text, width: eighths.div_ceil(8), style: ACCENT, is_right: false }
    }

    /// A figure and a short bar, as one of several such columns.
    pub fn gauge(figure: &str, share: f64) -> Cell {
        let (figure, bar) = (Cell::left(format_args!("{figure:>7} ")), Cell::bar(share, 8));
        if bar.text.is_empty() {
            return Cell::left(figure.text.trim_end());
        }
        let text = format!("{}{ACCENT}{}{ACCENT:#}", figure.text, bar.text);
        Cell { text, width: figure.width + bar.width, ..Cell::default() }
    }

    pub fn styled(self, style: Style) -> Cell {
        Cell { style, ..self }
    }

    pub fn dim(self) -> Cell {
        self.styled(DIM)
    }

    pub fn bold(self) -> Cell {
        self.styled(BOLD)
    }
}

/// Writes indented rows with their cells lined up. A column with nothing in it takes no room.
pub(crate) fn write_rows(out: &mut impl Write, rows: &[Vec<Cell>]) -> io::Result<()> {
    let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for row in rows {
        widths.iter_mut().zip(row).for_each(|(width, cell)| *width = cell.width.max(*width));
    }
    let mut line = String::new();
    for row in rows {
        let mut gap = 0;
        for (cell, width) in row.iter().zip(&widths).filter(|(_, width)| **width > 0) {
            let spare = width - cell.width;
            gap += 2 + if cell.is_right { spare } else { 0 };
            if !cell.text.is_empty() {
                line.extend(std::iter::repeat_n(' ', std::mem::take(&mut gap)));
                if cell.style.is_plain() {
                    line += &cell.text;
                } else {
                    line += &format!("{0}{1}{0:#}", cell.style, cell.text);
                }
            }
            gap += if cell.is_right { 0 } else { spare };
        }
        line.push('\n');
        out.write_all(line.as_bytes())?;
        line.clear();
    }
    Ok(())
}

/// Says how many of a long list were left out, if any were.
pub(crate) fn write_rest(out: &mut impl Write, all: usize, shown: usize) -> io::Result<()> {
    match all.saturating_sub(shown) {
        0 => Ok(()),
        rest => writeln!(out, "  {DIM}and {rest} more, which `--all` lists{DIM:#}"),
    }
}
