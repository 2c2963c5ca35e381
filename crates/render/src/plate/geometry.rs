//! Plane geometry. `y` is up, and angles are degrees clockwise from up.

use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Point {
    pub x: f64,
    pub y: f64,
}

pub(super) const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Add for Point {
    type Output = Point;
    fn add(self, other: Point) -> Point {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Point;
    fn sub(self, other: Point) -> Point {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Point;
    fn mul(self, factor: f64) -> Point {
        point(self.x * factor, self.y * factor)
    }
}

impl Point {
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn dot(self, other: Point) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn cross(self, other: Point) -> f64 {
        self.x * other.y - self.y * other.x
    }

    pub fn unit(self) -> Point {
        let length = self.length();
        if length > 0.0 { self * (1.0 / length) } else { self }
    }

    /// A quarter turn anticlockwise.
    pub fn left(self) -> Point {
        point(-self.y, self.x)
    }

    pub fn towards(self, other: Point, share: f64) -> Point {
        self + (other - self) * share
    }

    pub fn nearest_between(self, from: Point, to: Point) -> Point {
        let step = to - from;
        from.towards(to, ((self - from).dot(step) / step.dot(step).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0))
    }

    pub fn bearing(self) -> f64 {
        self.x.atan2(self.y).to_degrees()
    }
}

/// Where one set of axes lies in another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    across: Point,
    up: Point,
    origin: Point,
}

impl Frame {
    pub const SAME: Frame = Frame { across: point(1.0, 0.0), up: point(0.0, 1.0), origin: point(0.0, 0.0) };
    pub const MIRROR: Frame = Frame { across: point(-1.0, 0.0), ..Frame::SAME };

    pub fn apply(&self, at: Point) -> Point {
        self.origin + self.across * at.x + self.up * at.y
    }

    pub fn shifted(self, by: Point) -> Frame {
        Frame { origin: self.apply(by), ..self }
    }

    /// Moved in the outer axes, where `shifted` moves in its own.
    pub fn slid(self, by: Point) -> Frame {
        Frame { origin: self.origin + by, ..self }
    }

    pub fn turned(self, degrees: f64) -> Frame {
        let (sin, cos) = degrees.to_radians().sin_cos();
        Frame { across: self.across * cos - self.up * sin, up: self.across * sin + self.up * cos, ..self }
    }

    pub fn scaled(self, x: f64, y: f64) -> Frame {
        Frame { across: self.across * x, up: self.up * y, ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    pub low: Point,
    pub high: Point,
}

impl Bounds {
    pub fn of(points: impl IntoIterator<Item = Point>) -> Option<Bounds> {
        points.into_iter().map(|at| Bounds { low: at, high: at }).reduce(|a, b| Bounds {
            low: point(a.low.x.min(b.low.x), a.low.y.min(b.low.y)),
            high: point(a.high.x.max(b.high.x), a.high.y.max(b.high.y)),
        })
    }

    pub fn size(&self) -> Point {
        self.high - self.low
    }

    pub fn centre(&self) -> Point {
        self.low.towards(self.high, 0.5)
    }
}

/// Straight steps through points. A closed path ends on its first point.
#[derive(Clone, Debug, Default)]
pub(super) struct Path(pub Vec<Point>);

impl Path {
    pub fn ellipse(size: Point) -> Path {
        const STEPS: u32 = 64;
        let at = |step| Frame::SAME.scaled(size.x, size.y).turned(f64::from(step) * 360.0 / f64::from(STEPS));
        Path((0..STEPS).map(|step| at(step).apply(point(0.0, 0.5))).collect()).closed()
    }

    pub fn is_closed(&self) -> bool {
        self.0.len() > 2 && self.0.first() == self.0.last()
    }

    pub fn closed(mut self) -> Path {
        if !self.is_closed() {
            self.0.extend(self.0.first().copied());
        }
        self
    }

    pub fn reversed(mut self) -> Path {
        self.0.reverse();
        self
    }

    pub fn then(mut self, rest: Path) -> Path {
        self.0.extend(rest.0);
        self
    }

    pub fn moved(&self, frame: &Frame) -> Path {
        Path(self.0.iter().map(|&at| frame.apply(at)).collect())
    }

    pub fn steps(&self) -> impl Iterator<Item = (Point, Point)> {
        self.0.windows(2).map(|pair| (pair[0], pair[1]))
    }

    pub fn length(&self) -> f64 {
        self.steps().map(|(from, to)| (to - from).length()).sum()
    }

    /// Positive if it runs anticlockwise.
    pub fn area(&self) -> f64 {
        self.steps().map(|(from, to)| from.cross(to)).sum::<f64>() / 2.0
    }

    /// The points before and after one, going round if the path is closed.
    fn neighbours(&self, place: usize) -> (Point, Point) {
        let (last, wraps) = (self.0.len() - 1, self.is_closed());
        let before = if place == 0 && wraps { last - 1 } else { place.saturating_sub(1) };
        let after = if place == last && wraps { 1 } else { last.min(place + 1) };
        (self.0[before], self.0[after])
    }

    /// The direction of travel at a point: halfway between the steps on either side.
    fn heading(&self, place: usize) -> Point {
        let (before, after) = self.neighbours(place);
        ((self.0[place] - before).unit() + (after - self.0[place]).unit()).unit()
    }

    /// A curve through the same points. A point written twice stays a corner.
    pub fn smoothed(&self) -> Path {
        // With few points each stretch is long, and would show its facets.
        let steps = (48 / self.0.len().max(1)).max(8) as u32;
        let mut curve: Vec<Point> = self.0.first().copied().into_iter().collect();
        for (place, (from, to)) in self.steps().enumerate().filter(|(_, (from, to))| from != to) {
            let reach = (to - from).length() / 3.0;
            let (out, back) = (from + self.heading(place) * reach, to - self.heading(place + 1) * reach);
            curve.extend((1..steps).map(|step| f64::from(step) / f64::from(steps)).map(|t| {
                let middle = out.towards(back, t);
                from.towards(out, t).towards(middle, t).towards(middle.towards(back.towards(to, t), t), t)
            }));
            curve.push(to);
        }
        Path(curve)
    }

    /// The same course in steps of about `longest` at most.
    pub fn divided(&self, longest: f64) -> Path {
        self.divided_by(|from, to| (to - from).length() / longest)
    }

    pub fn divided_by(&self, pieces: impl Fn(Point, Point) -> f64) -> Path {
        let between = |(from, to): (Point, Point)| {
            let pieces = pieces(from, to).ceil().clamp(1.0, 64.0) as u32;
            (0..pieces).map(move |piece| from.towards(to, f64::from(piece) / f64::from(pieces)))
        };
        Path(self.steps().flat_map(between).chain(self.0.last().copied()).collect())
    }

    /// The path that runs this far to its left.
    pub fn beside(&self, distance: f64) -> Path {
        let mut path = self.clone();
        path.0.dedup();
        Path((0..path.0.len()).map(|place| path.0[place] + path.heading(place).left() * distance).collect())
    }
}

/// A path measured out, so that places on it are quick to find.
pub(super) struct Course {
    path: Path,
    /// How far along each point lies.
    distances: Vec<f64>,
}

impl Course {
    pub fn new(mut path: Path) -> Course {
        path.0.dedup();
        let lengths = path.steps().scan(0.0, |sum, (from, to)| {
            *sum += (to - from).length();
            Some(*sum)
        });
        Course { distances: [0.0].into_iter().chain(lengths).collect(), path }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The point that lies `share` of the way along, and the direction of travel there. A closed
    /// course goes round again, and an open one runs straight on.
    pub fn at(&self, share: f64) -> (Point, Point) {
        let points = &self.path.0;
        if points.len() < 2 {
            return (points.first().copied().unwrap_or_default(), point(1.0, 0.0));
        }
        let share = if self.path.is_closed() { share.rem_euclid(1.0) } else { share };
        let distance = share * self.distances[points.len() - 1];
        let next = self.distances.partition_point(|&passed| passed < distance).clamp(1, points.len() - 1);
        let within = (distance - self.distances[next - 1]) / (self.distances[next] - self.distances[next - 1]);
        let step = (points[next] - points[next - 1]).unit();
        // Small bends belong to a curve, and are eased; a sharp one is a corner.
        let eased = |place| Some(self.path.heading(place)).filter(|heading| heading.dot(step) > 0.95).unwrap_or(step);
        let heading = eased(next - 1).towards(eased(next), within.clamp(0.0, 1.0));
        (points[next - 1].towards(points[next], within), heading.unit())
    }

    /// The stretch between two shares of its length.
    pub fn span(&self, from: f64, to: f64) -> Path {
        let steps = ((to - from).abs() * 64.0).ceil().clamp(4.0, 128.0) as u32;
        Path((0..=steps).map(|step| self.at(from + (to - from) * f64::from(step) / f64::from(steps)).0).collect())
    }
}
