//! A pack as it stands in the page's editor.

use crate::problems::{self, Refusal};
use crate::version::Version;
use rulesmith_compiler::Bundle;
use rulesmith_editor::Analysis;
use serde_json::{Value, json};
use std::sync::Arc;

pub struct Draft {
    /// The page's name for it.
    pub id: String,
    pub analysis: Analysis,
    /// Or its mistakes.
    pub version: Result<Arc<Version>, Refusal>,
}

impl Draft {
    /// Samples are marked where they differ from those of `last`.
    pub fn new(id: String, analysis: Analysis, last: Option<&Version>) -> Draft {
        let version = analysis.pack().map(|pack| Arc::new(Version::new(&pack, last))).ok_or_else(|| {
            let errors = analysis.reports().iter().filter(|report| report.is_error());
            let texts = analysis.sources().iter().map(|source| (&source.name, &source.text));
            let errors: Vec<Value> = errors.map(|error| json!(error)).collect();
            Refusal(problems::listed(&errors, &Bundle::from_sources(texts)))
        });
        Draft { id, analysis, version }
    }

    /// The compiler's number for a file.
    pub fn file(&self, name: &str) -> Option<u32> {
        (0..).zip(self.analysis.sources()).find(|(_, source)| source.name == name).map(|(file, _)| file)
    }
}
