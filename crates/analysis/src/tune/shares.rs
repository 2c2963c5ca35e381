//! Keeps the fixed shares of a choice within 100%, with room left for its other alternatives.

use super::parameter::{Parameter, significant};
use rulesmith_compiler::lint;
use rulesmith_model::{AltId, Alternative, Model, RuleId};
use rulesmith_runtime::tables::{Setting, Totals, Weights, context_of};
use rulesmith_runtime::{Context, Pack};
use rustc_hash::FxHashSet;

/// Percentages that differ by less are equal but for rounding.
const ROUNDING: f64 = 1e-9;

/// The choices whose shares are tuned, in the contexts that `check` tries and in those of the claims.
#[derive(Default)]
pub(super) struct Shares {
    /// Each context with the choices whose shares fit there before tuning.
    fitting: Vec<(Setting, Vec<RuleId>)>,
    groups: Vec<Group>,
}

/// Whether the shares stay within 100%, and under it if a plain weight depends on what they leave.
fn fits(totals: Totals) -> bool {
    totals.shares < if totals.plain > 0.0 { 100.0 - ROUNDING } else { 100.0 + ROUNDING }
}

/// Parameters that are shares of one choice, and are open together.
struct Group {
    places: Vec<usize>,
    /// The percentage that the untuned shares leave for them.
    capacity: f64,
    /// Their sum before tuning.
    original: f64,
}

impl Group {
    /// Whether keeping it within its capacity does that for `other` too.
    fn covers(&self, other: &Group) -> bool {
        self.capacity <= other.capacity + ROUNDING && other.places.iter().all(|place| self.places.contains(place))
    }
}

impl Shares {
    pub fn new(pack: &Pack, parameters: &[Parameter], base: &Context) -> Shares {
        let (model, mut shares) = (pack.model(), Shares::default());
        let parameter_of = |(id, alternative): (AltId, &Alternative)| {
            let span = alternative.weight.span.filter(|_| alternative.weight.is_share)?;
            let is_inside = |parameter: &Parameter| {
                parameter.span.file == span.file && span.range().contains(&parameter.span.range().start)
            };
            Some((alternative.rule, id, parameters.iter().position(is_inside)?))
        };
        let tuned: Vec<(RuleId, AltId, usize)> = model.alternatives.entries().filter_map(parameter_of).collect();
        if tuned.is_empty() {
            return shares;
        }
        let claimed = model.expectations.iter().map(|claim| Setting::resolve(model, &context_of(model, claim, base)));
        let mut seen = FxHashSet::default();
        for setting in lint::settings(model).chain(claimed.flatten()) {
            let Ok(weights) = Weights::new(model, &setting) else { continue };
            let mut rules = Vec::new();
            for own in tuned.chunk_by(|a, b| a.0 == b.0) {
                let (rule, open) = (own[0].0, own.iter().filter(|(_, id, _)| weights.drawable.alternatives[*id]));
                let total = weights.totals(model, model.rules[rule].alts());
                let places = Vec::from_iter(open.map(|open| open.2));
                if fits(total) && seen.insert((rule, places.clone(), total.shares.to_bits(), total.plain > 0.0)) {
                    let original: f64 = places.iter().map(|&place| parameters[place].original).sum();
                    shares.add(Group { places, capacity: 100.0 - total.shares + original, original });
                    rules.push(rule);
                }
            }
            shares.fitting.extend((!rules.is_empty()).then_some((setting, rules)));
        }
        shares
    }

    fn add(&mut self, group: Group) {
        if !group.places.is_empty() && !self.groups.iter().any(|known| known.covers(&group)) {
            self.groups.retain(|known| !group.covers(known));
            self.groups.push(group);
        }
    }

    /// A choice whose shares no longer fit in the tuned model, in a context where they did.
    pub fn overfull(&self, tuned: &Model) -> Option<RuleId> {
        self.fitting.iter().find_map(|(setting, rules)| {
            let weights = tuned.with_room(|| Weights::new(tuned, setting)).ok()?;
            rules.iter().copied().find(|&rule| !fits(weights.totals(tuned, tuned.rules[rule].alts())))
        })
    }

    /// Makes room for a step `from` some values `to` others, or gives `None` if the `free` parameters can't.
    ///
    /// Shares may take half of what the other alternatives had at first. Beyond that they act as weights do: the other
    /// alternatives and the free shares all shrink in proportion.
    pub fn fitted(&self, from: &[f64], mut to: Vec<f64>, free: &[bool]) -> Option<Vec<f64>> {
        for Group { places, capacity, original } in &self.groups {
            let sum = |values: &[f64]| places.iter().map(|&place| values[place]).sum::<f64>();
            let (before, after, halfway) = (sum(from), sum(&to), original.midpoint(*capacity));
            if before.max(after) < halfway - ROUNDING || (before - after).abs() < ROUNDING / 10.0 {
                continue;
            }
            let movable = || places.iter().copied().filter(|&place| free[place]);
            let (others, moving) = (capacity - before.max(halfway), movable().map(|place| to[place]).sum::<f64>());
            let left = capacity - (after - moving);
            if moving == 0.0 {
                ((left - others).abs() <= others / 2.0 + ROUNDING).then_some(())?;
            } else {
                (left > ROUNDING).then_some(())?;
                // Shares that fill their choice must still add up.
                let (scale, digits) = (left / (moving + others), if others < 0.01 { 13 } else { 6 });
                movable().for_each(|place| to[place] = significant(to[place] * scale, digits));
            }
        }
        Some(to)
    }
}
