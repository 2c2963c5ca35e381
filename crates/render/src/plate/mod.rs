//! Samples as SVG, in the manner of the plates of an excavation report. docs/drawing.md describes
//! the `draw` declarations that say how things look.

mod assemble;
mod caption;
mod card;
mod contact;
mod figure;
mod geometry;
mod ink;
mod mark;
mod region;
mod run;
mod site;
mod sketch;
mod svg;
mod warp;

use geometry::{Bounds, Point, point};
use rulesmith_base::Error;
use rulesmith_model::drawing::{Key, Subject, Verb};
use rulesmith_runtime::{Generator, Sample, Seed};
use run::{Occasion, Rendered, Runner};
use svg::{FAINT, INK, Svg, fitted};

/// The size of one sample's plate.
const CELL: Point = point(240.0, 270.0);
const OBJECT: Bounds = Bounds { low: point(18.0, 12.0), high: point(222.0, 226.0) };
const CARD: Bounds = Bounds { low: point(10.0, 10.0), high: point(230.0, 228.0) };
const HEADING: f64 = 46.0;
const MARGIN: f64 = 12.0;

/// A sample's drawing as a whole SVG document, 240 by 270 units.
pub fn svg(generator: &Generator, sample: &Sample) -> Result<String, Error> {
    if !generator.has_drawn(sample) {
        return Err(Error::usage("this sample comes from another generator").with_help("ask the one that made it"));
    }
    let mut svg = Svg::default();
    svg.open(CELL.x, CELL.y, 2.0, &format!("Sample {} of seed {}", sample.index(), sample.seed()));
    cell(&mut svg, generator, sample)?;
    Ok(svg.0 + ContactSheet::CLOSING)
}

/// A contact sheet, written a sample at a time so that its length costs no memory.
#[derive(Clone, Copy)]
pub struct ContactSheet {
    count: u64,
    columns: u64,
    /// The room under each plate for its descriptions.
    lines: usize,
}

impl ContactSheet {
    pub const CLOSING: &str = "</svg>\n";

    pub fn new(count: u64) -> Self {
        let wide = ((count as f64 * 1.5).sqrt().ceil() as u64).clamp(1, 10);
        // The narrowest that needs no more rows leaves the fewest gaps in the last.
        ContactSheet { count, columns: count.div_ceil(count.div_ceil(wide).max(1)).max(1), lines: 0 }
    }

    /// Leaves room under each plate for descriptions as long as this sample's. Longer ones are cut short.
    pub fn make_room_for(&mut self, sample: &Sample) {
        self.lines = self.lines.max(ContactSheet::caption(sample).len().min(caption::MOST_LINES));
    }

    fn caption(sample: &Sample) -> Vec<(usize, &str)> {
        caption::lines(sample.descriptions().map(|(_, text)| text), OBJECT.size().x)
    }

    fn row_height(&self) -> f64 {
        CELL.y + (caption::LINE * self.lines as f64).ceil()
    }

    pub fn opening(&self, generator: &Generator, seed: &Seed) -> String {
        let (model, setting) = (generator.model(), generator.setting());
        let culture = setting.culture.map(|culture| &model.cultures[culture]);
        let phase = culture.zip(setting.phase).map(|(culture, phase)| &culture.phases[phase].name);
        let names = culture.map(|culture| &culture.name).into_iter().chain(phase).cloned();
        let title = names.chain([format!("seed {seed}")]).collect::<Vec<_>>().join(" · ");

        let width = CELL.x * self.columns as f64 + 2.0 * MARGIN;
        let height = HEADING + self.row_height() * self.count.div_ceil(self.columns) as f64 + MARGIN;
        let (mut svg, inset) = (Svg::default(), MARGIN + CARD.low.x);
        let (zoom, size) = if self.columns == 1 { (2.0, 10.0) } else { (1.0, 16.0) };
        svg.open(width, height, zoom, &title);
        svg.text(point(inset, 30.0), size, INK, "", &fitted(&title, width - 2.0 * inset, size));
        svg.path(&format!("M{inset} 39H{}", width - inset), None, (INK, 0.6));
        svg.0 + "\n"
    }

    /// The sample that stands `place`th on the sheet.
    pub fn cell(&self, generator: &Generator, sample: &Sample, place: u64) -> Result<String, Error> {
        let (column, row) = ((place % self.columns) as f64, (place / self.columns) as f64);
        let mut svg = Svg::default();
        svg.write(format_args!(
            r#"<g transform="translate({} {})">"#,
            MARGIN + CELL.x * column,
            HEADING + self.row_height() * row
        ));
        cell(&mut svg, generator, sample)?;
        caption::write(&mut svg, ContactSheet::caption(sample), point(OBJECT.low.x, CELL.y), self.lines);
        Ok(svg.0 + "</g>\n")
    }
}

fn cell(svg: &mut Svg, generator: &Generator, sample: &Sample) -> Result<(), Error> {
    compose(svg, &mut Runner::new(generator, sample)).map_err(|mut report| {
        report.append(&format!(", in drawing sample {} of seed `{}`", sample.index(), sample.seed()));
        generator.pack().fault(report)
    })
}

fn compose(svg: &mut Svg, runner: &mut Runner) -> Rendered<()> {
    let sample = runner.sample;
    let (mut phrases, mut unit) = (Vec::new(), String::new());
    let first = Occasion { part: sample.parts().next().map(|part| part.id()), ..Occasion::default() };
    runner.run(Subject::Sample, first, &mut |runner, call| {
        let stated = runner.text(&call, Key::Unit);
        match (call.command.verb, runner.text(&call, Key::Value)) {
            (Verb::Scale, _) => unit = stated.unwrap_or_default(),
            (_, Some(value)) => phrases.push(stated.map_or(value.clone(), |unit| format!("{value} {unit}"))),
            (_, None) => {}
        }
        Ok(())
    })?;
    let scale = ink::object(svg, &assemble::assemble(runner)?, OBJECT);
    let (room, baseline) = (if scale.is_some() { OBJECT } else { CARD }, 243.0);
    match scale {
        Some(scale) => ink::scale_bar(svg, point(room.high.x, baseline), scale, &unit),
        None => card::card(svg, sample, room),
    }
    // Where other parts are drawn, a diagram comes as a surprise.
    let has_drawings = || runner.model.drawings.keys().any(|subject| matches!(subject, Subject::Part(_)));
    if let Some(form) = assemble::undrawn_form(runner).filter(|_| has_drawings()) {
        phrases.insert(0, format!("no drawing of {form}"));
    }
    if runner.drawing(Subject::Sample).is_none() {
        phrases.extend(scale.and(sample.text().lines().next()).map(str::to_owned));
        let facts = sample.facts().chain(sample.mechanical()).take(12);
        phrases.extend(facts.map(|(name, value)| format!("{name} {}", svg::shown(value))));
    }
    svg.text(point(room.low.x, baseline), 11.0, INK, r#" font-weight="bold""#, &sample.index().to_string());
    if !phrases.is_empty() {
        let caption = fitted(&phrases.join(" · "), CELL.x - room.low.x, 8.0);
        svg.text(point(room.low.x, baseline + 13.0), 8.0, FAINT, r#" font-style="italic""#, &caption);
    }
    Ok(())
}
