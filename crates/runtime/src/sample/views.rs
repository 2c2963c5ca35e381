//! Borrowed views of a sample's parts, joins and arrangements.

use super::{Record, Sample, Value};
use crate::drawn::{NONE, PartData};
use std::fmt;

fn present(id: u32) -> Option<usize> {
    (id != NONE).then_some(id as usize)
}

/// One form or symbol in a sample.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub(crate) sample: &'a Sample,
    pub(crate) id: usize,
}

impl<'a> Part<'a> {
    fn record(&self) -> Record<'a> {
        let fields = &self.sample.body.values[self.data().values as usize..];
        Record { values: self.sample.values(), kind: self.data().kind, fields }
    }

    fn other(&self, id: u32) -> Option<Part<'a>> {
        present(id).map(|id| Part { id, ..*self })
    }

    /// Its place in [`Sample::parts`].
    pub fn id(&self) -> usize {
        self.id
    }

    /// The name of its form or symbol.
    pub fn name(&self) -> &'a str {
        self.record().name()
    }

    /// The group that it is in, counted from 0.
    pub fn group(&self) -> usize {
        self.data().group as usize
    }

    /// The values that it has: drawn, computed, or folded from modifiers.
    pub fn values(&self) -> impl Iterator<Item = (&'a str, Value<'a>)> + use<'a> {
        self.record().values()
    }

    /// One value, if it has it.
    pub fn value(&self, name: &str) -> Option<Value<'a>> {
        self.record().value(name)
    }

    /// The innermost arrangement that holds it.
    pub fn arrangement(&self) -> Option<Arrangement<'a>> {
        present(self.data().arrangement).map(|id| Arrangement { sample: self.sample, id })
    }

    /// The part that it modifies.
    pub fn consumer(&self) -> Option<Part<'a>> {
        self.other(self.data().consumer)
    }

    /// In a completion, the position of the entry that it stands for.
    pub fn written(&self) -> Option<usize> {
        present(self.data().written)
    }
}

/// For the inner crates, and no part of the API.
#[doc(hidden)]
impl<'a> Part<'a> {
    pub fn data(&self) -> &'a PartData {
        &self.sample.body.parts[self.id]
    }

    pub fn host(&self) -> Option<Part<'a>> {
        self.other(self.data().host)
    }
}

impl fmt::Debug for Part<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.record().fmt(f)
    }
}

/// A link from one part to a later one.
#[derive(Clone, Copy)]
pub struct Join<'a> {
    pub(crate) sample: &'a Sample,
    pub(crate) id: usize,
}

impl<'a> Join<'a> {
    /// The name of the join.
    pub fn kind(&self) -> &'a str {
        &self.sample.legend.joins[self.sample.body.joins[self.id].kind]
    }

    /// The part that is joined onto.
    pub fn from(&self) -> Part<'a> {
        Part { sample: self.sample, id: self.sample.body.joins[self.id].from as usize }
    }

    /// The part that is joined on.
    pub fn to(&self) -> Part<'a> {
        Part { sample: self.sample, id: self.sample.body.joins[self.id].to as usize }
    }

    /// In a completion, the position of the entry that it stands for.
    pub fn written(&self) -> Option<usize> {
        present(self.sample.body.joins[self.id].written)
    }
}

impl fmt::Debug for Join<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} from {} to {}", self.kind(), self.from().id, self.to().id)
    }
}

/// Repeated parts, and the pattern that they are in.
#[derive(Clone, Copy)]
pub struct Arrangement<'a> {
    pub(crate) sample: &'a Sample,
    pub(crate) id: usize,
}

impl<'a> Arrangement<'a> {
    /// Its place in [`Sample::arrangements`].
    pub fn id(&self) -> usize {
        self.id
    }

    /// The name of its pattern.
    pub fn pattern(&self) -> &'a str {
        &self.sample.legend.patterns[self.sample.body.arrangements[self.id].pattern]
    }

    /// How many copies there are. A copy may be of several parts.
    pub fn count(&self) -> usize {
        self.sample.body.arrangements[self.id].count as usize
    }

    /// The parts of all its copies, in order.
    pub fn parts(&self) -> impl ExactSizeIterator<Item = Part<'a>> + use<'a> {
        let sample = self.sample;
        sample.body.members_of(self.id).iter().map(move |&id| Part { sample, id: id as usize })
    }
}

impl fmt::Debug for Arrangement<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}", self.pattern(), self.count())
    }
}
