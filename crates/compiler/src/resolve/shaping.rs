//! Resolves patterns, `repeat` policies and the budget.

use super::declared::Declared;
use super::{Namespace, Resolver};
use rulesmith_model::{Budget, Counts, Pattern, Policy, RuleId, Tier};
use rulesmith_syntax::syntax::ast::{self, DeclarationKind as Kind};

impl Resolver {
    pub(super) fn patterns(&mut self, declared: &Declared) {
        for (name, counts) in &declared.patterns {
            let counts =
                Counts::new(counts.iter().map(|&bounds| self.counts("a pattern's count", bounds, 1)).collect());
            let label = self.model.pool.intern(&name.text);
            self.model.patterns.add(Pattern { name: name.text.clone(), span: name.span, label, counts });
        }
    }

    pub(super) fn shaping(&mut self, declared: &Declared) {
        let mut policies = Vec::new();
        let mut first_budget = None;
        for kind in &declared.all {
            match kind {
                Kind::Repeat(policy) => policies.push(policy),
                Kind::Budget { attribute, tiers } => match first_budget.replace(attribute.span) {
                    Some(first) => {
                        self.duplicate("the budget", first, attribute.span, "a pack has one budget; merge their tiers")
                    }
                    None => self.model.budget = self.budget(attribute, tiers),
                },
                _ => {}
            }
        }
        for (rule, policy) in self.policies(policies) {
            self.model.rules[rule].policy = Some(policy);
        }
    }

    fn budget(&mut self, attribute: &ast::Name, tiers: &[ast::Tier]) -> Option<Budget> {
        self.distinct("tier", tiers.iter().map(|tier| &tier.name));
        let tiers: Vec<Tier> = tiers.iter().map(|tier| self.tier(tier)).collect();
        let attribute_id = self.lookup(Namespace::Attribute, attribute)?;
        (!tiers.is_empty()).then_some(Budget { attribute: attribute_id, span: attribute.span, tiers })
    }

    fn tier(&mut self, tier: &ast::Tier) -> Tier {
        if let [first, again, ..] = tier.copies[..] {
            self.duplicate("`copies`", first.span, again.span, "remove one");
        }
        self.mention(Namespace::Tier, &tier.name).declares();
        let patterns = tier.patterns.as_ref();
        Tier {
            name: tier.name.text.clone(),
            span: tier.name.span,
            from: self.fraction("a tier's `from`", tier.from),
            policies: self.policies(tier.policies.iter().collect()),
            patterns: patterns
                .map(|names| names.iter().filter_map(|name| self.lookup(Namespace::Pattern, name)).collect()),
            copies: tier.copies.first().map(|&copies| self.count("`copies`", copies, 1)),
            distinct: tier.distinct,
        }
    }

    fn policies(&mut self, stated: Vec<&ast::Policy>) -> Vec<(RuleId, Policy)> {
        self.distinct("policy for", stated.iter().map(|policy| &policy.rule));
        let mut policies = Vec::new();
        for policy in stated {
            let resolved = self.policy(policy);
            policies.extend(self.lookup(Namespace::Rule, &policy.rule).map(|rule| (rule, resolved)));
        }
        policies.sort_by_key(|&(rule, _)| rule);
        policies
    }

    pub(super) fn policy(&mut self, stated: &ast::Policy) -> Policy {
        self.distinct("setting", stated.entries.iter().map(|(name, _)| name));
        let mut policy = Policy { span: Some(stated.span), ..Policy::DEFAULT };
        for (name, bounds) in &stated.entries {
            match name.text.as_str() {
                "count" => ((policy.min, policy.max), policy.is_counted) = (self.counts("a count", *bounds, 0), true),
                "more" | "decay" | "depth" if bounds.high.is_some() => {
                    self.mismatch(
                        bounds.span,
                        format!("`{}` is one number", name.text),
                        "a range",
                        "only `count` takes a range",
                    );
                }
                "more" => policy.more = self.fraction("`more` is a chance, which", bounds.low),
                "decay" => policy.decay = self.fraction("`decay`", bounds.low),
                "depth" => policy.depth = Some(self.count("`depth`", bounds.low, 0)),
                other => {
                    let message = format!("a policy has no setting named `{other}`");
                    self.not_among("undefined-name", message, name, "settings", &["count", "more", "decay", "depth"]);
                }
            }
        }
        policy
    }
}
