//! A pack from paths, in a build that has no compiler.

use crate::failure::Failure;
use crate::request::needs_full_build;
use rulesmith_library::Pack;
use std::fs;
use std::path::Path;

/// Opens a compiled pack, and refuses what the full build would take for sources.
pub(crate) fn load(paths: Vec<String>) -> Result<Pack, Failure> {
    if let [path] = paths.as_slice()
        && !Path::new(path).is_dir()
    {
        let bytes = fs::read(path).map_err(|cause| Failure::own("io", format!("can't read `{path}`: {cause}")))?;
        if bytes.is_empty() || str::from_utf8(&bytes).is_err() {
            return Ok(Pack::from_compiled(&bytes)?);
        }
    }
    Err(needs_full_build("compiling rules"))
}
