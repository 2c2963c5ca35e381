//! The formats in which samples are written.

pub(crate) mod pretty;
pub(crate) mod table;

use crate::wording::printable;
use crate::{Generator, Sample};
use std::io::{IsTerminal, Write};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// A tree to read
    #[default]
    Pretty,
    /// One JSON object a line
    Jsonl,
    /// One JSON array
    Json,
    /// One row a sample
    Csv,
    /// The text alone, or the names of the parts if the pack has no text
    Text,
}

/// Writes the samples of one generator in one format.
pub(crate) struct Printer<'a> {
    format: Format,
    generator: &'a Generator,
    is_terminal: bool,
    has_text: bool,
}

impl<'a> Printer<'a> {
    pub fn new(format: Format, generator: &'a Generator) -> Self {
        Printer {
            format,
            generator,
            is_terminal: std::io::stdout().is_terminal(),
            has_text: generator.model().has_text(),
        }
    }

    /// Only the pretty form has colours to strip; the others pass through untouched.
    pub fn stdout(&self) -> Box<dyn Write> {
        if self.format == Format::Pretty {
            Box::new(anstream::stdout().lock())
        } else {
            Box::new(std::io::stdout().lock())
        }
    }

    pub fn opening(&self) -> Vec<u8> {
        match self.format {
            Format::Json => b"[".to_vec(),
            Format::Csv => table::header(self.generator.model()),
            _ => Vec::new(),
        }
    }

    pub fn sample(&self, sample: &Sample, is_first: bool, out: &mut Vec<u8>) {
        match self.format {
            Format::Pretty => {
                out.extend((!is_first).then_some(b'\n'));
                return out.extend(pretty::sample(sample).as_bytes());
            }
            Format::Json => {
                out.extend(if is_first { &b"\n"[..] } else { b",\n" });
                return sample.write_json(out);
            }
            Format::Csv => return table::row(sample, out),
            Format::Jsonl => sample.write_json(out),
            Format::Text if !self.has_text => {
                out.extend(sample.parts().map(|part| part.name()).collect::<Vec<_>>().join(" ").as_bytes())
            }
            Format::Text if self.is_terminal => out.extend(printable(sample.text()).as_bytes()),
            Format::Text => out.extend_from_slice(sample.text.bytes()),
        }
        out.push(b'\n');
    }

    pub fn closing(&self) -> &'static [u8] {
        if self.format == Format::Json { b"\n]\n" } else { b"" }
    }
}
