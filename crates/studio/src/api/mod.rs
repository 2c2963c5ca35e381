//! The routes under `/api`. Each is a POST of JSON. What isn't about the session or the disk is
//! the workbench's to answer.

mod files;
mod session;

use crate::guard;
use crate::studio::Studio;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Json, Router};
use rulesmith_workbench::{Answer, Reply, answer};
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::sync::Arc;
use tokio::sync::Semaphore;

const BODY_BYTES: usize = 256 << 10;
/// For the requests that carry the texts of files.
const TEXTS_BYTES: usize = 32 << 20;

type Route = axum::routing::MethodRouter<Arc<Studio>>;

pub(super) fn routes(studio: &Arc<Studio>, workers: Arc<Semaphore>) -> Router {
    let with_texts = |route: Route| route.layer(DefaultBodyLimit::max(TEXTS_BYTES));
    let shared = workers.clone();
    let any = move |State(studio): State<Arc<Studio>>, Path(route): Path<String>, Json(question): Json<Value>| {
        work(shared, move || answer(&studio.bench, &route, question))
    };
    Router::new()
        .route("/session", post(session::wait))
        .route("/files", worked(&workers, files::files))
        .route("/save", with_texts(worked(&workers, files::save)))
        .route("/draft", with_texts(worked(&workers, |studio, edits| answer(&studio.bench, "draft", edits))))
        .route("/separator", with_texts(worked(&workers, |studio, table| answer(&studio.bench, "separator", table))))
        .route("/{route}", post(any))
        .route_layer(axum::middleware::from_fn_with_state(studio.clone(), guard::token_holders_only))
        // The one route that a pass opens, rather than the token.
        .route("/resume", post(session::resume))
        .layer(DefaultBodyLimit::max(BODY_BYTES))
        .with_state(studio.clone())
}

fn worked<Q: DeserializeOwned + Send + 'static>(workers: &Arc<Semaphore>, answer: fn(&Studio, Q) -> Answer) -> Route {
    let workers = workers.clone();
    post(move |State(studio): State<Arc<Studio>>, Json(question): Json<Q>| {
        work(workers, move || answer(&studio, question))
    })
}

/// Answers on a thread of its own, so that a slow pack never holds up word of a save.
async fn work(workers: Arc<Semaphore>, answer: impl FnOnce() -> Answer + Send + 'static) -> Response {
    let permit = workers.acquire_owned().await;
    let reply = move || {
        let _held_until_done = permit;
        let Reply { status, json } = answer().into();
        let status = StatusCode::from_u16(status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        (status, [(header::CONTENT_TYPE, "application/json")], json).into_response()
    };
    let failed = |cause| (StatusCode::INTERNAL_SERVER_ERROR, format!("rulesmith failed: {cause}")).into_response();
    tokio::task::spawn_blocking(reply).await.unwrap_or_else(failed)
}
