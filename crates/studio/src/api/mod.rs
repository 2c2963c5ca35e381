//! The questions that the page asks. Each is a POST of JSON, and names a pack only by its name in
//! the studio's list. assets/types.js states the shapes of the answers.

mod desk;
mod details;
mod drawn;
mod gallery;
mod inspection;
mod odds;
mod outline;
mod question;
mod session;

use crate::problems::{Answer, Refusal};
use crate::studio::Studio;
use crate::{caps, guard};
use axum::extract::{DefaultBodyLimit, State};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use axum::routing::post;
use axum::{Json, Router};
use serde::de::DeserializeOwned;
use std::sync::Arc;
use tokio::sync::Semaphore;

type Route = axum::routing::MethodRouter<Arc<Studio>>;

pub(super) fn routes(studio: &Arc<Studio>, workers: Arc<Semaphore>) -> Router {
    Router::new()
        .route("/session", post(session::wait))
        .route("/pack", worked(&workers, outline::pack))
        .route("/warnings", worked(&workers, outline::warnings))
        .route("/dials", worked(&workers, outline::dials))
        .route("/gallery", worked(&workers, gallery::gallery))
        .route("/odds", worked(&workers, odds::odds))
        .route("/sample", worked(&workers, inspection::sample))
        .route("/complete", worked(&workers, desk::complete))
        .route("/page", worked(&workers, desk::page))
        .layer(axum::middleware::from_fn_with_state(studio.clone(), guard::token_holders_only))
        // The one route that a pass opens, rather than the token.
        .route("/resume", post(session::resume))
        .layer(DefaultBodyLimit::max(caps::BODY_BYTES))
        .with_state(studio.clone())
}

/// Answers on a thread of its own, so that a slow pack never holds up word of a save.
fn worked<Q: DeserializeOwned + Send + 'static>(workers: &Arc<Semaphore>, answer: fn(&Studio, Q) -> Answer) -> Route {
    let workers = workers.clone();
    post(move |State(studio): State<Arc<Studio>>, Json(question): Json<Q>| async move {
        let permit = workers.acquire_owned().await;
        let work = move || {
            let _held_until_done = permit;
            match answer(&studio, question) {
                Ok(answer) => Json(answer).into_response(),
                Err(Refusal(problems)) => (StatusCode::UNPROCESSABLE_ENTITY, Json(problems)).into_response(),
            }
        };
        let failed = |cause| (StatusCode::INTERNAL_SERVER_ERROR, format!("rulesmith failed: {cause}")).into_response();
        tokio::task::spawn_blocking(work).await.unwrap_or_else(failed)
    })
}
