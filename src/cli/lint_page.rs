//! The pages of `docs/lints`, built into the program.

use include_dir::{Dir, include_dir};

static PAGES: Dir = include_dir!("$CARGO_MANIFEST_DIR/docs/lints");

/// A code's page of the manual: a heading, a paragraph that sums it up, and the rest.
pub(super) struct LintPage {
    pub code: &'static str,
    pub text: &'static str,
}

impl LintPage {
    pub fn all() -> impl Iterator<Item = LintPage> {
        PAGES.files().filter_map(|file| {
            Some(LintPage { code: file.path().to_str()?.strip_suffix(".md")?, text: file.contents_utf8()? })
        })
    }

    pub fn of(code: &str) -> Option<LintPage> {
        LintPage::all().find(|page| page.code == code)
    }

    pub fn summary(&self) -> String {
        self.text.lines().skip(2).take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
    }
}
