//! Builds alternatives, their items and their weights.

use super::ast::{Alternative, Arranged, Base, Item, ItemKind, Odds, Reference, Suffix, Term, Weight};
use super::cursor::{Builder, Cursor, Pair};
use super::{Rule, tokens};

impl Builder<'_> {
    pub fn alternatives(&mut self, pairs: Cursor) -> Vec<Alternative> {
        pairs.every(Rule::alternative).map(|pair| self.alternative(pair)).collect()
    }

    fn alternative(&mut self, pair: Pair) -> Alternative {
        let mut span = self.span(&pair);
        let mut inner = Cursor::inside(pair);
        let mut items = Vec::with_capacity(1);
        while let Some(pair) =
            inner.accept(Rule::unit).or_else(|| inner.accept(Rule::capture)).or_else(|| inner.accept(Rule::remember))
        {
            span = span.to(self.span(&pair));
            items.push(self.item(pair));
        }
        items.shrink_to_fit();
        Alternative { items, odds: self.odds(inner), span }
    }

    pub fn odds(&mut self, mut pairs: Cursor) -> Odds {
        let (weight, guard) = (pairs.accept(Rule::weight), pairs.accept(Rule::guard));
        let hashes = [&weight, &guard].map(|pair| tokens::hash(pair.as_ref().map_or("", Pair::as_str)));
        Odds {
            hash: crate::random::sequence("odds", hashes),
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
        weight.terms.shrink_to_fit();
        weight
    }

    fn item(&mut self, pair: Pair) -> Item {
        let span = self.span(&pair);
        let kind = match pair.as_rule() {
            Rule::unit => return self.unit(pair),
            Rule::capture => {
                let mut inner = Cursor::inside(pair);
                ItemKind::Capture { slot: self.name(inner.step()), item: Box::new(self.item(inner.step())) }
            }
            Rule::remember => {
                let mut inner = Cursor::inside(pair);
                let local = inner.accept(Rule::kw_local).is_some();
                let variable = self.name(inner.step());
                inner.accept(Rule::equals);
                let units = inner.accept(Rule::any_of).map_or(inner, Cursor::inside);
                let items = units.every(Rule::unit).map(|unit| self.unit(unit)).collect();
                ItemKind::Remember { variable, local, items }
            }
            Rule::reference => ItemKind::Reference(self.reference(pair)),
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
            _ => Suffix::Count(self.bounds(Cursor::inside(sign).step())),
        };
        let arranged = inner.next().map(|pair| Arranged { patterns: self.names(Cursor::inside(pair), Rule::name) });
        Item { kind: ItemKind::Suffixed { item: Box::new(item), suffix, arranged }, span }
    }

    pub fn reference(&mut self, pair: Pair) -> Reference {
        let span = self.span(&pair);
        let mut inner = Cursor::inside(pair);
        let head = inner.step();
        let recalls = head.as_rule() == Rule::variable;
        let mut reference = Reference { name: self.name(head), recalls, steps: Vec::new(), fixed: Vec::new(), span };
        while let Some(step) = inner.accept(Rule::name) {
            reference.steps.push(self.name(step));
        }
        for mut fixed in inner.every(Rule::fixed).map(Cursor::inside) {
            let field = self.name(fixed.step());
            fixed.accept(Rule::equals);
            reference.fixed.push((field, self.literal(fixed.step())));
        }
        reference
    }
}
