//! Finds weights and affinities, near the present ones, with which every `expect` holds.
//!
//! Each trial writes its numbers into the sources and compiles those, so what is measured is just
//! what would be saved.

mod fit;
mod goal;
mod parameter;
mod report;
mod shares;

pub use report::{Change, Claim, Obstacle, Tuning, TuningReport};

use crate::stats::Share;
use crate::{Diff, Testing, VerdictReport, Workers, affordable};
use fit::{Fit, Measure, TargetRange, miss};
use goal::Goal;
use parameter::Parameter;
use report::ClaimResult;
use rulesmith_base::Error;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::Source;
use rulesmith_compiler::Compilation;
use rulesmith_runtime::tables::context_of;
use rulesmith_runtime::{Context, Pack, Seed};
use shares::Shares;

/// How far inside its range each figure is aimed, as a share of the width. The later ones are for
/// claims that leave each other little room.
const MARGINS: [f64; 4] = [0.3, 0.12, 0.04, 0.01];
/// The most samples for a claim that the usual number leaves undecided.
const CONFIRMING_SAMPLES: u64 = 16_000_000;

pub struct Tuner<'a> {
    pub vary: &'a [String],
    /// What a claim's `for` and `with` don't say.
    pub context: Context,
    pub threads: usize,
    /// Told the number of each trial, and how many claims it met out of how many.
    pub progress: &'a dyn Fn(u64, usize, usize),
}

/// Looks for new numbers for these rules, drawn values and cultures with which every `expect`
/// holds, as `rulesmith tune` does. They take no alternative out of play, and add nothing to what
/// [`Pack::check`] reports. It runs on the calling thread, and changes no file.
pub fn tune(pack: &Pack, vary: impl IntoIterator<Item = impl Into<String>>) -> Result<Tuning, Error> {
    let vary: Vec<String> = vary.into_iter().map(Into::into).collect();
    Tuner { vary: &vary, context: Context::new(), threads: 1, progress: &|_, _, _| {} }.run(pack)
}

impl Tuner<'_> {
    pub fn run(&self, pack: &Pack) -> Result<Tuning, Error> {
        let compilation = Compilation::of_pack(pack);
        let parameters = parameter::named(&compilation, self.vary)?;
        if pack.model().expectations.is_empty() {
            return Err(Error::usage("the pack has no claims to tune it to")
                .with_help("state one, as in: expect \"gems are rare\" when any(p in <Gem>) => 2%..5%"));
        }
        let goals = Goal::all(pack, &self.context, self.workers())?;
        let base = &self.context;
        let shares = pack.model().with_room(|| Shares::new(pack, &parameters, base));
        let mut problem = Problem {
            tuner: self,
            original: &compilation,
            parameters: &parameters,
            goals: &goals,
            shares,
            known_reports: None,
            refused: None,
            trials: 0,
        };
        let before = problem.standing(pack, Testing::MOST)?;
        let mut best = (parameters.iter().map(|parameter| parameter.original).collect(), pack.clone(), before.clone());
        let mut pulling = Vec::new();
        if !before.iter().all(ClaimResult::is_safe) {
            let figures = goals.iter().map(|goal| goal.scaled(before[goal.claim].figure)).collect();
            let start = Fit { values: best.0, figures, slopes: Vec::new() };
            let mut fit = start.clone();
            pulling = problem.search(&mut fit);
            // `check` costs more than most trials, so trials are checked only if the unchecked result brings a new
            // report.
            let known = self.reports(pack);
            if new_report(&known, self.reports(&problem.compiled(&fit.values)?)).is_some() {
                (problem.known_reports, fit) = (Some(known), start);
                pulling = problem.search(&mut fit);
            }
            let tuned = problem.compiled(&fit.values)?;
            let mut after = problem.standing(&tuned, Testing::MOST)?;
            // A rare or narrow claim may be met, and need more samples to show it.
            if after.iter().any(ClaimResult::is_unconfirmed) && after.iter().all(|it| it.holds() || it.is_unconfirmed())
            {
                let longer = problem.standing(&tuned, CONFIRMING_SAMPLES)?;
                for (standing, longer) in after.iter_mut().zip(longer).filter(|(it, _)| it.is_unconfirmed()) {
                    *standing = ClaimResult { test_samples: longer.holds().then_some(CONFIRMING_SAMPLES), ..longer };
                }
            }
            best = (fit.values, tuned, after);
        }
        let (values, tuned, after) = best;
        let is_met = after.iter().all(ClaimResult::holds);
        let changes = parameters.iter().zip(values).filter(|(parameter, value)| is_met && parameter.original != *value);
        let changes: Vec<Change> = changes.map(|(parameter, value)| Change::new(pack, parameter, value)).collect();
        let changed = if changes.is_empty() { None } else { Some(self.samples_moved(pack, &tuned)?) };
        let claims = before.into_iter().zip(after).enumerate().map(|(place, (before, after))| {
            let pull = pulling.iter().find(|(claim, _)| *claim == place).map(|&(_, can_move)| can_move);
            Claim::new(before, after, pull.filter(|_| !is_met))
        });
        let refused = problem.refused.filter(|_| !is_met);
        let report = TuningReport { met: is_met, changes, claims: claims.collect(), changed, refused };
        Ok(Tuning::new(report, if is_met { tuned } else { pack.clone() }))
    }

    fn reports(&self, pack: &Pack) -> Vec<Diagnostic> {
        Compilation::of_pack(pack).check_given(&self.context.data().texts).diagnostics
    }

    fn workers(&self) -> Workers<'static> {
        Workers { threads: self.threads, ..Workers::ALONE }
    }

    /// Over the contexts of the claims, taken equally.
    fn samples_moved(&self, before: &Pack, after: &Pack) -> Result<Share, Error> {
        let (model, mut contexts, mut moved) = (before.model(), Vec::new(), Share::default());
        for claim in &model.expectations {
            let context = context_of(model, claim, &self.context);
            if !contexts.contains(&context) {
                let sides = [&before.generator(&context)?, &after.generator(&context)?];
                let mut diff = Diff::of_odds(sides, &Seed::new("diff"));
                diff.compare_samples(sides, affordable(sides[0], &claim.condition.expr, 4_000), self.workers())?;
                moved = moved + diff.changed_share();
                contexts.push(context);
            }
        }
        Ok(moved)
    }
}

/// The first of `after` that wasn't there `before` tuning. Tuning moves no line, but may change a report's figures.
pub fn new_report(before: &[Diagnostic], after: Vec<Diagnostic>) -> Option<Diagnostic> {
    let lines = |report: &Diagnostic| -> Vec<(u32, usize)> {
        let spans = report.labels().iter().map(|label| label.span);
        spans.map(|span| (span.file, report.sources().file(span).line_of(span.start as usize))).collect()
    };
    let mut known: Vec<_> = before.iter().map(|report| (report.code(), report.severity(), lines(report))).collect();
    after.into_iter().find(|report| {
        let own = lines(report);
        let same = known.iter().position(|(code, severity, lines)| {
            (*code, *severity) == (report.code(), report.severity())
                && (own.is_empty() || own.iter().any(|line| lines.contains(line)))
        });
        same.map(|place| known.remove(place)).is_none()
    })
}

struct Problem<'a> {
    tuner: &'a Tuner<'a>,
    original: &'a Compilation,
    parameters: &'a [Parameter],
    goals: &'a [Goal],
    shares: Shares,
    /// What `check` reports before tuning, if each trial is to be checked for more.
    known_reports: Option<Vec<Diagnostic>>,
    /// As [`TuningReport::refused`].
    refused: Option<String>,
    trials: u64,
}

impl Problem<'_> {
    /// Leaves `fit` at the best that it finds. Returns the claims that are then still short of their aims, each with
    /// whether any parameter moves it.
    fn search(&mut self, fit: &mut Fit) -> Vec<(usize, bool)> {
        let (goals, parameters) = (self.goals, self.parameters);
        let target_ranges = |margin: f64, fit: &Fit| -> Vec<TargetRange> {
            let is_fixed = |of: usize| fit.slopes.get(of).is_some_and(|row| row.iter().all(|&slope| slope == 0.0));
            (0..goals.len()).map(|of| goals[of].target_range(if is_fixed(of) { 0.0 } else { margin })).collect()
        };
        for margin in MARGINS {
            fit.improve(parameters, &target_ranges(margin, fit), &target_ranges(0.8 * margin, fit), self);
            let enough = target_ranges(0.6 * margin, fit);
            if fit.is_within(&enough) && !fit.slopes.is_empty() {
                fit.round(parameters, &target_ranges(margin, fit), &enough, self);
                return Vec::new();
            }
        }
        let aims = target_ranges(MARGINS[1], fit);
        let short = (0..goals.len()).filter(|&of| miss(fit.figures[of], aims[of]) > 0.0);
        let moves = |of: usize| fit.slopes.get(of).is_some_and(|row| row.iter().any(|slope| slope.abs() > 1e-9));
        short.map(|of| (goals[of].claim, moves(of))).collect()
    }

    fn compiled(&self, values: &[f64]) -> Result<Pack, Error> {
        let mut sources: Vec<Source> = self.original.sources.0.to_vec();
        let edits: Vec<_> =
            self.parameters.iter().zip(values).filter(|(parameter, value)| parameter.original != **value).collect();
        for edits in edits.chunk_by(|(a, _), (b, _)| a.span.file == b.span.file) {
            let source = &mut sources[edits[0].0.span.file as usize];
            let mut text = source.text.clone();
            edits
                .iter()
                .rev()
                .for_each(|(parameter, value)| text.replace_range(parameter.span.range(), &parameter.written(**value)));
            *source = source.with_text(text);
        }
        Compilation::after(&[self.original], sources, &self.original.given).into_pack()
    }

    /// Why these rules mustn't be proposed. A rough trial only measures slopes, so it needs no check.
    fn objection(&self, tuned: &Pack, is_rough: bool) -> Option<String> {
        if let Some(rule) = self.shares.overfull(tuned.model()) {
            let title = tuned.model().rule_title(rule);
            return Some(format!("the shares of `{title}` would leave no room for one of its alternatives"));
        }
        let report = new_report(self.known_reports.as_ref().filter(|_| !is_rough)?, self.tuner.reports(tuned))?;
        Some(format!(
            "`check` would report `{}`: {}",
            report.code(),
            report.message().lines().next().unwrap_or_default()
        ))
    }

    /// For each claim, in the order of the model.
    fn standing(&self, pack: &Pack, most: u64) -> Result<Vec<ClaimResult>, Error> {
        let (context, workers) = (self.tuner.context.clone(), self.tuner.workers());
        let verdicts = Testing { seed: Seed::new(Testing::SEED), most, context, workers }.run(pack)?;
        let standing = |verdict: VerdictReport| ClaimResult {
            figure: verdict.figure(),
            is_exact: false,
            test_samples: None,
            verdict,
        };
        let mut all: Vec<ClaimResult> = verdicts.into_iter().map(standing).collect();
        for (goal, figure) in self.goals.iter().zip(goal::figures(pack, self.goals, false, workers)?) {
            (all[goal.claim].figure, all[goal.claim].is_exact) = figure;
        }
        Ok(all)
    }
}

impl Measure for Problem<'_> {
    fn fitted(&self, from: &[f64], to: Vec<f64>, free: &[bool]) -> Option<Vec<f64>> {
        self.shares.fitted(from, to, free)
    }

    fn figures(&mut self, values: &[f64], is_rough: bool) -> Option<Vec<f64>> {
        let tuned = self.compiled(values).ok()?;
        if let Some(objection) = self.objection(&tuned, is_rough) {
            self.refused = Some(objection);
            return None;
        }
        let figures = goal::figures(&tuned, self.goals, is_rough, self.tuner.workers()).ok()?;
        let scaled: Vec<f64> = self.goals.iter().zip(figures).map(|(goal, (figure, _))| goal.scaled(figure)).collect();
        let met = self.goals.iter().zip(&scaled).filter(|(goal, figure)| miss(**figure, goal.target_range(0.0)) == 0.0);
        self.trials += 1;
        (self.tuner.progress)(self.trials, met.count(), self.goals.len());
        Some(scaled)
    }
}
