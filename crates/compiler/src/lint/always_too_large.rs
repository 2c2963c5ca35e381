//! `limit-exceeded`, for a start whose smallest sample already goes past a limit.

use super::contexts;
use super::grammar::Grammar;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::limits;
use rulesmith_model::{AltId, Id, Item, ItemKind, RuleId, Table};
use rulesmith_runtime::tables::{Settled, fewest_uses};

/// Expansions, parts, and bytes of text.
type Size = [f64; 3];

const LIMITS: [(f64, &str); 3] = [
    (limits::EXPANSIONS as f64, "5,000,000 expansions"),
    (limits::PARTS as f64, "1,000,000 parts"),
    (limits::TEXT_BYTES as f64, "64 MiB of text"),
];

pub(super) fn check(grammar: &Grammar) -> Option<Diagnostic> {
    let (model, start) = (grammar.model, grammar.model.start?);
    // Within a recursion, a rule that isn't sized yet counts as 0, so these are lower bounds.
    let mut least: Table<RuleId, Size> = model.rules.map(|_| [0.0; 3]);
    let rules = || grammar.components.members.iter().flatten().map(|&rule| RuleId::new(rule));
    for rule in rules() {
        let each = model.rules[rule].alts().map(|id| {
            let sizes = grammar.leaves[id].iter().map(|leaf| size(grammar, &least, id, leaf.item));
            sizes.fold([1.0, 0.0, 0.0], |all, own| [0, 1, 2].map(|at| (all[at] + own[at]).min(1e30)))
        });
        least[rule] = each.reduce(|all, own| [0, 1, 2].map(|at| all[at].min(own[at]))).unwrap_or_default();
    }
    let (measure, (limit, named)) =
        LIMITS.into_iter().enumerate().find(|&(at, (limit, _))| least[start][at] > limit)?;
    let is_used = grammar.reachable(&[start], |_, _| true);
    let first = rules().find(|&rule| is_used[rule] && least[rule][measure] > limit)?;
    let message = format!("every sample goes past the limit of {named}");
    let report = Diagnostic::error("limit-exceeded", message)
        .at(model.rules[first].span, format!("this alone makes at least {:.0}", least[first][measure]));
    Some(report.with_help("look for rules that each use the next several times, or for counts that multiply"))
}

fn size(grammar: &Grammar, least: &Table<RuleId, Size>, id: AltId, item: &Item) -> Size {
    let model = grammar.model;
    let fewest = |tier| fewest_uses(model, tier, &Settled::default(), model.alternatives[id].rule, item).unwrap_or(1);
    match &item.kind {
        ItemKind::Text(text) => [0.0, 0.0, text.len() as f64],
        ItemKind::Part { .. } => [0.0, 1.0, 0.0],
        ItemKind::Rule(rule) => least[*rule],
        ItemKind::Repeat { body, .. } => {
            let times = f64::from(contexts::tiers(model).into_iter().map(fewest).min().unwrap_or(0));
            least[*body].map(|each| each * times)
        }
        ItemKind::Arrange { body, .. } => {
            let copies = f64::from(fewest(None));
            let [expansions, parts, text] = least[*body];
            [expansions, parts * copies, text * copies]
        }
        _ => [0.0; 3],
    }
}
