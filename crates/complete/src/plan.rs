//! Places a writing repeatedly, each time barring an entry that turns out to make it impossible.
//!
//! The grammar alone can't tell whether guards on drawn values, or `once`, let an entry through, or whether a join
//! finds parts to link. Trial runs with fixed keys decide those, so the plan doesn't depend on the seed.

use super::direct::{SkippedCapture, Undirected, direct};
use super::hosts::Hosts;
use super::list::first_where;
use super::memo::Memo;
use super::named::Entries;
use super::place::{Fate, place};
use super::{Completer, verbatim};
use rulesmith_runtime::Generator;
use rulesmith_runtime::generate::{Cue, Direction, Rejection, Script};
use std::borrow::Cow;
use std::ops::Range;

/// Once trial runs have taken this many steps, the remaining entries are accepted as placed.
const MOST_STEPS: u64 = 50_000_000;
/// About what it takes to place one entry, in the same steps.
const STEPS_TO_PLACE: u64 = 200;

pub(super) struct Plan {
    pub script: Script,
    /// One for each entry; `None` if it takes effect.
    pub fates: Vec<Option<Fate>>,
    /// The captures that are left to their defaults, though they would remember a text or make a part that is read.
    spared: Vec<SkippedCapture>,
}

impl Plan {
    /// The script with the spared captures drawn, if there are any.
    pub fn filled(&self) -> Option<Script> {
        let mut script = self.spared.first().map(|_| self.script.clone())?;
        for &(direction, leaf) in &self.spared {
            if let Direction::Leaves(cues) = &mut script.directions[direction] {
                cues[leaf] = Cue::FREE;
            }
        }
        Some(script)
    }
}

pub(super) struct TooManyWays;

struct Planner<'a> {
    generator: &'a Generator,
    completer: &'a Completer,
    memo: &'a Memo,
    entries: Entries<'a>,
    steps_left: u64,
}

pub(super) fn plan(
    generator: &Generator,
    completer: &Completer,
    memo: &Memo,
    entries: Entries,
) -> Result<Plan, TooManyWays> {
    let placed = by_placing(generator, completer, memo, entries);
    let is_flawed = placed.as_ref().map_or(true, |plan| plan.fates.iter().any(Option::is_some));
    let is_worth_reading = is_flawed && memo.may_be_verbatim(&completer.grammar, entries);
    match is_worth_reading.then(|| verbatim::script(generator, &completer.grammar, entries)).flatten() {
        Some(script) => Ok(Plan { script, fates: vec![None; entries.symbols.len()], spared: Vec::new() }),
        None => placed,
    }
}

fn by_placing(
    generator: &Generator,
    completer: &Completer,
    memo: &Memo,
    entries: Entries,
) -> Result<Plan, TooManyWays> {
    let symbols = entries.symbols;
    let mut planner = Planner { generator, completer, memo, entries, steps_left: MOST_STEPS };
    let (mut barred, end) = (vec![None; symbols.len()], symbols.len());
    loop {
        let mut plan = planner.plan(0..end, &barred)?;
        if planner.obstacle(&mut plan).is_none() {
            return Ok(plan);
        }
        // Later entries win, so drop the last one that is incompatible with those after it.
        let position = first_where(1..end, |start| planner.obstacle_with(start..end, &barred).is_none()) - 1;
        let cause =
            first_where(position..end - 1, |last| planner.obstacle_with(position..last + 1, &plan.fates).is_some());
        let is_spent = cause > position
            && planner.obstacle_with(position..cause + 1, &plan.fates).is_some_and(Rejection::is_of_once);
        if planner.steps_left == 0 {
            return Ok(plan);
        }
        let fate =
            if is_spent { Fate::Spent(cause as u32) } else { Fate::Stuck((cause > position).then_some(cause as u32)) };
        // Bar earlier copies of the entry too, unless they could meet another consumer, other values or another scope.
        let may_differ = generator.model().drawing_onces().next().is_some()
            || entries.rows[position].is_some()
            || symbols[position].is_some_and(|symbol| completer.grammar.is_modifier(symbol));
        let earlier = (0..=position).rev().take_while(|&at| !may_differ || entries.are_alike(at, position));
        earlier.filter(|&at| entries.are_alike(at, position)).for_each(|at| barred[at] = Some(fate));
    }
}

impl Planner<'_> {
    /// Plans a stretch of the writing as if it were all. `barred` is for the whole writing.
    fn plan(&mut self, stretch: Range<usize>, barred: &[Option<Fate>]) -> Result<Plan, TooManyWays> {
        let (entries, mut barred) = (self.entries.within(stretch.clone()), Cow::from(&barred[stretch]));
        let Completer { grammar, vocabulary, .. } = self.completer;
        loop {
            self.steps_left = self.steps_left.saturating_sub(STEPS_TO_PLACE * barred.len() as u64);
            let (hosts, fates) =
                place(self.generator.model(), vocabulary, Hosts::new(grammar, self.memo, entries), &barred);
            match direct(&hosts, &vocabulary.traces) {
                Ok((script, spared)) => return Ok(Plan { script, fates, spared }),
                Err(Undirected::Incomplete(positions)) => positions
                    .into_iter()
                    .for_each(|position| barred.to_mut()[position as usize] = Some(Fate::Incomplete)),
                Err(Undirected::TooManyWays) => return Err(TooManyWays),
            }
        }
    }

    /// What makes the plan fail, if anything. If drawing its skipped captures cures that, the plan draws them.
    fn obstacle(&mut self, plan: &mut Plan) -> Option<Rejection> {
        let may_stick = self.completer.grammar.judges_on_arrival
            || !plan.script.written_joins.is_empty()
            || !plan.script.rows.is_empty();
        (may_stick && plan.fates.iter().any(Option::is_none)).then_some(())?;
        let mut obstacle = |script: &Script| self.generator.obstacle(script, &mut self.steps_left);
        let found = obstacle(&plan.script)?;
        let Some(filled) = plan.filled().filter(|filled| obstacle(filled).is_none()) else { return Some(found) };
        (plan.script, plan.spared) = (filled, Vec::new());
        None
    }

    fn obstacle_with(&mut self, stretch: Range<usize>, barred: &[Option<Fate>]) -> Option<Rejection> {
        self.plan(stretch, barred).ok().and_then(|mut plan| self.obstacle(&mut plan))
    }
}
