//! Odds as JSON.

use super::{Expected, Figure, Formula, Odds, Shut};
use crate::stats::Share;
use crate::{Keyed, Line, Listed, Overrides, context_names};
use rulesmith_model::{Role, RuleId};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Serialize)]
struct Entry<'a> {
    alternative: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    key: Option<&'a str>,
    weight: f64,
    chance: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    shut: Option<Shut>,
    /// The chance changes as a sample grows.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    varies: bool,
    /// If so, its share of the picks that were sampled.
    #[serde(skip_serializing_if = "Option::is_none")]
    drawn: Option<Share>,
    formula: Formula<'a>,
    #[serde(flatten)]
    line: Line<'a>,
}

#[derive(Serialize)]
struct Brackets<'a, A> {
    rule: &'a str,
    text: &'a str,
    alternatives: A,
}

/// The odds, with only some of the rules listed.
struct Selection<'a>(&'a Odds, &'a [RuleId]);

impl Odds {
    fn entries(&self, rule: RuleId) -> impl Serialize {
        let (model, varies) = (self.pack.model(), self.varies(rule));
        Listed(move || {
            let mut drawn = self.drawn(rule).into_iter().flatten();
            model.rules[rule].alts().map(move |id| Entry {
                alternative: self.written(id),
                key: self.key(id),
                drawn: drawn.next(),
                weight: self.weights().weight[id],
                chance: self.chances[id],
                shut: self.shut(id),
                varies,
                formula: self.formula(id),
                line: Line::of(self.pack.sources(), model.alternatives[id].span),
            })
        })
    }

    /// A form and a join may share a name, and then share an entry.
    fn by_name(&self) -> BTreeMap<&str, Expected<'_>> {
        let mut figures: BTreeMap<&str, Expected> = BTreeMap::new();
        for expected in self.expectations() {
            figures.entry(expected.name).and_modify(|known| *known = known.plus(expected)).or_insert(expected);
        }
        figures
    }
}

/// For the inner crates, and no part of the API.
#[doc(hidden)]
impl Odds {
    pub fn only<'a>(&'a self, rules: &'a [RuleId]) -> impl Serialize {
        Selection(self, rules)
    }
}

impl Serialize for Odds {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.only(&self.rules()).serialize(serializer)
    }
}

impl Serialize for Selection<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Selection(odds, rules) = *self;
        let (model, setting) = (odds.pack.model(), &odds.setting);
        let having = |wanted: fn(Role) -> bool| rules.iter().copied().filter(move |&id| wanted(model.rules[id].role));
        let drawing = &BTreeSet::from_iter(model.drawing_rules().map(|(_, rule)| rule.name.as_str()));
        // A translation may have the name of a rule that samples use.
        let name = move |id: RuleId| match odds.name_of(id)? {
            name if model.rules[id].describes() && drawing.contains(&*name) => {
                Some(format!("{name} in {}", model.inflections_for(id).language.tag))
            }
            name => Some(name.into_owned()),
        };
        let named = |wanted| Keyed(move || having(wanted).filter_map(move |id| Some((name(id)?, odds.entries(id)))));
        let brackets = |id: RuleId| Brackets {
            rule: &model.rules[model.owner(id)].name,
            text: odds.pack.sources().text(model.rules[id].span),
            alternatives: odds.entries(id),
        };
        let mut map = serializer.serialize_map(None)?;
        let (culture, phase, tier) = context_names(model, setting);
        map.serialize_entry("culture", &culture)?;
        map.serialize_entry("phase", &phase)?;
        map.serialize_entry("tier", &tier)?;
        let overrides = Overrides::of(model, setting);
        map.serialize_entry("set", overrides.values())?;
        map.serialize_entry("inputs", overrides.inputs())?;
        map.serialize_entry("rules", &named(|role| role == Role::Declared))?;
        map.serialize_entry("values", &named(|role| matches!(role, Role::Options(..) | Role::Rows(_))))?;
        map.serialize_entry("brackets", &Listed(|| having(|role| matches!(role, Role::Inline(_))).map(brackets)))?;

        let figures = odds.by_name();
        let all = || figures.iter();
        let names = |wanted: fn(Figure) -> bool| {
            Listed(move || all().filter(move |(_, of)| wanted(of.figure)).map(|(name, _)| name))
        };
        let finite = |of: &Expected| Some(of.figure.mean).filter(|mean| mean.is_finite());
        map.serialize_entry("expected", &Keyed(|| all().map(|(name, of)| (name, finite(of)))))?;
        map.serialize_entry("certainty", &odds.certainty())?;
        map.serialize_entry("estimated", &names(|figure| figure.is_estimated))?;
        map.serialize_entry("intervals", &Keyed(|| all().filter_map(|(name, of)| Some((name, of.interval?)))))?;
        map.serialize_entry("infinite", &names(|figure| figure.mean.is_infinite()))?;
        if let Some(rejected) = odds.rejected() {
            let kept = || all().filter_map(|(name, of)| Some((name, of.after_rejection?)));
            map.serialize_entry("rejected", &rejected)?;
            map.serialize_entry("after_rejection", &Keyed(|| kept().map(|(name, mean)| (name, mean.value))))?;
            map.serialize_entry(
                "after_rejection_intervals",
                &Keyed(|| kept().map(|(name, mean)| (name, mean.interval()))),
            )?;
        }
        map.end()
    }
}
