//! What all the other crates share: randomness, limits, source spans, reports and errors.

pub mod binary;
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
