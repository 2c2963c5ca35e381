//! One pack as it is at one moment. What a keystroke doesn't need is worked out when first asked for.

use super::documents::Identity;
use super::mentions::Mentions;
use super::packs::Content;
use super::positions::Positions;
use lsp_types::{Location, Range, Uri};
use rulesmith_engine::Diagnostic;
use rulesmith_engine::internal::compile::PackCompileExt;
use rulesmith_engine::internal::model::{AltId, CultureId, Model, Table};
use rulesmith_engine::internal::pack::Compilation;
use rulesmith_engine::internal::tables::{Setting, Weights};
use rulesmith_syntax::source::{Source, Span};
use rustc_hash::FxHashMap;
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

/// A culture and a place in its phases; both are `None` for the base weights.
pub(super) type CulturePhase = (Option<CultureId>, Option<usize>);
pub(super) type Chances = Rc<Table<AltId, f64>>;

pub(super) struct Snapshot {
    /// One for each source.
    pub contents: Vec<Content>,
    pub troubles: Vec<String>,
    pub compilation: Arc<Compilation>,
    /// Whether the slow checks have been started.
    pub is_checked: Cell<bool>,
    pub slow_diagnostics: OnceCell<Vec<Diagnostic>>,
    quick_diagnostics: OnceCell<Vec<Diagnostic>>,
    positions: Vec<OnceCell<Positions>>,
    mentions: OnceCell<Mentions>,
    chances: RefCell<FxHashMap<CulturePhase, Option<Chances>>>,
}

impl Snapshot {
    pub fn new(contents: Vec<Content>, troubles: Vec<String>, earlier: &[Rc<Snapshot>]) -> Self {
        let earlier: Vec<&Compilation> = earlier.iter().map(|snapshot| &*snapshot.compilation).collect();
        let sources = contents.iter().map(|file| file.source.clone()).collect();
        Snapshot {
            compilation: Arc::new(Compilation::after(&earlier, sources, &[])),
            positions: contents.iter().map(|_| OnceCell::new()).collect(),
            contents,
            troubles,
            is_checked: Cell::new(false),
            slow_diagnostics: OnceCell::new(),
            quick_diagnostics: OnceCell::new(),
            mentions: OnceCell::new(),
            chances: RefCell::default(),
        }
    }

    pub fn diagnostics(&self) -> &[Diagnostic] {
        let quick =
            || self.compilation.pack().map_or_else(|| self.compilation.diagnostics.clone(), |it| it.check_quickly());
        self.slow_diagnostics.get().unwrap_or_else(|| self.quick_diagnostics.get_or_init(quick))
    }

    pub fn file(&self, identity: &Identity) -> Option<u32> {
        self.contents.iter().position(|file| file.identity == *identity).map(|place| place as u32)
    }

    pub fn uri(&self, file: u32) -> &Uri {
        &self.contents[file as usize].uri
    }

    pub fn source(&self, file: u32) -> &Source {
        &self.compilation.sources.0[file as usize]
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

    pub fn mentions(&self) -> &Mentions {
        self.mentions.get_or_init(|| Mentions::new(&self.compilation))
    }

    /// `None` while the pack has errors, since the model then has holes.
    pub fn model(&self) -> Option<&Model> {
        (!self.compilation.has_errors()).then_some(&self.compilation.model)
    }

    pub fn chances(&self, phase: CulturePhase) -> Option<Chances> {
        let model = self.model()?;
        let work_out =
            || Some(Rc::new(Weights::new(model, &Setting::of(model, phase.0, phase.1)).ok()?.chances(model)));
        self.chances.borrow_mut().entry(phase).or_insert_with(work_out).clone()
    }
}
