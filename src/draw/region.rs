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

    /// A finely divided ring with its stray points pulled back to the nearest edge, then the holes
    /// that it covers. That is close enough to the true overlap, and never fails on a rough outline.
    pub fn confine(&self, ring: &Path) -> Vec<Path> {
        let inside: Vec<bool> = ring.0.iter().map(|&at| self.holds(at)).collect();
        if !inside.contains(&true) {
            return Vec::new();
        }
        let pulled = ring.0.iter().zip(inside).map(|(&at, is_inside)| if is_inside { at } else { self.nearest(at) });
        let covering = Region::new(std::slice::from_ref(ring));
        let holes = self.rings.iter().skip(1).filter(|hole| hole.0.iter().all(|&at| covering.holds(at)));
        [Path(pulled.collect())].into_iter().chain(holes.cloned()).collect()
    }

    fn nearest(&self, at: Point) -> Point {
        let mut best = (f64::INFINITY, at);
        for &(from, to) in &self.edges {
            let foot = at.nearest_between(from, to);
            let distance = (foot - at).dot(foot - at);
            if distance < best.0 {
                best = (distance, foot);
            }
        }
        best.1
    }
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
