//! Walks an expression.

use super::Expr;

/// An expression and all those inside it.
pub fn parts_of(expr: &Expr) -> impl Iterator<Item = &Expr> {
    let mut pending = vec![expr];
    std::iter::from_fn(move || {
        let expr = pending.pop()?;
        match expr {
            Expr::List(items, _) | Expr::All(items) | Expr::Any(items) | Expr::Call(_, items, _) => {
                pending.extend(items)
            }
            Expr::Not(inner) | Expr::Negate(inner) | Expr::PluralCategory(inner, _) => pending.push(inner),
            Expr::Field(part, ..) | Expr::Wording(part, _) | Expr::Member(part, _) | Expr::Is(part, _) => {
                pending.push(part)
            }
            Expr::Arithmetic(first, rest, _) => pending.extend(rest.iter().map(|(_, next)| next).chain([&**first])),
            Expr::Compare(_, sides) => pending.extend(sides.iter()),
            Expr::Range(range) => pending.extend([&range.low, &range.high]),
            Expr::If(branches, otherwise) => {
                pending.extend(branches.iter().flat_map(|(test, value)| [test, value]).chain([&**otherwise]));
            }
            Expr::Match(choice) => pending.extend(choice.values.iter().chain([&choice.subject])),
            Expr::Aggregate(aggregate) => pending.extend(aggregate.filter.iter().chain([&aggregate.body])),
            _ => {}
        }
        Some(expr)
    })
}
