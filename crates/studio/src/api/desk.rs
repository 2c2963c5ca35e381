//! The writing desk: completions, and the pages of symbols.

use super::command::command;
use super::details::details;
use super::question::{self, Choice};
use super::{Answer, caps, gallery};
use crate::Studio;
use serde::Deserialize;
use serde_json::json;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Writing {
    context: Choice,
    seed: String,
    writing: String,
}

pub(super) fn complete(studio: &Studio, Writing { context, seed, writing }: Writing) -> Answer {
    let generator = context.generator(studio)?;
    let completion =
        generator.complete(rulesmith_engine::internal::complete::entries(&writing), &question::seed(&seed)?, 0)?;
    let card = gallery::card(&generator, completion.sample(), caps::FULL_CHARACTERS);
    let card = card.unwrap_or_else(|error| gallery::failed(0, &error.to_string()));
    let command =
        command(studio, "complete", &context, &[("--seed", &seed), ("--write", &completion.writing().join(" "))])?;
    Ok(json!({
        "details": details(completion.sample(), card, command),
        "writing": completion.writing(),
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
pub(super) fn page(studio: &Studio, Symbol { context, symbol }: Symbol) -> Answer {
    Ok(context.version(studio)?.pack.page(&symbol, &studio.sheet)?.to_png().into())
}
