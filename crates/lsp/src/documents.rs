//! The buffers that the editor has open.

use super::positions::Positions;
use super::uri;
use lsp_types::{Range, TextDocumentIdentifier, Uri};
use rulesmith_project::real;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// What tells one file from another, however it is reached: its real path, or else its address.
pub(super) type Identity = PathBuf;

pub(super) fn identity(path: &Path) -> Identity {
    if path.is_absolute() { real(path) } else { path.to_owned() }
}

pub(super) fn identity_of(uri: &Uri) -> Identity {
    uri::to_path(uri).map_or_else(|| PathBuf::from(&uri.0), |path| identity(&path))
}

pub(super) struct Document {
    /// As the editor spells it.
    pub uri: Uri,
    pub text: String,
    pub version: Option<i64>,
    /// Rises with every edit of any buffer.
    pub stamp: u64,
}

#[derive(Default)]
pub(super) struct Documents {
    /// By normalised address.
    open: BTreeMap<String, Document>,
    edits: u64,
}

/// The parameters of `didOpen` and of `didChange`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Edit {
    text_document: Edited,
    #[serde(default)]
    content_changes: Vec<ContentChange>,
}

#[derive(Deserialize)]
struct Edited {
    uri: Uri,
    version: Option<i64>,
    text: Option<String>,
}

#[derive(Deserialize)]
struct ContentChange {
    range: Option<Range>,
    text: String,
}

/// The parameters of a message about a whole document.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Whole {
    pub text_document: TextDocumentIdentifier,
}

impl Documents {
    pub fn edit(&mut self, edit: Edit) {
        let Edited { uri, version, text } = edit.text_document;
        let address = uri::normalised(&uri);
        let Some(mut text) = text.or_else(|| Some(self.open.remove(&address)?.text)) else { return };
        for change in edit.content_changes {
            let bytes = change.range.map_or(0..text.len(), |range| Positions::new(&text, false).bytes(range));
            text.replace_range(bytes, &change.text);
        }
        self.edits += 1;
        self.open.insert(address, Document { uri, text, version, stamp: self.edits });
    }

    pub fn close(&mut self, uri: &Uri) {
        self.open.remove(&uri::normalised(uri));
    }

    pub fn get(&self, uri: &Uri) -> Option<&Document> {
        self.open.get(&uri::normalised(uri))
    }

    /// Of two buffers on one file, the one that was edited last stands for it.
    pub fn by_identity(&self) -> BTreeMap<Identity, &Document> {
        let mut documents: Vec<&Document> = self.open.values().collect();
        documents.sort_by_key(|document| document.stamp);
        documents.into_iter().map(|document| (identity_of(&document.uri), document)).collect()
    }
}
