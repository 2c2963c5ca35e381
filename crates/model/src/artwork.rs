//! Words and poems: what a symbol's page shows. Nothing that makes a sample reads these.

use rulesmith_base::binary;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Artwork {
    /// Each word's layers, from the bottom up.
    #[serde(serialize_with = "binary::sorted")]
    pub words: FxHashMap<String, Vec<Layer>>,
    /// By the name of a symbol, form or join.
    #[serde(serialize_with = "binary::sorted")]
    pub poems: FxHashMap<String, [String; 4]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layer {
    /// Below [`Layer::CELLS`].
    pub cell: u8,
    /// RGBA, by which the cell's pixels are multiplied.
    pub tint: [u8; 4],
}

impl Layer {
    pub const CELLS: u8 = 64;

    pub fn plain(cell: u8) -> Self {
        Layer { cell, tint: [u8::MAX; 4] }
    }
}
