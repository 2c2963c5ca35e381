//! Hover: what a name is, its comment, and the odds in each culture.

use super::Cursor;
use crate::markup::{self, Markup};
use crate::workspace::Workspace;
use lsp_types::TextDocumentPositionParams;
use serde_json::{Value, json};

pub(crate) fn hover(workspace: &Workspace, at: TextDocumentPositionParams, markup: Markup) -> Option<Value> {
    let Cursor { pack, file, offset } = Cursor::new(workspace, &at)?;
    let (span, words) = rulesmith_editor::hover(&pack, file, offset, markup)?;
    Some(json!({ "range": pack.range(span), "contents": markup::content(markup, words) }))
}
