//! Builds expression trees from the grammar's flat lists of operands and operators, by precedence.

use super::Rule;
use super::ast::{Aggregate, Arithmetic, Arm, Comparison, Computed, Expr, ExprKind};
use super::cursor::{Builder, Cursor, Pair};
use super::hash::hash;
use super::parse_error::{syntax, too_deep};
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::limits;
use rulesmith_base::source::Span;

type Shaped = Result<Expr, Diagnostic>;

impl Builder<'_> {
    pub fn expr(&mut self, pair: Pair) -> Expr {
        let span = self.span(&pair);
        self.nested_expr(pair).unwrap_or_else(|problem| {
            self.diagnostics.push(problem);
            Expr { kind: ExprKind::Truth(false), span }
        })
    }

    /// An expression, or one in brackets, with the hash of what is written.
    pub fn computed(&mut self, pair: Pair) -> Computed {
        let (span, hash) = (self.span(&pair), hash(pair.as_str()));
        let inner = if pair.as_rule() == Rule::nested { Cursor::inside(pair).step() } else { pair };
        Computed { expr: Expr { span, ..self.expr(inner) }, hash }
    }

    fn nested_expr(&mut self, pair: Pair) -> Shaped {
        let mut tokens: Vec<Pair> = pair.into_inner().collect();
        tokens.reverse();
        let mut row = Row { builder: self, tokens };
        let expr = row.any()?;
        let Some(extra) = row.tokens.pop() else { return Ok(expr) };
        let (message, help) = match extra.as_str() {
            word @ ("then" | "else") => (format!("this `{word}` has no `if`"), "write `if … then … else …`"),
            _ if extra.as_rule() == Rule::arms => ("these arms have no `match`".into(), "write `match value { … }`"),
            ".." => ("a range has only two ends".into(), "write `low..high`"),
            _ => ("comparisons don't chain".into(), "compare two values at a time, as in `1 < x and x < 5`"),
        };
        Err(syntax(self.span(&extra), message, "unexpected here", help))
    }
}

struct Row<'a, 'b, 'c> {
    builder: &'a mut Builder<'b>,
    /// The next is last.
    tokens: Vec<Pair<'c>>,
}

impl<'c> Row<'_, '_, 'c> {
    fn take(&mut self, rule: Rule) -> Option<Pair<'c>> {
        self.tokens.pop_if(|token| token.as_rule() == rule)
    }

    fn operator<T: Copy>(&mut self, choices: &[(&str, T)]) -> Option<T> {
        let next = self.tokens.last().filter(|token| token.as_rule() == Rule::operator)?;
        let &(_, meaning) = choices.iter().find(|(sign, _)| *sign == next.as_str())?;
        self.tokens.pop();
        Some(meaning)
    }

    fn word(&mut self, word: &str) -> bool {
        self.operator(&[(word, ())]).is_some()
    }

    fn any(&mut self) -> Shaped {
        self.series("or", Self::all, ExprKind::Any)
    }

    fn all(&mut self) -> Shaped {
        self.series("and", Self::negation, ExprKind::All)
    }

    fn series(&mut self, word: &str, operand: fn(&mut Self) -> Shaped, kind: fn(Vec<Expr>) -> ExprKind) -> Shaped {
        let first = operand(self)?;
        if !self.word(word) {
            return Ok(first);
        }
        let mut operands = vec![first, operand(self)?];
        while self.word(word) {
            operands.push(operand(self)?);
        }
        Ok(Expr { span: operands[0].span.to(operands[operands.len() - 1].span), kind: kind(operands) })
    }

    fn negation(&mut self) -> Shaped {
        self.prefixed(Rule::kw_not, Self::comparison, ExprKind::Not)
    }

    /// A chain of one prefix operator, reduced to one or two of it.
    fn prefixed(&mut self, rule: Rule, operand: fn(&mut Self) -> Shaped, kind: fn(Box<Expr>) -> ExprKind) -> Shaped {
        let Some(first) = self.take(rule) else { return operand(self) };
        let mut count = 1;
        while let Some(next) = self.take(rule) {
            count += 1;
            if count > limits::NESTING {
                return Err(too_deep(self.builder.span(&next), &format!("this chain of `{}`", next.as_str())));
            }
        }
        let inner = operand(self)?;
        let span = self.builder.span(&first).to(inner.span);
        let once = Expr { kind: kind(Box::new(inner)), span };
        Ok(if count % 2 == 1 { once } else { Expr { kind: kind(Box::new(once)), span } })
    }

    fn comparison(&mut self) -> Shaped {
        const SIGNS: [(&str, Comparison); 7] = [
            ("==", Comparison::Equal),
            ("!=", Comparison::Unequal),
            ("<", Comparison::Less),
            ("<=", Comparison::AtMost),
            (">", Comparison::Greater),
            (">=", Comparison::AtLeast),
            ("in", Comparison::In),
        ];
        let left = self.range()?;
        let Some(comparison) = self.operator(&SIGNS) else { return Ok(left) };
        let right = self.range()?;
        Ok(Expr {
            span: left.span.to(right.span),
            kind: ExprKind::Compare(comparison, Box::new(left), Box::new(right)),
        })
    }

    fn range(&mut self) -> Shaped {
        let whole = self.take(Rule::kw_whole).map(|word| self.builder.span(&word));
        let low = self.sum()?;
        if !self.word("..") {
            let misused =
                |span| Err(syntax(span, "`whole` goes before a range", "no range follows", "write `whole 1..6`"));
            return whole.map_or(Ok(low), misused);
        }
        let high = self.sum()?;
        let span = whole.unwrap_or(low.span).to(high.span);
        Ok(Expr { kind: ExprKind::Range { low: Box::new(low), high: Box::new(high), whole: whole.is_some() }, span })
    }

    fn sum(&mut self) -> Shaped {
        self.arithmetic(&[("+", Arithmetic::Add), ("-", Arithmetic::Subtract)], Self::product)
    }

    fn product(&mut self) -> Shaped {
        let signs = [("*", Arithmetic::Multiply), ("/", Arithmetic::Divide)];
        self.arithmetic(&signs, |row| row.prefixed(Rule::minus, Self::operand, ExprKind::Negate))
    }

    fn arithmetic(&mut self, signs: &[(&str, Arithmetic)], operand: fn(&mut Self) -> Shaped) -> Shaped {
        let first = operand(self)?;
        let mut steps = Vec::new();
        while let Some(sign) = self.operator(signs) {
            steps.push((sign, operand(self)?));
        }
        let Some((_, last)) = steps.last() else { return Ok(first) };
        Ok(Expr { span: first.span.to(last.span), kind: ExprKind::Arithmetic(Box::new(first), steps) })
    }

    fn operand(&mut self) -> Shaped {
        let token = self.tokens.pop().expect("the grammar puts an operand after every operator");
        let span = self.builder.span(&token);
        let mut expr = match token.as_rule() {
            Rule::kw_if => return self.deeper(span, Self::conditional),
            Rule::kw_match => return self.deeper(span, Self::matching),
            Rule::kw_not | Rule::kw_whole => {
                let help = format!("write `({} …)`", token.as_str());
                return Err(syntax(
                    span,
                    format!("`{}` needs brackets here", token.as_str()),
                    "after an operator",
                    help,
                ));
            }
            _ => Expr { kind: self.primary(token)?, span },
        };
        let mut members = Vec::new();
        while let Some(member) = self.take(Rule::member) {
            members.push(self.builder.name(member));
        }
        if let Some(last) = members.last() {
            expr = Expr { span: span.to(last.span), kind: ExprKind::Members(Box::new(expr), members) };
        }
        if let Some(test) = self.take(Rule::is_test) {
            let span = span.to(self.builder.span(&test));
            let mut inner = Cursor::inside(test);
            inner.accept(Rule::kw_is);
            expr = Expr { kind: ExprKind::Is(Box::new(expr), self.builder.name(inner.step())), span };
        }
        Ok(expr)
    }

    fn deeper(&mut self, start: Span, shape: fn(&mut Self, Span) -> Shaped) -> Shaped {
        if self.builder.depth == limits::NESTING {
            return Err(too_deep(start, "this expression"));
        }
        self.builder.depth += 1;
        let shaped = shape(self, start);
        self.builder.depth -= 1;
        shaped
    }

    fn conditional(&mut self, start: Span) -> Shaped {
        let missing = |word: &str| {
            syntax(start, format!("this `if` has no `{word}`"), "unfinished", "write `if … then … else …`")
        };
        let mut branches = Vec::new();
        loop {
            let condition = self.any()?;
            if !self.word("then") {
                return self.unfinished(missing("then"), branches, condition);
            }
            let value = self.any()?;
            if !self.word("else") {
                branches.push((condition, value.clone()));
                return self.unfinished(missing("else"), branches, value);
            }
            branches.push((condition, value));
            if self.take(Rule::kw_if).is_none() {
                let otherwise = Box::new(self.any()?);
                return Ok(Expr { span: start.to(otherwise.span), kind: ExprKind::If { branches, otherwise } });
            }
        }
    }

    /// The problem, or when salvaging, something that holds all that was read.
    fn unfinished(&self, problem: Diagnostic, branches: Vec<(Expr, Expr)>, last: Expr) -> Shaped {
        let salvaged = Expr { span: last.span, kind: ExprKind::If { branches, otherwise: Box::new(last) } };
        if self.builder.salvages { Ok(salvaged) } else { Err(problem) }
    }

    fn matching(&mut self, start: Span) -> Shaped {
        let subject = Box::new(self.any()?);
        let help = "write `match value { one: 1, _: 2 }`";
        let Some(block) = self.take(Rule::arms) else {
            return self.unfinished(
                syntax(start, "this `match` has no arms", "unfinished", help),
                Vec::new(),
                *subject,
            );
        };
        let span = start.to(self.builder.span(&block));
        let mut arms = Vec::new();
        for mut arm in Cursor::inside(block).every(Rule::arm).map(Cursor::inside) {
            let keys = arm.by_ref().take_while(|key| key.as_rule() != Rule::colon);
            let keys = keys.map(|key| self.builder.literal(key)).collect();
            arms.push(Arm { keys, value: self.inner(arm.step())? });
        }
        Ok(Expr { kind: ExprKind::Match { subject, arms }, span })
    }

    fn inner(&mut self, pair: Pair) -> Shaped {
        self.builder.nested_expr(pair)
    }

    fn each(&mut self, pairs: Cursor) -> Result<Vec<Expr>, Diagnostic> {
        pairs.every(Rule::expr).map(|pair| self.inner(pair)).collect()
    }

    fn primary(&mut self, pair: Pair) -> Result<ExprKind, Diagnostic> {
        Ok(match (pair.as_rule(), pair.as_str()) {
            (Rule::number, _) => ExprKind::Number(self.builder.number(pair).value),
            (Rule::quoted, _) => ExprKind::Label(self.builder.label(&pair)),
            (Rule::variable, _) => ExprKind::Variable(self.builder.name(pair)),
            (Rule::nested, _) => self.inner(Cursor::inside(pair).step())?.kind,
            (Rule::list, _) => ExprKind::List(self.each(Cursor::inside(pair))?),
            (Rule::call, _) => {
                let mut inner = Cursor::inside(pair);
                ExprKind::Call { function: self.builder.name(inner.step()), arguments: self.each(inner)? }
            }
            (Rule::aggregate, _) => ExprKind::Aggregate(Box::new(self.aggregate(Cursor::inside(pair))?)),
            (Rule::reference, _) => ExprKind::Expansion(Box::new(self.builder.reference(pair))),
            (_, truth @ ("true" | "false")) => ExprKind::Truth(truth == "true"),
            _ => ExprKind::Name(self.builder.name(pair)),
        })
    }

    fn aggregate(&mut self, mut inner: Cursor) -> Result<Aggregate, Diagnostic> {
        let (function, binding) = (self.builder.name(inner.step()), self.builder.name(inner.step()));
        inner.accept(Rule::kw_in);
        let source = inner.step();
        let bracketed = source.as_rule() == Rule::bracketed;
        let source = self.builder.name(source);
        let mut aggregate = Aggregate { function, binding, source, bracketed, filters: Vec::new(), body: None };
        for pair in inner {
            match pair.as_rule() {
                Rule::filter => aggregate.filters.push(self.inner(Cursor::inside(pair).seek(Rule::expr))?),
                Rule::expr => aggregate.body = Some(self.inner(pair)?),
                _ => {}
            }
        }
        Ok(aggregate)
    }
}
