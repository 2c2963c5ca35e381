//! Frozen results as files.

use super::{Existing, decode, read_bytes, write_atomically};
use rulesmith_base::{Error, ErrorKind};
use rulesmith_complete::Frozen;
use std::path::Path;

pub fn read_frozen(path: &Path) -> Result<Frozen, Error> {
    let subject = format!("`{}`", path.display());
    let damaged =
        |problem| Error::new(ErrorKind::Format, format!("{subject} {problem}")).with_help("restore it from a copy");
    let bytes = read_bytes(path)?;
    if rulesmith_runtime::compiled::is_compiled(&bytes) {
        return Err(Error::new(ErrorKind::Format, format!("{subject} is a compiled pack, not a frozen result"))
            .with_help("draw from it with `rulesmith generate`"));
    }
    Frozen::parse(&decode(bytes).map_err(damaged)?, &subject)
}

pub fn write_frozen(path: &Path, frozen: &Frozen, existing: Existing) -> Result<(), Error> {
    write_atomically(path, (frozen.to_json() + "\n").as_bytes(), existing)
}
