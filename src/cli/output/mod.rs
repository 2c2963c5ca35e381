//! The formats in which samples are written.

pub(crate) mod completion;
pub(crate) mod descriptions;
pub(crate) mod pretty;
pub(crate) mod table;
mod trace;

use super::stream::Indices;
use descriptions::DescribeOptions;
use rulesmith_base::Error;
use rulesmith_base::wording::printable;
use rulesmith_render::plate::ContactSheet;
use rulesmith_runtime::{Generator, Sample, Seed};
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
    /// The descriptions asked for; else the text, or the names of the parts if the pack has no text
    Text,
    /// A drawing, or a contact sheet of several
    Svg,
}

/// Only a pretty form has colours to strip; the others are data.
fn stdout(is_pretty: bool) -> Box<dyn Write> {
    if is_pretty { Box::new(anstream::stdout().lock()) } else { super::terminal::data_stdout() }
}

/// Writes the samples of one generator in one format.
pub(crate) struct Printer<'a> {
    format: Format,
    generator: &'a Generator,
    seed: &'a Seed,
    indices: Indices,
    /// The true indices, where `indices` are only places among them.
    matches: Option<&'a [u64]>,
    is_terminal: bool,
    has_text: bool,
    describe: DescribeOptions,
    described: Vec<String>,
    sheet: ContactSheet,
}

impl<'a> Printer<'a> {
    pub fn new(
        format: Format,
        generator: &'a Generator,
        seed: &'a Seed,
        indices: Indices,
        describe: &DescribeOptions,
    ) -> Self {
        Printer::among(None, format, generator, seed, indices, describe)
    }

    pub fn among(
        matches: Option<&'a [u64]>,
        format: Format,
        generator: &'a Generator,
        seed: &'a Seed,
        indices: Indices,
        describe: &DescribeOptions,
    ) -> Self {
        let mut printer = Printer {
            format,
            generator,
            seed,
            indices,
            matches,
            is_terminal: std::io::stdout().is_terminal(),
            has_text: generator.model().has_text(),
            describe: describe.clone(),
            described: describe.wanted(generator, format == Format::Pretty),
            sheet: ContactSheet::new(indices.count),
        };
        // A sheet states its height before its first plate, so the first samples are measured.
        const MEASURED: usize = 200;
        for index in (0..indices.count)
            .map(|offset| matches.map_or(indices.from + offset, |matches| matches[offset as usize]))
            .take(MEASURED)
            .filter(|_| format == Format::Svg && !describe.names.is_empty())
        {
            if let Ok(sample) = generator.sample(seed, index).and_then(|sample| printer.with_descriptions(sample)) {
                printer.sheet.make_room_for(&sample);
            }
        }
        printer
    }

    fn with_descriptions(&self, mut sample: Sample) -> Result<Sample, Error> {
        for name in &self.described {
            sample
                .add_description(self.generator, name)
                .or_else(|error| self.describe.excuse(self.generator, error))?;
        }
        Ok(sample)
    }

    pub fn for_file(self) -> Self {
        Printer { is_terminal: false, ..self }
    }

    pub fn stdout(&self) -> Box<dyn Write> {
        stdout(self.format == Format::Pretty)
    }

    pub fn opening(&self) -> Vec<u8> {
        match self.format {
            Format::Json => b"[".to_vec(),
            Format::Csv => table::header(self.generator.model(), &self.described),
            Format::Svg => self.sheet.opening(self.generator, self.seed).into_bytes(),
            _ => Vec::new(),
        }
    }

    /// Only a drawing or a description can fail, through a mistake in the pack.
    pub fn sample(&self, sample: &Sample, out: &mut Vec<u8>) -> Result<(), Error> {
        if self.described.is_empty() {
            self.write(sample, out)
        } else {
            self.write(&self.with_descriptions(sample.clone())?, out)
        }
    }

    fn write(&self, sample: &Sample, out: &mut Vec<u8>) -> Result<(), Error> {
        let among = |matches: &[u64]| matches.partition_point(|&index| index < sample.index()) as u64;
        let place = self.matches.map_or(sample.index() - self.indices.from, among);
        match self.format {
            Format::Pretty => {
                out.extend((place > 0).then_some(b'\n'));
                out.extend(pretty::sample(sample).as_bytes());
            }
            Format::Json => {
                out.extend(if place == 0 { &b"\n"[..] } else { b",\n" });
                sample.write_json(out);
            }
            Format::Csv => table::row(sample, out),
            Format::Svg => out.extend(self.sheet.cell(self.generator, sample, place)?.as_bytes()),
            Format::Jsonl => sample.write_json(out),
            Format::Text => text(sample, self.has_text, self.is_terminal, out),
        }
        if matches!(self.format, Format::Jsonl | Format::Text) {
            out.push(b'\n');
        }
        Ok(())
    }

    pub fn closing(&self) -> &'static [u8] {
        match self.format {
            Format::Json => b"\n]\n",
            Format::Svg => ContactSheet::CLOSING.as_bytes(),
            _ => b"",
        }
    }
}

/// What `--format text` prints of a sample, less its line end.
fn text(sample: &Sample, has_text: bool, is_terminal: bool, out: &mut Vec<u8>) {
    if sample.descriptions().next().is_some() {
        out.extend(descriptions::plain(sample.descriptions(), is_terminal).as_bytes());
    } else if !has_text {
        out.extend(sample.parts().map(|part| part.name()).collect::<Vec<_>>().join(" ").as_bytes());
    } else if is_terminal {
        out.extend(printable(sample.text()).as_bytes());
    } else {
        out.extend_from_slice(sample.text_bytes());
    }
}
