//! Compiles the items of a describing rule's alternative.

use super::edition::{Builder, Site};
use crate::expr::{Expr, Type, Val};
use crate::model::{
    FactId, InputId, Kind, KindId, PassageId, Phrasing, Repeats, Repetition, Step, Times, Visit, Visited,
};
use crate::resolve::items::{Salts, plain_name};
use crate::resolve::members::subject_of;
use crate::resolve::{Namespace, address};
use rulesmith_syntax::diagnostic::{Diagnostic, DiagnosticExt};
use rulesmith_syntax::source::Span;
use rulesmith_syntax::syntax::ast::{self, Dotted, ExprKind, ItemKind, Name, Piece, Quantity, Suffix};

/// The steps of one alternative so far.
#[derive(Default)]
struct Sequence {
    steps: Vec<Step>,
    salts: Salts,
    /// What ends its `local`s, outermost first.
    restoring: Vec<Step>,
}

impl<'a, 'b> Builder<'a, 'b> {
    pub fn steps(&mut self, items: &[ast::Item], site: &mut Site<'a, 'b>) -> Vec<Step> {
        let mut out = Sequence::default();
        items.iter().for_each(|item| self.item(item, site, &mut out));
        out.steps.extend(out.restoring.into_iter().rev());
        out.steps
    }

    fn item(&mut self, item: &ast::Item, site: &mut Site<'a, 'b>, out: &mut Sequence) {
        match &item.kind {
            ItemKind::Text(pieces) => pieces.iter().for_each(|piece| match (piece, out.steps.last_mut()) {
                (Piece::Text(text), Some(Step::Text(earlier))) => earlier.push_str(text),
                (Piece::Text(text), _) => out.steps.push(Step::Text(text.to_string())),
                (Piece::Reference(reference), _) => self.reference(reference, site, out),
                (Piece::Print(print), _) => self.print(print, site, out),
            }),
            ItemKind::Reference(reference) => self.reference(reference, site, out),
            ItemKind::Print(print) => self.print(print, site, out),
            ItemKind::Parens(alternatives) if alternatives.is_empty() => {}
            ItemKind::Parens(alternatives) => {
                let phrasings = alternatives.iter().map(|alternative| self.phrasing(alternative, site)).collect();
                let phrasings = self.finish(site.entry, &alternatives.iter().collect::<Vec<_>>(), phrasings);
                let passage = self.unnamed(site, item.span, phrasings);
                out.steps.push(Step::Choose { passage, salt: out.salts.next("choice", "") });
            }
            ItemKind::Brackets(alternatives) => {
                self.optional(&ast::Item { kind: ItemKind::Parens(alternatives.clone()), span: item.span }, site, out);
            }
            ItemKind::Suffixed { arranged: Some(_), .. } => self.refuse(item.span, "arrange parts"),
            ItemKind::Suffixed { item, suffix, .. } => self.suffixed(item, suffix, site, out),
            ItemKind::Capture { .. } => self.refuse(item.span, "capture modifiers"),
            ItemKind::Bare(ast::Name { text, span }) if text == "each" || text == "pick" => {
                let report = Diagnostic::error("syntax", format!("this `{text}` is incomplete"));
                let help = format!("write it as in `{text}(p in <Symbol> where p.size > 1: ITEM)`, with the `:`");
                self.resolver.report(report.at(*span, "read as a plain word").with_help(help));
            }
            ItemKind::Bare(name) => self.bare(name),
            ItemKind::Remember { variable, local, items } => {
                for item in items {
                    out.steps.push(Step::Mark);
                    self.item(item, site, out);
                }
                self.resolver.mention(Namespace::Variable, variable).declares();
                let Some(variable) = self.resolver.lookup(Namespace::Variable, variable) else { return };
                out.steps.push(Step::Remember { variable, texts: items.len(), local: *local });
                out.restoring.extend(local.then_some(Step::Restore(variable)));
            }
            ItemKind::Each(each) => self.visit(each, site, out),
        }
    }

    fn refuse(&mut self, span: Span, deed: &str) {
        let help = "a description only reads the finished sample; go over its parts with `each(p in <Name>: …)`";
        self.resolver.mismatch(span, format!("a description can't {deed}"), "used by a description", help);
    }

    fn bare(&mut self, name: &Name) {
        if self.resolver.accept_among::<KindId>(&[Namespace::Symbol, Namespace::Join], name).is_some() {
            return self.refuse(name.span, "make parts or joins");
        }
        self.resolver.could_be(name, &[Namespace::Rule]);
        if self.resolver.is_lost(&name.text) {
            return;
        }
        let is_rule = self.catalogue.rules.contains_key(&*name.text);
        let meant = if is_rule { format!("<{}>", name.text) } else { format!("\"{}\"", name.text) };
        let report = Diagnostic::error("undefined-name", format!("`{}` is neither text nor a rule", name.text));
        let help = format!("write `{meant}`; to print a value, write `<({})>`", name.text);
        self.resolver.report(report.at(name.span, "a bare name").with_help(help).with_fix(name.span, meant));
    }

    /// An alternative with no weight and no guard.
    fn phrasing_of(&mut self, items: &[ast::Item], span: Span, site: &mut Site<'a, 'b>) -> Phrasing {
        let (steps, weight) = (self.steps(items, site), self.resolver.weight(None, &mut site.scope));
        Phrasing { steps, weight, guard: None, has_rival: true, address: address::of_items(items), span }
    }

    fn wrapped(&mut self, item: &ast::Item, site: &mut Site<'a, 'b>) -> PassageId {
        let only = self.phrasing_of(std::slice::from_ref(item), item.span, site);
        self.unnamed(site, item.span, vec![only])
    }

    /// The two sides have the same addresses whatever the item says, since a translation can't give them keys.
    fn optional(&mut self, item: &ast::Item, site: &mut Site<'a, 'b>, out: &mut Sequence) {
        let present =
            Phrasing { address: [u64::MAX; 3], ..self.phrasing_of(std::slice::from_ref(item), item.span, site) };
        let absent = Phrasing { address: [0; 3], ..self.phrasing_of(&[], item.span, site) };
        let passage = self.unnamed(site, item.span, vec![absent, present]);
        out.steps.push(Step::Choose {
            passage,
            salt: out.salts.next("choice", plain_name(item).map_or("", |name| &name.text)),
        });
    }

    fn suffixed(&mut self, item: &ast::Item, suffix: &Suffix, site: &mut Site<'a, 'b>, out: &mut Sequence) {
        let constant = |count: u32| Expr::Const(Val::number(count.into()));
        let count = match suffix {
            Suffix::Optional => return self.optional(item, site, out),
            Suffix::Star => Repeats::Open(Times::Star, site.entry.policy),
            Suffix::Plus => Repeats::Open(Times::Plus, site.entry.policy),
            Suffix::Count(bounds) => {
                let (low, high) = self.resolver.counts("a count", *bounds, 0);
                Repeats::Between(constant(low), constant(high))
            }
            Suffix::ComputedCount { low, high } => {
                let [low, high] = [low, high.as_ref().unwrap_or(low)].map(|end| match end {
                    Quantity::Number(number) => constant(self.resolver.count("a count", *number, 0)),
                    Quantity::Computed(computed) => self.resolver.typed(&computed.expr, &Type::Number, &mut site.scope),
                });
                Repeats::Between(low, high)
            }
        };
        let body = match &item.kind {
            ItemKind::Brackets(inner) => {
                self.wrapped(&ast::Item { kind: ItemKind::Parens(inner.clone()), span: item.span }, site)
            }
            _ => self.wrapped(item, site),
        };
        let salt = out.salts.next("repeat", plain_name(item).map_or("", |name| &name.text));
        out.steps.push(Step::Repeat(Box::new(Repetition { body, count, salt })));
    }

    fn print(&mut self, print: &ast::Print, site: &mut Site, out: &mut Sequence) {
        let value = self.resolver.printable(&print.value.expr, &mut site.scope);
        self.filtered(Some(Step::Print(value)), &print.filters, site, out);
    }

    fn filtered(&mut self, step: Option<Step>, filters: &[Dotted], site: &mut Site, out: &mut Sequence) {
        let filters = self.resolver.applied(filters, &mut site.scope);
        out.steps.extend((!filters.is_empty()).then_some(Step::Mark).into_iter().chain(step));
        out.steps.extend((!filters.is_empty()).then_some(Step::Filter(filters)));
    }

    fn reference(&mut self, reference: &ast::Reference, site: &mut Site<'a, 'b>, out: &mut Sequence) {
        let (name, mut filters) = (&reference.name, reference.steps.as_slice());
        let is_rule = self.catalogue.rules.contains_key(&*name.text);
        let kind = self.resolver.kind_named(&name.text);
        let has_value =
            |kind: &Kind, value: &Dotted| kind.field(&value.name.text).or(kind.wording(&value.name.text)).is_some();
        let value = kind
            .zip(filters.first())
            .filter(|&(kind, value)| !is_rule || has_value(&self.resolver.model.kinds[kind], value));
        let step = if reference.recalls {
            let variable = self.resolver.lookup(Namespace::Variable, name);
            variable.map(|variable| Step::Recall { variable, salt: out.salts.next("recall", &name.text) })
        } else if !is_rule && self.is_value(name, site) {
            return self.report_unprinted(reference);
        } else if let Some((kind, value)) = value {
            filters = &filters[1..];
            self.resolver.mention_kind(kind, name);
            Some(Step::Print(
                self.resolver.member((Expr::Last(kind), Type::Part(Some(kind))), &value.name, &site.scope).0,
            ))
        } else if !is_rule && kind.is_some() || !reference.fixed.is_empty() {
            return self.refuse(reference.span, "make parts or joins");
        } else {
            let (arguments, types) = reference.arguments.iter().map(|it| self.argument(&it.expr, site)).unzip();
            let passage = self.call(name, types, reference.span);
            passage.map(|passage| Step::Call { passage, arguments, salt: out.salts.next("rule", &name.text) })
        };
        self.filtered(step, filters, site, out);
    }

    /// A rule may be written for more labels than any use gives it, so one that is quoted says nothing of the type.
    fn argument(&mut self, stated: &ast::Expr, site: &mut Site) -> (Expr, Type) {
        match self.resolver.expr(stated, &mut site.scope) {
            (quoted @ (Expr::Const(_) | Expr::If(..) | Expr::Match(_)), Type::Label(_)) => (quoted, Type::Unknown),
            argument => argument,
        }
    }

    fn is_value(&self, name: &Name, site: &Site) -> bool {
        let is_named = self.resolver.find::<FactId>(Namespace::Fact, &name.text).is_some()
            || self.resolver.find::<InputId>(Namespace::Input, &name.text).is_some();
        site.scope.own.contains_key(&name.text) || is_named && self.resolver.kind_named(&name.text).is_none()
    }

    fn report_unprinted(&mut self, reference: &ast::Reference) {
        let is_value = |step: &&Dotted| self.resolver.model.inflections.filter(&step.name.text).is_none();
        let read: Vec<&Name> = [&reference.name]
            .into_iter()
            .chain(reference.steps.iter().take_while(is_value).map(|it| &it.name))
            .collect();
        let meant = format!("({})", read.iter().map(|name| &*name.text).collect::<Vec<_>>().join("."));
        let report = Diagnostic::error("undefined-name", format!("there is no rule named `<{}>`", reference.name.text));
        let report =
            report.at(reference.name.span, "a value").with_help(format!("to print a value, write `<{meant}>`"));
        self.resolver.report(report.with_fix(reference.name.span.to(read[read.len() - 1].span), meant));
    }

    fn visit(&mut self, each: &ast::Each, site: &mut Site<'a, 'b>, out: &mut Sequence) {
        let (source, subject) = self.visited(each, site);
        let hidden = self.bind(site, &each.binding, subject);
        let filter = each.filter.as_ref().map(|filter| self.resolver.condition(&filter.expr, &mut site.scope));
        let order = each.order.as_ref().map(|order| self.resolver.expr(&order.expr, &mut site.scope).0);
        let item = self.wrapped(&each.item, site);
        site.locals -= 1;
        self.resolver.forget_local(&each.binding);
        site.scope.own.remove(&each.binding.text);
        site.scope.own.extend(hidden.map(|meaning| (each.binding.text.clone(), meaning)));
        let [between, before_last] =
            [&each.between, &each.before_last].map(|it| Some(self.wrapped(it.as_ref()?, site)));
        // A translation may have its own name for a list.
        let name = if matches!(source, Some(Visited::List(_))) { "" } else { &each.source.text };
        let (picks, salt) = (each.picks, out.salts.next(if each.picks { "pick" } else { "each" }, name));
        let visit = source.map(|source| Visit { picks, source, filter, order, item, between, before_last, salt });
        out.steps.extend(visit.map(|visit| Step::Visit(Box::new(visit))));
    }

    /// What a visit goes over, and the type of its members.
    fn visited(&mut self, each: &ast::Each, site: &mut Site) -> (Option<Visited>, Type) {
        let name = &each.source;
        let is_collection = each.bracketed || matches!(&*name.text, "parts" | "joins" | "arrangements");
        if is_collection || !self.is_value(name, site) {
            let collection = self.resolver.collection(name, each.bracketed);
            return (collection.map(Visited::Collection), subject_of(collection));
        }
        let (list, ty) =
            self.resolver.expr(&ast::Expr { kind: ExprKind::Name(name.clone()), span: name.span }, &mut site.scope);
        self.resolver.require(&ty, &Type::List(Box::new(Type::Unknown)), name.span);
        (Some(Visited::List(list)), ty.element().cloned().unwrap_or_default())
    }
}
