//! A pack's sources as one value, and as one file.

use crate::error::ErrorExt;
use crate::pack::PackExt;
use crate::{Diagnostic, Error, ErrorKind, Pack, compile, loading, stored};
use rulesmith_syntax::order::Order;
use rulesmith_syntax::source::{Source, Sources};
use rulesmith_syntax::wording::{excerpt, nfc};
use serde_json::{Map, Value, json};
use std::fmt;

const FORMAT: u64 = 1;

/// The sources of one pack, not yet compiled: its rules, and the files that their tables name.
/// Cloning it is cheap.
///
/// ```
/// # use rulesmith_engine as rulesmith;
/// use rulesmith::{Bundle, Pack};
///
/// let shipped = Bundle::from_sources([("coin.rules", r#"<coin> ::= "heads" | "tails""#)]).to_json()?;
/// assert_eq!(Pack::from_bundle(&shipped)?.outline().rules, ["coin"]);
/// # Ok::<(), rulesmith::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Bundle {
    pub(crate) sources: Sources,
    /// Sorted.
    pub(crate) given: Vec<String>,
}

impl Bundle {
    pub(crate) fn of(mut sources: Vec<Source>) -> Bundle {
        sources.order_by(|a, b| a.name.cmp(&b.name));
        Bundle { sources: Sources(sources.into()), given: Vec::new() }
    }

    /// Takes `(file name, content)` pairs, as [`Pack::from_sources`] does. Content that isn't UTF-8
    /// is reported on compiling.
    pub fn from_sources(sources: impl IntoIterator<Item = (impl Into<String>, impl AsRef<[u8]>)>) -> Bundle {
        let files = sources.into_iter().map(|(name, bytes)| Source::from_bytes(name, bytes.as_ref()));
        Bundle::of(loading::among(files.collect()))
    }

    /// Says that every context will [`remember`](crate::Context::remember) these names, as
    /// `rulesmith check --let` does, so that rules may recall them before remembering anything.
    #[must_use]
    pub fn given(mut self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Bundle {
        self.given.extend(names.into_iter().map(|name| nfc(name.as_ref().trim_start_matches('$'))));
        self.given.sort_unstable();
        self.given.dedup();
        self
    }

    /// The name and the text of each source, in the order of their names.
    pub fn sources(&self) -> impl Iterator<Item = (&str, &str)> {
        self.sources.0.iter().map(|source| (source.name.as_str(), source.text.as_str()))
    }

    /// # Errors
    /// If the rules have mistakes; [`Error::diagnostics`] lists them all.
    pub fn compile(&self) -> Result<Pack, Error> {
        compile::for_any_context(self.sources.0.to_vec(), &self.given)
    }

    /// What `rulesmith check` reports, whether or not the rules compile.
    pub fn check(&self) -> Vec<Diagnostic> {
        let compilation = crate::pack::Compilation::new(self.sources.0.to_vec(), &self.given);
        compilation.into_pack().map_or_else(|error| error.diagnostics().to_vec(), |pack| pack.check())
    }

    /// The text of a bundle file. Names lose the folders that they all lie in.
    ///
    /// # Errors
    /// If a source isn't UTF-8, or two have one name, since the file would then lack something.
    pub fn to_json(&self) -> Result<String, Error> {
        let names = loading::shortened(self.sources().map(|(name, _)| name));
        let mut named: Vec<(String, &Source)> = names.into_iter().zip(&*self.sources.0).collect();
        // By the names that are written, so that the order doesn't depend on how the paths were spelt.
        named.order_by(|a, b| a.0.cmp(&b.0));
        let mut sources = Map::new();
        for (name, source) in named {
            let refusal = |problem| Error::usage(format!("`{}` {problem}, so it can't be bundled", source.name));
            if source.invalid_at.is_some() {
                return Err(refusal("isn't UTF-8"));
            }
            if sources.insert(name, source.text.as_str().into()).is_some() {
                return Err(refusal("has the name of another source"));
            }
        }
        Ok(json!({ "format": FORMAT, "given": self.given, "sources": sources }).to_string())
    }

    /// Reads the text of a bundle file, of this release or any earlier one.
    ///
    /// # Errors
    /// If it is cut short, damaged, or in the format of a newer release.
    pub fn from_json(json: &str) -> Result<Bundle, Error> {
        Bundle::parse(json, "the bundle")
    }

    pub(crate) fn parse(json: &str, subject: &str) -> Result<Bundle, Error> {
        let failure = |problem: String| {
            Error::new(ErrorKind::Format, format!("{subject} {problem}"))
                .with_help("restore it from a copy, or write it again with `rulesmith bundle`")
        };
        let value = serde_json::from_str(json.trim_start_matches('\u{feff}'));
        let value: Value = value.map_err(|cause| failure(stored::unreadable(&cause)))?;
        stored::check_format(&value, FORMAT, "a bundle").map_err(|problem| problem.into_error(failure))?;
        let listed = value["sources"].as_object();
        let listed = listed.ok_or_else(|| failure("has no `sources`, so it isn't a bundle".to_owned()))?;
        let mut sources = Vec::new();
        for (name, text) in listed {
            let damaged = || failure(format!("is damaged: the source `{}` isn't text", excerpt(name)));
            sources.push(Source::from_bytes(name, text.as_str().ok_or_else(damaged)?.as_bytes()));
        }
        let given: Option<Vec<String>> = serde_json::from_value(value["given"].clone())
            .map_err(|_| failure("is damaged: its `given` isn't a list of names".to_owned()))?;
        Ok(Bundle::of(loading::bundled(sources)).given(given.unwrap_or_default()))
    }
}

impl Pack {
    /// Compiles the text of a file that `rulesmith bundle` wrote.
    ///
    /// # Errors
    /// As for [`Bundle::from_json`] and [`Bundle::compile`].
    pub fn from_bundle(json: &str) -> Result<Pack, Error> {
        Bundle::from_json(json)?.compile()
    }

    /// The sources that this was compiled from.
    pub fn bundle(&self) -> Bundle {
        let is_stated = |name: &&String| self.awaited().iter().all(|(awaited, _)| awaited != *name);
        Bundle { sources: self.sources().clone(), given: Vec::new() }.given(self.0.given.iter().filter(is_stated))
    }
}

/// For the project's own tools.
#[easy_ext::ext(BundleExt)]
pub impl Bundle {
    /// Its sources, and the names that are given from outside.
    fn parts(&self) -> (&Sources, &[String]) {
        (&self.sources, &self.given)
    }
}

impl PartialEq for Bundle {
    fn eq(&self, other: &Bundle) -> bool {
        self.sources.0 == other.sources.0 && self.given == other.given
    }
}

impl fmt::Debug for Bundle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Bundle ")?;
        f.debug_list().entries(self.sources().map(|(name, _)| name)).finish()
    }
}
