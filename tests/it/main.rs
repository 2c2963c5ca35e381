//! The tests that use the library and the program from outside. They form one binary, so that the crate is linked once.

#![cfg(feature = "cli")]

mod ages;
mod amendments;
mod architecture;
mod arrangements;
mod check;
mod completion;
mod completion_properties;
mod conformance;
mod cultures;
mod expressions;
mod facts;
mod fmt;
mod fmt_properties;
mod frozen;
mod generate;
mod golden;
mod guards;
mod inflection;
mod init;
mod layout;
mod limits;
mod lints;
mod live;
mod lsp;
mod manifests;
mod manual;
mod modifiers;
mod names;
mod observe;
mod pages;
mod parts;
mod properties;
mod random_packs;
mod randomness;
mod repetition;
mod sizes;
mod studio;
mod support;
mod syntax_mistakes;
mod watch;
mod weights;
mod worked_example;
mod writings;
