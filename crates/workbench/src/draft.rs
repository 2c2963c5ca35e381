//! A pack as it stands in the page's editor.

use crate::problems::{self, Refusal};
use crate::version::Version;
use rulesmith_editor::Analysis;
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
        let errors = analysis.reports().iter().filter(|report| report.is_error());
        let version = match analysis.pack() {
            Some(pack) => Ok(Arc::new(Version::new(&pack, last).compiled_as(analysis.compilation.clone()))),
            None => Err(Refusal(problems::listed(&Vec::from_iter(errors.cloned())))),
        };
        Draft { id, analysis, version }
    }

    /// The compiler's number for a file.
    pub fn file(&self, name: &str) -> Option<u32> {
        (0..).zip(self.analysis.sources()).find(|(_, source)| source.name == name).map(|(file, _)| file)
    }
}
