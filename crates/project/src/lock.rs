//! A lock between processes, for a file that is read and later replaced.

use super::held::{io_error, retried};
use super::project::real;
use super::temporary::Temporary;
use rulesmith_base::Error;
use same_file::Handle;
use std::ffi::OsString;
use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;

/// It is on a hidden file beside the real one, which may not exist yet, and is swapped at each save.
pub struct Lock {
    /// First, so that the file is removed while it is still locked.
    _temporary: Temporary,
    _handle: Handle,
}

impl Lock {
    /// Calls `before_waiting` if another process has the lock.
    pub fn take(path: &Path, before_waiting: impl FnOnce()) -> Result<Lock, Error> {
        let (target, mut name) = (real(path), OsString::from("."));
        name.extend([target.file_name().unwrap_or_default(), ".lock".as_ref()]);
        let (beside, mut before_waiting) = (target.with_file_name(name), Some(before_waiting));
        let mut take = || loop {
            // Another user's file can still be locked by way of reading it.
            let open = || File::options().write(true).create(true).truncate(false).open(&beside);
            let file = retried(|| open().or_else(|cause| File::open(&beside).map_err(|_| cause)))?;
            match file.try_lock() {
                Ok(()) => {}
                Err(TryLockError::WouldBlock) => {
                    before_waiting.take().into_iter().for_each(|tell| tell());
                    file.lock()?;
                }
                Err(TryLockError::Error(cause)) if cause.kind() == io::ErrorKind::Unsupported => {}
                Err(TryLockError::Error(cause)) => return Err(cause),
            }
            // Whoever had the lock has removed that file, and a third process may have made another.
            let handle = Handle::from_file(file)?;
            if Handle::from_path(&beside).is_ok_and(|present| present == handle) {
                let (_handle, _temporary) = Temporary::new(|| Ok((handle, beside.clone())))?;
                return Ok(Lock { _temporary, _handle });
            }
        };
        take().map_err(|cause| io_error("write", path, cause))
    }
}
