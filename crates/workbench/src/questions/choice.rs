//! The parts that questions share: which pack, which context, which seed.

use crate::caps;
use crate::problems::Refusal;
use crate::version::Version;
use crate::workbench::Workbench;
use rulesmith_base::shell::{option, quoted};
use rulesmith_base::wording::is_unprintable;
use rulesmith_runtime::{Context, Generator};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use std::sync::Arc;

/// A pack and a context, by name.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Choice {
    pub pack: String,
    /// What stands in for the pack's saved files.
    pub draft: Option<String>,
    pub culture: Option<String>,
    pub phase: Option<String>,
    pub start: Option<String>,
    language: Option<String>,
    /// Whether the samples are those of one run.
    #[serde(default)]
    pub run: bool,
    /// Whether the pack's `reject`s are left out.
    #[serde(default)]
    lenient: bool,
    #[serde(default)]
    set: Vec<(String, Value)>,
    #[serde(default)]
    texts: Vec<(String, Value)>,
}

impl Choice {
    pub fn version(&self, bench: &Workbench) -> Result<Arc<Version>, Refusal> {
        let version = self.last_sound(bench)?;
        Ok(self.lenient.then(|| version.lenient()).flatten().unwrap_or(version))
    }

    /// The last rules that compiled.
    fn last_sound(&self, bench: &Workbench) -> Result<Arc<Version>, Refusal> {
        if let Some(id) = &self.draft {
            return bench.draft(id)?.version.clone();
        }
        let pack_state = bench.stored_packs.pack_state(&self.pack)?;
        let never = || pack_state.error.clone().unwrap_or_else(|| Refusal::bug("the pack hasn't been read"));
        pack_state.version.clone().ok_or_else(never)
    }

    pub fn to_json(&self) -> Value {
        let Choice { culture, phase, start, language, set, texts, .. } = self;
        let [set, texts] = [set, texts].map(|pairs| Map::from_iter(pairs.clone()));
        json!({ "culture": culture, "phase": phase, "start": start, "language": language, "set": set, "let": texts })
    }

    pub fn context(&self) -> Result<Context, Refusal> {
        Context::deserialize(self.to_json()).map_err(|cause| Refusal::new(cause.to_string(), "set it again"))
    }

    pub fn generator(&self, version: &Version) -> Result<Generator, Refusal> {
        Ok(version.rules.generator(&self.context()?)?)
    }

    /// The command line that reproduces what the page shows. `options` follow those of the pack and the context.
    pub fn command(&self, bench: &Workbench, verb: &str, options: &[(&str, &str)]) -> Result<String, Refusal> {
        let Choice { culture, phase, start, language, set, texts, .. } = self;
        let named = [("--culture", culture), ("--phase", phase), ("--start", start), ("--language", language)];
        let pair = |(name, value): &(String, Value)| match value {
            Value::String(text) => format!("{name}={text}"),
            other => format!("{name}={other}"),
        };
        let all = (named.into_iter().filter_map(|(flag, name)| Some((flag, name.clone()?))))
            .chain(set.iter().map(|one| ("--set", pair(one))))
            .chain(texts.iter().map(|one| ("--let", pair(one))))
            .chain(options.iter().map(|&(flag, value)| (flag, value.to_owned())));
        let mut words = vec!["rulesmith".to_owned(), verb.to_owned()];
        words.extend(bench.stored_packs.arguments(&self.pack)?.iter().map(|argument| quoted(argument)));
        words.extend(all.map(|(flag, value)| option(flag, &value)));
        words.extend(self.run.then(|| "--run".to_owned()));
        Ok(words.join(" "))
    }
}

pub(super) fn check_seed(text: &str) -> Result<(), Refusal> {
    if text.len() > caps::SEED_BYTES || text.contains(is_unprintable) {
        let message = format!("the page takes seeds of up to {} bytes, without control characters", caps::SEED_BYTES);
        return Err(Refusal::new(message, "choose another, or give this one to `rulesmith generate`"));
    }
    Ok(())
}
