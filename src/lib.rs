//! A rules engine for procedural generation.
//!
//! Designers write weighted rules in `.rules` files. A [`Pack`] is those files compiled, a
//! [`Generator`] is a pack prepared for one [`Context`], and a [`Sample`] is a pure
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

pub use rulesmith_library::{
    Arrangement, Bundle, Certainty, Chance, Completion, Condition, Context, Diagnostic, Diff, Error, ErrorKind,
    Finding, FindingKind, Frozen, Generator, Join, List, Move, Odds, Pack, Part, Placement, Record, Reload, Reloader,
    Run, Sample, Seed, Severity, Status, Survey, Trace, Tuning, Value, Verdict, outline,
};
#[cfg(feature = "live")]
pub use rulesmith_library::{LivePack, Watching};
#[cfg(feature = "pages")]
pub use rulesmith_library::{Page, Sheet};

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;

#[cfg(doctest)]
#[doc = include_str!("../docs/runs.md")]
struct RunsPage;

#[cfg(all(doctest, feature = "files"))]
#[doc = include_str!("../docs/loot.md")]
struct LootPage;
