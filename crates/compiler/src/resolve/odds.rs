//! Resolves one weight, guard, computed count or `*=` factor.

use super::expr::Scope;
use super::{Namespace, Resolver};
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::Span;
use rulesmith_model::expr::{Expr, Type, Val};
use rulesmith_model::{Count, CountId, Guard, InputId, Reads, TagId, Weight};
use rulesmith_syntax::syntax::ast::{self, Base, ExprKind, Quantity};
use std::sync::Arc;

impl Resolver {
    pub(super) fn guard(&mut self, stated: &ast::Expr, scope: &mut Scope) -> Guard {
        let span = stated.span;
        let ExprKind::All(operands) = &stated.kind else {
            return Guard {
                condition: self.condition(stated, scope),
                reads: scope.take_reads(),
                settled: Vec::new(),
                is_exclusive: false,
                span,
            };
        };
        let operands: Vec<(Expr, Reads)> =
            operands.iter().map(|operand| (self.condition(operand, scope), scope.take_reads())).collect();
        let reads = Reads::of(operands.iter().map(|(_, reads)| reads));
        // A guard on remembered text alone isn't split: that would change what existing seeds give.
        let settled = operands.iter().filter(|(_, own)| own.is_settled() && !reads.values.is_empty());
        let settled = settled.map(|(operand, _)| operand.clone()).collect();
        let condition = Expr::All(operands.into_iter().map(|(operand, _)| operand).collect());
        Guard { condition, reads, settled, is_exclusive: false, span }
    }

    pub(super) fn weight(&mut self, stated: Option<&ast::Weight>, scope: &mut Scope) -> Weight {
        let Some(stated) = stated else { return Weight::default() };
        let is_share = matches!(stated.base, Some(Base::Share(_)));
        let mut weight = Weight { is_share, span: Some(stated.span), ..Weight::default() };
        match &stated.base {
            Some(Base::Number(base)) if base.value < 0.0 => {
                self.out_of_range(
                    base.span,
                    "a base weight can't be negative",
                    "write a small number for rare, or `never`",
                );
            }
            Some(Base::Share(Quantity::Number(share))) if share.value < 0.0 => {
                self.out_of_range(share.span, "a share can't be negative", "write a share from 0% to 100%");
            }
            Some(Base::Number(base) | Base::Share(Quantity::Number(base))) => weight.base = Some(base.value),
            Some(Base::Computed(base) | Base::Share(Quantity::Computed(base))) => {
                let expr = self.typed(&base.expr, &Type::Number, scope);
                weight.computed = Some(Arc::new(scope.computed(expr, base.expr.span)));
            }
            Some(Base::Rank(rank)) => weight.rank = Some(self.count("a rank", *rank, 0)),
            Some(Base::Never) => weight.base = None,
            None => {}
        }
        for term @ ast::Term { name, multiplies, amount } in &stated.terms {
            let is_input = self.find::<InputId>(Namespace::Input, &name.text).is_some();
            if is_input && self.find::<TagId>(Namespace::Tag, &name.text).is_none() {
                self.input_as_term(stated, term, weight.base.unwrap_or(1.0));
            } else if *multiplies {
                if amount.value <= 0.0 {
                    let help = "write a small one such as `*0.1`: a culture makes nothing impossible";
                    self.out_of_range(amount.span, "a multiplier must be above 0", help);
                }
                let attribute = self.lookup(Namespace::Attribute, name);
                weight.multipliers.extend(attribute.map(|attribute| (attribute, amount.value)));
            } else {
                weight.modifiers.extend(self.lookup(Namespace::Tag, name).map(|tag| (tag, amount.value)));
                self.could_be(name, &[Namespace::Attribute]);
            }
        }
        weight
    }

    fn input_as_term(&mut self, stated: &ast::Weight, term: &ast::Term, base: f64) {
        let (name, amount) = (&term.name.text, term.amount.value);
        let meant = match term.multiplies {
            true if base == 1.0 => format!("@ ({name} * {amount})"),
            true => format!("@ ({base} * {name} * {amount})"),
            false => format!("@ ({base} {} {} * {name})", if amount < 0.0 { '-' } else { '+' }, amount.abs()),
        };
        let noun = if term.multiplies { "attribute" } else { "tag" };
        let report = Diagnostic::error("undefined-name", format!("there is no {noun} named `{name}`"))
            .at(term.name.span, "an input")
            .with_help(format!("`{name}` is declared as an input: compute the base from it, as in `{meant}`"));
        let is_whole = stated.terms.len() == 1 && matches!(stated.base, None | Some(Base::Number(_)));
        self.report(if is_whole { report.with_fix(stated.span, meant) } else { report });
    }

    pub(super) fn computed_count(
        &mut self,
        low: &Quantity,
        high: Option<&Quantity>,
        is_arranged: bool,
        scope: &mut Scope,
    ) -> CountId {
        let span = low.span().to(high.unwrap_or(low).span());
        let mut end = |end: &Quantity| match end {
            Quantity::Number(number) => Expr::Const(Val::number(self.count("a count", *number, 0).into())),
            Quantity::Computed(computed) => self.typed(&computed.expr, &Type::Number, scope),
        };
        let low = end(low);
        let high = high.map_or_else(|| low.clone(), end);
        self.model.counts.add(Count { low, high, reads: scope.take_reads(), is_arranged, span })
    }

    /// What a `*=` multiplies by. `span` is what it names.
    pub(super) fn factor(&mut self, odds: &ast::Odds, span: Span) -> Option<f64> {
        let plain = odds.weight.as_deref().filter(|weight| weight.terms.is_empty() && odds.guard.is_none());
        let Some(Base::Number(factor)) = plain.and_then(|weight| weight.base.as_ref()) else {
            let help = "write a plain number, as in `@ 0.5`; for anything else, remove it with `-=` and add it again with `|=`";
            let span =
                odds.guard.as_ref().map(|guard| guard.span).or(odds.weight.as_ref().map(|it| it.span)).unwrap_or(span);
            self.mismatch(span, "`*=` needs a number to multiply by, and nothing else", "not a factor", help);
            return None;
        };
        if factor.value < 0.0 {
            self.out_of_range(factor.span, "a factor can't be negative", "write `@ 0` to shut it");
        }
        Some(factor.value.max(0.0))
    }
}

/// The expression of a computed base or share.
pub(super) fn computed(weight: &ast::Weight) -> Option<&ast::Expr> {
    match weight.base.as_ref()? {
        Base::Computed(base) | Base::Share(Quantity::Computed(base)) => Some(&base.expr),
        _ => None,
    }
}
