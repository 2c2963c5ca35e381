//! Between `file:` addresses and paths.

use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use std::path::{Path, PathBuf};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// `None` for a buffer that has no file.
pub(super) fn to_path(uri: &Uri) -> Option<PathBuf> {
    let path = percent_decode_str(uri.0.strip_prefix("file:")?).decode_utf8().ok()?;
    let path = local(&path);
    let has_drive = cfg!(windows) && path.get(2..3) == Some(":");
    Some(PathBuf::from(path.strip_prefix('/').filter(|_| has_drive).unwrap_or(path))).filter(|path| path.is_absolute())
}

pub(super) fn from_path(path: &Path) -> Uri {
    from_slashed(&rulesmith_base::source::path_name(path))
}

fn from_slashed(path: &str) -> Uri {
    let lead = match path {
        share if share.starts_with("//") => "",
        rooted if rooted.starts_with('/') => "//",
        _ => "///",
    };
    Uri(format!("file:{lead}{}", utf8_percent_encode(path, ESCAPED)))
}

/// The same for all spellings of an address: editors differ in what they escape, and in a drive's case.
pub(super) fn normalised(uri: &Uri) -> String {
    let Some(Ok(path)) = uri.0.strip_prefix("file:").map(|path| percent_decode_str(path).decode_utf8()) else {
        return uri.0.clone();
    };
    let mut path = local(&path).to_owned();
    if path.get(2..3) == Some(":") && path.is_char_boundary(1) {
        path[1..2].make_ascii_uppercase();
    }
    format!("file:{path}")
}

/// What follows `file:`, without a host that means this machine.
fn local(path: &str) -> &str {
    path.strip_prefix("//localhost").or(path.strip_prefix("//")).filter(|rest| rest.starts_with('/')).unwrap_or(path)
}

#[cfg(test)]
mod tests {
    use crate::uri::{from_slashed, normalised};
    use lsp_types::Uri;

    #[test]
    fn a_windows_path_gets_the_address_that_editors_use() {
        for (path, address) in [
            ("C:/my game/a.rules", "file:///C:/my%20game/a.rules"),
            ("//host/share/a.rules", "file://host/share/a.rules"),
            ("/home/a?.rules", "file:///home/a%3F.rules"),
        ] {
            assert_eq!(from_slashed(path).0, address);
        }
    }

    #[test]
    fn the_spellings_of_a_drive_are_one_address() {
        let spelt = |address: &str| normalised(&Uri(address.to_owned()));
        for other in ["file:///c%3A/a.rules", "file:///c:/a.rules", "file:/C%3a/a.rules", "file://localhost/C:/a.rules"]
        {
            assert_eq!(spelt(other), spelt("file:///C:/a.rules"));
        }
        assert_ne!(spelt("file:///D:/a.rules"), spelt("file:///C:/a.rules"));
    }
}
