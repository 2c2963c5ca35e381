//! Rules that can be replaced while the game runs.

use crate::arguments::{Text, present};
use crate::error::{Error, attempt};
use crate::generator::Generator;
use crate::pack::Pack;
use crate::request::ask;
use rulesmith_host::Object;
use serde_json::json;

/// A pack that takes new sources, and keeps its last good rules if they are broken.
pub struct Live(Object);

/// What came of offering sources to a live pack.
#[repr(C)]
pub enum Update {
    /// They are the same as last time, and nothing was compiled.
    Unchanged,
    /// They are now in force: take a new generator.
    Reloaded,
    /// They were refused, or an argument is wrong. The error says which.
    Failed,
}

/// Makes a live pack from an origin (see rulesmith_pack_from_origin). Unless `context` is NULL, only rules that suit it
/// are put in force. Broken rules are no failure here: rulesmith_live_generator fails until they are mended.
#[unsafe(no_mangle)]
pub extern "C" fn rulesmith_live_new(origin: Text, context: Text, error: Option<&mut *mut Error>) -> Option<Box<Live>> {
    attempt(error, || {
        let mut members = origin.object("origin")?;
        members["context"] = context.optional_object("context")?;
        Ok(Box::new(Live(ask(&[], "live", members)?.object()?)))
    })
}

/// Reads an origin again. To follow files as they are saved, call this a few times a second.
#[unsafe(no_mangle)]
pub extern "C" fn rulesmith_live_update(
    live: Option<&Live>,
    origin: Text,
    mut error: Option<&mut *mut Error>,
) -> Update {
    let update = || ask(&[&present(live, "live")?.0], "update", origin.object("origin")?)?.value();
    let Some(reload) = attempt(error.as_deref_mut(), update) else { return Update::Failed };
    if reload["changed"] == false {
        Update::Unchanged
    } else if reload["error"].is_null() {
        Update::Reloaded
    } else {
        Error::from_json(&reload["error"]).store(error);
        Update::Failed
    }
}

/// How many versions of the rules have been put in force; 0 for NULL.
#[unsafe(no_mangle)]
pub extern "C" fn rulesmith_live_revision(live: Option<&Live>) -> u64 {
    let latest = attempt(None, || ask(&[&present(live, "live")?.0], "latest", json!({}))?.value());
    latest.and_then(|latest| latest["revision"].as_u64()).unwrap_or(0)
}

/// The rules in force. Later updates leave this pack as it is.
#[unsafe(no_mangle)]
pub extern "C" fn rulesmith_live_pack(live: Option<&Live>, error: Option<&mut *mut Error>) -> Option<Box<Pack>> {
    attempt(error, || Ok(Box::new(Pack(ask(&[&present(live, "live")?.0], "pack", json!({}))?.object()?))))
}

/// A generator of the rules in force, which later updates leave as it is. A NULL `context` is the live pack's own.
#[unsafe(no_mangle)]
pub extern "C" fn rulesmith_live_generator(
    live: Option<&Live>,
    context: Text,
    error: Option<&mut *mut Error>,
) -> Option<Box<Generator>> {
    attempt(error, || Generator::of(&present(live, "live")?.0, &context))
}

/// Frees a live pack.
#[unsafe(no_mangle)]
pub extern "C" fn rulesmith_live_free(live: Option<Box<Live>>) {
    drop(live);
}
