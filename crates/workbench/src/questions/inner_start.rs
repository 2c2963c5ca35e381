//! What it takes to show a rule that isn't meant to be the start.

use super::choice::{Choice, check_seed};
use crate::problems::Answer;
use crate::workbench::Workbench;
use rulesmith_base::ErrorKind;
use rulesmith_base::diagnostic::Subcode;
use rulesmith_editor::{PROBE, PROBE_MARK, with_probe};
use rulesmith_model::VariableId;
use rulesmith_runtime::{Context, Pack, Seed};
use serde::Deserialize;
use serde_json::json;

const TRIALS: u64 = 24;
const MOST_BORROWED: usize = 12;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Question {
    context: Choice,
    seed: String,
}

/// The text that it recalls, as a whole sample has it; and whether only the pack's `reject`s stand in its way.
pub(super) fn midway(bench: &Workbench, Question { context, seed }: Question) -> Answer {
    check_seed(&seed)?;
    let (version, seed, is_late) = (context.version(bench)?, Seed::new(&seed), bench.timer());
    let (pack, mut texts, mut context) = (&version.rules, Vec::new(), context.context()?);
    let failure = |pack: &Pack, context: &Context| {
        let generator = match pack.generator(context) {
            Ok(generator) => generator,
            Err(error) => return Some(error),
        };
        (0..TRIALS).take_while(|_| !is_late()).find_map(|index| generator.sample(&seed, index).err())
    };
    let mut obstacle = failure(pack, &context);
    while let Some(Subcode::Unremembered(variable)) = obstacle.as_ref().and_then(|error| error.subcode())
        && texts.len() < MOST_BORROWED
    {
        let name = pack.model().variables[VariableId(variable)].name.clone();
        let Some(text) = borrowed(pack, &context, &seed, &name) else { break };
        context = context.remember(&name, &text);
        texts.push((name, text));
        obstacle = failure(pack, &context);
    }
    let is_rejected = obstacle.is_some_and(|error| error.kind() == ErrorKind::Rejected);
    let lenient = is_rejected && version.lenient().is_some_and(|own| failure(&own.rules, &context).is_none());
    Ok(json!({ "texts": texts, "lenient": lenient }))
}

fn borrowed(pack: &Pack, context: &Context, seed: &Seed, name: &str) -> Option<String> {
    let generator = with_probe(pack, name)?.generator(&context.clone().start(PROBE)).ok()?;
    let whole = (0..TRIALS).find_map(|index| generator.sample(seed, index).ok())?;
    Some(whole.text().rsplit_once(PROBE_MARK)?.1.to_owned())
}
