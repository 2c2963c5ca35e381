//! The tests that use the library and the program from outside. They form one binary, so that the crate is linked once.
//! Those that need no feature also run without any.

mod amendments;
mod architecture;
mod arrangements;
mod blanks;
mod chances;
mod computed;
mod conformance;
mod cultures;
mod described_odds;
mod drawn_values;
mod expressions;
mod facts;
mod falling_back;
mod fixtures;
mod golden;
mod guards;
mod keys;
mod languages;
mod layout;
mod modifiers;
mod names;
mod no_fallback;
mod observe;
mod odds_counts;
mod once;
mod parts;
mod printing;
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "the tests that need the program use the rest"))]
mod random_packs;
mod randomness;
mod repetition;
mod starts;
mod support;
mod weights;

#[cfg(feature = "cli")]
mod ages;
#[cfg(feature = "cli")]
mod artefacts;
#[cfg(feature = "cli")]
mod bundles;
#[cfg(feature = "cli")]
mod check;
#[cfg(feature = "cli")]
mod compiled;
#[cfg(feature = "cli")]
mod completion;
#[cfg(feature = "cli")]
mod completion_properties;
#[cfg(feature = "cli")]
mod completion_tables;
#[cfg(feature = "cli")]
mod costly_packs;
#[cfg(feature = "cli")]
mod describe_command;
#[cfg(feature = "cli")]
mod descriptions;
#[cfg(feature = "cli")]
mod diff;
#[cfg(feature = "cli")]
mod drawing;
#[cfg(feature = "cli")]
mod embedding;
#[cfg(feature = "cli")]
mod exact_figures;
#[cfg(feature = "cli")]
mod expectations;
#[cfg(feature = "cli")]
mod fmt;
#[cfg(feature = "cli")]
mod fmt_properties;
#[cfg(feature = "cli")]
mod frozen;
#[cfg(feature = "cli")]
mod functions;
#[cfg(feature = "cli")]
mod generate;
#[cfg(feature = "cli")]
mod import;
#[cfg(feature = "cli")]
mod inflection;
#[cfg(feature = "cli")]
mod init;
#[cfg(feature = "cli")]
mod inputs;
#[cfg(feature = "cli")]
mod limits;
#[cfg(all(feature = "cli", unix))]
mod links;
#[cfg(feature = "cli")]
mod lints;
#[cfg(feature = "cli")]
mod live;
#[cfg(feature = "cli")]
mod lsp;
#[cfg(feature = "cli")]
mod manifests;
#[cfg(feature = "cli")]
mod manual;
#[cfg(feature = "cli")]
mod odds;
#[cfg(feature = "cli")]
mod odds_computed;
#[cfg(feature = "cli")]
mod overwriting;
#[cfg(feature = "cli")]
mod pages;
#[cfg(feature = "cli")]
mod project;
#[cfg(feature = "cli")]
mod properties;
#[cfg(feature = "cli")]
mod questions;
#[cfg(feature = "cli")]
mod released_api;
#[cfg(feature = "cli")]
mod remembering;
#[cfg(feature = "cli")]
mod reuse;
#[cfg(feature = "cli")]
mod runs;
#[cfg(feature = "cli")]
mod sarif;
#[cfg(feature = "cli")]
mod sizes;
#[cfg(feature = "cli")]
mod state_files;
#[cfg(feature = "cli")]
mod stored_numbers;
#[cfg(feature = "cli")]
mod studio;
#[cfg(feature = "cli")]
mod survey;
#[cfg(feature = "cli")]
mod syntax_mistakes;
#[cfg(feature = "cli")]
mod syntax_snapshots;
#[cfg(feature = "cli")]
mod table_doubts;
#[cfg(feature = "cli")]
mod table_files;
#[cfg(feature = "cli")]
mod tables;
#[cfg(feature = "cli")]
mod text_packs;
#[cfg(feature = "cli")]
mod trace;
#[cfg(feature = "cli")]
mod tune;
#[cfg(feature = "cli")]
mod watch;
#[cfg(feature = "cli")]
mod worked_example;
#[cfg(feature = "cli")]
mod writings;
