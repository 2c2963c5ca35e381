//! The edge where packs meet the disk.

mod location;
mod manifest;
mod read;
mod tables;
mod write;

pub use location::{Location, Reading};
pub use manifest::Manifest;
pub use read::{decode, is_hidden, is_rules_file, read_source, read_text, rules_files};
pub use tables::with_tables;
pub use write::{Existing, stream_atomically, write_atomically};
