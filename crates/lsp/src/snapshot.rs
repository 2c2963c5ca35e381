//! One pack as it is at one moment, with the addresses and positions that the protocol knows its files by.

use super::documents::Identity;
use super::packs::Content;
use super::positions::Positions;
use lsp_types::{Location, Range, Uri};
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::Span;
use rulesmith_editor::Analysis;
use std::cell::{Cell, OnceCell};
use std::ops::Deref;
use std::rc::Rc;

pub(super) struct Snapshot {
    /// One for each source.
    pub contents: Vec<Content>,
    pub troubles: Vec<String>,
    analysis: Analysis,
    /// Whether the slow checks have been started.
    pub is_checked: Cell<bool>,
    pub slow_diagnostics: OnceCell<Vec<Diagnostic>>,
    positions: Vec<OnceCell<Positions>>,
}

impl Deref for Snapshot {
    type Target = Analysis;

    fn deref(&self) -> &Analysis {
        &self.analysis
    }
}

impl Snapshot {
    pub fn new(contents: Vec<Content>, troubles: Vec<String>, earlier: &[Rc<Snapshot>]) -> Self {
        let earlier: Vec<&Analysis> = earlier.iter().map(|snapshot| &snapshot.analysis).collect();
        let sources = contents.iter().map(|file| file.source.clone()).collect();
        Snapshot {
            analysis: Analysis::after(&earlier, sources, &[]),
            positions: contents.iter().map(|_| OnceCell::new()).collect(),
            contents,
            troubles,
            is_checked: Cell::new(false),
            slow_diagnostics: OnceCell::new(),
        }
    }

    pub fn diagnostics(&self) -> &[Diagnostic] {
        self.slow_diagnostics.get().map_or_else(|| self.quick_diagnostics(), Vec::as_slice)
    }

    pub fn file(&self, identity: &Identity) -> Option<u32> {
        self.contents.iter().position(|file| file.identity == *identity).map(|place| place as u32)
    }

    pub fn uri(&self, file: u32) -> &Uri {
        &self.contents[file as usize].uri
    }

    pub fn positions(&self, file: u32) -> &Positions {
        let content = &self.contents[file as usize];
        self.positions[file as usize].get_or_init(|| Positions::new(&content.source.text, content.has_mark))
    }

    pub fn range(&self, span: Span) -> Range {
        self.positions(span.file).range(span.range())
    }

    pub fn location(&self, span: Span) -> Location {
        Location { uri: self.uri(span.file).clone(), range: self.range(span) }
    }
}
