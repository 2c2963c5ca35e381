//! One sample of the gallery, with the choices that made it.

use super::caps::{self, cut};
use super::command::command;
use super::details::details;
use super::question::{self, Choice};
use super::{Answer, gallery, problems};
use crate::Studio;
use rulesmith_engine::internal::analysis::Line;
use rulesmith_engine::internal::analysis::TraceExt;
use rulesmith_engine::internal::analysis::figures::one_line;
use rulesmith_engine::internal::analysis::trace::{Step, What};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Question {
    context: Choice,
    seed: String,
    index: u64,
}

/// A sample that fails still has a trace, and one that can't be drawn still has its parts.
pub(super) fn sample(studio: &Studio, Question { context, seed, index }: Question) -> Answer {
    let generator = context.generator(studio)?;
    let trace = generator.trace(&question::seed(&seed)?, index);
    let command = command(studio, "generate", &context, &[("--seed", &seed), ("--from", &index.to_string())])?;
    let card = trace.sample().and_then(|sample| gallery::card(&generator, sample, caps::FULL_CHARACTERS));
    let problems = card.as_ref().err().map(problems::of_error).unwrap_or_default();
    let card = card.unwrap_or_else(|_| gallery::failed(index, "It can't be drawn."));

    let rejections = trace.rejected().map(|rejected| {
        row(0, &format!("attempt {} rejected:", rejected.attempt), &rejected.reason, None, Some(rejected.line))
    });
    let mut steps = trace.steps().filter(|step| !step.is_grouping());
    let rows: Vec<Value> = rejections.chain(steps.by_ref().take(caps::STEPS).map(step)).collect();
    Ok(json!({
        "details": trace.sample().ok().map(|sample| details(sample, card, command)),
        "problems": problems,
        "trace": rows,
        "cut": steps.next().is_some(),
    }))
}

fn step(Step { depth, what, chance, line, .. }: Step) -> Value {
    let (title, choice) = match what {
        What::Pick { among: Some(among), alternative, .. } => {
            (one_line(among), if among == alternative { "taken" } else { alternative }.to_owned())
        }
        What::Pick { rule, alternative, .. } => (rule, alternative.to_owned()),
        What::Value { name, value } => (format!("{name}:"), value.to_owned()),
        What::Repeat { item, count } => (item.to_owned(), format!("×{count}")),
        What::Arrange { item, pattern, count } => {
            (item.unwrap_or("arranged").to_owned(), format!("{pattern} ×{count}"))
        }
        What::Part { id, name } => (format!("part {id}"), name.unwrap_or_default().to_owned()),
    };
    row(depth, &title, &choice, chance, line)
}

fn row(depth: usize, title: &str, choice: &str, chance: Option<f64>, line: Option<Line>) -> Value {
    let [title, choice] = [title, choice].map(|text| cut(text, caps::LINE_CHARACTERS));
    let place = line.map(|Line { file, line }| format!("{file}:{line}")).unwrap_or_default();
    json!({ "depth": depth, "title": title, "choice": choice, "chance": chance, "place": place })
}
