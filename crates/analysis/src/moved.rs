//! The odds that differ between two packs or two contexts.

use super::figures::{amount_with, one_line, percent_with, told_apart};
use super::odds::Expected;
use super::pairing::each_shared_rule;
use super::{Odds, choice_title};
use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt;

/// One chance or expected count that moved. It displays as `hinged 3.1% → 7.4%`, or as
/// `hinged 0.08 → 0.19 a sample`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Move {
    /// As [`choice_title`] gives it; `None` for an expected count.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) rule: Option<String>,
    /// The alternative as it is written, or the form, symbol or join.
    pub(crate) name: String,
    pub(crate) before: f64,
    pub(crate) after: f64,
    /// `added` or `removed`, if only one side has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) edit: Option<&'static str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) estimated: bool,
    /// For an estimated count, the 95% interval on each side that has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) intervals: Option<[Option<[f64; 2]>; 2]>,
}

impl Move {
    fn between(rule: Option<String>, name: &str, sides: [Option<f64>; 2], estimated: bool) -> Move {
        let edit = match sides {
            [None, _] => Some("added"),
            [_, None] => Some("removed"),
            _ => None,
        };
        let [before, after] = sides.map(|side| side.unwrap_or(0.0));
        Move { rule, name: name.to_owned(), before, after, edit, estimated, intervals: None }
    }
}

/// For the inner crates, and no part of the API.
#[doc(hidden)]
impl Move {
    pub fn size(&self) -> f64 {
        (self.after - self.before).abs()
    }

    /// The figures before and after, with digits enough to tell them apart.
    pub fn figures(&self) -> [String; 2] {
        told_apart([self.before, self.after], if self.rule.is_some() { percent_with } else { amount_with })
    }

    pub fn rule(&self) -> Option<&str> {
        self.rule.as_deref()
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn edit(&self) -> Option<&str> {
        self.edit
    }

    pub fn is_estimated(&self) -> bool {
        self.estimated
    }

    pub fn change(&self) -> f64 {
        self.after - self.before
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([before, after], unit) = (self.figures(), if self.rule.is_some() { "" } else { " a sample" });
        write!(f, "{} {before} → {after}{unit}", one_line(&self.name))
    }
}

/// Whether two figures differ by more than rounding.
fn differ(sides: [Option<f64>; 2]) -> bool {
    let [before, after] = sides.map(|side| side.unwrap_or(0.0));
    (after - before).abs() > 1e-8 * before.min(after) + 1e-13
}

impl Odds {
    /// What differs in `after`: the chances, largest move first, and then the expected counts likewise.
    ///
    /// Alternatives are matched by what they say, so reordering or respacing them moves nothing.
    pub fn moved(&self, after: &Odds) -> Vec<Move> {
        let mut moves = chances([self, after]);
        moves.extend(counts([self, after]));
        // Rounding mustn't decide between the two sides of one choice: the one that rose comes first.
        let order =
            |of: &Move| (of.rule.is_none(), std::cmp::Reverse((of.size() as f32).to_bits()), of.after < of.before);
        moves.sort_by_key(order);
        moves
    }
}

fn counts(sides: [&Odds; 2]) -> impl Iterator<Item = Move> {
    let mut figures: BTreeMap<_, [Option<Expected>; 2]> = BTreeMap::new();
    for (side, odds) in sides.into_iter().enumerate() {
        for expected in odds.figures() {
            let known = &mut figures.entry((expected.is_join, expected.name)).or_default()[side];
            *known = Some(known.map_or(expected, |known| known.plus(expected)));
        }
    }
    figures.into_iter().filter_map(|((_, name), sides)| {
        let means = sides.map(|side| side.map(|side| side.figure.mean));
        let is_estimated = sides.iter().flatten().any(|side| side.figure.is_estimated);
        let intervals = is_estimated.then(|| sides.map(|side| side?.interval));
        differ(means).then(|| Move { intervals, ..Move::between(None, name, means, is_estimated) })
    })
}

fn chances(sides @ [before, after]: [&Odds; 2]) -> Vec<Move> {
    let mut moves = Vec::new();
    each_shared_rule(
        sides.map(|side| (side.pack.model(), &side.chances)),
        sides.map(Odds::setting),
        |[was, is], pairs| {
            let is_estimated = before.varies(was) || after.varies(is);
            for pair in pairs {
                let name = match pair {
                    [_, Some(is)] => after.written(is.id),
                    [Some(was), None] => before.written(was.id),
                    [None, None] => continue,
                };
                let chances = pair.map(|side| side.map(|side| side.chance));
                if differ(chances) {
                    let rule = choice_title(after.pack.model(), after.pack.sources(), is);
                    moves.push(Move::between(Some(rule), name, chances, is_estimated));
                }
            }
        },
    );
    moves
}
