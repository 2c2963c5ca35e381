//! The stretches of source that one report shows.
//!
//! miette panics on a label far along a line, slows down with a label's offset, passes control
//! characters through, and knows one file. So it sees only short, cleaned windows, laid end to
//! end, each of which knows the file and the line that it came from.

use super::legible;
use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};
use rulesmith_base::diagnostic::{Diagnostic, Label};
use rulesmith_base::source::Source;
use rulesmith_base::wording::printable;
use std::ops::Range;

/// A line of more characters than this is cut down to what is around a label.
const WIDEST: usize = 160;
const KEPT_BEFORE: usize = 40;
const KEPT_AFTER: usize = 70;
const MOST_LABELS: usize = 12;

#[derive(Debug, Default)]
pub(super) struct Windows {
    text: String,
    windows: Vec<Window>,
    /// Their spans point into `text`.
    pub labels: Vec<LabeledSpan>,
}

#[derive(Debug)]
struct Window {
    /// Its stretch of [`Windows::text`].
    range: Range<usize>,
    file: String,
    /// Counted from 0.
    first_line: usize,
    /// The line and column of its most important label, counted from 1.
    heading: (usize, usize),
}

/// Bytes of one source, and the places in the diagnostic's labels of those that start in them.
struct Stretch {
    file: u32,
    bytes: Range<usize>,
    labels: Vec<usize>,
}

impl Windows {
    pub fn of(diagnostic: &Diagnostic) -> Windows {
        let (sources, labels) = (&diagnostic.sources().0, &diagnostic.labels());
        let mut places: Vec<usize> = (0..labels.len().min(MOST_LABELS)).collect();
        places.retain(|&place| (labels[place].span.file as usize) < sources.len());
        places.sort_by_key(|&place| labels[place].span);

        let mut stretches: Vec<Stretch> = Vec::new();
        for place in places {
            let span = labels[place].span;
            let source = &sources[span.file as usize];
            let at = source.text.floor_char_boundary(span.start as usize);
            let bytes = around(source, at);
            match stretches.last_mut().filter(|last| last.file == span.file) {
                Some(last) if at < last.bytes.end || last.bytes == bytes => last.labels.push(place),
                Some(last) if are_neighbours(source, &last.bytes, &bytes) => {
                    last.bytes.end = bytes.end;
                    last.labels.push(place);
                }
                _ => stretches.push(Stretch { file: span.file, bytes, labels: vec![place] }),
            }
        }
        stretches.sort_by_key(|stretch| stretch.labels.iter().min().copied());

        let mut windows = Windows::default();
        stretches.iter().for_each(|stretch| windows.add(&sources[stretch.file as usize], stretch, labels));
        windows
    }

    fn add(&mut self, source: &Source, stretch: &Stretch, labels: &[Label]) {
        let (bytes, start) = (&stretch.bytes, self.text.len());
        let line_around = |at: usize| source.line_range(source.line_of(at));
        let clean_up_to = |end: usize| cleaned(&source.text[bytes.start..end]);
        if bytes.start > line_around(bytes.start).start {
            self.text.push('…');
        }
        let origin = self.text.len();
        self.text += &clean_up_to(bytes.end);
        if bytes.end < line_around(bytes.end).end {
            self.text.push('…');
        } else if stretch.labels.iter().any(|&place| labels[place].span.start as usize >= bytes.end) {
            // A label at the very end needs something to point at.
            self.text.push(' ');
        }
        self.text.push('\n');

        let foremost = stretch.labels.iter().min().copied().unwrap_or(0);
        for &place in &stretch.labels {
            let Label { span, text } = &labels[place];
            let from = source.text.floor_char_boundary(span.start as usize).clamp(bytes.start, bytes.end);
            // Of a span that runs over several lines, the first says enough.
            let to = source.text.floor_char_boundary(span.end as usize).min(line_around(from).end).min(bytes.end);
            let [from, to] = [from, to.max(from)].map(|at| origin + clean_up_to(at).len());
            let (text, span) = (Some(legible(text)).filter(|text| !text.is_empty()), from..to);
            let span = if span.is_empty() { from..self.text.ceil_char_boundary(from + 1) } else { span };
            let new = if place == foremost { LabeledSpan::new_primary_with_span } else { LabeledSpan::new_with_span };
            self.labels.push(new(text, span));
        }
        self.windows.push(Window {
            range: start..self.text.len(),
            file: legible(&source.name),
            first_line: source.line_of(bytes.start),
            heading: source.position(labels[foremost].span.start as usize),
        });
    }
}

fn cleaned(text: &str) -> String {
    printable(&text.replace("\r\n", "\n").replace('\r', "\n")).into_owned()
}

fn is_short(source: &Source, line: usize) -> bool {
    source.text[source.line_range(line)].chars().nth(WIDEST).is_none()
}

/// The line that holds `at`, or the part of a long one that is near it.
fn around(source: &Source, at: usize) -> Range<usize> {
    let number = source.line_of(at);
    let line = source.line_range(number);
    if is_short(source, number) {
        return line;
    }
    let at = at.min(line.end);
    let before: usize = source.text[line.start..at].chars().rev().take(KEPT_BEFORE).map(char::len_utf8).sum();
    let after: usize = source.text[at..line.end].chars().take(KEPT_AFTER).map(char::len_utf8).sum();
    at - before..at + after
}

/// Whether two stretches are whole lines, close enough to be shown with those between them.
fn are_neighbours(source: &Source, above: &Range<usize>, below: &Range<usize>) -> bool {
    let (first, last) = (source.line_of(above.end), source.line_of(below.start));
    last <= first + 3 && (first..=last).all(|line| is_short(source, line))
}

impl SourceCode for Windows {
    /// miette asks with no context lines for a heading, and joins two labels unless this fails.
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        lines_before: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let holds = |range: &Range<usize>| range.contains(&span.offset()) && span.offset() + span.len() <= range.end;
        let window = self.windows.iter().find(|window| holds(&window.range)).ok_or(MietteError::OutOfBounds)?;
        let (line, column) =
            if lines_before == 0 { (window.heading.0 - 1, window.heading.1 - 1) } else { (window.first_line, 0) };
        let (name, text) = (window.file.clone(), &self.text[window.range.clone()]);
        let (span, lines) = (window.range.clone().into(), text.lines().count());
        Ok(Box::new(MietteSpanContents::new_named(name, text.as_bytes(), span, line, column, lines)))
    }
}
