//! What every other crate stands on: randomness, limits, places in sources, reports and errors.

pub mod diagnostic;
mod error;
pub mod graph;
pub mod limits;
pub mod operators;
pub mod order;
pub mod random;
pub mod shell;
pub mod source;
pub mod stack;
pub mod wording;

pub use error::{Error, ErrorKind};
