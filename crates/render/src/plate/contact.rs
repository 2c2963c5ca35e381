//! Moves marks together so that they read as one object, or apart so that they don't.

use super::geometry::{Bounds, Frame, Path, Point, point};
use super::mark::{Mark, Role, points};
use super::region::Region;

/// The shortest move that brings one of `own` shapes against one of `others`. `None` if they
/// touch already, or either side has none.
pub(super) fn gap(own: &[Mark], others: &[&Mark]) -> Option<Point> {
    let pairs = || own.iter().flat_map(|own| others.iter().map(move |&other| (own, other)));
    let reaches = |from: &Mark, into: &Mark| {
        let region = Region::new(&into.paths);
        from.paths.iter().any(|ring| !region.pieces_of(ring).is_empty())
    };
    if pairs().any(|(own, other)| reaches(own, other) || reaches(other, own)) {
        return None;
    }
    let moves = pairs().flat_map(|(own, other)| [shortest(own, other), shortest(other, own).map(|back| back * -1.0)]);
    moves.flatten().min_by(|a, b| a.length().total_cmp(&b.length()))
}

/// The shortest step from a corner of one shape to an edge of another.
fn shortest(from: &Mark, to: &Mark) -> Option<Point> {
    let corners = points(std::slice::from_ref(from));
    let edges = || to.paths.iter().flat_map(Path::steps);
    let steps = corners.flat_map(|at| edges().map(move |(start, end)| at.nearest_between(start, end) - at));
    steps.min_by(|a, b| a.dot(*a).total_cmp(&b.dot(*b)))
}

/// Sets sections clear of the object on its right, at their own height, with a tick between.
pub(super) fn set_beside(whole: &mut Vec<Mark>, sections: Vec<Mark>) {
    let Some((object, own)) = Bounds::of(points(whole)).zip(Bounds::of(points(&sections))) else { return };
    let gap = 0.03 * object.size().x.max(object.size().y);
    let is_level =
        |(from, to): &(Point, Point)| from.y.min(to.y) < own.high.y + gap && from.y.max(to.y) > own.low.y - gap;
    let steps = whole.iter().flat_map(|mark| &mark.paths).flat_map(Path::steps).filter(is_level);
    let clear = steps.map(|(from, to)| from.x.max(to.x)).reduce(f64::max).unwrap_or(object.high.x);
    let frame = Frame::SAME.shifted(point(clear + 3.0 * gap - own.low.x, 0.0));
    let tick = Path([1.0, 2.0].map(|gaps| point(clear + gaps * gap, own.centre().y)).into());
    whole.extend(sections.iter().map(|mark| mark.moved(&frame)));
    whole.push(Mark { paths: vec![tick], role: Role::Line, ..sections[0] });
}

/// Sets each cluster against those before it, on whichever side keeps the whole compact, so that
/// they just touch.
pub(super) fn touching(clusters: impl Iterator<Item = Vec<Mark>>) -> Vec<Mark> {
    const WAYS: [Point; 2] = [point(1.0, 0.0), point(0.0, 1.0)];
    let (mut whole, mut bounds, mut tips) = (Vec::new(), None::<Bounds>, [None::<Point>; 2]);
    for cluster in clusters {
        let side = usize::from(bounds.is_some_and(|bounds| bounds.size().x >= bounds.size().y));
        let gap = tips[side].zip(farthest(&cluster, WAYS[side] * -1.0)).map(|(ours, theirs)| ours - theirs);
        let frame = Frame::SAME.shifted(gap.unwrap_or_default());
        let cluster: Vec<Mark> = cluster.iter().map(|mark| mark.moved(&frame)).collect();
        bounds = Bounds::of(points(&cluster).chain(bounds.into_iter().flat_map(|bounds| [bounds.low, bounds.high])));
        for (tip, way) in tips.iter_mut().zip(WAYS) {
            *tip =
                [*tip, farthest(&cluster, way)].into_iter().flatten().max_by(|a, b| a.dot(way).total_cmp(&b.dot(way)));
        }
        whole.extend(cluster);
    }
    whole
}

/// The point of an outline that lies farthest one way; along a flat side, its middle.
fn farthest(marks: &[Mark], way: Point) -> Option<Point> {
    let steps = marks.iter().flat_map(|mark| &mark.paths).flat_map(|path| path.steps());
    let candidates = steps.flat_map(|(from, to)| [from, from.towards(to, 0.5), to]);
    let centre = Bounds::of(points(marks))?.centre();
    let merit = |at: &Point| at.dot(way) - 0.001 * (*at - centre).cross(way).abs();
    candidates.max_by(|a, b| merit(a).total_cmp(&merit(b)))
}
