//! One sample of the gallery, with the choices that made it.

use super::choice::{Choice, check_seed};
use super::details::details;
use super::subject::Subject;
use crate::caps::{self, cut, one_line};
use crate::problems::{Answer, Refusal};
use crate::version::{items, text};
use crate::workbench::Workbench;
use serde::Deserialize;
use serde_json::{Value, json};

/// Some steps only group items, and aren't shown.
const STEPS_ASKED: usize = 10 * caps::STEPS;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Question {
    context: Choice,
    seed: String,
    index: u64,
}

/// A sample that fails still has its command, and a trace if it was begun.
pub(super) fn sample(bench: &Workbench, Question { context, seed, index }: Question) -> Answer {
    check_seed(&seed)?;
    let version = context.version(bench)?;
    // A run's command draws up to this sample.
    let (flag, number) = if context.run { ("-n", index.saturating_add(1)) } else { ("--from", index) };
    let command = context.command(bench, "generate", &[("--seed", &seed), (flag, &number.to_string())])?;
    let mut answer = json!({ "command": command, "details": null, "problems": [], "trace": [], "cut": false });
    let mut fill = || {
        let mut subject = Subject::first(&version, &context, &seed)?;
        subject.go_to(index, &bench.timer())?;
        let mut trace = subject.trace();
        for description in &subject.generator.model().descriptions.names {
            // One that fails still has its steps, and the details report it.
            _ = trace.add_description(&subject.generator, &description.name);
        }
        trace.truncate(STEPS_ASKED);
        let trace = json!(trace);

        let rejections = items(&trace["rejected"]).iter().map(|rejected| {
            row(rejected, &format!("attempt {} rejected:", rejected["attempt"]), text(&rejected["reason"]))
        });
        let mut steps = items(&trace["steps"]).iter().filter(|step| !is_grouping(step));
        answer["trace"] = rejections.chain(steps.by_ref().take(caps::STEPS).map(step)).collect();
        answer["cut"] = (steps.next().is_some() || items(&trace["steps"]).len() == STEPS_ASKED).into();
        let details = details(&subject, subject.sample()?, &command);
        answer["details"] = details.shown;
        Ok(details.problems)
    };
    answer["problems"] = fill().unwrap_or_else(|refusal: Refusal| refusal.0).into();
    Ok(answer)
}

fn is_grouping(step: &Value) -> bool {
    step["brackets"] == true && step["chance"].as_f64().is_none_or(|chance| chance >= 1.0)
}

fn step(step: &Value) -> Value {
    let of = |member: &str| text(&step[member]);
    match of("step") {
        "pick" if step["brackets"] == true => row(
            step,
            &one_line(of("among")),
            if of("among") == of("alternative") { "taken" } else { of("alternative") },
        ),
        "pick" => row(step, of("rule"), of("alternative")),
        "value" => row(step, &format!("{}:", of("name")), of("value")),
        "repeat" => row(step, of("item"), &format!("×{}", step["count"])),
        "arrange" => {
            row(step, step["item"].as_str().unwrap_or("arranged"), &format!("{} ×{}", of("pattern"), step["count"]))
        }
        "stop" => row(step, of("item"), &format!("stops at {}: {}", step["count"], of("reason"))),
        "shut" => row(step, of("rule"), &format!("takes back {}: {}", one_line(of("alternative")), of("reason"))),
        "describe" => row(step, "describe", &format!("<{}>", of("name"))),
        "give-way" => row(step, of("rule"), "gives way to the pack's own language"),
        "part" => row(step, &format!("part {}", step["id"]), of("name")),
        other => row(step, other, ""),
    }
}

fn row(step: &Value, title: &str, choice: &str) -> Value {
    let [title, choice] = [title, choice].map(|words| cut(words, caps::LINE_CHARACTERS));
    let depth = step["depth"].as_u64().unwrap_or(0);
    let [chance, file, line] = ["chance", "file", "line"].map(|member| &step[member]);
    json!({ "depth": depth, "title": title, "choice": choice, "chance": chance, "file": file, "line": line })
}
