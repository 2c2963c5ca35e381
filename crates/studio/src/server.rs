//! The routes, and the threads that answer them.

use crate::studio::Studio;
use crate::{api, assets, guard};
use axum::Router;
use axum::routing::get;
use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use tokio::sync::Semaphore;

/// How many requests may be worked on at once. The others wait, and leave if their page does.
const WORKERS: usize = 4;
const STACK_BYTES: usize = 16 << 20;

impl Studio {
    /// Answers until the process ends.
    pub fn serve(self, listener: TcpListener) -> io::Result<()> {
        let studio = Arc::new(self);
        let router = Router::new()
            .nest("/api", api::routes(&studio, Arc::new(Semaphore::new(WORKERS))))
            .route("/", get(assets::serve))
            .route("/{*asset}", get(assets::serve))
            .layer(axum::middleware::from_fn_with_state(studio.port, guard::own_page_only));
        listener.set_nonblocking(true)?;
        let runtime =
            tokio::runtime::Builder::new_current_thread().enable_all().thread_stack_size(STACK_BYTES).build()?;
        runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await })
    }
}
