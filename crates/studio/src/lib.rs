//! The studio: a page on this machine that edits rules, and redraws on every save. Its routes are no
//! part of any promise, and may change with any release.

mod api;
mod assets;
mod guard;
mod secrets;
mod server;
mod studio;
mod workpiece;

pub use secrets::Secrets;
pub use studio::Studio;
pub use workpiece::{Packs, Save, Store, Ticks, Workpiece};
