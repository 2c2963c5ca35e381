//! Resolves inputs, and the `next` that carries one through a run.

use super::declared::Declared;
use super::expr::{Scope, ScopeKind};
use super::{Namespace, Resolver};
use rulesmith_model::expr::{Type, Val};
use rulesmith_model::{Formula, Input, InputId, InputKind};
use rulesmith_syntax::syntax::ast::{self, DeclarationKind, ExprKind, Literal, Name, Number};
use rustc_hash::FxHashMap;

impl Resolver {
    pub(super) fn input(&mut self, stated: &ast::Input) -> Input {
        let (name, span) = (stated.name.text.clone(), stated.name.span);
        let blank =
            Input { name, span, kind: InputKind::Number, whole: true, low: 0.0, high: 0.0, default: 0.0, next: None };
        let (input, ty) = match &stated.kind {
            ast::InputKind::Range { whole, low, high, default } => (
                self.range_input(Input { whole: *whole, ..blank }, [*low, *high, default.unwrap_or(*low)]),
                Type::Number,
            ),
            ast::InputKind::Options { options, default } => {
                options.iter().for_each(|option| _ = self.mention_option(None, &stated.name, option).declares());
                default.iter().for_each(|default| _ = self.mention_option(None, &stated.name, default));
                self.option_input(blank, options, default.as_ref())
            }
            ast::InputKind::Text { default } => {
                let default = default.as_ref().map_or("", |default| &default.text);
                (Input { kind: InputKind::Text(default.into()), ..blank }, Type::Text)
            }
        };
        self.input_types.push(ty);
        input
    }

    fn range_input(&mut self, input: Input, [low, high, default]: [Number; 3]) -> Input {
        if low.value > high.value {
            self.backwards(low.span.to(high.span));
        } else if !(low.value..=high.value).contains(&default.value) {
            let message = format!("the default of `{}` is outside {}..{}", input.name, low.value, high.value);
            self.out_of_range(default.span, message, "choose a default inside the range, or widen it");
        }
        if let Some(broken) = [low, high, default].into_iter().find(|number| input.whole && number.value.fract() != 0.0)
        {
            self.out_of_range(broken.span, "this isn't a whole number", "round it, or leave out `whole`");
        }
        Input { low: low.value, high: high.value, default: default.value, ..input }
    }

    fn option_input(&mut self, input: Input, stated: &[Literal], default: Option<&Literal>) -> (Input, Type) {
        let is_truth =
            |option: &Literal| matches!(option, Literal::Word(word) if word.text == "true" || word.text == "false");
        let as_truths = stated.iter().all(is_truth);
        let (options, types): (Vec<Val>, Vec<Type>) =
            stated.iter().map(|option| self.literal(option, as_truths)).unzip();
        let mut seen = FxHashMap::default();
        for (&value, option) in options.iter().zip(stated) {
            if let Some(first) = seen.insert(self.model.shown(value), option.span()) {
                self.duplicate("this option", first, option.span(), "remove one");
            }
        }
        let default = default.and_then(|default| {
            let (value, _) = self.literal(default, as_truths);
            let place = options.iter().position(|&option| option == value);
            if place.is_none() {
                let known: Vec<String> = options.iter().map(|&option| self.model.shown(option)).collect();
                let name = Name { text: self.model.shown(value), span: default.span() };
                let message = format!("`{}` is never `{}`", input.name, name.text);
                self.not_among("unknown-label", message, &name, "options", &known);
            }
            place
        });
        let (high, default) = (options.len().saturating_sub(1) as f64, default.unwrap_or(0) as f64);
        let ty = Type::union(&types.iter().collect::<Vec<_>>());
        (Input { kind: InputKind::Options(options), high, default, ..input }, ty)
    }

    pub(super) fn nexts(&mut self, declared: &Declared) {
        let mut seen = FxHashMap::default();
        for kind in &declared.all {
            let DeclarationKind::Next { input: name, value } = kind else { continue };
            let mut scope = Scope::new(ScopeKind::Sample);
            let (expr, found) = self.expr(value, &mut scope);
            let Some(input) = self.lookup::<InputId>(Namespace::Input, name) else { continue };
            if let Some(first) = seen.insert(input, name.span) {
                self.duplicate(&format!("the `next` of `{}`", name.text), first, name.span, "keep one of them");
            }
            let wanted = self.input_types[input.0 as usize].clone();
            if self.require(&found, &wanted, value.span) {
                results(value).iter().for_each(|label| self.check_label(label, &wanted));
            }
            self.model.inputs[input].next = Some(Formula { expr, reads: scope.facts });
        }
    }
}

/// The quoted labels that an expression may give.
fn results(expr: &ast::Expr) -> Vec<Name> {
    let (mut labels, mut pending) = (Vec::new(), vec![expr]);
    while let Some(expr) = pending.pop() {
        match &expr.kind {
            ExprKind::Label(text) => labels.push(Name { text: text.clone(), span: expr.span }),
            ExprKind::If { branches, otherwise } => {
                pending.extend(branches.iter().map(|(_, value)| value).chain([&**otherwise]));
            }
            ExprKind::Match { arms, .. } => pending.extend(arms.iter().map(|arm| &arm.value)),
            _ => {}
        }
    }
    labels
}
