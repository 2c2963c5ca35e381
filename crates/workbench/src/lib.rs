//! Answers the page's questions, in the studio's server and in the playground's worker alike. It uses
//! no file, socket or clock of its own. The questions are no part of any promise.

mod caps;
mod draft;
mod problems;
mod questions;
mod stored_packs;
mod units;
mod version;
mod workbench;

pub use problems::{Answer, Refusal};
pub use questions::{Reply, answer};
pub use stored_packs::{PackState, StoredPacks};
pub use workbench::Workbench;
