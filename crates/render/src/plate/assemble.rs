//! Puts the sketches of a sample's parts together into one object. A *plate* is the SVG picture of one sample.

use super::contact::{gap, set_beside, touching};
use super::geometry::{Frame, Point};
use super::mark::{Mark, Role, points};
use super::run::{Occasion, Rendered, Runner};
use super::site::Site;
use super::sketch::Sketch;
use rulesmith_model::LabelId;
use rulesmith_model::drawing::{Key, Subject, Verb};
use rulesmith_runtime::drawn::NONE;
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// With more parts than this, no single one could be made out on a plate.
const MOST_PARTS: usize = 1_000;

/// What one `place` says. Its sites exist.
#[derive(Clone, Copy, Default)]
struct Placing {
    on: Option<LabelId>,
    by: Option<LabelId>,
    along: Option<f64>,
    scale: Option<f64>,
    mirror: Option<bool>,
    behind: Option<bool>,
    offset: Point,
    turn: f64,
}

struct Placed {
    sketch: Sketch,
    frame: Frame,
    cluster: usize,
    /// Its sites that already hold something.
    taken: Vec<LabelId>,
    /// Its shapes and those of its join, where they came to lie.
    shapes: Vec<Mark>,
    /// The latest part that was placed on it.
    latest: Option<usize>,
}

#[derive(Default)]
struct Assembly {
    placed: Vec<Option<Placed>>,
    /// Parts that are placed on each other, as layers from the back to the front.
    clusters: Vec<VecDeque<Vec<Mark>>>,
    /// The cluster of each arrangement that has no host.
    free_standing: FxHashMap<u32, usize>,
}

/// The sample's marks from the back to the front, or none if the pack doesn't say how it looks.
pub(super) fn assemble(runner: &mut Runner) -> Rendered<Vec<Mark>> {
    let parts = &runner.sample.body.parts;
    let is_drawn = |kind| runner.drawing(Subject::Part(kind)).is_some();
    if undrawn_form(runner).is_some() || parts.iter().filter(|part| is_drawn(part.kind)).count() > MOST_PARTS {
        return Ok(Vec::new());
    }
    let mut assembly = Assembly::default();
    for (part, occasion) in parts.iter().zip(occasions(runner)) {
        let is_drawn = runner.drawing(Subject::Part(part.kind)).is_some();
        let placed = if is_drawn { Some(assembly.add(runner, occasion)?) } else { None };
        assembly.placed.push(placed);
    }
    let clusters = assembly.clusters.into_iter().map(|layers| layers.into_iter().flatten().collect());
    let mut whole = touching(clusters);
    if let Some(first) = assembly.placed.iter().flatten().next() {
        set_beside(&mut whole, first.sketch.sections.iter().map(|mark| mark.moved(&first.frame)).collect());
    }
    Ok(whole)
}

/// The name of the sample's first form that has no drawing.
pub(super) fn undrawn_form<'a>(runner: &Runner<'a>) -> Option<&'a str> {
    let (kinds, mut used) = (&runner.model.kinds, runner.sample.body.parts.iter().map(|part| part.kind));
    let undrawn = used.find(|&kind| kinds[kind].is_form && runner.drawing(Subject::Part(kind)).is_none())?;
    Some(&kinds[undrawn].name)
}

/// The copies that a pattern lays out are the parts of one arrangement with the same host and join.
fn occasions(runner: &Runner) -> Vec<Occasion> {
    let body = &runner.sample.body;
    let alone = |id| Occasion { part: Some(id), count: 1, ..Occasion::default() };
    let mut occasions: Vec<Occasion> = (0..body.parts.len()).map(alone).collect();
    for join in body.joins.iter().rev() {
        let occasion = &mut occasions[join.to as usize];
        (occasion.host, occasion.join) = (Some(join.from as usize), Some(join.kind));
    }
    let mut siblings: FxHashMap<_, Vec<usize>> = FxHashMap::default();
    for (id, part) in body.parts.iter().enumerate().filter(|(_, part)| part.arrangement != NONE) {
        siblings.entry((part.arrangement, part.kind, occasions[id].host, occasions[id].join)).or_default().push(id);
    }
    for copies in siblings.values() {
        for (copy, &id) in copies.iter().enumerate() {
            (occasions[id].copy, occasions[id].count) = (copy, copies.len());
        }
    }
    occasions
}

impl Assembly {
    fn add(&mut self, runner: &mut Runner, occasion: Occasion) -> Rendered<Placed> {
        let body = &runner.sample.body;
        let id = self.placed.len();
        let part = body.parts[id];
        let sketch = Sketch::of(runner, Subject::Part(part.kind), occasion)?;
        let host = occasion.host.and_then(|host| self.placed.get_mut(host)?.as_mut());
        let mut ask = |subject: Option<Subject>| match subject {
            Some(subject) => placing(runner, subject, occasion, host.as_deref(), &sketch),
            None => Ok(None),
        };
        let joined = ask(occasion.join.map(Subject::Join))?;
        let arrangement = body.arrangements.get(part.arrangement as usize).filter(|_| occasion.count > 1);
        let patterned = ask(arrangement.map(|arrangement| Subject::Pattern(arrangement.pattern)))?;
        let is_free = joined.is_none() && patterned.is_none();
        let own = if is_free { ask(Some(Subject::Part(part.kind)))? } else { joined };
        let (own, copy) = (own.unwrap_or_default(), patterned.unwrap_or_default());
        let (on, by) = (copy.on.or(own.on), copy.by.or(own.by));

        let host = host.filter(|_| !is_free || on.is_some());
        let site = on.and_then(|on| host.as_ref()?.sketch.site(on));
        let (at, facing) = site.map_or_else(Default::default, |site| site.at(copy.along.or(own.along).unwrap_or(0.5)));
        let side = if copy.mirror.or(own.mirror) == Some(true) { -1.0 } else { 1.0 };
        let base = host.as_ref().map_or(Frame::SAME, |host| host.frame).scaled(side, 1.0);
        let junction = base.shifted(at).turned(facing).shifted(copy.offset).turned(copy.turn);
        let scale = copy.scale.or(own.scale).unwrap_or(1.0);
        let mut frame = junction.shifted(own.offset).turned(own.turn).scaled(scale, scale);
        if let Some((at, facing)) = by.and_then(|by| sketch.site(by)).map(|site| site.at(0.5)) {
            frame = frame.turned(180.0 - facing).shifted(at * -1.0);
        }
        let width = site.map(|site: &Site| site.breadth);
        let fastening = match occasion.join.filter(|_| host.is_some()) {
            Some(join) => Sketch::of(runner, Subject::Join(join), Occasion { width, ..occasion })?.marks,
            None => Vec::new(),
        };

        let fresh = self.clusters.len();
        let mut neighbours = Vec::new();
        let cluster = match host {
            Some(host) => {
                host.taken.extend(on.filter(|_| occasion.copy + 1 == occasion.count));
                neighbours.extend(occasion.host);
                neighbours.extend(host.latest.replace(id).filter(|_| occasion.copy > 0));
                host.cluster
            }
            None if patterned.is_some() => *self.free_standing.entry(part.arrangement).or_insert(fresh),
            None => fresh,
        };
        let moved = |marks: &[Mark], frame: Frame| marks.iter().map(|mark| mark.moved(&frame)).collect::<Vec<_>>();
        let shapes = |marks: &[&[Mark]]| marks.concat().into_iter().filter(|mark| mark.role == Role::Shape).collect();
        let (mut marks, mut fastening) = (moved(&sketch.marks, frame), moved(&fastening, junction));
        let mut solid: Vec<Mark> = shapes(&[&marks, &fastening]);
        if let Some(gap) = self.gap(runner, &solid, &neighbours)? {
            let closer = Frame::SAME.shifted(gap);
            [marks, fastening, solid] = [&marks, &fastening, &solid].map(|marks| moved(marks, closer));
            frame = frame.slid(gap);
        }

        self.clusters.resize_with(fresh.max(cluster + 1), VecDeque::new);
        let layers = &mut self.clusters[cluster];
        if copy.behind.or(own.behind) == Some(true) {
            layers.push_front(marks);
        } else {
            layers.push_back(marks);
        }
        layers.push_back(fastening);
        Ok(Placed { sketch, frame, cluster, taken: Vec::from_iter(by), shapes: solid, latest: None })
    }

    /// How far the next part must move to touch its host or the copy before it. Sites can't suit
    /// every pairing of parts, and one that floats would not read as joined.
    fn gap(&self, runner: &mut Runner, own: &[Mark], neighbours: &[usize]) -> Rendered<Option<Point>> {
        let others = neighbours.iter().flat_map(|&neighbour| &self.placed[neighbour]);
        let corners: usize = others.clone().map(|other| points(&other.shapes).count()).sum();
        let kind = runner.sample.body.parts[self.placed.len()].kind;
        runner.spend(corners.saturating_mul(points(own).count()), runner.model.kinds[kind].span)?;
        Ok(gap(own, &others.flat_map(|other| &other.shapes).collect::<Vec<_>>()))
    }
}

/// The first `place` of a drawing whose condition holds and whose sites exist.
fn placing(
    runner: &mut Runner,
    subject: Subject,
    occasion: Occasion,
    host: Option<&Placed>,
    own: &Sketch,
) -> Rendered<Option<Placing>> {
    let mut found = None;
    runner.run(subject, occasion, &mut |runner, call| {
        if found.is_some() || call.command.verb != Verb::Place {
            return Ok(());
        }
        let on = runner.labels(&call, Key::On).map(|names| {
            let host = host?;
            let existing = names.into_iter().filter(|&name| host.sketch.site(name).is_some());
            existing.min_by_key(|name| host.taken.contains(name))
        });
        let by = runner.labels(&call, Key::By).map(|names| names.into_iter().find(|&name| own.site(name).is_some()));
        let fit = || {
            let ratio = host?.sketch.site(on??)?.breadth / own.site(by??)?.breadth;
            Some(ratio).filter(|ratio| ratio.is_normal() && call.truth(Key::Fit) == Some(true))
        };
        let along = call.number(Key::Along);
        if on != Some(None) && by != Some(None) && (along.is_none() || host.is_some()) {
            found = Some(Placing {
                on: on.flatten(),
                by: by.flatten(),
                along,
                scale: [call.number(Key::Scale), fit()].into_iter().flatten().reduce(|a, b| a * b),
                mirror: call.truth(Key::Mirror),
                behind: call.truth(Key::Behind),
                offset: call.offset(),
                turn: call.turn(),
            });
        }
        Ok(())
    })?;
    Ok(found)
}
