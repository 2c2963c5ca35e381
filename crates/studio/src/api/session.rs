//! Connecting, waiting for a save, and coming back after a restart.

use crate::guard;
use crate::studio::Studio;
use axum::Json;
use axum::extract::State;
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use serde_json::{Value, json};
use std::sync::Arc;
use std::time::Duration;

const LONGEST_WAIT: Duration = Duration::from_secs(25);

#[derive(Deserialize)]
pub(super) struct Seen {
    tick: Option<u64>,
}

/// Answers as soon as there is a save that the page hasn't seen.
pub(super) async fn wait(State(studio): State<Arc<Studio>>, Json(seen): Json<Seen>) -> Json<Value> {
    let mut ticks = studio.ticks.subscribe();
    _ = tokio::time::timeout(LONGEST_WAIT, ticks.wait_for(|&tick| Some(tick) != seen.tick)).await;
    let packs: Vec<String> = studio.packs.0.load().iter().map(|pack| pack.name.clone()).collect();
    let tick = *ticks.borrow();
    let Studio { secrets, folder, defaults, .. } = &*studio;
    Json(json!({ "pass": secrets.pass, "tick": tick, "folder": folder, "packs": packs, "defaults": defaults }))
}

#[derive(Deserialize)]
pub(super) struct Pass {
    pass: String,
}

pub(super) async fn resume(State(studio): State<Arc<Studio>>, Json(Pass { pass }): Json<Pass>) -> Response {
    if studio.secrets.is_pass(&pass) {
        Json(json!({ "token": studio.secrets.token })).into_response()
    } else {
        guard::locked()
    }
}
