//! The options of commands that take several contexts at once.

use super::options::named_text;
use rulesmith_engine::{Context, Pack};

#[derive(clap::Args)]
#[command(next_help_heading = "Contexts")]
pub(super) struct ContextsOptions {
    /// A culture, or CULTURE.PHASE; repeat it or use commas for several [default: none, which gives the base weights]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    culture: Vec<String>,
    /// A phase of each culture; repeat it or use commas for several [default: the first]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    phase: Vec<String>,
    /// Set an input, an attribute or a tag's affinity; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = named_text)]
    set: Vec<(String, String)>,
    /// Fix the text remembered as $NAME; may be repeated
    #[arg(long = "let", value_name = "NAME=TEXT", value_parser = named_text)]
    texts: Vec<(String, String)>,
    /// Start from this rule instead of the pack's
    #[arg(long, value_name = "RULE")]
    start: Option<String>,
}

impl ContextsOptions {
    /// What all the contexts share.
    pub fn shared(&self) -> Context {
        let (set, texts, start) = (self.set.clone(), self.texts.clone(), self.start.clone());
        super::options::ContextOptions { set, texts, start, ..Default::default() }.context()
    }

    /// Each culture in each phase. Never empty.
    pub fn contexts(&self) -> Vec<Context> {
        let phased = |context: Context| match self.phase.as_slice() {
            [] => vec![context],
            phases => phases.iter().map(|phase| context.clone().phase(phase.trim())).collect(),
        };
        let of_culture = |name: &String| match name.trim().split_once('.') {
            Some((culture, phase)) => vec![self.shared().culture(culture).phase(phase)],
            None => phased(self.shared().culture(name.trim())),
        };
        if self.culture.is_empty() { phased(self.shared()) } else { self.culture.iter().flat_map(of_culture).collect() }
    }

    /// Every phase of the cultures that are named, or of all the pack's if none is.
    pub fn every_phase(&self, pack: &Pack) -> Vec<Context> {
        let named = self.culture.iter().map(|name| name.trim());
        let cultures: Vec<&str> = if self.culture.is_empty() { pack.cultures().collect() } else { named.collect() };
        let of_culture = |culture: &&str| {
            let context = self.shared().culture(culture);
            let phases: Vec<Context> = pack.phases(culture).map(|phase| context.clone().phase(phase)).collect();
            if phases.is_empty() { vec![context] } else { phases }
        };
        if cultures.is_empty() { vec![self.shared()] } else { cultures.iter().flat_map(of_culture).collect() }
    }
}
