//! The inside of a shape, which confines what is drawn on it.

use super::geometry::{Bounds, Path, Point};

/// How many edges in a row share a box, by which they can all be passed over.
const RUN: usize = 12;

/// What an odd number of closed rings go round.
pub(super) struct Region<'a> {
    rings: &'a [Path],
    edges: Vec<(Point, Point)>,
    boxes: Vec<Bounds>,
}

impl<'a> Region<'a> {
    pub fn new(rings: &'a [Path]) -> Self {
        let edges: Vec<(Point, Point)> = rings.iter().flat_map(Path::steps).collect();
        let boxes = edges.chunks(RUN).filter_map(|run| Bounds::of(run.iter().flat_map(|&(from, to)| [from, to])));
        Region { rings, boxes: boxes.collect(), edges }
    }

    fn edges_but(&self, is_far: impl Fn(&Bounds) -> bool) -> impl Iterator<Item = &(Point, Point)> {
        self.edges.chunks(RUN).zip(&self.boxes).filter(move |(_, around)| !is_far(around)).flat_map(|(run, _)| run)
    }

    pub fn edges(&self) -> usize {
        self.edges.len()
    }

    pub fn holds(&self, at: Point) -> bool {
        let level = self.edges_but(|around| around.low.y > at.y || around.high.y < at.y);
        level.fold(false, |is_inside, (from, to)| {
            is_inside
                ^ ((from.y > at.y) != (to.y > at.y)
                    && at.x < from.x + (at.y - from.y) / (to.y - from.y) * (to.x - from.x))
        })
    }

    /// The pieces of a line that lie inside.
    pub fn pieces_of(&self, line: &Path) -> Vec<Path> {
        if let [only] = line.0[..] {
            return Vec::from_iter(self.holds(only).then(|| line.clone()));
        }
        let mut pieces: Vec<Path> = Vec::new();
        let mut runs_on = false;
        for (from, to) in line.steps() {
            // The margin is far more than rounding could move a crossing.
            let margin = (from.x.abs() + from.y.abs() + to.x.abs() + to.y.abs()) * 1e-9;
            let misses = |ends: [f64; 2], low: f64, high: f64| {
                ends.iter().all(|&end| end + margin < low) || ends.iter().all(|&end| end - margin > high)
            };
            let is_far = |Bounds { low, high }: &Bounds| {
                misses([from.x, to.x], low.x, high.x) || misses([from.y, to.y], low.y, high.y)
            };
            let crossings = self.edges_but(is_far).filter_map(|&edge| crossing((from, to), edge));
            let mut cuts: Vec<f64> = crossings.chain([0.0, 1.0]).collect();
            cuts.sort_by(f64::total_cmp);
            // Every crossing leads in or out, so one test settles the whole step.
            let mut is_kept = self.holds(from.towards(to, cuts[1] / 2.0));
            for cut in cuts.windows(2) {
                let (start, end) = (from.towards(to, cut[0]), from.towards(to, cut[1]));
                match pieces.last_mut() {
                    Some(piece) if is_kept && runs_on => piece.0.push(end),
                    _ if is_kept => pieces.push(Path(vec![start, end])),
                    _ => {}
                }
                (runs_on, is_kept) = (is_kept, !is_kept);
            }
        }
        pieces
    }

    /// The stretches of outline, of either region, that bound what the two have in common.
    pub fn overlap(&self, other: &Region) -> Vec<Path> {
        let theirs = other.rings.iter().flat_map(|ring| self.pieces_of(ring));
        theirs.chain(self.rings.iter().flat_map(|ring| other.pieces_of(ring))).collect()
    }
}

/// Links stretches of outline into rings. Going to the nearest end, rather than an equal one, lets
/// edges that coincide cost a sliver at worst.
pub(super) fn linked(mut stretches: Vec<Path>) -> Vec<Path> {
    let mut rings = Vec::new();
    while let Some(mut ring) = stretches.pop() {
        while let (Some(&start), Some(&end)) = (ring.0.first(), ring.0.last()) {
            let ends = stretches.iter().enumerate().flat_map(|(place, stretch)| {
                let ends = [(stretch.0.first(), false), (stretch.0.last(), true)];
                ends.into_iter().filter_map(move |(at, is_last)| Some(((*at? - end).length(), place, is_last)))
            });
            let nearest = ends.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|&(gap, ..)| gap < (start - end).length());
            let Some((_, place, is_last)) = nearest else { break };
            let next = stretches.swap_remove(place);
            ring = ring.then(if is_last { next.reversed() } else { next });
        }
        rings.push(ring.closed());
    }
    rings
}

/// How far along the first step the second crosses it.
fn crossing((from, to): (Point, Point), (start, end): (Point, Point)) -> Option<f64> {
    let ours = to - from;
    let (before, after) = (ours.cross(start - from), ours.cross(end - from));
    if (before > 0.0) == (after > 0.0) {
        return None;
    }
    let along = (start.towards(end, before / (before - after)) - from).dot(ours) / ours.dot(ours);
    (along > 0.0 && along < 1.0).then_some(along)
}
