//! The studio: a page on this machine that edits rules, and redraws on every save. Its routes are no
//! part of any promise, and may change with any release.

mod api;
mod assets;
mod guard;
mod open_pack;
mod secrets;
mod server;
mod studio;

pub use open_pack::{OpenPack, Packs, Save, Store, Ticks};
pub use secrets::Secrets;
pub use studio::Studio;
