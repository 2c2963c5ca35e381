//! From sources to a pack: resolves names, checks types, and reports what is wrong or probably not meant.

mod bundle;
mod check;
mod compilation;
mod compile;
pub mod lint;
pub mod loading;
pub mod resolve;

pub use bundle::{Bundle, to_compiled};
pub use compilation::Compilation;
pub use compile::{trees_of, unreadable};
