//! The report's charts, as inline SVG that takes its colours from the page.

use super::markup::text;
use super::words;
use rulesmith_analysis::figures::{amount, grouped, percent};
use rulesmith_analysis::stats::Share;
use rulesmith_analysis::survey::{Plot, PlotAxis, Spread};

pub(super) fn label(x: f64, y: f64, anchor: &str, words: &str) -> String {
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\">{}</text>", text(words))
}

/// A filled box, with words for the pointer to show.
fn block([x, y, width, height]: [f64; 4], opacity: f64, hint: &str) -> String {
    format!(
        "<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" opacity=\"{opacity:.2}\"><title>{}</title></rect>\n",
        text(hint)
    )
}

pub(super) fn svg([width, height]: [f64; 2], about: &str, marks: &str) -> String {
    format!("<svg viewBox=\"0 0 {width} {height}\" role=\"img\" aria-label=\"{}\">\n{marks}</svg>", text(about))
}

pub(super) fn histogram(name: &str, spread: &Spread) -> String {
    const WIDTH: f64 = 300.0;
    const BASE: f64 = 96.0;
    const TALLEST: f64 = 80.0;
    let fullest = spread.bins.iter().map(|bin| bin.share.hits).max().unwrap_or(1);
    let step = WIDTH / spread.bins.len() as f64;
    let width = (step * 0.86).min(44.0);
    // As many labels as fit, at about seven units a character.
    let longest = spread.bins.iter().map(|bin| amount(bin.from).len()).max().unwrap_or(1);
    let every = ((longest as f64 * 6.5 + if spread.is_exact { 2.0 } else { 16.0 }) / step).ceil() as usize;
    let mut marks = format!("<line x2=\"{WIDTH}\" y1=\"{BASE}\" y2=\"{BASE}\"/>");
    let peak = spread.bins.iter().position(|bin| bin.share.hits == fullest);
    for (place, bin) in spread.bins.iter().enumerate() {
        let (middle, share) = ((place as f64 + 0.5) * step, percent(bin.share.value()));
        if bin.share.hits > 0 {
            let height = (bin.share.hits as f64 / fullest as f64 * TALLEST).max(1.0);
            let hint = format!("{}: {share} ({})", words::bin(bin), words::interval(bin.share));
            marks += &block([middle - width / 2.0, BASE - height, width, height], 1.0, &hint);
            if step >= 40.0 || peak == Some(place) {
                marks += &label(middle.clamp(18.0, WIDTH - 18.0), BASE - height - 4.0, "middle", &share);
            }
        }
        if place % every == 0 {
            let at = if bin.from == bin.to { middle } else { middle - step / 2.0 };
            marks += &label(at, BASE + 14.0, "middle", &amount(bin.from));
        }
    }
    svg([WIDTH, BASE + 18.0], &format!("{name}, from {} to {}", amount(spread.min), amount(spread.max)), &marks)
}

/// One axis of the plot, laid from `start` in steps that may be negative.
struct Scale<'a> {
    axis: &'a PlotAxis,
    start: f64,
    step: f64,
}

impl<'a> Scale<'a> {
    fn new(axis: &'a PlotAxis, start: f64, end: f64) -> Self {
        Scale { axis, start, step: (end - start) / (axis.edges.len() - 1) as f64 }
    }

    fn at(&self, place: u64) -> f64 {
        self.start + self.step * place as f64
    }

    /// The values in a cell.
    fn described(&self, place: u64) -> String {
        let (from, to) = (self.axis.edges[place as usize], self.axis.edges[place as usize + 1]);
        format!("{} {}", self.axis.name, words::span(from, if self.axis.is_whole { to - 1.0 } else { to }))
    }

    /// Places and their labels. A cell of one whole number is labelled in its middle.
    fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let edges = &self.axis.edges;
        let is_unit = self.axis.is_whole && edges[1] - edges[0] == 1.0;
        let (count, shift) = if is_unit { (edges.len() - 1, self.step / 2.0) } else { (edges.len(), 0.0) };
        let places = (0..count).step_by(count.div_ceil(if is_unit { 16 } else { 9 }));
        places.map(move |place| (self.at(place as u64) + shift, amount(edges[place])))
    }
}

/// A heat map. Its shades follow the logarithm of the count, so that rare corners show.
pub(super) fn plot(plot: &Plot, samples: u64) -> String {
    let (left, right, top, bottom) = (76.0, 760.0, 10.0, 350.0);
    let (across, up) = (Scale::new(&plot.x, left, right), Scale::new(&plot.y, bottom, top));
    let fullest = plot.cells.iter().map(|cell| cell[2]).max().unwrap_or(1);
    let shade = |count: u64| if fullest == 1 { 1.0 } else { 0.12 + 0.88 * (count as f64).ln() / (fullest as f64).ln() };
    let share = |hits| percent(Share { hits, of: samples }.value());
    let mut marks = format!("<path d=\"M{left} {top}V{bottom}H{right}\"/>");
    for &[column, row, count] in &plot.cells {
        let hint =
            format!("{}, {}: {} ({})", across.described(column), up.described(row), grouped(count), share(count));
        let area = [across.at(column) + 0.5, up.at(row + 1) + 0.5, across.step - 1.0, -up.step - 1.0];
        marks += &block(area, shade(count), &hint);
    }
    marks.extend(across.ticks().map(|(x, words)| label(x, bottom + 16.0, "middle", &words)));
    marks.extend(up.ticks().map(|(y, words)| label(left - 8.0, y + 4.0, "end", &words)));
    let names = label((left + right) / 2.0, bottom + 38.0, "middle", &plot.x.name);
    let turned = label(-(top + bottom) / 2.0, 16.0, "middle", &plot.y.name);
    marks += &format!("<g class=\"name\">{names}<g transform=\"rotate(-90)\">{turned}</g></g>");

    let mut keys: Vec<u64> =
        (0..=4).rev().map(|step| (fullest as f64).powf(f64::from(step) / 4.0).round() as u64).collect();
    keys.dedup();
    marks += &label(right + 24.0, top + 10.0, "start", "of samples");
    for (y, count) in (0..).map(|row| top + 20.0 + 22.0 * f64::from(row)).zip(keys) {
        marks += &block([right + 24.0, y, 18.0, 18.0], shade(count), &grouped(count));
        marks += &label(right + 50.0, y + 13.0, "start", &share(count));
    }
    svg([880.0, bottom + 46.0], &format!("{} against {}", plot.y.name, plot.x.name), &marks)
}
