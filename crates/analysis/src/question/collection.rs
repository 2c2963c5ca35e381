//! Judges a condition on the parts of all the samples that a run has drawn so far.

use super::Condition;
use rulesmith_base::wording::excerpt;
use rulesmith_base::{Error, ErrorKind, limits};
use rulesmith_model::expr::{
    Aggregate, Collection as Source, Comparison, Expr, Heap, Member, Pool, Reduction, Unpacked, Val,
};
use rulesmith_model::{InputId, KindId};
use rulesmith_runtime::Sample;
use rulesmith_runtime::drawn::{NONE, PartData};

/// An aggregate that looks at one part at a time keeps a running total, so that a long run costs
/// no more at its end than at its start. The parts themselves are kept only where earlier ones must be
/// judged again: for nested aggregates, and for those that read an input which the run changes.
pub(super) struct Plan<'a> {
    condition: &'a Condition,
    /// Reads the totals as [`Expr::Own`].
    formula: Expr,
    /// Each with a test of whether a sample has anything for it.
    totals: Vec<(Reduction, Expr, Expr)>,
    kept: Vec<Source>,
}

impl<'a> Plan<'a> {
    pub fn new(condition: &'a Condition) -> Result<Self, Error> {
        let mut plan = Plan { condition, formula: Expr::Const(Val::TRUE), totals: Vec::new(), kept: Vec::new() };
        let mut formula = condition.expr().clone();
        plan.divide(&mut formula).ok_or_else(|| {
            Error::usage(format!("`{}` reads more than parts", excerpt(condition.text()))).with_help(
                "facts, scores, text, joins and groups belong to one sample; ask about the parts of them all, \
                 as in `any(p in <A>) and count(p in <B>) >= 3`",
            )
        })?;
        Ok(Plan { formula, ..plan })
    }

    fn divide(&mut self, expr: &mut Expr) -> Option<()> {
        let Expr::Aggregate(aggregate) = expr else {
            return expr.pure_operands_mut()?.into_iter().try_for_each(|operand| self.divide(operand));
        };
        let (mut sources, mut inputs) = (Vec::new(), Vec::new());
        note_reads(&Expr::Aggregate(aggregate.clone()), &mut sources, &mut inputs)?;
        let model = self.condition.generator.model();
        if sources.len() > 1 || inputs.iter().any(|&input| model.inputs[input].next.is_some()) {
            self.kept.extend(sources);
            return Some(());
        }
        // Whatever a part lacks isn't even equal to itself.
        let body = Expr::Compare(Comparison::Equal, Box::new([aggregate.body.clone(), aggregate.body.clone()]));
        let has_any = Expr::Aggregate(Box::new(Aggregate { reduction: Reduction::Any, body, ..(**aggregate).clone() }));
        let reduction = aggregate.reduction;
        let total = std::mem::replace(expr, Expr::Own(self.totals.len()));
        self.totals.push((reduction, total, has_any));
        Some(())
    }
}

/// `None` if the expression reads anything but parts and inputs.
fn note_reads(expr: &Expr, sources: &mut Vec<Source>, inputs: &mut Vec<InputId>) -> Option<()> {
    let operands = match expr {
        Expr::Bound(_) => Vec::new(),
        Expr::Input(input) => {
            inputs.push(*input);
            Vec::new()
        }
        Expr::Field(part, _, None | Some(Member::Name)) | Expr::Member(part, Member::Name) | Expr::Is(part, _) => {
            vec![&**part]
        }
        Expr::Aggregate(aggregate) if matches!(aggregate.source, Source::Parts | Source::Kind(_)) => {
            sources.push(aggregate.source);
            aggregate.filter.iter().chain([&aggregate.body]).collect()
        }
        _ => expr.pure_operands()?,
    };
    operands.into_iter().try_for_each(|operand| note_reads(operand, sources, inputs))
}

pub(super) struct Collection<'a> {
    plan: &'a Plan<'a>,
    totals: Vec<Option<Val>>,
    parts: Sample,
}

impl<'a> Collection<'a> {
    pub fn new(plan: &'a Plan<'a>) -> Self {
        Collection { plan, totals: vec![None; plan.totals.len()], parts: Sample::default() }
    }

    /// The steps taken in going over the kept parts.
    pub fn steps(&self) -> u64 {
        self.parts.heap.visits
    }

    /// Adds a sample's parts, and says whether the condition now holds, with the inputs that it was drawn with.
    pub fn add(&mut self, sample: &mut Sample) -> Result<bool, Error> {
        let (plan, generator) = (self.plan, &self.plan.condition.generator);
        for ((reduction, aggregate, has_any), total) in plan.totals.iter().zip(&mut self.totals) {
            let is_extreme = matches!(reduction, Reduction::Min | Reduction::Max);
            if !is_extreme || generator.evaluate(has_any, sample, &[])? == Val::TRUE {
                let next = generator.evaluate(aggregate, sample, &[])?;
                *total = Some(total.map_or(next, |total| combined(*reduction, total, next)));
            }
        }
        let is_kept =
            |kind: KindId| plan.kept.iter().any(|&source| [Source::Parts, Source::Kind(kind)].contains(&source));
        for part in sample.body.parts.iter().filter(|part| is_kept(part.kind)) {
            self.keep(sample, part).ok_or_else(|| {
                Error::new(ErrorKind::Limit, "a run has drawn more parts than can be kept for this condition")
                    .with_help("lower `--most-draws`, or put no aggregate, and no input that has a `next`, inside an aggregate")
            })?;
        }
        let totals: Vec<Val> = self.totals.iter().map(|total| total.unwrap_or(Val::number(0.0))).collect();
        self.parts.note_run(generator.inputs_of(sample));
        Ok(generator.evaluate(&plan.formula, &mut self.parts, &totals)? == Val::TRUE)
    }

    fn keep(&mut self, sample: &Sample, part: &PartData) -> Option<()> {
        let (model, Sample { body, heap, .. }) = (self.plan.condition.generator.model(), &mut self.parts);
        let values = body.values.len() as u32;
        for &value in &sample.body.values[part.values as usize..][..model.kinds[part.kind].fields.len()] {
            body.values.push(copied(value, &sample.heap, heap, &model.pool)?);
        }
        body.parts.push(PartData { values, arrangement: NONE, consumer: NONE, host: NONE, ..*part });
        (body.parts.len() <= limits::PARTS).then_some(())
    }
}

fn combined(reduction: Reduction, total: Val, next: Val) -> Val {
    let [a, b] = [total, next].map(|value| value.as_number().unwrap_or(0.0));
    match reduction {
        Reduction::Any => Val::truth(total == Val::TRUE || next == Val::TRUE),
        Reduction::All => Val::truth(total == Val::TRUE && next == Val::TRUE),
        Reduction::Count | Reduction::Sum => Val::number((a + b).clamp(f64::MIN, f64::MAX)),
        Reduction::Min => Val::number(a.min(b)),
        Reduction::Max => Val::number(a.max(b)),
    }
}

/// A record goes as the list of its items, which compares the same.
fn copied(value: Val, from: &Heap, to: &mut Heap, pool: &Pool) -> Option<Val> {
    match value.unpack() {
        Unpacked::Made => to.new_text(from.text(value)?),
        Unpacked::List | Unpacked::Record => {
            let items = from.items(pool, value).iter().map(|&item| copied(item, from, to, pool));
            let items: Vec<Val> = items.collect::<Option<_>>()?;
            to.list(pool, &items)
        }
        _ => Some(value),
    }
}
