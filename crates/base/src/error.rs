//! What a call into the library can fail with.

use crate::diagnostic::{Diagnostic, Subcode};
use crate::source::path_name;
use crate::wording::printable;
use serde::ser::{Serialize, SerializeStruct, Serializer};
use std::fmt;

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ErrorKind {
    /// The rules are at fault; see [`Error::diagnostics`].
    Rules,
    /// The request names something that the pack lacks, or a value out of its range.
    Usage,
    /// A file could not be read or written.
    Io,
    /// Every attempt at a sample was rejected.
    Rejected,
    /// A sample or a writing went past one of the language's limits.
    Limit,
    /// A stored file is damaged, or comes from a newer release.
    Format,
}

/// A failure, with its cause and what to try.
///
/// It serialises as docs/schemas/error.schema.json describes.
#[derive(Clone)]
pub struct Error(Box<Details>);

#[derive(Clone)]
struct Details {
    kind: ErrorKind,
    subcode: Option<Subcode>,
    message: String,
    help: Option<String>,
    diagnostics: Vec<Diagnostic>,
}

impl Error {
    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What to try.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The places in the rules that are at fault, if any are.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0.diagnostics
    }
}

/// For the inner crates, and no part of the API.
#[doc(hidden)]
impl Error {
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Error(Box::new(Details { kind, subcode: None, message: message.into(), help: None, diagnostics: Vec::new() }))
    }

    pub fn usage(message: impl Into<String>) -> Self {
        Error::new(ErrorKind::Usage, message)
    }

    /// `action` reads as in "can't read".
    pub fn io(action: &str, path: &std::path::Path, cause: impl fmt::Display) -> Self {
        Error::new(ErrorKind::Io, format!("can't {action} `{}`: {cause}", path_name(path)))
    }

    /// The failure of a pack that has errors among `diagnostics`.
    pub fn rules(diagnostics: Vec<Diagnostic>) -> Self {
        let mut errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
        let first = errors.next().map(Diagnostic::to_string).unwrap_or_default();
        let message = match errors.count() {
            0 => first,
            others => format!("{first} (and {others} more)"),
        };
        Error::new(ErrorKind::Rules, message).with_diagnostics(diagnostics)
    }

    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    pub fn with_subcode(mut self, subcode: Option<Subcode>) -> Self {
        self.0.subcode = subcode;
        self
    }

    /// Its own, or else the first among its reports.
    pub fn subcode(&self) -> Option<Subcode> {
        self.0.subcode.or_else(|| self.diagnostics().iter().find_map(Diagnostic::subcode))
    }

    pub fn with_diagnostics(mut self, diagnostics: Vec<Diagnostic>) -> Self {
        self.0.diagnostics = diagnostics;
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.0.message))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")?;
        self.help().map_or(Ok(()), |help| write!(f, "; {}", printable(help)))
    }
}

impl std::error::Error for Error {}

/// The first mistake in the rules, if there is one, lends the error its code, help and place.
impl Serialize for Error {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let first = self.diagnostics().iter().find(|report| report.is_error());
        let position = first.and_then(Diagnostic::position);
        let mut error = serializer.serialize_struct("Error", 8)?;
        error.serialize_field("kind", &self.kind())?;
        match first {
            Some(first) => error.serialize_field("code", first.code()),
            None => error.serialize_field("code", &self.kind()),
        }?;
        error.serialize_field("message", &self.to_string())?;
        error.serialize_field("help", &self.help().or(first.and_then(Diagnostic::help)))?;
        error.serialize_field("file", &first.and_then(Diagnostic::file))?;
        error.serialize_field("line", &position.map(|(line, _)| line))?;
        error.serialize_field("column", &position.map(|(_, column)| column))?;
        error.serialize_field("diagnostics", self.diagnostics())?;
        error.end()
    }
}

impl miette::Diagnostic for Error {
    fn help<'a>(&'a self) -> Option<Box<dyn fmt::Display + 'a>> {
        Some(Box::new(printable(self.0.help.as_ref()?)))
    }

    fn related<'a>(&'a self) -> Option<Box<dyn Iterator<Item = &'a dyn miette::Diagnostic> + 'a>> {
        Some(Box::new(self.0.diagnostics.iter().map(|related| related as &dyn miette::Diagnostic)))
    }
}
