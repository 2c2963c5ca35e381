//! A sample's trace as an outline to read.

use super::{Format, Printer};
use crate::cli::columns::{Cell, write_rows};
use crate::cli::style::{ACCENT, BOLD, DIM, WARNING, paint};
use rulesmith_analysis::Trace;
use rulesmith_analysis::figures::{one_line, percent};
use rulesmith_analysis::trace::{Step, What};
use rulesmith_base::Error;
use rulesmith_base::source::Sources;
use std::io::{self, Write};

/// Deeper steps are drawn at this depth, so that a long chain doesn't cost its square.
const DEEPEST: usize = 24;
/// Rows that are lined up together, so that a huge trace isn't held twice.
const BLOCK: usize = 4096;

impl Printer<'_> {
    /// A sample with its trace, which goes to stderr if the format has no place for it.
    pub fn traced(&self, trace: &mut Trace, out: &mut Vec<u8>) -> Result<(), Error> {
        let described = self.described.iter().try_for_each(|name| {
            trace.add_description(self.generator, name).or_else(|error| self.describe.excuse(self.generator, error))
        });
        let trace = &*trace;
        let printed = described.and_then(|()| self.write(trace.sample()?, out));
        // Writing to memory can't fail, and a closed stderr is no reason to stop.
        _ = match self.format {
            Format::Pretty => writeln!(out).and_then(|()| write(out, trace)),
            Format::Json | Format::Jsonl if printed.is_ok() => {
                let end = out.split_off(out.iter().rposition(|&byte| byte == b'}').unwrap_or(out.len()));
                out.extend(b",\"trace\":");
                serde_json::to_writer(&mut *out, trace).map(|()| out.extend(end)).map_err(Into::into)
            }
            _ => write(&mut io::BufWriter::new(anstream::stderr().lock()), trace),
        };
        printed
    }
}

fn write(out: &mut impl Write, trace: &Trace) -> io::Result<()> {
    for rejected in trace.rejected() {
        let heading = paint(WARNING, format_args!("attempt {} rejected:", rejected.attempt));
        let place = paint(DIM, format_args!("{}:{}", rejected.line.file, rejected.line.line));
        writeln!(out, "  {heading} {}  {place}", rulesmith_base::wording::printable(&rejected.reason))?;
    }
    let folder = shared_folder(trace.pack().sources());
    let mut rows = trace.steps().filter_map(|step| row(step, folder));
    loop {
        let block: Vec<Vec<Cell>> = rows.by_ref().take(BLOCK).collect();
        if block.is_empty() {
            return Ok(());
        }
        write_rows(out, &block)?;
    }
}

/// The folder that all the files are in, which would only widen every row.
fn shared_folder(sources: &Sources) -> &str {
    let first = sources.0.first().map_or("", |source| &source.name);
    let mut folders = first.rmatch_indices(['/', '\\']).map(|(slash, _)| &first[..=slash]);
    folders.find(|folder| sources.0.iter().all(|source| source.name.starts_with(folder))).unwrap_or_default()
}

fn row(step: Step, folder: &str) -> Option<Vec<Cell>> {
    let is_sure = step.chance.is_none_or(|chance| chance >= 1.0);
    let (text, style) = match step.what {
        _ if step.is_grouping() => return None,
        What::Pick { among: Some(among), alternative, .. } => {
            // What `[ ]` yields is written just as the choice is.
            let outcome = if among == alternative { "taken".to_owned() } else { one_line(alternative) };
            (format!("{} → {outcome}", one_line(among)), None)
        }
        What::Pick { rule, alternative, .. } => (format!("{rule} → {}", one_line(alternative)), None),
        What::Value { name, value } => (format!("{name}: {}", one_line(value)), None),
        What::Repeat { item, count } => (format!("{} → {count} ×", one_line(item)), None),
        What::Stop { item, count, reason } => (format!("{} stops at {count}: {reason}", one_line(item)), Some(WARNING)),
        What::Shut { alternative, reason, .. } => {
            (format!("{} is taken back: {reason}", one_line(alternative)), Some(WARNING))
        }
        What::Arrange { item: Some(item), pattern, count } => {
            (format!("{} → {count} × {pattern}", one_line(item)), Some(ACCENT))
        }
        What::Arrange { item: None, pattern, count } => {
            (format!("{count} of one form fall into {pattern}"), Some(ACCENT))
        }
        What::Describe { name } => (format!("describe <{name}>"), Some(BOLD)),
        What::GiveWay { rule } => (format!("{rule} gives way to the pack's own language"), Some(WARNING)),
        What::Part { name, .. } => (format!("● {}", name?), Some(BOLD)),
    };
    let chance = Cell::right(step.chance.map(percent).unwrap_or_default());
    let indent = "  ".repeat(step.depth.min(DEEPEST));
    Some(vec![
        Cell::left(step.line.map(|at| format!("{}:{}", &at.file[folder.len()..], at.line)).unwrap_or_default()).dim(),
        if is_sure { chance.dim() } else { chance },
        Cell::left(indent + &text).styled(style.unwrap_or_default()),
    ])
}
