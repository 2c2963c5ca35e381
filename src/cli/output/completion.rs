//! The formats in which completions are written.

use super::pretty;
use crate::cli::style::{BAD, DIM, GOOD, WARNING, paint};
use rulesmith_base::wording::{excerpt, printable};
use rulesmith_complete::{Completion, Status};
use std::io::{IsTerminal, Write};
use unicode_width::UnicodeWidthStr;

/// The writing is broken into lines of about this many columns.
const WIDTH: usize = 96;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// The writing with its findings, and a tree in which written parts are marked
    #[default]
    Pretty,
    /// One JSON object a line
    Jsonl,
    /// The descriptions asked for; else the text, or the names of the parts if there is none
    Text,
}

impl Format {
    pub fn stdout(self) -> Box<dyn Write> {
        super::stdout(self == Format::Pretty)
    }

    pub fn write(self, completion: &Completion, out: &mut Vec<u8>) {
        match self {
            Format::Pretty => out.extend(pretty(completion).as_bytes()),
            Format::Text => {
                let sample = completion.sample();
                super::text(sample, !sample.text().is_empty(), std::io::stdout().is_terminal(), out);
                out.push(b'\n');
            }
            Format::Jsonl => {
                completion.write_json(out);
                out.push(b'\n');
            }
        }
    }
}

pub(crate) fn pretty(completion: &Completion) -> String {
    let style = match completion.status() {
        Status::Compiled => GOOD,
        Status::Degraded => WARNING,
        Status::Random if completion.findings().is_empty() => DIM,
        _ => BAD,
    };
    let (sample, status) = (completion.sample(), paint(style, completion.status()));
    format!(
        "{} {} {status}\n{}{}",
        pretty::heading(sample),
        paint(DIM, "·"),
        writing(completion),
        pretty::content(sample, true)
    )
}

/// The writing, with each finding under its entry.
fn writing(completion: &Completion) -> String {
    let (mut out, mut line, mut marks, mut column) = (String::new(), String::new(), String::new(), 0);
    let (parts, joins) = (completion.sample().parts(), completion.sample().joins());
    let placed: Vec<usize> =
        parts.filter_map(|part| part.written()).chain(joins.filter_map(|join| join.written())).collect();
    let mut findings = completion.findings().iter().peekable();
    for (position, entry) in completion.writing().iter().enumerate() {
        let shown = printable(&excerpt(entry)).replace(['\n', '\t'], " ");
        if column > 0 && column + shown.width() > WIDTH {
            out += &format!(" {line}\n{marks}");
            (line, marks, column) = (String::new(), String::new(), 0);
        }
        let finding = findings.next_if(|finding| finding.position() == Some(position));
        if let Some(finding) = finding {
            let carets = paint(BAD, format_args!("{} {}:", "^".repeat(shown.width().max(1)), finding.kind()));
            marks += &format!("  {:column$}{carets} {}\n", "", printable(finding.message()));
        }
        let style = match finding {
            None if placed.contains(&position) => GOOD,
            None if completion.findings().iter().all(|finding| finding.position().is_some()) => DIM,
            _ => BAD,
        };
        line += &format!(" {}", paint(style, &shown));
        column += shown.width() + 1;
    }
    if column > 0 {
        out += &format!(" {line}\n{marks}");
    }
    for finding in findings {
        out += &format!("  {} {}\n", paint(BAD, format_args!("{}:", finding.kind())), printable(finding.message()));
    }
    if out.is_empty() { out } else { out + "\n" }
}
