//! The weights, chances and expected counts of a pack in one context.

mod formula;
mod json;
mod trials;

pub use super::solve::Figure;
pub use formula::Formula;
pub use formula::OddsFormulaExt;
pub use json::OddsJsonExt;
pub use trials::Effort;

use super::solve::{Counts, varies};
use super::stats::{Mean, Share};
use super::written;
use crate::generate::GeneratorExt;
use crate::model::{AltId, Id, Model, Role, RuleId, Table};
use crate::pack::PackExt;
use crate::tables::{Setting, Weights};
use crate::{Error, Generator, Pack};
use easy_ext::ext;
use rulesmith_syntax::wording::nfc;
use serde::Serialize;
use std::fmt;
use trials::Trials;

/// How far the figures of some [`Odds`] can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Certainty {
    /// All are solved, to within rounding.
    Exact,
    /// Some depend on `unique`, on remembered text, or on recursion too tangled to solve in full.
    Estimated,
    /// Some rule recurses so readily that its mean size has no bound.
    Infinite,
}

/// Each alternative's weight and chance, and the mean number of each form, symbol and join in one
/// attempt at a sample. These are solved, not sampled.
///
/// It serialises to the object of `rulesmith odds --format json`.
///
/// ```
/// # use rulesmith_engine as rulesmith;
/// # use rulesmith::{Context, Pack};
/// let pack = Pack::from_sources([("hoard.rules", "symbols Coin\n<hoard> ::= Coin <hoard> @ 3 | ()")])?;
/// let odds = pack.generator(&Context::new())?.odds();
/// assert_eq!(odds.chance("hoard", "()"), Some(0.25));
/// assert_eq!(odds.expected("Coin"), Some(3.0));
/// # Ok::<(), rulesmith::Error>(())
/// ```
pub struct Odds {
    pub(crate) pack: Pack,
    pub(crate) setting: Setting,
    pub(crate) weights: Weights,
    /// Twins each keep their own share.
    pub(crate) chances: Table<AltId, f64>,
    counts: Counts,
    /// Attempts that were drawn, to check estimates or to measure rejection.
    trials: Option<Trials>,
}

/// Why an alternative isn't drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Shut {
    Never,
    Guard,
    Unfinishable,
}

impl Shut {
    pub fn of(model: &Model, weights: &Weights, alternative: AltId) -> Option<Shut> {
        match model.alternatives[alternative].weight.base {
            None => Some(Shut::Never),
            _ if !weights.open[alternative] => Some(Shut::Guard),
            _ => (!weights.drawable.alternatives[alternative]).then_some(Shut::Unfinishable),
        }
    }

    pub fn described(self) -> &'static str {
        match self {
            Shut::Never => "never drawn",
            Shut::Guard => "shut by its guard",
            Shut::Unfinishable => "can't be finished here",
        }
    }
}

/// The mean number of one form, symbol or join.
#[derive(Clone, Copy, Debug)]
pub struct Expected<'a> {
    pub name: &'a str,
    pub is_join: bool,
    pub figure: Figure,
    /// Sampled from the attempts that were kept, if any others were rejected.
    pub after_rejection: Option<Mean>,
}

impl Generator {
    /// Solves the odds of this generator's context.
    pub fn odds(&self) -> Odds {
        let mut odds = Odds::solved(self.pack(), self.0.setting.clone(), self.0.weights.clone());
        if odds.has_estimates() {
            odds.check_against(Trials::run(self, Effort::QUICK));
        }
        odds
    }
}

impl Odds {
    fn solved(pack: &Pack, setting: Setting, weights: Weights) -> Odds {
        let chances = weights.chances(pack.model());
        let counts = Counts::new(pack.model(), &setting, &weights, &chances);
        Odds { pack: pack.clone(), setting, weights, chances, counts, trials: None }
    }

    fn has_estimates(&self) -> bool {
        let is_unsure = |figure: &Figure| figure.is_estimated && figure.mean.is_infinite();
        self.expectations().any(|expected| expected.figure.is_estimated) || self.counts.rules.iter().any(is_unsure)
    }

    fn may_reject(&self) -> bool {
        let model = self.pack.model();
        let makes_forms = model.kinds.entries().any(|(id, kind)| kind.is_form && self.counts.kinds[id].mean > 0.0);
        let reads_text = model.alternatives.iter().flat_map(|of| &of.guard).any(|guard| !guard.variables.is_empty());
        self.setting.start.is_some() && (makes_forms || reads_text || !model.rejects.is_empty())
    }

    /// An estimate was solved as if every guard were open and nothing unique. It stands only where
    /// the trials bear it out, since it is finer than they are for rare things.
    fn check_against(&mut self, trials: Trials) {
        if !trials.met_limit {
            for (place, figure) in self.counts.figures().filter(|(_, figure)| figure.is_estimated) {
                let sampled = trials.all.mean(place);
                if (figure.mean - sampled.value).abs() > 2.0 * sampled.error + 2.0 / trials.all.samples as f64 {
                    figure.mean = sampled.value;
                }
            }
            // Every attempt ended, so guards bound what looked endless.
            for figure in self.counts.rules.iter_mut().filter(|figure| figure.is_estimated) {
                figure.mean = figure.mean.min(f64::MAX);
            }
        }
        self.trials = Some(trials);
    }

    /// The chance that a rule picks the alternative that is written so, if it has one. Text keeps
    /// its quotes, as in `chance("metal", r#""tin""#)`. The options of a drawn value are the rule `form.value`.
    pub fn chance(&self, rule: &str, alternative: &str) -> Option<f64> {
        let (model, name) = (self.pack.model(), nfc(rule));
        let rule = model.rules.ids().find(|&rule| self.name_of(rule).is_some_and(|known| known == name))?;
        let twins = model.rules[rule].alts().filter(|&id| self.written(id) == alternative);
        twins.map(|id| self.chances[id]).reduce(|sum, chance| sum + chance)
    }

    /// The mean number of a form, symbol or join in one attempt, if the pack has one of that
    /// name. It may be infinite.
    pub fn expected(&self, name: &str) -> Option<f64> {
        let name = nfc(name);
        let named = self.expectations().filter(|expected| expected.name == name);
        named.map(|expected| expected.figure.mean).reduce(|sum, mean| sum + mean)
    }

    /// Whether any figure is infinite, or else only estimated.
    pub fn certainty(&self) -> Certainty {
        let mut counts = self.expectations().map(|expected| expected.figure);
        let varies = |rule: RuleId| self.is_reached(rule) && self.varies(rule);
        if self.endless().next().is_some() || counts.clone().any(|figure| figure.mean.is_infinite()) {
            Certainty::Infinite
        } else if counts.any(|figure| figure.is_estimated) || self.pack.model().rules.ids().any(varies) {
            Certainty::Estimated
        } else {
            Certainty::Exact
        }
    }
}

/// For the project's own tools.
#[ext(OddsExt)]
pub impl Odds {
    /// With the frequencies after rejection, which take sampling. The setting needs no start.
    fn with_trials(pack: &Pack, setting: Setting, effort: Effort) -> Result<Odds, Error> {
        let weights = Weights::new(pack.model(), &setting).map_err(|report| pack.fault(report))?;
        let mut odds = Odds::solved(pack, setting, weights);
        let is_unfinishable = odds.setting.start.is_some_and(|start| !odds.weights.drawable.rules[start]);
        if is_unfinishable || odds.has_estimates() || (odds.may_reject() && odds.endless().next().is_none()) {
            odds.check_against(Trials::run(&Generator::from_setting(pack, odds.setting.clone())?, effort));
        }
        Ok(odds)
    }

    /// Each form and symbol, then each join.
    fn expectations(&self) -> impl Iterator<Item = Expected<'_>> + Clone {
        let model = self.pack.model();
        let kinds = model.kinds.iter().zip(self.counts.kinds.iter()).map(|(kind, figure)| (&kind.name, false, figure));
        let joins = model.joins.iter().zip(self.counts.joins.iter()).map(|(join, figure)| (&join.name, true, figure));
        let kept = self.trials.as_ref().filter(|trials| (1..trials.all.samples).contains(&trials.kept.samples));
        kinds.chain(joins).enumerate().map(move |(place, (name, is_join, &figure))| Expected {
            name,
            is_join,
            figure,
            after_rejection: kept.map(|Trials { all, kept, .. }| {
                if figure.is_estimated || figure.mean.is_infinite() {
                    kept.mean(place)
                } else {
                    all.mean_among(kept, place, figure.mean)
                }
            }),
        })
    }

    /// The share of attempts that are rejected, if it was sampled and isn't 0.
    fn rejected(&self) -> Option<Share> {
        let Trials { all, kept, .. } = self.trials.as_ref()?;
        Some(Share { hits: all.samples - kept.samples, of: all.samples }).filter(|share| share.hits > 0)
    }

    /// The declared rules whose mean number of expansions has no bound.
    fn endless(&self) -> impl Iterator<Item = RuleId> {
        let rules = self.pack.model().rules.entries().filter(|(_, rule)| rule.role == Role::Declared);
        rules.map(|(id, _)| id).filter(|&id| self.counts.rules[id].mean.is_infinite())
    }

    /// How often an attempt expands a rule, or makes the part that a drawn value belongs to.
    fn uses(&self, rule: RuleId) -> Figure {
        match self.pack.model().rules[rule].role {
            Role::Options(kind, _) => self.counts.kinds[kind],
            _ => self.counts.rules[rule],
        }
    }

    fn is_reached(&self, rule: RuleId) -> bool {
        self.uses(rule).mean > 0.0
    }

    /// Whether a rule's chances change as a sample grows.
    fn varies(&self, rule: RuleId) -> bool {
        varies(self.pack.model(), &self.weights, rule)
    }

    fn shut(&self, alternative: AltId) -> Option<Shut> {
        Shut::of(self.pack.model(), &self.weights, alternative)
    }

    fn written(&self, alternative: AltId) -> &str {
        written(self.pack.model(), self.pack.sources(), alternative)
    }

    /// `rule` or `form.value`. Brackets have no name.
    fn name_of(&self, rule: RuleId) -> Option<std::borrow::Cow<'_, str>> {
        let model = self.pack.model();
        match model.rules[rule].role {
            Role::Declared => Some(model.rules[rule].name.as_str().into()),
            Role::Options(kind, field) => {
                Some(format!("{}.{}", model.kinds[kind].name, model.kinds[kind].fields[field].name).into())
            }
            Role::Inline(_) | Role::Entry(_) => None,
        }
    }

    /// Every rule in source order, each followed by its brackets that hold a choice; then every drawn value.
    fn rules(&self) -> Vec<RuleId> {
        let model = self.pack.model();
        let is_shown = |&rule: &RuleId| match model.rules[rule].role {
            Role::Declared | Role::Options(..) => true,
            Role::Inline(_) => model.rules[rule].alts().len() > 1,
            Role::Entry(_) => false,
        };
        let mut rules: Vec<RuleId> = model.rules.ids().filter(is_shown).collect();
        rules.sort_by_cached_key(|&rule| {
            let owner = model.owner(rule);
            (
                model.rules[owner].role != Role::Declared,
                model.rules[owner].span,
                owner.index(),
                owner != rule,
                model.rules[rule].span,
            )
        });
        rules
    }

    fn pack(&self) -> &Pack {
        &self.pack
    }

    fn setting(&self) -> &Setting {
        &self.setting
    }

    fn weights(&self) -> &Weights {
        &self.weights
    }

    fn chances(&self) -> &Table<AltId, f64> {
        &self.chances
    }
}

impl fmt::Debug for Odds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let context = self.setting.title(self.pack.model());
        f.debug_struct("Odds").field("context", &context).field("certainty", &self.certainty()).finish_non_exhaustive()
    }
}
