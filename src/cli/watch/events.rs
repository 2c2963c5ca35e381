//! `--format jsonl`: one flushed line for each save.

use super::rejections::Rejections;
use super::round::Round;
use crate::cli::terminal::data_stdout;
use rulesmith_library::Reload;
use serde_json::json;
use std::io::{self, Write};
use std::time::Duration;

/// The line can't end until the rejections are measured, so they get little time.
const ALLOWANCE: Duration = Duration::from_millis(6);

pub(super) fn loaded(round: &Round) -> io::Result<()> {
    let mut out = io::BufWriter::new(data_stdout());
    write!(out, r#"{{"event":"loaded","revision":{},"samples":["#, round.revision)?;
    let drawn = round.draw(&mut out, |index, _, line, bytes| {
        bytes.extend((index != round.indices.from).then_some(b','));
        bytes.extend(line.trim_ascii_end());
    })?;
    write!(
        out,
        r#"],"changed":{},"rejections":{}"#,
        json!(drawn.changed),
        json!(Rejections::measure(round, ALLOWANCE))
    )?;
    let reworded = round.rewordings();
    if !reworded.is_empty() {
        write!(out, r#","reworded":{}"#, json!(reworded))?;
    }
    if let Some(error) = drawn.failure {
        write!(out, r#","error":{},"diagnostics":{}"#, json!(error.to_string()), json!(error.diagnostics()))?;
    }
    writeln!(out, "}}")?;
    out.flush()
}

pub(super) fn rejected(reload: &Reload) -> io::Result<()> {
    let event = json!({"event": "rejected", "revision": reload.revision(), "diagnostics": reload.diagnostics()});
    let mut out = data_stdout();
    writeln!(out, "{event}")?;
    out.flush()
}
