//! What a designer sees after each save: samples on stdout, and the news about them on stderr.

use super::rejections::Rejections;
use super::round::Round;
use crate::cli::output::Format;
use crate::cli::report;
use crate::cli::style::{BAD, BOLD, DIM, WARNING, note, paint};
use rulesmith_analysis::figures::percent;
use rulesmith_analysis::odds;
use rulesmith_base::wording::{counted, printable};
use rulesmith_compiler::Compilation;
use rulesmith_library::Reload;
use rustc_hash::FxHashMap;
use std::io::{self, Write};
use std::time::Duration;

/// The most lines that one kind of news may take.
const TOP: usize = 5;
const ALLOWANCE: Duration = Duration::from_millis(250);

pub(super) fn greet(is_editable: bool) {
    note(paint(DIM, "watching for changes; Ctrl-C stops"));
    if !is_editable {
        note(paint(DIM, "this pack is built in and can't change; `rulesmith init --pack NAME` makes a copy to edit"));
    }
}

pub(super) fn rejected(reload: &Reload) {
    note(format_args!("\n{}", paint(BAD, "── not loaded")));
    report::diagnostics(reload.diagnostics());
    note(match reload.revision() {
        0 => paint(WARNING, "waiting for the rules to be mended"),
        revision => paint(WARNING, format_args!("revision {revision} stays in force")),
    });
}

pub(super) fn loaded(round: &Round) -> io::Result<()> {
    note(format_args!("\n{}", paint(BOLD, format_args!("── revision {}", round.revision))));
    let printer = round.printer();
    let mut out = printer.stdout();
    out.write_all(&printer.opening())?;
    let drawn = round.draw(&mut out, |_, is_changed, printed, bytes| {
        // The formats for programs stay as `generate` writes them.
        let (at, mark) = match round.args.format() {
            Format::Text => (0, if is_changed { "● " } else { "  " }.to_owned()),
            Format::Pretty if is_changed => (end_of_heading(printed), paint(WARNING, " ● changed")),
            _ => (0, String::new()),
        };
        bytes.extend([&printed[..at], mark.as_bytes(), &printed[at..]].concat());
    })?;
    out.write_all(printer.closing())?;
    out.flush()?;
    match drawn.failure {
        Some(error) => report::error(&error),
        None if round.previous.is_some() => note(format_args!("\n{}", changes(&drawn.changed, round.indices.count))),
        None => {}
    }
    Ok(())
}

/// A blank line may come before the heading.
fn end_of_heading(printed: &[u8]) -> usize {
    printed.iter().skip(1).position(|&byte| byte == b'\n').map_or(0, |at| at + 1)
}

fn changes(changed: &[u64], count: u64) -> String {
    const NAMED: usize = 12;
    let summary = format!("{} of {} changed", changed.len(), counted(count as usize, "sample"));
    let named: String = changed.iter().take(NAMED).map(|index| format!(" #{index}")).collect();
    summary + &paint(DIM, format_args!("{named}{}", if changed.len() > NAMED { " …" } else { "" }))
}

/// What the samples shown are too few to tell.
pub(super) fn advise(round: &Round) {
    let moves = round.previous.map(|before| odds(before).moved(&odds(round.generator))).unwrap_or_default();
    if !moves.is_empty() {
        note(format_args!(
            "odds that moved {}",
            paint(DIM, format_args!("({} of {})", TOP.min(moves.len()), moves.len()))
        ));
        moves.iter().take(TOP).for_each(|moved| note(format_args!("  {moved}")));
    }
    let reworded = round.rewordings();
    if !reworded.is_empty() {
        note(format_args!(
            "reworded {}",
            paint(DIM, format_args!("({} of {})", TOP.min(reworded.len()), reworded.len()))
        ));
        reworded.iter().take(TOP).for_each(|rewording| note(format_args!("  {rewording}")));
    }
    let rejections = Rejections::measure(round, ALLOWANCE);
    let measured = paint(DIM, format_args!("({} measured)", rejections.attempts));
    note(format_args!("{} of attempts rejected {measured}", percent(rejections.share)));
    for reason in rejections.reasons.iter().take(TOP) {
        note(format_args!("  {:>6}  {}", percent(reason.share), printable(&reason.reason)));
    }
}

/// The warnings of the last revision that was checked, by code and message, which outlast a move to another line.
#[derive(Default)]
pub(super) struct Warned(FxHashMap<(&'static str, String), usize>);

impl Warned {
    /// Draws only the new ones, so that the rest don't push the samples off the screen at every save.
    pub fn warn(&mut self, round: &Round) {
        let mut earlier = std::mem::take(&mut self.0);
        let (standing, new): (Vec<_>, Vec<_>) =
            Compilation::of_pack(round.generator.pack()).check_quickly().into_iter().partition(|warning| {
                let key = (warning.code(), warning.message().to_owned());
                let is_standing = earlier.get_mut(&key).filter(|left| **left > 0).map(|left| *left -= 1).is_some();
                *self.0.entry(key).or_default() += 1;
                is_standing
            });
        report::diagnostics(&new);
        if !standing.is_empty() {
            let count = counted(standing.len(), "warning");
            note(paint(DIM, format_args!("{count} as before; `rulesmith check` shows all")));
        }
    }
}
