//! Descriptions of the samples that a generator has drawn.

use super::{Generator, GeneratorExt};
use crate::describe::{Describer, Gaps, Planted};
use crate::error::ErrorExt;
use crate::pack::PackExt;
use crate::{Error, ErrorKind, Sample};
use easy_ext::ext;
use rulesmith_syntax::diagnostic::DiagnosticExt;
use rulesmith_syntax::wording::{choose_from, nfc};

impl Generator {
    /// Writes one of the pack's descriptions of a sample, in the context's language. The sample
    /// and the name decide the text, and the sample stays as it is.
    ///
    /// ```
    /// # use rulesmith_engine::{Context, Pack, Seed};
    /// let rules = r#"
    ///     <purse> ::= Coin{3}
    ///     symbols Coin
    ///     describe <label>
    ///     <label> ::= "<(count(c in <Coin>)).words.capital> coins"
    /// "#;
    /// let generator = Pack::from_sources([("purse.rules", rules)])?.generator(&Context::new())?;
    /// let sample = generator.sample(&Seed::new("7"), 0)?;
    /// assert_eq!(generator.describe(&sample, "label")?, "Three coins");
    /// # Ok::<(), rulesmith_engine::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the pack has no such description, the sample wasn't drawn or completed by this generator
    /// or a clone of it, the description is wholly shut, a limit is passed, or an expression has no finite value.
    pub fn describe(&self, sample: &Sample, name: &str) -> Result<String, Error> {
        self.write_description(sample, self.description_named(name)?)
    }

    /// What is shut when one of its samples is described in the language of an edition.
    pub(crate) fn gaps(&self, sample: &Sample, description: usize, edition: usize) -> Gaps {
        self.describer(sample, edition).gaps(sample, description)
    }

    fn describer<'a>(&'a self, sample: &'a Sample, edition: usize) -> Describer<'a> {
        let (model, setting, inputs) = (self.model(), self.setting(), self.inputs_of(sample));
        let editions = &model.descriptions.editions;
        let all = self.0.planted.get_or_init(|| editions.iter().map(|_| Default::default()).collect());
        let [planted, own_planted] =
            [edition, 0].map(|at| all[at].get_or_init(|| Planted::new(&editions[at], setting)));
        Describer { model, edition: &editions[edition], planted, own_planted, setting, inputs }
    }

    fn write_description(&self, sample: &Sample, description: usize) -> Result<String, Error> {
        if !self.has_drawn(sample) || sample.attempts() == 0 {
            let help = "ask the one that made it; for another language, draw the same seed and index in a context with that language";
            return Err(Error::usage("this sample wasn't drawn by this generator").with_help(help));
        }
        self.describer(sample, self.setting().edition).describe(sample, description).map_err(|mut report| {
            report.append(&format!(", in sample {} of seed `{}`", sample.index(), sample.seed()));
            let report = report.within(self.pack().sources());
            let kind = if report.code() == "limit-exceeded" { ErrorKind::Limit } else { ErrorKind::Rules };
            Error::new(kind, report.to_string()).with_diagnostics(vec![report])
        })
    }
}

/// For the project's own tools.
#[ext(GeneratorDescribingExt)]
pub impl Generator {
    /// A description's place among the pack's. The name may stand in angle brackets.
    fn description_named(&self, name: &str) -> Result<usize, Error> {
        let known = || self.model().descriptions.names.iter().map(|named| named.name.as_str());
        let name = name.trim_start_matches('<').trim_end_matches('>');
        known().position(|own| own == name || !name.is_ascii() && own == nfc(name)).ok_or_else(|| {
            let help = match known().next() {
                Some(_) => choose_from(name, "descriptions", known()),
                None => format!("it has none: declare one with `describe <{name}>`"),
            };
            Error::usage(format!("the pack has no description named `{name}`")).with_help(help)
        })
    }
}

impl Sample {
    /// Keeps what [`Generator::describe`] writes with the sample, and so under `texts` in its JSON.
    ///
    /// # Errors
    /// As for [`Generator::describe`].
    pub fn add_description(&mut self, generator: &Generator, name: &str) -> Result<(), Error> {
        let description = generator.description_named(name)?;
        let (name, text) =
            (&generator.model().descriptions.names[description].name, generator.write_description(self, description)?);
        if self.descriptions().all(|(known, _)| known != name) {
            self.descriptions.push((name.clone(), text));
        }
        Ok(())
    }
}
