//! The text that a sample remembers.

use crate::model::{Id, VariableId};
use std::ops::Range;

#[derive(Clone, Default)]
pub struct Memory {
    /// For each variable, its stretch of `texts`; empty if nothing is remembered.
    current: Vec<Range<usize>>,
    /// Stretches of `store`.
    texts: Vec<Range<usize>>,
    store: Vec<u8>,
    /// What `local` has set aside, innermost last.
    saved: Vec<Range<usize>>,
    /// The first this many of `texts` came from outside, and can't be replaced.
    given: usize,
}

impl Memory {
    pub fn reset(&mut self, variables: usize, given: &[(VariableId, String)]) {
        self.current.clear();
        self.current.resize(variables, 0..0);
        self.texts.clear();
        self.store.clear();
        self.saved.clear();
        self.given = 0;
        given.iter().for_each(|(variable, text)| self.remember(*variable, [text.as_bytes()]));
        self.given = given.len();
    }

    pub fn remember<'a>(&mut self, variable: VariableId, texts: impl IntoIterator<Item = &'a [u8]>) {
        if self.holds(variable) && self.current[variable.index()].start < self.given {
            return;
        }
        let first = self.texts.len();
        for text in texts {
            self.texts.push(self.store.len()..self.store.len() + text.len());
            self.store.extend_from_slice(text);
        }
        self.current[variable.index()] = first..self.texts.len();
    }

    pub fn holds(&self, variable: VariableId) -> bool {
        self.current.get(variable.index()).is_some_and(|texts| !texts.is_empty())
    }

    /// One of the texts remembered there, picked by `key`; 0 picks the first.
    pub fn recall(&self, variable: VariableId, key: u64) -> Option<&[u8]> {
        let texts = &self.texts[self.current.get(variable.index())?.clone()];
        Some(&self.store[texts.get(rulesmith_syntax::random::below(key, texts.len() as u64) as usize)?.clone()])
    }

    /// What [`Memory::put_back`] takes to bring back what is remembered there now.
    pub fn place_of(&self, variable: VariableId) -> Range<usize> {
        self.current[variable.index()].clone()
    }

    pub fn put_back(&mut self, variable: VariableId, texts: Range<usize>) {
        self.current[variable.index()] = texts;
    }

    pub fn save(&mut self, variable: VariableId) {
        self.saved.push(self.current[variable.index()].clone());
    }

    pub fn restore(&mut self, variable: VariableId) {
        self.current[variable.index()] = self.saved.pop().unwrap_or_default();
    }

    pub fn bytes(&self) -> usize {
        self.store.len()
    }

    pub fn count(&self) -> usize {
        self.texts.len()
    }
}
