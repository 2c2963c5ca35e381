//! The requests of a run.

use crate::object::locked;
use crate::reply::{Answer, Reply, json};
use crate::request::Request;
use rulesmith_library::Run;
use serde_json::json;
use std::sync::Mutex;

pub(crate) fn answer(run: &Mutex<Run>, request: Request) -> Answer {
    let run = locked(run);
    match request.name() {
        "save" => request.end().map(|()| Reply::Json(run.to_json())),
        "position" => request.end().and_then(|()| json(&json!({ "seed": run.seed(), "index": run.index() }))),
        _ => Err(request.unknown("a run")),
    }
}
