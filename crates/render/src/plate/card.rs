//! For a sample that has no drawing: its text on a card, and its parts as a diagram.

use super::geometry::{Bounds, Path, Point, point};
use super::svg::{FAINT, INK, LETTER, Svg, fitted, path_data, shown, split_at_column};
use rulesmith_runtime::drawn::NONE;
use rulesmith_runtime::{Part, Sample};
use rustc_hash::FxHashMap;

const CARD: u32 = 0xff_ff_fc;
const BOX: u32 = 0xef_e9_da;
const MARGIN: f64 = 9.0;
const LEADING: f64 = 1.35;
const ITALIC: &str = r#" font-style="italic""#;

pub(super) fn card(svg: &mut Svg, sample: &Sample, room: Bounds) {
    svg.rectangle(room.low, room.size(), 3.0, CARD);
    let margin = point(MARGIN, MARGIN);
    let mut room = Bounds { low: room.low + margin, high: room.high - margin };
    let (text, has_parts) = (sample.text().trim(), sample.parts().len() > 0);
    if !text.is_empty() {
        let share = if has_parts { 0.5 } else { 1.0 };
        room.low.y += paragraph(svg, text, room.low, point(room.size().x, room.size().y * share), !has_parts) + MARGIN;
    }
    if has_parts {
        diagram(svg, sample, room);
    } else if text.is_empty() {
        svg.text(room.centre(), 10.0, FAINT, &format!(r#"{ITALIC} text-anchor="middle""#), "empty");
    }
}

/// Sets a text in the largest type that fits, and gives the height that it took.
fn paragraph(svg: &mut Svg, text: &str, corner: Point, room: Point, is_centred: bool) -> f64 {
    let set = |size: f64| {
        let most = (room.y / (size * LEADING)) as usize;
        (size, most, wrapped(text, (room.x / (size * LETTER)) as usize, most + 1))
    };
    let fitting = [14.0, 12.0, 10.0, 8.5].into_iter().map(set).find(|(_, most, lines)| lines.len() <= *most);
    let (size, most, mut lines) = fitting.unwrap_or_else(|| set(7.0));
    if lines.len() > most {
        lines.truncate(most - 1);
        lines.push("…");
    }
    let height = lines.len() as f64 * size * LEADING;
    let top = corner.y + if is_centred { (room.y - height) / 2.0 } else { 0.0 };
    for (place, line) in lines.iter().enumerate() {
        svg.text(point(corner.x, top + size * (1.0 + LEADING * place as f64)), size, INK, "", line);
    }
    height
}

pub(super) fn wrapped(text: &str, columns: usize, most: usize) -> Vec<&str> {
    let mut lines = Vec::new();
    for mut rest in text.lines().take(most) {
        while lines.len() < most {
            let (start, over) = split_at_column(rest, columns);
            let is_clean = over.is_empty() || over.starts_with(' ');
            let (line, over) = rest.split_at(start.rfind(' ').filter(|&at| at > 0 && !is_clean).unwrap_or(start.len()));
            lines.push(line);
            rest = over.trim_start();
            if rest.is_empty() {
                break;
            }
        }
    }
    lines
}

/// One box of the diagram: a part, or the like copies of one.
struct Row<'a> {
    part: Part<'a>,
    join: Option<&'a str>,
    copies: usize,
    under: Vec<usize>,
}

/// The rows, and those that hang from no other. A part hangs from its host or its consumer.
fn rows(sample: &Sample) -> (Vec<Row<'_>>, Vec<usize>) {
    let joins: FxHashMap<usize, &str> = sample.joins().rev().map(|join| (join.to().id(), join.kind())).collect();
    let (mut rows, mut row_of, mut alike) = (Vec::new(), Vec::new(), FxHashMap::default());
    for part in sample.parts() {
        let (data, join) = (part.data(), joins.get(&part.id()).copied());
        // Copies share their values, which nothing else does.
        let original = (data.arrangement != NONE).then_some((data.kind, data.values, data.key));
        let row = original.map_or(rows.len(), |original| *alike.entry(original).or_insert(rows.len()));
        if row == rows.len() {
            rows.push(Row { part, join, copies: 0, under: Vec::new() });
        }
        rows[row].copies += 1;
        row_of.push(row);
    }
    let mut roots = Vec::new();
    for row in 0..rows.len() {
        match rows[row].part.consumer().or(rows[row].part.host()) {
            Some(parent) => rows[row_of[parent.id()]].under.push(row),
            None => roots.push(row),
        }
    }
    (rows, roots)
}

fn diagram(svg: &mut Svg, sample: &Sample, room: Bounds) {
    const INDENT: f64 = 11.0;
    let (rows, roots) = rows(sample);
    let has_values = rows.len() as f64 * 29.0 <= room.size().y;
    // Many trees that are too long for the card are folded: each root names what hangs from it.
    let is_folded = roots.len() > 5 && rows.len() as f64 * 11.0 > room.size().y;
    let listed = if is_folded { roots.len() } else { rows.len() };
    let pitch = if has_values { 29.0 } else { (room.size().y / listed as f64).clamp(8.3, 17.0) };
    let size = if has_values { 9.0 } else { (pitch * 0.66).min(7.0) };
    let fitting = (room.size().y / pitch + 1e-6) as usize;
    let most = if listed > fitting { fitting.saturating_sub(1) } else { fitting };
    let mut pending: Vec<(usize, Option<Point>)> = roots.into_iter().rev().map(|row| (row, None)).collect();
    let (mut drawn, mut left) = (0, listed);
    while let Some((row, parent)) = pending.pop().filter(|_| drawn < most) {
        let Row { part, join, copies, ref under } = rows[row];
        let x = parent.map_or(room.low.x, |parent| (parent.x + INDENT - 5.0).min(room.low.x + 7.0 * INDENT));
        let corner = point(x, room.low.y + pitch * drawn as f64);
        let shape = point(room.high.x - x, pitch - if has_values { 4.0 } else { pitch * 0.16 });
        if let Some(parent) = parent {
            let (y, stem) = (corner.y + shape.y / 2.0, parent.x.min(x - 4.0));
            svg.path(&path_data([&Path(vec![point(stem, parent.y), point(stem, y), point(x, y)])]), None, (INK, 0.6));
        }
        svg.rectangle(corner, shape, 2.0, BOX);
        let baseline = corner + point(4.0, if has_values { 11.0 } else { shape.y / 2.0 + size * 0.34 });
        let folded = under.iter().filter(|_| is_folded).take(12).map(|&row| rows[row].part.name());
        let aside = join.into_iter().chain(folded).collect::<Vec<_>>().join(", ");
        let aside = fitted(&aside, shape.x * if is_folded { 0.6 } else { 0.35 }, size.min(7.0));
        let count = if copies > 1 { format!("{copies} × ") } else { String::new() };
        let pattern = part.arrangement().map_or(String::new(), |arrangement| format!(", {}", arrangement.pattern()));
        let width = shape.x - 10.0 - aside.chars().count() as f64 * size.min(7.0) * LETTER;
        svg.text(baseline, size, INK, "", &fitted(&format!("{count}{}{pattern}", part.name()), width, size));
        if !aside.is_empty() {
            svg.text(
                baseline + point(shape.x - 8.0, 0.0),
                size.min(7.0),
                FAINT,
                &format!(r#"{ITALIC} text-anchor="end""#),
                &aside,
            );
        }
        if has_values {
            let values: Vec<_> =
                part.values().take(12).map(|(name, value)| format!("{name} {}", shown(value))).collect();
            svg.text(baseline + point(0.0, 9.5), 6.5, FAINT, "", &fitted(&values.join(" · "), shape.x - 2.0, 6.5));
        }
        pending.extend(under.iter().rev().filter(|_| !is_folded).map(|&row| (row, Some(corner + point(5.0, shape.y)))));
        (drawn, left) = (drawn + 1, left - 1);
    }
    if left > 0 {
        let at = point(room.low.x, room.low.y + pitch * drawn as f64 + 6.5);
        svg.text(at, 7.5, FAINT, ITALIC, &format!("and {left} more"));
    }
}
