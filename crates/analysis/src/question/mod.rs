//! Conditions given from outside the pack, as with `--where`: which samples meet one, how often, and how soon.

mod collection;
mod search;
mod until;

pub use search::Search;
pub use until::{Until, Waiting};

use crate::{Chance, Workers, solved_chance};
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::{Source, Sources, Span};
use rulesmith_base::{Error, limits, stack};
use rulesmith_compiler::{resolve, trees_of};
use rulesmith_model::expr::{Expr, Val};
use rulesmith_runtime::generate::Program;
use rulesmith_runtime::{Generator, Pack, Sample, Seed};
use rulesmith_syntax::syntax::{self, ast};
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// Something that a sample may or may not meet, in the context of one generator. Cloning it is cheap.
#[derive(Clone)]
pub struct Condition {
    /// A generator of the pack recompiled with the condition. It draws the same samples.
    generator: Generator,
    /// Its place among that pack's expectations.
    place: usize,
    /// The caller's generator. A match is drawn again with it, so that it can describe the sample.
    asked: Generator,
}

/// Resolves the pack again with one more expectation, since a condition may bring labels of its own.
fn with_condition(pack: &Pack, text: &str) -> Result<(Pack, usize), Error> {
    if text.len() > limits::FILE_BYTES {
        return Err(Error::usage("a condition can't be larger than the limit of 32 MiB"));
    }
    let (file, source) = (pack.sources.0.len() as u32, Source::new("condition", text));
    let (span, (condition, mut mistakes)) =
        (Span::new(file, 0..source.text.len()), syntax::parse_condition(file, &source.text));
    let sources = Sources(pack.sources.0.iter().cloned().chain([source]).collect());
    if let Some(condition) = condition {
        let label = ast::Name { text: String::new(), span };
        let expect = ast::Expect {
            label,
            culture: None,
            phase: None,
            settings: Vec::new(),
            condition,
            share: ast::Share::Always,
        };
        let declarations = vec![ast::Declaration { kind: ast::DeclarationKind::Expect(expect), span, hash: 0 }];
        let tree = Arc::new(ast::File { declarations, ..ast::File::default() });
        let trees: Vec<ast::Tree> = trees_of(pack).into_iter().chain([tree]).collect();
        let (model, reports) = resolve::resolve(&pack.sources, &trees, &pack.given);
        mistakes = reports.into_iter().filter(Diagnostic::is_error).collect();
        if let Some(place) =
            model.expectations.iter().position(|claim| claim.label.span == span).filter(|_| mistakes.is_empty())
        {
            let program = Program::new(model, sources, pack.given.clone(), pack.awaited.clone());
            return Ok((Pack(Arc::new(program)), place));
        }
    }
    Err(Error::rules(mistakes.into_iter().map(|mistake| mistake.within(&sources)).collect()))
}

impl Condition {
    /// Compiles any condition that an `expect` could hold. That costs about as much as loading the pack.
    pub fn new(asked: &Generator, text: &str) -> Result<Condition, Error> {
        let (pack, place) = stack::with_large_stack(|| with_condition(asked.pack(), text))?;
        Ok(Condition {
            generator: Generator::from_setting(&pack, asked.setting().clone())?,
            place,
            asked: asked.clone(),
        })
    }

    fn expr(&self) -> &Expr {
        &self.generator.model().expectations[self.place].condition.expr
    }

    /// The first sample among these indices that meets it. It is the sample that the generator draws there.
    pub fn find(&self, seed: &Seed, indices: Range<u64>) -> Result<Option<Sample>, Error> {
        let mut sample = Sample::default();
        for index in indices {
            self.generator.sample_into(seed, index, &mut sample)?;
            if self.holds(&mut sample)? {
                return self.asked.sample(seed, index).map(Some);
            }
        }
        Ok(None)
    }

    /// How often it holds. Where that can't be solved, up to 100,000 samples are drawn on the calling thread.
    pub fn chance(&self) -> Result<Chance, Error> {
        self.chance_with(Workers::ALONE)
    }
}

impl Condition {
    /// Only samples of this generator can be judged.
    pub fn generator(&self) -> &Generator {
        &self.generator
    }

    pub fn text(&self) -> &str {
        self.generator.pack().sources().text(self.generator.model().expectations[self.place].label.span)
    }

    /// The same condition in the context of another generator of the pack that it was made for.
    pub fn beside(&self, other: &Generator) -> Result<Condition, Error> {
        Ok(Condition {
            generator: Generator::from_setting(self.generator.pack(), other.setting().clone())?,
            place: self.place,
            asked: other.clone(),
        })
    }

    pub fn holds(&self, sample: &mut Sample) -> Result<bool, Error> {
        Ok(self.generator.evaluate(self.expr(), sample, &[])? == Val::TRUE)
    }

    pub fn solved_chance(&self) -> Option<f64> {
        solved_chance(&self.generator, self.expr())
    }

    pub fn chance_with(&self, workers: Workers) -> Result<Chance, Error> {
        Chance::of(&self.generator, self.text(), self.expr(), workers)
    }
}

impl fmt::Debug for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Condition").field(&self.text()).finish()
    }
}
