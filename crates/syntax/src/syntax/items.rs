//! Builds alternatives, their items and their weights.

use super::Rule;
use super::ast::{
    Alternative, Arranged, Base, Bounds, Dotted, Each, Item, ItemKind, Items, Key, Odds, Print, Quantity, Reference,
    Suffix, Term, Weight,
};
use super::cursor::{Builder, Cursor, Pair};
use super::hash::hash;
use super::parse_error::syntax;
use rulesmith_base::source::Span;

impl Builder<'_> {
    pub fn alternatives(&mut self, pairs: Cursor) -> Vec<Alternative> {
        let mut alternatives: Vec<_> = pairs.every(Rule::alternative).map(|pair| self.alternative(pair)).collect();
        alternatives.shrink_to_fit();
        alternatives
    }

    fn alternative(&mut self, pair: Pair) -> Alternative {
        let mut inner = Cursor::inside(pair);
        let (mut items, mut span) = self.items(&mut inner);
        let mut key = None;
        if inner.accept(Rule::arrow).is_some() {
            key = Some(Box::new(Key { items, span }));
            (items, span) = self.items(&mut inner);
        }
        Alternative { key, items, odds: self.odds(inner), span }
    }

    /// The grammar gives at least one.
    fn items(&mut self, pairs: &mut Cursor) -> (Items, Span) {
        let mut items = Items::new();
        while let Some(pair) = pairs.item() {
            items.push(self.item(pair));
        }
        items.shrink_to_fit();
        let span = items[0].span.to(items[items.len() - 1].span);
        (items, span)
    }

    pub fn odds(&mut self, mut pairs: Cursor) -> Odds {
        self.odds_of(pairs.accept(Rule::weight), pairs.accept(Rule::guard))
    }

    pub fn odds_of(&mut self, weight: Option<Pair>, guard: Option<Pair>) -> Odds {
        let hashes = [&weight, &guard].map(|pair| hash(pair.as_ref().map_or("", Pair::as_str)));
        Odds {
            hash: rulesmith_base::random::sequence("odds", hashes),
            weight: weight.map(|pair| Box::new(self.weight(pair))),
            guard: guard.map(|pair| Box::new(self.expr(Cursor::inside(pair).seek(Rule::expr)))),
        }
    }

    fn weight(&mut self, pair: Pair) -> Weight {
        let mut weight = Weight { base: None, terms: Vec::new(), span: self.span(&pair) };
        for pair in pair.into_inner() {
            match pair.as_rule() {
                Rule::signed => weight.base = Some(Base::Number(self.number(pair))),
                Rule::number => weight.base = Some(Base::Rank(self.number(pair))),
                Rule::nested => weight.base = Some(Base::Computed(Box::new(self.computed(pair)))),
                Rule::percent => {
                    weight.base = match weight.base {
                        Some(Base::Number(number)) => Some(Base::Share(Quantity::Number(number))),
                        Some(Base::Computed(computed)) => Some(Base::Share(Quantity::Computed(computed))),
                        other => other,
                    }
                }
                Rule::kw_never => weight.base = Some(Base::Never),
                Rule::term => {
                    let mut inner = Cursor::inside(pair);
                    let (name, sign) = (self.name(inner.step()), inner.step().as_rule());
                    let mut amount = self.number(inner.step());
                    if sign == Rule::minus {
                        amount.value = -amount.value;
                    }
                    weight.terms.push(Term { name, multiplies: sign == Rule::star, amount });
                }
                _ => {}
            }
        }
        if let (Some(Base::Share(_)), Some(term)) = (&weight.base, weight.terms.first()) {
            let help = "a share is the same in every culture; remove the `%` for a weight that cultures can move";
            let span = term.name.span.to(weight.span);
            self.diagnostics.push(syntax(span, "a share takes no tags or attributes", "after a share", help));
        }
        weight.terms.shrink_to_fit();
        weight
    }

    fn item(&mut self, pair: Pair) -> Item {
        let span = self.span(&pair);
        let kind = match pair.as_rule() {
            Rule::unit => return self.unit(pair),
            Rule::capture => {
                let mut inner = Cursor::inside(pair);
                ItemKind::Capture { slot: Box::new(self.name(inner.step())), item: Box::new(self.item(inner.step())) }
            }
            Rule::remember => {
                let mut inner = Cursor::inside(pair);
                let local = inner.accept(Rule::kw_local).is_some();
                let variable = Box::new(self.name(inner.step()));
                inner.accept(Rule::equals);
                let units = inner.accept(Rule::any_of).map_or(inner, Cursor::inside);
                let items = units.every(Rule::unit).map(|unit| self.unit(unit)).collect();
                ItemKind::Remember { variable, local, items }
            }
            Rule::reference => ItemKind::Reference(Box::new(self.reference(pair))),
            Rule::print => ItemKind::Print(Box::new(self.print(pair))),
            Rule::each => ItemKind::Each(Box::new(self.each(pair))),
            Rule::quoted => ItemKind::Text(self.pieces(&pair)),
            Rule::parens => ItemKind::Parens(self.alternatives(Cursor::inside(pair))),
            Rule::brackets => ItemKind::Brackets(self.alternatives(Cursor::inside(pair))),
            _ => ItemKind::Bare(self.name(pair)),
        };
        Item { kind, span }
    }

    fn unit(&mut self, pair: Pair) -> Item {
        let span = self.span(&pair);
        let mut inner = Cursor::inside(pair);
        let item = self.item(inner.step());
        let Some(sign) = inner.next() else { return item };
        let suffix = match sign.as_rule() {
            Rule::question => Suffix::Optional,
            Rule::star => Suffix::Star,
            Rule::plus => Suffix::Plus,
            _ => self.count(sign),
        };
        let arranged =
            inner.next().map(|pair| Box::new(Arranged { patterns: self.names(Cursor::inside(pair), Rule::name) }));
        Item { kind: ItemKind::Suffixed { item: Box::new(item), suffix: Box::new(suffix), arranged }, span }
    }

    fn count(&mut self, pair: Pair) -> Suffix {
        let mut inner = Cursor::inside(pair);
        let low = self.quantity(inner.step());
        let high = inner.find(|end| end.as_rule() != Rule::close_brace).map(|end| self.quantity(end));
        match (low, high) {
            (Quantity::Number(low), None) => Suffix::Count(Bounds { low, high: None, span: low.span }),
            (Quantity::Number(low), Some(Quantity::Number(high))) => {
                Suffix::Count(Bounds { low, high: Some(high), span: low.span.to(high.span) })
            }
            (low, high) => Suffix::ComputedCount { low, high },
        }
    }

    fn quantity(&mut self, pair: Pair) -> Quantity {
        match pair.as_rule() {
            Rule::nested => Quantity::Computed(Box::new(self.computed(pair))),
            _ => Quantity::Number(self.number(pair)),
        }
    }

    fn each(&mut self, pair: Pair) -> Each {
        let mut inner = Cursor::inside(pair);
        let (picks, binding) = (inner.step().as_str() == "pick", self.name(inner.step()));
        inner.accept(Rule::kw_in);
        let source = inner.step();
        let (bracketed, source) = (source.as_rule() == Rule::bracketed, self.name(source));
        let [filter, order] = [Rule::filter, Rule::order]
            .map(|clause| inner.accept(clause).map(|pair| self.computed(Cursor::inside(pair).seek(Rule::expr))));
        inner.accept(Rule::colon);
        let item = self.item(inner.step());
        let [between, before_last] = [inner.item(), inner.item()].map(|pair| pair.map(|pair| self.item(pair)));
        let extra = order.as_ref().map(|order| order.expr.span).or(between.as_ref().map(|between| between.span));
        if let Some(span) = extra.filter(|_| picks) {
            let help = "`pick` takes one member; to go over all of them, write `each`";
            self.diagnostics.push(syntax(span, "`pick` has no `by` and no separators", "only for `each`", help));
        }
        Each { picks, binding, source, bracketed, filter, order, item, between, before_last }
    }

    pub fn print(&mut self, pair: Pair) -> Print {
        let span = self.span(&pair);
        let mut inner = Cursor::inside(pair);
        Print { value: Box::new(self.computed(inner.step())), filters: self.dotted(&mut inner), span }
    }

    fn dotted(&mut self, pairs: &mut Cursor) -> Vec<Dotted> {
        let steps = std::iter::from_fn(|| pairs.accept(Rule::dotted)).map(Cursor::inside).map(|mut step| Dotted {
            name: self.name(step.step()),
            argument: step.accept(Rule::expr).map(|argument| Box::new(self.computed(argument))),
        });
        steps.collect()
    }

    pub fn reference(&mut self, pair: Pair) -> Reference {
        let span = self.span(&pair);
        let mut inner = Cursor::inside(pair);
        let head = inner.step();
        let recalls = head.as_rule() == Rule::variable;
        let name = self.name(head);
        let arguments =
            inner.accept(Rule::arguments).into_iter().flat_map(|list| Cursor::inside(list).every(Rule::expr));
        let arguments = arguments.map(|argument| self.computed(argument)).collect();
        let steps = self.dotted(&mut inner);
        let mut reference = Reference { name, recalls, arguments, steps, fixed: Vec::new(), span };
        for mut fixed in inner.every(Rule::fixed).map(Cursor::inside) {
            let field = self.name(fixed.step());
            fixed.accept(Rule::equals);
            reference.fixed.push((field, self.literal(fixed.step())));
        }
        reference
    }
}
