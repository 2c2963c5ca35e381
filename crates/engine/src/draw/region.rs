//! The inside of a shape, which confines what is drawn on it.

use super::geometry::{Path, Point};

/// What an odd number of closed rings go round.
pub(super) struct Region<'a> {
    rings: &'a [Path],
    edges: Vec<(Point, Point)>,
}

impl<'a> Region<'a> {
    pub fn new(rings: &'a [Path]) -> Self {
        Region { rings, edges: rings.iter().flat_map(Path::steps).collect() }
    }

    pub fn edges(&self) -> usize {
        self.edges.len()
    }

    pub fn holds(&self, at: Point) -> bool {
        let mut is_inside = false;
        for (from, to) in &self.edges {
            is_inside ^=
                (from.y > at.y) != (to.y > at.y) && at.x < from.x + (at.y - from.y) / (to.y - from.y) * (to.x - from.x);
        }
        is_inside
    }

    /// The pieces of a line that lie inside.
    pub fn pieces_of(&self, line: &Path) -> Vec<Path> {
        if let [only] = line.0[..] {
            return Vec::from_iter(self.holds(only).then(|| line.clone()));
        }
        let mut pieces: Vec<Path> = Vec::new();
        let mut runs_on = false;
        for (from, to) in line.steps() {
            let crossings = self.edges.iter().filter_map(|&edge| crossing((from, to), edge));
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
