//! The script of a writing, and those to fall back on for a seed with which it fails.

use super::grammar::{Grammar, Symbol};
use super::named::Entries;
use super::plan::Plan;
use super::verbatim;
use rulesmith_base::{Error, ErrorKind};
use rulesmith_runtime::drawn::NONE;
use rulesmith_runtime::generate::{Cue, Direction, Script};
use rulesmith_runtime::{Generator, Sample, Seed};
use std::sync::{Arc, OnceLock};

pub(super) struct Scripts {
    grammar: Arc<Grammar>,
    plan: Plan,
    symbols: Vec<Option<Symbol>>,
    rows: Vec<Option<u32>>,
    /// Scripts count only the entries that aren't inert. These are their positions in the writing.
    positions: Vec<u32>,
    fallbacks: OnceLock<Vec<Script>>,
}

impl Scripts {
    pub fn new(
        grammar: Arc<Grammar>,
        plan: Plan,
        symbols: Vec<Option<Symbol>>,
        rows: Vec<Option<u32>>,
        positions: Vec<u32>,
    ) -> Self {
        Scripts { grammar, plan, symbols, rows, positions, fallbacks: OnceLock::new() }
    }

    /// Fails as the first script does.
    pub fn draw(&self, generator: &Generator, seed: &Seed, index: u64, sample: &mut Sample) -> Result<(), Error> {
        if let Err(error) = generator.sample_scripted(seed, index, sample, &self.plan.script) {
            let mut fallbacks = self.fallbacks(generator, &error);
            let works = |script: &&Script| generator.sample_scripted(seed, index, sample, script).is_ok();
            fallbacks.find(works).ok_or(error)?;
        }
        if self.positions.last().is_some_and(|&last| last as usize >= self.positions.len()) {
            let (parts, joins) = (&mut sample.body.parts, &mut sample.body.joins);
            let written =
                parts.iter_mut().map(|part| &mut part.written).chain(joins.iter_mut().map(|join| &mut join.written));
            written.filter(|entry| **entry != NONE).for_each(|entry| *entry = self.positions[*entry as usize]);
        }
        Ok(())
    }

    /// Captures that were skipped, to avoid diluting the writing, may remember a text that is needed later. So they are
    /// drawn after all, but never merely to get past a rejection.
    fn fallbacks(&self, generator: &Generator, error: &Error) -> std::slice::Iter<'_, Script> {
        let all = || {
            let filled = self.plan.filled().unwrap_or_else(|| self.plan.script.clone());
            let entries = Entries { generator_state: &generator.0, symbols: &self.symbols, rows: &self.rows };
            let is_whole = self.plan.fates.iter().all(Option::is_none);
            let verbatim = is_whole.then(|| verbatim::script(generator, &self.grammar, entries)).flatten();
            let mut loose = filled.clone();
            for direction in &mut loose.directions {
                let Direction::Leaves(cues) = direction else { continue };
                cues.iter_mut().filter(|cue| **cue == Cue::FEWEST).for_each(|cue| *cue = Cue::FREE);
            }
            self.plan.filled().into_iter().chain(verbatim).chain([loose]).collect()
        };
        match error.kind() {
            ErrorKind::Rules => self.fallbacks.get_or_init(all).iter(),
            ErrorKind::Rejected => {
                let mut all = self.fallbacks.get_or_init(all).iter();
                all.next_back();
                all
            }
            _ => [].iter(),
        }
    }

    /// An `unsupported … when` that the written parts alone meet, and the positions of those that it needs.
    pub fn unsupported(&self, generator: &Generator, seed: &Seed, index: u64) -> Option<(usize, Vec<usize>)> {
        let (reject, entries) = generator.unsupported_as_written(seed, index, &self.plan.script)?;
        Some((reject, entries.into_iter().map(|entry| self.positions[entry as usize] as usize).collect()))
    }
}
