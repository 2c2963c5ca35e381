//! The one kind of report that the compiler, the linter and the importer make.

mod json;

use crate::source::{Sources, Span};
use crate::wording::printable;
use std::fmt;

/// How serious a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// The pack can't be used until this is mended.
    Error,
    /// The pack works, but probably not as meant.
    Warning,
}

/// Tells apart failures that share a code, for the inner crates that add help of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Subcode {
    /// A value that isn't a list stands where one must.
    ExpectedList,
    /// Guards shut every alternative of a rule, in some attempt.
    GuardsShut,
    /// A table's file isn't among the sources.
    MissingTable,
    /// The same, but one of them has a name like it.
    MisspeltTable,
    /// A name that is like no other.
    Undeclared,
    /// Text is recalled too early. It holds the index of the variable.
    Unremembered(#[serde(skip)] u32),
}

/// A mistake in a pack, with its place and what to write instead.
///
/// It serialises to the objects of `rulesmith check --format json`.
#[derive(Clone)]
pub struct Diagnostic {
    code: &'static str,
    subcode: Option<Subcode>,
    severity: Severity,
    message: String,
    help: Option<Box<str>>,
    /// The first is the place of the mistake; the others explain it.
    labels: Vec<Label>,
    fix: Option<Box<Fix>>,
    /// Empty until [`Diagnostic::within`] names the files that the spans point into.
    sources: Sources,
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Label {
    pub span: Span,
    pub text: String,
}

/// An edit that an editor can offer.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Fix {
    pub span: Span,
    pub replacement: String,
}

impl Diagnostic {
    /// The stable name of this kind of mistake, as `rulesmith explain` takes it.
    pub fn code(&self) -> &'static str {
        self.code
    }

    /// Whether this stops the pack from loading.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to write instead.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// The name of the file that holds the mistake.
    pub fn file(&self) -> Option<&str> {
        Some(&self.sources.0.get(self.span()?.file as usize)?.name)
    }

    /// The line and column of the mistake, in characters and counted from 1.
    pub fn position(&self) -> Option<(usize, usize)> {
        let span = self.span()?;
        Some(self.sources.0.get(span.file as usize)?.position(span.start as usize))
    }
}

/// For the inner crates, and no part of the API.
#[doc(hidden)]
impl Diagnostic {
    pub fn error(code: &'static str, message: impl Into<String>) -> Self {
        Diagnostic {
            code,
            subcode: None,
            severity: Severity::Error,
            message: message.into(),
            help: None,
            labels: Vec::new(),
            fix: None,
            sources: Sources::default(),
        }
    }

    pub fn warning(code: &'static str, message: impl Into<String>) -> Self {
        Diagnostic { severity: Severity::Warning, ..Diagnostic::error(code, message) }
    }

    pub fn at(mut self, span: Span, text: impl Into<String>) -> Self {
        self.labels.push(Label { span, text: text.into() });
        self
    }

    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into().into());
        self
    }

    pub fn with_fix(mut self, span: Span, replacement: impl Into<String>) -> Self {
        self.fix = Some(Box::new(Fix { span, replacement: replacement.into() }));
        self
    }

    pub fn with_subcode(self, subcode: impl Into<Option<Subcode>>) -> Self {
        Diagnostic { subcode: subcode.into(), ..self }
    }

    pub fn subcode(&self) -> Option<Subcode> {
        self.subcode
    }

    pub fn within(mut self, sources: &Sources) -> Self {
        self.sources = sources.clone();
        self
    }

    pub fn span(&self) -> Option<Span> {
        self.labels.first().map(|label| label.span)
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub fn with_message(mut self, message: String) -> Self {
        self.message = message;
        self
    }

    /// Lengthens the message.
    pub fn append(&mut self, words: &str) {
        self.message += words;
    }

    pub fn set_help(&mut self, help: Option<String>) {
        self.help = help.map(Box::from);
    }

    pub fn set_severity(&mut self, severity: Severity) {
        self.severity = severity;
    }

    pub fn labels(&self) -> &[Label] {
        &self.labels
    }

    pub fn fix(&self) -> Option<&Fix> {
        self.fix.as_deref()
    }

    pub fn sources(&self) -> &Sources {
        &self.sources
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let (Some(file), Some((line, column))) = (self.file(), self.position()) {
            write!(f, "{}:{line}:{column}: ", printable(file))?;
        }
        write!(f, "{} [{}]", printable(&self.message), self.code)
    }
}

impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Diagnostic {}

impl miette::Diagnostic for Diagnostic {
    fn code<'a>(&'a self) -> Option<Box<dyn fmt::Display + 'a>> {
        Some(Box::new(self.code))
    }

    fn severity(&self) -> Option<miette::Severity> {
        Some(if self.is_error() { miette::Severity::Error } else { miette::Severity::Warning })
    }

    fn help<'a>(&'a self) -> Option<Box<dyn fmt::Display + 'a>> {
        Some(Box::new(printable(self.help.as_ref()?)))
    }
}
