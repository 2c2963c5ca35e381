//! The names and labels in expressions.

use super::Walker;
use crate::sort::Sort;
use rulesmith_engine::internal::model::drawing::GIVEN;
use rulesmith_syntax::syntax::ast::{self, Expr, ExprKind, Literal, Name};

/// What stands before a `.`, as far as the syntax tells.
#[derive(Clone, Copy)]
enum Subject<'a> {
    Part(Option<&'a str>),
    JoinOrArrangement,
}

impl<'a> Walker<'a> {
    /// The definition of a fact or a value, which declares the labels that it can come to.
    pub fn value_of(&mut self, owner: &Name, value: &'a Expr) {
        let first = self.mentions.len();
        self.expr(value);
        // `level = level` copies the input of that name.
        for mention in &mut self.mentions[first..] {
            if mention.sort == Sort::Field && mention.key.name == owner.text && self.part.is_some() {
                mention.key.namespace = Sort::Input;
            }
        }
        let mut results = vec![value];
        while let Some(result) = results.pop() {
            match &result.kind {
                ExprKind::If { branches, otherwise } => {
                    results.extend(branches.iter().map(|(_, value)| value).chain([&**otherwise]))
                }
                ExprKind::Match { arms, .. } => results.extend(arms.iter().map(|arm| &arm.value)),
                _ => {
                    let part = self.part;
                    label(result)
                        .iter()
                        .for_each(|label| self.declares(Sort::Label, label).owned_by(&owner.text).in_part(part));
                }
            }
        }
    }

    pub fn expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Number(_) | ExprKind::Label(_) | ExprKind::Truth(_) => {}
            ExprKind::Name(name) => self.name(name),
            ExprKind::Variable(name) => _ = self.uses(Sort::Variable, name),
            ExprKind::Not(inner) | ExprKind::Negate(inner) => self.expr(inner),
            ExprKind::List(items)
            | ExprKind::All(items)
            | ExprKind::Any(items)
            | ExprKind::Call { arguments: items, .. } => {
                self.each(items);
            }
            ExprKind::Arithmetic(first, steps) => self.each(steps.iter().map(|(_, operand)| operand).chain([&**first])),
            ExprKind::Range { low, high, .. } => self.each([&**low, high]),
            ExprKind::If { branches, otherwise } => {
                self.each(branches.iter().flat_map(|(condition, value)| [condition, value]).chain([&**otherwise]));
            }
            ExprKind::Compare(_, left, right) => {
                self.each([&**left, right]);
                let others =
                    if let ExprKind::List(items) = &right.kind { items } else { std::slice::from_ref(&**right) };
                others.iter().filter_map(label).for_each(|label| self.label_of(left, &label));
                label(left).iter().for_each(|label| self.label_of(right, label));
            }
            ExprKind::Match { subject, arms } => {
                self.each(arms.iter().map(|arm| &arm.value).chain([&**subject]));
                for key in arms.iter().flat_map(|arm| &arm.keys) {
                    if let Literal::Word(label) | Literal::Quoted(label) = key {
                        self.label_of(subject, label);
                    }
                }
            }
            ExprKind::Members(first, members) => {
                self.expr(first);
                for (place, member) in members.iter().enumerate() {
                    if let Subject::Part(part) = self.subject(first, place) {
                        self.uses(Sort::Field, member).in_part(part);
                    }
                }
            }
            ExprKind::Is(part, name) => {
                self.expr(part);
                self.uses(self.form_or_symbol(&name.text), name);
            }
            ExprKind::Aggregate(aggregate) => {
                if let Subject::Part(Some(part)) = source(aggregate) {
                    self.uses(
                        if aggregate.bracketed { self.form_or_symbol(part) } else { Sort::Symbol },
                        &aggregate.source,
                    );
                }
                self.declares(Sort::Binding, &aggregate.binding).owned_by(&scope(aggregate));
                self.bindings.push(aggregate);
                self.each(aggregate.filters.iter().chain(&aggregate.body));
                self.bindings.pop();
            }
        }
    }

    fn each(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) {
        exprs.into_iter().for_each(|expr| self.expr(expr));
    }

    fn binder(&self, name: &Name) -> Option<&'a ast::Aggregate> {
        self.bindings.iter().rev().find(|aggregate| aggregate.binding.text == name.text).copied()
    }

    fn name(&mut self, name: &Name) {
        let text = name.text.as_str();
        let is_slot = self.slots.contains(text) && !self.inputs.contains(text);
        let part = self.part.filter(|&part| is_slot || self.fields.contains(&(part, text)));
        if let Some(drawing) = self.drawing.as_ref().filter(|_| self.binder(name).is_none()) {
            if drawing.measures.contains(text) {
                let title = drawing.title.clone();
                self.uses(Sort::Measure, name).owned_by(&title);
                return;
            } else if part.is_none() && GIVEN.iter().any(|(given, _)| *given == text) {
                return;
            }
        }
        match (self.binder(name), part) {
            (Some(aggregate), _) => _ = self.uses(Sort::Binding, name).owned_by(&scope(aggregate)),
            (None, Some(_)) => self.uses(Sort::Field, name).in_part(part),
            (None, None) => _ = self.uses(Sort::Fact, name),
        }
    }

    /// What the member at `place` after `first` is a member of. Only parts lie further along.
    fn subject(&self, first: &Expr, place: usize) -> Subject<'a> {
        match &first.kind {
            ExprKind::Name(name) if place == 0 => self.binder(name).map_or(Subject::Part(None), source),
            _ => Subject::Part(None),
        }
    }

    /// A label that `value` is compared with. That of `j.kind`, say, names a join.
    fn label_of(&mut self, value: &Expr, label: &Name) {
        match &value.kind {
            ExprKind::Name(name) if self.drawing.is_some() && name.text == "join" => _ = self.uses(Sort::Join, label),
            ExprKind::Name(owner) => {
                let part = self.part;
                self.uses(Sort::Label, label).owned_by(&owner.text).in_part(part);
            }
            ExprKind::Members(first, members) => {
                let Some((member, before)) = members.split_last() else { return };
                let member = member.text.as_str();
                let names_a_part =
                    self.forms.contains(label.text.as_str()) || self.symbols.contains(label.text.as_str());
                match (self.subject(first, before.len()), member) {
                    (Subject::JoinOrArrangement, "kind") => _ = self.uses(Sort::Join, label),
                    (Subject::JoinOrArrangement, _) => _ = self.uses(Sort::Pattern, label),
                    (Subject::Part(_), "name") if names_a_part => {
                        _ = self.uses(self.form_or_symbol(&label.text), label)
                    }
                    (Subject::Part(part), _) => self.uses(Sort::Label, label).owned_by(member).in_part(part),
                }
            }
            _ => {}
        }
    }
}

fn label(expr: &Expr) -> Option<Name> {
    let ExprKind::Label(text) = &expr.kind else { return None };
    Some(Name { text: text.clone(), span: expr.span })
}

fn source(aggregate: &ast::Aggregate) -> Subject<'_> {
    match aggregate.source.text.as_str() {
        "joins" | "arrangements" if !aggregate.bracketed => Subject::JoinOrArrangement,
        "parts" if !aggregate.bracketed => Subject::Part(None),
        part => Subject::Part(Some(part)),
    }
}

/// Tells one aggregate's `p` from another's.
fn scope(aggregate: &ast::Aggregate) -> String {
    format!("{}:{}", aggregate.binding.span.file, aggregate.binding.span.start)
}
