//! Writes SVG with presentation attributes alone, and no ids, so that it can be set inline in any page.

use super::geometry::{Path, Point};
use rulesmith_base::wording::printable;
use rulesmith_runtime::Value;
use std::fmt::Write;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

pub(super) const INK: u32 = 0x26_22_1d;
pub(super) const FAINT: u32 = 0x6b_63_58;
pub(super) const PAPER: u32 = 0xfb_f8_f1;
/// The mean width of a letter, as a share of the font's size.
pub(super) const LETTER: f64 = 0.52;

#[derive(Default)]
pub(super) struct Svg(pub String);

impl Svg {
    pub fn write(&mut self, markup: std::fmt::Arguments) {
        self.0.write_fmt(markup).expect("a string takes any text");
    }

    /// Opens a document that is shown `zoom` times as large as its own units.
    pub fn open(&mut self, width: f64, height: f64, zoom: f64, title: &str) {
        let (shown_width, shown_height, title) = (width * zoom, height * zoom, escaped(title));
        self.write(format_args!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" width=\"{shown_width}\" \
             height=\"{shown_height}\" role=\"img\" font-family=\"Georgia, 'Times New Roman', serif\" \
             stroke-linejoin=\"round\" stroke-linecap=\"round\" fill-rule=\"evenodd\"><title>{title}</title>\
             <rect width=\"{width}\" height=\"{height}\" fill=\"#{PAPER:06x}\"/>\n"
        ));
    }

    /// `more` is further attributes, each after a space.
    pub fn text(&mut self, at: Point, size: f64, colour: u32, more: &str, text: &str) {
        if text.is_empty() {
            return;
        }
        let (Point { x, y }, text) = (at, escaped(text));
        self.write(format_args!(
            r##"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}" fill="#{colour:06x}"{more}>{text}</text>"##
        ));
    }

    pub fn rectangle(&mut self, at: Point, size: Point, radius: f64, fill: u32) {
        self.write(format_args!(
            "<rect x=\"{:.1}\" y=\"{:.1}\" width=\"{:.1}\" height=\"{:.1}\" rx=\"{radius}\" fill=\"#{fill:06x}\" \
             stroke=\"#{INK:06x}\" stroke-width=\".5\"/>",
            at.x, at.y, size.x, size.y
        ));
    }

    /// A filled shape or bare lines; a pen of 0 leaves no outline.
    pub fn path(&mut self, data: &str, fill: Option<u32>, (ink, pen): (u32, f64)) {
        if data.is_empty() || (fill.is_none() && pen <= 0.0) {
            return;
        }
        let fill = fill.map_or("none".to_owned(), |fill| format!("#{fill:06x}"));
        self.write(format_args!(r#"<path d="{data}" fill="{fill}""#));
        if pen > 0.0 {
            self.write(format_args!(r##" stroke="#{ink:06x}" stroke-width="{pen:.2}""##));
        }
        self.0.push_str("/>");
    }
}

/// Path data in relative steps of a tenth, less the points that would make no difference.
pub(super) fn path_data<'a>(paths: impl IntoIterator<Item = &'a Path>) -> String {
    let (mut data, mut pen) = (String::new(), (0, 0));
    for path in paths {
        let kept = simplified(&path.0);
        for (place, at) in kept.iter().enumerate() {
            let next = ((at.x * 10.0).round() as i32, (at.y * 10.0).round() as i32);
            data.extend(["m", "l"].get(place).copied());
            for step in [i64::from(next.0) - i64::from(pen.0), i64::from(next.1) - i64::from(pen.1)] {
                push_tenths(&mut data, step);
            }
            pen = next;
        }
        if kept.len() == 1 {
            data.push_str("h0");
        }
    }
    data
}

fn push_tenths(data: &mut String, tenths: i64) {
    let (whole, tenth) = (tenths.abs() / 10, tenths.abs() % 10);
    if tenths < 0 {
        data.push('-');
    } else if data.ends_with(|c: char| c.is_ascii_digit()) {
        data.push(' ');
    }
    if whole > 0 || tenth == 0 {
        data.push_str(itoa::Buffer::new().format(whole));
    }
    if tenth > 0 {
        data.extend(['.', char::from(b'0' + tenth as u8)]);
    }
}

fn simplified(points: &[Point]) -> Vec<Point> {
    const UNSEEN: f64 = 0.06;
    const LONGEST_RUN: usize = 24;
    let (mut kept, mut anchor) = (Vec::from_iter(points.first().copied()), 0);
    for next in 2..points.len() {
        let strays = |&at: &Point| (at - at.nearest_between(points[anchor], points[next])).length() > UNSEEN;
        if next - anchor > LONGEST_RUN || points[anchor + 1..next].iter().any(strays) {
            anchor = next - 1;
            kept.push(points[anchor]);
        }
    }
    kept.extend(points.last().filter(|_| points.len() > 1));
    kept
}

fn escaped(text: &str) -> String {
    // XML has no way to write the last two characters of the basic plane.
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// A value for a caption, with a number to two places.
pub(super) fn shown(value: Value) -> String {
    match value {
        Value::Number(number) if (0.01..1e12).contains(&number.abs()) => ((number * 100.0).round() / 100.0).to_string(),
        _ => value.to_string(),
    }
}

/// The start of a text that fits in so many columns, and the rest.
pub(super) fn split_at_column(text: &str, columns: usize) -> (&str, &str) {
    let mut used = 0;
    let overflows = |(at, letter): &(usize, &str)| {
        used += letter.width().max(1);
        used > columns && *at > 0
    };
    text.split_at(text.grapheme_indices(true).find(overflows).map_or(text.len(), |(at, _)| at))
}

/// A text cut short to fit a width.
pub(super) fn fitted(text: &str, width: f64, size: f64) -> String {
    let columns = (width / (size * LETTER)) as usize;
    match split_at_column(text, columns) {
        (whole, "") => whole.to_owned(),
        _ => format!("{}…", split_at_column(text, columns.saturating_sub(1)).0.trim_end()),
    }
}
