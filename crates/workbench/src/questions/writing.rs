//! Answers the page's questions about completions and the pages of symbols.

use super::choice::{Choice, check_seed};
use super::details::details;
use super::drawn::Subject;
use crate::problems::{Answer, Refusal};
use crate::version::parsed;
use crate::workbench::Workbench;
use rulesmith_host::Reply;
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Writing {
    context: Choice,
    seed: String,
    writing: String,
}

#[derive(Deserialize)]
struct Verdict {
    status: String,
    findings: Vec<Value>,
}

pub(super) fn complete(bench: &Workbench, Writing { mut context, seed, writing }: Writing) -> Answer {
    // No run applies to a completion.
    context.run = false;
    check_seed(&seed)?;
    let version = context.version(bench)?;
    let entries = writing.split(|c: char| c.is_whitespace() || c == ',').filter(|entry| !entry.is_empty());
    let entries: Vec<&str> = entries.collect();
    let command = context.command(bench, "complete", &[("--seed", &seed), ("--write", &entries.join(" "))])?;
    let mut subject = Subject::first(&version, &context, &seed)?;
    subject.writing = Some(&entries);
    let details = details(&subject, &command)?;
    let Verdict { status, findings } = parsed(&details.json)?;
    Ok(json!({
        "details": details.shown,
        "problems": details.problems,
        "writing": entries,
        "status": status,
        "findings": findings,
    }))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Symbol {
    context: Choice,
    symbol: String,
}

/// The bytes of a PNG file.
pub(super) fn page(bench: &Workbench, Symbol { context, symbol }: Symbol) -> Answer {
    let version = context.version(bench)?;
    match version.call(&[&version.pack, &bench.sheet], &json!({ "request": "page", "symbol": symbol }))? {
        Reply::Bytes(png) => Ok(png.into()),
        _ => Err(Refusal::bug("the reply isn't an image")),
    }
}
