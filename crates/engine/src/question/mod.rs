//! Conditions that are put to a pack from outside: which samples meet one, how often, and how soon.

mod collection;
mod search;
mod until;

pub use search::Search;
pub use until::{Until, Waiting};

use crate::analysis::{Chance, Workers, solved_chance};
use crate::error::ErrorExt;
use crate::expr::{Expr, Val};
use crate::generate::GeneratorExt;
use crate::pack::{Compilation, PackExt};
use crate::{Error, Generator, Pack, Sample, Seed, resolve};
use easy_ext::ext;
use rulesmith_syntax::diagnostic::DiagnosticExt;
use rulesmith_syntax::source::{Source, Sources, Span};
use rulesmith_syntax::syntax::{self, ast};
use rulesmith_syntax::{limits, stack};
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// Something that a sample may or may not meet, in the context of one generator. Cloning it is cheap.
///
/// ```
/// # use rulesmith_engine as rulesmith;
/// # use rulesmith::{Context, Pack, Seed};
/// let pack = Pack::from_sources([("chest.rules", "symbols Gem, Coin\n<chest> ::= (Gem | Coin @ 9){2}")])?;
/// let lucky = pack.generator(&Context::new())?.condition("count(p in <Gem>) == 2")?;
/// assert!((lucky.chance()?.value() - 0.01).abs() < 1e-12);
/// let chest = lucky.find(&Seed::new("vault"), 0..100_000)?.unwrap();
/// assert!(chest.parts().all(|part| part.name() == "Gem"));
/// # Ok::<(), rulesmith::Error>(())
/// ```
#[derive(Clone)]
pub struct Condition {
    /// Of the pack as it is with the condition, whose samples are the same.
    generator: Generator,
    /// Its place among that pack's expectations.
    place: usize,
    /// What is found is drawn again by this, which can then describe it.
    asked: Generator,
}

impl Generator {
    /// Compiles any condition that an `expect` could hold. That costs about as much as loading the
    /// pack, so keep it.
    ///
    /// # Errors
    /// If it has a mistake, which is reported in a file named `condition`.
    pub fn condition(&self, text: &str) -> Result<Condition, Error> {
        let (pack, place) = stack::with_room_to_nest(|| with_condition(&self.pack().0, text))?;
        Ok(Condition { generator: Generator::from_setting(&pack, self.setting().clone())?, place, asked: self.clone() })
    }
}

/// Resolves the pack again with one more expectation, since a condition may bring labels of its own.
fn with_condition(pack: &Compilation, text: &str) -> Result<(Pack, usize), Error> {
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
        let trees: Vec<ast::Tree> = pack.whole_trees().chain([tree]).collect();
        let (model, reports) = resolve::resolve(&pack.sources, &trees, &pack.given);
        mistakes = reports.into_iter().filter(DiagnosticExt::is_error).collect();
        if let Some(place) =
            model.expectations.iter().position(|claim| claim.label.span == span).filter(|_| mistakes.is_empty())
        {
            let (given, awaited) = (pack.given.clone(), pack.awaited.clone());
            return Ok((
                Compilation {
                    sources,
                    trees,
                    model,
                    diagnostics: Vec::new(),
                    given,
                    awaited,
                    for_generators: Default::default(),
                }
                .into_pack()?,
                place,
            ));
        }
    }
    Err(Error::rules(mistakes.into_iter().map(|mistake| mistake.within(&sources)).collect()))
}

impl Condition {
    fn expr(&self) -> &Expr {
        &self.generator.model().expectations[self.place].condition.expr
    }

    /// The first sample among these indices that meets it. It is the sample that the generator draws there.
    ///
    /// # Errors
    /// If a sample on the way can't be drawn, or the condition has no value for it.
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
    ///
    /// # Errors
    /// As for [`Condition::find`].
    pub fn chance(&self) -> Result<Chance, Error> {
        self.chance_with(Workers::ALONE)
    }
}

/// For the project's own tools.
#[ext(ConditionExt)]
pub impl Condition {
    /// Only samples of this generator can be judged.
    fn generator(&self) -> &Generator {
        &self.generator
    }

    fn text(&self) -> &str {
        self.generator.pack().sources().text(self.generator.model().expectations[self.place].label.span)
    }

    /// The same condition in the context of another generator of the pack that it was made for.
    fn beside(&self, other: &Generator) -> Result<Condition, Error> {
        Ok(Condition {
            generator: Generator::from_setting(self.generator.pack(), other.setting().clone())?,
            place: self.place,
            asked: other.clone(),
        })
    }

    fn holds(&self, sample: &mut Sample) -> Result<bool, Error> {
        Ok(self.generator.evaluate(self.expr(), sample, &[])? == Val::TRUE)
    }

    fn solved_chance(&self) -> Option<f64> {
        solved_chance(&self.generator, self.expr())
    }

    fn chance_with(&self, workers: Workers) -> Result<Chance, Error> {
        Chance::of(&self.generator, self.text(), self.expr(), workers)
    }
}

impl fmt::Debug for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Condition").field(&self.text()).finish()
    }
}
