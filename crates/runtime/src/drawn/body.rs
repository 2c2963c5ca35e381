//! What a sample holds, as flat lists of ids.

use rulesmith_base::limits;
use rulesmith_model::expr::Val;
use rulesmith_model::{JoinId, KindId, PatternId};
use std::ops::Range;

/// Short text is copied in blocks of this many bytes, whatever its length.
pub const WORD: usize = 32;

/// In place of an id or a position: there is none.
pub const NONE: u32 = u32::MAX;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Body {
    pub parts: Vec<PartData>,
    /// The values of all parts, each part's in the order of its kind's fields, and then a table's row number.
    pub values: Vec<Val>,
    pub joins: Vec<JoinData>,
    pub arrangements: Vec<ArrangementData>,
    /// The parts of all arrangements.
    pub members: Vec<u32>,
    /// By fact.
    pub facts: Vec<Val>,
    /// By class; absent where no reading awarded it.
    pub scores: Vec<Val>,
    /// The places, among the model's readings, of those that hold.
    pub readings: Vec<u32>,
    /// While a rule makes the text of a value, the kind of that value's part and where its values begin.
    pub part_being_made: Option<(KindId, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PartData {
    pub kind: KindId,
    /// Where its values begin. Copies share them.
    pub values: u32,
    pub group: u32,
    /// The innermost that holds it.
    pub arrangement: u32,
    pub consumer: u32,
    /// The part that the first join to this one comes from.
    pub host: u32,
    /// Its position in a writing.
    pub written: u32,
    pub key: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JoinData {
    pub kind: JoinId,
    pub from: u32,
    pub to: u32,
    pub written: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ArrangementData {
    pub pattern: PatternId,
    pub count: u32,
    /// Its stretch of [`Body::members`], never empty.
    pub members: Range<usize>,
}

impl Body {
    pub fn clear(&mut self) {
        self.parts.clear();
        self.values.clear();
        self.joins.clear();
        self.arrangements.clear();
        self.members.clear();
        self.facts.clear();
        self.scores.clear();
        self.readings.clear();
        self.part_being_made = None;
    }

    /// `Name.value`: absent if there is no such part yet. The search is added to `steps`.
    pub fn latest(&self, kind: KindId, place: usize, steps: &mut u64) -> Val {
        if let Some((_, own)) = self.part_being_made.filter(|&(made, _)| made == kind) {
            return self.values[own + place];
        }
        let found = self.parts.iter().rposition(|part| part.kind == kind);
        *steps += (self.parts.len() - found.unwrap_or(0)) as u64;
        found.map_or(Val::ABSENT, |part| self.values[self.parts[part].values as usize + place])
    }

    pub fn members_of(&self, arrangement: usize) -> &[u32] {
        &self.members[self.arrangements[arrangement].members.clone()]
    }
}

/// UTF-8 text with room to spare at its end. Each push gives `None` past the limit on text.
#[derive(Clone, Default)]
pub struct Text {
    buffer: Vec<u8>,
    length: usize,
}

#[expect(clippy::len_without_is_empty, reason = "its length is only ever a place to come back to")]
impl Text {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.length
    }

    /// It may also take in what has been written to [`Text::spare`].
    pub fn end_at(&mut self, length: usize) {
        self.length = length;
    }

    /// The room after its end, which is some hundreds of bytes unless it is near the limit.
    #[inline]
    pub fn spare(&mut self) -> &mut [u8] {
        self.reserve(8 * WORD);
        &mut self.buffer[self.length..]
    }

    #[inline]
    pub fn reserve(&mut self, more: usize) {
        if self.length + more > self.buffer.len() {
            self.buffer.resize((2 * self.length + more).min(limits::TEXT_BYTES), 0);
        }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.buffer[..self.length]
    }

    pub fn tail(&self, start: usize) -> &str {
        std::str::from_utf8(&self.bytes()[start..]).expect("text is only cut where it was joined")
    }

    /// Pushes the first `length` bytes of `padded`. Copying a whole block and then counting only
    /// part of it is faster than a copy of varying length.
    #[inline(always)]
    pub fn push_padded(&mut self, padded: &[u8], length: usize) -> Option<()> {
        match (self.buffer.get_mut(self.length..self.length + WORD), padded.first_chunk::<WORD>()) {
            (Some(room), Some(block)) if length <= WORD => room.copy_from_slice(block),
            _ => return self.push(&padded[..length]),
        }
        self.length += length;
        Some(())
    }

    #[inline(never)]
    pub fn push(&mut self, bytes: &[u8]) -> Option<()> {
        let room = self.extend(bytes.len())?;
        self.buffer[room].copy_from_slice(bytes);
        Some(())
    }

    pub fn push_within(&mut self, original: Range<usize>) -> Option<()> {
        let room = self.extend(original.len())?;
        self.buffer.copy_within(original, room.start);
        Some(())
    }

    /// The buffer never outgrows the limit, so whatever fits in it is within the limit.
    fn extend(&mut self, more: usize) -> Option<Range<usize>> {
        let room = self.length..Some(self.length + more).filter(|&end| end <= limits::TEXT_BYTES)?;
        if room.end + WORD > self.buffer.len() {
            self.buffer.resize((2 * room.end + 8 * WORD).min(limits::TEXT_BYTES), 0);
        }
        self.length = room.end;
        Some(room)
    }
}
