//! A writing's entries, resolved to the symbols and table rows that they name.

use super::grammar::{Symbol, Terminal};
use rulesmith_runtime::generate::GeneratorState;
use std::ops::Range;

#[derive(Clone, Copy)]
pub(super) struct Entries<'a> {
    pub generator_state: &'a GeneratorState,
    /// `None` for an unknown one.
    pub symbols: &'a [Option<Symbol>],
    /// For one that is written as `Table.key`.
    pub rows: &'a [Option<u32>],
}

impl Entries<'_> {
    pub fn within(self, stretch: Range<usize>) -> Self {
        Entries { symbols: &self.symbols[stretch.clone()], rows: &self.rows[stretch], ..self }
    }

    pub fn are_alike(&self, one: usize, other: usize) -> bool {
        (self.symbols[one], self.rows[one]) == (self.symbols[other], self.rows[other])
    }

    /// Whether a variant of an entry's symbol can have its row in this context. A generated symbol can be any.
    pub fn fits(&self, entry: Option<u32>, variant: &Terminal) -> bool {
        let Some((row, rule)) = entry.and_then(|entry| self.rows[entry as usize]).zip(variant.rows) else {
            return true;
        };
        self.generator_state.pack.model().row_in(rule, row).is_some_and(|id| self.generator_state.weights.open[id])
    }
}
