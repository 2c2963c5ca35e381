//! What the program, the language server and the importer need beyond the public API. The crate
//! `rulesmith` doesn't export it, so any of it may change. The hidden methods of public types are in
//! traits named `…Ext`, which a game can't bring into scope.

pub mod analysis {
    pub use crate::analysis::*;
}
pub mod bundle {
    pub use crate::bundle::BundleExt;
}
pub mod complete {
    pub use crate::complete::*;
}
pub mod draw {
    pub use crate::draw::*;
}
pub mod drawn {
    pub use crate::drawn::*;
}
pub mod expr {
    pub use crate::expr::*;
}
#[cfg(feature = "files")]
pub mod files {
    pub use crate::files::*;
}
pub mod generate {
    pub use crate::generate::*;
}
pub mod graph {
    pub use crate::graph::*;
}
#[cfg(feature = "live")]
pub mod live {
    pub use crate::live::*;
}
pub mod loading {
    pub use crate::loading::*;
}
pub mod model {
    pub use crate::model::*;
}
pub mod pack {
    pub use crate::pack::*;
}
pub mod sample {
    pub use crate::sample::*;
}
pub mod tables {
    pub use crate::tables::*;
}
pub mod text {
    pub use crate::text::*;
}
pub mod compile {
    pub use crate::compile::*;
}
pub mod context {
    pub use crate::context::*;
}
pub mod error {
    pub use crate::error::*;
}
pub mod resolve {
    pub use crate::resolve::{Candidates, Meaning, Mention, Namespace, candidates, mentions};
}
pub mod run {
    pub use crate::run::*;
}
pub mod question {
    pub use crate::question::*;
}
pub mod tune {
    pub use crate::tune::*;
}
