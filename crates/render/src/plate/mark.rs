//! The marks that make up a drawing, and their paint.

use super::geometry::{Frame, Path, Point};
use super::run::{Call, Rendered, Runner};
use super::svg::{INK, PAPER};
use rulesmith_model::drawing::Key;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Paint {
    pub fill: u32,
    /// How deep the stipple is on the side away from the light, and how dense all over.
    pub shade: f64,
    pub grain: f64,
    pub ink: u32,
    /// The width of lines, as a multiple of the usual.
    pub pen: f64,
}

impl Paint {
    pub const fn flat(fill: u32) -> Paint {
        Paint { fill, shade: 0.0, grain: 0.0, ink: INK, pen: 1.0 }
    }

    /// This paint with whatever a command says of it.
    pub fn amended(self, runner: &Runner, call: &Call) -> Rendered<Paint> {
        let within = |key, most, otherwise| call.number(key).map_or(otherwise, |number| number.clamp(0.0, most));
        let tone = call.number(Key::Tone).unwrap_or(0.0).clamp(-1.0, 1.0);
        let fill = runner.colour(call, Key::Fill)?.unwrap_or(self.fill);
        Ok(Paint {
            fill: mixed(fill, if tone < 0.0 { INK } else { PAPER }, tone.abs()),
            shade: within(Key::Shade, 1.0, self.shade),
            grain: within(Key::Grain, 1.0, self.grain),
            ink: runner.colour(call, Key::Ink)?.unwrap_or(self.ink),
            pen: within(Key::Pen, 20.0, self.pen),
        })
    }
}

/// A colour moved `share` of the way to another.
pub(super) fn mixed(from: u32, to: u32, share: f64) -> u32 {
    let channel = |shift: u32| {
        let [from, to] = [from, to].map(|colour| f64::from(colour >> shift & 0xff));
        ((from + (to - from) * share).round() as u32) << shift
    };
    channel(16) | channel(8) | channel(0)
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Shape,
    /// On the surface of the shape before it, as a line is.
    Patch,
    Line,
    Section,
}

#[derive(Clone)]
pub(super) struct Mark {
    /// Lines, or else an outline and then its holes.
    pub paths: Vec<Path>,
    pub role: Role,
    pub paint: Paint,
    /// Where its stipple falls.
    pub key: u64,
}

impl Mark {
    pub fn moved(&self, frame: &Frame) -> Mark {
        Mark { paths: self.paths.iter().map(|path| path.moved(frame)).collect(), ..*self }
    }
}

pub(super) fn points(marks: &[Mark]) -> impl Iterator<Item = Point> + Clone {
    marks.iter().flat_map(|mark| &mark.paths).flat_map(|path| path.0.iter().copied())
}
