//! Writes descriptions of the samples that a generator has drawn.

use super::expand::OUTSIDE;
use super::failure::Stop;
use super::machine::{Machine, Scratch};
use super::{Cue, Event, Gap, Generator, Watcher};
use crate::Sample;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::wording::{choose_from, nfc};
use rulesmith_base::{Error, ErrorKind, random};

/// The rules that failed while one description of one sample was written.
pub struct Gaps {
    /// Each failure that made a translation fall back to the pack's own language, or else the description's error.
    pub found: Result<Vec<Gap>, Diagnostic>,
    /// The failure behind that error, if the whole description was shut.
    pub whole: Option<Gap>,
    pub steps: u64,
}

impl Generator {
    /// Writes one of the pack's descriptions of a sample, in the context's language. The sample
    /// and the name decide the text, and the sample stays as it is.
    pub fn describe(&self, sample: &Sample, name: &str) -> Result<String, Error> {
        self.write_description(sample, self.description_named(name)?)
    }

    /// Describes a sample in the language of an edition, and reports the rules that failed.
    pub fn gaps(&self, sample: &Sample, description: usize, edition: usize) -> Result<Gaps, Error> {
        self.describe_watched(sample, description, edition, &mut |_| {})
    }

    /// The same, with each step shown to `watcher`.
    pub fn describe_watched(
        &self,
        sample: &Sample,
        description: usize,
        edition: usize,
        watcher: Watcher,
    ) -> Result<Gaps, Error> {
        let mut places = Vec::new();
        let watcher: Watcher = &mut |event| {
            if let Event::GaveWay { gap, .. } = event {
                places.extend(gap);
            }
            watcher(event);
        };
        let (outcome, gaps, whole, steps) =
            self.run_description::<true, _>(sample, description, edition, Some(watcher), |machine, outcome| {
                let whole = machine.gap.take().filter(|_| matches!(outcome, Err(Stop::Rejected(_))));
                let outcome = outcome.map_err(|stop| machine.report(stop, whole.as_ref(), description));
                (outcome, std::mem::take(&mut machine.gaps), whole, machine.heap.visits + machine.expansions)
            })?;
        Ok(Gaps { found: outcome.map(|()| places.iter().map(|&place| gaps[place].clone()).collect()), whole, steps })
    }

    /// Runs the machine on a copy of the sample, and lets `read` see how that ends.
    fn run_description<const STEERED: bool, T>(
        &self,
        sample: &Sample,
        description: usize,
        edition: usize,
        watcher: Option<Watcher>,
        read: impl FnOnce(&mut Machine<STEERED>, Result<(), Stop>) -> T,
    ) -> Result<T, Error> {
        let (name, context_tables) = (&self.model().descriptions.names[description].name, self.0.describing(edition)?);
        let key = random::child(random::root(sample.seed.key, sample.index, 0), random::salt("describe", name, 0));
        let (mut copy, mut scratch, watcher) = (sample.to_describe(), Scratch::take(), watcher.map(|it| it as Watcher));
        let mut machine = Machine::new(&self.0, &context_tables, &mut copy, &mut scratch, None, watcher);
        let outcome = machine.describe(description, edition, key);
        let result = read(&mut machine, outcome);
        scratch.put_back();
        Ok(result)
    }

    fn write_description(&self, sample: &Sample, description: usize) -> Result<String, Error> {
        if !self.has_drawn(sample) || sample.attempts() == 0 {
            let help = "ask the one that made it; for another language, draw the same seed and index in a context with that language";
            return Err(Error::usage("this sample wasn't drawn by this generator").with_help(help));
        }
        let edition = self.setting().edition;
        let written = self.run_description::<false, _>(sample, description, edition, None, |machine, outcome| {
            outcome
                .map(|()| machine.text.tail(0).to_owned())
                .map_err(|stop| Box::new((stop, machine.report(stop, None, description))))
        });
        let mut report = match written?.map_err(|failure| *failure) {
            Ok(text) => return Ok(text),
            // Only a watched machine notes what was shut.
            Err((Stop::Rejected(_), report)) => self.gaps(sample, description, edition)?.found.err().unwrap_or(report),
            Err((_, report)) => report,
        };
        report.append(&format!(", in sample {} of seed `{}`", sample.index(), sample.seed()));
        let report = report.within(self.pack().sources());
        let kind = if report.code() == "limit-exceeded" { ErrorKind::Limit } else { ErrorKind::Rules };
        Err(Error::new(kind, report.to_string()).with_diagnostics(vec![report]))
    }
}

impl<const STEERED: bool> Machine<'_, STEERED> {
    /// If a whole translation fails, the description is written in the pack's own language.
    fn describe(&mut self, description: usize, edition: usize, key: u64) -> Result<(), Stop> {
        let editions = &self.model.descriptions.editions;
        let (start, memory) = (editions[edition].starts[description], self.memory.mark());
        self.begin();
        match self.expand_rule(start, key, Cue::FREE) {
            Err(Stop::Rejected(_)) if edition > 0 => {
                self.memory.go_back(memory);
                self.begin();
                let original = self.give_way(OUTSIDE, editions[0].starts[description], key);
                self.run_to_end(original)
            }
            outcome => outcome.and_then(|()| self.contract(edition)),
        }
    }

    fn report(&self, stop: Stop, gap: Option<&Gap>, description: usize) -> Diagnostic {
        let (model, described) = (self.model, &self.model.descriptions.names[description]);
        match stop {
            Stop::Fault(fault) => {
                let mut report = fault.diagnostic();
                report.append(&format!(", in the description `{}`", described.name));
                report
            }
            Stop::Limit(limit) => {
                let message = format!("the description `{}` goes past the limit of {}", described.name, limit.stated());
                let rule = self.tables.alternative_before(self.stopped_at).map(|id| model.alternatives[id].rule);
                let span = rule.map_or(described.span, |rule| model.rules[model.owner(rule)].span);
                Diagnostic::error("limit-exceeded", message).at(span, "while writing this").with_help(
                    "look for an `each` or `pick` inside another, which multiplies the work by the size of the sample, \
                     and for a rule that uses itself with no way out",
                )
            }
            _ => gap.cloned().unwrap_or_else(|| Gap::unexplained(described)).report(described),
        }
    }
}

impl Generator {
    /// A description's place among the pack's. The name may stand in angle brackets.
    pub fn description_named(&self, name: &str) -> Result<usize, Error> {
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
