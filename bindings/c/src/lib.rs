//! rulesmith for C: each function turns its arguments into one request of the host crate.
//!
//! The contract with the caller is stated in `cbindgen.toml`, from where it heads the generated header. Handles cross
//! as references and boxes, which C sees as pointers, so `unsafe` is needed only for strings and lists.

mod arguments;
mod error;
mod generator;
/// cbindgen:ignore
mod internal;
mod live;
mod memory;
mod pack;
mod page;
mod request;
mod run;

use std::ffi::c_char;

/// The library's version, such as "0.1.0". It is never freed.
#[unsafe(no_mangle)]
pub extern "C" fn rulesmith_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
