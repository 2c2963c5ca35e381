//! A sample through serde. It has the shape that json.rs writes, which a test holds it to. Every
//! length is stated first, since some formats need that.

use super::{Arrangement, Join, Part, Sample, Value};
use crate::context::serialize_number;
use serde::ser::{Serialize, SerializeMap, SerializeSeq, Serializer};

impl Sample {
    /// How many members [`Sample::serialize_members`] writes.
    pub fn members(&self) -> usize {
        13 + usize::from(!self.descriptions.is_empty())
    }

    /// For a caller that adds more.
    pub fn serialize_members<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        map.serialize_entry("seed", self.seed().as_str())?;
        map.serialize_entry("index", &self.index())?;
        for (key, name) in [("culture", self.culture()), ("phase", self.phase()), ("tier", self.tier())] {
            map.serialize_entry(key, &name)?;
        }
        map.serialize_entry("attempts", &self.attempts())?;
        map.serialize_entry("parts", &Items(|| self.parts()))?;
        map.serialize_entry("joins", &Items(|| self.joins()))?;
        map.serialize_entry("arrangements", &Items(|| self.arrangements()))?;
        map.serialize_entry("text", self.text())?;
        map.serialize_entry("facts", &Members(|| self.facts()))?;
        map.serialize_entry("mechanical", &Members(|| self.mechanical()))?;
        map.serialize_entry("scores", &Members(|| self.scores().map(|(class, score)| (class, Value::Number(score)))))?;
        let texts = Members(|| self.descriptions().map(|(name, text)| (name, Value::Label(text))));
        if self.descriptions.is_empty() { Ok(()) } else { map.serialize_entry("texts", &texts) }
    }
}

impl Serialize for Sample {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(self.members()))?;
        self.serialize_members(&mut map)?;
        map.end()
    }
}

impl Serialize for Part<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let links = [
            ("arrangement", self.arrangement().map(|arrangement| arrangement.id())),
            ("consumer", self.consumer().map(|consumer| consumer.id())),
            ("written", self.written()),
        ];
        let links = || links.iter().filter_map(|&(key, id)| Some((key, id?)));
        let mut map = serializer.serialize_map(Some(4 + links().count()))?;
        map.serialize_entry("id", &self.id())?;
        map.serialize_entry("name", self.name())?;
        map.serialize_entry("group", &self.group())?;
        links().try_for_each(|(key, id)| map.serialize_entry(key, &id))?;
        map.serialize_entry("values", &Members(|| self.values()))?;
        map.end()
    }
}

impl Serialize for Join<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(3 + self.written().iter().len()))?;
        map.serialize_entry("kind", self.kind())?;
        map.serialize_entry("from", &self.from().id())?;
        map.serialize_entry("to", &self.to().id())?;
        self.written().map_or(Ok(()), |position| map.serialize_entry("written", &position))?;
        map.end()
    }
}

impl Serialize for Arrangement<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(3))?;
        map.serialize_entry("pattern", self.pattern())?;
        map.serialize_entry("count", &self.count())?;
        map.serialize_entry("parts", &Items(|| self.parts().map(|part| part.id())))?;
        map.end()
    }
}

impl Serialize for Value<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Value::Number(number) => serialize_number(number, serializer),
            Value::Bool(truth) => serializer.serialize_bool(*truth),
            Value::Label(label) => serializer.serialize_str(label),
            Value::List(list) => Items(|| list.slots()).serialize(serializer),
            Value::Record(record) => {
                let mut map = serializer.serialize_map(Some(2))?;
                map.serialize_entry("name", record.name())?;
                map.serialize_entry("values", &Members(|| record.values()))?;
                map.end()
            }
        }
    }
}

struct Items<F>(F);

impl<F: Fn() -> I, I: ExactSizeIterator<Item: Serialize>> Serialize for Items<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut items = self.0();
        let mut list = serializer.serialize_seq(Some(items.len()))?;
        items.try_for_each(|item| list.serialize_element(&item))?;
        list.end()
    }
}

struct Members<F>(F);

impl<'a, F: Fn() -> I, I: Iterator<Item = (&'a str, Value<'a>)>> Serialize for Members<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(self.0().count()))?;
        self.0().try_for_each(|(name, value)| map.serialize_entry(name, &value))?;
        map.end()
    }
}
