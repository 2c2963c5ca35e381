//! Completion: the names and keywords that fit the place.

use super::Cursor;
use crate::icons;
use crate::markup::{self, Markup};
use crate::workspace::Workspace;
use lsp_types::{CompletionItemKind, TextDocumentPositionParams};
use rulesmith_editor::{Completion, Suggestion};
use serde_json::{Value, json};

pub(crate) fn complete(workspace: &Workspace, at: TextDocumentPositionParams, markup: Markup) -> Option<Value> {
    let Cursor { pack, file, offset } = Cursor::new(workspace, &at)?;
    let Completion { start, suggestions, is_incomplete } = rulesmith_editor::complete(&pack, file, offset, markup);
    let range = pack.positions(file).range(start..offset);
    let item = |(rank, suggestion): (usize, Suggestion)| {
        let mut item = json!({
            "label": suggestion.label,
            "kind": suggestion.namespace.map_or(CompletionItemKind::Keyword, icons::item),
            "detail": suggestion.noun(),
            "filterText": suggestion.bare(),
            "sortText": format!("{rank:04}"),
            "textEdit": { "range": range, "newText": suggestion.written },
        });
        if let Some(comment) = suggestion.comment {
            item["documentation"] = markup::content(markup, comment);
        }
        item
    };
    let items: Value = suggestions.into_iter().enumerate().map(item).collect();
    Some(json!({ "isIncomplete": is_incomplete, "items": items }))
}
