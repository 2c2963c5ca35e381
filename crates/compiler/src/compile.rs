//! The compiler's entry point: parses and resolves sources, and makes a pack of them.

use crate::{Compilation, lint, resolve};
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::{Source, Sources, Span};
use rulesmith_base::{Error, limits, order, stack};
use rulesmith_model::Model;
use rulesmith_runtime::Pack;
use rulesmith_runtime::generate::Program;
use rulesmith_syntax::syntax::{self, ast};
use std::sync::Arc;

impl Compilation {
    /// `given` names text that a context will remember from outside.
    pub fn new(sources: Vec<Source>, given: &[String]) -> Self {
        Compilation::after(&[], sources, given)
    }

    /// The same, but a file that is as it was in one of the `earlier` isn't parsed again.
    pub fn after(earlier: &[&Compilation], sources: Vec<Source>, given: &[String]) -> Self {
        stack::with_large_stack(|| Compilation::of(earlier, sources, given, Vec::new()))
    }

    /// A pack keeps neither trees nor reports, so a tool that needs them compiles it again.
    pub fn of_pack(pack: &Pack) -> Self {
        stack::with_large_stack(|| Compilation::of(&[], pack.sources.0.to_vec(), &pack.given, pack.awaited.clone()))
    }

    /// An earlier tree for this file, if it can be reused. One that had syntax errors can't: it doesn't keep them.
    fn sound_tree(&self, file: u32, source: &Source) -> Option<ast::Tree> {
        let is_same = self.sources.0.get(file as usize).is_some_and(|own| !own.is_table && own.text == source.text);
        let is_sound = || self.diagnostics.iter().all(|report| report.span().is_none_or(|span| span.file != file));
        (is_same && !self.trees[file as usize].is_abridged && is_sound())
            .then(|| Arc::clone(&self.trees[file as usize]))
    }

    fn of(
        earlier: &[&Compilation],
        mut sources: Vec<Source>,
        given: &[String],
        awaited: Vec<(String, Diagnostic)>,
    ) -> Self {
        order::sort_by(&mut sources, |a, b| a.name.cmp(&b.name));
        let unreadable: Vec<Diagnostic> = (0..)
            .zip(&sources)
            .filter(|(_, source)| !source.is_table)
            .filter_map(|(file, source)| unreadable(file, source))
            .collect();
        let (mut trees, mut diagnostics) = (Vec::new(), Vec::new());
        for (file, source) in (0..).zip(&sources) {
            let is_readable =
                !source.is_table && unreadable.iter().all(|report| report.span().is_none_or(|span| span.file != file));
            let known = earlier.iter().find_map(|earlier| earlier.sound_tree(file, source)).filter(|_| is_readable);
            trees.push(known.unwrap_or_else(|| {
                let (tree, problems) = syntax::parse(file, if is_readable { &source.text } else { "" });
                diagnostics.extend(problems);
                Arc::new(tree)
            }));
        }
        let (sources, mut model) = (Sources(sources.into()), Model::default());
        // An unreadable file could declare any name, so resolving would only give false errors.
        if unreadable.is_empty() {
            let problems;
            (model, problems) = resolve::resolve(&sources, &trees, given);
            diagnostics.extend(problems);
            trees.iter_mut().filter_map(Arc::get_mut).for_each(ast::File::abridge);
        }
        let program = Arc::new(Program::new(model, sources, given.to_vec(), awaited));
        let mut compilation = Compilation { program, trees, diagnostics };
        if unreadable.is_empty() {
            compilation.diagnostics.extend(lint::errors(&compilation, given));
        }
        compilation.diagnostics.extend(unreadable);
        compilation.diagnostics = placed(std::mem::take(&mut compilation.diagnostics), &compilation.sources);
        compilation
    }

    /// Like [`Compilation::new`], but accepts rules that recall text which no rule remembers. A library caller gives
    /// its context only later, so the error is put off until a context lacks that text.
    pub fn for_any_context(sources: Vec<Source>, given: &[String]) -> Self {
        let strict = Compilation::new(sources, given);
        strict.with_text_from_context().unwrap_or(strict)
    }

    /// Compiled again, taking as given all text that is read but never remembered. `None` if there is none.
    pub fn with_text_from_context(&self) -> Option<Self> {
        let unremembered = |report: &Diagnostic| {
            let span = report.span().filter(|_| report.code() == "undefined-name")?;
            let (text, name) = (&self.sources.file(span).text, self.sources.text(span));
            let name = name.strip_prefix('$').or(text[..span.start as usize].ends_with('$').then_some(name))?;
            Some((rulesmith_base::wording::nfc(name), report.clone()))
        };
        let awaited: Vec<(String, Diagnostic)> = self.diagnostics.iter().filter_map(unremembered).collect();
        let given: Vec<String> = self.given.iter().chain(awaited.iter().map(|(name, _)| name)).cloned().collect();
        (!awaited.is_empty())
            .then(|| stack::with_large_stack(|| Compilation::of(&[self], self.sources.0.to_vec(), &given, awaited)))
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// `None` if there are errors.
    pub fn pack(&self) -> Option<Pack> {
        (!self.has_errors()).then(|| Pack(Arc::clone(&self.program)))
    }

    pub fn into_pack(self) -> Result<Pack, Error> {
        self.pack().ok_or_else(|| Error::rules(self.diagnostics))
    }
}

/// The trees of a pack's sources, parsed again.
pub fn trees_of(pack: &Pack) -> Vec<ast::Tree> {
    let parsed =
        |(file, source): (u32, &Source)| syntax::parse(file, if source.is_table { "" } else { &source.text }).0;
    stack::with_large_stack(|| (0..).zip(pack.sources.0.iter()).map(parsed).map(Arc::new).collect())
}

pub(crate) fn placed(mut diagnostics: Vec<Diagnostic>, sources: &Sources) -> Vec<Diagnostic> {
    order::sort_by_key(&mut diagnostics, Diagnostic::span);
    diagnostics.into_iter().map(|diagnostic| diagnostic.within(sources)).collect()
}

pub fn unreadable(file: u32, source: &Source) -> Option<Diagnostic> {
    // A file cut off at the limit may end in half a character.
    if source.text.len() + source.invalid_at.map_or(0, |_| 4) > limits::FILE_BYTES {
        let report = Diagnostic::error("limit-exceeded", "this file is larger than the limit of 32 MiB");
        return Some(
            report
                .at(Span::new(file, 0..0), "too large")
                .with_help("split it: all the files of a pack see each other's names"),
        );
    }
    if source.is_utf16 {
        let report =
            Diagnostic::error("syntax", "this file is UTF-16, not UTF-8").at(Span::new(file, 0..0), "can't be read");
        return Some(
            report.with_help("save it again with the encoding UTF-8; Notepad and PowerShell call UTF-16 \"Unicode\""),
        );
    }
    let at = source.invalid_at?;
    let report =
        Diagnostic::error("syntax", "this file isn't UTF-8").at(Span::new(file, at..at), "the first byte that isn't");
    Some(report.with_help("save it again with the encoding UTF-8, rather than ANSI, Windows-1252 or Latin-1"))
}
