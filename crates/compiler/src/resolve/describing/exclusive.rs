//! Finds the alternatives whose guards exclude those of all the others, so that no random choice is involved.

use rulesmith_model::expr::{Comparison, Expr, Heap, Pool, Val};
use rulesmith_model::{AltId, Model, RuleId};
use std::sync::Arc;

/// Each pair is compared, so in a longer rule none counts as exclusive.
const MOST_COMPARED: usize = 300;

pub(super) fn mark(model: &mut Model, rule: RuleId) {
    let all = model.rules[rule].alts();
    for id in all.clone().filter(|_| all.len() <= MOST_COMPARED) {
        let guard = |id: AltId| model.alternatives[id].guard.as_ref().map(|guard| &guard.condition);
        let excludes = |other| guard(id).zip(guard(other)).is_some_and(|(a, b)| exclude(a, b, &model.pool));
        let is_exclusive = all.clone().all(|other| other == id || excludes(other));
        if let Some(guard) = model.alternatives[id].guard.as_mut().filter(|_| is_exclusive) {
            Arc::make_mut(guard).is_exclusive = true;
        }
    }
}

/// Whether two conditions can be shown never to hold together.
fn exclude(a: &Expr, b: &Expr, pool: &Pool) -> bool {
    match (a, b) {
        (Expr::Not(denied), other) | (other, Expr::Not(denied)) if implies(other, denied) => true,
        (Expr::Any(options), other) | (other, Expr::Any(options)) => options.iter().all(|it| exclude(it, other, pool)),
        (Expr::All(needs), other) | (other, Expr::All(needs)) => needs.iter().any(|it| exclude(it, other, pool)),
        (Expr::Is(part, kind), Expr::Is(other, other_kind)) => kind != other_kind && same(part, other),
        (Expr::Compare(first, a), Expr::Compare(second, b)) => {
            let ([a, x], [b, y], ours, theirs) = (&**a, &**b, orderings(*first), orderings(*second));
            same(a, b) && (same(x, y) && ours & theirs == 0 || constants_exclude((*first, x), (*second, y), pool))
        }
        _ => false,
    }
}

fn implies(given: &Expr, wanted: &Expr) -> bool {
    same(given, wanted) || matches!(wanted, Expr::Any(options) if options.iter().any(|option| same(given, option)))
}

/// As bits, whether a comparison can hold where its left side is less, equal or greater.
fn orderings(comparison: Comparison) -> u8 {
    match comparison {
        Comparison::Less => 0b100,
        Comparison::AtMost => 0b110,
        Comparison::Equal => 0b010,
        Comparison::Unequal => 0b101,
        Comparison::AtLeast => 0b011,
        Comparison::Greater => 0b001,
        Comparison::In => 0b111,
    }
}

/// Whether no one value passes both of these comparisons with constants.
fn constants_exclude(a: (Comparison, &Expr), b: (Comparison, &Expr), pool: &Pool) -> bool {
    let ((first, &Expr::Const(x)), (second, &Expr::Const(y))) = (a, b) else { return false };
    let heap = Heap::default();
    let may_pass = |value: Val, (comparison, constant): (Comparison, Val)| {
        let ordering = match value.as_number().zip(constant.as_number()) {
            Some((value, constant)) if value != constant => {
                if value < constant {
                    0b100
                } else {
                    0b001
                }
            }
            _ if value == constant => 0b010,
            _ => 0b101,
        };
        let is_listed = comparison != Comparison::In || heap.items(pool, constant).contains(&value);
        value.is_indirect() || is_listed && orderings(comparison) & ordering != 0
    };
    match ((first, x), (second, y)) {
        ((Comparison::Equal, only), other) | (other, (Comparison::Equal, only)) => !may_pass(only, other),
        ((Comparison::In, list), other) | (other, (Comparison::In, list)) => {
            !heap.items(pool, list).iter().any(|&item| may_pass(item, other))
        }
        ((Comparison::Less | Comparison::AtMost, high), (Comparison::Greater | Comparison::AtLeast, low))
        | ((Comparison::Greater | Comparison::AtLeast, low), (Comparison::Less | Comparison::AtMost, high)) => {
            high.as_number().zip(low.as_number()).is_some_and(|(high, low)| high < low)
        }
        _ => false,
    }
}

/// Whether two expressions can be shown to have one value.
pub(super) fn same(a: &Expr, b: &Expr) -> bool {
    let all = |a: &[Expr], b: &[Expr]| a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b));
    match (a, b) {
        (Expr::Const(a), Expr::Const(b)) => a == b,
        (Expr::Input(a), Expr::Input(b)) => a == b,
        (Expr::Fact(a), Expr::Fact(b)) => a == b,
        (Expr::Score(a), Expr::Score(b)) => a == b,
        (Expr::Last(a), Expr::Last(b)) => a == b,
        (Expr::SampleText, Expr::SampleText) => true,
        (Expr::Local(a), Expr::Local(b)) | (Expr::Bound(a), Expr::Bound(b)) => a == b,
        (Expr::Recalled(a), Expr::Recalled(b)) | (Expr::IsRemembered(a), Expr::IsRemembered(b)) => a == b,
        (Expr::Not(a), Expr::Not(b)) | (Expr::Negate(a), Expr::Negate(b)) => same(a, b),
        (Expr::PluralCategory(a, _), Expr::PluralCategory(b, _)) => same(a, b),
        (Expr::All(a), Expr::All(b)) | (Expr::Any(a), Expr::Any(b)) => all(a, b),
        (Expr::Field(a, x, _), Expr::Field(b, y, _)) | (Expr::Wording(a, x), Expr::Wording(b, y)) => {
            x == y && same(a, b)
        }
        (Expr::Member(a, x), Expr::Member(b, y)) => x == y && same(a, b),
        (Expr::Is(a, x), Expr::Is(b, y)) => x == y && same(a, b),
        (Expr::Compare(x, a), Expr::Compare(y, b)) => x == y && all(&a[..], &b[..]),
        (Expr::Call(x, a, _), Expr::Call(y, b, _)) => x == y && all(a, b),
        (Expr::Arithmetic(a, x, _), Expr::Arithmetic(b, y, _)) => {
            same(a, b) && x.len() == y.len() && x.iter().zip(y).all(|(x, y)| x.0 == y.0 && same(&x.1, &y.1))
        }
        (Expr::Aggregate(a), Expr::Aggregate(b)) => {
            (a.reduction, a.source) == (b.reduction, b.source)
                && all(a.filter.as_slice(), b.filter.as_slice())
                && same(&a.body, &b.body)
        }
        _ => false,
    }
}
