//! The studio: a page on this machine that redraws on every save. Its routes are no part of any
//! promise, and may change with any release.

mod api;
mod assets;
mod caps;
mod guard;
mod problems;
mod secrets;
mod server;
mod studio;
mod version;
mod workpiece;

pub use secrets::Secrets;
pub use studio::Studio;
pub use workpiece::{Packs, Ticks, Workpiece};
