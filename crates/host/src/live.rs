//! The requests of a live pack.

use crate::failure::Failure;
use crate::object::{Held, locked};
use crate::reply::{Answer, json, object};
use crate::request::Request;
use crate::sources;
use rulesmith_library::{Context, Pack, Reload, Reloader};
use serde_json::json;
use std::sync::Mutex;

pub(crate) fn answer(live: &Mutex<Reloader>, mut request: Request) -> Answer {
    match request.name() {
        "update" => {
            let bundle = sources::take(&mut request)?;
            request.end()?;
            let mut live = locked(live);
            let has_changed = live.update(bundle).is_some();
            outcome(&live.latest(), has_changed)
        }
        "latest" => request.end().and_then(|()| outcome(&locked(live).latest(), false)),
        "pack" => request.end().and_then(|()| object(Held::Pack(in_force(&locked(live).latest())?))),
        "generator" => {
            let context: Option<Context> = request.optional("context")?;
            request.end()?;
            let reload = locked(live).latest();
            object(Held::generator(match (context, reload.generator()) {
                (None, Some(own)) => own.clone(),
                (context, _) => in_force(&reload)?.generator(&context.unwrap_or_default())?,
            }))
        }
        _ => Err(request.unknown("a live pack")),
    }
}

fn outcome(reload: &Reload, has_changed: bool) -> Answer {
    json(&json!({
        "revision": reload.revision(),
        "changed": has_changed,
        "fingerprint": reload.pack().map(Pack::fingerprint),
        "error": reload.error(),
    }))
}

fn in_force(reload: &Reload) -> Result<Pack, Failure> {
    let why = || reload.error().cloned().map_or_else(|| Failure::internal("no rules, and no error"), Failure::from);
    reload.pack().cloned().ok_or_else(why)
}
