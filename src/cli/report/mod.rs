//! Draws errors and diagnostics for a terminal.

pub(super) mod sarif;
mod windows;

use super::style::{ACCENT, BAD, DIM, note, paint};
use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, SourceCode, ThemeCharacters, ThemeStyles};
use rulesmith_base::Error;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::wording::{counted, joined, printable};
use std::collections::BTreeMap;
use std::fmt::{self, Display};
use windows::Windows;

/// Nobody reads more than this many, and the first ones shouldn't scroll out of reach.
const MOST_DRAWN: usize = 30;

/// Writes [`render_error`] to stderr.
pub(crate) fn error(error: &Error) {
    note(render_error(error).trim_end());
}

/// Writes [`render`] to stderr.
pub(crate) fn diagnostics(diagnostics: &[Diagnostic]) {
    if !diagnostics.is_empty() {
        note(render(diagnostics).trim_end());
    }
}

/// An error's diagnostics, or else its message and help. Write it through `anstream`.
pub(crate) fn render_error(error: &Error) -> String {
    if !error.diagnostics().is_empty() {
        return render(error.diagnostics());
    }
    let help = error.help().map(|help| format!("  {} {}\n", paint(ACCENT, "help:"), printable(help)));
    format!("{} {error}\n{}", paint(BAD, "error:"), help.unwrap_or_default())
}

/// Each diagnostic with its source, errors first, and a tally of those past the cap. Write it
/// through `anstream`, which drops the colours where they aren't wanted.
pub(crate) fn render(diagnostics: &[Diagnostic]) -> String {
    let theme = GraphicalTheme { characters: ThemeCharacters::unicode(), styles: ThemeStyles::ansi() };
    // Lines are left whole, so that a name is never split and a log can be searched.
    let handler = GraphicalReportHandler::new_themed(theme).with_wrap_lines(false);
    let mut ordered: Vec<&Diagnostic> = diagnostics.iter().collect();
    ordered.sort_by_key(|diagnostic| !diagnostic.is_error());
    let (drawn, others) = ordered.split_at(ordered.len().min(MOST_DRAWN));

    let mut text = String::new();
    for &diagnostic in drawn {
        _ = handler.render_report(&mut text, &Rendering { diagnostic, windows: Windows::of(diagnostic) });
        text.push('\n');
    }
    if !others.is_empty() {
        let mut tally: BTreeMap<&str, usize> = BTreeMap::new();
        others.iter().for_each(|diagnostic| *tally.entry(diagnostic.code()).or_default() += 1);
        let tally: Vec<String> = tally.iter().map(|(code, count)| format!("{count} × {code}")).collect();
        let line = format!(
            "… and {} ({}); `rulesmith check --format json` lists them all",
            counted(others.len(), "more report"),
            joined(&tally, "and")
        );
        text += &(paint(DIM, line) + "\n");
    }
    text
}

/// Text that is safe to print, and of a length that can be read however long a name in it is.
fn legible(text: &str) -> String {
    const LONGEST: usize = 1200;
    match text.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("{}…", printable(&text[..cut])),
        None => printable(text).into_owned(),
    }
}

#[derive(Debug)]
struct Rendering<'a> {
    diagnostic: &'a Diagnostic,
    windows: Windows,
}

impl Display for Rendering<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&legible(self.diagnostic.message()))
    }
}

impl std::error::Error for Rendering<'_> {}

impl miette::Diagnostic for Rendering<'_> {
    fn code<'a>(&'a self) -> Option<Box<dyn Display + 'a>> {
        let severity = if self.diagnostic.is_error() { "error" } else { "warning" };
        Some(Box::new(format!("{severity}[{}]", self.diagnostic.code())))
    }

    fn severity(&self) -> Option<miette::Severity> {
        miette::Diagnostic::severity(self.diagnostic)
    }

    fn help<'a>(&'a self) -> Option<Box<dyn Display + 'a>> {
        Some(Box::new(legible(self.diagnostic.help()?)))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.windows)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.windows.labels.iter().cloned()))
    }
}
