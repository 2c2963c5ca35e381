//! Rewrites a condition as a function of a few counts of parts, for the exact solver.

use rulesmith_model::expr::{Aggregate, Arithmetic, Collection, Comparison, Expr, Reduction, Val};
use rulesmith_model::{Inputs, Model};
use rulesmith_runtime::eval::alone;

/// Facts may name each other many times over, so their expansion is bounded.
const MOST_NODES: usize = 400;
const MOST_DEPTH: usize = 40;

pub(super) struct Count<'a> {
    /// For `all`, the parts that fail it are counted.
    pub aggregate: &'a Aggregate,
    /// The condition can't tell this many from more.
    pub cap: u32,
}

pub(super) struct Terms<'a> {
    pub counts: Vec<Count<'a>>,
    /// Reads the counts as [`Expr::Own`].
    formula: Expr,
}

impl<'a> Terms<'a> {
    pub fn of(model: &'a Model, inputs: &'a Inputs, condition: &'a Expr) -> Option<Terms<'a>> {
        let mut reader = Reader { model, inputs, counts: Vec::new(), nodes: 0 };
        let formula = reader.truth(condition, 0)?;
        Some(Terms { counts: reader.counts, formula })
    }

    pub fn hold(&self, model: &Model, inputs: &Inputs, counts: impl Iterator<Item = u32>) -> Option<bool> {
        let counts: Vec<Val> = counts.map(|count| Val::number(count.into())).collect();
        Some(alone(model, inputs, &self.formula, &counts)? == Val::TRUE)
    }
}

struct Reader<'a> {
    model: &'a Model,
    inputs: &'a Inputs,
    counts: Vec<Count<'a>>,
    nodes: usize,
}

impl<'a> Reader<'a> {
    fn visit(&mut self, depth: usize) -> Option<usize> {
        self.nodes += 1;
        (self.nodes < MOST_NODES && depth < MOST_DEPTH).then_some(depth + 1)
    }

    fn truth(&mut self, expr: &'a Expr, depth: usize) -> Option<Expr> {
        let depth = self.visit(depth)?;
        let mut each = |all: &'a [Expr]| all.iter().map(|one| self.truth(one, depth)).collect::<Option<Vec<_>>>();
        Some(match expr {
            _ if expr.reads_only_inputs() => expr.clone(),
            Expr::All(operands) => Expr::All(each(operands)?),
            Expr::Any(operands) => Expr::Any(each(operands)?),
            Expr::Not(inner) => Expr::Not(Box::new(self.truth(inner, depth)?)),
            Expr::Fact(fact) => self.truth(&self.model.facts[*fact].value.expr, depth)?,
            Expr::Aggregate(aggregate) => {
                let comparison = match aggregate.reduction {
                    Reduction::Any => Comparison::Greater,
                    Reduction::All => Comparison::Equal,
                    _ => return None,
                };
                Expr::Compare(comparison, Box::new([self.count(aggregate, 1)?, Expr::Const(Val::number(0.0))]))
            }
            Expr::Compare(comparison, sides) => {
                let fixed = sides.iter().position(Expr::reads_only_inputs)?;
                let mut compared = [sides[fixed].clone(), sides[fixed].clone()];
                compared[1 - fixed] = match self.highest(&sides[fixed]) {
                    Some(highest) => self.number(&sides[1 - fixed], highest.clamp(0.0, 1e9) as u32 + 1, depth)?,
                    None => self.truth(&sides[1 - fixed], depth)?,
                };
                Expr::Compare(*comparison, Box::new(compared))
            }
            _ => return None,
        })
    }

    /// A number, or the greatest in a list of them.
    fn highest(&self, fixed: &Expr) -> Option<f64> {
        let number = |expr: &Expr| alone(self.model, self.inputs, expr, &[])?.as_number();
        let numbers: Option<Vec<f64>> = match fixed {
            Expr::List(items, _) => items.iter().map(number).collect(),
            Expr::Const(list) if list.as_number().is_none() => {
                let heap = rulesmith_model::expr::Heap::default();
                heap.items(&self.model.pool, *list).iter().map(|item| item.as_number()).collect()
            }
            _ => return number(fixed),
        };
        numbers?.into_iter().reduce(f64::max)
    }

    /// A count, or a sum of counts, which reaches `cap` if any of them does.
    fn number(&mut self, expr: &'a Expr, cap: u32, depth: usize) -> Option<Expr> {
        let depth = self.visit(depth)?;
        match expr {
            Expr::Fact(fact) => self.number(&self.model.facts[*fact].value.expr, cap, depth),
            Expr::Aggregate(aggregate) if aggregate.reduction == Reduction::Count => self.count(aggregate, cap),
            Expr::Arithmetic(first, rest, span) if rest.iter().all(|(sign, _)| *sign == Arithmetic::Add) => {
                let first = Box::new(self.number(first, cap, depth)?);
                let rest = rest.iter().map(|(sign, term)| Some((*sign, self.number(term, cap, depth)?)));
                Some(Expr::Arithmetic(first, rest.collect::<Option<_>>()?, *span))
            }
            _ => None,
        }
    }

    fn count(&mut self, aggregate: &'a Aggregate, cap: u32) -> Option<Expr> {
        matches!(aggregate.source, Collection::Parts | Collection::Kind(_)).then_some(())?;
        let known = self.counts.iter().position(|count| std::ptr::eq(count.aggregate, aggregate));
        let place = known.unwrap_or_else(|| {
            self.counts.push(Count { aggregate, cap });
            self.counts.len() - 1
        });
        self.counts[place].cap = self.counts[place].cap.max(cap);
        Some(Expr::Own(place))
    }
}
