//! `vacuous-claim`: an `expect` whose context decides it before any sample is drawn. Also the
//! settings after `with` that the pack can't take.

use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::graph;
use rulesmith_base::wording::listed;
use rulesmith_model::expr::{Collection, Expr, Reduction, Val};
use rulesmith_model::{Expectation, Id, ItemKind, KindId, Model, RuleId, Table};
use rulesmith_runtime::Context;
use rulesmith_runtime::eval::alone;
use rulesmith_runtime::tables::{Setting, Weights, context_of};
use rustc_hash::FxHashMap;

pub fn wrong_settings(model: &Model) -> Vec<Diagnostic> {
    let settings = model.expectations.iter().flat_map(|claim| &claim.settings);
    let refused = settings.filter_map(|(name, value)| {
        let error = Setting::resolve(model, &Context::new().set_text(name, &value.name)).err()?;
        let report = Diagnostic::error("out-of-range", error.to_string()).at(value.span, "not among its values");
        Some(report.with_help(error.help().unwrap_or_default()))
    });
    refused.collect()
}

pub fn check(model: &Model) -> Vec<Diagnostic> {
    let mut worlds: FxHashMap<Context, Option<ContextFacts>> = FxHashMap::default();
    let reports = model.expectations.iter().filter(|claim| !claim.is_mean).filter_map(|claim| {
        let context = context_of(model, claim, &Context::new());
        worlds.entry(context).or_insert_with_key(|context| ContextFacts::of(model, context)).as_ref()?.judge(claim)
    });
    reports.collect()
}

/// What can be known of every sample in one context.
struct ContextFacts<'a> {
    model: &'a Model,
    setting: Setting,
    is_made: Table<KindId, bool>,
    /// What would be made if every guard were open.
    is_made_elsewhere: Table<KindId, bool>,
}

impl<'a> ContextFacts<'a> {
    fn of(model: &'a Model, context: &Context) -> Option<ContextFacts<'a>> {
        let setting = Setting::resolve(model, context).ok()?;
        let (weights, start) = (Weights::new(model, &setting).ok()?, setting.start?);
        let made = |heeds_guards: bool| {
            let leaves = |rule: usize| {
                let open = model.rules[RuleId::new(rule)].alts().filter(|&id| {
                    weights.drawable.alternatives[id] || (!heeds_guards && model.alternatives[id].weight.base.is_some())
                });
                open.flat_map(|id| model.alternatives[id].leaves()).collect::<Vec<_>>()
            };
            let callees = |rule| leaves(rule).into_iter().filter_map(|leaf| Some(leaf.item.callee()?.index()));
            let (reached, mut is_made) =
                (graph::reachable(model.rules.len(), [start.index()], callees), model.kinds.map(|_| false));
            for leaf in (0..model.rules.len()).filter(|&rule| reached[rule]).flat_map(leaves) {
                if let ItemKind::Part { kind, .. } = leaf.item.kind {
                    is_made[kind] = true;
                }
            }
            is_made
        };
        Some(ContextFacts { model, is_made: made(true), is_made_elsewhere: made(false), setting })
    }

    fn judge(&self, claim: &Expectation) -> Option<Diagnostic> {
        let condition = &claim.condition.expr;
        let by_inputs = self.settled(condition, &|_| false, &mut 0);
        // A claim that a part never occurs is reasonable, unless it passes only because it lacks a `with`.
        let is_fair = |kind| {
            claim.share.1 == 0.0
                && !(claim.settings.is_empty() && self.is_made_elsewhere[kind] && !self.model.inputs.is_empty())
        };
        let is_shut = |kind| !self.is_made[kind] && !is_fair(kind);
        let holds = by_inputs.or_else(|| self.settled(condition, &is_shut, &mut 0).filter(|holds| !holds))?;

        let shown = |id| format!("{}={}", self.model.inputs[id].name, self.setting.inputs.shown(self.model, id));
        let mut place = self.setting.culture.map(|_| self.setting.title(self.model)).into_iter().collect::<Vec<_>>();
        place.extend(self.model.inputs.ids().take(6).map(shown));
        let place = if place.is_empty() { String::new() } else { format!(" with {}", listed(place, "and")) };
        let verdict = if holds { "can't fail" } else { "can't hold" };
        let cause = if by_inputs.is_some() {
            "decided before anything is drawn"
        } else {
            "it asks for a part that is never made there"
        };
        let help = match self.model.inputs.entries().next() {
            Some((_, input)) => {
                format!("name the context that you mean after the label, as in `with {}=…`", input.name)
            }
            None => "name the culture that you mean with `for`, or ask about something that can be drawn".to_owned(),
        };
        let report = Diagnostic::warning("vacuous-claim", format!("the condition of this claim {verdict}{place}"));
        Some(report.at(claim.label.span, cause).with_help(help))
    }

    /// Its truth in every sample, where the inputs and the parts that are shut decide that.
    fn settled(&self, expr: &Expr, is_shut: &dyn Fn(KindId) -> bool, steps: &mut usize) -> Option<bool> {
        self.value(expr, is_shut, steps).map(|value| value == Val::TRUE)
    }

    fn value(&self, expr: &Expr, is_shut: &dyn Fn(KindId) -> bool, steps: &mut usize) -> Option<Val> {
        // Facts may name each other many times over.
        *steps += 1;
        (*steps < 200).then_some(())?;
        match expr {
            _ if expr.reads_only_inputs() => alone(self.model, &self.setting.inputs, expr, &[]),
            Expr::Fact(fact) => self.value(&self.model.facts[*fact].value.expr, is_shut, steps),
            Expr::All(operands) | Expr::Any(operands) => {
                let decisive = matches!(expr, Expr::Any(_));
                let known: Vec<_> = operands.iter().map(|operand| self.settled(operand, is_shut, steps)).collect();
                let is_decided = known.contains(&Some(decisive));
                (is_decided || !known.contains(&None)).then_some(Val::truth(is_decided == decisive))
            }
            Expr::Aggregate(aggregate) => match (aggregate.source, aggregate.reduction) {
                (Collection::Kind(kind), _) if !is_shut(kind) => None,
                (Collection::Kind(_), Reduction::Any) => Some(Val::FALSE),
                (Collection::Kind(_), Reduction::All) => Some(Val::TRUE),
                (Collection::Kind(_), _) => Some(Val::number(0.0)),
                (_, Reduction::Any) => {
                    self.settled(&aggregate.body, is_shut, steps).filter(|holds| !holds).map(Val::truth)
                }
                _ => None,
            },
            Expr::Is(_, kind) => is_shut(*kind).then_some(Val::FALSE),
            _ => {
                let mut known = expr.clone();
                for operand in known.pure_operands_mut()?.into_iter().filter(|operand| !operand.reads_only_inputs()) {
                    *operand = Expr::Const(self.value(operand, is_shut, steps).filter(|value| !value.is_indirect())?);
                }
                alone(self.model, &self.setting.inputs, &known, &[])
            }
        }
    }
}
