//! Checks the types of an expression, and compiles it.

use super::drawn::RowScope;
use super::{Namespace, Resolver};
use rulesmith_base::diagnostic::{Diagnostic, Subcode};
use rulesmith_base::source::Span;
use rulesmith_base::wording::listed;
use rulesmith_base::{limits, random};
use rulesmith_model::expr::{self, Comparison, Expr, Type, Val};
use rulesmith_model::{FactId, Id, InputId, Reads};
use rulesmith_syntax::syntax::ast::{self, ExprKind, Literal, Name};
use rustc_hash::{FxHashMap, FxHashSet};

/// Stands in for an expression that has an error.
pub const NOTHING: Expr = Expr::Const(Val::ABSENT);
pub(super) const FAILED: (Expr, Type) = (NOTHING, Type::Unknown);

/// Where an expression stands, which decides what it can read besides inputs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ScopeKind {
    /// Remembered text.
    Guard,
    /// The scope's own values.
    Part,
    /// Facts, and aggregates over the finished sample.
    Sample,
}

pub struct Scope {
    pub place: ScopeKind,
    /// Whether it stands after the readings, as an expectation, a question or a description does.
    pub sees_scores: bool,
    /// Whether it stands in a description, and so reads remembered text and wording too.
    pub describes: bool,
    /// The names that compile to [`Expr::Own`], or in a rule to [`Expr::Local`], with their places.
    pub own: FxHashMap<String, (usize, Type)>,
    /// In a rule, how many parameters and members there are, those that an inner name hides too.
    pub locals: usize,
    /// The value that ranges are drawn for, and how many it has had. `None` forbids ranges.
    pub drawn_as: Option<(String, u64)>,
    pub(super) bound: Vec<(String, Type)>,
    /// What has been read so far.
    pub facts: Vec<(FactId, Span)>,
    pub reads: Reads,
    pub row: Option<RowScope>,
    /// The kind whose values it is among.
    pub part: Option<rulesmith_model::KindId>,
    /// The rules that the current value's expression has named. `None` forbids them.
    pub texts: Option<Vec<ast::Reference>>,
}

impl Scope {
    pub fn new(place: ScopeKind) -> Self {
        Scope {
            place,
            sees_scores: false,
            describes: false,
            own: FxHashMap::default(),
            locals: 0,
            drawn_as: None,
            bound: Vec::new(),
            facts: Vec::new(),
            reads: Reads::default(),
            row: None,
            part: None,
            texts: None,
        }
    }
}

impl Resolver {
    /// Whether `found` will do where `wanted` is; if not, it is reported.
    pub fn require(&mut self, found: &Type, wanted: &Type, span: Span) -> bool {
        if !found.agrees(wanted) {
            let help = match (found, wanted) {
                (_, Type::Truth) => "compare it with something, as in `x > 0` or `x == \"label\"`",
                (Type::Truth, Type::Number) => "turn it into a number with `if … then 1 else 0`",
                (Type::Label(_) | Type::Text, Type::Number) => {
                    "turn it into a number with `match … { label: 1, _: 0 }`"
                }
                (_, Type::Text) => "write text in quotes, or name a value that is a label or text",
                (_, Type::Part(_)) => "name a part, such as the `p` of `any(p in parts: …)`",
                (_, Type::List(_)) => "write a list in square brackets, as in `x in [\"a\", \"b\"]`",
                _ => "both sides must be the same kind of value",
            };
            let message = format!("expected {}, but this is {}", wanted.described(), found.described());
            let report = Diagnostic::error("type-mismatch", message).at(span, found.described()).with_help(help);
            self.report(report.with_subcode(matches!(wanted, Type::List(_)).then_some(Subcode::ExpectedList)));
        }
        found.agrees(wanted)
    }

    pub fn typed(&mut self, stated: &ast::Expr, wanted: &Type, scope: &mut Scope) -> Expr {
        let (expr, ty) = self.expr(stated, scope);
        self.require(&ty, wanted, stated.span);
        expr
    }

    /// As a condition, a bare `$name` asks whether anything is remembered.
    pub fn condition(&mut self, stated: &ast::Expr, scope: &mut Scope) -> Expr {
        match self.expr(stated, scope) {
            (Expr::Recalled(variable), _) => Expr::IsRemembered(variable),
            (expr, ty) => {
                self.require(&ty, &Type::Truth, stated.span);
                expr
            }
        }
    }

    pub fn expr(&mut self, stated: &ast::Expr, scope: &mut Scope) -> (Expr, Type) {
        // A debug build evaluates this many levels in half of a 256 KiB stack.
        const SHALLOW: usize = 20;
        self.depth += 1;
        self.model.is_deep |= self.depth > SHALLOW;
        let resolved = self.expr_by_kind(stated, scope);
        self.depth -= 1;
        resolved
    }

    fn expr_by_kind(&mut self, stated: &ast::Expr, scope: &mut Scope) -> (Expr, Type) {
        let span = stated.span;
        match &stated.kind {
            ExprKind::Number(number) => (Expr::Const(Val::number(*number)), Type::Number),
            ExprKind::Truth(truth) => (Expr::Const(Val::truth(*truth)), Type::Truth),
            ExprKind::Label(label) => {
                let label = self.model.pool.intern(label);
                (Expr::Const(Val::label(label)), Type::labels([label]))
            }
            ExprKind::Name(name) => self.name(name, scope),
            ExprKind::Variable(name) => self.recalled(name, scope),
            ExprKind::List(items) => self.list(items, span, scope),
            ExprKind::Not(inner) => (Expr::Not(Box::new(self.condition(inner, scope))), Type::Truth),
            ExprKind::Negate(inner) => match self.typed(inner, &Type::Number, scope) {
                Expr::Const(value) => {
                    (Expr::Const(value.as_number().map_or(value, |it| Val::number(-it))), Type::Number)
                }
                inner => (Expr::Negate(Box::new(inner)), Type::Number),
            },
            ExprKind::Arithmetic(first, steps) => {
                let first = Box::new(self.typed(first, &Type::Number, scope));
                let steps = steps.iter().map(|(sign, operand)| (*sign, self.typed(operand, &Type::Number, scope)));
                (Expr::Arithmetic(first, steps.collect(), span), Type::Number)
            }
            ExprKind::Compare(comparison, left, right) => {
                let comparison = self.comparison(*comparison, left, right, scope);
                self.mention_labels(stated);
                (comparison, Type::Truth)
            }
            ExprKind::All(operands) => (Expr::All(self.conditions(operands, scope)), Type::Truth),
            ExprKind::Any(operands) => (Expr::Any(self.conditions(operands, scope)), Type::Truth),
            ExprKind::Range { low, high, whole } => self.range([low, high], *whole, span, scope),
            ExprKind::If { branches, otherwise } => {
                let conditions: Vec<Expr> =
                    branches.iter().map(|(condition, _)| self.condition(condition, scope)).collect();
                let (mut values, ty) = self.alike(branches.iter().map(|(_, value)| value).chain([&**otherwise]), scope);
                let otherwise = Box::new(values.pop().unwrap_or(NOTHING));
                (Expr::If(conditions.into_iter().zip(values).collect(), otherwise), ty)
            }
            ExprKind::Match { subject, arms } => {
                let matching = self.matching(subject, arms, scope);
                self.mention_labels(stated);
                matching
            }
            ExprKind::Members(subject, names) => {
                let (subject, names) = match self
                    .drawn_member(subject, &names[0], scope)
                    .or_else(|| self.last_member(subject, &names[0], scope))
                    .or_else(|| self.score(subject, &names[0], scope))
                {
                    Some(first) => (first, &names[1..]),
                    None => (self.expr(subject, scope), &names[..]),
                };
                names.iter().fold(subject, |subject, name| self.member(subject, name, scope))
            }
            ExprKind::Is(part, name) => {
                let part = Box::new(self.typed(part, &Type::Part(None), scope));
                let kind = self.lookup_among(&[Namespace::Form, Namespace::Symbol], name);
                (kind.map_or(NOTHING, |kind| Expr::Is(part, kind)), Type::Truth)
            }
            ExprKind::Call { function, arguments } => self.call(function, arguments, span, scope),
            ExprKind::Aggregate(aggregate) => self.aggregate(aggregate, span, scope),
            ExprKind::Expansion(reference) if scope.texts.is_some() => self.made_text(reference, scope),
            ExprKind::Expansion(reference) => {
                let name = rulesmith_base::wording::excerpt(&reference.name.text);
                let help =
                    format!("go over its parts, as in `count(p in <{name}>)`, or ask of one part `p is <{name}>`");
                let report = Diagnostic::error("syntax", format!("`<{name}>` is not a value here"));
                self.report(report.at(span, "only a part's values can expand a rule").with_help(help));
                FAILED
            }
        }
    }

    pub(super) fn conditions(&mut self, operands: &[ast::Expr], scope: &mut Scope) -> Vec<Expr> {
        operands.iter().map(|operand| self.condition(operand, scope)).collect()
    }

    /// Values that must all be of one type.
    fn alike<'a>(&mut self, stated: impl Iterator<Item = &'a ast::Expr>, scope: &mut Scope) -> (Vec<Expr>, Type) {
        let (mut values, mut types): (Vec<Expr>, Vec<Type>) = (Vec::new(), Vec::new());
        for stated in stated {
            let (value, ty) = self.expr(stated, scope);
            let other = types.first().filter(|first| !ty.agrees(first));
            if let Some(first) = other {
                let message = format!("this is {}, but the first is {}", ty.described(), first.described());
                let help = "all branches, arms or items of a list must be the same kind of value";
                self.mismatch(stated.span, message, ty.described(), help);
            }
            values.push(value);
            types.push(if other.is_none() { ty } else { Type::Unknown });
        }
        // A chain of facts that each add a label would take quadratic time, so a set this large stops growing, and is
        // no longer checked.
        const MOST_MERGED: usize = 500;
        let is_vast =
            types.iter().any(|ty| ty.label_set().len() > MOST_MERGED) && types.iter().any(|ty| *ty != types[0]);
        (values, if is_vast { Type::Unknown } else { Type::union(&types.iter().collect::<Vec<_>>()) })
    }

    fn name(&mut self, name: &Name, scope: &mut Scope) -> (Expr, Type) {
        if let Some(level) = scope.bound.iter().rposition(|(bound, _)| *bound == name.text) {
            self.mention_bound(level, name);
            return (Expr::Bound(level), scope.bound[level].1.clone());
        }
        if let Some((place, ty)) = scope.own.get(&name.text) {
            self.mention_own(name);
            self.read_values.extend((!scope.describes).then(|| (scope.part, name.text.clone())));
            scope.reads.sample |= scope.locals > 0;
            return (scope.locals.checked_sub(place + 1).map_or(Expr::Own(*place), Expr::Local), ty.clone());
        }
        if let Some(fact) = self.find(Namespace::Fact, &name.text).filter(|_| scope.place == ScopeKind::Sample) {
            self.mention(Namespace::Fact, name);
            scope.facts.push((fact, name.span));
            scope.reads.sample = true;
            return (Expr::Fact(fact), self.model.facts[fact].ty.clone());
        }
        if let Some(input) = self.accept_among::<InputId>(&[Namespace::Input], name) {
            scope.reads.inputs.push(input);
            return (Expr::Input(input), self.input_types[input.index()].clone());
        }
        if self.is_bare_column(name, scope) || scope.part.is_some_and(|kind| self.is_wording(Some(kind), name)) {
            return FAILED;
        }
        if let Some(text) = self.sample_text(name, scope) {
            return text;
        }
        let is_block = |attribute: &rulesmith_model::Named| attribute.name.split('.').next() == Some(&name.text);
        if self.model.attributes.iter().any(is_block) {
            let report = Diagnostic::error("undefined-name", "an expression can't read a culture's attributes");
            let help = "a culture only tends: put the attribute in a weight (`@ 1, block.attribute *2`), or declare an `input`";
            self.report(report.at(name.span, "a block of attributes").with_help(help));
            return FAILED;
        }
        if let Some(spaced) = self.subtraction(&name.text, scope) {
            let report = Diagnostic::error("undefined-name", format!("`{}` is read as one name", name.text));
            let help = format!("names may hold hyphens, so a minus needs spaces: `{spaced}`");
            self.report(report.at(name.span, "not declared").with_help(help).with_fix(name.span, spaced));
            return FAILED;
        }
        let locals: Vec<&str> =
            scope.own.keys().chain(scope.bound.iter().map(|(name, _)| name)).take(1000).map(String::as_str).collect();
        let reported = self.diagnostics.len();
        self.undefined(
            if scope.place == ScopeKind::Sample { &[Namespace::Fact, Namespace::Input] } else { &[Namespace::Input] },
            name,
            &locals,
        );
        self.could_be_operand(name, scope);
        let is_plain = |report: &&mut Diagnostic| report.subcode() == Some(Subcode::Undeclared);
        let holder = scope.bound.iter().rfind(|(_, ty)| self.members.has(ty, &name.text));
        if let Some((report, (holder, _))) = self.diagnostics.get_mut(reported).zip(holder) {
            let meant = format!("{holder}.{}", name.text);
            *report = report.clone().with_help(format!("did you mean `{meant}`?")).with_fix(name.span, meant);
        } else if let Some(report) = self.diagnostics.get_mut(reported).filter(is_plain) {
            report.set_help(report.help().map(str::to_owned).map(|help| match name.text.as_str() {
                "culture" | "phase" => super::scope::CULTURES_TEND.to_owned(),
                label => format!("for a label, write `\"{label}\"` in quotes; else {help}"),
            }));
        }
        FAILED
    }

    /// If an unknown name such as `a-b` was probably meant as a subtraction, that subtraction.
    fn subtraction(&self, name: &str, scope: &Scope) -> Option<String> {
        let is_known = |side: &str| {
            scope.own.contains_key(side)
                || [Namespace::Fact, Namespace::Input].iter().any(|&of| self.find::<FactId>(of, side).is_some())
        };
        let mut halves = name.match_indices('-').take(8).map(|(at, _)| (&name[..at], &name[at + 1..]));
        let (left, right) =
            halves.find(|(left, right)| is_known(left) && (is_known(right) || right.parse::<u64>().is_ok()))?;
        Some(format!("{left} - {right}")).filter(|_| !self.is_lost(name))
    }

    fn recalled(&mut self, name: &Name, scope: &mut Scope) -> (Expr, Type) {
        if scope.place != ScopeKind::Guard && !scope.describes {
            let help =
                "only a guard (`if $name == \"…\"` after an alternative) can test it; text recalls it as `<$name>`";
            self.mismatch(name.span, "remembered text can't be read here", "not in a guard", help);
            return FAILED;
        }
        let Some(variable) = self.lookup(Namespace::Variable, name) else { return FAILED };
        scope.reads.variables.push(variable);
        (Expr::Recalled(variable), Type::Text)
    }

    fn list(&mut self, items: &[ast::Expr], span: Span, scope: &mut Scope) -> (Expr, Type) {
        let (items, element) = self.alike(items.iter(), scope);
        if std::iter::successors(Some(&element), |ty| ty.element()).count() > limits::NESTING {
            let report = Diagnostic::error(
                "limit-exceeded",
                format!("this list goes past the nesting limit of {}", limits::NESTING),
            );
            self.report(report.at(span, "lists within lists").with_help("flatten it"));
            return FAILED;
        }
        let constants: Option<Vec<Val>> =
            items.iter().map(|item| if let Expr::Const(value) = item { Some(*value) } else { None }).collect();
        let constant = constants.and_then(|constants| self.model.pool.list(&constants));
        (constant.map_or(Expr::List(items, span), Expr::Const), Type::List(Box::new(element)))
    }

    fn comparison(&mut self, comparison: Comparison, left: &ast::Expr, right: &ast::Expr, scope: &mut Scope) -> Expr {
        if !matches!(comparison, Comparison::Equal | Comparison::Unequal | Comparison::In) {
            return Expr::Compare(
                comparison,
                Box::new([left, right].map(|side| self.typed(side, &Type::Number, scope))),
            );
        }
        let ((first, first_type), (second, mut second_type)) = (self.expr(left, scope), self.expr(right, scope));
        let mut others = std::slice::from_ref(right);
        if comparison == Comparison::In {
            self.require(&second_type, &Type::List(Box::new(Type::Unknown)), right.span);
            second_type = second_type.element().cloned().unwrap_or_default();
            others = if let ExprKind::List(items) = &right.kind { items } else { &[] };
        }
        if self.require(&second_type, &first_type, right.span) {
            let quoted = |side: &ast::Expr| match &side.kind {
                ExprKind::Label(text) => Some(Name { text: text.clone(), span: side.span }),
                _ => None,
            };
            let (first_type, second_type) =
                (self.labels_of(&first, &first_type), self.labels_of(&second, &second_type));
            match quoted(left) {
                Some(label) if quoted(right).is_none() => self.check_label(&label, &second_type),
                Some(_) => {}
                None => others.iter().filter_map(quoted).for_each(|label| self.check_label(&label, &first_type)),
            }
        }
        Expr::Compare(comparison, Box::new([first, second]))
    }

    /// Reports a label that a value of type `ty` can never be.
    pub(super) fn check_label(&mut self, label: &Name, ty: &Type) {
        let Type::Label(possible) = ty else { return };
        if possible.binary_search(&self.model.pool.intern(&label.text)).is_err() {
            let known: Vec<String> = possible.iter().take(2000).map(|&id| self.model.pool.labels[id].clone()).collect();
            let message = format!("this value is never `{}`", rulesmith_base::wording::excerpt(&label.text));
            self.not_among("unknown-label", message, label, "labels", &known);
        }
    }

    fn range(&mut self, ends: [&ast::Expr; 2], whole: bool, span: Span, scope: &mut Scope) -> (Expr, Type) {
        let [low, high] = ends.map(|end| self.typed(end, &Type::Number, scope));
        let Some((field, occurrence)) = &mut scope.drawn_as else {
            let help = "only a form's or symbol's values are drawn; to test a number, write `x >= 1 and x <= 5`";
            self.mismatch(span, "a range can't be drawn here", "a range", help);
            return FAILED;
        };
        let salt = random::salt("value", field, *occurrence);
        *occurrence += 1;
        if let (Expr::Const(low), Expr::Const(high)) = (&low, &high)
            && let Some((low, high)) = low.as_number().zip(high.as_number())
        {
            if low > high {
                self.backwards(span);
            } else if whole && (low.fract() != 0.0 || high.fract() != 0.0) {
                self.out_of_range(
                    span,
                    "the ends of a `whole` range are whole numbers",
                    "round them, or leave out `whole`",
                );
            }
        }
        (Expr::Range(Box::new(expr::Range { low, high, whole, salt, span })), Type::Number)
    }

    fn matching(&mut self, stated: &ast::Expr, arms: &[ast::Arm], scope: &mut Scope) -> (Expr, Type) {
        let (subject, subject_type) = self.expr(stated, scope);
        let (values, ty) = self.alike(arms.iter().map(|arm| &arm.value), scope);
        let labels = self.labels_of(&subject, &subject_type);
        let mut matching = expr::Match { subject, keys: Vec::new(), values, otherwise: None };
        let mut seen: FxHashMap<Val, Span> = FxHashMap::default();
        let reported = self.diagnostics.len();
        for (place, key) in
            arms.iter().enumerate().flat_map(|(place, arm)| arm.keys.iter().map(move |key| (place, key)))
        {
            let value = match key {
                Literal::Word(word) if word.text == "_" => {
                    matching.otherwise = Some(place);
                    Val::ABSENT
                }
                _ => {
                    let (value, key_type) = self.literal(key, matches!(subject_type, Type::Truth | Type::Unknown));
                    if self.require(&key_type, &subject_type, key.span())
                        && let (Type::Label(_), Literal::Word(label) | Literal::Quoted(label)) = (&key_type, key)
                    {
                        self.check_label(label, &labels);
                    }
                    matching.keys.push((value, place));
                    value
                }
            };
            if let Some(first) = seen.insert(value, key.span()) {
                self.duplicate("this arm", first, key.span(), "remove one");
            }
        }
        if matching.otherwise.is_none() && self.diagnostics.len() == reported {
            self.check_complete(stated.span, &subject_type, &seen.into_keys().collect());
        }
        (Expr::Match(Box::new(matching)), ty)
    }

    fn check_complete(&mut self, span: Span, subject: &Type, covered: &FxHashSet<Val>) {
        let cases: Vec<(Val, &str)> = match subject {
            Type::Unknown => return,
            Type::Truth => vec![(Val::TRUE, "true"), (Val::FALSE, "false")],
            Type::Label(labels) => {
                labels.iter().map(|&label| (Val::label(label), self.model.pool.labels[label].as_str())).collect()
            }
            _ => vec![(Val::ABSENT, "_")],
        };
        let missing: Vec<&str> = cases
            .into_iter()
            .filter(|(case, name)| !covered.contains(case) && !self.is_lost(name))
            .map(|(_, name)| name)
            .collect();
        if !missing.is_empty() {
            let report = Diagnostic::error(
                "incomplete-match",
                format!("this `match` has no arm for {}", listed(&missing, "or")),
            );
            self.report(
                report
                    .at(span, "may be more than the arms cover")
                    .with_help("add the missing arms, or end with `_: …` for all the rest"),
            );
        }
    }

    /// What a name means in a fixed table, or else a report.
    pub fn among<T: Clone>(&mut self, table: &[(&str, T)], name: &Name, noun: &str) -> Option<T> {
        let found = table.iter().find(|(word, _)| *word == name.text).map(|(_, meaning)| meaning.clone());
        if found.is_none() {
            let known: Vec<&str> = table.iter().map(|&(word, _)| word).collect();
            self.not_among(
                "undefined-name",
                format!("there is no {noun} named `{}`", name.text),
                name,
                &format!("{noun}s"),
                &known,
            );
        }
        found
    }
}

/// The names that an expression reads from around it.
pub fn free_names(expr: &ast::Expr) -> Vec<&str> {
    let names = free(expr, |kind| if let ExprKind::Name(name) = kind { Some(name) } else { None });
    names.into_iter().map(|name| name.text.as_str()).collect()
}

/// The remembered text that a guard reads.
pub(super) fn recalls(guard: &ast::Expr) -> Vec<&Name> {
    free(guard, |kind| if let ExprKind::Variable(name) = kind { Some(name) } else { None })
}

fn free(expr: &ast::Expr, select: fn(&ExprKind) -> Option<&Name>) -> Vec<&Name> {
    let mut names = Vec::new();
    let mut pending = vec![expr];
    while let Some(expr) = pending.pop() {
        match &expr.kind {
            ExprKind::Name(_) | ExprKind::Variable(_) => names.extend(select(&expr.kind)),
            ExprKind::Aggregate(aggregate) => {
                let inner = aggregate.filters.iter().chain(&aggregate.body).flat_map(|inner| free(inner, select));
                names.extend(inner.filter(|name| name.text != aggregate.binding.text));
            }
            _ => pending.extend(expr.children()),
        }
    }
    names
}
