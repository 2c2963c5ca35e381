//! The options of commands that take several contexts at once.

use super::options::named_text;
use super::sweep;
use rulesmith_base::Error;
use rulesmith_runtime::tables::Setting;
use rulesmith_runtime::{Context, Generator, Pack};
use std::io::{self, Write};

#[derive(clap::Args)]
#[command(next_help_heading = "Contexts")]
pub(super) struct ContextsOptions {
    /// A culture, or CULTURE.PHASE; repeat it or use commas for several [default: none, which gives the base weights]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    culture: Vec<String>,
    /// A phase of each culture; repeat it or use commas for several [default: the first]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    phase: Vec<String>,
    /// Set an input, an attribute or a tag's affinity; 1,10,50 or 1..50 gives several contexts; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = named_text)]
    set: Vec<(String, String)>,
    /// Fix the text remembered as $NAME; may be repeated
    #[arg(long = "let", value_name = "NAME=TEXT", value_parser = named_text)]
    texts: Vec<(String, String)>,
    /// Start from this rule instead of the pack's
    #[arg(long, value_name = "RULE")]
    start: Option<String>,
    /// The language of descriptions, such as `fr` [default: the pack's own]
    #[arg(long, value_name = "TAG")]
    language: Option<String>,
}

/// One of several contexts.
pub(super) struct Case {
    pub context: Context,
    /// The last number that is swept, and its value here.
    pub along: Option<(String, f64)>,
    /// What else tells it from the others.
    pub family: String,
}

impl Case {
    pub fn title(&self) -> String {
        let along = self.along.iter().map(|(name, value)| format!(" {name}={value}"));
        (self.family.clone() + &along.collect::<String>()).trim().to_owned()
    }

    /// Its tables are its own, so they are freed with it.
    pub fn generator(&self, pack: &Pack) -> Result<Generator, Error> {
        Generator::from_setting(pack, Setting::resolve(pack.model(), &self.context)?)
    }

    pub fn position(&self) -> f64 {
        self.along.as_ref().map_or(0.0, |(_, value)| *value)
    }

    /// The same with one more setting, which is named if it varies.
    fn with(&self, name: &str, value: &str, varies: bool) -> Case {
        let (along, family) = match value.parse() {
            _ if !varies => (self.along.clone(), self.family.clone()),
            Ok(number) => (Some((name.to_owned(), number)), self.title()),
            Err(_) => (self.along.clone(), format!("{} {name}={value}", self.family)),
        };
        Case { context: self.context.clone().set_text(name, value), along, family }
    }
}

impl ContextsOptions {
    /// Each of these contexts with each combination of the values of `--set`.
    pub fn cases(&self, pack: &Pack, contexts: Vec<Context>) -> Result<Vec<Case>, Error> {
        const MOST: usize = 1_000;
        let are_several = contexts.len() > 1;
        let case = |context: Context| {
            let names = context.data().culture.iter().chain(&context.data().phase).filter(|_| are_several);
            Case { family: names.cloned().collect::<Vec<_>>().join("."), along: None, context }
        };
        let mut cases: Vec<Case> = contexts.into_iter().map(case).collect();
        for (name, written) in &self.set {
            let values = sweep::values(pack.model(), name, written)?;
            if cases.len() * values.len() > MOST.max(cases.len()) {
                return Err(Error::usage("these options make more than 1,000 contexts").with_help("sweep fewer values"));
            }
            let each =
                |case: &Case| values.iter().map(|value| case.with(name, value, values.len() > 1)).collect::<Vec<_>>();
            cases = cases.iter().flat_map(each).collect();
        }
        // A wrong name or value is refused before anything is written.
        cases.iter().try_for_each(|case| Setting::resolve(pack.model(), &case.context).map(drop))?;
        Ok(cases)
    }

    /// What all the contexts share.
    pub fn shared(&self) -> Context {
        let (set, texts, start) = (self.set.clone(), self.texts.clone(), self.start.clone());
        super::options::ContextOptions { set, texts, start, language: self.language.clone(), ..Default::default() }
            .context()
    }

    /// Each culture in each phase. Never empty.
    pub fn contexts(&self) -> Result<Vec<Context>, Error> {
        if let (Some(culture), Some(phase)) = (self.culture.first(), self.phase.first())
            && self.culture.iter().all(|name| name.contains('.'))
        {
            let message = format!("`--culture {culture}` names its phase, so `--phase {phase}` would have no effect");
            return Err(
                Error::usage(message).with_help("keep one; `--phase` takes several names with commas between them")
            );
        }
        let phased = |context: Context| match self.phase.as_slice() {
            [] => vec![context],
            phases => phases.iter().map(|phase| context.clone().phase(phase.trim())).collect(),
        };
        let of_culture = |name: &String| match name.trim().split_once('.') {
            Some((culture, phase)) => vec![self.shared().culture(culture).phase(phase)],
            None => phased(self.shared().culture(name.trim())),
        };
        Ok(if self.culture.is_empty() {
            phased(self.shared())
        } else {
            self.culture.iter().flat_map(of_culture).collect()
        })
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

/// Writes the result at `place` of `count`, so that none need be kept. Several go in a list, as the member `list`.
pub(super) fn write_json(
    mut out: impl Write,
    list: &str,
    (place, count): (usize, usize),
    result: &impl serde::Serialize,
) -> io::Result<()> {
    match place {
        0 if count > 1 => write!(out, "{{\"{list}\":[")?,
        0 => {}
        _ => write!(out, ",")?,
    }
    let mut buffered = io::BufWriter::with_capacity(1 << 16, out);
    serde_json::to_writer(&mut buffered, result)?;
    if place + 1 == count {
        writeln!(buffered, "{}", if count > 1 { "]}" } else { "" })?;
    }
    buffered.flush()
}
