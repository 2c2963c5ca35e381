//! Scripts: how a completion tells the generator which choices to make, leaving the rest to chance.

use crate::tables::Choice;
use rulesmith_model::{AltId, JoinId, Table};
use smallvec::SmallVec;
use std::sync::Arc;

/// A script's instruction for one item: one of the constants below, or an index into [`Script::directions`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cue(pub u32);

impl Cue {
    /// Drawn as it would be without a script.
    pub const FREE: Cue = Cue(u32::MAX);
    /// Yields as few symbols as it can.
    pub const FEWEST: Cue = Cue(u32::MAX - 1);
    /// Yields nothing.
    pub const SKIP: Cue = Cue(u32::MAX - 2);
}

pub type Cues = SmallVec<[Cue; 10]>;
pub type Choices = SmallVec<[Choice; 1]>;

#[derive(Clone)]
pub enum Direction {
    /// For a rule: one of these, each of whose targets is a place in the branches.
    Pick(Choices),
    /// Inside an alternative: a cue for each of its leaves.
    Leaves(Cues),
    /// For a repetition: a cue for each of its first iterations.
    Iterations(Cues),
    /// For a part or a join: it is the entry at this position in the writing, if there is one there.
    Written(u32),
    /// For an arrangement: the cue of its item, and the positions of the entries that its copies stand for.
    Copies(Cue, Vec<u32>),
    /// For an arrangement whose every copy is written in full, as this many entries.
    WholeCopies { item: Cue, count: u32, entries: u32 },
}

#[derive(Clone)]
pub struct Branch {
    pub alternative: AltId,
    /// Leads to [`Direction::Leaves`].
    pub leaves: Cue,
}

#[derive(Clone)]
pub struct Script {
    pub start: Cue,
    pub directions: Vec<Direction>,
    pub branches: Vec<Branch>,
    /// The alternatives that [`Cue::FEWEST`] picks among.
    pub fewest: Arc<Table<AltId, bool>>,
    /// Whether nothing can shut or spend an alternative while a sample is drawn.
    pub is_plain: bool,
    /// The written joins and their positions. Each must end up linking two parts.
    pub written_joins: Vec<(u32, JoinId)>,
    /// For each entry, the row of a table that it names. Empty if none names one.
    pub rows: Vec<Option<u32>>,
}

impl Script {
    pub fn row(&self, position: u32) -> Option<u32> {
        *self.rows.get(position as usize)?
    }

    #[inline]
    pub fn direction(&self, cue: Cue) -> Option<&Direction> {
        self.directions.get(cue.0 as usize)
    }
}
