//! The weights, chances and expected counts of a pack in one context.

mod described;
mod formula;
mod json;
mod static_odds;
mod trials;

pub use super::solve::Figure;
pub use formula::Formula;
pub use static_odds::{Shut, StaticOdds};

use super::solve::Counts;
use super::stats::{Mean, Share};
use super::{name_of, rules_in, written};
use rulesmith_base::Error;
use rulesmith_base::wording::nfc;
use rulesmith_model::{AltId, Id, Role, RuleId, Table};
use rulesmith_runtime::tables::{Setting, Weights};
use rulesmith_runtime::{Generator, Pack};
use rustc_hash::FxHashMap;
use serde::Serialize;
use std::fmt;
use std::sync::OnceLock;
use trials::Trials;

/// How far the figures of some [`Odds`] can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Certainty {
    /// All are solved, to within rounding.
    Exact,
    /// Some depend on what is drawn along the way, or on recursion too tangled to solve in full.
    Estimated,
    /// Some rule recurses so readily that its mean size has no bound.
    Infinite,
}

/// Each alternative's weight and chance, and the mean number of each form, symbol and join in one
/// attempt at a sample. These are solved where they can be. The others are estimates, which draw up
/// to 20,000 attempts when one is first asked for, and have an [interval](Odds::interval).
///
/// It serialises to the object of `rulesmith odds --format json`.
pub struct Odds {
    pub(crate) pack: Pack,
    pub(crate) setting: Setting,
    static_odds: StaticOdds,
    /// By alternative. Identical alternatives (twins) aren't merged.
    pub(crate) chances: Table<AltId, f64>,
    counts: Counts,
    /// `None` without a start.
    generator: Option<Generator>,
    /// Attempts that were drawn, to check estimates or to measure rejection.
    trials: OnceLock<Option<Trials>>,
    /// Whether it stands for its text in this context's language.
    is_listed: Table<RuleId, bool>,
    /// Whether a description in that language leads to it, or to another rule of the same text.
    is_described: Table<RuleId, bool>,
    /// How often the descriptions of some samples picked each alternative.
    described_picks: OnceLock<Option<Table<AltId, u64>>>,
}

/// The mean number of one form, symbol or join.
#[derive(Clone, Copy, Debug)]
pub struct Expected<'a> {
    pub name: &'a str,
    pub is_join: bool,
    pub figure: Figure,
    /// For an estimate that could be sampled, its 95% interval.
    pub interval: Option<[f64; 2]>,
    /// Sampled from the attempts that were kept, if any others were rejected.
    pub after_rejection: Option<Mean>,
}

impl Expected<'_> {
    /// An exact figure is both ends of its own.
    fn ends(&self) -> Option<[f64; 2]> {
        self.interval.or((!self.figure.is_estimated).then_some([self.figure.mean; 2]))
    }

    pub fn plus(mut self, other: Self) -> Self {
        let ends = self.ends().zip(other.ends()).map(|(ours, theirs)| [ours[0] + theirs[0], ours[1] + theirs[1]]);
        let sum =
            |(ours, theirs): (Mean, Mean)| Mean { value: ours.value + theirs.value, error: ours.error + theirs.error };
        self.after_rejection = self.after_rejection.zip(other.after_rejection).map(sum);
        self.figure.add(other.figure);
        Expected { interval: ends.filter(|_| self.figure.is_estimated), ..self }
    }
}

/// Solves the odds of this generator's context.
pub fn odds(generator: &Generator) -> Odds {
    Odds::solved(generator.pack(), generator.0.setting.clone(), generator.0.weights.clone(), Some(generator.clone()))
}

impl Odds {
    fn solved(pack: &Pack, setting: Setting, weights: Weights, generator: Option<Generator>) -> Odds {
        let static_odds = StaticOdds::new(pack.model(), &setting, weights);
        let chances = static_odds.weights.chances(pack.model());
        let counts = Counts::new(pack.model(), &setting, &static_odds, &chances);
        let (is_listed, is_described) =
            (rules_in(pack.model(), &setting), described::reached(pack.model(), &setting, &static_odds.weights));
        let (trials, described_picks) = Default::default();
        Odds {
            pack: pack.clone(),
            setting,
            static_odds,
            chances,
            counts,
            generator,
            trials,
            is_listed,
            is_described,
            described_picks,
        }
    }

    fn trials(&self) -> Option<&Trials> {
        self.trials.get_or_init(|| self.generator.as_ref().map(Trials::run)).as_ref()
    }

    /// The trials, unless one hit a limit: their means would then omit the largest samples.
    fn whole_trials(&self) -> Option<&Trials> {
        self.trials().filter(|trials| !trials.met_limit)
    }

    /// Whether an attempt may be rejected before it is whole.
    fn may_cut_short(&self) -> bool {
        let model = self.pack.model();
        model.drawing_rules().any(|(id, _)| self.static_odds.is_unsure[id]) || model.drawing_onces().next().is_some()
    }

    /// The trials, if they can tell anything about rejection.
    fn rejection_trials(&self) -> Option<&Trials> {
        let model = self.pack.model();
        let makes_forms = model.kinds.entries().any(|(id, kind)| kind.is_form && self.counts.kinds[id].is_possible());
        let may_reject = makes_forms || self.may_cut_short() || !model.rejects.is_empty();
        (may_reject && self.endless().next().is_none()).then(|| self.trials())?
    }

    /// Each form and symbol, then each join, as it was solved.
    fn solved_figures(&self) -> impl Iterator<Item = (usize, Expected<'_>)> + Clone {
        let model = self.pack.model();
        let kinds = model.kinds.iter().zip(self.counts.kinds.iter()).map(|(kind, figure)| (&kind.name, false, figure));
        let joins = model.joins.iter().zip(self.counts.joins.iter()).map(|(join, figure)| (&join.name, true, figure));
        let all = kinds.chain(joins);
        all.map(|(name, is_join, &figure)| Expected { name, is_join, figure, interval: None, after_rejection: None })
            .enumerate()
    }

    /// An estimate was solved as if nothing drawn changed any chance. It is more precise than the trials for rare
    /// things, so it is kept if it lies in their interval, and otherwise replaced by their mean.
    fn checked<'a>(&self, (place, mut expected): (usize, Expected<'a>)) -> Expected<'a> {
        if let Some(Trials { all, .. }) = expected.figure.is_estimated.then(|| self.whole_trials()).flatten() {
            let [low, high] = *expected.interval.insert(all.interval(place));
            if !(low..=high).contains(&expected.figure.mean) {
                expected.figure.mean = all.mean(place).value;
            }
        }
        expected
    }

    /// The expected counts, without those after rejection, which always take sampling.
    pub(super) fn figures(&self) -> impl Iterator<Item = Expected<'_>> + Clone {
        self.solved_figures().map(|solved| self.checked(solved))
    }

    /// A form and a join may share a name, and then count together.
    fn named(&self, name: &str) -> Option<Expected<'_>> {
        let name = nfc(name);
        let named = self.solved_figures().filter(|(_, expected)| expected.name == name);
        named.map(|solved| self.checked(solved)).reduce(Expected::plus)
    }

    /// The chance that a rule picks the alternative that is written so, if it has one. Text keeps
    /// its quotes, as in `chance("metal", r#""tin""#)`. The options of a drawn value are the rule `form.value`.
    /// An alternative also goes by its key, and so does a row of a table.
    ///
    /// A describing rule is that of the context's language. Where chances change as a sample grows, this is the one with
    /// nothing spent or shut, and the [certainty](Odds::certainty) is not exact.
    pub fn chance(&self, rule: &str, alternative: &str) -> Option<f64> {
        let (model, name) = (self.pack.model(), nfc(rule));
        let is_named = |&rule: &RuleId| self.is_listed[rule] && self.name_of(rule).is_some_and(|known| known == name);
        let is_meant = |&id: &AltId| self.written(id) == alternative || self.key(id) == Some(alternative);
        model.rules.ids().filter(is_named).find_map(|rule| {
            model.rules[rule].alts().filter(is_meant).map(|id| self.chances[id]).reduce(|sum, chance| sum + chance)
        })
    }

    /// The mean number of a form, symbol or join in one attempt, if the pack has one of that
    /// name. It may be infinite.
    pub fn expected(&self, name: &str) -> Option<f64> {
        Some(self.named(name)?.figure.mean)
    }

    /// The 95% interval of [`Odds::expected`]. Both ends of an exact figure are that figure. An
    /// estimate has none if an attempt went past a limit.
    pub fn interval(&self, name: &str) -> Option<[f64; 2]> {
        self.named(name)?.ends()
    }

    /// Whether any figure is infinite, or else only estimated.
    pub fn certainty(&self) -> Certainty {
        let is_endless = |solved: (usize, Expected)| {
            solved.1.figure.mean.is_infinite() && self.checked(solved).figure.mean.is_infinite()
        };
        let mut counts = self.solved_figures().map(|(_, expected)| expected.figure);
        let varies = |rule: RuleId| self.is_reached(rule) && self.varies(rule);
        if self.endless().next().is_some() || self.solved_figures().any(is_endless) {
            Certainty::Infinite
        } else if counts.any(|figure| figure.is_estimated) || self.pack.model().rules.ids().any(varies) {
            Certainty::Estimated
        } else {
            Certainty::Exact
        }
    }
}

/// For the inner crates, and no part of the API.
#[doc(hidden)]
impl Odds {
    /// As [`Generator::odds`], but the setting needs no start.
    pub fn of(pack: &Pack, setting: Setting) -> Result<Odds, Error> {
        if setting.start.is_some() {
            return Ok(odds(&Generator::from_setting(pack, setting)?));
        }
        let weights = Weights::new(pack.model(), &setting).map_err(|report| pack.fault(report))?;
        Ok(Odds::solved(pack, setting, weights, None))
    }

    /// Does the sampling that its expected counts need, and then frees the tables, which are most of its size.
    pub fn without_generator(self) -> Odds {
        _ = (self.expectations().last(), self.endless().last());
        Odds { generator: None, ..self }
    }

    /// Each form and symbol, then each join.
    pub fn expectations(&self) -> impl Iterator<Item = Expected<'_>> + Clone {
        let trials = self.rejection_trials().filter(|trials| (1..trials.all.samples).contains(&trials.kept.samples));
        let are_whole = !self.may_cut_short();
        self.figures().enumerate().map(move |(place, expected)| {
            let after_rejection = trials.map(|Trials { all, kept, .. }| match expected.figure {
                Figure { mean, is_estimated: false } if mean.is_finite() && are_whole => {
                    all.mean_among(kept, place, mean)
                }
                _ => kept.mean(place),
            });
            Expected { after_rejection, ..expected }
        })
    }

    /// The share of attempts that are rejected, if it was sampled and isn't 0.
    pub fn rejected(&self) -> Option<Share> {
        let Trials { all, kept, .. } = self.rejection_trials()?;
        Some(Share { hits: all.samples - kept.samples, of: all.samples }).filter(|share| share.hits > 0)
    }

    /// The declared rules whose mean number of expansions has no bound.
    pub fn endless(&self) -> impl Iterator<Item = RuleId> {
        let rules = self.pack.model().rules.entries().filter(|(_, rule)| rule.role == Role::Declared);
        // If every attempt ended, guards bound what looked endless.
        let is_endless =
            |figure: Figure| figure.mean.is_infinite() && !(figure.is_estimated && self.whole_trials().is_some());
        rules.map(|(id, _)| id).filter(move |&id| is_endless(self.counts.rules[id]))
    }

    /// How often an attempt expands a rule, or draws a value or a row by it.
    pub fn uses(&self, rule: RuleId) -> Figure {
        self.counts.rules[rule]
    }

    pub fn is_reached(&self, rule: RuleId) -> bool {
        self.uses(rule).is_possible() || self.is_described(rule)
    }

    /// Whether a description in the context's language leads to it.
    pub fn is_described(&self, rule: RuleId) -> bool {
        self.is_described[rule]
    }

    /// Whether a rule's chances change as a sample grows.
    pub fn varies(&self, rule: RuleId) -> bool {
        self.static_odds.varies[rule]
    }

    pub fn shut(&self, alternative: AltId) -> Option<Shut> {
        self.static_odds.shut(self.pack.model(), alternative)
    }

    pub fn written(&self, alternative: AltId) -> &str {
        written(self.pack.model(), self.pack.sources(), alternative)
    }

    pub fn key(&self, alternative: AltId) -> Option<&str> {
        self.pack.model().alternatives[alternative].key.as_deref().map(|&key| self.pack.sources().text(key))
    }

    /// For a rule whose chances change as a sample grows, each alternative's share of its picks in the trials.
    pub fn drawn(&self, rule: RuleId) -> Option<Vec<Share>> {
        let model = (self.varies(rule) && self.is_reached(rule)).then(|| self.pack.model())?;
        let picks = match model.rules[rule].describes() {
            true => self.described_picks.get_or_init(|| described::picks(self.generator.as_ref()?)).as_ref()?,
            false => &self.whole_trials()?.picks,
        };
        let (alternatives, mut twins) = (model.rules[rule].alts(), FxHashMap::<_, (u64, f64)>::default());
        let of = Some(alternatives.clone().map(|id| picks[id]).sum()).filter(|&picks| picks > 0)?;
        for id in alternatives.clone() {
            let together = twins.entry(model.alternatives[id].hash).or_default();
            *together = (together.0 + picks[id], together.1 + self.chances[id]);
        }
        let share = |id: AltId| {
            let (together, chance) = twins[&model.alternatives[id].hash];
            Share {
                hits: if chance > 0.0 {
                    (together as f64 * self.chances[id] / chance).round() as u64
                } else {
                    picks[id]
                },
                of,
            }
        };
        Some(alternatives.map(share).collect())
    }

    /// As [`name_of`] gives it.
    pub fn name_of(&self, rule: RuleId) -> Option<std::borrow::Cow<'_, str>> {
        name_of(self.pack.model(), rule)
    }

    /// Every rule in source order, each followed by its brackets that hold a choice; then every drawn value.
    pub fn rules(&self) -> Vec<RuleId> {
        let model = self.pack.model();
        let is_shown = |&rule: &RuleId| match model.rules[rule].role {
            Role::Declared | Role::Options(..) | Role::Rows(_) => true,
            Role::Inline(_) => model.rules[rule].alts().len() > 1,
            Role::Entry(_) | Role::Text(..) => false,
        };
        let mut rules: Vec<RuleId> = model.rules.ids().filter(|&id| self.is_listed[id]).filter(is_shown).collect();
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

    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    pub fn setting(&self) -> &Setting {
        &self.setting
    }

    pub fn weights(&self) -> &Weights {
        &self.static_odds.weights
    }

    pub fn chances(&self) -> &Table<AltId, f64> {
        &self.chances
    }
}

impl fmt::Debug for Odds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let context = self.setting.title(self.pack.model());
        f.debug_struct("Odds").field("context", &context).field("certainty", &self.certainty()).finish_non_exhaustive()
    }
}
