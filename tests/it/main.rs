//! The tests that use the library and the program from outside. They form one binary, so that the crate is linked once.

#![cfg(feature = "cli")]

mod fmt;
mod fmt_properties;
mod generate;
mod pages;
mod support;
