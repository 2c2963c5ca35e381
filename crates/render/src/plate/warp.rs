//! The unevenness of a thing made by hand.

use super::geometry::{Frame, Path, Point, point};
use rulesmith_base::random;
use std::f64::consts::TAU;

/// A few waves that push every point a little.
pub(super) struct Warp {
    waves: Vec<Wave>,
    /// The longest step that can follow them.
    step: f64,
}

struct Wave {
    course: Point,
    phase: f64,
    push: Point,
}

impl Warp {
    /// `None` if it would move nothing.
    pub fn new(rough: f64, size: Point, key: u64) -> Option<Warp> {
        let (longer, shorter) = (size.x.max(size.y), size.x.min(size.y));
        let height = rough * longer.min(2.5 * shorter);
        // Short waves chip an outline, so they come in only as it gets really rough.
        let heights =
            [(0.9, 0.024), (1.5, 0.013), (2.7, 0.007), (4.3, 0.005), (8.0, 0.004 * rough), (15.0, 0.003 * rough)];
        let wave = |(place, (cycles, share)): (u64, (f64, f64))| {
            let draw = |which: u64| random::unit(random::child(!key, random::number(4 * place + which)));
            let bearing = |which| Frame::SAME.turned(360.0 * draw(which)).apply(point(0.0, 1.0));
            Wave {
                course: bearing(0) * (cycles * TAU / longer),
                phase: TAU * draw(1),
                push: bearing(2) * (share * height),
            }
        };
        (height > 0.0).then(|| Warp { waves: (0..).zip(heights).map(wave).collect(), step: longer / 48.0 })
    }

    pub fn point(&self, at: Point) -> Point {
        self.waves.iter().fold(at, |sum, wave| sum + wave.push * (wave.course.dot(at) + wave.phase).sin())
    }

    pub fn path(&self, path: &Path) -> Path {
        Path(path.divided(self.step).0.into_iter().map(|at| self.point(at)).collect())
    }
}
