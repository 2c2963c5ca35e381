//! Short forms for an alternative in a compiled pack, since a list may hold millions of words.

use super::{Item, ItemKind, Items};
use rulesmith_base::binary;
use rulesmith_base::random::Address;
use rulesmith_base::source::Span;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use smol_str::SmolStr;

/// A hash, which would grow as a variable-length number.
type Hash = [u8; 8];

pub(super) mod items {
    use super::*;

    #[derive(Serialize, Deserialize)]
    enum Stored<List> {
        /// One text, which the source has between quotes just as it is.
        Quoted {
            salt: Hash,
            span: Span,
        },
        Listed(List),
    }

    fn unquoted(written: &str) -> Option<&str> {
        written.strip_prefix('"')?.strip_suffix('"')
    }

    pub fn serialize<S: Serializer>(items: &Items, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = match &items[..] {
            &[Item { kind: ItemKind::Text(ref text), salt, span }]
                if binary::copy_text(span, |written| {
                    unquoted(written).filter(|&inside| inside == text.as_str()).map(drop)
                })
                .is_some() =>
            {
                Stored::Quoted { salt: salt.to_le_bytes(), span }
            }
            items => Stored::Listed(items),
        };
        stored.serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Items, D::Error> {
        match Stored::deserialize(deserializer)? {
            Stored::Listed(items) => Ok(Items::from_vec(items)),
            Stored::Quoted { salt, span } => {
                let text = binary::copy_text(span, |written| unquoted(written).map(SmolStr::new));
                let kind = ItemKind::Text(text.ok_or_else(|| de::Error::custom("not a quoted text"))?);
                Ok(Items::from_buf([Item { kind, salt: u64::from_le_bytes(salt), span }]))
            }
        }
    }
}

/// The three hashes differ only where there are brackets.
pub(super) mod address {
    use super::*;

    pub fn serialize<S: Serializer>(&[first, second, third]: &Address, serializer: S) -> Result<S::Ok, S::Error> {
        (first.to_le_bytes(), ([second, third] != [first; 2]).then_some([second, third])).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Address, D::Error> {
        let (first, others): (Hash, Option<[u64; 2]>) = Deserialize::deserialize(deserializer)?;
        let first = u64::from_le_bytes(first);
        let [second, third] = others.unwrap_or([first; 2]);
        Ok([first, second, third])
    }
}

pub(super) mod text {
    use super::*;

    pub fn serialize<S: Serializer>(text: &SmolStr, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(text)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<SmolStr, D::Error> {
        <&str>::deserialize(deserializer).map(SmolStr::new)
    }
}
