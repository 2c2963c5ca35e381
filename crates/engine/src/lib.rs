//! The core of rulesmith. What this file exports is the public API, which the crate `rulesmith`
//! exports again; [`internal`] is for the project's own tools.

mod analysis;
mod bundle;
mod compile;
mod complete;
mod context;
mod draw;
mod drawn;
mod error;
mod eval;
mod expr;
#[cfg(feature = "files")]
mod files;
mod generate;
mod graph;
mod ids;
pub mod internal;
mod lint;
#[cfg(feature = "live")]
mod live;
mod loading;
mod model;
pub mod outline;
mod pack;
#[cfg(feature = "pages")]
mod page;
mod question;
mod reload;
mod resolve;
mod run;
mod sample;
mod seed;
mod stored;
mod tables;
mod text;
mod tune;

pub use analysis::{Certainty, Chance, Diff, Move, Odds, Survey, Trace, Verdict};
pub use bundle::Bundle;
pub use complete::{Completion, Finding, FindingKind, Frozen, Placement, Status};
pub use context::Context;
pub use error::{Error, ErrorKind};
pub use generate::Generator;
#[cfg(feature = "live")]
pub use live::{LivePack, Watching};
pub use pack::Pack;
#[cfg(feature = "pages")]
pub use page::{Page, Sheet};
pub use question::Condition;
pub use reload::{Reload, Reloader};
pub use rulesmith_syntax::diagnostic::{Diagnostic, Severity};
pub use run::Run;
pub use sample::{Arrangement, Join, List, Part, Record, Sample, Value};
pub use seed::Seed;
pub use tune::Tuning;
