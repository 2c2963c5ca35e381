//! Draws samples that between them hold every row, option and alternative that can be drawn.

use super::no_fallback::Failures;
use rulesmith_base::{Error, ErrorKind};
use rulesmith_model::{AltId, FieldSource, ItemKind, Model, Role, RuleId, Table};
use rulesmith_runtime::generate::{Aim, Event};
use rulesmith_runtime::{Generator, Sample, Seed};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;

/// For all contexts together, in steps of drawing and of what the caller does with the samples.
const STEPS: u64 = 60_000_000;
/// The limit for one sample, so that a forced pick that is always rejected doesn't use all the steps.
const SAMPLE_STEPS: u64 = 200_000;
/// What any sample counts for, however small.
const OVERHEAD: u64 = 100;
/// Samples for an alternative that doesn't turn up: in one context, and in all.
const TRIES: (u8, u8) = (4, 16);
/// Unforced samples in the first context.
const FREE: usize = 20;
/// Further samples for a row with an empty cell, which only some wordings may read.
const ROUNDS: usize = 24;

/// Called with a sample and the picks that no earlier one had, or with an error and all the picks before it. Returns
/// the steps that it took.
pub(super) type Visit<'v> = &'v mut dyn FnMut(Result<&Sample, &Error>, &[AltId]) -> u64;

pub(super) struct Coverage<'a> {
    model: &'a Model,
    met: Table<AltId, bool>,
    tries: Table<AltId, u8>,
    /// Whether it can be drawn in some context.
    is_wanted: Table<AltId, bool>,
    /// The rules that have been tried with each value that their guards read.
    paired: FxHashSet<RuleId>,
    /// The same for the rules that those values may shut.
    tried_shut: FxHashSet<RuleId>,
    steps_left: u64,
    drawn: u64,
    sample: Sample,
}

/// For each rule that the start leads to, an alternative that uses it. The start has none.
type Ways = FxHashMap<RuleId, Option<AltId>>;

impl<'a> Coverage<'a> {
    pub fn new(model: &'a Model) -> Self {
        let none = || model.alternatives.map(|_| false);
        let (tries, paired, sample) = (model.alternatives.map(|_| 0), FxHashSet::default(), Sample::default());
        Coverage {
            model,
            met: none(),
            tries,
            is_wanted: none(),
            paired,
            tried_shut: FxHashSet::default(),
            steps_left: STEPS,
            drawn: 0,
            sample,
        }
    }

    /// How many alternatives were never tried, because the steps ran out.
    pub fn left_out(&self) -> usize {
        self.model.alternatives.ids().filter(|&id| self.is_wanted[id] && !self.met[id] && self.tries[id] == 0).count()
    }

    /// Forces each alternative that this generator can draw and no earlier one has.
    pub fn draw_all(&mut self, generator: &Generator, failures: &mut Failures, visit: Visit) {
        let (model, ways) = (self.model, ways(generator));
        let is_open = |&id: &AltId| ways.contains_key(&model.alternatives[id].rule) && can_draw(generator, id);
        let open: Vec<AltId> = model.alternatives.ids().filter(is_open).collect();
        let (words, mut new): (Vec<AltId>, Vec<AltId>) = open.iter().filter(|&&id| !self.met[id]).partition(|&&id| {
            model.alternatives[id].items.iter().all(|item| matches!(item.kind, ItemKind::Text(_)))
                && !model.alternatives[id].items.is_empty()
        });
        new.iter().for_each(|&id| self.is_wanted[id] = true);
        // A word matters only where it can be read back, and a list may hold millions.
        if model.reads_text || !model.variables.is_empty() || model.kinds.iter().any(|it| it.text_rules().count() > 0) {
            new.extend(words);
        }
        let aim_at = |id: AltId| picks(model, &ways, [(model.alternatives[id].rule, Some(id))]);

        for _ in 0..if self.drawn == 0 { FREE } else { 1 } {
            self.draw(generator, FxHashMap::default(), failures, visit);
        }
        for _ in 0..TRIES.0 {
            for &id in &new {
                if !self.met[id] && self.tries[id] < TRIES.1 && self.steps_left > 0 {
                    self.tries[id] += 1;
                    self.draw(generator, aim_at(id), failures, visit);
                }
            }
        }
        self.draw_guarded(generator, &ways, &new, failures, visit);
        new.retain(|&id| self.met[id] && has_empty_cell(model, id));
        for &id in (0..ROUNDS).flat_map(|_| &new) {
            if self.steps_left > STEPS / 2 {
                self.draw(generator, aim_at(id), failures, visit);
            }
        }
        self.draw_shutting(generator, &ways, failures, visit);
    }

    /// One value among many may shut a rule, so each of those is drawn before it.
    fn draw_shutting(&mut self, generator: &Generator, ways: &Ways, failures: &mut Failures, visit: Visit) {
        let (model, shutting) = (self.model, &generator.generator_state().tables.shutting);
        for (id, rule) in model.drawing_rules().filter(|(id, _)| ways.contains_key(id) && shutting.may_shut(*id)) {
            if self.steps_left <= STEPS / 2 || !self.tried_shut.insert(id) {
                continue;
            }
            for value in values_read(generator, ways, rule.alts()) {
                if self.steps_left > STEPS / 2 {
                    let aim = picks(model, ways, [(id, None), (model.alternatives[value].rule, Some(value))]);
                    self.draw(generator, aim, failures, visit);
                }
            }
        }
    }

    /// An alternative that hasn't turned up may be guarded on one value among many, so each value is forced in turn.
    fn draw_guarded(
        &mut self,
        generator: &Generator,
        ways: &Ways,
        new: &[AltId],
        failures: &mut Failures,
        visit: Visit,
    ) {
        let model = self.model;
        for waiting in new.chunk_by(|&a, &b| model.alternatives[a].rule == model.alternatives[b].rule) {
            let rule = model.alternatives[waiting[0]].rule;
            let mut unmet: Vec<AltId> = waiting.iter().copied().filter(|&id| !self.met[id]).collect();
            if unmet.is_empty() || !self.paired.insert(rule) {
                continue;
            }
            for value in values_read(generator, ways, unmet.iter().copied()) {
                let aim = picks(model, ways, [(rule, None), (model.alternatives[value].rule, Some(value))]);
                while !unmet.is_empty() && self.draw(generator, aim.clone(), failures, visit) {
                    unmet.retain(|&id| !self.met[id]);
                }
            }
            if self.steps_left == 0 {
                unmet.iter().for_each(|&id| self.tries[id] = 0);
            }
        }
    }

    /// Returns whether the sample holds something new.
    fn draw(&mut self, generator: &Generator, picks: Ways, failures: &mut Failures, visit: Visit) -> bool {
        if self.steps_left == 0 {
            return false;
        }
        let (aim, mut left, mut picked) = (Aim { picks, met: &self.met }, SAMPLE_STEPS, Vec::new());
        let (at, mut causes) = ((&Seed::new("check"), self.drawn), Vec::new());
        let drawn =
            generator.sample_within(&mut left, at, &mut self.sample, Some(&aim), Some(&mut causes), &mut |event| {
                failures.watch(event);
                match event {
                    Event::Picked { alternative, .. } => picked.push(alternative),
                    Event::Rejected(_) => picked.clear(),
                    _ => {}
                }
            });
        failures.end_sample(&causes);
        // Cached guards count for few visits however many there are, so they are charged for here.
        let rules = picked.iter().map(|&id| self.model.alternatives[id].rule);
        let judged = rules.filter(|&rule| generator.generator_state().tables.rules[rule].tree.is_dynamic());
        let guards: usize =
            judged.collect::<FxHashSet<_>>().iter().map(|&rule| self.model.rules[rule].alts().len()).sum();
        let size = 4 * (picked.len() + self.sample.parts().len()) + (guards + self.sample.text().len()) / 8;
        let mut steps = OVERHEAD + (SAMPLE_STEPS - left) + size as u64;
        let new: Vec<AltId> =
            picked.iter().copied().filter(|&id| !std::mem::replace(&mut self.met[id], true)).collect();
        if left == 0 && drawn.is_ok() {
            steps += self.sample.heap.visits.max(STEPS / 100);
        }
        match &drawn {
            Err(error) if error.kind() == ErrorKind::Rejected => {}
            // It may have taken any number of steps, and the next may too.
            Err(error) if error.kind() == ErrorKind::Limit => steps = STEPS / 2,
            Err(error) => steps += visit(Err(error), &picked),
            Ok(()) => steps += visit(Ok(&self.sample), &new),
        }
        (self.steps_left, self.drawn) = (self.steps_left.saturating_sub(steps), self.drawn + 1);
        !new.is_empty()
    }
}

/// The options and rows that decide what the guards and weights of these alternatives read.
fn values_read(generator: &Generator, ways: &Ways, alternatives: impl Iterator<Item = AltId>) -> Vec<AltId> {
    let (model, mut sources) = (generator.model(), Vec::new());
    let reads = alternatives.flat_map(|id| model.alternatives[id].reads()).flat_map(|reads| &reads.values);
    for &(kind, place) in reads.collect::<std::collections::BTreeSet<_>>() {
        match model.kinds[kind].fields[place].source {
            FieldSource::Options(options) => sources.push(options),
            _ => sources.extend(model.kinds[kind].table.iter().flat_map(|rows| &rows.rules).map(|it| it.1)),
        }
    }
    sources.dedup();
    let values = sources.into_iter().filter(|it| ways.contains_key(it)).flat_map(|it| model.rules[it].alts());
    values.filter(|&id| can_draw(generator, id)).collect()
}

fn can_draw(generator: &Generator, id: AltId) -> bool {
    let (model, generator_state) = (generator.model(), generator.generator_state());
    let is_judged_on_arrival = generator_state.tables.rules[model.alternatives[id].rule].tree.is_dynamic();
    generator_state.weights.drawable.alternatives[id]
        && (is_judged_on_arrival || generator_state.chance(model, id) > 0.0)
}

fn has_empty_cell(model: &Model, id: AltId) -> bool {
    let alternative = &model.alternatives[id];
    let (Role::Rows(kind), Some(row)) = (model.rules[alternative.rule].role, alternative.option()) else {
        return false;
    };
    let mut columns = model.kinds[kind].table.iter().flat_map(|rows| &rows.empty_cells);
    columns.any(|(_, cells)| cells.binary_search_by_key(&row.as_row(), |&(row, _)| row).is_ok())
}

/// Finds a path from the start to each rule, preferring paths that no guard can shut while a sample is drawn.
fn ways(generator: &Generator) -> Ways {
    let (model, mut ways) = (generator.model(), Ways::default());
    let (mut free, mut guarded) = (VecDeque::from([(generator.generator_state().start, None)]), VecDeque::new());
    while let Some((rule, user)) = free.pop_front().or_else(|| guarded.pop_front()) {
        if ways.contains_key(&rule) {
            continue;
        }
        ways.insert(rule, user);
        for id in model.rules[rule].alts().filter(|&id| can_draw(generator, id)) {
            let queue = if model.alternatives[id].is_settled() { &mut free } else { &mut guarded };
            for leaf in model.alternatives[id].leaves() {
                let mut used = Vec::from_iter(leaf.item.callee().into_iter().chain(model.text_rules_of(leaf.item)));
                if let ItemKind::Part { kind, fixed } = &leaf.item.kind {
                    used.extend(model.kinds[*kind].draws(fixed));
                }
                queue.extend(used.into_iter().map(|used| (used, Some(id))));
            }
        }
    }
    ways
}

/// These picks, and those on the way to them. Where two disagree, the earlier one wins.
fn picks(model: &Model, ways: &Ways, wanted: impl IntoIterator<Item = (RuleId, Option<AltId>)>) -> Ways {
    let mut picks = Ways::default();
    for last in wanted {
        let before = |(rule, _): &(RuleId, _)| {
            ways.get(rule).copied().flatten().map(|id| (model.alternatives[id].rule, Some(id)))
        };
        std::iter::successors(Some(last), before).for_each(|(rule, pick)| _ = picks.entry(rule).or_insert(pick));
    }
    picks
}
