//! Walking pest's pairs while building the tree.

use super::Rule;
use super::ast::{Bounds, Literal, Name, Number};
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::Span;
use rulesmith_base::wording::nfc;
use std::iter::Peekable;

pub(super) type Pair<'a> = pest::iterators::Pair<'a, Rule>;

/// The children of one pair, in order.
pub(super) struct Cursor<'a>(Peekable<pest::iterators::Pairs<'a, Rule>>);

impl<'a> Cursor<'a> {
    pub fn inside(pair: Pair<'a>) -> Self {
        Cursor(pair.into_inner().peekable())
    }

    /// The next child, if it is one of `rule`.
    pub fn accept(&mut self, rule: Rule) -> Option<Pair<'a>> {
        self.0.next_if(|pair| pair.as_rule() == rule)
    }

    /// Skips to a child that the grammar says is there.
    pub fn seek(&mut self, rule: Rule) -> Pair<'a> {
        self.find(|pair| pair.as_rule() == rule).expect("the grammar requires this child")
    }

    /// The next child, which the grammar says is there.
    pub fn step(&mut self) -> Pair<'a> {
        self.next().expect("the grammar requires another child")
    }

    /// The next child, if it is an item.
    pub fn item(&mut self) -> Option<Pair<'a>> {
        self.0.next_if(|pair| matches!(pair.as_rule(), Rule::unit | Rule::capture | Rule::remember))
    }

    pub fn every(self, rule: Rule) -> impl Iterator<Item = Pair<'a>> {
        self.filter(move |pair| pair.as_rule() == rule)
    }
}

impl<'a> Iterator for Cursor<'a> {
    type Item = Pair<'a>;

    fn next(&mut self) -> Option<Pair<'a>> {
        self.0.next()
    }
}

/// Builds the tree of one declaration, whose pairs count from `offset`.
pub(super) struct Builder<'a> {
    pub file: u32,
    pub offset: usize,
    pub diagnostics: &'a mut Vec<Diagnostic>,
    /// How many `if`s and `match`es are around the present expression.
    pub depth: usize,
    /// Whether the pairs are those of a `<…>` inside quoted text.
    pub in_text: bool,
    /// Whether to make the best of what is unfinished, for the sake of the names in it.
    pub salvages: bool,
}

impl<'a> Builder<'a> {
    pub fn new(file: u32, offset: usize, diagnostics: &'a mut Vec<Diagnostic>) -> Self {
        Builder { file, offset, diagnostics, depth: 0, in_text: false, salvages: false }
    }

    pub fn span(&self, pair: &Pair) -> Span {
        let start = self.offset + pair.as_span().start();
        if self.in_text && pair.as_rule() == Rule::quoted {
            // Its quotes are written `\"`, and a fix must leave them so.
            return Span::new(self.file, start + 1..start + pair.as_str().len() - 1);
        }
        Span::new(self.file, start..start + pair.as_str().trim_end().len())
    }

    /// The name in a word, a `<word>`, a `$word`, a `.word` or a quoted label.
    pub fn name(&mut self, pair: Pair) -> Name {
        match pair.as_rule() {
            Rule::bracketed | Rule::variable | Rule::member | Rule::slot_name => {
                self.name(Cursor::inside(pair).seek(Rule::name))
            }
            Rule::quoted => Name { span: self.span(&pair), text: self.label(&pair) },
            _ => Name { span: self.span(&pair), text: nfc(pair.as_str()) },
        }
    }

    pub fn names(&mut self, pairs: Cursor, rule: Rule) -> Vec<Name> {
        pairs.every(rule).map(|pair| self.name(pair)).collect()
    }

    /// The names that come next, up to the first child that is something else.
    pub fn leading(&mut self, pairs: &mut Cursor, rule: Rule) -> Vec<Name> {
        std::iter::from_fn(|| pairs.accept(rule)).map(|pair| self.name(pair)).collect()
    }

    pub fn number(&mut self, pair: Pair) -> Number {
        let span = self.span(&pair);
        let value = pair.as_str().parse().ok().filter(|value: &f64| value.is_finite()).unwrap_or_else(|| {
            let problem = Diagnostic::error("out-of-range", "this number is too large").at(span, "not finite");
            self.diagnostics.push(problem.with_help("numbers stay below 1e308"));
            0.0
        });
        Number { value, span }
    }

    pub fn bounds(&mut self, pair: Pair) -> Bounds {
        let span = self.span(&pair);
        let mut inner = Cursor::inside(pair);
        Bounds { low: self.number(inner.step()), high: inner.next().map(|high| self.number(high)), span }
    }

    pub fn literal(&mut self, pair: Pair) -> Literal {
        match pair.as_rule() {
            Rule::signed => Literal::Number(self.number(pair)),
            Rule::quoted => Literal::Quoted(self.name(pair)),
            _ => Literal::Word(self.name(pair)),
        }
    }
}
