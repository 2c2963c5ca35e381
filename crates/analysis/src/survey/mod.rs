//! Surveys: statistics over many samples, gathered in constant memory.

mod grid;
mod histogram;
mod measure;
mod missing;
mod report;
mod scale;
mod tally;
mod values;

pub use measure::Measure;
pub use report::{Bin, Distribution, Frequency, Missing, Named, Plot, PlotAxis, Reason, Spread, Survey, SurveyReport};

use super::stats::{Occurrences, Share};
use super::{Line, Workers};
use rulesmith_base::Error;
use rulesmith_model::Model;
use rulesmith_runtime::generate::Watcher;
use rulesmith_runtime::{Generator, Run, Sample, Seed};
use scale::Scale;
use std::ops::Range;
use tally::Tally;
use values::Values;

/// Samples drawn to choose the axes that weren't asked for, and their scales.
const PILOT: u64 = 200;

#[derive(Clone, Copy)]
pub enum Drawing<'a> {
    Plain,
    /// Those at these indices, of which there are `count`.
    Only(&'a [u64]),
    /// Those of one run.
    Run,
}

/// Which samples to survey, and how.
pub struct Surveying<'a> {
    pub seed: &'a Seed,
    pub from: u64,
    pub count: u64,
    pub drawing: Drawing<'a>,
    /// Across, then up.
    pub axes: [Option<Measure>; 2],
    pub workers: Workers<'a>,
}

/// Surveys the first `count` samples of a seed, on the calling thread.
pub fn survey(generator: &Generator, seed: &Seed, count: u64) -> Result<Survey, Error> {
    Surveying { seed, from: 0, count, drawing: Drawing::Plain, axes: [None; 2], workers: Workers::ALONE }
        .run(generator)
        .map(Survey)
}

impl Surveying<'_> {
    pub fn run(&self, generator: &Generator) -> Result<SurveyReport, Error> {
        let Surveying { seed, from, count, drawing, .. } = *self;
        let tally_of = |batch: Range<u64>, axes| {
            let mut run = Run::starting_at(seed, from);
            let draw = |offset: u64, sample: &mut Sample, watcher: Watcher| match drawing {
                Drawing::Plain => generator.sample_watched(seed, from + offset, sample, watcher),
                Drawing::Only(indices) => generator.sample_watched(seed, indices[offset as usize], sample, watcher),
                Drawing::Run => run.next_watched(generator, sample, watcher),
            };
            Tally::of(generator, batch, draw, axes)
        };
        let likely = || {
            Ok::<_, Error>(tally_of(0..PILOT.min(count), [(Measure::Parts, Scale::Even); 2])?.likely_axes(generator))
        };
        let beside = |given: Measure, [first, second]: [Measure; 2]| if first == given { second } else { first };
        let axes = match self.axes {
            [Some(across), Some(up)] => [across, up],
            [Some(across), None] => [across, beside(across, likely()?)],
            [None, Some(up)] => [beside(up, likely()?), up],
            [None, None] => likely()?,
        };
        let pilot = (0..PILOT.min(count / 10)).filter_map(|offset| generator.sample(seed, from + offset).ok());
        let points: Vec<[f64; 2]> = pilot.map(|sample| axes.map(|axis| axis.of(&sample, 0))).collect();
        let axes = [0, 1].map(|place| (axes[place], Scale::suiting(points.iter().map(|point| point[place]))));
        if let Drawing::Run = self.drawing {
            return Ok(self.report(generator, tally_of(0..count, axes)?, axes));
        }
        let mut tally = Tally::blank(generator);
        self.workers.fold(0..count, |batch| tally_of(batch, axes), |batch| tally.merge(batch))?;
        Ok(self.report(generator, tally, axes))
    }

    fn report(&self, generator: &Generator, mut tally: Tally, axes: [(Measure, Scale); 2]) -> SurveyReport {
        let (model, setting) = (generator.model(), &generator.0.setting);
        let (culture, phase, tier) = super::context_names(model, setting);
        let never = missing::list(generator, &tally, matches!(self.drawing, Drawing::Run));
        let (samples, rejected) = (tally.parts.samples, tally.rejections.values().sum());
        let mut rejections: Vec<Reason> = (tally.rejections.iter())
            .map(|(rejection, &hits)| {
                let Line { file, line } = Line::of(generator.pack().sources(), rejection.span(model));
                let share = Share { hits, of: samples + rejected };
                Reason { reason: rejection.reason(model), share, file: file.to_owned(), line }
            })
            .collect();
        rejections.sort_by_key(|reason| std::cmp::Reverse(reason.share.hits));
        let range = (samples > 0).then(|| {
            let cells = tally.range.finish().into_iter().map(|([x, y], count)| [x as u64, y as u64, count]).collect();
            let [x, y] = [0, 1].map(|place| {
                let (axis, (measure, scale)) = (tally.range.axes[place], axes[place]);
                let edges = axis.edges().into_iter().map(|edge| scale.number(edge)).collect();
                PlotAxis { name: measure.full_name(model), is_whole: axis.is_whole && scale == Scale::Even, edges }
            });
            Plot { x, y, cells }
        });
        let mut sizes = distributions(model, Measure::SIZES.map(|size| size.name(model).to_owned()), tally.sizes);
        sizes.retain(|size| size.numbers.as_ref().is_some_and(|numbers| numbers.max > 0.0));
        let fields = model.kinds.iter().zip(tally.values.iter_mut()).flat_map(|(kind, values)| {
            let names = kind.fields.iter().map(|field| format!("{}.{}", kind.name, field.name));
            distributions(model, names, std::mem::take(values))
        });
        SurveyReport {
            seed: self.seed.clone(),
            from: self.from,
            condition: None,
            culture: culture.map(str::to_owned),
            phase: phase.map(str::to_owned),
            tier: tier.map(str::to_owned),
            overrides: super::Overrides::of(model, setting),
            samples,
            failed: tally.failed,
            failure: tally.failure,
            rejected: Share { hits: rejected, of: samples + rejected },
            rejections,
            sizes,
            parts: frequencies(model.kinds.iter().map(|kind| &kind.name), &tally.parts),
            joins: frequencies(model.joins.iter().map(|join| &join.name), &tally.joins),
            patterns: frequencies(model.patterns.iter().map(|pattern| &pattern.name), &tally.patterns),
            readings: frequencies(model.readings.iter().map(|reading| &reading.name), &tally.readings),
            values: fields.collect(),
            facts: distributions(model, model.facts.iter().map(|fact| fact.name.clone()), tally.facts),
            scores: distributions(model, model.classes.iter().map(|class| class.name.clone()), tally.scores),
            range,
            never,
        }
    }
}

/// Those that occurred, in the most samples first.
fn frequencies<'a>(names: impl Iterator<Item = &'a String>, counts: &Occurrences) -> Vec<Frequency> {
    let mut frequencies: Vec<Frequency> = (names.enumerate())
        .filter(|&(place, _)| counts.holding(place).hits > 0)
        .map(|(place, name)| Frequency { name: name.clone(), holding: counts.holding(place), each: counts.mean(place) })
        .collect();
    frequencies.sort_by_key(|frequency| std::cmp::Reverse(frequency.holding.hits));
    frequencies
}

fn distributions(
    model: &Model,
    names: impl IntoIterator<Item = String>,
    tallies: impl IntoIterator<Item = Values>,
) -> Vec<Distribution> {
    names.into_iter().zip(tallies).filter_map(|(name, values)| values.finish(name, model)).collect()
}
