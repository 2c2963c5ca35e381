//! A sample as JSON. Names are quoted once for each generator, since a stream repeats them all.

use super::{Legend, Sample};
use crate::drawn::NONE;
use rulesmith_model::expr::{Unpacked, Val};
use rulesmith_model::{JoinId, KindId, LabelId, PatternId, Table};

pub(super) struct Quoted {
    context: String,
    labels: Table<LabelId, Piece>,
    /// The name, and each field's key.
    kinds: Table<KindId, (Piece, Vec<Piece>)>,
    joins: Table<JoinId, Piece>,
    patterns: Table<PatternId, Piece>,
    facts: Vec<Piece>,
    classes: Vec<Piece>,
}

/// Text that is written often. A short one is copied as a whole block and then cut, which needs no call.
enum Piece {
    Short([u8; Piece::ROOM], u8),
    Long(Box<str>),
}

impl Piece {
    const ROOM: usize = 32;

    fn of(text: String) -> Piece {
        let mut block = [0; Piece::ROOM];
        let Some(start) = block.get_mut(..text.len()) else { return Piece::Long(text.into()) };
        start.copy_from_slice(text.as_bytes());
        Piece::Short(block, text.len() as u8)
    }
}

impl Quoted {
    fn new(legend: &Legend) -> Self {
        let quote = |text: &String| serde_json::Value::from(text.as_str()).to_string();
        let (name, key) = (|text: &String| Piece::of(quote(text)), |text: &String| Piece::of(quote(text) + ":"));
        let [culture, phase, tier] =
            [&legend.culture, &legend.phase, &legend.tier].map(|name| name.as_ref().map_or("null".to_owned(), quote));
        Quoted {
            context: format!(r#","culture":{culture},"phase":{phase},"tier":{tier},"attempts":"#),
            labels: legend.pool.labels.map(name),
            kinds: legend.kinds.map(|kind| {
                (Piece::of(format!(r#""name":{}"#, quote(&kind.name))), kind.fields.iter().map(key).collect())
            }),
            joins: legend.joins.map(name),
            patterns: legend.patterns.map(name),
            facts: legend.facts.iter().map(|(name, _)| key(name)).collect(),
            classes: legend.classes.iter().map(key).collect(),
        }
    }
}

struct Writer<'a> {
    sample: &'a Sample,
    quoted: &'a Quoted,
    out: &'a mut Vec<u8>,
}

impl Sample {
    fn writer<'a>(&'a self, out: &'a mut Vec<u8>) -> Writer<'a> {
        Writer { sample: self, quoted: self.legend.quoted.get_or_init(|| Quoted::new(&self.legend)), out }
    }
}

impl Writer<'_> {
    #[inline(always)]
    fn raw(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    #[inline(always)]
    fn piece(&mut self, piece: &Piece) {
        match piece {
            Piece::Short(block, length) => self.block(block, usize::from(*length)),
            Piece::Long(text) => self.raw(text),
        }
    }

    #[inline(always)]
    fn block<const ROOM: usize>(&mut self, block: &[u8; ROOM], length: usize) {
        let end = self.out.len() + length;
        self.out.extend_from_slice(block);
        self.out.truncate(end);
    }

    fn string(&mut self, text: &str) {
        serde_json::to_writer(&mut *self.out, text).expect("a string always serialises into memory");
    }

    #[inline(always)]
    fn member(&mut self, key: &str, number: u64) {
        self.raw(key);
        if number < 100 {
            let (digits, is_long) = ([b'0' + number as u8 / 10, b'0' + number as u8 % 10], number >= 10);
            self.block(&[digits[usize::from(!is_long)], digits[1]], 1 + usize::from(is_long));
        } else {
            self.raw(itoa::Buffer::new().format(number));
        }
    }

    #[inline(always)]
    fn optional(&mut self, key: &str, id: u32) {
        if id != NONE {
            self.member(key, id.into());
        }
    }

    /// Ends a list or an object, over the comma after its last entry.
    #[inline(always)]
    fn close(&mut self, bracket: u8) {
        match self.out.last_mut() {
            Some(last @ b',') => *last = bracket,
            _ => self.out.push(bracket),
        }
    }

    fn parts(&mut self) {
        let body = &self.sample.body;
        self.raw(r#""parts":["#);
        for (id, part) in (0..).zip(&body.parts) {
            let (name, keys) = &self.quoted.kinds[part.kind];
            self.member(r#"{"id":"#, id);
            self.raw(",");
            self.piece(name);
            self.member(r#","group":"#, part.group.into());
            self.optional(r#","arrangement":"#, part.arrangement);
            self.optional(r#","consumer":"#, part.consumer);
            self.optional(r#","written":"#, part.written);
            self.raw(r#","values":"#);
            self.object(keys.iter().zip(&body.values[part.values as usize..]));
            self.raw("},");
        }
        self.close(b']');
    }

    fn joins(&mut self) {
        self.raw(r#","joins":["#);
        for join in &self.sample.body.joins {
            self.raw(r#"{"kind":"#);
            self.piece(&self.quoted.joins[join.kind]);
            self.member(r#","from":"#, join.from.into());
            self.member(r#","to":"#, join.to.into());
            self.optional(r#","written":"#, join.written);
            self.raw("},");
        }
        self.close(b']');
    }

    fn arrangements(&mut self) {
        let body = &self.sample.body;
        self.raw(r#","arrangements":["#);
        for (id, arrangement) in body.arrangements.iter().enumerate() {
            self.raw(r#"{"pattern":"#);
            self.piece(&self.quoted.patterns[arrangement.pattern]);
            self.member(r#","count":"#, arrangement.count.into());
            for (place, &member) in body.members_of(id).iter().enumerate() {
                self.member(if place == 0 { r#","parts":["# } else { "," }, member.into());
            }
            self.raw("]},");
        }
        self.close(b']');
    }

    /// Absent values are left out.
    #[inline(always)]
    fn object<'v>(&mut self, members: impl Iterator<Item = (&'v Piece, &'v Val)>) {
        self.out.push(b'{');
        for (key, &value) in members.filter(|(_, value)| **value != Val::ABSENT) {
            self.piece(key);
            match value.as_label() {
                Some(label) => self.piece(&self.quoted.labels[label]),
                None => self.value(value),
            }
            self.out.push(b',');
        }
        self.close(b'}');
    }

    /// Values nest no deeper than the nesting limit.
    fn value(&mut self, value: Val) {
        const EXACT: f64 = (1_u64 << 53) as f64;
        let (pool, heap) = (&self.sample.legend.pool, &self.sample.heap);
        match value.unpack() {
            Unpacked::Number(number) if number.abs() < EXACT && number == number as i64 as f64 => {
                if number < 0.0 {
                    self.out.push(b'-');
                }
                self.member("", number.abs() as u64);
            }
            Unpacked::Number(number) => self.raw(zmij::Buffer::new().format_finite(number)),
            Unpacked::Truth(truth) => self.raw(if truth { "true" } else { "false" }),
            Unpacked::Label(label) => self.piece(&self.quoted.labels[label]),
            Unpacked::Made => self.string(heap.text(value).unwrap_or_default()),
            Unpacked::List => {
                self.out.push(b'[');
                for &item in heap.items(pool, value) {
                    self.value(item);
                    self.out.push(b',');
                }
                self.close(b']');
            }
            Unpacked::Record => {
                let (kind, values) = heap.record(pool, value);
                let (name, keys) = &self.quoted.kinds[kind];
                self.raw("{");
                self.piece(name);
                self.raw(r#","values":"#);
                self.object(keys.iter().zip(values));
                self.raw("}");
            }
            _ => self.raw("null"),
        }
    }
}

impl Sample {
    /// A line of `rulesmith generate --format jsonl`, without its end.
    pub fn to_json(&self) -> String {
        written(|out| self.write_json(out))
    }

    /// Adds [`Sample::to_json`] to `out`, whose memory a loop can reuse.
    pub fn write_json(&self, out: &mut Vec<u8>) {
        out.push(b'{');
        self.write_members(out);
        out.push(b'}');
    }
}

/// The JSON that `write` writes.
pub fn written(write: impl FnOnce(&mut Vec<u8>)) -> String {
    let mut json = Vec::new();
    write(&mut json);
    String::from_utf8(json).expect("JSON is UTF-8")
}

impl Sample {
    /// The members of its object, without the braces, for a caller that adds more.
    pub fn write_members(&self, out: &mut Vec<u8>) {
        let mut writer = self.writer(out);
        writer.raw(r#""seed":"#);
        writer.string(self.seed.as_str());
        writer.member(r#","index":"#, self.index);
        writer.member(&writer.quoted.context, self.attempts.into());
        writer.raw(",");
        self.write_content(out);
        if !self.descriptions.is_empty() {
            let mut writer = self.writer(out);
            writer.raw(r#","texts":{"#);
            for (name, text) in self.descriptions() {
                writer.string(name);
                writer.raw(":");
                writer.string(text);
                writer.raw(",");
            }
            writer.close(b'}');
        }
    }

    pub fn write_content(&self, out: &mut Vec<u8>) {
        let mut writer = self.writer(out);
        writer.parts();
        writer.joins();
        writer.arrangements();
        writer.raw(r#","text":"#);
        writer.string(self.text());
        let quoted = writer.quoted;
        for (key, wanted) in [(r#","facts":"#, false), (r#","mechanical":"#, true)] {
            writer.raw(key);
            let facts = quoted.facts.iter().zip(&self.body.facts).zip(&self.legend.facts);
            writer.object(facts.filter(|(_, (_, mechanical))| *mechanical == wanted).map(|(fact, _)| fact));
        }
        writer.raw(r#","scores":"#);
        writer.object(quoted.classes.iter().zip(&self.body.scores));
    }
}
