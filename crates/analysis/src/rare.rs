//! Finds outcomes too rare for ordinary sampling, by importance sampling with rare alternatives made common.
//!
//! Only weights change, so each sample is one that the pack can really make. It is weighted by the ratio of its true
//! chance to its chance under the raised weights.

use super::odds::StaticOdds;
use super::solve::Counts;
use rulesmith_base::Error;
use rulesmith_model::expr::Val;
use rulesmith_model::{AltId, Expectation, Table};
use rulesmith_runtime::generate::Event;
use rulesmith_runtime::{Generator, Sample, Seed};

/// An alternative's weight is raised until a sample picks it this often, as far as its competitors allow.
const COMMON: f64 = 0.02;
/// Those picked less often than this are budgeted separately, so that a long table doesn't crowd them out.
const VERY_RARE: f64 = 1e-4;
const MOST_SAMPLES: u64 = 16_000;
const MOST_STEPS: u64 = 40_000_000;

/// What lies beyond the least and the greatest value that ordinary samples gave.
#[derive(Clone, Copy, Default)]
pub(super) struct Unseen {
    pub chance: f64,
    /// How much it takes from the mean, and how much it adds.
    pub shifts: [f64; 2],
    /// The one that matters most.
    pub example: Option<RareValue>,
}

#[derive(Clone, Copy)]
pub(super) struct RareValue {
    pub value: f64,
    /// The pick that was raised most, among those that gave it.
    pub pick: Option<AltId>,
    shift: f64,
}

/// For each claim and the extremes that it has seen. A truth counts as 0 or 1.
pub(super) fn search(
    generator: &Generator,
    claims: &[(&Expectation, [f64; 2])],
    seed: &Seed,
    most: u64,
) -> Result<Vec<Unseen>, Error> {
    let mut found = vec![Unseen::default(); claims.len()];
    let Some((weights, ratios)) = (!claims.is_empty()).then(|| raised(generator)).flatten() else { return Ok(found) };
    let raised = Generator(generator.0.reweighted(weights)?.into());
    let (mut sample, mut steps_left, mut drawn) = (Sample::default(), MOST_STEPS, 0);
    while drawn < most.min(MOST_SAMPLES) && steps_left > 0 {
        let (mut ratio, mut pick) = (1.0, None);
        let watcher = &mut |event| match event {
            Event::Picked { alternative, .. } => {
                ratio *= ratios[alternative];
                if ratios[alternative] < pick.map_or(1.0, |pick| ratios[pick]) {
                    pick = Some(alternative);
                }
            }
            Event::Rejected(_) => (ratio, pick) = (1.0, None),
            _ => {}
        };
        drawn += 1;
        // Raised weights may well take a sample past a limit, which is no fault of the pack.
        if raised
            .sample_within(&mut steps_left, (seed, u64::MAX / 2 + drawn), &mut sample, None, None, watcher)
            .is_err()
        {
            continue;
        }
        for (unseen, &(claim, [least, greatest])) in found.iter_mut().zip(claims) {
            let value = raised.evaluate(&claim.condition.expr, &mut sample, &[]).ok();
            let Some(value) = value.and_then(|value| number(claim, value)) else { continue };
            let beyond = (least - value).max(value - greatest);
            if beyond > 0.0 {
                let shift = ratio * beyond;
                unseen.chance += ratio;
                unseen.shifts[usize::from(value > greatest)] += shift;
                let stronger = unseen.example.filter(|known| known.shift >= shift);
                unseen.example = stronger.or(Some(RareValue { value, pick, shift }));
            }
        }
    }
    for unseen in &mut found {
        (unseen.chance, unseen.shifts) = (unseen.chance / drawn as f64, unseen.shifts.map(|sum| sum / drawn as f64));
    }
    Ok(found)
}

/// A claim's value in one sample, with a truth as 0 or 1.
pub(super) fn number(claim: &Expectation, value: Val) -> Option<f64> {
    if claim.is_mean { value.as_number() } else { Some(u8::from(value == Val::TRUE).into()) }
}

type ByAlternative = Table<AltId, f64>;

/// The raised weights, and each alternative's true chance over its chance with them. `None` if nothing is rare.
fn raised(generator: &Generator) -> Option<(ByAlternative, ByAlternative)> {
    let (model, generator_state) = (generator.model(), generator.generator_state());
    let static_odds = StaticOdds::new(model, &generator_state.setting, generator_state.weights.clone());
    let counts = Counts::new(model, &generator_state.setting, &static_odds, &static_odds.weights.chances(model));
    let (mut weights, chances, mut has_raised) =
        (generator_state.weights.clone(), generator_state.weights.chances(model), false);
    let is_share = |id: AltId| model.alternatives[id].weight.is_share;
    let is_fixed = |id: AltId| model.alternatives[id].weight.computed.as_ref().is_none_or(|it| !it.reads.varies(model));
    for (rule, figure) in model.rules.iter().zip(counts.rules.iter()) {
        // Skip a rule with a share that varies: changing the others might let through what that share always crowds
        // out.
        if !figure.is_possible() || rule.alts().any(|id| is_share(id) && !is_fixed(id)) {
            continue;
        }
        let uses = if figure.mean.is_finite() { figure.mean } else { 100.0 };
        let open = || rule.alts().filter(|&id| chances[id] > 0.0);
        let is_very_rare = |id: AltId| chances[id] * uses < VERY_RARE;
        let competitors = [open().count(), open().filter(|&id| is_very_rare(id)).count()];
        let aim = |id: AltId| (COMMON / uses).min(0.25 / competitors[usize::from(is_very_rare(id))] as f64);
        let wanted = |id: AltId| chances[id].max(aim(id));
        if open().any(|id| wanted(id) > chances[id]) {
            // Shares that fill their rule must go on filling it.
            let total = if open().all(is_share) { 1.0 } else { open().map(wanted).sum() };
            // A weight that reads what is drawn can be raised only by lowering the others.
            let lowering = open().filter(|&id| !is_fixed(id)).map(|id| wanted(id) / chances[id]).fold(1.0, f64::max);
            for id in open().filter(|&id| is_fixed(id)) {
                let total = if is_share(id) { total } else { total * lowering };
                weights.weight[id] = (weights.weight[id] / chances[id] * (wanted(id) / total)).min(f64::MAX);
            }
            has_raised = true;
        }
    }
    let mut ratios = weights.chances(model);
    for (ratio, chance) in ratios.iter_mut().zip(chances.iter()) {
        *ratio = if *ratio > 0.0 { chance / *ratio } else { 1.0 };
    }
    has_raised.then_some((weights.weight, ratios))
}
