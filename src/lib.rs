//! A rules engine for procedural generation.
//!
//! Designers write weighted rules in `.rules` files. A [`Pack`] is those files compiled, a
//! [`Generator`] is a pack lowered to tables for one [`Context`], and a [`Sample`] is a pure
//! function of the generator, a [`Seed`] and an index.
//!
//! ```
//! use rulesmith::{Context, Pack, Seed};
//!
//! let rules = r#"<greeting> ::= ("Hail" @ 3 | "Well met") ", traveller""#;
//! let pack = Pack::from_sources([("greeting.rules", rules)])?;
//! let generator = pack.generator(&Context::new())?;
//! let sample = generator.sample(&Seed::new("world 7"), 0)?;
//! assert!(sample.text().ends_with(", traveller"));
//! # Ok::<(), rulesmith::Error>(())
//! ```
//!
//! A game turns the default features off, and takes only those that it needs:
//!
//! | feature | adds |
//! |---|---|
//! | `files` | loading packs from disk, and saving frozen results |
//! | `live` | hot reload |
//! | `pages` | symbol pages as PNG |
//! | `cli` (default) | all of these, and the `rulesmith` program |

// Much of the model is read only by the program's commands.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod analysis;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod complete;
mod context;
mod diagnostic;
mod draw;
mod error;
mod expr;
#[cfg(feature = "files")]
mod files;
#[cfg(any(feature = "cli", fuzzing))]
mod format;
#[cfg(fuzzing)]
#[doc(hidden)]
pub mod fuzzing;
mod generate;
mod graph;
#[cfg(any(feature = "cli", fuzzing))]
mod import;
mod limits;
mod lint;
#[cfg(feature = "live")]
mod live;
#[cfg(feature = "cli")]
mod lsp;
mod model;
mod pack;
#[cfg(feature = "pages")]
mod page;
mod random;
mod resolve;
mod sample;
mod seed;
#[cfg(feature = "cli")]
mod shell;
mod source;
#[cfg(feature = "cli")]
mod studio;
mod syntax;
mod tables;
mod text;
mod wording;

pub use analysis::{Certainty, Diff, Move, Odds, Survey, Trace, Verdict};
pub use complete::{Completion, Finding, FindingKind, Frozen, Placement, Status};
pub use context::Context;
pub use diagnostic::{Diagnostic, Severity};
pub use error::{Error, ErrorKind};
pub use generate::Generator;
#[cfg(feature = "live")]
pub use live::{LivePack, Reload, Watching};
pub use pack::Pack;
#[cfg(feature = "pages")]
pub use page::{Page, Sheet};
pub use sample::{Arrangement, Join, List, Part, Record, Sample, Value};
pub use seed::Seed;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;
