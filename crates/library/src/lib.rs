//! The documented API, which the crate `rulesmith` exports again. Its types are thin, and keep the inner crates'
//! methods out of a game's reach.

/// Lets a type print and serialise as the one that it wraps.
macro_rules! forward {
    (Debug for $($type:ty),+) => {$(
        impl std::fmt::Debug for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }
    )+};
    (Serialize for $($type:ty),+) => {$(
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.0.serialize(serializer)
            }
        }
    )+};
}

mod analysis;
mod bundle;
mod completion;
mod generator;
pub mod inner;
#[cfg(feature = "live")]
mod live;
mod pack;
mod reload;
mod run;
mod sample;

pub use analysis::{Condition, Trace, Tuning};
pub use bundle::Bundle;
pub use completion::{Completion, Frozen, Placement};
pub use generator::Generator;
#[cfg(feature = "live")]
pub use live::{LivePack, Watching};
pub use pack::Pack;
pub use reload::{Reload, Reloader};
pub use rulesmith_analysis::{Certainty, Chance, Diff, Move, Odds, Survey, Verdict};
pub use rulesmith_base::diagnostic::{Diagnostic, Severity};
pub use rulesmith_base::{Error, ErrorKind};
pub use rulesmith_complete::{Finding, FindingKind, Status};
#[cfg(feature = "pages")]
pub use rulesmith_render::page::{Page, Sheet};
pub use rulesmith_runtime::{Arrangement, Context, Join, List, Part, Record, Seed, Value, outline};
pub use run::Run;
pub use sample::Sample;
