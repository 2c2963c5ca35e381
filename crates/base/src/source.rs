//! Source files and places in them.

use std::ops::Range;

/// A stretch of one source file, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    /// The file's place in the pack's list of sources.
    pub file: u32,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(file: u32, range: Range<usize>) -> Self {
        Span { file, start: range.start as u32, end: range.end as u32 }
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { end: last.end, ..self }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// One file's text, with its lines indexed once.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    /// What reports call the file.
    pub name: String,
    /// The text, less any byte order mark.
    pub text: String,
    /// Where the bytes stopped being UTF-8, if they did. `text` is then what came before.
    pub invalid_at: Option<usize>,
    /// Whether the bytes begin as those of a UTF-16 file do.
    pub is_utf16: bool,
    /// Whether it is a table's file, and so holds no rules.
    pub is_table: bool,
    /// The paths in its declarations of tables whose files couldn't be had.
    pub refused: Vec<(String, Refusal)>,
    line_starts: Vec<u32>,
}

/// Why a file couldn't be had.
#[derive(Clone, Debug, PartialEq)]
pub struct Refusal {
    /// It follows the file's name.
    pub why: String,
    pub help: String,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let mut text = text.into();
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        Source::verbatim(name.into(), text)
    }

    /// For text that has lost its byte order mark already.
    pub fn verbatim(name: String, text: String) -> Self {
        let bytes = text.as_bytes();
        let breaks = (0..bytes.len()).filter(|&at| ends_line(bytes, at)).map(|at| at as u32 + 1);
        let line_starts = std::iter::once(0).chain(breaks).collect();
        Source { name, text, invalid_at: None, is_utf16: false, is_table: false, refused: Vec::new(), line_starts }
    }

    /// Bytes that aren't UTF-8 still make a source, so that compiling reports them in place.
    pub fn from_bytes(name: impl Into<String>, bytes: &[u8]) -> Self {
        let chunk = bytes.utf8_chunks().next();
        let mut source = Source::new(name, chunk.as_ref().map_or("", |chunk| chunk.valid()));
        if chunk.is_some_and(|chunk| !chunk.invalid().is_empty()) {
            source.invalid_at = Some(source.text.len());
        }
        source.is_utf16 = matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [0, 1..=255, ..] | [1..=255, 0, ..]);
        source
    }

    /// The same file after an edit.
    pub fn with_text(&self, text: String) -> Self {
        Source { is_table: self.is_table, refused: self.refused.clone(), ..Source::new(&self.name, text) }
    }

    /// The line that holds `offset`, counted from 0.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start as usize <= offset) - 1
    }

    /// The bytes of a line, without its line end.
    pub fn line_range(&self, line: usize) -> Range<usize> {
        let start_of = |line: usize| self.line_starts.get(line).map_or(self.text.len(), |&at| at as usize);
        let start = start_of(line);
        start..start + self.text[start..start_of(line + 1)].trim_end_matches(['\r', '\n']).len()
    }

    /// Line and column of `offset`, in characters and counted from 1.
    pub fn position(&self, offset: usize) -> (usize, usize) {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.line_of(offset);
        (line + 1, self.text[self.line_starts[line] as usize..offset].chars().count() + 1)
    }
}

/// What reports call a file on disk: its path, with `/` on every system.
pub fn path_name(path: &std::path::Path) -> String {
    if cfg!(windows) { from_windows(&path.to_string_lossy()) } else { path.display().to_string() }
}

/// A resolved path starts with `\\?\`, which means nothing to people or to editors.
fn from_windows(path: &str) -> String {
    let path = path.replace('\\', "/");
    match path.strip_prefix("//?/") {
        Some(rest) => rest.strip_prefix("UNC/").map_or_else(|| rest.to_owned(), |share| format!("//{share}")),
        None => path,
    }
}

/// Whether the byte at `at` is the last of a line end: LF, CRLF or a lone CR.
pub fn ends_line(bytes: &[u8], at: usize) -> bool {
    bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'))
}

/// The files of one pack. A [`Span`]'s `file` is a place in this list.
#[derive(Clone, Debug, Default)]
pub struct Sources(pub std::sync::Arc<[Source]>);

impl Sources {
    pub fn file(&self, span: Span) -> &Source {
        &self.0[span.file as usize]
    }

    pub fn text(&self, span: Span) -> &str {
        &self.file(span).text[span.range()]
    }

    /// `file:line`, for a message that points at a place.
    pub fn locate(&self, span: Span) -> String {
        let file = self.file(span);
        format!("{}:{}", file.name, file.line_of(span.start as usize) + 1)
    }
}

#[cfg(test)]
mod tests {
    use crate::source::from_windows;

    #[test]
    fn a_windows_path_is_named_with_slashes_and_no_prefix() {
        let paths = [r"rules\a.rules", r"\\?\C:\game\a.rules", r"\\?\UNC\host\share\a.rules", r"\\host\share/a.rules"];
        let names = ["rules/a.rules", "C:/game/a.rules", "//host/share/a.rules", "//host/share/a.rules"];
        assert_eq!(paths.map(from_windows), names);
    }
}
