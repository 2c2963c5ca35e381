//! Resolves the items that name something: a rule, a part, a join, remembered text or a value to print.

use super::items::{Salts, Site, plain};
use super::{Namespace, Resolver};
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::Span;
use rulesmith_model::expr::{Expr, Type};
use rulesmith_model::{Computed, FactId, InputId, Item, ItemKind, KindId, RuleId};
use rulesmith_syntax::syntax::ast::{self, Dotted, Name};
use std::sync::Arc;

impl Resolver {
    pub(super) fn bare(&mut self, site: &Site, name: &Name, salts: &mut Salts) -> Option<Item> {
        if site.describes() {
            self.report_described_word(site, name);
            return None;
        }
        if let Some(join) = self.accept_among(&[Namespace::Join], name) {
            return Some(plain(ItemKind::Join(join), name.span));
        }
        let kind = self.lookup_among(&[Namespace::Symbol, Namespace::Join], name)?;
        Some(salts.item(ItemKind::Part { kind, fixed: Vec::new() }, name.span, "part", &name.text))
    }

    fn report_described_word(&mut self, site: &Site, name: &Name) {
        let Name { text, span } = name;
        if text == "each" || text == "pick" {
            let report = Diagnostic::error("syntax", format!("this `{text}` is incomplete"));
            let help = format!("write it as in `{text}(p in <Symbol> where p.size > 1: ITEM)`, with the `:`");
            return self.report(report.at(*span, "read as a plain word").with_help(help));
        }
        if self.accept_among::<KindId>(&[Namespace::Symbol, Namespace::Join], name).is_some() {
            return self.only_drawing(*span, "make parts or joins");
        }
        self.could_be(name, &[Namespace::Rule]);
        if !self.is_lost(text) {
            let meant = if self.is_rule(site, text) { format!("<{text}>") } else { format!("\"{text}\"") };
            let report = Diagnostic::error("undefined-name", format!("`{text}` is neither text nor a rule"));
            let help = format!("write `{meant}`; to print a value, write `<({text})>`");
            self.report(report.at(*span, "a bare name").with_help(help).with_fix(*span, meant));
        }
    }

    fn is_rule(&self, site: &Site, name: &str) -> bool {
        site.edition.as_ref().map_or_else(|| self.find::<RuleId>(Namespace::Rule, name).is_some(), |it| it.has(name))
    }

    /// Whether the name is that of a parameter, a member, a fact or an input.
    pub(super) fn is_value(&self, site: &Site, name: &str) -> bool {
        let is_declared = self.find::<FactId>(Namespace::Fact, name).is_some()
            || self.find::<InputId>(Namespace::Input, name).is_some();
        site.scope.own.contains_key(name) || is_declared && self.kind_named(name).is_none()
    }

    /// A symbol goes in angle brackets only to fix its values.
    pub(super) fn referenced_kind(&self, reference: &ast::Reference) -> Option<KindId> {
        let symbol = || self.find(Namespace::Symbol, &reference.name.text).filter(|_| !reference.fixed.is_empty());
        self.find(Namespace::Form, &reference.name.text).or_else(symbol)
    }

    /// The part whose value `<Name.step>` prints. A rule of the same name wins, unless the part has that value.
    fn printed_kind(&self, site: &Site, reference: &ast::Reference) -> Option<KindId> {
        let (name, step) = (&reference.name.text, &reference.steps.first()?.name.text);
        let id: KindId = self.kind_named(name)?;
        let kind = &self.model.kinds[id];
        let has_value = kind.field(step).is_some() || site.describes() && kind.wording(step).is_some();
        (has_value || !self.is_rule(site, name)).then_some(id)
    }

    pub(super) fn reference(&mut self, site: &mut Site, reference: &ast::Reference, salts: &mut Salts) -> Option<Item> {
        let (name, span, mut steps) = (&reference.name, reference.span, reference.steps.as_slice());
        if let Some(argument) = reference.arguments.first().filter(|_| !site.describes()) {
            self.only_describing(argument.expr.span, "gives arguments");
        }
        let is_rule = self.is_rule(site, &name.text);
        let item = if reference.recalls {
            let variable = self.lookup(Namespace::Variable, name);
            variable.map(|variable| salts.item(ItemKind::Recall(variable), span, "recall", &name.text))
        } else if site.describes() && !is_rule && self.is_value(site, &name.text) {
            self.report_unprinted(reference);
            return None;
        } else if let Some(kind) = self.printed_kind(site, reference) {
            self.mention_kind(kind, name);
            steps = &steps[1..];
            self.part_value(site, kind, &reference.steps[0].name, span).map(|kind| plain(kind, span))
        } else if site.describes() && (!is_rule && self.kind_named(&name.text).is_some() || !reference.fixed.is_empty())
        {
            self.only_drawing(span, "make parts or joins");
            return None;
        } else if let Some(kind) = self.referenced_kind(reference).filter(|_| !site.describes()) {
            self.mention_kind(kind, name);
            let reported = self.diagnostics.len();
            let fixed = self.fixed(kind, &reference.fixed);
            if self.diagnostics.len() == reported {
                self.matching_rows(kind, &fixed, span);
            }
            Some(salts.item(ItemKind::Part { kind, fixed }, span, "part", &name.text))
        } else {
            self.rule_use(site, reference, salts)
        };
        let takes_values = item.as_ref().is_none_or(|item| matches!(item.kind, ItemKind::Part { .. }));
        if let Some((field, _)) = reference.fixed.first().filter(|_| !takes_values) {
            let help = "fix it where the form or symbol itself is used; in text, write `\\<` for a plain `<`";
            self.mismatch(field.span, format!("`{}` has no drawn values to fix", name.text), "not a value", help);
        }
        self.filtered(site, item, steps, span)
    }

    fn part_value(&mut self, site: &mut Site, kind: KindId, value: &Name, span: Span) -> Option<ItemKind> {
        if !site.describes() {
            return self.field_of(kind, value).map(|field| ItemKind::PartValue(kind, field));
        }
        let (expr, _) = self.member((Expr::Last(kind), Type::Part(Some(kind))), value, &site.scope);
        site.scope.reads.sample = true;
        Some(ItemKind::Print(Arc::new(site.scope.computed(expr, span))))
    }

    fn rule_use(&mut self, site: &mut Site, reference: &ast::Reference, salts: &mut Salts) -> Option<Item> {
        let (name, span) = (&reference.name, reference.span);
        let Site { edition: Some(edition), scope, .. } = site else {
            let rule = self.lookup_among(&[Namespace::Rule, Namespace::Form], name)?;
            return Some(salts.item(ItemKind::Rule(rule), span, "rule", &name.text));
        };
        let argument = |stated: &ast::Expr| {
            let (expr, ty) = match self.expr(stated, scope) {
                // A rule may be written for more labels than any use gives it, so a quoted one says nothing of the type.
                (quoted @ (Expr::Const(_) | Expr::If(..) | Expr::Match(_)), Type::Label(_)) => (quoted, Type::Unknown),
                argument => argument,
            };
            (scope.computed(expr, stated.span), ty)
        };
        let (arguments, types): (Vec<Computed>, _) =
            reference.arguments.iter().map(|it| &it.expr).map(argument).unzip();
        let item = salts.item(ItemKind::Rule(edition.used(self, name, types, span)?), span, "rule", &name.text);
        Some(match arguments.is_empty() {
            true => item,
            false => plain(ItemKind::Arguments { arguments: arguments.into(), item: Box::new(item) }, span),
        })
    }

    pub(super) fn print(&mut self, site: &mut Site, print: &ast::Print) -> Option<Item> {
        let expr = self.printable(&print.value.expr, &mut site.scope);
        let item = plain(ItemKind::Print(Arc::new(site.scope.computed(expr, print.value.expr.span))), print.span);
        self.filtered(site, Some(item), &print.filters, print.span)
    }

    /// The filters are checked even if the item has an error.
    fn filtered(&mut self, site: &mut Site, item: Option<Item>, filters: &[Dotted], span: Span) -> Option<Item> {
        let (filters, item) = (self.applied(filters, &mut site.scope), item?);
        Some(if filters.is_empty() { item } else { plain(ItemKind::Filtered { item: Box::new(item), filters }, span) })
    }

    fn report_unprinted(&mut self, reference: &ast::Reference) {
        let is_value = |step: &&Dotted| self.model.inflections.filter(&step.name.text).is_none();
        let values = reference.steps.iter().take_while(is_value).map(|step| &step.name);
        let read: Vec<&Name> = [&reference.name].into_iter().chain(values).collect();
        let meant = format!("({})", read.iter().map(|name| &*name.text).collect::<Vec<_>>().join("."));
        let report = Diagnostic::error("undefined-name", format!("there is no rule named `<{}>`", reference.name.text));
        let report =
            report.at(reference.name.span, "a value").with_help(format!("to print a value, write `<{meant}>`"));
        self.report(report.with_fix(reference.name.span.to(read[read.len() - 1].span), meant));
    }

    pub(super) fn only_describing(&mut self, span: Span, effect: &str) {
        let help =
            "name a rule with `describe <rule>`, and use this one only from there; a rule that a sample uses can't";
        self.mismatch(span, format!("only a describing rule {effect}"), "in a rule that draws", help);
    }

    pub(super) fn only_drawing(&mut self, span: Span, effect: &str) {
        let help = "a description only reads the finished sample; go over its parts with `each(p in <Name>: …)`";
        self.mismatch(span, format!("a description can't {effect}"), "used by a description", help);
    }
}
