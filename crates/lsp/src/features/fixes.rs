//! Quick fixes: the edits that come with diagnostics.

use super::diagnostics::converted;
use crate::documents::identity_of;
use crate::snapshot::Snapshot;
use crate::workspace::Workspace;
use lsp_types::{Range, TextDocumentIdentifier, TextEdit};
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::Span;
use rulesmith_base::wording::excerpt;
use serde::Deserialize;
use serde_json::{Value, json};

pub(crate) const KIND: &str = "quickfix";
const MOST_OFFERED: usize = 100;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Params {
    text_document: TextDocumentIdentifier,
    range: Range,
    #[serde(default)]
    context: Value,
}

/// The fixes for the lines of the range, in every pack that holds the file.
pub(crate) fn actions(workspace: &Workspace, params: Params) -> Vec<Value> {
    let mut actions: Vec<Value> = Vec::new();
    if params.context["only"].as_array().is_some_and(|kinds| !kinds.contains(&KIND.into())) {
        return actions;
    }
    let identity = identity_of(&params.text_document.uri);
    for (pack, file) in workspace.packs.iter().filter_map(|pack| Some((pack, pack.file(&identity)?))) {
        let wanted = pack.positions(file).bytes(params.range);
        let is_near = |span: Span| {
            let range = pack.range(span);
            span.file == file && range.start.line <= params.range.end.line && params.range.start.line <= range.end.line
        };
        let mut near: Vec<&Diagnostic> =
            pack.diagnostics().iter().filter(|it| it.span().is_some_and(is_near)).collect();
        // That under the cursor comes first.
        near.sort_by_key(|it| {
            it.span().is_some_and(|at| at.range().end < wanted.start || wanted.end < at.range().start)
        });
        for action in near.into_iter().filter_map(|diagnostic| action(pack, diagnostic)).take(MOST_OFFERED) {
            if !actions.iter().any(|known| known["edit"] == action["edit"]) {
                actions.push(action);
            }
        }
    }
    actions
}

fn action(pack: &Snapshot, diagnostic: &Diagnostic) -> Option<Value> {
    let fix = diagnostic.fix()?;
    let (old, new) = (pack.compilation.sources.text(fix.span), fix.replacement.as_str());
    let title = match (excerpt(old.trim()), excerpt(new.trim())) {
        (old, new) if old.is_empty() && new.is_empty() => "Mend the spacing".to_owned(),
        (old, new) if old.is_empty() => format!("Add `{new}`"),
        (old, new) if new.is_empty() => format!("Remove `{old}`"),
        (old, new) => format!("Change `{old}` to `{new}`"),
    };
    let edit = TextEdit { range: pack.range(fix.span), new_text: new.to_owned() };
    Some(json!({
        "title": title,
        "kind": KIND,
        "isPreferred": true,
        "diagnostics": [converted(pack, diagnostic)],
        "edit": { "changes": { &pack.uri(fix.span.file).0: [edit] } },
    }))
}
