//! The studio: a page on this machine that redraws on every save. Its routes are no part of any
//! promise, and may change with any release.

mod api;
mod assets;
mod guard;
mod secrets;
mod workpiece;

pub use secrets::Secrets;
pub use workpiece::Workpiece;

use axum::Router;
use axum::routing::get;
use rulesmith_engine::Sheet;
use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use tokio::sync::{Semaphore, watch};

/// How many requests may be worked on at once. The others wait, and leave if their page does.
const WORKERS: usize = 4;
const STACK_BYTES: usize = 16 << 20;

/// Counts the saves of all packs, and wakes the pages that wait for one.
pub type Ticks = watch::Sender<u64>;

pub struct Studio {
    pub port: u16,
    pub secrets: Secrets,
    pub packs: Vec<Workpiece>,
    pub ticks: Ticks,
    pub sheet: Sheet,
    /// The query that a bare address stands for.
    pub defaults: Vec<(&'static str, String)>,
}

impl Studio {
    /// The address that lets a browser in.
    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/?token={}", self.port, self.secrets.token)
    }

    /// Answers until the process ends.
    pub fn serve(self, listener: TcpListener) -> io::Result<()> {
        let studio = Arc::new(self);
        let router = Router::new()
            .nest("/api", api::routes(&studio, Arc::new(Semaphore::new(WORKERS))))
            .route("/", get(assets::serve))
            .route("/{asset}", get(assets::serve))
            .layer(axum::middleware::from_fn_with_state(studio.port, guard::own_page_only));
        listener.set_nonblocking(true)?;
        let runtime =
            tokio::runtime::Builder::new_current_thread().enable_all().thread_stack_size(STACK_BYTES).build()?;
        runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await })
    }
}
