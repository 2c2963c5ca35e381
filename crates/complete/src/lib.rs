//! Completes a writing: makes a whole sample that holds the symbols that a player wrote.
//!
//! The entries are first *placed* in the pack's grammar, which takes no seed (`place.rs`, `plan.rs`). That gives a
//! script (`direct.rs`), and the generator follows the script and draws the rest.

mod adopt;
mod agreement;
mod completion;
mod derive;
mod direct;
mod finding;
mod fragment;
mod from_json;
mod frozen;
mod grammar;
mod hosts;
mod list;
mod memo;
mod named;
mod place;
mod plan;
mod reporter;
mod scripts;
mod variants;
mod verbatim;
mod vocabulary;
mod writer;

pub use completion::{Completion, Status};
pub use finding::{Finding, FindingKind};
pub use frozen::Frozen;
pub use vocabulary::entries;

use completion::Verdict;
use grammar::{Grammar, Symbol};
use memo::{Memo, Memos};
use plan::TooManyWays;
use rulesmith_base::{Error, ErrorKind, limits};
use rulesmith_runtime::{Generator, Seed};
use scripts::Scripts;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};
use vocabulary::{Meaning, Vocabulary};

/// Completes writings for one generator. Making one goes over the whole pack, so keep it.
pub struct Completer {
    generator: Generator,
    grammar: Arc<Grammar>,
    vocabulary: Vocabulary,
    fingerprint: String,
    memos: Memos,
    /// Kept because a writing is often completed with one seed after another.
    latest: Mutex<Option<Placed>>,
}

/// A writing whose entries have found their places. That takes no seed, so one placement serves
/// for any number of completions.
#[derive(Clone)]
pub struct Placement {
    generator: Generator,
    placed: Placed,
}

#[derive(Clone)]
struct Placed {
    /// `None` if no entry took effect.
    scripts: Option<Arc<Scripts>>,
    verdict: Arc<Verdict>,
}

impl Completer {
    pub fn new(generator: &Generator) -> Completer {
        let (grammar, vocabulary, (memos, latest)) =
            (Arc::new(Grammar::new(&generator.0)), Vocabulary::new(&generator.0), Default::default());
        let (generator, fingerprint) = (generator.clone(), generator.pack().fingerprint());
        Completer { generator, grammar, vocabulary, fingerprint, memos, latest }
    }

    /// Finds the places of a writing's entries, which are the same for every seed.
    pub fn place(&self, writing: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Placement, Error> {
        let writing: Vec<_> = writing.into_iter().take(limits::WRITING_ENTRIES + 1).collect();
        if writing.len() > limits::WRITING_ENTRIES {
            return Err(too_much("the writing goes past the limit of 2,000 entries"));
        }
        let entries = || writing.iter().map(AsRef::as_ref);
        let latest = || self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        let known = latest().clone().filter(|placed| placed.verdict.writing.iter().eq(entries()));
        let placed = match known {
            Some(placed) => placed,
            None => {
                let placed = self.memos.with(|memo| self.place_anew(memo, entries().map(str::to_owned).collect()))?;
                latest().insert(placed).clone()
            }
        };
        Ok(Placement { generator: self.generator.clone(), placed })
    }

    fn place_anew(&self, memo: &Memo, writing: Vec<String>) -> Result<Placed, Error> {
        let (model, Completer { generator, grammar, vocabulary, .. }) = (self.generator.model(), self);
        let entries = (0..).zip(&writing).filter_map(|(position, entry)| {
            match memo.meaning(entry, || vocabulary.meaning(grammar, entry)) {
                Some(Meaning::Inert) => None,
                Some(Meaning::Symbol(symbol)) => Some((position, Some(symbol), None)),
                Some(Meaning::Row(table, row)) => Some((position, Some(Symbol::Kind(table)), Some(row))),
                None => Some((position, None, None)),
            }
        });
        let room = writing.len();
        let mut columns: (Vec<u32>, Vec<_>, Vec<_>) =
            (Vec::with_capacity(room), Vec::with_capacity(room), Vec::with_capacity(room));
        columns.extend(entries);
        let (positions, symbols, rows) = columns;
        let entries = named::Entries { generator_state: &generator.0, symbols: &symbols, rows: &rows };
        let plan = plan::plan(generator, self, memo, entries)
            .map_err(|TooManyWays| too_much("the grammar can yield this writing in more than 8,000,000 ways"))?;
        let reporter =
            reporter::Reporter { model, grammar, vocabulary, memo, writing: &writing, positions: &positions, entries };
        let findings = reporter.findings(&plan.fates);
        let status = match findings.len() {
            all if all == symbols.len() => Status::Random,
            0 => Status::Compiled,
            _ => Status::Degraded,
        };
        let verdict = Verdict::new(status, writing, findings, self.fingerprint.clone());
        Ok(Placed {
            scripts: (status != Status::Random)
                .then(|| Arc::new(Scripts::new(Arc::clone(grammar), plan, symbols, rows, positions))),
            verdict,
        })
    }
}

fn too_much(message: &str) -> Error {
    Error::new(ErrorKind::Limit, message).with_help("write fewer symbols")
}

impl Placement {
    /// The completion at `index` of a seed.
    pub fn complete(&self, seed: &Seed, index: u64) -> Result<Completion, Error> {
        let mut completion =
            Completion { sample: self.generator.preallocated_sample(), verdict: Arc::clone(&self.placed.verdict) };
        self.complete_into(seed, index, &mut completion)?;
        Ok(completion)
    }

    /// Like [`Placement::complete`], but reuses the memory of `completion`.
    pub fn complete_into(&self, seed: &Seed, index: u64, completion: &mut Completion) -> Result<(), Error> {
        let Completion { sample, verdict } = completion;
        if !Arc::ptr_eq(verdict, &self.placed.verdict) {
            *verdict = Arc::clone(&self.placed.verdict);
        }
        let Some(scripts) = &self.placed.scripts else { return self.generator.sample_into(seed, index, sample) };
        let Err(error) = scripts.draw(&self.generator, seed, index, sample) else { return Ok(()) };
        if error.kind() != ErrorKind::Rejected {
            return Err(error);
        }
        let help = "every attempt keeps what is written: change the writing, or loosen these conditions";
        let (reject, positions) =
            scripts.unsupported(&self.generator, seed, index).ok_or_else(|| error.with_help(help))?;
        let Verdict { writing, findings, fingerprint, .. } = &*self.placed.verdict;
        let names: Vec<&str> = positions.into_iter().map(|position| writing[position].as_str()).collect();
        let together = reporter::unsupported_together(&names, &self.generator.model().rejects[reject].reason.name);
        let findings = findings.iter().cloned().chain([together]).collect();
        *verdict = Verdict::new(Status::Random, writing.clone(), findings, fingerprint.clone());
        self.generator.sample_into(seed, index, sample)
    }
}

impl fmt::Debug for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Verdict { writing, findings, .. } = &*self.placed.verdict;
        f.debug_struct("Placement").field("writing", writing).field("findings", findings).finish_non_exhaustive()
    }
}
