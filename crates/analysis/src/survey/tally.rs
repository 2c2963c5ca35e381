//! Counts what samples hold. Its size depends on the pack, and not on how many there are.

use super::grid::Grid;
use super::measure::Measure;
use super::scale::Scale;
use super::values::{Values, tidied};
use crate::stats::Occurrences;
use fixedbitset::FixedBitSet;
use rulesmith_base::{Error, ErrorKind};
use rulesmith_model::expr::{Expr, Unpacked, Val};
use rulesmith_model::{AltId, FieldSource, Id, KindId, Table};
use rulesmith_runtime::generate::{Event, Rejection, Watcher};
use rulesmith_runtime::{Generator, Sample};
use std::collections::BTreeMap;

pub(super) struct Tally {
    pub sizes: [Values; Measure::SIZES.len()],
    pub parts: Occurrences,
    pub joins: Occurrences,
    pub patterns: Occurrences,
    pub readings: Occurrences,
    /// By field; empty until a part of the kind is seen.
    pub values: Table<KindId, Vec<Values>>,
    pub facts: Vec<Values>,
    pub scores: Vec<Values>,
    pub range: Grid<2>,
    /// The alternatives picked in attempts that were kept, and those picked in the others.
    pub kept: FixedBitSet,
    pub lost: FixedBitSet,
    /// Whether anything was drawn and then taken back.
    pub has_taken_back: bool,
    pub rejections: BTreeMap<Rejection, u64>,
    /// Samples whose every attempt was rejected, and the error of the first.
    pub failed: u64,
    pub failure: Option<Error>,
}

impl Tally {
    /// The tally of the samples at `indices`.
    pub fn of(
        generator: &Generator,
        indices: impl Iterator<Item = u64>,
        mut draw: impl FnMut(u64, &mut Sample, Watcher) -> Result<(), Error>,
        axes: [(Measure, Scale); 2],
    ) -> Result<Tally, Error> {
        let (mut tally, mut sample) = (Tally::blank(generator), Sample::default());
        let mut picks: Vec<AltId> = Vec::new();
        for index in indices {
            let drawn = draw(index, &mut sample, &mut |event| match event {
                Event::Picked { alternative, .. } if !tally.kept[alternative.index()] => picks.push(alternative),
                Event::Shut { .. } | Event::Stopped { .. } => tally.has_taken_back = true,
                Event::Rejected(rejection) => {
                    picks.drain(..).for_each(|pick| tally.lost.insert(pick.index()));
                    *tally.rejections.entry(rejection).or_default() += 1;
                }
                _ => {}
            });
            picks.drain(..).for_each(|pick| tally.kept.insert(pick.index()));
            match drawn {
                Ok(()) => tally.add(generator, &sample, axes),
                Err(error) if error.kind() == ErrorKind::Rejected => {
                    tally.failed += 1;
                    tally.failure.get_or_insert(error);
                }
                Err(error) => return Err(error),
            }
        }
        Ok(tally)
    }

    pub fn blank(generator: &Generator) -> Tally {
        let model = generator.model();
        Tally {
            sizes: Default::default(),
            parts: Occurrences::new(model.kinds.len()),
            joins: Occurrences::new(model.joins.len()),
            patterns: Occurrences::new(model.patterns.len()),
            readings: Occurrences::new(model.readings.len()),
            values: model.kinds.map(|_| Vec::new()),
            facts: vec![Values::default(); model.facts.len()],
            scores: vec![Values::default(); model.classes.len()],
            range: Grid::default(),
            kept: FixedBitSet::with_capacity(model.alternatives.len()),
            has_taken_back: false,
            lost: FixedBitSet::with_capacity(model.alternatives.len()),
            rejections: BTreeMap::new(),
            failed: 0,
            failure: None,
        }
    }

    fn add(&mut self, generator: &Generator, sample: &Sample, axes: [(Measure, Scale); 2]) {
        let (model, body) = (generator.model(), &sample.body);
        let variety = self.parts.add(body.parts.iter().map(|part| part.kind.index()));
        self.joins.add(body.joins.iter().map(|join| join.kind.index()));
        self.patterns.add(body.arrangements.iter().map(|arrangement| arrangement.pattern.index()));
        self.readings.add(body.readings.iter().map(|&reading| reading as usize));
        for (values, measure) in self.sizes.iter_mut().zip(Measure::SIZES) {
            values.add(Val::number(measure.of(sample, variety)));
        }
        let add = |tally: &mut Values, value: Val| match value.unpack() {
            Unpacked::Record => tally.add(Val::label(model.kinds[sample.heap.record(&model.pool, value).0].label)),
            Unpacked::Made => tally.add_text(sample.heap.text(value).unwrap_or_default()),
            _ => tally.add(value),
        };
        // Copies share their original's values. Counting those once keeps the draws independent.
        let mut uncounted = 0;
        for part in &body.parts {
            let (first, fields) = (part.values as usize, &model.kinds[part.kind].fields);
            if first >= uncounted {
                uncounted = first + fields.len();
                let tallies = &mut self.values[part.kind];
                tallies.resize_with(fields.len(), Values::default);
                for ((tally, field), &value) in tallies.iter_mut().zip(fields).zip(&body.values[first..]) {
                    if !matches!(field.source, FieldSource::Computed(Expr::Const(_))) {
                        add(tally, value);
                    }
                }
            }
        }
        self.facts.iter_mut().zip(&body.facts).for_each(|(tally, &fact)| add(tally, fact));
        for (tally, score) in self.scores.iter_mut().zip(&body.scores) {
            tally.add(Val::number(score.as_number().unwrap_or(0.0)));
        }
        self.range.add(axes.map(|(measure, scale)| scale.place(tidied(measure.of(sample, variety)))));
    }

    /// `later` must hold the samples that come next.
    pub fn merge(&mut self, later: Tally) {
        fn each(ours: &mut [Values], theirs: impl IntoIterator<Item = Values>) {
            ours.iter_mut().zip(theirs).for_each(|(ours, theirs)| ours.merge(theirs));
        }
        let Tally { sizes, mut values, facts, scores, range, rejections, failure, .. } = later;
        each(&mut self.sizes, sizes);
        each(&mut self.facts, facts);
        each(&mut self.scores, scores);
        for (ours, theirs) in self.values.iter_mut().zip(values.iter_mut()) {
            ours.resize_with(ours.len().max(theirs.len()), Values::default);
            each(ours, std::mem::take(theirs));
        }
        self.parts.merge(&later.parts);
        self.joins.merge(&later.joins);
        self.patterns.merge(&later.patterns);
        self.readings.merge(&later.readings);
        self.range.merge(range);
        self.kept.union_with(&later.kept);
        self.has_taken_back |= later.has_taken_back;
        self.lost.union_with(&later.lost);
        rejections.into_iter().for_each(|(reason, count)| *self.rejections.entry(reason).or_default() += count);
        self.failed += later.failed;
        self.failure = self.failure.take().or(failure);
    }

    /// The two measures that tell the most about these samples: a size, and whatever else varies most.
    pub fn likely_axes(&self, generator: &Generator) -> [Measure; 2] {
        let model = generator.model();
        let sizes = Measure::SIZES.into_iter().zip(&self.sizes);
        let others = (model.facts.ids().map(Measure::Fact).zip(&self.facts))
            .chain(model.classes.ids().map(Measure::Score).zip(&self.scores));
        let varied = |least| sizes.clone().find(|(_, values)| values.variety() >= least).map(|(measure, _)| measure);
        let first = varied(3).or(varied(2));
        let mut ranked: Vec<_> = others.chain(sizes).filter(|&(measure, _)| Some(measure) != first).collect();
        // Sizes rise and fall together, so a fact or score with some spread says more than a second size.
        let is_telling = |measure, variety| variety > 4 && !Measure::SIZES.contains(&measure);
        ranked.sort_by_key(|&(measure, values)| {
            std::cmp::Reverse((is_telling(measure, values.variety()), values.variety()))
        });
        first.map_or([ranked[0].0, ranked[1].0], |first| [first, ranked[0].0])
    }
}
