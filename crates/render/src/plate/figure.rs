//! The paths that a command states.

use super::geometry::{Course, Frame, Path, Point, point};
use super::mark::{Paint, mixed};
use super::run::{Call, POINT_WORK, Rendered, Runner};
use super::svg::{INK, PAPER};
use rulesmith_base::random;
use rulesmith_model::drawing::{Key, Verb};

/// A figure's path, and whether it is the right flank of a whole profile, from the top down.
pub(super) fn stated(runner: &mut Runner, call: &Call) -> Rendered<Option<(Path, bool)>> {
    let profile = runner.pairs(call, Key::Profile)?;
    let is_flank = profile.is_some();
    let flank = profile.map(|pairs| pairs.iter().rev().map(|pair| point(pair.y / 2.0, pair.x)).collect());
    let listed = flank.or(runner.pairs(call, Key::Points)?).map(Path);
    let Some(mut path) = listed.or(runner.pair(call, Key::Ellipse)?.map(Path::ellipse)) else { return Ok(None) };
    if let Some(jitter) = call.number(Key::Jitter) {
        // Keyed by place, so that a point written twice stays one corner and a ring stays closed.
        let draw = |at: Point, axis: u64| {
            let key =
                [at.x.to_bits(), at.y.to_bits(), axis].into_iter().map(random::number).fold(call.key, random::child);
            jitter * (2.0 * random::unit(key) - 1.0)
        };
        path.0.iter_mut().for_each(|at| *at = *at + point(draw(*at, 0), draw(*at, 1)));
    }
    let size = runner.pair(call, Key::Size)?.unwrap_or(point(1.0, 1.0));
    let mut path = path.moved(&Frame::SAME.scaled(size.x, size.y));
    if call.truth(Key::Smooth) == Some(true) {
        let is_ring = !is_flank && !matches!(call.command.verb, Verb::Line | Verb::Site);
        path = if is_ring && call.number(Key::Thick).is_none() { path.closed() } else { path }.smoothed();
    }
    runner.spend(POINT_WORK * path.0.len(), call.command.span)?;
    Ok(match runner.pair(call, Key::Span)? {
        _ if path.0.is_empty() => None,
        Some(span) => Some((Course::new(path).span(span.x, span.y), false)),
        None => Some((path, is_flank)),
    })
}

/// The left half of a hollow profile, cut open as in a pottery report: its pale inside, then its
/// wall in solid ink. `flank` runs from the bottom up.
pub(super) fn cutaway(flank: Path, wall: f64, fill: u32) -> [(Path, Paint); 2] {
    let on_axis = |at: Option<&Point>| Path(Vec::from_iter(at.map(|at| point(0.0, at.y))));
    // A profile that is stated downwards opens downwards.
    let wall =
        if flank.0.first().zip(flank.0.last()).is_some_and(|(first, last)| last.y < first.y) { -wall } else { wall };
    let (top, outside) = (on_axis(flank.0.last()), on_axis(flank.0.first()).then(flank));
    let mut inside = outside.beside(-wall).reversed();
    inside.0.iter_mut().for_each(|at| at.x = at.x.min(0.0));
    [(outside.clone().then(top), Paint::flat(mixed(fill, PAPER, 0.72))), (outside.then(inside), Paint::flat(INK))]
}
