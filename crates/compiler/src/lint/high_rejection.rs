//! `high-rejection`, and whatever else goes wrong in a few trial samples of each context.

use super::allow::Allowances;
use super::blanks::Blanks;
use super::contexts;
use super::grammar::Grammar;
use super::no_fallback::Failures;
use crate::Compilation;
use rulesmith_base::diagnostic::{Diagnostic, Severity};
use rulesmith_base::wording::{counted, joined};
use rulesmith_base::{Error, ErrorKind, order};
use rulesmith_model::Model;
use rulesmith_runtime::generate::{Event, Rejection};
use rulesmith_runtime::{Generator, Pack, Sample, Seed};
use std::collections::BTreeMap;

/// From here up, fewer attempts are kept than thrown away.
const HIGH: f64 = 0.5;
const ATTEMPTS: usize = 400;
/// Fewer than this say too little.
const FEWEST_ATTEMPTS: usize = 30;
const AMPLE_CONTEXTS: usize = 100;
/// Steps of expansion for one context, and for all of them.
const WORK: (usize, usize) = (200_000, 3_000_000);
/// The same for what guards, filters and expressions visit, which is far cheaper than a step.
const VISITS: (u64, u64) = (10_000_000, 100_000_000);

/// What `check` finds.
#[derive(Default)]
pub struct Checked {
    pub diagnostics: Vec<Diagnostic>,
    /// What the trials left undone, if the pack is too costly for them all.
    pub cut_short: Option<String>,
}

#[derive(Default)]
struct Trial {
    kept: usize,
    rejections: BTreeMap<Rejection, usize>,
    steps: usize,
    visits: u64,
    failure: Option<Error>,
    /// Whether any random choice was made, so that another sample could differ.
    has_choice: bool,
    context: String,
}

impl Trial {
    fn run(generator: &Generator, failures: &mut Failures) -> Trial {
        let (mut trial, mut sample, seed) = (Trial::default(), Sample::default(), Seed::new("check"));
        let (mut visits_left, mut causes) = (VISITS.0, Vec::new());
        for index in 0.. {
            let drawn = generator.sample_within(
                &mut visits_left,
                (&seed, index),
                &mut sample,
                None,
                Some(&mut causes),
                &mut |event| {
                    failures.watch(event);
                    trial.steps += 1;
                    match event {
                        Event::Rejected(rejection) => *trial.rejections.entry(rejection).or_default() += 1,
                        Event::Picked { chance, .. }
                        | Event::Repeated { chance, .. }
                        | Event::Arranged { chance, .. } => trial.has_choice |= chance < 1.0,
                        _ => {}
                    }
                },
            );
            failures.end_sample(&causes);
            // Copies and recalls make much from few steps.
            trial.steps += sample.body.parts.len() + sample.text().len() / 64;
            trial.kept += usize::from(drawn.is_ok());
            trial.failure = drawn.err().filter(|error| error.kind() != ErrorKind::Rejected);
            if trial.failure.is_some() || trial.attempts() >= ATTEMPTS || trial.steps > WORK.0 || visits_left == 0 {
                break;
            }
        }
        Trial { visits: VISITS.0 - visits_left, ..trial }
    }

    fn attempts(&self) -> usize {
        self.kept + self.rejections.values().sum::<usize>()
    }

    fn rate(&self) -> f64 {
        1.0 - self.kept as f64 / self.attempts() as f64
    }
}

/// What `check` finds by drawing samples, with these names and texts remembered from outside.
pub fn trials(compilation: &Compilation, pack: &Pack, texts: &[(String, String)]) -> Checked {
    let model = pack.model();
    let variable = |name: &String| model.variables.find(|variable| variable.name == *name);
    let given: Vec<_> = texts.iter().filter_map(|(name, text)| Some((variable(name)?, text.clone()))).collect();
    let (mut found, mut high, mut work, mut visits) = (Vec::<Diagnostic>::new(), Vec::new(), 0, 0);
    let (mut cuts, mut fewest) = (Vec::new(), FEWEST_ATTEMPTS);
    let (mut blanks, mut failures) = (Blanks::new(model), Failures::default());
    let declared = contexts::declared(model).map(|setting| (setting, true));
    let others = contexts::extremes(model).chain(contexts::mixed(&Grammar::new(model)));
    let settings = declared.chain(others.map(|setting| (setting, false)));
    for (tried, (mut setting, is_declared)) in settings.take_while(|_| model.start.is_some()).enumerate() {
        if work > WORK.1 || visits > VISITS.1 {
            // Inputs are never tried exhaustively, so skipping some more of their values isn't worth reporting.
            let is_plain = model.inputs.entries().all(|(id, input)| setting.inputs[id] == input.default);
            if is_plain || tried < AMPLE_CONTEXTS {
                cuts.push(format!("in the first {} only", counted(tried, "context")));
            }
            break;
        }
        setting.given.clone_from(&given);
        let context = contexts::phrase(model, &setting);
        let generator = match Generator::from_setting(pack, setting) {
            Ok(generator) => generator,
            Err(error) => {
                // Any other reason for a context to have no generator has its report from `never-finishes`.
                for report in error.diagnostics().iter().filter(|report| report.code() == "recall-before-remember") {
                    let mut report = report.clone();
                    if tried > 0 {
                        report.set_severity(Severity::Warning);
                        report.append(&context);
                    }
                    if found.iter().all(|known| known.span() != report.span()) {
                        found.push(report);
                    }
                }
                continue;
            }
        };
        failures.context.clone_from(&context);
        let trial = Trial { context, ..Trial::run(&generator, &mut failures) };
        (work, visits) = (work + trial.steps + 10 * contexts::cost(model), visits + trial.visits);
        if trial.failure.is_none() {
            fewest = fewest.min(trial.attempts());
        }
        if let Some(report) = trial.failure.as_ref().map(|error| failure(model, &generator, error, &trial))
            && found.iter().all(|known| known.span() != report.span())
        {
            found.push(report);
        }
        if trial.kept > 0 || trial.failure.as_ref().is_some_and(|error| error.kind() == ErrorKind::Rules) {
            blanks.search(&generator, &trial.context, &mut failures);
        }
        if is_declared && trial.attempts() >= FEWEST_ATTEMPTS && trial.rate() >= HIGH {
            high.push(trial);
        }
    }
    if fewest < FEWEST_ATTEMPTS {
        cuts.push(format!("with as few as {} in a context", counted(fewest, "attempt")));
    }
    cuts.extend(blanks.left_out());
    blanks.add_to(&mut found);
    found.extend(super::without_repeats(failures.reports(model, pack.sources())));
    let worst = high.iter().rev().max_by(|a, b| a.rate().total_cmp(&b.rate()));
    found.extend(worst.map(|trial| report(model, trial, high.len())));
    Checked {
        diagnostics: Allowances::read(pack.sources(), &compilation.trees).sift(found),
        cut_short: (!cuts.is_empty()).then(|| format!("samples were drawn {}", joined(&cuts, "and"))),
    }
}

/// Only a warning where other samples, or other contexts, may be fine.
fn failure(model: &Model, generator: &Generator, error: &Error, trial: &Trial) -> Diagnostic {
    let is_only_context = model.inputs.is_empty() && model.budget.is_none();
    let is_certain = error.kind() == ErrorKind::Limit && is_only_context && !trial.has_choice && trial.attempts() == 0;
    let severity = if is_certain { Severity::Error } else { Severity::Warning };
    let mut report = error.diagnostics().first().cloned().unwrap_or_else(|| {
        let report = Diagnostic::error("limit-exceeded", error.to_string());
        report.at(model.rules[generator.0.start].span, "drawn from here").with_help(error.help().unwrap_or_default())
    });
    report.set_severity(severity);
    report.append(&trial.context);
    report
}

fn report(model: &Model, trial: &Trial, contexts: usize) -> Diagnostic {
    let share = |count: usize| format!("{:.0}%", 100.0 * count as f64 / trial.attempts() as f64);
    let mut reasons: Vec<(Rejection, usize)> =
        trial.rejections.iter().map(|(&reason, &count)| (reason, count)).collect();
    order::sort_by_key(&mut reasons, |&(_, count)| std::cmp::Reverse(count));
    reasons.truncate(5);
    let listed: Vec<String> =
        reasons.iter().map(|&(reason, count)| format!("\n  {:>4} {}", share(count), reason.reason(model))).collect();
    let message = format!(
        "{} of {} attempts are rejected{}{}:{}",
        share(trial.attempts() - trial.kept),
        trial.attempts(),
        trial.context,
        contexts::and_others(contexts),
        listed.concat()
    );
    let report = Diagnostic::warning("high-rejection", message).with_help(
        "rejections bend the odds away from the weights, and 100 in a row are an error; loosen these conditions, allow \
         more patterns, or weight the alternatives that pass",
    );
    reasons.iter().take(3).fold(report, |report, &(reason, count)| {
        report.at(reason.span(model), format!("{} of attempts fail here", share(count)))
    })
}
