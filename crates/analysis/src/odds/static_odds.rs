//! The weights that are known before a sample is drawn, and which rules' odds change while it is.

use rulesmith_base::graph::{self, Successors};
use rulesmith_model::expr::{Expr, Heap, Val};
use rulesmith_model::{AltId, Count, Id, Item, ItemKind, Model, Reads, Role, RuleId, Table, Target, Times, Within};
use rulesmith_runtime::drawn::{Body, Memory};
use rulesmith_runtime::eval::Evaluator;
use rulesmith_runtime::tables::{Purpose, Setting, Shutting, Spending, Weights};

/// Text given by the context decides the guards, weights and counts that read only it. The generator still evaluates
/// those only when it reaches them, so a rule that they shut entirely fails there and then.
pub struct StaticOdds {
    pub weights: Weights,
    /// Whether a rule's chances change as a sample grows.
    pub varies: Table<RuleId, bool>,
    /// Whether that is so, or what is drawn decides how often the rule is expanded where it is used.
    pub is_unsure: Table<RuleId, bool>,
}

impl StaticOdds {
    pub fn new(model: &Model, setting: &Setting, mut weights: Weights) -> StaticOdds {
        let (body, mut memory, heap) = (&Body::default(), Memory::default(), &mut Heap::default());
        memory.reset(model.variables.len(), &setting.given);
        let mut known = |expr: &Expr, reads: &Reads| {
            (!reads.sample
                && reads.values.is_empty()
                && reads.variables.iter().all(|&variable| memory.holds(variable)))
            .then_some(())?;
            let mut evaluator = Evaluator::new(model, &setting.inputs, body, &memory, heap);
            Some(evaluator.value(expr)).filter(|_| evaluator.fault.is_none())
        };
        // An arrangement's count may fit no pattern, which only a sample shows.
        let leaves = model.alternatives.iter().flat_map(|alternative| alternative.leaves());
        for leaf in leaves.filter(|_| !setting.given.is_empty()) {
            let ItemKind::Repeat { times: Times::Computed(id), .. } = leaf.item.kind else { continue };
            let count = &model.counts[id];
            let bounds = || Some(Count::bounds(known(&count.low, &count.reads)?, known(&count.high, &count.reads)?));
            weights.counts[id] = weights.counts[id].or_else(bounds);
        }
        let mut is_judged = model.alternatives.map(|_| false);
        let mut varies = model.rules.map(|rule| {
            let (mut left, mut has_shut, mut is_unsure) = (0, false, false);
            for id in rule.alts() {
                let guard = model.alternatives[id].guard.as_deref().filter(|guard| !guard.is_settled());
                let mut verdict =
                    guard.map_or(Some(true), |guard| Some(known(&guard.condition, &guard.reads)? == Val::TRUE));
                let weight = &model.alternatives[id].weight;
                if let Some(computed) = weight.computed.as_ref().filter(|base| !base.reads.is_settled()) {
                    let base = known(&computed.expr, &computed.reads).map(|base| base.as_number().unwrap_or(0.0));
                    match base.map(|base| (base, setting.weigh(weight, base, drop))).filter(|(_, own)| own.is_finite())
                    {
                        Some((base, own)) => {
                            (weights.base[id], weights.weight[id]) = (base, own);
                            verdict = if own > 0.0 { verdict } else { Some(false) };
                        }
                        None => verdict = verdict.filter(|is_open| !is_open),
                    }
                }
                is_judged[id] = verdict.is_none();
                match verdict {
                    _ if !weights.drawable.alternatives[id] => {}
                    Some(false) => {
                        (weights.open[id], weights.drawable.alternatives[id], has_shut) = (false, false, true)
                    }
                    sure => (left, is_unsure) = (left + 1, is_unsure || sure.is_none()),
                }
            }
            is_unsure || (has_shut && left == 0) || (rule.is_unique && left > 1)
        });
        let spending = Spending::new(model, setting, &weights, Purpose::Drawing);
        let exposed = exposed_to_once(model, &spending);
        let drawable = |rule: RuleId| model.rules[rule].alts().filter(|&id| weights.drawable.alternatives[id]);
        let is_spendable = |rule: RuleId| {
            exposed[rule] && drawable(rule).any(|id| !(spending.marks(id).is_empty() && spending.needs(id).is_empty()))
        };
        let shutting = Shutting::given(model, setting, &weights, &spending, |id| {
            let may_be_spent = exposed[model.alternatives[id].rule] && !spending.marks(id).is_empty();
            weights.drawable.alternatives[id].then_some(!is_judged[id] && !may_be_spent)
        });
        for rule in model.rules.ids() {
            let falls_back = drawable(rule).any(|id| shutting.may_shut_items(id));
            let is_deck = spending.of(model.target_of(rule)).iter().any(|&once| model.onces[once].refills);
            varies[rule] |= (is_deck || falls_back || is_spendable(rule)) && drawable(rule).nth(1).is_some();
            // What a translation can't finish may still be written, once the rules within it give way.
            let is_unfinishable =
                |id: AltId| weights.open[id] && weights.weight[id] > 0.0 && !weights.drawable.alternatives[id];
            let own = &model.rules[rule];
            varies[rule] |= own.describing.is_some_and(|it| it.edition > 0) && own.alts().any(is_unfinishable);
        }
        let mut is_unsure = varies.clone();
        for leaf in model.alternatives.iter().flat_map(|alternative| alternative.leaves()) {
            match leaf.item.kind {
                ItemKind::Repeat { body, times } => {
                    is_unsure[body] |= matches!(weights.times(times), Times::Computed(_)) || shutting.may_shut(body)
                }
                ItemKind::Each(_) => leaf.item.callees().for_each(|rule| is_unsure[rule] = true),
                ItemKind::Arrange { body, computed: Some(count), .. } => {
                    is_unsure[body] |= weights.counts[count].is_none()
                }
                _ => {}
            }
        }
        for (id, rule) in model.rules.entries() {
            let Role::Text(kind, place) = rule.role else { continue };
            let is_redrawn = !spending.of(Target::Value(kind, place)).is_empty();
            is_unsure[id] |= is_redrawn || model.kinds[kind].draws(&[]).all(|always| always != id);
        }
        StaticOdds { weights, varies, is_unsure }
    }

    pub fn shut(&self, model: &Model, alternative: AltId) -> Option<Shut> {
        let weight = &model.alternatives[alternative].weight;
        match weight.base {
            None => Some(Shut::Never),
            _ if self.weights.weight[alternative] == 0.0 => Some(Shut::Weight),
            _ if !self.weights.open[alternative] => Some(Shut::Guard),
            _ => (!self.weights.drawable.alternatives[alternative]).then_some(Shut::Unfinishable),
        }
    }
}

/// The rules that an item may expand, those of a part's row and values included.
fn expanded_by<'a>(model: &'a Model, item: &'a Item) -> impl Iterator<Item = RuleId> + 'a {
    let part =
        if let ItemKind::Part { kind, fixed } = &item.kind { Some(model.kinds[*kind].draws(fixed)) } else { None };
    item.callees().chain(part.into_iter().flatten()).chain(model.text_rules_of(item))
}

/// The rules that lead to something that a `once` spends, and can be picked within its scope.
fn exposed_to_once(model: &Model, spending: &Spending) -> Table<RuleId, bool> {
    const MOST_TOLD_APART: usize = 32;
    let mut exposed = model.rules.map(|_| model.onces.len() > MOST_TOLD_APART);
    if !(1..=MOST_TOLD_APART).contains(&model.onces.len()) {
        return exposed;
    }
    let mut calls = Vec::new();
    for alternative in model.alternatives.iter() {
        let callees = alternative.leaves().into_iter().flat_map(|leaf| expanded_by(model, leaf.item));
        calls.extend(callees.map(|callee| (alternative.rule.index(), callee.index())));
    }
    let (rules, back) = (model.rules.len(), calls.iter().map(|&(user, used)| (used, user)).collect::<Vec<_>>());
    let (callees, users) = (Successors::new(rules, &calls), Successors::new(rules, &back));
    for (id, once) in model.onces.entries() {
        let marked =
            model.alternatives.entries().filter(|&(own, _)| spending.marks(own).iter().any(|mark| mark.once == id));
        let leads =
            graph::reachable(rules, marked.map(|(_, of)| of.rule.index()), |rule| users.of(rule).iter().copied());
        let is_inside = match once.within {
            Within::Rule(scope) => graph::reachable(rules, callees.of(scope.index()).iter().copied(), |rule| {
                callees.of(rule).iter().copied()
            }),
            Within::Sample | Within::Run => vec![true; rules],
        };
        exposed.iter_mut().enumerate().for_each(|(rule, exposed)| *exposed |= leads[rule] && is_inside[rule]);
    }
    exposed
}

/// Why an alternative isn't drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Shut {
    Never,
    Guard,
    /// A computed base, a share or a factor is 0.
    Weight,
    Unfinishable,
}

impl Shut {
    pub fn described(self) -> &'static str {
        match self {
            Shut::Never => "never drawn",
            Shut::Guard => "shut by its guard",
            Shut::Weight => "shut by its weight",
            Shut::Unfinishable => "can't be finished here",
        }
    }
}
