//! The functions on curves, text and parts.

use super::Evaluator;
use rulesmith_base::limits;
use rulesmith_base::source::Span;
use rulesmith_model::KindId;
use rulesmith_model::expr::{Expr, Fault, Function, Plurals, Unpacked, Val, is_curve};
use rulesmith_model::text::digits_of;
use smallvec::SmallVec;

impl Evaluator<'_> {
    /// `None` if an argument has no value.
    #[inline(never)]
    pub(super) fn apply(&mut self, function: Function, arguments: &[Expr], span: Span) -> Option<Val> {
        let [first, second, third] =
            std::array::from_fn(|place| arguments.get(place).map_or(Val::ABSENT, |argument| self.value(argument)));
        match function {
            Function::Clamp => Some(Val::number(first.as_number()?.max(second.as_number()?).min(third.as_number()?))),
            Function::Interpolate => self.interpolate(first.as_number()?, second, third, span),
            Function::Digits => {
                let digits = digits_of(first.as_number()?, Some(second.as_number()?));
                Some(self.heap.new_text(&digits).unwrap_or_else(|| self.fail(Fault::TooLong(span))))
            }
            Function::Together => {
                let group = |part: Val| Some(self.body.parts[part.as_part()?].group);
                Some(Val::truth(group(first)? == group(second)?))
            }
            Function::Length if first.unpack() == Unpacked::List => Some(Val::number(self.items(first).len() as f64)),
            _ => {
                let sought = self.items(second).len().max(1) as u64;
                self.heap.visits += (1 + self.text_of(first)?.len() as u64 / 8) * sought;
                if self.heap.visits > limits::VISITS {
                    return Some(self.fail(Fault::TooMuchWork(span)));
                }
                self.on_text(function, [first, second, third], span)
            }
        }
    }

    #[inline(never)]
    pub(super) fn plural_category(&mut self, number: &Expr, plurals: &Plurals) -> Option<Val> {
        let value = self.value(number);
        let category = match value.as_number() {
            Some(number) => plurals.language.plural_category(&digits_of(number, None)),
            None => plurals.language.plural_category(self.text_of(value)?),
        };
        Some(Val::label(plurals.labels[category]))
    }

    #[inline(never)]
    pub(super) fn last(&mut self, kind: KindId) -> Val {
        let found = self.body.parts.iter().rposition(|part| part.kind == kind);
        self.heap.visits += (self.body.parts.len() - found.unwrap_or(0)) as u64;
        found.map_or(Val::ABSENT, Val::part)
    }

    fn on_text(&mut self, function: Function, [first, second, third]: [Val; 3], span: Span) -> Option<Val> {
        let text = self.text_of(first)?;
        let made = match function {
            Function::Length => return Some(Val::number(text.chars().count() as f64)),
            Function::Contains => return self.finds(second, |piece| text.contains(piece)),
            Function::StartsWith => return self.finds(second, |piece| text.starts_with(piece)),
            Function::EndsWith => return self.finds(second, |piece| text.ends_with(piece)),
            Function::Lower(casing) => Some(casing.lower(text)),
            _ => replaced(text, self.text_of(second)?, self.text_of(third)?),
        };
        Some(made.and_then(|made| self.heap.new_text(&made)).unwrap_or_else(|| self.fail(Fault::TooLong(span))))
    }

    /// Whether a text, or any in a list of them, is `found`.
    fn finds(&self, sought: Val, found: impl Fn(&str) -> bool) -> Option<Val> {
        Some(Val::truth(match sought.unpack() {
            Unpacked::List => self.items(sought).iter().filter_map(|&item| self.text_of(item)).any(found),
            _ => found(self.text_of(sought)?),
        }))
    }

    fn interpolate(&mut self, x: f64, xs: Val, ys: Val, span: Span) -> Option<Val> {
        let numbers = |list: Val| {
            let items = (list.unpack() == Unpacked::List).then(|| self.items(list))?;
            items.iter().map(|item| item.as_number()).collect::<Option<SmallVec<[f64; 8]>>>()
        };
        let (xs, ys) = (numbers(xs)?, numbers(ys)?);
        self.heap.visits += xs.len() as u64;
        if !is_curve(&xs, ys.len()) {
            return Some(self.fail(Fault::NoCurve(span)));
        }
        let y = match xs.partition_point(|&known| known <= x) {
            0 => ys[0],
            next if next == xs.len() => ys[next - 1],
            next => ys[next - 1] + (ys[next] - ys[next - 1]) * (x - xs[next - 1]) / (xs[next] - xs[next - 1]),
        };
        Some(self.finite(y, span))
    }

    /// The text of a label, of remembered text, or of text that was made.
    pub fn text_of(&self, value: Val) -> Option<&str> {
        match value.unpack() {
            Unpacked::Label(label) => Some(&self.model.pool.labels[label]),
            Unpacked::Text(variable) => std::str::from_utf8(self.memory.recall(variable, 0)?).ok(),
            _ => self.heap.text(value),
        }
    }

    /// The items of a list; none for a plain value.
    pub fn items(&self, list: Val) -> &[Val] {
        self.heap.items(&self.model.pool, list)
    }
}

/// `None` if the result would pass the limit on text.
fn replaced(text: &str, old: &str, new: &str) -> Option<String> {
    if old.is_empty() {
        return Some(text.to_owned());
    }
    let growth = text.matches(old).count().saturating_mul(new.len().saturating_sub(old.len()));
    (growth <= limits::TEXT_BYTES).then(|| text.replace(old, new))
}
