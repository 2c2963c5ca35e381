//! Between bytes and the page's places, which count UTF-16 units and take any line end as one.

pub struct Units<'a> {
    text: &'a str,
    /// The bytes and the units up to the end of each character for which they differ.
    steps: Vec<(usize, usize)>,
}

impl<'a> Units<'a> {
    pub fn new(text: &'a str) -> Self {
        let (mut steps, mut units) = (vec![(0, 0)], 0);
        for (at, c) in text.char_indices() {
            let width = if text[at..].starts_with("\r\n") { 0 } else { c.len_utf16() };
            units += width;
            if width != c.len_utf8() {
                steps.push((at + c.len_utf8(), units));
            }
        }
        Units { text, steps }
    }

    pub fn at(&self, byte: usize) -> usize {
        let (bytes, units) = self.steps[self.steps.partition_point(|&(bytes, _)| bytes <= byte) - 1];
        units + byte - bytes
    }

    /// A place past the end, or inside a character or a line end, is moved back.
    pub fn byte(&self, unit: usize) -> usize {
        let (bytes, units) = self.steps[self.steps.partition_point(|&(_, units)| units <= unit) - 1];
        let byte = self.text.floor_char_boundary(bytes.saturating_add(unit - units));
        byte - usize::from(self.text[..byte].ends_with('\r') && self.text[byte..].starts_with('\n'))
    }
}
