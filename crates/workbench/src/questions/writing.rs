//! Answers the page's questions about completions and the pages of symbols.

use super::choice::{Choice, check_seed};
use super::details::details;
use super::subject::Subject;
use crate::problems::Answer;
use crate::workbench::Workbench;
use rulesmith_complete::Completer;
use serde::Deserialize;
use serde_json::json;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Writing {
    context: Choice,
    seed: String,
    writing: String,
}

pub(super) fn complete(bench: &Workbench, Writing { mut context, seed, writing }: Writing) -> Answer {
    // No run applies to a completion.
    context.run = false;
    check_seed(&seed)?;
    let version = context.version(bench)?;
    let entries = writing.split(|c: char| c.is_whitespace() || c == ',').filter(|entry| !entry.is_empty());
    let entries: Vec<&str> = entries.collect();
    let command = context.command(bench, "complete", &[("--seed", &seed), ("--write", &entries.join(" "))])?;
    let subject = Subject::first(&version, &context, &seed)?;
    let completion = Completer::new(&subject.generator).place(&entries)?.complete(&subject.seed, 0)?;
    let details = details(&subject, completion.sample().clone(), &command);
    Ok(json!({
        "details": details.shown,
        "problems": details.problems,
        "writing": entries,
        "status": completion.status(),
        "findings": completion.findings(),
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
    Ok(rulesmith_render::page::page(&version.rules, &symbol, &bench.sheet)?.to_png().into())
}
