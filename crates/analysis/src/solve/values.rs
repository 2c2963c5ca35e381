//! Enumerates the outcomes of one part's values, and what each contributes to an aggregate such as `sum`.

use super::Unrolled;
use rulesmith_model::expr::{Aggregate, Arithmetic, Collection, Expr, Heap, Match, Member, NO_FIELD, Range, Val};
use rulesmith_model::{FieldSource, Fixed, Kind, KindId, RuleId};
use rulesmith_runtime::drawn::{Body, Memory, NONE, PartData};
use rulesmith_runtime::eval::Evaluator;

/// Some of a part's values, and the chance that they are drawn together.
type Outcome = (Vec<Val>, f64);

/// Its methods give `None` if an expression reads more than one part, varies within a sample, or has too many outcomes.
pub(super) struct PartValues<'a> {
    unrolled: &'a Unrolled<'a>,
    /// A sample that holds only the current part.
    body: Body,
    heap: Heap,
    outcomes_left: usize,
    /// Whether each range stands for its mean.
    averages: bool,
}

impl<'a> PartValues<'a> {
    pub fn new(unrolled: &'a Unrolled<'a>) -> Self {
        PartValues { unrolled, body: Body::default(), heap: Heap::default(), outcomes_left: 800_000, averages: false }
    }

    /// For each outcome, its chance and what each aggregate gets from the part, which is absent if it passes the part
    /// over. With `for_mean`, only the mean of each is sure to be right.
    pub fn terms(
        &mut self,
        (id, fixed): (KindId, &[Fixed]),
        aggregates: &[&Aggregate],
        for_mean: bool,
    ) -> Option<Vec<Outcome>> {
        let kind = &self.unrolled.generator_state.pack.model().kinds[id];
        let visits = |of: &Aggregate| [Collection::Parts, Collection::Kind(id)].contains(&of.source);
        let visiting = || aggregates.iter().filter(|of| visits(of));
        let mut values = vec![Val::ABSENT; kind.fields.len() + 1];
        // A fixed column only narrows the rows: a list keeps its other items.
        let width = kind.table.as_ref().map_or(0, |rows| rows.width);
        fixed.iter().filter(|(place, _)| *place >= width).for_each(|&(place, value)| values[place] = value);

        let mut is_read = vec![false; kind.fields.len()];
        for expr in visiting().flat_map(|of| of.filter.iter().chain([&of.body])) {
            note_reads(expr, id, &mut is_read)?;
        }
        for &place in kind.field_order.iter().rev() {
            is_read[place] &= values[place] == Val::ABSENT;
            if let Some(expr) = kind.fields[place].source.expr().filter(|_| is_read[place]) {
                note_reads(expr, id, &mut is_read)?;
            }
        }
        self.averages = for_mean && Linearity::check((id, kind), &is_read, visiting().copied()).is_some();
        let (group, key) = (0, 0);
        let (arrangement, consumer, host, written) = (NONE, NONE, NONE, NONE);
        self.body.parts = vec![PartData { kind: id, values: 0, group, arrangement, consumer, host, written, key }];

        let outcomes = self.outcomes(kind, fixed, values, &is_read)?.into_iter().map(|(values, chance)| {
            self.body.values = values;
            let terms = aggregates.iter().map(|of| {
                let passes =
                    visits(of) && of.filter.as_ref().map_or(Some(Val::TRUE), |it| self.value(it))? == Val::TRUE;
                if passes { self.value(&of.body) } else { Some(Val::ABSENT) }
            });
            Some((terms.collect::<Option<_>>()?, chance))
        });
        outcomes.collect()
    }

    fn outcomes(&mut self, kind: &Kind, fixed: &[Fixed], values: Vec<Val>, is_read: &[bool]) -> Option<Vec<Outcome>> {
        let mut outcomes = vec![(values, 1.0)];
        if let Some(rows) = kind.table.as_ref().filter(|rows| is_read[..rows.width].contains(&true)) {
            let fill =
                |(row, chance): (Val, f64)| ([rows.row(row.as_row()), &outcomes[0].0[rows.width..]].concat(), chance);
            outcomes = self.options(kind.rows_for(fixed)?)?.into_iter().map(fill).collect();
        }
        for &place in kind.field_order.iter().filter(|&&place| is_read[place]) {
            let source = &kind.fields[place].source;
            if matches!(source, FieldSource::Column) {
                continue;
            }
            for (values, chance) in std::mem::take(&mut outcomes) {
                self.body.values = values;
                let drawn = match source {
                    FieldSource::Options(rule) => self.options(*rule)?,
                    FieldSource::Drawn(expr) | FieldSource::Computed(expr) => self.distribution(expr)?,
                    FieldSource::Column | FieldSource::Slot(..) => return None,
                };
                self.spend(drawn.len() * (1 + self.body.values.len() / 16))?;
                for (value, share) in drawn {
                    self.body.values[place] = value;
                    outcomes.push((self.body.values.clone(), chance * share));
                }
            }
        }
        Some(outcomes)
    }

    fn spend(&mut self, outcomes: usize) -> Option<()> {
        self.outcomes_left = self.outcomes_left.checked_sub(outcomes)?;
        Some(())
    }

    fn options(&mut self, rule: RuleId) -> Option<Vec<(Val, f64)>> {
        let Unrolled { generator_state, static_odds, chances, .. } = self.unrolled;
        let model = generator_state.pack.model();
        self.spend(model.rules[rule].alts().len()).filter(|()| !static_odds.varies[rule])?;
        let open = model.rules[rule].alts().filter(|&id| chances[id] > 0.0);
        open.map(|id| Some((model.alternatives[id].option()?, chances[id]))).collect()
    }

    /// Each value that an expression can take in the current part, with its chance.
    fn distribution(&mut self, expr: &Expr) -> Option<Vec<(Val, f64)>> {
        match expr {
            _ if !draws(expr) => Some(vec![(self.value(expr)?, 1.0)]),
            Expr::Range(range) => {
                let (lows, highs, mut all) = (self.distribution(&range.low)?, self.distribution(&range.high)?, vec![]);
                for (&(low, p), &(high, q)) in lows.iter().flat_map(|low| highs.iter().map(move |high| (low, high))) {
                    let values = self.values_between(range, low, high)?;
                    all.extend(values.iter().map(|&value| (value, p * q / values.len() as f64)));
                }
                Some(all)
            }
            // Only the branch that is taken draws.
            Expr::If(branches, otherwise) if !branches.iter().any(|(condition, _)| draws(condition)) => {
                for (condition, value) in branches {
                    if self.value(condition)? == Val::TRUE {
                        return self.distribution(value);
                    }
                }
                self.distribution(otherwise)
            }
            Expr::Match(matching) if !draws(&matching.subject) => {
                let values = (0..matching.values.len()).map(|arm| Expr::Const(Val::number(arm as f64))).collect();
                let (subject, keys) = (matching.subject.clone(), matching.keys.clone());
                let numbered = Expr::Match(Box::new(Match { subject, keys, values, otherwise: matching.otherwise }));
                match self.value(&numbered)?.as_number() {
                    Some(arm) => self.distribution(&matching.values[arm as usize]),
                    None => Some(vec![(Val::ABSENT, 1.0)]),
                }
            }
            _ => {
                let operands = expr.pure_operands()?;
                let place = operands.iter().position(|operand| draws(operand))?;
                let (mut rest, mut all) = (expr.clone(), Vec::new());
                // The other operands are drawn by recursion, which this keeps shallow.
                (operands.iter().filter(|operand| draws(operand)).count() <= 12).then_some(())?;
                for (value, p) in self.distribution(operands[place])? {
                    *rest.pure_operands_mut()?[place] = Expr::Const(value);
                    all.extend(self.distribution(&rest)?.into_iter().map(|(value, q)| (value, p * q)));
                }
                Some(all)
            }
        }
    }

    /// Each is as likely.
    fn values_between(&mut self, range: &Range, low: Val, high: Val) -> Option<Vec<Val>> {
        let Some((low, high)) = low.as_number().zip(high.as_number()) else { return Some(vec![Val::ABSENT]) };
        let (low, high) = if range.whole { (low.ceil(), high.floor()) } else { (low, high) };
        if low == high || (self.averages && low < high) {
            return self.spend(1).map(|()| vec![Val::number(low.midpoint(high))]);
        }
        let count = (range.whole && low < high).then_some((high - low + 1.0) as usize)?;
        self.spend(count).map(|()| (0..count).map(|step| Val::number(low + step as f64)).collect())
    }

    /// Evaluates with the current part as both the aggregate's member and the part being made.
    fn value(&mut self, expr: &Expr) -> Option<Val> {
        self.heap.bound.resize(1, Val::part(0));
        let (generator_state, memory) = (self.unrolled.generator_state, &Memory::default());
        let evaluator = Evaluator::new(
            generator_state.pack.model(),
            &generator_state.setting.inputs,
            &self.body,
            memory,
            &mut self.heap,
        );
        let mut evaluator = Evaluator { own: &self.body.values, ..evaluator };
        Some(evaluator.value(expr)).filter(|_| evaluator.fault.is_none())
    }
}

fn draws(expr: &Expr) -> bool {
    matches!(expr, Expr::Range(_)) || expr.pure_operands().is_some_and(|operands| operands.into_iter().any(draws))
}

/// `None` if the expression reads anything of the sample but the name and values of its own part.
fn note_reads(expr: &Expr, kind: KindId, is_read: &mut [bool]) -> Option<()> {
    match expr {
        Expr::Own(place) => is_read[*place] = true,
        Expr::Field(part, places, member) if matches!(**part, Expr::Bound(0)) => match (places.of(kind), member) {
            (NO_FIELD, None | Some(Member::Name)) => {}
            (NO_FIELD, _) => return None,
            (place, _) => is_read[place as usize] = true,
        },
        Expr::Member(part, Member::Name) | Expr::Is(part, _) if matches!(**part, Expr::Bound(0)) => {}
        Expr::Range(range) => {
            return [&range.low, &range.high].into_iter().try_for_each(|end| note_reads(end, kind, is_read));
        }
        _ => return expr.pure_operands()?.into_iter().try_for_each(|operand| note_reads(operand, kind, is_read)),
    }
    Some(())
}

/// Finds whether a sum is linear in each range, so that its mean follows from theirs. A set of ranges has a bit for each.
struct Linearity {
    kind: KindId,
    /// The ranges that each value depends on.
    fields: Vec<u128>,
    ranges: u32,
}

impl Linearity {
    fn check<'a>(
        (id, kind): (KindId, &Kind),
        is_read: &[bool],
        sums: impl Iterator<Item = &'a Aggregate>,
    ) -> Option<()> {
        let mut linearity = Linearity { kind: id, fields: vec![0; is_read.len()], ranges: 0 };
        for &place in kind.field_order.iter().filter(|&&place| is_read[place]) {
            linearity.fields[place] =
                kind.fields[place].source.expr().map_or(Some(0), |expr| linearity.ranges_in(expr))?;
        }
        for sum in sums {
            linearity.none_in(&sum.filter)?;
            linearity.ranges_in(&sum.body)?;
        }
        Some(())
    }

    /// `None` unless it is linear in each of them.
    fn ranges_in(&mut self, expr: &Expr) -> Option<u128> {
        match expr {
            Expr::Own(place) => Some(self.fields[*place]),
            Expr::Field(_, places, _) => Some(self.fields.get(places.of(self.kind) as usize).copied().unwrap_or(0)),
            Expr::Negate(inner) => self.ranges_in(inner),
            Expr::Range(range) => {
                let ends = self.all_in([&range.low, &range.high]).filter(|&ends| ends == 0 || !range.whole)?;
                self.ranges += 1;
                Some(ends | 1_u128.checked_shl(self.ranges)?)
            }
            Expr::Arithmetic(first, rest, _) => {
                let first = self.ranges_in(first)?;
                rest.iter().try_fold(first, |left, (sign, operand)| match (sign, self.ranges_in(operand)?) {
                    (Arithmetic::Multiply, right) if left & right != 0 => None,
                    (Arithmetic::Divide, 1..) => None,
                    (_, right) => Some(left | right),
                })
            }
            Expr::If(branches, otherwise) => {
                self.none_in(branches.iter().map(|(condition, _)| condition))?;
                self.all_in(branches.iter().map(|(_, value)| value).chain([&**otherwise]))
            }
            Expr::Match(matching) => self.none_in([&matching.subject]).and(self.all_in(&matching.values)),
            _ => self.none_in(expr.pure_operands().unwrap_or_default()),
        }
    }

    fn all_in<'a>(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) -> Option<u128> {
        exprs.into_iter().try_fold(0, |all, expr| Some(all | self.ranges_in(expr)?))
    }

    fn none_in<'a>(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) -> Option<u128> {
        self.all_in(exprs).filter(|&ranges| ranges == 0)
    }
}
