//! Renaming, in every pack that shares the name.

use super::Cursor;
use super::navigation::{mentions, packs_that_share};
use crate::snapshot::Snapshot;
use crate::workspace::Workspace;
use lsp_types::{Range, RenameParams, TextDocumentPositionParams, TextEdit};
use rulesmith_base::wording::{excerpt, nfc};
use rulesmith_compiler::Compilation;
use rulesmith_compiler::resolve::{Meaning, Mention, Namespace};
use rulesmith_syntax::lexer::{is_name_char, starts_name};
use serde_json::{Value, json};
use std::collections::BTreeMap;

pub(crate) fn prepare(workspace: &Workspace, at: TextDocumentPositionParams) -> Result<Option<Range>, String> {
    let Some(cursor) = Cursor::new(workspace, &at) else { return Ok(None) };
    Ok(renamable(&cursor)?.map(|mention| cursor.pack.range(mention.span)))
}

pub(crate) fn rename(workspace: &Workspace, params: RenameParams) -> Result<Option<Value>, String> {
    let Some(cursor) = Cursor::new(workspace, &params.text_document_position_params) else { return Ok(None) };
    let Some(Mention { meaning, .. }) = renamable(&cursor)? else { return Ok(None) };
    let name = nfc(params.new_name.trim().trim_start_matches(['<', '$']).trim_end_matches('>'));
    if !name.starts_with(starts_name) || !name.chars().all(is_name_char) {
        let rule = "a name starts with a letter or `_`, and goes on with those, digits and `-`";
        return Err(format!("`{}` isn't a name: {rule}", excerpt(&params.new_name)));
    }
    let packs = packs_that_share(workspace, &cursor, meaning);
    packs.iter().try_for_each(|pack| check_whole(pack, meaning))?;
    if name != meaning.name {
        packs.iter().try_for_each(|pack| try_out(pack, meaning, &name))?;
    }
    let mut changes: BTreeMap<&str, Vec<TextEdit>> = BTreeMap::new();
    for (pack, mention) in mentions(&packs, meaning) {
        let edit = TextEdit { range: pack.range(mention.span), new_text: name.clone() };
        changes.entry(&pack.uri(mention.span.file).0).or_default().push(edit);
    }
    Ok(Some(json!({ "changes": changes })))
}

fn renamable(cursor: &Cursor) -> Result<Option<&Mention>, String> {
    let Some(mention) = cursor.mention() else { return Ok(None) };
    let Meaning { family, name, .. } = &mention.meaning;
    if *family == Namespace::Field && name == "value" {
        return Err("`value` is what a modifier gives, and has no other name".to_owned());
    }
    if *family == Namespace::Key {
        return Err("a key is there to stay the same: changing it moves picks, and saved runs forget it".to_owned());
    }
    match cursor.pack.mentions().declarations(&mention.meaning).next() {
        Some(_) => Ok(Some(mention)),
        None => Err(format!("`{}` isn't declared in this pack, so it can't be renamed", excerpt(name))),
    }
}

/// Refuses where some mentions may be out of sight, since they would be left behind.
fn check_whole(pack: &Snapshot, meaning: &Meaning) -> Result<(), String> {
    if let Some(trouble) = pack.troubles.first() {
        return Err(format!("not all of the pack can be read: {trouble}"));
    }
    for (source, tree) in pack.compilation.sources.0.iter().zip(&pack.compilation.trees) {
        if source.invalid_at.is_some() || source.is_utf16 {
            return Err(format!("{} isn't UTF-8, so the names in it can't be changed", source.name));
        }
        if tree.lost_words.contains(&meaning.name) {
            return Err(format!(
                "`{}` is in a declaration with a syntax error, in {}: mend that first",
                meaning.name, source.name
            ));
        }
    }
    Ok(())
}

/// Refuses a name that is taken, or with which the pack would have more errors.
fn try_out(pack: &Snapshot, meaning: &Meaning, name: &str) -> Result<(), String> {
    if let Some(holder) = pack.mentions().declarations(&Meaning { name: name.to_owned(), ..meaning.clone() }).next() {
        let place = pack.compilation.sources.locate(holder.span);
        return Err(format!(
            "the {} `{}` already exists, at {place}",
            holder.namespace.noun(),
            holder.namespace.written(name)
        ));
    }
    let old = &pack.compilation.sources.0;
    // Each file's new text, and how much of the old has been copied into it.
    let mut texts = vec![(String::new(), 0); old.len()];
    for Mention { span, .. } in pack.mentions().of(meaning) {
        let (text, copied) = &mut texts[span.file as usize];
        text.extend([old[span.file as usize].text.get(*copied..span.range().start).unwrap_or_default(), name]);
        *copied = span.range().end;
    }
    let new = old.iter().zip(texts).map(|(old, (text, copied))| old.with_text(text + &old.text[copied..]));
    let renamed = Compilation::new(new.collect(), &[]);
    let errors = |compilation: &Compilation| {
        let errors = compilation.diagnostics.iter().filter(|it| it.is_error());
        errors.map(|it| it.message().to_owned()).collect::<Vec<_>>()
    };
    let (before, after) = (errors(&pack.compilation), errors(&renamed));
    match after.iter().find(|error| after.len() > before.len() && !before.contains(error)) {
        Some(error) => Err(format!("that name would break the pack: {error}")),
        None => Ok(()),
    }
}
