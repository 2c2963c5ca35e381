//! What a writing may hold beside the names of symbols, forms and joins.

use super::{JoinId, KindId, Named};
use serde::{Deserialize, Serialize};

/// An `alias`, or an entry that is `inert`.
#[derive(Debug, Serialize, Deserialize)]
pub struct Spelling {
    pub entry: Named,
    pub target: Spelt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Spelt {
    Kind(KindId),
    Row(KindId, u32),
    Join(JoinId),
    Inert,
}
