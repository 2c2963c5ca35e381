//! Decides which files make up a pack: its rules files, and the files that their tables name.
//!
//! Disk, memory and an editor's buffers differ only in how one file is fetched.

mod names;
mod tables;

pub use names::{is_rules_name, is_table_name, shortened};
pub use tables::{check_ending, paths_in, table_file, with_tables};

use rulesmith_base::source::{Refusal, Source};
use rustc_hash::FxHashMap;

/// Sorts files that are already in memory. One that a table names is a table, any other spreadsheet is left out, and
/// the rest are rules, whatever they are called.
pub fn among(files: Vec<Source>) -> Vec<Source> {
    divided(files, check_ending)
}

/// The same for a bundle's files. Those were let in when it was made, so a table may have any ending.
pub fn bundled(files: Vec<Source>) -> Vec<Source> {
    divided(files, |_| Ok(()))
}

fn divided(mut files: Vec<Source>, check: fn(&str) -> Result<(), Refusal>) -> Vec<Source> {
    files.iter_mut().for_each(|file| file.name = file.name.replace('\\', "/"));
    let is_alone = files.iter().all(|file| is_table_name(&file.name));
    let named: Vec<String> =
        files.iter().filter(|file| !is_table_name(&file.name)).flat_map(tables::named_by).collect();
    let is_data = |file: &Source| {
        (is_table_name(&file.name) && !is_alone)
            || (!is_rules_name(&file.name) && named.contains(&names::plain(&file.name)))
    };
    let (data, rules): (Vec<Source>, Vec<Source>) = files.into_iter().partition(is_data);
    let mut data: FxHashMap<String, Source> = data.into_iter().map(|file| (names::plain(&file.name), file)).collect();
    with_tables(rules, |_, written, name| check(written).map(|()| data.remove(name)))
}

/// The sources as if they lay in a folder, whose name ends in `/` unless it is empty.
pub fn moved(sources: &[Source], folder: &str) -> Vec<Source> {
    let within = |mut source: Source| {
        source.name = names::plain(&format!("{folder}{}", source.name));
        source
    };
    sources.iter().cloned().map(within).collect()
}
