//! Draws samples and writes their descriptions. It takes a compiled model, and can't read rules.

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
