//! Colours, and numbers as people read them.

use anstyle::{AnsiColor, Style};
use std::fmt::Display;
use std::io::Write;

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();
pub(crate) const ACCENT: Style = AnsiColor::Cyan.on_default();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();

/// Text in a style, with its own control characters spelled out. Write it through `anstream`,
/// which drops the style where it isn't wanted.
pub(crate) fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{}{style:#}", rulesmith_base::wording::printable(&text.to_string()))
}

/// A line on stderr. Unlike `eprintln!`, it doesn't panic when stderr is closed.
pub(crate) fn note(line: impl Display) {
    _ = writeln!(anstream::stderr(), "{line}");
}

/// At most two decimals, or two significant digits for a small number.
pub(crate) fn number(value: f64) -> String {
    let decimals = if value == 0.0 || value.abs() >= 0.1 { 2 } else { (1.0 - value.abs().log10().floor()) as usize };
    if decimals > 8 || value.abs() >= 1e15 {
        return format!("{value:.2e}");
    }
    format!("{value:.decimals$}").trim_end_matches('0').trim_end_matches('.').to_owned()
}
