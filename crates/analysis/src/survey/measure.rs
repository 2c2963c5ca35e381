//! The numbers that describe a whole sample, any two of which can be the axes of a plot.

use rulesmith_base::Error;
use rulesmith_base::wording::{choose_from, nfc};
use rulesmith_model::expr::{Type, Val};
use rulesmith_model::{ClassId, FactId, Id, JoinId, KindId, Model};
use rulesmith_runtime::Sample;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Parts,
    /// How many different forms and symbols there are.
    Variety,
    Joins,
    Arrangements,
    Characters,
    Words,
    Fact(FactId),
    Score(ClassId),
    Kind(KindId),
    Join(JoinId),
}

impl Measure {
    /// Those that every pack has.
    pub const SIZES: [Measure; 6] =
        [Measure::Parts, Measure::Variety, Measure::Joins, Measure::Arrangements, Measure::Characters, Measure::Words];

    /// A bare name is enough, and the first of these to have it wins.
    fn all(model: &Model) -> impl Iterator<Item = Measure> {
        let is_numeric = |&fact: &FactId| matches!(model.facts[fact].ty, Type::Number | Type::Truth | Type::Unknown);
        (Measure::SIZES.into_iter())
            .chain(model.facts.ids().filter(is_numeric).map(Measure::Fact))
            .chain(model.classes.ids().map(Measure::Score))
            .chain(model.kinds.ids().map(Measure::Kind))
            .chain(model.joins.ids().map(Measure::Join))
    }

    pub fn named(model: &Model, name: &str) -> Result<Measure, Error> {
        let name = nfc(name);
        let is_meant = |measure: &Measure| measure.name(model) == name || measure.full_name(model) == name;
        Measure::all(model).find(is_meant).ok_or_else(|| {
            let known = Measure::all(model).map(|measure| measure.name(model));
            Error::usage(format!("`{name}` isn't a number that each sample has"))
                .with_help(choose_from(&name, "measures", known))
        })
    }

    pub fn name(self, model: &Model) -> &str {
        match self {
            Measure::Parts => "parts",
            Measure::Variety => "variety",
            Measure::Joins => "joins",
            Measure::Arrangements => "arrangements",
            Measure::Characters => "characters",
            Measure::Words => "words",
            Measure::Fact(fact) => &model.facts[fact].name,
            Measure::Score(class) => &model.classes[class].name,
            Measure::Kind(kind) => &model.kinds[kind].name,
            Measure::Join(join) => &model.joins[join].name,
        }
    }

    /// A name that no other measure has, such as `facts.extent`.
    pub fn full_name(self, model: &Model) -> String {
        let section = match self {
            Measure::Fact(_) => "facts.",
            Measure::Score(_) => "scores.",
            Measure::Kind(_) => "parts.",
            Measure::Join(_) => "joins.",
            _ => "",
        };
        format!("{section}{}", self.name(model))
    }

    /// A truth is 0 or 1, and what is absent is 0. `variety` is counted already.
    pub fn of(self, sample: &Sample, variety: usize) -> f64 {
        let number = |value: Val| value.as_number().unwrap_or(if value == Val::TRUE { 1.0 } else { 0.0 });
        let body = &sample.body;
        let count = match self {
            Measure::Fact(fact) => return number(body.facts[fact.index()]),
            Measure::Score(class) => return number(body.scores[class.index()]),
            Measure::Parts => body.parts.len(),
            Measure::Variety => variety,
            Measure::Joins => body.joins.len(),
            Measure::Arrangements => body.arrangements.len(),
            Measure::Characters => sample.text().chars().count(),
            Measure::Words => sample.text().split_whitespace().count(),
            Measure::Kind(kind) => body.parts.iter().filter(|part| part.kind == kind).count(),
            Measure::Join(kind) => body.joins.iter().filter(|join| join.kind == kind).count(),
        };
        count as f64
    }
}
