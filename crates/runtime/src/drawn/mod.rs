//! What has been drawn so far: all that an expression can read of a sample.

mod body;
mod memory;

pub use body::{ArrangementData, Body, JoinData, NONE, PartData, Text, WORD};
pub use memory::{Memory, MemoryMark};
