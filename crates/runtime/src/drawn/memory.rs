//! The text that a sample remembers.

use rulesmith_model::{Id, VariableId};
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
    /// What each variable held before each change, oldest first.
    replaced: Vec<(VariableId, Range<usize>)>,
}

/// A state that a memory can go back to.
#[derive(Clone, Copy)]
pub struct MemoryMark {
    replaced: u32,
    texts: u32,
    saved: u32,
}

impl Memory {
    pub fn reset(&mut self, variables: usize, given: &[(VariableId, String)]) {
        self.current.clear();
        self.current.resize(variables, 0..0);
        self.texts.clear();
        self.store.clear();
        self.saved.clear();
        self.replaced.clear();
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
        self.replace(variable, first..self.texts.len());
    }

    fn replace(&mut self, variable: VariableId, texts: Range<usize>) {
        self.replaced.push((variable, std::mem::replace(&mut self.current[variable.index()], texts)));
    }

    pub fn holds(&self, variable: VariableId) -> bool {
        self.current.get(variable.index()).is_some_and(|texts| !texts.is_empty())
    }

    /// One of the texts remembered there, picked by `key`; 0 picks the first.
    pub fn recall(&self, variable: VariableId, key: u64) -> Option<&[u8]> {
        let texts = &self.texts[self.current.get(variable.index())?.clone()];
        Some(&self.store[texts.get(rulesmith_base::random::below(key, texts.len() as u64) as usize)?.clone()])
    }

    #[inline]
    pub fn mark(&self) -> MemoryMark {
        MemoryMark {
            replaced: self.replaced.len() as u32,
            texts: self.texts.len() as u32,
            saved: self.saved.len() as u32,
        }
    }

    pub fn go_back(&mut self, mark: MemoryMark) {
        for (variable, texts) in self.replaced.drain(mark.replaced as usize..).rev() {
            self.current[variable.index()] = texts;
        }
        self.texts.truncate(mark.texts as usize);
        self.store.truncate(self.texts.last().map_or(0, |text| text.end));
        self.saved.truncate(mark.saved as usize);
    }

    pub fn save(&mut self, variable: VariableId) {
        self.saved.push(self.current[variable.index()].clone());
    }

    pub fn restore(&mut self, variable: VariableId) {
        let texts = self.saved.pop().unwrap_or_default();
        self.replace(variable, texts);
    }

    pub fn bytes(&self) -> usize {
        self.store.len()
    }

    pub fn count(&self) -> usize {
        self.texts.len()
    }
}
