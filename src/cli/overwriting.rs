//! The files that no output may replace, since they can't be made again from the rules.

use rulesmith_base::Error;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::Source;
use rulesmith_base::stack::with_large_stack;
use rulesmith_compiler::loading::{check_ending, paths_in};
use rulesmith_project as files;
use rulesmith_project::{Location, Manifest, folder_of, is_rules_file, real};
use rulesmith_runtime::compiled;
use rulesmith_syntax::syntax;
use serde::Deserializer;
use serde::de::{IgnoredAny, MapAccess, Visitor};
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

/// Such a file is replaced only by another of its kind.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Rules,
    Manifest,
    Run,
    Frozen,
    Bundle,
    Compiled,
}

/// Refuses an `output` that is a file of a [`Kind`] other than its `own`, or that any pack is read from.
pub(super) fn check(output: &Path, own: Option<Kind>) -> Result<(), Error> {
    files::check_writable(output)?;
    let target = real(output);
    let what = match kind_by_name(output).or_else(|| kind_by_name(&target)).or_else(|| stored_kind(&target)) {
        kind if kind.is_some() && kind == own => return Ok(()),
        Some(Kind::Rules) => "is a rules file".to_owned(),
        Some(Kind::Manifest) => "is a project's manifest".to_owned(),
        Some(Kind::Run) => "is a saved run".to_owned(),
        Some(Kind::Frozen) => "is a frozen result".to_owned(),
        Some(Kind::Bundle) => "is a bundle".to_owned(),
        Some(Kind::Compiled) => "is a compiled pack".to_owned(),
        None => match target.is_file().then(|| reader_of(output, &target)).flatten() {
            Some(reader) => format!("`{}` reads", rulesmith_base::source::path_name(&reader)),
            None => return Ok(()),
        },
    };
    Err(refusal(output, &what))
}

/// Refuses an `output` that is among the pack's own files. [`check`] has a plainer word for rules.
pub(super) fn check_sources(output: &Path, location: &Location) -> Result<(), Error> {
    if !output.is_file() || is_rules_file(output) {
        return Ok(());
    }
    let (target, mut roots) = (real(output), location.roots()?);
    // A pipe can be read only once.
    roots.retain(|root| root.is_file() || root.is_dir());
    let tables = location.read(&roots).map(|reading| reading.tables).unwrap_or_default();
    match tables.iter().chain(&roots).any(|file| real(file) == target) {
        true => Err(refusal(output, "the pack is read from")),
        false => Ok(()),
    }
}

pub(super) fn refusal(output: &Path, what: &str) -> Error {
    Error::usage(format!("the output can't be written to `{}`, which {what}", output.display()))
        .with_help("name another file")
}

fn kind_by_name(path: &Path) -> Option<Kind> {
    let is_manifest = path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(Manifest::FILE_NAME));
    is_rules_file(path).then_some(Kind::Rules).or(is_manifest.then_some(Kind::Manifest))
}

/// Goes by a header or the keys of the first JSON object, so that a file counts even if it is cut short or of a later format.
pub(super) fn stored_kind(path: &Path) -> Option<Kind> {
    let mut file = BufReader::new(path.is_file().then(|| File::open(path))?.ok()?);
    if compiled::is_compiled(file.fill_buf().ok()?) {
        return Some(Kind::Compiled);
    }
    let mark = "\u{feff}".as_bytes();
    if file.fill_buf().ok()?.starts_with(mark) {
        file.consume(mark.len());
    }
    let mut keys = Vec::new();
    _ = serde_json::Deserializer::from_reader(file).deserialize_map(Keys(&mut keys));
    let has = |wanted: &str| keys.iter().any(|key| key == wanted);
    let marks = [("sources", Kind::Bundle), ("fingerprint", Kind::Frozen), ("seed", Kind::Run)];
    marks.into_iter().find(|(key, _)| has("format") && has(key)).map(|(_, kind)| kind)
}

struct Keys<'a>(&'a mut Vec<String>);

impl<'de> Visitor<'de> for Keys<'_> {
    type Value = ();

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        while let Some(key) = members.next_key()? {
            self.0.push(key);
            members.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}

/// A manifest that lists the file, or rules that take it as a table. Such rules lie in a folder above
/// it, or else in a project around it, or are listed by one.
fn reader_of(output: &Path, target: &Path) -> Option<PathBuf> {
    let beside = real(folder_of(output));
    let mut folders: Vec<&Path> = target.ancestors().skip(1).chain(beside.ancestors()).collect();
    folders.sort_unstable();
    folders.dedup();
    let entries = folders.iter().filter_map(|folder| folder.read_dir().ok()).flatten().flatten();
    let mut roots: Vec<PathBuf> = entries.map(|entry| entry.path()).filter(|path| is_rules_file(path)).collect();
    let manifests = folders.iter().map(|folder| folder.join(Manifest::FILE_NAME)).filter(|path| path.is_file());
    for manifest in Manifest::find(Path::new("")).into_iter().chain(manifests) {
        let packs = Manifest::read(&manifest).map(|manifest| manifest.packs).unwrap_or_default();
        roots.extend(packs.into_iter().flat_map(|(_, paths)| paths));
        if roots.iter().any(|root| real(root) == target) {
            return Some(manifest);
        }
        roots.push(real(folder_of(&manifest)));
    }
    let mut seen = rustc_hash::FxHashSet::default();
    roots.retain(|root| root.is_file() || root.is_dir() && seen.insert(real(root)));
    let mut rules = roots.iter().flat_map(|root| files::rules_below(root, None)).flatten();
    rules.find(|file| {
        let is_target = |written: &str| real(&folder_of(file).join(written.replace('\\', "/"))) == target;
        files::read_source(file).is_ok_and(|source| names_table(&source, is_target))
    })
}

/// A mistake may hide a declaration from the parser, so in broken rules any mention of a path counts.
fn names_table(rules: &Source, is_target: impl Fn(&str) -> bool) -> bool {
    let pieces = rules.text.split(['"', '\'', '“', '”', '\r', '\n']);
    let mut mentions = pieces.flat_map(|piece| piece.split_whitespace().chain([piece]));
    paths_in(rules).iter().any(|written| is_target(written))
        || mentions.any(|written| check_ending(written).is_ok() && is_target(written))
            && with_large_stack(|| syntax::parse(0, &rules.text).1.iter().any(Diagnostic::is_error))
}
