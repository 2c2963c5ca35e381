//! Inlay hints: each alternative's chance, with no culture and every input at its default.

use super::odds::{extent, is_choice, varies};
use crate::workspace::Workspace;
use lsp_types::InlayHintParams;
use rulesmith_engine::internal::analysis::figures::percent;
use serde_json::{Value, json};

pub(crate) fn chances(workspace: &Workspace, params: InlayHintParams) -> Option<Vec<Value>> {
    let (pack, file) = workspace.locate(&params.text_document.uri)?;
    let (Some(model), Some(chances)) = (pack.model(), pack.chances((None, None))) else { return Some(Vec::new()) };
    let wanted = pack.positions(file).bytes(params.range);
    let mut hints = Vec::new();
    for rule in model.rules.iter().filter(|rule| is_choice(model, rule)) {
        let about = if varies(model, rule) { "~" } else { "" };
        for (id, span) in rule.alts().map(|id| (id, extent(model, id))) {
            if span.file == file && (wanted.start..=wanted.end).contains(&span.range().end) {
                hints.push((span.range().end, format!("{about}{}", percent(chances[id]))));
            }
        }
    }
    hints.sort();
    let hint =
        |(at, label)| json!({ "position": pack.positions(file).position(at), "label": label, "paddingLeft": true });
    Some(hints.into_iter().map(hint).collect())
}
