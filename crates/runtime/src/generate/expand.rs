//! The interpreter's main loop: runs ops depth first, on an explicit stack.

use super::failure::Stop;
use super::machine::{Frame, Machine, ProgramCounter};
use super::pick_dynamic::PickKey;
use super::{Cue, Direction, Event, Rejection};
use crate::drawn::{NONE, WORD};
use crate::tables::{Action, Op, RuleTable, Tree, pick_among};
use rulesmith_base::random;
use rulesmith_model::{AltId, RuleId};

/// A place to go on from, perhaps after expanding a rule with this key and cue.
pub(super) type Next = (ProgramCounter, Option<(RuleId, u64, Cue)>);

pub(super) const OUTSIDE: ProgramCounter = ProgramCounter { key: 0, op: NONE, cue: Cue::FREE };

impl<'a, const STEERED: bool> Machine<'a, STEERED> {
    pub fn expand(&mut self, key: u64) -> Result<(), Stop> {
        let start = self.generator_state.start;
        match self.script.filter(|_| STEERED) {
            Some(script) if !self.model.onces.is_empty() => {
                self.reserving(|machine| machine.expand_rule(start, key, script.start))
            }
            script => self.expand_rule(start, key, script.map_or(Cue::FREE, |script| script.start)),
        }
    }

    /// Expands a start, or within that the rule that makes a value's text.
    pub fn expand_rule(&mut self, rule: RuleId, key: u64, cue: Cue) -> Result<(), Stop> {
        self.run_to_end((OUTSIDE, Some((rule, key, cue))))
    }

    pub fn run_to_end(&mut self, mut next: Next) -> Result<(), Stop> {
        let outer = self.scratch.fallbacks.len();
        while let Err(stop) = self.run(next) {
            self.explain(stop);
            self.note_cause(stop);
            next = self.fall_back(stop, outer)?;
        }
        Ok(())
    }

    /// Goes on until all is done or something stops it.
    #[inline(never)]
    fn run(&mut self, (mut at, mut callee): Next) -> Result<(), Stop> {
        let stop = loop {
            if let Some((rule, key, cue)) = callee {
                match self.call(at, rule, key, cue) {
                    Ok(first) => at = first,
                    Err(stop) => break stop,
                }
            }
            match self.run_to_call(&mut at) {
                Ok(None) => return Ok(()),
                Ok(next) => callee = next,
                Err(stop) => break stop,
            }
        };
        self.stopped_at = at.op;
        Err(stop)
    }

    /// Runs ops up to one that expands a rule, and returns that with its key and cue.
    #[inline(always)]
    fn run_to_call(&mut self, at: &mut ProgramCounter) -> Result<Option<(RuleId, u64, Cue)>, Stop> {
        let tables = self.tables;
        // Returning from the outermost rule goes to an op that isn't there.
        while let Some(op) = tables.ops.get(at.op as usize) {
            at.op += 1;
            let cue = self.cue(at.cue, op);
            let key = || random::child(at.key, op.salt);
            if tables.literals.len() > WORD {
                self.write_literal(op.text)?;
            }
            match op.action {
                Action::Call(_) | Action::Part(_) | Action::Join(_) if cue == Cue::SKIP => {}
                Action::Repeat(_) | Action::Arrange(_) if cue == Cue::SKIP => at.op += 1,
                Action::Call(rule) => return Ok(Some((rule, key(), cue))),
                Action::Return => *at = self.scratch.frames.pop().map_or(OUTSIDE, |frame| frame.caller),
                Action::Part(part_op) => self.make(&tables.part_ops[part_op as usize], key(), self.written(cue))?,
                Action::Join(join) => self.open_join(join, self.written(cue))?,
                Action::Repeat(repeating) => {
                    self.begin_repeating(&tables.repeat_ops[repeating as usize], key(), cue)?
                }
                Action::Again(repeating) => {
                    let repeating = &tables.repeat_ops[repeating as usize];
                    let next = match repeating.may_stop {
                        true => self.next_stoppable_iteration(repeating.span, ProgramCounter { op: at.op - 1, ..*at }),
                        false => self.next_iteration(),
                    };
                    if let Some((key, cue)) = next {
                        at.op -= 1;
                        return Ok(Some((repeating.body, key, cue)));
                    }
                }
                Action::Arrange(arranging) => {
                    let arranging = &tables.arrange_ops[arranging as usize];
                    let (key, cue) = match arranging.computed {
                        None => self.begin_arranging(arranging, key(), cue),
                        Some(count) => {
                            let narrowed = self.narrowed(arranging, count)?;
                            self.begin_arranging(&narrowed, key(), cue)
                        }
                    };
                    return Ok(Some((arranging.body, key, cue)));
                }
                Action::Commit => self.commit(),
                Action::Contract => self.contract(0)?,
                Action::Arguments(arguments) => self.push_arguments(&tables.arguments[arguments as usize])?,
                Action::DropLocals(count) => self.scratch.locals.truncate(self.scratch.locals.len() - count as usize),
                Action::Each(each) => self.begin_visiting(&tables.eaches[each as usize].0, key())?,
                Action::NextMember(each) => {
                    let resume = ProgramCounter { op: at.op - 1, ..*at };
                    if let Some((rule, key)) = self.next_member(&tables.eaches[each as usize], resume)? {
                        *at = resume;
                        return Ok(Some((rule, key, Cue::FREE)));
                    }
                }
                Action::Copy => self.copy()?,
                Action::MarkParts => self.scratch.marks.push(self.body.parts.len() as u32),
                Action::EnterGroup => self.open_groups += 1,
                Action::LeaveGroup => {
                    self.open_groups -= 1;
                    self.group = if self.open_groups == 0 { NONE } else { self.group };
                }
                Action::EnterScope(once) => self.enter_scope(once, at.key),
                Action::LeaveScope(once) => self.scratch.once_state.leave(once),
                Action::Enter(nesting) => {
                    self.scratch.nestings[nesting as usize] += 1;
                    self.scratch.nested.push(nesting);
                }
                Action::Leave(nesting) => {
                    self.scratch.nestings[nesting as usize] -= 1;
                    self.scratch.nested.pop();
                }
                Action::MarkText => self.scratch.marks.push(self.text.len() as u32),
                Action::Filter(filters) => self.filter(&tables.filters[filters as usize])?,
                Action::Remember { variable, texts } => self.remember(variable, texts as usize)?,
                Action::Recall(variable) => self.recall(variable, key())?,
                Action::Save(variable) => self.memory.save(variable),
                Action::Restore(variable) => self.memory.restore(variable),
                Action::Evaluate(printed) => self.print_expression(&tables.printed[printed as usize])?,
                Action::Print { kind, field } => self.print(kind, field as usize)?,
            }
        }
        Ok(None)
    }

    /// Opens an expansion of `rule`, and returns its first place; or `caller`, if a shortcut has done it all.
    #[inline(always)]
    fn call(&mut self, caller: ProgramCounter, rule: RuleId, key: u64, cue: Cue) -> Result<ProgramCounter, Stop> {
        let RuleTable { tree, shortcut, falls_back, .. } = self.tables.rules[rule];
        if (!STEERED || cue == Cue::FREE && !self.is_watched()) && self.take(shortcut, tree, key)? {
            return Ok(caller);
        }
        self.count_expansion()?;
        let (alternative, cue) = if STEERED && cue != Cue::FREE {
            self.steer(rule, key, cue)?
        } else if falls_back {
            return self.call_with_fallback(caller, rule, key);
        } else {
            (self.pick(rule, tree, key)?, Cue::FREE)
        };
        Ok(self.open(caller, self.tables.entries[alternative], key, cue))
    }

    /// Opens an expansion whose ops begin at `op`, and returns that place.
    #[inline(always)]
    pub fn open(&mut self, caller: ProgramCounter, op: u32, key: u64, cue: Cue) -> ProgramCounter {
        self.scratch.frames.push(Frame {
            caller,
            first_part: self.body.parts.len() as u32,
            serial: self.expansions as u32,
        });
        ProgramCounter { key, op, cue }
    }

    #[inline(always)]
    pub fn pick(&mut self, rule: RuleId, tree: Tree, key: u64) -> Result<AltId, Stop> {
        if self.is_aimed_at(rule)
            && let Some(alternative) = self.pick_aimed(rule)?
        {
            return Ok(alternative);
        }
        if tree.is_dynamic() { self.pick_dynamic(rule, key) } else { Ok(self.pick_fixed(tree, key)) }
    }

    #[inline(always)]
    fn pick_fixed(&mut self, tree: Tree, key: u64) -> AltId {
        let alternative = AltId(self.tables.split_trees.pick(tree, key));
        if self.is_watched() {
            let (chance, depth) = (self.context_tables.chance(self.model, alternative), self.scratch.frames.len());
            self.show(|| Event::Picked { alternative, chance, depth });
        }
        alternative
    }

    #[inline(always)]
    pub fn direction(&self, cue: Cue) -> Option<&'a Direction> {
        if STEERED { self.script?.direction(cue) } else { None }
    }

    /// The cue of an item, in an expansion whose own is `around`.
    #[inline(always)]
    fn cue(&self, around: Cue, op: &Op) -> Cue {
        if !STEERED || around == Cue::FREE {
            return Cue::FREE;
        }
        match self.direction(around) {
            Some(Direction::Leaves(leaves)) => leaves.get(op.leaf as usize).copied().unwrap_or(Cue::FREE),
            // Inside a slot of an unwritten part, draw freely: nothing written is there for extra modifiers to dilute.
            _ if op.captured => Cue::FREE,
            _ => around,
        }
    }

    #[inline(always)]
    fn written(&self, cue: Cue) -> u32 {
        if let Some(&Direction::Written(position)) = self.direction(cue) { position } else { NONE }
    }

    fn steer(&mut self, rule: RuleId, key: u64, cue: Cue) -> Result<(AltId, Cue), Stop> {
        let Some(script) = self.script else { return Err(Rejection::Shut(rule).into()) };
        let Some(Direction::Pick(choices)) = script.direction(cue) else {
            return match self.pick_left_open(rule, PickKey::first(key), |alternative| script.fewest[alternative]) {
                // If guards shut all the shortest alternatives, any open one will do.
                Err(Stop::Rejected(_)) => Ok((self.pick_left_open(rule, PickKey::first(key), |_| true)?, cue)),
                picked => Ok((picked?, cue)),
            };
        };
        let picked = if script.is_plain && !choices.is_empty() {
            pick_among(choices, key)
        } else {
            self.scratch.left_open.clear();
            for choice in choices {
                if self.may_be_written(script.branches[choice.target as usize].alternative)? {
                    self.scratch.left_open.push(*choice);
                }
            }
            self.pick_written(rule, key, |target| script.branches[target as usize].alternative)?
        };
        let branch = &script.branches[picked as usize];
        Ok((branch.alternative, branch.leaves))
    }
}
