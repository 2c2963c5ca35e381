//! Rules that are not yet compiled.

use crate::{Diagnostic, Error, Pack};
#[cfg(feature = "files")]
use rulesmith_project::Location;
#[cfg(feature = "files")]
use std::path::Path;

/// The sources of one pack, not yet compiled: its rules, and the files that their tables name.
/// Cloning it is cheap.
///
/// ```
/// # use rulesmith_library as rulesmith;
/// use rulesmith::{Bundle, Pack};
///
/// let shipped = Bundle::from_sources([("coin.rules", r#"<coin> ::= "heads" | "tails""#)]).to_json()?;
/// assert_eq!(Pack::from_bundle(&shipped)?.outline().rules, ["coin"]);
/// # Ok::<(), rulesmith::Error>(())
/// ```
#[derive(Clone, Default, PartialEq)]
pub struct Bundle(pub(crate) rulesmith_compiler::Bundle);

forward!(Debug for Bundle);

impl Bundle {
    /// Takes `(file name, content)` pairs, as [`Pack::from_sources`] does. Content that isn't UTF-8
    /// is reported on compiling.
    pub fn from_sources(sources: impl IntoIterator<Item = (impl Into<String>, impl AsRef<[u8]>)>) -> Bundle {
        Bundle(rulesmith_compiler::Bundle::from_sources(sources))
    }

    /// Reads the text of a bundle file, of this release or any earlier one.
    ///
    /// # Errors
    /// If it is cut short, damaged, or in the format of a newer release.
    pub fn from_json(json: &str) -> Result<Bundle, Error> {
        rulesmith_compiler::Bundle::from_json(json).map(Bundle)
    }

    /// Reads what [`Pack::load`] compiles.
    ///
    /// # Errors
    /// If a path can't be read.
    #[cfg(feature = "files")]
    pub fn load(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Bundle, Error> {
        Location::of_paths(paths).bundle().map(Bundle)
    }

    /// Reads what [`Pack::from_manifest`] compiles.
    ///
    /// # Errors
    /// If the manifest lacks the pack, or a path can't be read.
    #[cfg(feature = "files")]
    pub fn from_manifest(manifest: impl AsRef<Path>, name: &str) -> Result<Bundle, Error> {
        Location::in_manifest(manifest, name).bundle().map(Bundle)
    }

    /// Reads the pack that one `.rules` file belongs to: the first of the nearest `rulesmith.toml`
    /// that holds it, or else the file's folder.
    ///
    /// # Errors
    /// If the manifest or a path can't be read.
    #[cfg(feature = "files")]
    pub fn containing(file: impl AsRef<Path>) -> Result<Bundle, Error> {
        Location::around(file.as_ref())?.bundle().map(Bundle)
    }

    /// Says that every context will [`remember`](crate::Context::remember) these names, as
    /// `rulesmith check --let` does, so that rules may recall them before remembering anything.
    #[must_use]
    pub fn given(self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Bundle {
        Bundle(self.0.given(names))
    }

    /// The name and the text of each source, in the order of their names.
    pub fn sources(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.sources()
    }

    /// Compiles them.
    ///
    /// # Errors
    /// If the rules have mistakes; [`Error::diagnostics`] lists them all.
    pub fn compile(&self) -> Result<Pack, Error> {
        self.0.compile().map(Pack)
    }

    /// What `rulesmith check` reports, whether or not the rules compile.
    pub fn check(&self) -> Vec<Diagnostic> {
        self.0.check()
    }

    /// The text of a bundle file. Names lose the folders that they all lie in.
    ///
    /// # Errors
    /// If a source isn't UTF-8, or two have one name, since the file would then lack something.
    pub fn to_json(&self) -> Result<String, Error> {
        self.0.to_json()
    }
}
