//! Bundles: all of a pack's sources as one value, and as one JSON file.

use crate::{Compilation, loading};
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::{Source, Sources};
use rulesmith_base::wording::{excerpt, nfc};
use rulesmith_base::{Error, ErrorKind, order};
use rulesmith_runtime::{Pack, compiled, stored};
use serde_json::{Map, Value, json};
use std::fmt;

const FORMAT: u64 = 1;

/// The sources of one pack, not yet compiled: its rules, and the files that their tables name.
/// Cloning it is cheap.
#[derive(Clone, Default)]
pub struct Bundle {
    pub sources: Sources,
    /// Sorted.
    pub given: Vec<String>,
}

impl Bundle {
    pub fn of(mut sources: Vec<Source>) -> Bundle {
        order::sort_by(&mut sources, |a, b| a.name.cmp(&b.name));
        Bundle { sources: Sources(sources.into()), given: Vec::new() }
    }

    /// Takes `(file name, content)` pairs, as [`Pack::from_sources`] does. Content that isn't UTF-8
    /// is reported on compiling.
    pub fn from_sources(sources: impl IntoIterator<Item = (impl Into<String>, impl AsRef<[u8]>)>) -> Bundle {
        let files = sources.into_iter().map(|(name, bytes)| Source::from_bytes(name, bytes.as_ref()));
        Bundle::of(loading::among(files.collect()))
    }

    /// Says that every context will [`remember`] these names, as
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

    pub fn compile(&self) -> Result<Pack, Error> {
        Compilation::for_any_context(self.sources.0.to_vec(), &self.given).into_pack()
    }

    /// What `rulesmith check` reports, whether or not the rules compile.
    pub fn check(&self) -> Vec<Diagnostic> {
        Compilation::new(self.sources.0.to_vec(), &self.given).check()
    }

    /// The text of a bundle file. Names lose the folders that they all lie in.
    pub fn to_json(&self) -> Result<String, Error> {
        let names = loading::shortened(self.sources().map(|(name, _)| name));
        let mut named: Vec<(String, &Source)> = names.into_iter().zip(&*self.sources.0).collect();
        // By the names that are written, so that the order doesn't depend on how the paths were spelt.
        order::sort_by(&mut named, |a, b| a.0.cmp(&b.0));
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
    pub fn from_json(json: &str) -> Result<Bundle, Error> {
        Bundle::parse(json, "the bundle")
    }

    pub fn parse(json: &str, subject: &str) -> Result<Bundle, Error> {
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

    /// Its sources, and the names that are given from outside.
    pub fn parts(&self) -> (&Sources, &[String]) {
        (&self.sources, &self.given)
    }

    /// The sources that a pack was compiled from.
    pub fn of_pack(pack: &Pack) -> Bundle {
        let is_stated = |name: &&String| pack.awaited.iter().all(|(awaited, _)| awaited != *name);
        Bundle { sources: pack.sources.clone(), given: Vec::new() }.given(pack.given.iter().filter(is_stated))
    }
}

/// The bytes of a compiled pack, whose sources are named as in a bundle.
pub fn to_compiled(pack: &Pack) -> Vec<u8> {
    let names = loading::shortened(pack.sources.0.iter().map(|source| source.name.as_str()));
    if names.is_sorted() {
        return compiled::write(pack, &names);
    }
    // Spans number the files in the order of their names, so a new order needs new spans.
    let Bundle { sources, given } = Bundle::of_pack(pack);
    let mut renamed = sources.0.to_vec();
    renamed.iter_mut().zip(&names).for_each(|(source, name)| source.name.clone_from(name));
    match Compilation::for_any_context(renamed, &given).pack() {
        Some(sorted) => compiled::write(&sorted, &Vec::from_iter(sorted.sources.0.iter().map(|it| it.name.clone()))),
        None => compiled::write(pack, &names),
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
