//! Standard output for data, which a person may be reading on a terminal.

use rulesmith_base::wording::is_unprintable;
use std::io::{self, IsTerminal, Write};

/// A pipe or a file gets the bytes as they are. A terminal gets what it would act on, such as U+009B, as
/// JSON's `\u009b`, which leaves the value of a JSON string the same.
pub(crate) fn data_stdout() -> Box<dyn Write> {
    let out = io::stdout().lock();
    if out.is_terminal() { Box::new(Escaping { out, pending: Vec::new() }) } else { Box::new(out) }
}

struct Escaping<W> {
    out: W,
    /// The start of a character that one write ended within.
    pending: Vec<u8>,
}

impl<W: Write> Write for Escaping<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.pending.extend(bytes);
        let unfinished = self.pending.utf8_chunks().last().map_or(0, |chunk| chunk.invalid().len());
        let rest = self.pending.split_off(self.pending.len() - unfinished);
        let mut shown = String::with_capacity(self.pending.len());
        for c in String::from_utf8_lossy(&self.pending).chars() {
            if is_unprintable(c) { shown += &format!("\\u{:04x}", u32::from(c)) } else { shown.push(c) }
        }
        self.pending = rest;
        self.out.write_all(shown.as_bytes())?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
