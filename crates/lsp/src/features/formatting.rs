//! `rulesmith fmt` on a buffer.

use crate::documents::Whole;
use crate::packs::link_error;
use crate::positions::Positions;
use crate::workspace::Workspace;
use lsp_types::TextEdit;

/// No edits for a buffer with syntax errors. Lines that stay at either end are left out of the
/// edit, so that the editor's cursor and marks stay too.
pub(crate) fn edits(workspace: &Workspace, params: Whole) -> Option<Vec<TextEdit>> {
    let uri = &params.text_document.uri;
    let old = &workspace.documents.get(uri).filter(|_| link_error(uri).is_none())?.text;
    let Some(new) = rulesmith_syntax::format::format("", old).ok().filter(|new| new != old) else {
        return Some(Vec::new());
    };
    let head = shared_length(old.split_inclusive('\n'), new.split_inclusive('\n'));
    let tail = shared_length(old[head..].split_inclusive('\n').rev(), new[head..].split_inclusive('\n').rev());
    let range = Positions::new(old, false).range(head..old.len() - tail);
    Some(vec![TextEdit { range, new_text: new[head..new.len() - tail].to_owned() }])
}

fn shared_length<'a>(old: impl Iterator<Item = &'a str>, new: impl Iterator<Item = &'a str>) -> usize {
    old.zip(new).take_while(|(old, new)| old == new).map(|(line, _)| line.len()).sum()
}
