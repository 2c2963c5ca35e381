//! Places a writing again and again, barring entries that turn out to make it impossible.
//!
//! The grammar alone can't tell whether guards on remembered text let an entry through, or whether
//! a join finds parts to link. Those are rehearsed, with keys that no seed changes.

use super::Completer;
use super::direct::{Spared, Undirected, direct};
use super::grammar::Symbol;
use super::place::{Fate, place};
use super::verbatim;
use crate::Generator;
use crate::generate::GeneratorExt;
use crate::generate::Script;
use crate::generate::{Cue, Direction};
use std::ops::Range;

/// Once rehearsals have taken this many steps, what is left stands as placed.
const MOST_STEPS: u64 = 50_000_000;
/// About what it takes to place one entry, in the same steps.
const STEPS_TO_PLACE: u64 = 200;

pub(super) struct Plan {
    pub script: Script,
    /// One for each entry; `None` if it takes effect.
    pub fates: Vec<Option<Fate>>,
    /// The captures that are left to their defaults, though they would remember a text or make a part that is read.
    spared: Vec<Spared>,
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
    symbols: &'a [Option<Symbol>],
    steps_left: u64,
}

pub(super) fn plan(
    generator: &Generator,
    completer: &Completer,
    symbols: &[Option<Symbol>],
) -> Result<Plan, TooManyWays> {
    let placed = by_placing(generator, completer, symbols);
    let is_flawed = placed.as_ref().map_or(true, |plan| plan.fates.iter().any(Option::is_some));
    let known: Option<Vec<Symbol>> = symbols.iter().copied().collect();
    match known.filter(|_| is_flawed).and_then(|known| verbatim::script(generator, &completer.grammar, &known)) {
        Some(script) => Ok(Plan { script, fates: vec![None; symbols.len()], spared: Vec::new() }),
        None => placed,
    }
}

fn by_placing(generator: &Generator, completer: &Completer, symbols: &[Option<Symbol>]) -> Result<Plan, TooManyWays> {
    let mut planner = Planner { generator, completer, symbols, steps_left: MOST_STEPS };
    let (mut barred, end) = (vec![None; symbols.len()], symbols.len());
    loop {
        let mut plan = planner.plan(0..end, &barred)?;
        if !planner.is_stuck(&mut plan) {
            return Ok(plan);
        }
        // Later entries win, so the one to go is the last that can't join those after it.
        let position = first_where(1..end, |start| !planner.is_stuck_with(start..end, &barred)) - 1;
        let cause = first_where(position..end - 1, |last| planner.is_stuck_with(position..last + 1, &plan.fates));
        if planner.steps_left == 0 {
            return Ok(plan);
        }
        let (symbol, fate) = (symbols[position], Some(Fate::Stuck((cause > position).then_some(cause as u32))));
        // The same symbol fares no better earlier on, unless it is a modifier that could meet another taker.
        let is_modifier = symbol.is_some_and(|symbol| completer.grammar.is_modifier(symbol));
        let earlier = (0..=position).rev().take_while(|&at| !is_modifier || symbols[at] == symbol);
        earlier.filter(|&at| symbols[at] == symbol).for_each(|at| barred[at] = fate);
    }
}

impl Planner<'_> {
    /// Plans a stretch of the writing as if it were all. `barred` is for the whole writing.
    fn plan(&mut self, stretch: Range<usize>, barred: &[Option<Fate>]) -> Result<Plan, TooManyWays> {
        let (symbols, mut barred) = (&self.symbols[stretch.clone()], barred[stretch].to_vec());
        let Completer { grammar, vocabulary, .. } = self.completer;
        loop {
            self.steps_left = self.steps_left.saturating_sub(STEPS_TO_PLACE * symbols.len() as u64);
            let (hosts, fates) = place(self.generator.model(), grammar, vocabulary, symbols, &barred);
            match direct(&self.generator.0, &hosts, &vocabulary.traces) {
                Ok((script, spared)) => return Ok(Plan { script, fates, spared }),
                Err(Undirected::Incomplete(positions)) => {
                    positions.into_iter().for_each(|position| barred[position as usize] = Some(Fate::Incomplete))
                }
                Err(Undirected::TooManyWays) => return Err(TooManyWays),
            }
        }
    }

    /// A plan that only its spared captures hold up has them drawn.
    fn is_stuck(&mut self, plan: &mut Plan) -> bool {
        let may_stick = self.completer.has_text_guards || !plan.script.written_joins.is_empty();
        let mut sticks = |script: &Script| self.generator.is_stuck(script, &mut self.steps_left);
        if !may_stick || plan.fates.iter().all(Option::is_some) || !sticks(&plan.script) {
            return false;
        }
        let Some(filled) = plan.filled().filter(|filled| !sticks(filled)) else { return true };
        (plan.script, plan.spared) = (filled, Vec::new());
        false
    }

    fn is_stuck_with(&mut self, stretch: Range<usize>, barred: &[Option<Fate>]) -> bool {
        self.plan(stretch, barred).is_ok_and(|mut plan| self.is_stuck(&mut plan))
    }
}

/// The first of a range for which a test holds, by halving; or else its end.
fn first_where(mut range: Range<usize>, mut holds: impl FnMut(usize) -> bool) -> usize {
    while !range.is_empty() {
        let middle = range.start.midpoint(range.end);
        if holds(middle) { range.end = middle } else { range.start = middle + 1 }
    }
    range.end
}
