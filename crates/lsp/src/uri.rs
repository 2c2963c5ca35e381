//! Between `file:` addresses and paths.

use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use std::path::{Path, PathBuf};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// `None` for a buffer that has no file.
pub(super) fn to_path(uri: &Uri) -> Option<PathBuf> {
    let path = percent_decode_str(uri.0.strip_prefix("file:")?).decode_utf8().ok()?;
    let local = path.strip_prefix("//localhost").or(path.strip_prefix("//")).filter(|rest| rest.starts_with('/'));
    let path = local.unwrap_or(&path);
    let has_drive = cfg!(windows) && path.get(2..3) == Some(":");
    Some(PathBuf::from(path.strip_prefix('/').filter(|_| has_drive).unwrap_or(path))).filter(|path| path.is_absolute())
}

pub(super) fn from_path(path: &Path) -> Uri {
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let slashes = "/".repeat(if path.starts_with("//") {
        0
    } else if path.starts_with('/') {
        2
    } else {
        3
    });
    Uri(format!("file:{slashes}{}", utf8_percent_encode(&path, ESCAPED)))
}
