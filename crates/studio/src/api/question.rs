//! The parts that questions share: which pack, which context, which seed.

use super::caps;
use crate::workpiece::Version;
use crate::{Studio, Workpiece};
use rulesmith_engine::internal::context::ContextData;
use rulesmith_engine::internal::context::ContextExt;
use rulesmith_engine::internal::error::ErrorExt;
use rulesmith_engine::{Context, Error, Generator, Seed};
use rulesmith_syntax::wording::{choose_from, excerpt, is_unprintable};
use serde::Deserialize;
use std::sync::Arc;

/// A pack and a context, by name.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Choice {
    pub pack: String,
    pub culture: Option<String>,
    pub phase: Option<String>,
    pub start: Option<String>,
    #[serde(default)]
    pub set: Vec<(String, f64)>,
    #[serde(default)]
    pub texts: Vec<(String, String)>,
}

impl Choice {
    pub fn workpiece<'a>(&self, studio: &'a Studio) -> Result<&'a Workpiece, Error> {
        studio.packs.iter().find(|pack| pack.name == self.pack).ok_or_else(|| {
            let help = choose_from(&self.pack, "packs", studio.packs.iter().map(|pack| pack.name.as_str()));
            Error::usage(format!("this studio has no pack named `{}`", excerpt(&self.pack))).with_help(help)
        })
    }

    /// The last rules that compiled.
    pub fn version(&self, studio: &Studio) -> Result<Arc<Version>, Error> {
        let standing = self.workpiece(studio)?.standing();
        let never = || standing.error.clone().unwrap_or_else(|| Error::usage("the pack hasn't been read yet"));
        standing.version.clone().ok_or_else(never)
    }

    pub fn context(&self) -> Context {
        let Choice { culture, phase, start, set, texts, .. } = self;
        Context::from_data(ContextData {
            culture: culture.clone(),
            phase: phase.clone(),
            start: start.clone(),
            numbers: set.clone(),
            texts: texts.clone(),
        })
    }

    pub fn generator(&self, studio: &Studio) -> Result<Generator, Error> {
        self.version(studio)?.pack.generator(&self.context())
    }
}

pub(super) fn seed(text: &str) -> Result<Seed, Error> {
    if text.len() > caps::SEED_BYTES || text.contains(is_unprintable) {
        let message = format!("the studio takes seeds of up to {} bytes, without control characters", caps::SEED_BYTES);
        return Err(Error::usage(message).with_help("choose another, or give this one to `rulesmith generate`"));
    }
    Ok(Seed::new(text))
}
