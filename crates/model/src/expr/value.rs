//! Run-time values, NaN-boxed into eight bytes, and the pool and heap that hold their labels and lists.

use super::made::MadeTexts;
use crate::{Id, KindId, LabelId, Table, VariableId};
use rulesmith_base::{binary, limits};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::sync::Arc;

/// A value. Numbers are always finite, so the bit patterns of NaN are free to hold the rest.
/// Two numbers, truths or labels are equal exactly when their bits are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Val(u64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unpacked {
    Absent,
    Number(f64),
    Truth(bool),
    Label(LabelId),
    /// Read it with [`Heap::items`].
    List,
    /// Read it with [`Heap::record`].
    Record,
    Text(VariableId),
    /// Text that isn't among the pack's labels. Read it with [`Heap::text`].
    Made,
    Part(usize),
    Join(usize),
    Arrangement(usize),
}

const BOXED: u64 = 0xfff8 << 48;

#[derive(Clone, Copy)]
enum Tag {
    Absent,
    Truth,
    Label,
    Part,
    Join,
    Arrangement,
    // These are equal by content, not by bits.
    Text,
    Made,
    PoolList,
    List,
    Record,
}

impl Val {
    pub const ABSENT: Val = Val::boxed(Tag::Absent, 0);
    pub const TRUE: Val = Val::truth(true);
    pub const FALSE: Val = Val::truth(false);
    /// It has no text before [`Heap::keep_sample_text`].
    pub const SAMPLE_TEXT: Val = Val::boxed(Tag::Made, MadeTexts::WHOLE as u32);

    const fn boxed(tag: Tag, payload: u32) -> Val {
        Val(BOXED | (tag as u64) << 32 | payload as u64)
    }

    #[inline(always)]
    fn payload(self, tag: Tag) -> Option<usize> {
        (self.0 >> 32 == Val::boxed(tag, 0).0 >> 32).then_some(self.0 as u32 as usize)
    }

    /// `value` must be finite. Adding zero turns −0 into 0.
    #[inline(always)]
    pub fn number(value: f64) -> Val {
        Val((value + 0.0).to_bits())
    }

    pub const fn truth(value: bool) -> Val {
        Val::boxed(Tag::Truth, value as u32)
    }

    pub fn label(label: LabelId) -> Val {
        Val::boxed(Tag::Label, label.0)
    }

    pub fn text(variable: VariableId) -> Val {
        Val::boxed(Tag::Text, variable.0)
    }

    pub fn part(id: usize) -> Val {
        Val::boxed(Tag::Part, id as u32)
    }

    pub fn join(id: usize) -> Val {
        Val::boxed(Tag::Join, id as u32)
    }

    pub fn arrangement(id: usize) -> Val {
        Val::boxed(Tag::Arrangement, id as u32)
    }

    #[inline(always)]
    pub fn as_number(self) -> Option<f64> {
        (self.0 < BOXED).then(|| f64::from_bits(self.0))
    }

    #[inline(always)]
    pub fn as_label(self) -> Option<LabelId> {
        self.payload(Tag::Label).map(LabelId::new)
    }

    #[inline(always)]
    pub fn as_part(self) -> Option<usize> {
        self.payload(Tag::Part)
    }

    /// The number of a table's row, which is kept as a value.
    #[inline(always)]
    pub fn as_row(self) -> usize {
        self.as_number().map_or(usize::MAX, |row| row as usize)
    }

    /// Only for hashing, and only if it isn't indirect.
    pub fn bits(self) -> u64 {
        self.0
    }

    /// Whether another value can equal it with different bits.
    #[inline(always)]
    pub fn is_indirect(self) -> bool {
        self.0 >= Val::boxed(Tag::Text, 0).0
    }

    #[inline]
    pub fn unpack(self) -> Unpacked {
        if let Some(number) = self.as_number() {
            return Unpacked::Number(number);
        }
        let payload = self.0 as u32;
        match (self.0 >> 32) as u8 {
            tag if tag == Tag::Truth as u8 => Unpacked::Truth(payload != 0),
            tag if tag == Tag::Label as u8 => Unpacked::Label(LabelId(payload)),
            tag if tag == Tag::Part as u8 => Unpacked::Part(payload as usize),
            tag if tag == Tag::Join as u8 => Unpacked::Join(payload as usize),
            tag if tag == Tag::Arrangement as u8 => Unpacked::Arrangement(payload as usize),
            tag if tag == Tag::Text as u8 => Unpacked::Text(VariableId(payload)),
            tag if tag == Tag::Made as u8 => Unpacked::Made,
            tag if tag == Tag::PoolList as u8 || tag == Tag::List as u8 => Unpacked::List,
            tag if tag == Tag::Record as u8 => Unpacked::Record,
            _ => Unpacked::Absent,
        }
    }
}

impl Serialize for Val {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.to_le_bytes().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Val {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Val(u64::from_le_bytes(Deserialize::deserialize(deserializer)?));
        if let Some(label) = value.as_label() {
            binary::note_id::<LabelId>(label.0);
        }
        Ok(value)
    }
}

/// The cell before a list's items. Lists share their items, so a few lines of rules could
/// describe one too large to print; its whole size and depth are kept to refuse that.
#[derive(Clone, Copy)]
struct Header {
    length: usize,
    size: usize,
    depth: usize,
}

impl Header {
    fn read(cell: Val) -> Header {
        let field = |shift: u32| (cell.0 >> shift) as usize & 0xff_ffff;
        Header { length: field(0), size: field(24), depth: field(48) }
    }

    fn cell(self) -> Val {
        Val(self.length as u64 | (self.size as u64) << 24 | (self.depth as u64) << 48)
    }
}

/// A pack's labels and constant lists. Copies share them, since each generator has one and a table makes many.
#[derive(Clone, Debug, Default)]
pub struct Pool {
    pub labels: Arc<Table<LabelId, String>>,
    ids: Arc<FxHashMap<Box<str>, LabelId>>,
    lists: Arc<Vec<Val>>,
}

impl Pool {
    pub fn intern(&mut self, label: &str) -> LabelId {
        self.ids.get(label).copied().unwrap_or_else(|| {
            let id = Arc::make_mut(&mut self.labels).add(label.to_owned());
            Arc::make_mut(&mut self.ids).insert(label.into(), id);
            id
        })
    }

    /// A list of constants, unless it is too large.
    pub fn list(&mut self, items: &[Val]) -> Option<Val> {
        let header = Heap::default().header(self, items)?;
        let list = Val::boxed(Tag::PoolList, self.lists.len() as u32);
        Arc::make_mut(&mut self.lists).extend([header.cell()].iter().chain(items));
        Some(list)
    }
}

impl Serialize for Pool {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&*self.labels, &*self.lists).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Pool {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (labels, lists): (Table<LabelId, String>, Vec<Val>) = Deserialize::deserialize(deserializer)?;
        let ids = labels.entries().map(|(id, label)| (label.as_str().into(), id)).collect();
        Ok(Pool { labels: Arc::new(labels), ids: Arc::new(ids), lists: Arc::new(lists) })
    }
}

/// One sample's lists, records and made text.
#[derive(Clone, Debug, Default)]
pub struct Heap {
    cells: Vec<Val>,
    pub made: MadeTexts,
    /// What the open aggregates are visiting, outermost first.
    pub bound: Vec<Val>,
    /// Work done by this sample's expressions; see [`limits::VISITS`].
    pub visits: u64,
    /// What [`Expr::Made`](super::Expr::Made) reads; absent until its rule has been expanded.
    pub rule_texts: Vec<Val>,
    /// The index of the first of those that an expression needed and found absent.
    pub wanted: Option<usize>,
}

/// How much a heap held at some moment.
#[derive(Clone, Copy)]
pub struct Extent {
    cells: usize,
    texts: usize,
    visits: u64,
}

impl Heap {
    pub fn clear(&mut self) {
        self.cells.clear();
        self.made.clear();
        self.visits = 0;
    }

    pub fn cells_used(&self) -> usize {
        self.cells.len()
    }

    pub fn reserve(&mut self, cells: usize) {
        self.cells.reserve(cells);
    }

    /// Text as a value, unless the sample has made too much.
    pub fn new_text(&mut self, text: &str) -> Option<Val> {
        Some(Val::boxed(Tag::Made, self.made.add(text)? as u32))
    }

    /// The text of a value that is [`Unpacked::Made`].
    pub fn text(&self, value: Val) -> Option<&str> {
        self.made.get(value.payload(Tag::Made)?)
    }

    /// Lets expressions read the sample's text, which must be finished.
    pub fn keep_sample_text(&mut self, text: &[u8]) {
        self.made.keep_whole(text);
    }

    pub fn extent(&self) -> Extent {
        Extent { cells: self.cells.len(), texts: self.made.count(), visits: self.visits }
    }

    /// Forgets all that has been made and counted since.
    pub fn shrink_to(&mut self, extent: Extent) {
        self.cells.truncate(extent.cells);
        self.made.truncate(extent.texts);
        self.visits = extent.visits;
    }

    /// The header and the items of a list or record.
    #[inline]
    fn cells<'a>(&'a self, pool: &'a Pool, value: Val) -> Option<(Header, &'a [Val])> {
        let cells = match value.payload(Tag::PoolList) {
            Some(at) => &pool.lists[at..],
            None => &self.cells[value.payload(Tag::List).or(value.payload(Tag::Record))?..],
        };
        let header = Header::read(cells[0]);
        Some((header, &cells[1..=header.length]))
    }

    /// The items of a list; none for a plain value.
    #[inline]
    pub fn items<'a>(&'a self, pool: &'a Pool, list: Val) -> &'a [Val] {
        self.cells(pool, list).map_or(&[], |(_, items)| items)
    }

    /// The kind and the values of a record.
    pub fn record<'a>(&'a self, pool: &'a Pool, record: Val) -> (KindId, &'a [Val]) {
        let items = self.items(pool, record);
        (KindId(items[0].as_number().unwrap_or_default() as u32), &items[1..])
    }

    fn header(&self, pool: &Pool, items: &[Val]) -> Option<Header> {
        let mut header = Header { length: items.len(), size: items.len(), depth: 1 };
        for (inner, _) in items.iter().filter(|item| item.is_indirect()).filter_map(|&item| self.cells(pool, item)) {
            header.size = header.size.saturating_add(inner.size);
            header.depth = header.depth.max(inner.depth + 1);
        }
        let fits = header.size <= 8 * limits::PARTS && header.depth <= limits::NESTING;
        (fits && self.cells.len() < limits::VALUES).then_some(header)
    }

    /// A new list, unless it is too large or too deep.
    pub fn list(&mut self, pool: &Pool, items: &[Val]) -> Option<Val> {
        let header = self.header(pool, items)?;
        let list = Val::boxed(Tag::List, self.cells.len() as u32);
        self.cells.push(header.cell());
        self.cells.extend_from_slice(items);
        Some(list)
    }

    /// A new record of a part's kind and values, unless it is too large or too deep.
    pub fn new_record(&mut self, pool: &Pool, kind: KindId, values: &[Val]) -> Option<Val> {
        let header = Header { length: values.len() + 1, ..self.header(pool, values)? };
        let record = Val::boxed(Tag::Record, self.cells.len() as u32);
        self.cells.extend([header.cell(), Val::number(kind.0.into())]);
        self.cells.extend_from_slice(values);
        Some(record)
    }
}
