//! Taking in the files that the page has edited.

use super::choice::Choice;
use super::outline::outline;
use crate::draft::Draft;
use crate::problems::Answer;
use crate::workbench::Workbench;
use rulesmith_compiler::Bundle;
use rulesmith_editor::{Analysis, edited, sources_of};
use serde::Deserialize;
use serde_json::json;
use std::sync::Arc;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Edits {
    pack: String,
    id: String,
    /// The last draft that compiled.
    after: Option<String>,
    /// Those that differ from the stored pack's; all of them, if none is stored.
    files: Vec<(String, String)>,
}

/// Compiles a draft and keeps it. The answer is like that for a saved pack.
pub(super) fn draft(bench: &Workbench, Edits { pack, id, after, files }: Edits) -> Answer {
    let pack_state = bench.stored_packs.pack_state(&pack)?;
    let sources = match sources_of(&pack_state.sources) {
        [] => sources_of(&Bundle::from_sources(files)).to_vec(),
        _ => edited(&pack_state.sources, &files),
    };
    let (latest, sound) = (bench.latest_draft(), after.and_then(|id| bench.draft(&id).ok()));
    let earlier = Vec::from_iter(latest.iter().chain(&sound).map(|draft| &draft.analysis));
    let analysis = Analysis::in_place_of(&pack_state.sources, &earlier, sources);
    let last = sound.as_ref().and_then(|draft| draft.version.as_deref().ok()).or(pack_state.version.as_deref());
    let draft = Arc::new(Draft::new(id, analysis, last));
    bench.keep(draft.clone());
    Ok(match &draft.version {
        Ok(version) => json!({ "outline": outline(version), "problems": [] }),
        Err(refusal) => json!({ "outline": null, "problems": refusal.0 }),
    })
}

/// The text of the file that `rulesmith bundle` writes.
pub(super) fn bundle(bench: &Workbench, choice: Choice) -> Answer {
    let version = choice.version(bench)?;
    Ok(version.sources.to_json()?.into())
}
