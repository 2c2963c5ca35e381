//! Inlay hints: each alternative's chance, with no culture and every input at its default.

use crate::workspace::Workspace;
use lsp_types::InlayHintParams;
use rulesmith_analysis::figures::percent;
use rulesmith_editor::choices_in;
use serde_json::{Value, json};

pub(crate) fn chances(workspace: &Workspace, params: InlayHintParams) -> Option<Vec<Value>> {
    let (pack, file) = workspace.locate(&params.text_document.uri)?;
    let (Some(model), Some(chances)) = (pack.model(), pack.chances((None, None))) else { return Some(Vec::new()) };
    let wanted = pack.positions(file).bytes(params.range);
    let within = choices_in(model, file).into_iter().filter(|(end, ..)| (wanted.start..=wanted.end).contains(end));
    let label = |(end, id, varies)| (end, format!("{}{}", if varies { "~" } else { "" }, percent(chances[id])));
    let mut hints: Vec<(usize, String)> = within.map(label).collect();
    hints.sort();
    let hint =
        |(at, label)| json!({ "position": pack.positions(file).position(at), "label": label, "paddingLeft": true });
    Some(hints.into_iter().map(hint).collect())
}
