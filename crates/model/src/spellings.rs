//! What a writing may hold beside the names of symbols, forms and joins.

use super::{JoinId, KindId, Named};

/// An `alias`, or an entry that is `inert`.
#[derive(Debug)]
pub struct Spelling {
    pub entry: Named,
    pub target: Spelt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelt {
    Kind(KindId),
    Row(KindId, u32),
    Join(JoinId),
    Inert,
}
