//! `runaway-recursion`: in some context a recursion may never end, or comes close to that.
//!
//! Where the odds can't be known, the most favourable are assumed, so that no pack that ends is refused.

use super::cycle::Cycle;
use super::grammar::Grammar;
use super::{contexts, growth};
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::Span;
use rulesmith_base::{graph, order};
use rulesmith_model::{AltId, Id, Item, ItemKind, Model, Role, RuleId, Table, Target, Times, mean_count};
use rulesmith_runtime::tables::{Purpose, Setting, Shutting, Spending, Weights};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

const CODE: &str = "runaway-recursion";
/// From this growth factor up, a recursion's mean size is over ten times that of its first level.
const CLOSE: f64 = 0.9;

struct Finding {
    rule: RuleId,
    factor: f64,
    cycle: Cycle,
    /// Whether a sample can get there from the start.
    is_drawn: bool,
    context: String,
}

impl Finding {
    fn runs_away(&self) -> bool {
        self.factor > 1.0 + growth::ROUNDING
    }

    fn seriousness(&self) -> (bool, f64) {
        (self.is_drawn && self.runs_away(), self.factor)
    }
}

pub(super) fn check(grammar: &Grammar) -> Vec<Diagnostic> {
    let model = grammar.model;
    if !grammar.components.cyclic.contains(&true) {
        return Vec::new();
    }
    // For each set of mutually recursive rules: its worst context, and how many others fail in the same way.
    let mut worst: BTreeMap<usize, (Finding, usize)> = BTreeMap::new();
    let is_used = grammar.reachable(model.start.as_slice(), |_, _| true);
    let spare: Vec<RuleId> = model.rules.ids().filter(|&rule| !is_used[rule]).collect();
    let declared = contexts::declared(model).map(|setting| (setting, true));
    for (setting, is_declared) in declared.chain(contexts::mixed(grammar).map(|setting| (setting, false))) {
        let Ok(weights) = Weights::new(model, &setting) else { continue };
        for mut finding in findings(grammar, &setting, &weights, &spare) {
            // A game may never ask for such a combination of inputs, so it is only a warning.
            finding.is_drawn &= is_declared;
            let cycle_group = grammar.component(finding.rule);
            let entry = match worst.remove(&cycle_group) {
                None => (finding, 1),
                Some((old, count)) => {
                    let is_alike = old.runs_away() == finding.runs_away() && old.context != finding.context;
                    let count = count + usize::from(is_alike);
                    match finding.seriousness() > old.seriousness() {
                        true if old.runs_away() != finding.runs_away() => (finding, 1),
                        true => (finding, count),
                        false => (old, count),
                    }
                }
            };
            worst.insert(cycle_group, entry);
        }
    }
    worst.into_values().map(|(finding, count)| report(model, &finding, count)).collect()
}

/// `spare` are the rules that the start doesn't use, any of which `--start` could name.
fn findings(grammar: &Grammar, setting: &Setting, weights: &Weights, spare: &[RuleId]) -> Vec<Finding> {
    let model = grammar.model;
    let is_taken = |id: AltId, leaf: rulesmith_model::Leaf| {
        weights.drawable.alternatives[id] && mean_uses(model, setting, weights, id, leaf.item, 0) > 0.0
    };
    let is_drawn = grammar.reachable(model.start.as_slice(), is_taken);
    let is_spare = grammar.reachable(spare, is_taken);

    let chances = lasting_chances(model, setting, weights);
    let mut uses: Table<RuleId, Vec<(RuleId, Span, f64)>> = model.rules.map(|_| Vec::new());
    for rule in model.rules.ids().filter(|&rule| grammar.is_recursive(rule) && (is_drawn[rule] || is_spare[rule])) {
        for (id, leaf) in grammar.leaves_of(rule) {
            let mean = chances[id] * mean_uses(model, setting, weights, id, leaf.item, u32::MAX);
            uses[rule].extend(leaf.item.callee().filter(|_| mean > 0.0).map(|callee| (callee, leaf.item.span, mean)));
        }
    }
    let edges = uses.entries().flat_map(|(rule, uses)| uses.iter().map(move |used| (rule.index(), used.0.index())));
    let components = graph::components(model.rules.len(), edges);

    let mut findings = Vec::new();
    for (members, _) in components.members.iter().zip(&components.cyclic).filter(|(_, cyclic)| **cyclic) {
        let mut members: Vec<RuleId> = members.iter().map(|&member| RuleId::new(member)).collect();
        order::sort_by_key(&mut members, |&rule| (model.rules[rule].role != Role::Declared, model.rules[rule].span));
        let places: FxHashMap<RuleId, usize> = members.iter().copied().zip(0..).collect();
        let within = |rule: RuleId| uses[rule].iter().filter(|(callee, ..)| places.contains_key(callee));
        let edges: Vec<_> = (members.iter().enumerate())
            .flat_map(|(from, &rule)| within(rule).map(move |&(callee, _, mean)| (from, callee, mean)))
            .map(|(from, callee, mean)| (from, places[&callee], mean))
            .collect();
        // Brackets are eliminated first, so that the factor belongs to a named rule. If no rule's total of uses is near
        // 1, no cycle's factor is.
        let mut totals = vec![0.0; members.len()];
        edges.iter().for_each(|&(from, _, mean)| totals[from] += mean);
        if totals.iter().all(|&total| total < CLOSE - growth::ROUNDING) {
            continue;
        }
        let mut ranks: Vec<u8> =
            members.iter().map(|&rule| u8::from(model.rules[rule].role == Role::Declared)).collect();
        ranks[0] = 2;
        let (place, factor) = growth::factor(&ranks, &edges);
        if factor >= CLOSE - growth::ROUNDING {
            let rule = members[place];
            let cycle = Cycle::through(rule, |rule| within(rule).map(|&(callee, span, _)| (callee, span)));
            let is_drawn = is_drawn[rule] || model.start.is_none() && !model.rules[rule].describes();
            findings.push(Finding { rule, factor, cycle, is_drawn, context: contexts::phrase(model, setting) });
        }
    }
    findings
}

/// The chances deep in a recursion. There `unique` picks each alternative equally often, and `once`, or a guard on what
/// is drawn, may have shut the recursive alternative.
fn lasting_chances(model: &Model, setting: &Setting, weights: &Weights) -> Table<AltId, f64> {
    let mut chances = weights.chances(model);
    let unique_in_run = model
        .onces
        .iter()
        .filter(|once| once.refills)
        .filter_map(|once| if let Target::Rule(rule) = once.target { Some(&model.rules[rule]) } else { None });
    for rule in model.rules.iter().filter(|rule| rule.is_unique).chain(unique_in_run) {
        let drawable = || rule.alts().filter(|&id| weights.drawable.alternatives[id]);
        let even = 1.0 / drawable().count() as f64;
        drawable().for_each(|id| chances[id] = even);
    }
    let spending = Spending::new(model, setting, weights, Purpose::Drawing);
    let shutting = Shutting::new(model, setting, weights, &spending, |_| true);
    for (id, alternative) in model.alternatives.entries() {
        if !alternative.is_settled() || !spending.marks(id).is_empty() || shutting.may_shut_items(id) {
            chances[id] = 0.0;
        }
    }
    chances
}

/// How often an item expands its rule, on average, inside `around` expansions of its own.
fn mean_uses(model: &Model, setting: &Setting, weights: &Weights, id: AltId, item: &Item, around: u32) -> f64 {
    let ItemKind::Repeat { body, times } = item.kind else {
        return if matches!(item.kind, ItemKind::Each(_)) { 0.0 } else { 1.0 };
    };
    let policy = model.policy(model.alternatives[id].rule, setting.tier);
    let times = weights.times(times);
    let (least, most) = policy.bounds(times, around);
    match times {
        _ if !weights.drawable.rules[body] => 0.0,
        Times::Between(..) => mean_count(least, most, None),
        Times::Computed(_) => 0.0,
        _ if policy.decay < 1.0 && around == u32::MAX => least.into(),
        _ => mean_count(least, most, Some(policy.more)),
    }
}

fn report(model: &Model, finding: &Finding, contexts: usize) -> Diagnostic {
    let (rule, cycle) = (model.rule_title(finding.rule), finding.cycle.title(model));
    let factor = match finding.factor {
        factor if factor > 1000.0 => "over 1000".to_owned(),
        // Enough digits to show which side of 1 it is on.
        factor if (growth::ROUNDING..0.005).contains(&(factor - 1.0).abs()) => {
            format!("{factor:.0$}", (-(factor - 1.0).abs().log10()).ceil() as usize)
        }
        factor => format!("{factor:.2}"),
    };
    let verdict = if finding.runs_away() { "may never end" } else { "is close to never ending" };
    let (context, others) = (&finding.context, contexts::and_others(contexts));
    let message = format!("the recursion {cycle} {verdict}: its growth factor is {factor}{context}{others}");
    let report =
        if finding.seriousness().0 { Diagnostic::error(CODE, message) } else { Diagnostic::warning(CODE, message) };
    finding.cycle.label(model, report).with_help(format!(
        "each `{rule}` leads to {factor} more on average; keep that under {CLOSE}. Give more weight to the alternatives \
         that stop, or repeat with `*` under `repeat {rule} {{ depth = 3 }}`"
    ))
}
