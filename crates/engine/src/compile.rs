//! The one compiler, from sources to a pack.

use crate::model::Model;
use crate::pack::Compilation;
use crate::pack::PackExt;
use crate::{Error, Pack, lint, loading, resolve};
use easy_ext::ext;
use rulesmith_syntax::diagnostic::Diagnostic;
use rulesmith_syntax::diagnostic::DiagnosticExt;
use rulesmith_syntax::order::Order;
use rulesmith_syntax::source::{Source, Sources, Span};
use rulesmith_syntax::syntax::{self, ast};
use rulesmith_syntax::{limits, stack};
use std::sync::Arc;

impl Compilation {
    /// `given` names text that a context will remember from outside.
    pub fn new(sources: Vec<Source>, given: &[String]) -> Self {
        Compilation::after(&[], sources, given)
    }

    /// The same, but a file that is as it was in one of the `earlier` isn't parsed again.
    pub fn after(earlier: &[&Compilation], sources: Vec<Source>, given: &[String]) -> Self {
        stack::with_room_to_nest(|| Compilation::of(earlier, sources, given))
    }

    /// A tree doesn't keep its syntax errors, so one that had any is of no use.
    fn sound_tree(&self, file: u32, source: &Source) -> Option<ast::Tree> {
        let is_same = self.sources.0.get(file as usize).is_some_and(|own| !own.is_table && own.text == source.text);
        let is_sound = || self.diagnostics.iter().all(|report| report.span().is_none_or(|span| span.file != file));
        (is_same && !self.trees[file as usize].is_abridged && is_sound())
            .then(|| Arc::clone(&self.trees[file as usize]))
    }

    fn of(earlier: &[&Compilation], mut sources: Vec<Source>, given: &[String]) -> Self {
        sources.order_by(|a, b| a.name.cmp(&b.name));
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
        let mut compilation = Compilation {
            sources: Sources(sources.into()),
            trees,
            model: Model::default(),
            diagnostics,
            given: given.to_vec(),
            awaited: Vec::new(),
            for_generators: Default::default(),
        };
        // Anything could be declared in a file that can't be read, so names can't be judged.
        if unreadable.is_empty() {
            let (model, problems) = resolve::resolve(&compilation.sources, &compilation.trees, given);
            compilation.model = model;
            compilation.diagnostics.extend(problems);
            compilation.trees.iter_mut().filter_map(Arc::get_mut).for_each(ast::File::abridge);
            compilation.diagnostics.extend(lint::errors(&compilation, given));
        }
        compilation.diagnostics.extend(unreadable);
        compilation.diagnostics = placed(compilation.diagnostics, &compilation.sources);
        compilation
    }
}

/// Also takes rules that read text which none of them remembers, as the program does with `--let`.
/// The library meets the context only later, so that is when a name that isn't given is an error.
pub fn for_any_context(sources: Vec<Source>, given: &[String]) -> Result<Pack, Error> {
    let strict = Compilation::new(sources, given);
    let unremembered = |report: &Diagnostic| {
        let span = report.span().filter(|_| report.code() == "undefined-name")?;
        let (text, name) = (&strict.sources.file(span).text, strict.sources.text(span));
        let name = name.strip_prefix('$').or(text[..span.start as usize].ends_with('$').then_some(name))?;
        Some((rulesmith_syntax::wording::nfc(name), report.clone()))
    };
    let awaited: Vec<(String, Diagnostic)> = strict.diagnostics.iter().filter_map(unremembered).collect();
    if awaited.is_empty() {
        return strict.into_pack();
    }
    let given: Vec<String> = given.iter().chain(awaited.iter().map(|(name, _)| name)).cloned().collect();
    Compilation { awaited, ..Compilation::after(&[&strict], strict.sources.0.to_vec(), &given) }.into_pack()
}

fn placed(mut diagnostics: Vec<Diagnostic>, sources: &Sources) -> Vec<Diagnostic> {
    diagnostics.order_by_key(Diagnostic::span);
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

impl Pack {
    /// Compiles `(file name, text)` pairs. The names serve in reports, and to find a
    /// [table's file](crate::Bundle), which is one of the pairs.
    ///
    /// # Errors
    /// If the rules have mistakes; [`Error::diagnostics`] lists them all.
    pub fn from_sources<N: Into<String>, T: Into<String>>(
        sources: impl IntoIterator<Item = (N, T)>,
    ) -> Result<Pack, Error> {
        for_any_context(loading::among(sources.into_iter().map(|(name, text)| Source::new(name, text)).collect()), &[])
    }

    /// What `rulesmith check` reports for a pack that loads. Some checks draw samples.
    pub fn check(&self) -> Vec<Diagnostic> {
        if !self.awaited().is_empty() {
            return self.reports(self.awaited().iter().map(|(_, report)| report.clone()));
        }
        self.check_given(&Vec::from_iter(self.0.given.iter().map(|name| (name.clone(), name.clone())))).diagnostics
    }

    fn reports(&self, advice: impl IntoIterator<Item = Diagnostic>) -> Vec<Diagnostic> {
        placed(self.0.diagnostics.iter().cloned().chain(advice).collect(), self.sources())
    }
}

/// For the project's own tools.
#[ext(PackCompileExt)]
pub impl Pack {
    /// [`Pack::check`], with these names and texts remembered from outside.
    fn check_given(&self, texts: &[(String, String)]) -> lint::Checked {
        let (advice, mut trials) = self.model().with_room(|| (lint::advice(self, true), lint::trials(self, texts)));
        // What makes a sample too large may have its report already.
        let mut earlier = self.0.diagnostics.iter().chain(&advice);
        if earlier.any(|report| matches!(report.code(), "never-finishes" | "runaway-recursion" | "limit-exceeded")) {
            trials.diagnostics.retain(|report| report.code() != "limit-exceeded");
        }
        lint::Checked { diagnostics: self.reports(advice.into_iter().chain(trials.diagnostics)), ..trials }
    }

    /// The part of [`Pack::check`] that draws no samples.
    fn check_quickly(&self) -> Vec<Diagnostic> {
        self.reports(self.model().with_room(|| lint::advice(self, true)))
    }

    /// The part of that which is quick enough for every keystroke.
    fn check_at_a_keystroke(&self) -> Vec<Diagnostic> {
        self.reports(self.model().with_room(|| lint::advice(self, false)))
    }
}
