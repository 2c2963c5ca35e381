//! Between byte offsets and the protocol's positions, which count UTF-16 units.

use lsp_types::{Position, Range};
use rulesmith_base::source::ends_line;

pub(super) struct Positions {
    /// Each without its line end.
    lines: Vec<std::ops::Range<usize>>,
    /// The characters outside ASCII. With these, a place in a very long line needs no scan.
    wide: Vec<Wide>,
    /// Units that the editor counts before the text: a byte order mark.
    lead: usize,
}

struct Wide {
    start: usize,
    end: usize,
    /// The units from the start of the text to `end`.
    units: usize,
}

impl Positions {
    pub fn new(text: &str, after_mark: bool) -> Self {
        let (mut lines, mut wide, mut line_start, mut units) = (Vec::new(), Vec::new(), 0, 0);
        for (at, c) in text.char_indices() {
            units += c.len_utf16();
            if !c.is_ascii() {
                wide.push(Wide { start: at, end: at + c.len_utf8(), units });
            } else if ends_line(text.as_bytes(), at) {
                lines.push(line_start..at - usize::from(text[line_start..at].ends_with('\r')));
                line_start = at + 1;
            }
        }
        lines.push(line_start..text.len());
        Positions { lines, wide, lead: usize::from(after_mark) }
    }

    fn units_before(&self, offset: usize) -> usize {
        let before = &self.wide[..self.wide.partition_point(|wide| wide.end <= offset)];
        before.last().map_or(offset, |wide| wide.units + offset - wide.end)
    }

    fn lead_on(&self, line: usize) -> usize {
        if line == 0 { self.lead } else { 0 }
    }

    pub fn position(&self, offset: usize) -> Position {
        let line = self.lines.partition_point(|line| line.start <= offset) - 1;
        let bytes = &self.lines[line];
        let column = self.units_before(offset.min(bytes.end)) - self.units_before(bytes.start) + self.lead_on(line);
        Position::new(line as u32, column as u32)
    }

    pub fn range(&self, bytes: std::ops::Range<usize>) -> Range {
        Range::new(self.position(bytes.start), self.position(bytes.end))
    }

    /// A position past the end of its line or of the text, or inside a character, is moved back.
    pub fn offset(&self, position: Position) -> usize {
        let Some(line) = self.lines.get(position.line as usize) else {
            return self.lines[self.lines.len() - 1].end;
        };
        let column = (position.character as usize).saturating_sub(self.lead_on(position.line as usize));
        let units = self.units_before(line.start) + column.min(line.len());
        let (before, after) = self.wide.split_at(self.wide.partition_point(|wide| wide.units <= units));
        let offset = before.last().map_or(units, |wide| wide.end + units - wide.units);
        offset.min(after.first().map_or(line.end, |wide| wide.start)).min(line.end)
    }

    /// Never backwards.
    pub fn bytes(&self, range: Range) -> std::ops::Range<usize> {
        let (start, end) = (self.offset(range.start), self.offset(range.end));
        start.min(end)..start.max(end)
    }
}
