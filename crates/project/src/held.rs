//! Files that another program has open. Only Windows lets that stop a read or a rename.

use rulesmith_base::Error;
use std::io;
use std::path::Path;
use std::time::Duration;

const ACCESS_DENIED: i32 = 5;
const SHARING_VIOLATION: i32 = 32;
const LOCK_VIOLATION: i32 = 33;

fn windows_code(cause: &io::Error) -> Option<i32> {
    cause.raw_os_error().filter(|_| cfg!(windows))
}

/// As [`Error::io`], but says so if the cause is another program.
pub fn io_error(action: &str, path: &Path, cause: io::Error) -> Error {
    let words = match windows_code(&cause) {
        Some(SHARING_VIOLATION | LOCK_VIOLATION) => "another program has it open",
        Some(ACCESS_DENIED) => "another program has it open, or you lack the permission",
        _ => return Error::io(action, path, cause),
    };
    Error::io(action, path, words).with_help("close the file in that program, such as Excel, and try again")
}

/// Outlasts a watcher or a virus scanner, which holds a file for a moment. Gives up after a second.
pub(super) fn retried<T>(action: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    retried_if(|cause| matches!(windows_code(cause), Some(ACCESS_DENIED | SHARING_VIOLATION | LOCK_VIOLATION)), action)
}

fn retried_if<T>(may_pass: fn(&io::Error) -> bool, mut action: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for doublings in 0..10 {
        match action() {
            Err(cause) if may_pass(&cause) => std::thread::sleep(Duration::from_millis(1 << doublings)),
            outcome => return outcome,
        }
    }
    action()
}

#[cfg(test)]
mod tests {
    use super::retried_if;
    use std::io::ErrorKind::{NotFound, PermissionDenied};

    #[test]
    fn only_a_denial_is_tried_again_and_not_for_ever() {
        for (kind, failures, expected) in
            [(PermissionDenied, 3, (true, 4)), (PermissionDenied, 99, (false, 11)), (NotFound, 3, (false, 1))]
        {
            let mut tries = 0;
            let action = || {
                tries += 1;
                if tries > failures { Ok(()) } else { Err(kind.into()) }
            };
            let is_done = retried_if(|cause| cause.kind() == PermissionDenied, action).is_ok();
            assert_eq!((is_done, tries), expected);
        }
    }
}
