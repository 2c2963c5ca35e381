//! Draws errors and diagnostics on stderr.

use super::style::{ACCENT, BAD, note, paint};
use crate::wording::printable;
use crate::{Diagnostic, Error};

pub(crate) fn error(error: &Error) {
    if !error.diagnostics().is_empty() {
        return diagnostics(error.diagnostics());
    }
    note(format_args!("{} {error}", paint(BAD, "error:")));
    if let Some(help) = error.help() {
        note(format_args!("  {} {}", paint(ACCENT, "help:"), printable(help)));
    }
}

pub(crate) fn diagnostics(diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics {
        note(format_args!(
            "{diagnostic}\n  {} {}",
            paint(ACCENT, "help:"),
            printable(diagnostic.help().unwrap_or_default())
        ));
    }
}
