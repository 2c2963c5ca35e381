//! Finds a cycle of rules, and shows it in a report.

use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::Span;
use rulesmith_model::{Model, RuleId};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// Each step is the rule that is used, and where. The last is the rule that it started from.
pub(super) struct Cycle(Vec<(RuleId, Span)>);

impl Cycle {
    /// The shortest one. `uses` gives the steps that a rule can take.
    pub fn through<I: Iterator<Item = (RuleId, Span)>>(rule: RuleId, uses: impl Fn(RuleId) -> I) -> Cycle {
        let mut reached_from = FxHashMap::default();
        let mut pending = VecDeque::from([rule]);
        while let Some(user) = pending.pop_front().filter(|_| !reached_from.contains_key(&rule)) {
            for (used, span) in uses(user) {
                reached_from.entry(used).or_insert_with(|| {
                    pending.push_back(used);
                    (user, span)
                });
            }
        }
        let (mut steps, mut at) = (Vec::new(), rule);
        while let Some((user, span)) = reached_from.remove(&at) {
            steps.push((at, span));
            at = user;
        }
        steps.reverse();
        Cycle(steps)
    }

    /// The steps through named rules. Brackets are rules too, but only internally.
    fn named(&self, model: &Model) -> Vec<(RuleId, Span)> {
        self.0.iter().copied().filter(|&(rule, _)| model.owner(rule) == rule).collect()
    }

    /// `<a> → <b> → <a>`
    pub fn title(&self, model: &Model) -> String {
        let named = self.named(model);
        chain(named.last().into_iter().chain(&named).map(|&(rule, _)| model.rule_title(rule)).collect())
    }

    /// Labels the step that closes the cycle, then the first few that lead to it.
    pub fn label(&self, model: &Model, report: Diagnostic) -> Diagnostic {
        let named = self.named(model);
        let Some((&(rule, closing), earlier)) = named.split_last() else { return report };
        let report = report.at(closing, format!("back to `{}`", model.rule_title(rule)));
        earlier.iter().take(4).fold(report, |report, &(_, span)| report.at(span, "on the way"))
    }
}

/// `a → b → c`, with the middle left out of a long one.
pub(super) fn chain(mut names: Vec<String>) -> String {
    if names.len() > 10 {
        let middle = 5..names.len() - 3;
        names.splice(middle.clone(), [format!("({} more)", middle.len())]);
    }
    names.join(" → ")
}
