//! The values of parts and facts, as a game reads them.

use super::Legend;
use rulesmith_model::KindId;
use rulesmith_model::expr::{Heap, Unpacked, Val};
use std::fmt;

/// Turns a sample's packed values into ones that can be read.
#[derive(Clone, Copy)]
pub struct Values<'a> {
    pub legend: &'a Legend,
    pub heap: &'a Heap,
}

impl<'a> Values<'a> {
    #[inline(always)]
    pub fn view(self, value: Val) -> Option<Value<'a>> {
        let pool = &self.legend.pool;
        Some(match value.unpack() {
            Unpacked::Number(number) => Value::Number(number),
            Unpacked::Truth(truth) => Value::Bool(truth),
            Unpacked::Label(label) => Value::Label(&pool.labels[label]),
            Unpacked::Made => Value::Label(self.heap.text(value)?),
            Unpacked::List => Value::List(List { values: self, items: self.heap.items(pool, value) }),
            Unpacked::Record => {
                let (kind, fields) = self.heap.record(pool, value);
                Value::Record(Record { values: self, kind, fields })
            }
            _ => return None,
        })
    }
}

/// The value of a part's field or of a fact.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value<'a> {
    /// Always finite.
    Number(f64),
    /// `true` or `false`.
    Bool(bool),
    /// A drawn option, a quoted label, or the name of a modifier.
    Label(&'a str),
    /// A list.
    List(List<'a>),
    /// A modifier that has modifiers of its own.
    Record(Record<'a>),
}

impl<'a> Value<'a> {
    /// The number, if it is one.
    pub fn as_number(self) -> Option<f64> {
        if let Value::Number(number) = self { Some(number) } else { None }
    }

    /// The label, if it is one.
    pub fn as_label(self) -> Option<&'a str> {
        if let Value::Label(label) = self { Some(label) } else { None }
    }
}

/// As `<Part.value>` prints it: a list with commas between its items, a record as its name.
impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Number(number) => write!(f, "{number}"),
            Value::Bool(truth) => write!(f, "{truth}"),
            Value::Label(label) => f.write_str(label),
            Value::List(list) => list
                .iter()
                .enumerate()
                .try_for_each(|(place, item)| write!(f, "{}{item}", if place > 0 { ", " } else { "" })),
            Value::Record(record) => f.write_str(record.name()),
        }
    }
}

/// A list of values.
#[derive(Clone, Copy)]
pub struct List<'a> {
    values: Values<'a>,
    items: &'a [Val],
}

impl<'a> List<'a> {
    /// Its items, in order.
    pub fn iter(&self) -> impl Iterator<Item = Value<'a>> + use<'a> {
        let values = self.values;
        self.items.iter().filter_map(move |&item| values.view(item))
    }

    /// With `None` for an item that has no value.
    pub(super) fn slots(&self) -> impl ExactSizeIterator<Item = Option<Value<'a>>> {
        self.items.iter().map(|&item| self.values.view(item))
    }
}

impl PartialEq for List<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl fmt::Debug for List<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// The name and values of a modifier, as folded into its consumer.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub(super) values: Values<'a>,
    pub(super) kind: KindId,
    pub(super) fields: &'a [Val],
}

impl<'a> Record<'a> {
    /// The name of its form or symbol.
    pub fn name(&self) -> &'a str {
        &self.values.legend.kinds[self.kind].name
    }

    /// The values that it has, in the order in which they are declared.
    pub fn values(&self) -> impl Iterator<Item = (&'a str, Value<'a>)> + use<'a> {
        let values = self.values;
        let fields = values.legend.kinds[self.kind].fields.iter().zip(self.fields);
        fields.filter_map(move |(name, &value)| Some((name.as_str(), values.view(value)?)))
    }

    /// One value, if it has it.
    pub fn value(&self, name: &str) -> Option<Value<'a>> {
        self.values().find(|(field, _)| *field == name).map(|(_, value)| value)
    }
}

impl PartialEq for Record<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name() && self.values().eq(other.values())
    }
}

impl fmt::Debug for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ", self.name())?;
        f.debug_map().entries(self.values()).finish()
    }
}
