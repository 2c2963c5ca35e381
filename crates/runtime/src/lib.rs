//! Draws samples and writes their descriptions. It takes a compiled model, and has no parser.
//!
//! [`tables`] turns the model into flat tables for one context, and [`generate`] runs them. These words recur:
//!
//! - A *key* is the 64 random bits of one expansion. An item's key is a hash of its parent's key and the item's *salt*,
//!   a constant, so an edit in one place leaves the picks elsewhere as they were. It is unrelated to the keys that
//!   rules write before `=>`.
//! - An alternative's *address* is a hash of its content. *Twins* are alternatives of one rule with the same address.
//! - An alternative is *open* if it can be picked now, and *shut* if a guard, a weight or `once` rules it out.
//! - A guard, weight or count is *settled* if the context alone decides it. Otherwise it is evaluated *on arrival*:
//!   each time that a sample reaches it.

pub mod compiled;
pub mod context;
pub mod drawn;
pub mod eval;
pub mod generate;
pub mod outline;
pub mod run;
pub mod sample;
mod seed;
pub mod stored;
pub mod tables;

pub use context::Context;
pub use generate::{Generator, Pack};
pub use run::Run;
pub use sample::{Arrangement, Join, List, Part, Record, Sample, Value};
pub use seed::Seed;
