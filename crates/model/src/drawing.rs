//! The compiled form of `draw` declarations, and the verbs and keys that they may use.

use crate::expr::Expr;
use crate::{JoinId, KindId, PatternId};
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::Span;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// What a `draw` declaration is about, which decides the verbs that it may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Subject {
    Part(KindId),
    Join(JoinId),
    Pattern(PatternId),
    Sample,
    /// By its place among the motifs, in the order of their names.
    Motif(usize),
}

pub type Drawings = FxHashMap<Subject, Drawing>;

#[derive(Debug, Serialize, Deserialize)]
pub struct Drawing {
    pub steps: Vec<Statement>,
    /// How many values its expressions read: the [`Given`] ones, a part's own, then its names.
    pub slots: usize,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Statement {
    Name {
        slot: usize,
        value: Expr,
        span: Span,
    },
    Command(Command),
    /// A motif, with values for some of its slots.
    Use {
        motif: Subject,
        arguments: Vec<(usize, Expr)>,
        condition: Option<Expr>,
        span: Span,
    },
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Command {
    pub verb: Verb,
    pub arguments: Vec<(Key, Expr, Span)>,
    pub condition: Option<Expr>,
    pub span: Span,
}

/// The names that every drawing can read, in the order of their slots.
#[derive(Clone, Copy)]
pub enum Given {
    Turn,
    Noise,
    Copy,
    Count,
    Width,
    Part,
    Host,
    Join,
}

pub const GIVEN: [(&str, Given); 8] = [
    ("i", Given::Turn),
    ("noise", Given::Noise),
    ("copy", Given::Copy),
    ("copies", Given::Count),
    ("breadth", Given::Width),
    ("part", Given::Part),
    ("host", Given::Host),
    ("join", Given::Join),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Verb {
    Paint,
    Shape,
    Hole,
    Patch,
    Line,
    Section,
    Site,
    Place,
    Caption,
    Scale,
}

pub const VERBS: [(&str, Verb); 10] = [
    ("paint", Verb::Paint),
    ("shape", Verb::Shape),
    ("hole", Verb::Hole),
    ("patch", Verb::Patch),
    ("line", Verb::Line),
    ("section", Verb::Section),
    ("site", Verb::Site),
    ("place", Verb::Place),
    ("caption", Verb::Caption),
    ("scale", Verb::Scale),
];

impl Subject {
    pub fn allows(self, verb: Verb) -> bool {
        let is_lettering = matches!(verb, Verb::Caption | Verb::Scale);
        match self {
            Subject::Part(_) => !is_lettering,
            Subject::Join(_) => !is_lettering && verb != Verb::Section,
            Subject::Pattern(_) => verb == Verb::Place,
            Subject::Sample => is_lettering,
            Subject::Motif(_) => true,
        }
    }

    pub fn verbs<'a>(self) -> impl Iterator<Item = &'a str> {
        VERBS.into_iter().filter(move |&(_, verb)| self.allows(verb)).map(|(word, _)| word)
    }

    pub fn described(self) -> &'static str {
        match self {
            Subject::Part(_) => "a part",
            Subject::Join(_) => "a join",
            Subject::Pattern(_) => "a pattern",
            Subject::Sample => "the sample",
            Subject::Motif(_) => "a motif",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Key {
    Profile,
    Points,
    Ellipse,
    Size,
    Smooth,
    Span,
    Jitter,
    X,
    Y,
    Turn,
    Mirror,
    Times,
    Thick,
    Wall,
    Fill,
    Shade,
    Grain,
    Rough,
    Tone,
    Pen,
    Ink,
    Over,
    Curved,
    Name,
    Facing,
    Width,
    On,
    By,
    Along,
    Scale,
    Behind,
    Fit,
    Value,
    Unit,
}

/// What a key takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Takes {
    Number,
    Truth,
    Pair,
    Pairs,
    Label,
    Colour,
    NewSite,
    /// The name of a site, or a list of them.
    Sites,
    Anything,
}

impl Takes {
    pub fn described(self) -> &'static str {
        match self {
            Takes::Number => "a number",
            Takes::Truth => "true or false",
            Takes::Pair => "a pair of numbers",
            Takes::Pairs => "a list of pairs",
            Takes::Colour => "a colour",
            Takes::Sites => "the name of a site",
            Takes::Label | Takes::NewSite | Takes::Anything => "a label",
        }
    }

    pub fn example(self) -> &'static str {
        match self {
            Takes::Number => "1.5",
            Takes::Truth => "true",
            Takes::Pair => "[4, 2]",
            Takes::Pairs => "[[0, 1], [4, 2]]",
            Takes::Colour => "\"#c97f52\"",
            Takes::Label | Takes::NewSite | Takes::Sites | Takes::Anything => "\"name\"",
        }
    }
}

type Keys = &'static [(&'static str, (Key, Takes))];

/// The keys that give a figure its geometry. A figure has one of them at most.
pub const GEOMETRY: Keys = &[
    ("profile", (Key::Profile, Takes::Pairs)),
    ("points", (Key::Points, Takes::Pairs)),
    ("ellipse", (Key::Ellipse, Takes::Pair)),
];
const COURSE: Keys = &[
    ("size", (Key::Size, Takes::Pair)),
    ("smooth", (Key::Smooth, Takes::Truth)),
    ("span", (Key::Span, Takes::Pair)),
    ("jitter", (Key::Jitter, Takes::Number)),
];
const POSITION: Keys =
    &[("x", (Key::X, Takes::Number)), ("y", (Key::Y, Takes::Number)), ("turn", (Key::Turn, Takes::Number))];
const COPIES: Keys = &[
    ("mirror", (Key::Mirror, Takes::Truth)),
    ("times", (Key::Times, Takes::Number)),
    ("on", (Key::On, Takes::Sites)),
    ("over", (Key::Over, Takes::Sites)),
];
const THICK: Keys = &[("thick", (Key::Thick, Takes::Number))];
const WALL: Keys = &[("wall", (Key::Wall, Takes::Number))];
const PAINT: Keys = &[
    ("fill", (Key::Fill, Takes::Colour)),
    ("shade", (Key::Shade, Takes::Number)),
    ("grain", (Key::Grain, Takes::Number)),
    ("tone", (Key::Tone, Takes::Number)),
];
const PEN: Keys = &[("pen", (Key::Pen, Takes::Number)), ("ink", (Key::Ink, Takes::Colour))];
const ROUGH: Keys = &[("rough", (Key::Rough, Takes::Number))];
const SITE: Keys = &[
    ("name", (Key::Name, Takes::NewSite)),
    ("facing", (Key::Facing, Takes::Number)),
    ("breadth", (Key::Width, Takes::Number)),
    ("curved", (Key::Curved, Takes::Truth)),
];
const PLACE: Keys = &[
    ("on", (Key::On, Takes::Sites)),
    ("by", (Key::By, Takes::Sites)),
    ("along", (Key::Along, Takes::Number)),
    ("scale", (Key::Scale, Takes::Number)),
    ("mirror", (Key::Mirror, Takes::Truth)),
    ("fit", (Key::Fit, Takes::Truth)),
    ("behind", (Key::Behind, Takes::Truth)),
];
const VALUE: Keys = &[("value", (Key::Value, Takes::Anything))];
const UNIT: Keys = &[("unit", (Key::Unit, Takes::Label))];

impl Verb {
    pub fn keys(self) -> Vec<(&'static str, (Key, Takes))> {
        match self {
            Verb::Paint => [PAINT, PEN, ROUGH].concat(),
            Verb::Shape => [GEOMETRY, COURSE, POSITION, COPIES, THICK, WALL, PAINT, PEN].concat(),
            Verb::Patch => [GEOMETRY, COURSE, POSITION, COPIES, THICK, PAINT, PEN].concat(),
            Verb::Hole | Verb::Section => [GEOMETRY, COURSE, POSITION, COPIES, THICK].concat(),
            Verb::Line => [GEOMETRY, COURSE, POSITION, COPIES, PEN].concat(),
            Verb::Site => [SITE, GEOMETRY, COURSE, POSITION].concat(),
            Verb::Place => [PLACE, POSITION].concat(),
            Verb::Caption => [VALUE, UNIT].concat(),
            Verb::Scale => UNIT.to_vec(),
        }
    }

    /// It must have one of these keys, unless there are none.
    pub fn needs(self) -> Keys {
        match self {
            Verb::Shape | Verb::Hole | Verb::Patch | Verb::Line | Verb::Section => GEOMETRY,
            Verb::Site => &SITE[..1],
            Verb::Caption => VALUE,
            Verb::Scale => UNIT,
            Verb::Paint | Verb::Place => &[],
        }
    }
}

/// Reads `#rrggbb` or `#rgb`.
pub fn colour(text: &str) -> Option<u32> {
    let digits = text.strip_prefix('#').filter(|digits| matches!(digits.len(), 3 | 6))?;
    let mut digits = digits.chars().flat_map(|digit| std::iter::repeat_n(digit, 6 / digits.len()));
    digits.try_fold(0, |value, digit| Some(value << 4 | digit.to_digit(16)?))
}

pub fn not_a_colour(text: &str, span: Span) -> Diagnostic {
    Diagnostic::error("type-mismatch", format!("`{}` isn't a colour", rulesmith_base::wording::excerpt(text)))
        .at(span, "not a colour")
        .with_help("write `#` and six hexadecimal digits, like `\"#c97f52\"`")
}

pub fn not_a_pair(span: Span) -> Diagnostic {
    Diagnostic::error("type-mismatch", "a pair has two numbers")
        .at(span, "not a pair")
        .with_help("write it like `[4, 2]`; a value that the part lacks isn't a number")
}
