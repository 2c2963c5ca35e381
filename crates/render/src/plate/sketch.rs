//! What one part or join looks like, in its own axes.

use super::figure::{cutaway, stated};
use super::geometry::{Bounds, Course, Frame, Path, Point};
use super::mark::{Mark, Paint, Role, points};
use super::region::{Region, linked};
use super::run::{Call, Occasion, POINT_WORK, Rendered, Runner};
use super::site::Site;
use super::svg::PAPER;
use super::warp::Warp;
use rulesmith_base::source::Span;
use rulesmith_model::LabelId;
use rulesmith_model::drawing::{Key, Subject, Verb};
use rustc_hash::FxHashMap;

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
    /// How rough it is, and the command that said so.
    rough: Option<(f64, Span)>,
}

impl Sketch {
    pub fn of(runner: &mut Runner, subject: Subject, occasion: Occasion) -> Rendered<Sketch> {
        let mut sketch = Sketch {
            marks: Vec::new(),
            sections: Vec::new(),
            sites: FxHashMap::default(),
            cutaways: Vec::new(),
            surface: None,
            paint: Paint { shade: 0.5, ..Paint::flat(0xe8e2d4) },
            rough: None,
        };
        runner.run(subject, occasion, &mut |runner, call| sketch.obey(runner, &call))?;
        sketch.marks.append(&mut sketch.cutaways);
        sketch.roughen(runner, occasion)?;
        Ok(sketch)
    }

    pub fn site(&self, name: LabelId) -> Option<&Site> {
        self.sites.get(&name)
    }

    fn obey(&mut self, runner: &mut Runner, call: &Call) -> Rendered<()> {
        let frame = Frame::SAME.turned(call.turn()).shifted(call.offset());
        match call.command.verb {
            Verb::Paint => {
                self.paint = self.paint.amended(runner, call)?;
                self.rough = call.number(Key::Rough).map(|rough| (rough.min(1.0), call.command.span)).or(self.rough);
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

    fn figure(&mut self, runner: &mut Runner, call: &Call, frame: Frame) -> Rendered<()> {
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

    fn add(&mut self, runner: &mut Runner, call: &Call, mark: Mark) -> Rendered<()> {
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
                let own = Region::new(&mark.paths);
                runner.spend(4 * region.edges() * own.edges().max(1), call.command.span)?;
                let paths = if mark.role == Role::Patch {
                    let stretches = region.overlap(&own);
                    runner.spend(stretches.len().saturating_pow(2).saturating_mul(8), call.command.span)?;
                    linked(stretches)
                } else {
                    mark.paths.iter().flat_map(|path| region.pieces_of(path)).collect()
                };
                self.marks.push(Mark { paths, ..mark });
            }
        }
        Ok(())
    }

    /// Warps everything by the same few waves, so that details and sites stay where they belong.
    fn roughen(&mut self, runner: &mut Runner, occasion: Occasion) -> Rendered<()> {
        let Some(((rough, span), bounds)) = self.rough.zip(Bounds::of(points(&self.marks))) else { return Ok(()) };
        let Some(warp) = Warp::new(rough, bounds.size(), runner.key(occasion)) else { return Ok(()) };
        for path in self.marks.iter_mut().flat_map(|mark| &mut mark.paths) {
            *path = warp.path(path);
            runner.spend(POINT_WORK * path.0.len(), span)?;
        }
        // A site is moved but not crinkled, or what stands on it would lean every way.
        for site in self.sites.values_mut().filter(|site| !site.course.path().is_closed()) {
            let middle = site.course.at(0.5).0;
            site.course = Course::new(site.course.path().moved(&Frame::SAME.shifted(warp.point(middle) - middle)));
        }
        Ok(())
    }
}
