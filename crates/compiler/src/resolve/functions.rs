//! Checks and compiles calls to functions, and the built-in names `text` and `scores`.

use super::expr::{FAILED, Scope, ScopeKind};
use super::{Namespace, Resolver};
use rulesmith_base::source::Span;
use rulesmith_model::expr::{Expr, Function, Heap, Plurals, Type, Val, is_curve};
use rulesmith_model::text::{Casing, Language};
use rulesmith_model::{FactId, InputId};
use rulesmith_syntax::syntax::ast::{self, ExprKind, Name};
use std::sync::Arc;

/// What a function takes in one place.
#[derive(Clone, Copy)]
pub(super) enum Takes {
    Number,
    Numbers,
    Text,
    TextOrTexts,
    TextOrList,
    Part,
}

/// A function as its help shows it, and what it takes.
type Signature = (Function, &'static str, &'static [Takes]);

pub(super) const FUNCTIONS: [(&str, Signature); 16] = {
    use Takes::{Number, Numbers, Part, Text, TextOrList, TextOrTexts};
    [
        ("min", (Function::Min, "a, b", &[Number])),
        ("max", (Function::Max, "a, b", &[Number])),
        ("abs", (Function::Abs, "x", &[Number])),
        ("round", (Function::Round, "x", &[Number])),
        ("floor", (Function::Floor, "x", &[Number])),
        ("sqrt", (Function::Sqrt, "x", &[Number])),
        ("clamp", (Function::Clamp, "x, low, high", &[Number, Number, Number])),
        ("interpolate", (Function::Interpolate, "x, [10, 50], [2, 8]", &[Number, Numbers, Numbers])),
        ("length", (Function::Length, "text", &[TextOrList])),
        ("lower", (Function::Lower(Casing::Plain), "text", &[Text])),
        ("replace", (Function::Replace, "text, \"old\", \"new\"", &[Text, Text, Text])),
        ("contains", (Function::Contains, "text, \"piece\"", &[Text, TextOrTexts])),
        ("starts-with", (Function::StartsWith, "text, \"piece\"", &[Text, TextOrTexts])),
        ("ends-with", (Function::EndsWith, "text, \"piece\"", &[Text, TextOrTexts])),
        ("plural-category", (Function::PluralCategory, "n", &[Number])),
        ("together", (Function::Together, "a, b", &[Part, Part])),
    ]
};

impl Resolver {
    pub(super) fn call(&mut self, name: &Name, stated: &[ast::Expr], span: Span, scope: &mut Scope) -> (Expr, Type) {
        if matches!(name.text.as_str(), "any" | "all" | "count" | "sum") {
            if let [only @ ast::Expr { kind: ast::ExprKind::Expansion(_), .. }] = stated {
                return self.expr(only, scope);
            }
            let help = format!("write `{}(p in parts: …)`, or over `<form>`, `joins` or `arrangements`", name.text);
            self.mismatch(span, format!("`{}` goes over the parts of a sample", name.text), "nothing to go over", help);
            return FAILED;
        }
        let Some((function, usage, takes)) = self.among(&FUNCTIONS, name, "function") else { return FAILED };
        if stated.len() != takes.len() && !matches!(function, Function::Min | Function::Max) {
            let wanted = match takes {
                [Takes::Number] => "one number".to_owned(),
                _ => rulesmith_base::wording::counted(takes.len(), "argument"),
            };
            let (at, label) = stated.get(takes.len()).map_or((span, "too few"), |extra| (extra.span, "one too many"));
            self.mismatch(
                at,
                format!("`{}` takes {wanted}", name.text),
                label,
                format!("write `{}({usage})`", name.text),
            );
            return FAILED;
        }
        let mut arguments: Vec<Expr> = stated
            .iter()
            .zip(takes.iter().cycle())
            .map(|(stated, &takes)| self.function_argument(stated, takes, scope))
            .collect();
        if function == Function::PluralCategory {
            let labels = Language::PLURAL_CATEGORIES.map(|category| self.model.pool.intern(category));
            let plurals = Plurals { language: Arc::clone(&self.model.inflections.language), labels };
            let number = match self.decimals_of(&stated[0], scope) {
                Some(decimals) => Expr::Call(Function::Digits, vec![arguments.remove(0), decimals], span),
                None => arguments.remove(0),
            };
            return (Expr::PluralCategory(Box::new(number), Arc::new(plurals)), Type::labels(labels));
        }
        if function == Function::Interpolate {
            self.check_curve(&arguments[1], &arguments[2], span);
        }
        let function = match function {
            Function::Lower(_) => Function::Lower(self.model.inflections.language.casing),
            other => other,
        };
        let ty = match function {
            Function::Lower(_) | Function::Replace => Type::Text,
            Function::Contains | Function::StartsWith | Function::EndsWith | Function::Together => Type::Truth,
            _ => Type::Number,
        };
        (Expr::Call(function, arguments, span), ty)
    }

    fn function_argument(&mut self, stated: &ast::Expr, takes: Takes, scope: &mut Scope) -> Expr {
        let (expr, ty) = self.expr(stated, scope);
        let wanted = match (takes, &ty) {
            (Takes::Number, _) => Type::Number,
            (Takes::Numbers, _) => Type::List(Box::new(Type::Number)),
            (Takes::TextOrTexts, Type::List(_)) => Type::List(Box::new(Type::Text)),
            (Takes::TextOrList, Type::List(_)) => Type::Unknown,
            (Takes::Text | Takes::TextOrTexts | Takes::TextOrList, _) => Type::Text,
            (Takes::Part, _) => Type::Part(None),
        };
        match ty.element().zip(wanted.element()) {
            Some((found, wanted)) => self.require(found, wanted, stated.span),
            None => self.require(&ty, &wanted, stated.span),
        };
        expr
    }

    fn check_curve(&mut self, xs: &Expr, ys: &Expr, span: Span) {
        let numbers = |list: &Expr| {
            let Expr::Const(list) = *list else { return None };
            let (heap, list) = (Heap::default(), Some(list).filter(|list| list.is_indirect())?);
            heap.items(&self.model.pool, list).iter().copied().map(Val::as_number).collect::<Option<Vec<f64>>>()
        };
        if numbers(xs).zip(numbers(ys)).is_some_and(|(xs, ys)| !is_curve(&xs, ys.len())) {
            self.report(rulesmith_model::expr::Fault::NoCurve(span).diagnostic());
        }
    }

    /// The sample's `text`, unless the pack has its own use for that name.
    pub(super) fn sample_text(&mut self, name: &Name, scope: &mut Scope) -> Option<(Expr, Type)> {
        if name.text != "text" || self.is_declared_value("text", scope) {
            return None;
        }
        if scope.place != ScopeKind::Sample {
            let help = "only facts, rejections and expectations read it; to test a piece of it here, remember that \
                        piece, as in `$name = <rule>`";
            self.mismatch(name.span, "the sample's text isn't finished here", "the whole text", help);
            return Some(FAILED);
        }
        self.model.reads_text |= !scope.describes;
        scope.reads.sample = true;
        Some((Expr::SampleText, Type::Text))
    }

    /// `scores.CLASS`, unless the pack has its own use for the name `scores`.
    pub(super) fn score(&mut self, subject: &ast::Expr, class: &Name, scope: &mut Scope) -> Option<(Expr, Type)> {
        if !matches!(&subject.kind, ExprKind::Name(name) if name.text == "scores")
            || self.is_declared_value("scores", scope)
        {
            return None;
        }
        if !scope.sees_scores {
            let help =
                "only expectations, questions and descriptions read them; put the reading's condition in a `fact`";
            self.mismatch(subject.span.to(class.span), "scores are added up last", "no score yet", help);
            return Some(FAILED);
        }
        scope.reads.sample = true;
        Some(self.lookup(Namespace::Class, class).map_or(FAILED, |class| (Expr::Score(class), Type::Number)))
    }

    /// In a description, `Name.value` reads the last part of that name.
    pub(super) fn last_member(&mut self, subject: &ast::Expr, name: &Name, scope: &mut Scope) -> Option<(Expr, Type)> {
        let ExprKind::Name(subject) = &subject.kind else { return None };
        let kind = (scope.describes && !self.is_declared_value(&subject.text, scope))
            .then(|| self.kind_named(&subject.text))??;
        self.mention_kind(kind, subject);
        scope.reads.sample = true;
        Some(self.member((Expr::Last(kind), Type::Part(Some(kind))), name, scope))
    }

    pub(super) fn is_declared_value(&self, name: &str, scope: &Scope) -> bool {
        scope.bound.iter().any(|(bound, _)| bound == name)
            || scope.own.contains_key(name)
            || self.find::<FactId>(Namespace::Fact, name).is_some()
            || self.find::<InputId>(Namespace::Input, name).is_some()
    }
}
