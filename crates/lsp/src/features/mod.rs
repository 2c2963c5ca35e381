//! What the server offers: one file a feature.

pub(super) mod completion;
pub(super) mod diagnostics;
pub(super) mod fixes;
pub(super) mod formatting;
pub(super) mod hints;
pub(super) mod hover;
pub(super) mod navigation;
pub(super) mod rename;
pub(super) mod symbols;

use super::snapshot::Snapshot;
use super::workspace::Workspace;
use lsp_types::TextDocumentPositionParams;
use rulesmith_compiler::resolve::Mention;
use std::rc::Rc;

/// A place in one file of a pack.
struct Cursor {
    pack: Rc<Snapshot>,
    file: u32,
    offset: usize,
}

impl Cursor {
    fn new(workspace: &Workspace, at: &TextDocumentPositionParams) -> Option<Self> {
        let (pack, file) = workspace.locate(&at.text_document.uri)?;
        Some(Cursor { offset: pack.positions(file).offset(at.position), pack, file })
    }

    fn mention(&self) -> Option<&Mention> {
        self.pack.mentions().at(self.file, self.offset)
    }
}
