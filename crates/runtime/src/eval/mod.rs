//! Evaluates compiled expressions.

mod functions;
mod print;

pub use rulesmith_model::expr::Fault;

use crate::drawn::{Body, Memory, NONE};
use rulesmith_base::source::Span;
use rulesmith_base::{limits, random, stack};
use rulesmith_model::expr::{
    Aggregate, Arithmetic, Collection, Comparison, Expr, FieldPlaces, Function, Heap, Member, NO_FIELD, Range,
    Reduction, Unpacked, Val,
};
use rulesmith_model::{Id, InputId, Inputs, Model};

/// What an expression can see. A failure leaves `fault` set and gives an absent value, which
/// keeps `Result` out of the hot path.
pub struct Evaluator<'a> {
    pub model: &'a Model,
    pub inputs: &'a Inputs,
    pub body: &'a Body,
    pub memory: &'a Memory,
    pub heap: &'a mut Heap,
    /// What [`Expr::Own`] reads from its start, and [`Expr::Local`] from its end.
    pub own: &'a [Val],
    /// The key of the part whose ranges are drawn.
    pub key: u64,
    pub fault: Option<Fault>,
}

impl<'a> Evaluator<'a> {
    /// For an expression that stands in no part.
    pub fn new(model: &'a Model, inputs: &'a Inputs, body: &'a Body, memory: &'a Memory, heap: &'a mut Heap) -> Self {
        Evaluator { model, inputs, body, memory, heap, own: &[], key: 0, fault: None }
    }

    /// Leaves are most of any expression, so they are told apart before the call.
    #[inline(always)]
    pub fn value(&mut self, expr: &Expr) -> Val {
        // Two plain branches are predicted better than one jump through a table.
        if let Expr::Const(value) = expr {
            return *value;
        }
        if let Expr::Field(part, places, None) = expr
            && let Expr::Bound(level) = **part
        {
            return self.field(self.heap.bound[level], places).unwrap_or(Val::ABSENT);
        }
        if let Expr::Fact(fact) = expr { self.body.facts[fact.index()] } else { self.compound(expr) }
    }

    #[inline(always)]
    pub fn holds(&mut self, expr: &Expr) -> bool {
        let Expr::Compare(comparison, sides) = expr else { return self.value(expr) == Val::TRUE };
        let (left, right) = (self.value(&sides[0]), self.value(&sides[1]));
        self.compare(*comparison, left, right)
    }

    #[cold]
    #[inline(never)]
    fn with_room(&mut self, expr: &Expr) -> Val {
        stack::with_large_stack(|| self.compound(expr))
    }

    fn compound(&mut self, expr: &Expr) -> Val {
        if self.model.is_deep && !stack::has_room() {
            return self.with_room(expr);
        }
        match expr {
            Expr::Const(_) | Expr::Fact(_) => self.value(expr),
            Expr::Own(place) => self.own[*place],
            Expr::Local(depth) => self.own[self.own.len() - 1 - depth],
            Expr::Bound(level) => self.heap.bound[*level],
            Expr::Input(input) => self.inputs.value(self.model, *input).unwrap_or_else(|| self.input_text(*input)),
            Expr::Latest(kind, place) => self.body.latest(*kind, *place, &mut self.heap.visits),
            Expr::Made(text) => self.rule_text(*text),
            Expr::Wording(part, places) => self.wording(part, places).unwrap_or(Val::ABSENT),
            Expr::Recalled(variable) if self.memory.holds(*variable) => Val::text(*variable),
            Expr::Recalled(_) => Val::ABSENT,
            Expr::IsRemembered(variable) => Val::truth(self.memory.holds(*variable)),
            Expr::Last(kind) => self.last(*kind),
            Expr::PluralCategory(number, plurals) => self.plural_category(number, plurals).unwrap_or(Val::ABSENT),
            Expr::SampleText => Val::SAMPLE_TEXT,
            Expr::Score(class) => Val::number(self.body.scores[class.index()].as_number().unwrap_or(0.0)),
            Expr::List(items, span) => self.list(items, *span),
            Expr::Not(inner) => match self.value(inner) {
                Val::TRUE => Val::FALSE,
                Val::FALSE => Val::TRUE,
                _ => Val::ABSENT,
            },
            Expr::Negate(inner) => self.value(inner).as_number().map_or(Val::ABSENT, |number| Val::number(-number)),
            Expr::Arithmetic(first, steps, span) => self.arithmetic(first, steps, *span).unwrap_or(Val::ABSENT),
            Expr::Compare(..) => Val::truth(self.holds(expr)),
            Expr::All(operands) => Val::truth(operands.iter().all(|operand| self.holds(operand))),
            Expr::Any(operands) => Val::truth(operands.iter().any(|operand| self.holds(operand))),
            Expr::Range(range) => self.draw(range).unwrap_or(Val::ABSENT),
            Expr::If(branches, otherwise) => {
                let taken = branches.iter().find(|(condition, _)| self.holds(condition));
                self.value(taken.map_or(otherwise, |(_, value)| value))
            }
            Expr::Match(matching) => {
                let subject = self.value(&matching.subject);
                let arm = matching.keys.iter().find(|&&(key, _)| self.equal(subject, key)).map(|&(_, arm)| arm);
                match arm.or(matching.otherwise) {
                    Some(arm) if subject != Val::ABSENT => self.value(&matching.values[arm]),
                    _ => Val::ABSENT,
                }
            }
            Expr::Field(part, places, fallback) => {
                let subject = self.subject(part);
                self.field(subject, places)
                    .unwrap_or_else(|| fallback.map_or(Val::ABSENT, |member| self.member(subject, member)))
            }
            Expr::Member(subject, member) => {
                let subject = self.subject(subject);
                self.member(subject, *member)
            }
            Expr::Is(part, kind) => {
                Val::truth(self.subject(part).as_part().is_some_and(|id| self.body.parts[id].kind == *kind))
            }
            Expr::Call(function, arguments, span) => self.call(*function, arguments, *span).unwrap_or(Val::ABSENT),
            Expr::Aggregate(aggregate) => self.aggregate(aggregate),
        }
    }

    #[inline(never)]
    fn input_text(&mut self, input: InputId) -> Val {
        let made = self.heap.new_text(self.inputs.text(input));
        made.unwrap_or_else(|| self.fail(Fault::TooLong(self.model.inputs[input].span)))
    }

    #[inline(never)]
    fn rule_text(&mut self, place: usize) -> Val {
        let text = self.heap.rule_texts.get(place).copied().unwrap_or(Val::ABSENT);
        if text == Val::ABSENT {
            self.heap.wanted.get_or_insert(place);
        }
        text
    }

    #[inline(never)]
    fn wording(&mut self, part: &Expr, places: &FieldPlaces) -> Option<Val> {
        let part = self.body.parts[self.value(part).as_part()?];
        let kind = &self.model.kinds[part.kind];
        let (_, cells) = kind.table.as_ref()?.wordings.get(places.of(part.kind) as usize)?;
        cells.get(self.body.values.get(part.values as usize + kind.fields.len())?.as_row()).copied()
    }

    /// What stands before a `.` or an `is`, which is nearly always a plain name.
    #[inline(always)]
    fn subject(&mut self, expr: &Expr) -> Val {
        match *expr {
            Expr::Bound(level) => self.heap.bound[level],
            Expr::Local(depth) => self.own[self.own.len() - 1 - depth],
            _ => self.compound(expr),
        }
    }

    /// `None` if the part's kind has no such field.
    #[inline(always)]
    fn field(&self, subject: Val, places: &FieldPlaces) -> Option<Val> {
        let Some(part) = subject.as_part().map(|id| &self.body.parts[id]) else { return Some(Val::ABSENT) };
        let place = places.of(part.kind);
        (place != NO_FIELD).then(|| self.body.values[(part.values + place) as usize])
    }

    #[cold]
    fn fail(&mut self, fault: Fault) -> Val {
        self.fault.get_or_insert(fault);
        Val::ABSENT
    }

    #[inline(always)]
    fn finite(&mut self, number: f64, span: Span) -> Val {
        if number.is_finite() { Val::number(number) } else { self.fail(Fault::NotFinite(span)) }
    }

    #[inline(never)]
    fn list(&mut self, items: &[Expr], span: Span) -> Val {
        let items: Vec<Val> = items.iter().map(|item| self.value(item)).collect();
        self.heap.list(&self.model.pool, &items).unwrap_or_else(|| self.fail(Fault::TooLarge(span)))
    }

    #[inline(always)]
    fn arithmetic(&mut self, first: &Expr, steps: &[(Arithmetic, Expr)], span: Span) -> Option<Val> {
        let mut result = self.value(first).as_number()?;
        for (sign, operand) in steps {
            let operand = self.value(operand).as_number()?;
            match sign {
                Arithmetic::Add => result += operand,
                Arithmetic::Subtract => result -= operand,
                Arithmetic::Multiply => result *= operand,
                Arithmetic::Divide => result /= operand,
            }
        }
        Some(self.finite(result, span))
    }

    #[inline(always)]
    fn call(&mut self, function: Function, arguments: &[Expr], span: Span) -> Option<Val> {
        if function > Function::Sqrt {
            return self.apply(function, arguments, span);
        }
        let mut result = self.value(&arguments[0]).as_number()?;
        for argument in &arguments[1..] {
            let other = self.value(argument).as_number()?;
            result = if function == Function::Min { result.min(other) } else { result.max(other) };
        }
        let result = match function {
            Function::Abs => result.abs(),
            Function::Round => result.round(),
            Function::Floor => result.floor(),
            Function::Sqrt => result.sqrt(),
            _ => result,
        };
        Some(self.finite(result, span))
    }

    #[inline(never)]
    fn draw(&mut self, range: &Range) -> Option<Val> {
        let (mut low, mut high) = (self.value(&range.low).as_number()?, self.value(&range.high).as_number()?);
        if range.whole {
            (low, high) = (low.ceil(), high.floor());
        }
        if low > high {
            return Some(self.fail(Fault::EmptyRange(range.span)));
        }
        let key = random::child(self.key, range.salt);
        let value = match range.whole {
            true => (low + random::below(key, (high - low + 1.0) as u64) as f64).min(high),
            false => random::between(key, low, high),
        };
        Some(self.finite(value, range.span))
    }

    #[inline(always)]
    fn compare(&self, comparison: Comparison, left: Val, right: Val) -> bool {
        let numbers = || left.as_number().zip(right.as_number());
        match comparison {
            Comparison::Equal => self.equal(left, right) && left != Val::ABSENT,
            Comparison::Unequal => !self.equal(left, right) && left != Val::ABSENT && right != Val::ABSENT,
            Comparison::Less => numbers().is_some_and(|(left, right)| left < right),
            Comparison::AtMost => numbers().is_some_and(|(left, right)| left <= right),
            Comparison::Greater => numbers().is_some_and(|(left, right)| left > right),
            Comparison::AtLeast => numbers().is_some_and(|(left, right)| left >= right),
            Comparison::In => {
                left != Val::ABSENT
                    && self.heap.items(&self.model.pool, right).iter().any(|&item| self.equal(left, item))
            }
        }
    }

    #[inline(always)]
    fn equal(&self, left: Val, right: Val) -> bool {
        left == right || ((left.is_indirect() || right.is_indirect()) && self.same_content(left, right))
    }

    fn same_content(&self, left: Val, right: Val) -> bool {
        let pool = &self.model.pool;
        let text = |value: Val| match value.unpack() {
            Unpacked::Text(variable) => self.memory.recall(variable, 0),
            _ => self.text_of(value).map(str::as_bytes),
        };
        match (left.unpack(), right.unpack()) {
            (Unpacked::List, Unpacked::List) | (Unpacked::Record, Unpacked::Record) => {
                let (left, right) = (self.heap.items(pool, left), self.heap.items(pool, right));
                left.len() == right.len() && left.iter().zip(right).all(|(&left, &right)| self.equal(left, right))
            }
            _ => text(left).is_some_and(|left| Some(left) == text(right)),
        }
    }

    fn member(&self, subject: Val, member: Member) -> Val {
        let (model, body) = (self.model, self.body);
        let part = |id: u32| if id == NONE { Val::ABSENT } else { Val::part(id as usize) };
        match (subject.unpack(), member) {
            (Unpacked::Part(id), Member::Name) => Val::label(model.kinds[body.parts[id].kind].label),
            (Unpacked::Part(id), Member::Group) => Val::number(body.parts[id].group.into()),
            (Unpacked::Part(id), Member::Copies) => {
                Val::number(body.arrangements.get(body.parts[id].arrangement as usize).map_or(1, |of| of.count).into())
            }
            (Unpacked::Join(id), Member::Kind) => Val::label(model.joins[body.joins[id].kind].label),
            (Unpacked::Join(id), Member::From) => part(body.joins[id].from),
            (Unpacked::Join(id), Member::To) => part(body.joins[id].to),
            (Unpacked::Arrangement(id), Member::Pattern) => {
                Val::label(model.patterns[body.arrangements[id].pattern].label)
            }
            (Unpacked::Arrangement(id), Member::Count) => Val::number(body.arrangements[id].count.into()),
            (Unpacked::Arrangement(id), Member::First) => part(body.members_of(id)[0]),
            (Unpacked::Arrangement(id), Member::Host) => part(body.parts[body.members_of(id)[0] as usize].host),
            _ => Val::ABSENT,
        }
    }

    #[inline(never)]
    fn aggregate(&mut self, aggregate: &Aggregate) -> Val {
        let body = self.body;
        let length = match aggregate.source {
            Collection::Parts | Collection::Kind(_) => body.parts.len(),
            Collection::Joins => body.joins.len(),
            Collection::Arrangements => body.arrangements.len(),
        };
        self.heap.visits += length as u64;
        if self.heap.visits > limits::VISITS {
            return self.fail(Fault::TooMuchWork(aggregate.span));
        }
        let level = self.heap.bound.len();
        self.heap.bound.push(Val::ABSENT);
        let result = match aggregate.source {
            Collection::Parts => self.reduce(aggregate, level, (0..length).map(Val::part)),
            Collection::Kind(kind) => {
                let of_kind = body.parts.iter().enumerate().filter(|(_, part)| part.kind == kind);
                self.reduce(aggregate, level, of_kind.map(|(id, _)| Val::part(id)))
            }
            Collection::Joins => self.reduce(aggregate, level, (0..length).map(Val::join)),
            Collection::Arrangements => self.reduce(aggregate, level, (0..length).map(Val::arrangement)),
        };
        self.heap.bound.pop();
        result
    }

    #[inline(always)]
    fn reduce(&mut self, aggregate: &Aggregate, level: usize, subjects: impl Iterator<Item = Val>) -> Val {
        let texts = self.heap.made.count();
        let mut values = subjects.filter_map(|subject| {
            // Only numbers and truths leave an aggregate, so the text made for one member is done with.
            self.heap.made.truncate(texts);
            self.heap.bound[level] = subject;
            aggregate.filter.as_ref().is_none_or(|filter| self.holds(filter)).then(|| self.value(&aggregate.body))
        });
        let number = match aggregate.reduction {
            Reduction::Any => return Val::truth(values.any(|value| value == Val::TRUE)),
            Reduction::All => return Val::truth(values.all(|value| value != Val::FALSE)),
            Reduction::Count => values.filter(|&value| value == Val::TRUE).count() as f64,
            Reduction::Sum => values.filter_map(Val::as_number).sum(),
            Reduction::Min => values.filter_map(Val::as_number).reduce(f64::min).unwrap_or(0.0),
            Reduction::Max => values.filter_map(Val::as_number).reduce(f64::max).unwrap_or(0.0),
        };
        self.finite(number, aggregate.span)
    }
}

/// The value of an expression that reads nothing of a sample; `None` if it has none.
pub fn alone(model: &Model, inputs: &Inputs, expr: &Expr, own: &[Val]) -> Option<Val> {
    let (body, memory, heap) = (&Body::default(), &Memory::default(), &mut Heap::default());
    let mut evaluator = Evaluator { own, ..Evaluator::new(model, inputs, body, memory, heap) };
    Some(evaluator.value(expr)).filter(|_| evaluator.fault.is_none())
}
