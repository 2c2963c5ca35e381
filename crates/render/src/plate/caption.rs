//! A sample's descriptions, set under its plate on a sheet.

use super::card::wrapped;
use super::geometry::Point;
use super::svg::{FAINT, INK, LETTER, Svg};

const SIZE: f64 = 8.0;
pub(super) const LINE: f64 = 1.35 * SIZE;
/// More would dwarf the plate.
pub(super) const MOST_LINES: usize = 40;

/// The lines of some texts at a width, each with the place of its text. It stops past [`MOST_LINES`].
pub(super) fn lines<'a>(texts: impl Iterator<Item = &'a str>, width: f64) -> Vec<(usize, &'a str)> {
    let columns = (width / (SIZE * LETTER)) as usize;
    let lines = texts
        .enumerate()
        .flat_map(|(place, text)| wrapped(text, columns, MOST_LINES + 1).into_iter().map(move |line| (place, line)));
    lines.take(MOST_LINES + 1).collect()
}

/// Sets as many as there is room for, and marks a cut. Every second text is in italics.
pub(super) fn write(svg: &mut Svg, mut lines: Vec<(usize, &str)>, corner: Point, room: usize) {
    if lines.len() > room {
        lines.truncate(room);
        lines.last_mut().into_iter().for_each(|last| last.1 = "…");
    }
    for (row, (place, line)) in lines.into_iter().enumerate() {
        let (colour, style) = if place % 2 == 0 { (INK, "") } else { (FAINT, r#" font-style="italic""#) };
        let indent = (line.len() - line.trim_start_matches(' ').len()) as f64 * SIZE * LETTER;
        svg.text(
            Point { x: corner.x + indent, y: corner.y + LINE * row as f64 },
            SIZE,
            colour,
            style,
            line.trim_start_matches(' '),
        );
    }
}
