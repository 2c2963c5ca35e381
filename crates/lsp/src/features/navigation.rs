//! Definitions, references and highlights.

use super::Cursor;
use crate::documents::Identity;
use crate::snapshot::Snapshot;
use crate::workspace::Workspace;
use lsp_types::{Location, ReferenceParams, TextDocumentPositionParams};
use rulesmith_compiler::resolve::{Meaning, Mention, Namespace};
use rustc_hash::FxHashSet;
use serde_json::{Value, json};
use std::rc::Rc;

pub(crate) fn definition(workspace: &Workspace, at: TextDocumentPositionParams) -> Option<Vec<Location>> {
    let cursor = Cursor::new(workspace, &at)?;
    let definitions = cursor.pack.mentions().definitions(cursor.mention()?);
    Some(definitions.iter().map(|definition| cursor.pack.location(definition.span)).collect())
}

pub(crate) fn highlights(workspace: &Workspace, at: TextDocumentPositionParams) -> Option<Vec<Value>> {
    let cursor = Cursor::new(workspace, &at)?;
    let here = cursor.pack.mentions().of(&cursor.mention()?.meaning).filter(|mention| mention.span.file == cursor.file);
    Some(here.map(|mention| json!({ "range": cursor.pack.range(mention.span) })).collect())
}

pub(crate) fn references(workspace: &Workspace, params: ReferenceParams) -> Option<Vec<Location>> {
    let cursor = Cursor::new(workspace, &params.text_document_position_params)?;
    let meaning = &cursor.mention()?.meaning;
    let packs = packs_that_share(workspace, &cursor, meaning);
    let wanted =
        mentions(&packs, meaning).filter(|(_, mention)| params.context.include_declaration || !mention.declares);
    Some(wanted.map(|(pack, mention)| pack.location(mention.span)).collect())
}

/// The cursor's pack, and each pack that is tied to it by a shared file that mentions the name.
pub(super) fn packs_that_share(workspace: &Workspace, cursor: &Cursor, meaning: &Meaning) -> Vec<Rc<Snapshot>> {
    let mut sharing = vec![cursor.pack.clone()];
    if meaning.family == Namespace::Binding {
        return sharing;
    }
    let mut others = workspace.all_packs([cursor.pack.uri(cursor.file)]);
    let mut done = 0;
    while let Some(pack) = sharing.get(done).cloned() {
        let files: FxHashSet<&Identity> = pack.mentions().of(meaning).map(|mention| identity(&pack, mention)).collect();
        sharing.extend(others.extract_if(.., |other| files.iter().any(|file| other.file(file).is_some())));
        done += 1;
    }
    sharing
}

/// Each mention once, however many of the packs hold its file.
pub(super) fn mentions<'a>(
    packs: &'a [Rc<Snapshot>],
    meaning: &'a Meaning,
) -> impl Iterator<Item = (&'a Snapshot, &'a Mention)> {
    let mut seen = FxHashSet::default();
    let all = packs.iter().flat_map(|pack| pack.mentions().of(meaning).map(move |mention| (&**pack, mention)));
    all.filter(move |&(pack, mention)| seen.insert((identity(pack, mention), mention.span.start)))
}

fn identity<'a>(pack: &'a Snapshot, mention: &Mention) -> &'a Identity {
    &pack.contents[mention.span.file as usize].identity
}
