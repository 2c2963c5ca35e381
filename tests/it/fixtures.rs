//! The packs in `tests/fixtures`, loaded without the `files` feature.

use crate::support::fixture;
use rulesmith::Pack;

#[track_caller]
pub fn fixture_pack(path: &str) -> Pack {
    let files = walkdir::WalkDir::new(fixture(path)).into_iter().map(|entry| entry.unwrap().into_path());
    let source = |file: std::path::PathBuf| (file.display().to_string(), std::fs::read_to_string(file).unwrap());
    Pack::from_sources(files.filter(|file| file.is_file()).map(source)).unwrap()
}
