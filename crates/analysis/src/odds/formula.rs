//! A weight with its formula spelled out.

use super::Odds;
use crate::figures::{amount_with, one_line};
use rulesmith_model::AltId;
use rulesmith_runtime::tables::Term;
use serde::Serialize;
use std::fmt;

/// It displays as `(0.6 + 0.6 × metal 2) × 1.475 [*1.5 at technology.metallurgy 0.95]`.
#[derive(Debug, Default, Serialize)]
pub struct Formula<'a> {
    /// `None` is `never`.
    pub base: Option<f64>,
    /// The expression that gives the base. If it reads what is drawn, the base stands as 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub computed: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rank: Option<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub affinities: Vec<Affinity<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub multipliers: Vec<Multiplier<'a>>,
    /// What the terms come to, if the floor raised that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub floored_from: Option<f64>,
    /// Those of `*=`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub factors: Vec<f64>,
    /// Whether the weight is a fixed share, in per cent.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub share: bool,
}

#[derive(Debug, Serialize)]
pub struct Affinity<'a> {
    pub tag: &'a str,
    pub affinity: f64,
    pub modifier: f64,
    pub adds: f64,
}

#[derive(Debug, Serialize)]
pub struct Multiplier<'a> {
    pub attribute: &'a str,
    pub value: f64,
    pub multiplier: f64,
    pub factor: f64,
}

impl Formula<'_> {
    /// Whether there is nothing to say beyond the weight itself.
    pub fn is_plain(&self) -> bool {
        self.rank.is_none()
            && self.affinities.is_empty()
            && self.multipliers.is_empty()
            && self.floored_from.is_none()
            && self.factors.is_empty()
            && self.computed.is_none()
    }
}

impl fmt::Display for Formula<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(base) = self.base else { return f.write_str("never") };
        let number = |value: f64| amount_with(value, 2);
        let mut text = self.computed.map_or_else(|| number(base), one_line) + if self.share { "%" } else { "" };
        if let Some(rank) = self.rank {
            text += &format!(" [rank {rank}]");
        }
        for Affinity { tag, affinity, modifier, .. } in &self.affinities {
            let sign = if *modifier < 0.0 { '−' } else { '+' };
            text += &format!(" {sign} {} × {tag} {}", number(modifier.abs()), number(*affinity));
        }
        if !self.affinities.is_empty() && !self.multipliers.is_empty() {
            text = format!("({text})");
        }
        for Multiplier { attribute, value, multiplier, factor } in &self.multipliers {
            text += &format!(" × {} [*{} at {attribute} {}]", number(*factor), number(*multiplier), number(*value));
        }
        match self.floored_from {
            Some(_) if self.affinities.is_empty() && self.multipliers.is_empty() => {
                write!(f, "{text}, raised to the floor")
            }
            Some(weight) => write!(f, "{text} = {}, raised to the floor", number(weight)),
            None => f.write_str(&text),
        }?;
        self.factors.iter().try_for_each(|&factor| write!(f, " × {} [*=]", number(factor)))
    }
}

/// For the inner crates, and no part of the API.
#[doc(hidden)]
impl Odds {
    pub fn formula(&self, alternative: AltId) -> Formula<'_> {
        let (model, setting) = (self.pack.model(), &self.setting);
        let weight = &model.alternatives[alternative].weight;
        let base = self.static_odds.weights.base[alternative];
        let mut formula = Formula {
            base: weight.base.and(Some(base)),
            rank: weight.rank,
            share: weight.is_share,
            computed: weight.computed.as_ref().map(|base| self.pack.sources().text(base.span)),
            ..Formula::default()
        };
        setting.weigh(weight, base, |term| match term {
            Term::Affinity { tag, modifier, adds } => {
                let (affinity, tag) = (setting.affinities[tag], &model.tags[tag].name);
                formula.affinities.push(Affinity { tag, affinity, modifier, adds });
            }
            Term::Multiplier { attribute, multiplier, factor } => {
                let (value, attribute) = (setting.attributes[attribute], &model.attributes[attribute].name);
                formula.multipliers.push(Multiplier { attribute, value, multiplier, factor });
            }
            Term::Factor(factor) => formula.factors.push(factor),
            Term::Floor { from } => formula.floored_from = Some(from),
        });
        formula
    }
}
