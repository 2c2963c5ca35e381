//! The exact mean of a weighted total of counts and sums over parts.

use super::network::{NEGLIGIBLE, Step};
use super::values::PartValues;
use super::{Figure, Unrolled, chance, expansions};
use rulesmith_model::expr::{Aggregate, Arithmetic, Collection, Expr, Reduction, Val};
use rulesmith_runtime::eval::alone;
use rulesmith_runtime::generate::GeneratorState;
use rustc_hash::FxHashMap;

/// `None` if the expression or the pack is beyond the solver, or the mean isn't finite.
pub fn mean(generator_state: &GeneratorState, expr: &Expr) -> Option<f64> {
    let unrolled = &Unrolled::new(generator_state, NEGLIGIBLE);
    if unrolled.may_reject() {
        return None;
    }
    let expansions = expansions(&unrolled.network, &unrolled.static_odds);
    let mut solver = Solver { unrolled, expansions, values: PartValues::new(unrolled), terms_left: 400 };
    solver.mean(expr, 0).filter(|mean| mean.is_finite())
}

struct Solver<'a> {
    unrolled: &'a Unrolled<'a>,
    expansions: Vec<Figure>,
    values: PartValues<'a>,
    /// Facts may name each other many times over.
    terms_left: usize,
}

impl Solver<'_> {
    fn mean(&mut self, expr: &Expr, depth: usize) -> Option<f64> {
        self.terms_left = self.terms_left.checked_sub(1).filter(|_| depth < 40)?;
        let (generator_state, depth) = (self.unrolled.generator_state, depth + 1);
        let model = generator_state.pack.model();
        let is_constant = |expr: &Expr| match expr {
            Expr::Fact(fact) => model.facts[*fact].value.expr.reads_only_inputs(),
            _ => expr.reads_only_inputs(),
        };
        match expr {
            _ if expr.reads_only_inputs() => alone(model, &generator_state.setting.inputs, expr, &[])?.as_number(),
            Expr::Fact(fact) => self.mean(&model.facts[*fact].value.expr, depth),
            Expr::Negate(inner) => Some(-self.mean(inner, depth)?),
            Expr::Aggregate(aggregate) => self.total(aggregate),
            Expr::Arithmetic(first, rest, _) => {
                let (mut mean, mut varies) = (self.mean(first, depth)?, !is_constant(first));
                for (sign, operand) in rest {
                    let (other, other_varies) = (self.mean(operand, depth)?, !is_constant(operand));
                    mean = match sign {
                        Arithmetic::Add => plus(mean, other),
                        Arithmetic::Subtract => plus(mean, -other),
                        Arithmetic::Multiply if !(varies && other_varies) => mean * other,
                        Arithmetic::Divide if !other_varies => mean / other,
                        _ => return None,
                    };
                    varies |= other_varies;
                }
                Some(mean)
            }
            Expr::If(branches, otherwise) => {
                let [(condition, then)] = &branches[..] else { return None };
                self.terms_left = self.terms_left.checked_sub(50)?;
                let holds = chance(generator_state, condition)?;
                (holds == 0.0 || holds == 1.0 || (is_constant(then) && is_constant(otherwise))).then_some(())?;
                Some(plus(holds * self.mean(then, depth)?, (1.0 - holds) * self.mean(otherwise, depth)?))
            }
            _ => None,
        }
    }

    /// A part's values don't depend on how many parts there are, so the two means multiply.
    fn total(&mut self, aggregate: &Aggregate) -> Option<f64> {
        let is_sum = matches!(aggregate.reduction, Reduction::Count | Reduction::Sum);
        (is_sum && matches!(aggregate.source, Collection::Parts | Collection::Kind(_))).then_some(())?;
        let (network, mut total) = (&self.unrolled.network, 0.0);
        let (mut uses, mut places) = (Vec::new(), FxHashMap::default());
        for (node, &expansions) in self.expansions.iter().enumerate() {
            for (chance, step) in network.chances_of_steps(node) {
                let Step::Part(kind, fixed) = step else { continue };
                let place = *places.entry((*kind, fixed)).or_insert_with(|| {
                    uses.push(((*kind, &fixed[..]), Figure::default()));
                    uses.len() - 1
                });
                uses[place].1.add(expansions.times(chance));
            }
        }
        for (part, count) in uses {
            for (terms, chance) in self.values.terms(part, &[aggregate], true)? {
                let term = match aggregate.reduction {
                    Reduction::Count => (terms[0] == Val::TRUE).then_some(1.0),
                    _ => terms[0].as_number(),
                };
                // An averaged range may be 0, but then its mean is, however many parts have it.
                if let Some(term) = term.filter(|&term| term != 0.0) {
                    total = plus(total, (!count.is_estimated).then_some(count.mean)? * chance * term);
                }
            }
        }
        Some(total)
    }
}

/// A sum, in which what cancels leaves no rounding error behind.
fn plus(first: f64, second: f64) -> f64 {
    if (first + second).abs() < 1e-12 * first.abs() { 0.0 } else { first + second }
}
