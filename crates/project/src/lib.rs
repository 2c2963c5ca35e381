//! All access to the disk: manifests, reading a pack's files, and writing safely.

mod frozen;
mod held;
mod location;
mod lock;
mod manifest;
mod project;
mod read;
mod tables;
mod temporary;
mod write;

pub use frozen::{read_frozen, write_frozen};
pub use held::io_error;
pub use location::{Location, Reading, is_whole_pack};
pub use lock::Lock;
pub use manifest::Manifest;
pub use project::{Project, folder_of, real};
pub use read::{
    check_link, decode, is_hidden, is_rules_file, read_bytes, read_source, read_text, rules_below, rules_files,
};
pub use tables::with_tables;
pub use temporary::remove_temporary_files;
pub use write::{Existing, check_writable, stream_atomically, write_atomically};
