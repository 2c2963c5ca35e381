//! What one part or join looks like, in its own axes.

use super::geometry::{Bounds, Course, Frame, Path, Point, point};
use super::mark::{Mark, Paint, Role, mixed, points};
use super::region::Region;
use super::run::{Call, Drawn, Occasion, POINT_WORK, Runner};
use super::svg::{INK, PAPER};
use super::vocabulary::{Key, Subject, Verb};
use crate::model::LabelId;
use crate::random;
use rustc_hash::FxHashMap;
use std::f64::consts::{PI, TAU};

/// A point or a course on a part, where other parts and its own details can be placed.
pub(super) struct Site {
    pub breadth: f64,
    course: Course,
    facing: Option<f64>,
    /// It runs round a solid, so that places crowd together towards its ends.
    is_curved: bool,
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
    fn bent(&self, path: &Path, (turn, times): (f64, f64)) -> Path {
        let pieces = |from: Point, to: Point| (to.x - from.x).abs() / times * 48.0;
        let bend = |at: Point| {
            let (origin, heading) = self.on_course((turn + at.x) / times);
            origin + heading.left() * at.y
        };
        Path(path.divided_by(pieces).0.into_iter().map(bend).collect())
    }
}

pub(super) struct Sketch {
    pub marks: Vec<Mark>,
    /// Cuts through the part, to be set beside the object.
    pub sections: Vec<Mark>,
    sites: FxHashMap<LabelId, Site>,
    /// Cut-away halves, which cover whatever is drawn on the surface.
    cutaways: Vec<Mark>,
    /// The place among the marks of the latest shape, which holes, patches and lines go on.
    surface: Option<usize>,
    paint: Paint,
    rough: f64,
}

impl Sketch {
    pub fn of(runner: &mut Runner, subject: Subject, occasion: Occasion) -> Drawn<Sketch> {
        let mut sketch = Sketch {
            marks: Vec::new(),
            sections: Vec::new(),
            sites: FxHashMap::default(),
            cutaways: Vec::new(),
            surface: None,
            paint: Paint { shade: 0.5, ..Paint::flat(0xe8e2d4) },
            rough: 0.0,
        };
        runner.run(subject, occasion, &mut |runner, call| sketch.obey(runner, &call))?;
        sketch.marks.append(&mut sketch.cutaways);
        sketch.roughen(runner.key(occasion));
        Ok(sketch)
    }

    pub fn site(&self, name: LabelId) -> Option<&Site> {
        self.sites.get(&name)
    }

    fn obey(&mut self, runner: &mut Runner, call: &Call) -> Drawn<()> {
        let frame = Frame::SAME.turned(call.turn()).shifted(call.offset());
        match call.command.verb {
            Verb::Paint => {
                self.paint = self.paint.amended(runner, call)?;
                self.rough = call.number(Key::Rough).map_or(self.rough, |rough| rough.clamp(0.0, 1.0));
            }
            Verb::Site => {
                let path = stated(runner, call)?.map_or(Path(vec![Point::default()]), |(path, _)| path).moved(&frame);
                let facing = call.number(Key::Facing).or((path.0.len() < 2).then_some(0.0));
                let site = Site {
                    breadth: call.number(Key::Width).unwrap_or(0.0),
                    course: Course::new(path),
                    facing: facing.map(|facing| facing + call.turn()),
                    is_curved: call.truth(Key::Curved) == Some(true),
                };
                if let Some(&[name]) = runner.labels(call, Key::Name).as_deref() {
                    self.sites.insert(name, site);
                }
            }
            Verb::Shape | Verb::Hole | Verb::Patch | Verb::Line | Verb::Section => self.figure(runner, call, frame)?,
            Verb::Place | Verb::Caption | Verb::Scale => {}
        }
        Ok(())
    }

    fn figure(&mut self, runner: &mut Runner, call: &Call, frame: Frame) -> Drawn<()> {
        let Some((path, is_flank)) = stated(runner, call)? else { return Ok(()) };
        let other_flank = path.moved(&Frame::MIRROR).reversed();
        let whole = if is_flank { path.then(other_flank.clone()).closed() } else { path };
        let site = |key| runner.labels(call, key).map(|names| names.into_iter().find_map(|name| self.site(name)));
        let (on, over) = (site(Key::On), site(Key::Over));
        if matches!(on, Some(None)) || matches!(over, Some(None)) {
            return Ok(());
        }
        let (on, over) = (on.flatten().map(|site| site.at((call.repeat.0 + 0.5) / call.repeat.1)), over.flatten());
        let base = on.map_or(Frame::SAME, |(at, facing)| Frame::SAME.shifted(at).turned(facing));
        let placed = |path: &Path| {
            over.map_or(path.moved(&frame), |site| site.bent(&path.moved(&frame), call.repeat)).moved(&base)
        };
        let whole = placed(&whole);
        runner.spend(POINT_WORK * whole.0.len(), call.command.span)?;

        let paths = match call.number(Key::Thick).map(|thick| [0.5, -0.5].map(|side| whole.beside(thick * side))) {
            Some(sides) if whole.is_closed() => sides.map(Path::closed).into(),
            Some([left, right]) => vec![left.then(right.reversed()).closed()],
            None if call.command.verb == Verb::Line => vec![whole],
            None => vec![whole.closed()],
        };
        let (role, paint) = match call.command.verb {
            Verb::Line => (Role::Line, self.paint),
            Verb::Patch => (Role::Patch, Paint { pen: 0.0, shade: 0.0, grain: 0.0, ..self.paint }),
            Verb::Section => (Role::Section, Paint::flat(PAPER)),
            _ => (Role::Shape, self.paint),
        };
        let mark = Mark { paths, role, paint: paint.amended(runner, call)?, key: call.key };
        if let Some(wall) = call.number(Key::Wall).filter(|&wall| is_flank && wall > 0.0) {
            let halves = cutaway(other_flank, wall, mark.paint.fill).map(|(ring, paint)| Mark {
                paths: vec![placed(&ring.closed())],
                paint,
                ..mark
            });
            self.cutaways.extend(halves);
        }
        let mirrored = (call.truth(Key::Mirror) == Some(true)).then(|| mark.moved(&Frame::MIRROR));
        [mark].into_iter().chain(mirrored).try_for_each(|mark| self.add(runner, call, mark))
    }

    fn add(&mut self, runner: &mut Runner, call: &Call, mut mark: Mark) -> Drawn<()> {
        match (call.command.verb, self.surface) {
            (Verb::Section, _) => self.sections.push(mark),
            (Verb::Hole, Some(surface)) => self.marks[surface].paths.extend(mark.paths),
            (Verb::Hole, None) => {}
            (Verb::Shape, _) => {
                self.surface = Some(self.marks.len());
                self.marks.push(mark);
            }
            (_, None) => self.marks.push(mark),
            (_, Some(surface)) => {
                let region = Region::new(&self.marks[surface].paths);
                if mark.role == Role::Patch {
                    mark.paths.iter_mut().for_each(|ring| *ring = ring.divided(ring.length() / 40.0));
                }
                runner.spend(2 * region.edges() * points(std::slice::from_ref(&mark)).count(), call.command.span)?;
                let within =
                    |path| if mark.role == Role::Patch { region.confine(path) } else { region.pieces_of(path) };
                let paths = mark.paths.iter().flat_map(within).collect();
                self.marks.push(Mark { paths, ..mark });
            }
        }
        Ok(())
    }

    /// Warps everything by the same few waves, so that details and sites stay where they belong.
    fn roughen(&mut self, key: u64) {
        let Some(size) = Bounds::of(points(&self.marks)).map(|bounds| bounds.size()) else { return };
        let (longer, shorter) = (size.x.max(size.y), size.x.min(size.y));
        if self.rough == 0.0 || shorter <= 0.0 {
            return;
        }
        let bearing = |share: f64| Frame::SAME.turned(360.0 * share).apply(point(0.0, 1.0));
        let height = self.rough * longer.min(2.5 * shorter);
        // Short waves chip an outline, so they come in only as it gets really rough.
        let chip = self.rough;
        let waves = [(0.9, 0.024), (1.5, 0.013), (2.7, 0.007), (4.3, 0.005), (8.0, 0.004 * chip), (15.0, 0.003 * chip)];
        let waves: Vec<_> = (0..)
            .zip(waves)
            .map(|(wave, (cycles, share))| {
                let draw = |which: u64| random::unit(random::child(!key, random::number(4 * wave + which)));
                (bearing(draw(0)) * (cycles * TAU / longer), TAU * draw(1), bearing(draw(2)) * (share * height))
            })
            .collect();
        let warp = |at: Point| {
            waves.iter().fold(at, |sum, &(course, phase, push)| sum + push * (course.dot(at) + phase).sin())
        };
        let warped = |path: &Path| Path(path.divided(longer / 48.0).0.into_iter().map(warp).collect());
        self.marks.iter_mut().flat_map(|mark| &mut mark.paths).for_each(|path| *path = warped(path));
        for site in self.sites.values_mut() {
            // A site is moved but not crinkled, or what stands on it would lean every way.
            let (middle, path) = (site.course.at(0.5).0, site.course.path());
            if !path.is_closed() {
                site.course = Course::new(path.moved(&Frame::SAME.shifted(warp(middle) - middle)));
            }
        }
    }
}

/// A figure's path, and whether it is the right flank of a whole profile, from the top down.
fn stated(runner: &mut Runner, call: &Call) -> Drawn<Option<(Path, bool)>> {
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
fn cutaway(flank: Path, wall: f64, fill: u32) -> [(Path, Paint); 2] {
    let on_axis = |at: Option<&Point>| Path(Vec::from_iter(at.map(|at| point(0.0, at.y))));
    let (top, outside) = (on_axis(flank.0.last()), on_axis(flank.0.first()).then(flank));
    let mut inside = outside.beside(-wall).reversed();
    inside.0.iter_mut().for_each(|at| at.x = at.x.min(0.0));
    [(outside.clone().then(top), Paint::flat(mixed(fill, PAPER, 0.72))), (outside.then(inside), Paint::flat(INK))]
}
