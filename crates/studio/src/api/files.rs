//! A pack's files, to the editor and back. A request can name only a source of the pack, never a path.

use crate::open_pack::Save;
use crate::studio::Studio;
use rulesmith_base::source::Source;
use rulesmith_editor::sources_of;
use rulesmith_workbench::{Answer, Refusal, StoredPacks};
use serde::Deserialize;
use serde_json::{Value, json};

/// A larger file is left to another editor.
const FILE_BYTES: usize = 2 << 20;

const READ_ONLY: &str = "the studio was started with `--read-only`";
const NOT_OWN: &str = "it is built in, or part of a bundle; `rulesmith init --pack NAME` copies a built-in pack";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Named {
    pack: String,
}

/// Each file has its text unless it can't be edited here, and says why if it can't be saved.
pub(super) fn files(studio: &Studio, Named { pack }: Named) -> Answer {
    let own = studio.packs.named(&pack)?.store.as_ref().map(|store| store.own_files());
    let file = |source: &Source| {
        let unfit = match source {
            _ if source.invalid_at.is_some() || source.is_utf16 => Some("it isn't UTF-8"),
            _ if source.text.len() > FILE_BYTES => Some("it is larger than 2 MiB"),
            _ => None,
        };
        let unowned = own.as_ref().map_or(Some(READ_ONLY), |own| (!own.contains(&source.name)).then_some(NOT_OWN));
        let text = unfit.is_none().then_some(&source.text);
        json!({ "name": source.name, "text": text, "table": source.is_table, "locked": unfit.or(unowned) })
    };
    Ok(sources_of(&studio.packs.pack_state(&pack)?.sources).iter().map(file).collect())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Saving {
    pack: String,
    files: Vec<Save>,
}

pub(super) fn save(studio: &Studio, Saving { pack, files }: Saving) -> Answer {
    let pack = studio.packs.named(&pack)?;
    let store = pack.store.as_ref().ok_or_else(|| Refusal::new("saving is off", READ_ONLY))?;
    store.save(&files).map_err(|error| Refusal::new(error.to_string(), error.help().unwrap_or("nothing was saved")))?;
    Ok(Value::Null)
}
