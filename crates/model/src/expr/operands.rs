//! Ways to look inside an expression without evaluating it.

use super::{Expr, Function};

impl Expr {
    /// Its operands, if its value follows from theirs and the inputs alone.
    pub fn pure_operands(&self) -> Option<Vec<&Expr>> {
        Some(match self {
            Expr::Const(_) | Expr::Input(_) => Vec::new(),
            Expr::Not(inner) | Expr::Negate(inner) => vec![inner],
            Expr::Call(Function::Together, ..) => return None,
            Expr::List(all, _) | Expr::All(all) | Expr::Any(all) | Expr::Call(_, all, _) => all.iter().collect(),
            Expr::Arithmetic(first, rest, _) => rest.iter().map(|(_, operand)| operand).chain([&**first]).collect(),
            Expr::Compare(_, sides) => sides.iter().collect(),
            Expr::If(branches, last) => {
                branches.iter().flat_map(|(when, then)| [when, then]).chain([&**last]).collect()
            }
            Expr::Match(matching) => matching.values.iter().chain([&matching.subject]).collect(),
            _ => return None,
        })
    }

    /// The same operands, to be replaced.
    pub fn pure_operands_mut(&mut self) -> Option<Vec<&mut Expr>> {
        Some(match self {
            Expr::Const(_) | Expr::Input(_) => Vec::new(),
            Expr::Not(inner) | Expr::Negate(inner) => vec![inner],
            Expr::Call(Function::Together, ..) => return None,
            Expr::List(all, _) | Expr::All(all) | Expr::Any(all) | Expr::Call(_, all, _) => all.iter_mut().collect(),
            Expr::Arithmetic(first, rest, _) => rest.iter_mut().map(|(_, it)| it).chain([&mut **first]).collect(),
            Expr::Compare(_, sides) => sides.iter_mut().collect(),
            Expr::If(branches, last) => branches.iter_mut().flat_map(|(a, b)| [a, b]).chain([&mut **last]).collect(),
            Expr::Match(matching) => matching.values.iter_mut().chain([&mut matching.subject]).collect(),
            _ => return None,
        })
    }

    pub fn reads_only_inputs(&self) -> bool {
        self.pure_operands().is_some_and(|operands| operands.into_iter().all(Expr::reads_only_inputs))
    }
}
