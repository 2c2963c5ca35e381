//! Inks an assembled object: washes, outlines, stipple lit from the upper left, and a scale bar.

use super::geometry::{Bounds, Frame, Path, Point, point};
use super::mark::{Mark, Role, points};
use super::region::Region;
use super::svg::{INK, PAPER, Svg, fitted, path_data};
use rulesmith_base::random;

const OUTLINE: f64 = 0.85;
const DETAIL: f64 = 0.5;
const DOT: f64 = 0.68;
/// The most of its room that an object's bounds may cover.
const FULLEST: f64 = 0.72;
/// Tests of one edge that a plate may spend on stipple. Shapes beyond that stay flat.
const STIPPLE_WORK: usize = 30_000_000;

/// Draws the marks as large as fits in `room`, and gives the scale. `None` if they have no size.
pub(super) fn object(svg: &mut Svg, marks: &[Mark], room: Bounds) -> Option<f64> {
    let bounds = Bounds::of(points(marks))?;
    let size = bounds.size();
    // Something squat that filled its room would shout down its slender neighbours.
    let modest = (FULLEST * room.size().x * room.size().y / size.x / size.y).sqrt();
    let scale = (room.size().x / size.x).min(room.size().y / size.y).min(modest);
    if !scale.is_normal() || points(marks).any(|at| !(at.x + at.y).is_finite()) {
        return None;
    }
    let frame = Frame::SAME.shifted(room.centre()).scaled(scale, -scale).shifted(bounds.centre() * -1.0);
    let marks: Vec<Mark> = marks.iter().map(|mark| mark.moved(&frame)).collect();
    let mut work = STIPPLE_WORK;
    // A shape's stipple and outline go over all that is drawn on its surface.
    for layer in marks.chunk_by(|_, next| matches!(next.role, Role::Patch | Role::Line)) {
        let is_shape = matches!(layer[0].role, Role::Shape | Role::Section);
        let (shape, surface) = layer.split_at(usize::from(is_shape));
        let outline = path_data(shape.iter().flat_map(|shape| &shape.paths));
        if let ([shape], false) = (shape, surface.is_empty()) {
            svg.path(&outline, Some(shape.paint.fill), (INK, 0.0));
        }
        for run in surface.chunk_by(|a, b| (a.role, b.role, a.paint) == (Role::Line, Role::Line, b.paint)) {
            let (data, paint) = (path_data(run.iter().flat_map(|mark| &mark.paths)), run[0].paint);
            svg.path(&data, (run[0].role == Role::Patch).then_some(paint.fill), (paint.ink, DETAIL * paint.pen));
            if run[0].role == Role::Patch {
                svg.path(&path_data(&stipple(&run[0], &mut work)), None, (INK, DOT));
            }
        }
        if let [shape] = shape {
            let paint = shape.paint;
            svg.path(&outline, surface.is_empty().then_some(paint.fill), (paint.ink, OUTLINE * paint.pen));
            match shape.role {
                Role::Section => svg.path(&path_data(&hatching(shape)), None, (INK, 0.4)),
                _ => svg.path(&path_data(&stipple(shape, &mut work)), None, (INK, DOT)),
            }
        }
    }
    Some(scale)
}

fn hatching(shape: &Mark) -> Vec<Path> {
    const PITCH: f64 = 3.6;
    let Some(bounds) = Bounds::of(points(std::slice::from_ref(shape))) else { return Vec::new() };
    let (size, region) = (bounds.size(), Region::new(&shape.paths));
    let starts =
        (0..((size.x + size.y) / PITCH) as u32).map(|line| bounds.low + point(PITCH * f64::from(line + 1), -0.1));
    starts.flat_map(|start| region.pieces_of(&Path(vec![start, start + point(-1.0, 1.0) * (size.y + 1.0)]))).collect()
}

fn stipple(shape: &Mark, work: &mut usize) -> Vec<Path> {
    let (rings, paint) = (&shape.paths, shape.paint);
    let Some(bounds) = Bounds::of(points(std::slice::from_ref(shape))) else { return Vec::new() };
    let mut draws = 0;
    let mut chance = || {
        draws += 1;
        random::unit(random::child(shape.key, random::number(draws)))
    };
    let mut areas: Vec<f64> = rings.iter().map(|ring| ring.area().abs()).collect();
    areas.sort_by(f64::total_cmp);
    let area = areas.pop().unwrap_or(0.0) - areas.iter().sum::<f64>();
    let depth = (2.0 * area / rings.iter().map(Path::length).sum::<f64>()).clamp(0.0, 60.0) * paint.shade * 1.3;

    // Dots fall back towards the light from every edge; those from the lit edges land outside.
    let light = point(-0.82, -0.57);
    let edges: usize = rings.iter().map(|ring| ring.0.len()).sum();
    let affordable = (*work / edges).min(6_000);
    let mut dots = Vec::new();
    for (from, to) in rings.iter().flat_map(Path::steps) {
        let wanted = ((to - from).cross(light).abs() * depth.max(3.0 * paint.shade) * 0.21 + chance()) as usize;
        for _ in 0..wanted.min(affordable - dots.len()) {
            let (edge, inwards) = (from.towards(to, chance()), 1.0 - chance().cbrt());
            dots.push((edge + light * 0.6, edge + light * (0.6 + 1.5 * depth * inwards)));
        }
    }
    let size = bounds.size();
    for _ in 0..((size.x * size.y * paint.grain * 0.02) as usize).min(affordable - dots.len()) {
        let at = bounds.low + point(size.x * chance(), size.y * chance());
        dots.push((at, at));
    }
    *work -= dots.len() * edges;
    let region = Region::new(rings);
    dots.retain(|&(start, at)| region.holds(start) && region.holds(at));
    dots.into_iter().map(|(_, at)| Path(vec![at])).collect()
}

/// A chequered bar of a round length, with its right end at `end`.
pub(super) fn scale_bar(svg: &mut Svg, end: Point, scale: f64, unit: &str) {
    const LONGEST: f64 = 62.0;
    let exponent = (LONGEST / scale).log10().floor();
    let power = 10_f64.powf(exponent);
    let (leading, blocks) = [(5, 5), (2, 2)]
        .into_iter()
        .find(|&(leading, _)| f64::from(leading) * power * scale <= LONGEST)
        .unwrap_or((1, 2));
    let length = f64::from(leading) * power;
    let (left, block) = (end.x - length * scale, length * scale / f64::from(blocks));
    for place in 0..blocks {
        let fill = if place % 2 == 0 { INK } else { PAPER };
        svg.rectangle(point(left + block * f64::from(place), end.y - 3.5), point(block, 2.6), 0.0, fill);
    }
    let number = match exponent {
        -4.0..=6.0 => format!("{length:.*}", (-exponent).max(0.0) as usize),
        _ => format!("{leading}e{exponent}"),
    };
    let label = fitted(format!("{number} {unit}").trim_end(), 70.0, 8.0);
    svg.text(point(left - 4.0, end.y), 8.0, INK, r#" text-anchor="end""#, &label);
}
