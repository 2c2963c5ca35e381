//! The places on a part.

use super::geometry::{Course, Path, Point};
use std::f64::consts::PI;

/// A point or a course on a part, where other parts and its own details can be placed.
pub(super) struct Site {
    pub breadth: f64,
    pub course: Course,
    pub facing: Option<f64>,
    /// It runs round a solid, so that places crowd together towards its ends.
    pub is_curved: bool,
}

impl Site {
    fn on_course(&self, along: f64) -> (Point, Point) {
        self.course.at(if self.is_curved { 0.5 - 0.5 * (along.clamp(0.0, 1.0) * PI).cos() } else { along })
    }

    /// Where it is and which way it faces, `along` its course.
    pub fn at(&self, along: f64) -> (Point, f64) {
        let (at, heading) = self.on_course(along);
        (at, self.facing.unwrap_or_else(|| heading.left().bearing()))
    }

    /// Bends a figure over the course. Its `x` from 0 to 1 covers the stretch of one repeat.
    pub fn bent(&self, path: &Path, (turn, times): (f64, f64)) -> Path {
        let pieces = |from: Point, to: Point| (to.x - from.x).abs() / times * 48.0;
        let bend = |at: Point| {
            let (origin, heading) = self.on_course((turn + at.x) / times);
            origin + heading.left() * at.y
        };
        Path(path.divided_by(pieces).0.into_iter().map(bend).collect())
    }
}
