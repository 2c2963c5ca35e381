//! Several surveys as one page: curves along an input that is swept, and otherwise bars.

use super::charts::{label, svg};
use super::comparison::{Comparison, Section};
use super::markup::{card, text, write_document};
use crate::cli::contexts::Case;
use rulesmith_analysis::compare::Series;
use rulesmith_analysis::figures::amount;
use std::io::{self, Write};

/// Cards in a section, without `--all`.
pub(super) const CARDS: usize = 120;
/// As many as the style sheet has colours.
const COLOURS: usize = 6;

pub(super) fn write(out: &mut impl Write, title: &str, cases: &[Case], comparison: Comparison) -> io::Result<()> {
    let lines = lines(cases);
    let key = lines.iter().enumerate().filter(|_| lines.len() > 1).map(|(colour, line)| {
        format!(" <span class=\"key line{}\">{}</span>", colour % COLOURS, text(&cases[line[0]].family))
    });
    let key: String = key.collect();
    let chart = |series: Series| {
        let chart = if lines.is_empty() { bars(cases, &series) } else { curves(cases, &lines, &series) };
        card("", &text(&series.title()), &chart)
    };
    let circumstances = comparison.circumstances();
    let sections = comparison.sections().into_iter().map(|Section { heading, about, shown, omitted }| {
        let rest = (omitted > 0).then(|| format!(" {omitted} more need <code>--all</code>."));
        let about = format!("This is {about}, with 95% intervals.{}{key}", rest.unwrap_or_default());
        let cards = shown.into_iter().map(chart);
        (heading, about, ["<div class=\"grid\">\n".to_owned()].into_iter().chain(cards).chain(["</div>".to_owned()]))
    });
    write_document(out, title, &circumstances, sections.collect())
}

/// The places of the contexts that differ only in the swept number, in its order.
fn lines(cases: &[Case]) -> Vec<Vec<usize>> {
    let mut lines: Vec<Vec<usize>> = Vec::new();
    for (place, case) in cases.iter().enumerate().filter(|(_, case)| case.along.is_some()) {
        match lines.iter_mut().find(|line| cases[line[0]].family == case.family) {
            Some(line) => line.push(place),
            None => lines.push(vec![place]),
        }
    }
    lines.iter_mut().for_each(|line| line.sort_by(|&a, &b| cases[a].position().total_cmp(&cases[b].position())));
    lines
}

/// From the lowest to the highest that any interval reaches, with 0.
fn extent(series: &Series) -> [f64; 2] {
    let ends = || series.figures.iter().flatten().flat_map(|figure| figure.interval);
    [ends().fold(0.0, f64::min), ends().fold(f64::MIN_POSITIVE, f64::max)]
}

fn curves(cases: &[Case], lines: &[Vec<usize>], series: &Series) -> String {
    let (left, right, top, bottom) = (44.0, 296.0, 8.0, 108.0);
    let ([low, high], name) = (extent(series), cases[0].along.as_ref().map_or("", |(name, _)| name));
    let [first, last] = [lines[0][0], lines[0][lines[0].len() - 1]].map(|place| cases[place].position());
    let x = |place: usize| {
        left + (right - left) * (cases[place].position() - first) / (last - first).max(f64::MIN_POSITIVE)
    };
    let y = |value: f64| bottom + (top - bottom) * (value - low) / (high - low);
    let mut marks = format!("<path d=\"M{left} {top}V{bottom}H{right}\"/>");
    for (colour, line) in lines.iter().enumerate() {
        let known = || line.iter().filter_map(|&place| Some((place, series.figures[place]?)));
        let point = |place, value| format!("{:.1},{:.1} ", x(place), y(value));
        let upper = known().map(|(place, figure)| point(place, figure.interval[1]));
        let band: String = upper.chain(known().rev().map(|(place, figure)| point(place, figure.interval[0]))).collect();
        let path: String = known().map(|(place, figure)| point(place, figure.value)).collect();
        marks +=
            &format!("<g class=\"line{}\"><polygon points=\"{band}\"/><polyline points=\"{path}\"/>", colour % COLOURS);
        for (place, figure) in known() {
            let hint = text(&format!("{}: {}", cases[place].title(), series.shown(place)));
            marks += &format!(
                "<circle cx=\"{:.1}\" cy=\"{:.1}\" r=\"3\"><title>{hint}</title></circle>",
                x(place),
                y(figure.value)
            );
        }
        marks += "</g>\n";
    }
    marks.extend([low, high].map(|value| label(left - 5.0, y(value) + 4.0, "end", &series.written(value))));
    marks += &label(left, bottom + 14.0, "start", &amount(first));
    marks += &label(left.midpoint(right), bottom + 14.0, "middle", name);
    marks += &label(right, bottom + 14.0, "end", &amount(last));
    svg([300.0, bottom + 18.0], &format!("{} against {name}", series.title()), &marks)
}

fn bars(cases: &[Case], series: &Series) -> String {
    let [low, high] = extent(series);
    let along = |value: f64| 100.0 * (value - low) / (high - low);
    let row = |(place, case): (usize, &Case)| {
        let bar = series.figures[place].map(|figure| {
            let ([from, to], width) = (figure.interval.map(along), along(figure.value));
            format!("<b style=\"width:{width:.2}%\"></b><i style=\"left:{from:.2}%;width:{:.2}%\"></i>", to - from)
        });
        let (name, bar, figure) = (text(&case.title()), bar.unwrap_or_default(), series.shown(place));
        format!("<tr><th>{name}</th><td class=\"bar\"><div>{bar}</div></td><td class=\"share\">{figure}</td></tr>\n")
    };
    format!("<table>\n{}</table>", cases.iter().enumerate().map(row).collect::<String>())
}
