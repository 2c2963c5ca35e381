//! Resolves `each` and `pick`, and gives names to their members and to parameters.

use super::Resolver;
use super::expr::Scope;
use super::items::{Salts, Site};
use super::members::subject_of;
use rulesmith_base::source::Span;
use rulesmith_model::expr::Type;
use rulesmith_model::{Each, Item, ItemKind, Members};
use rulesmith_syntax::syntax::ast::{self, ExprKind, Name};
use std::sync::Arc;

impl Resolver {
    pub(super) fn each(&mut self, site: &mut Site, stated: &ast::Each, span: Span, salts: &mut Salts) -> Option<Item> {
        let (source, member) = self.members_of(site, stated);
        let scope = &mut site.scope;
        let hidden = self.bind(scope, &stated.binding, member);
        let filter = stated.filter.as_ref().map(|filter| {
            let condition = self.condition(&filter.expr, scope);
            scope.computed(condition, filter.expr.span)
        });
        let order = stated.order.as_ref().map(|order| {
            let (rank, _) = self.expr(&order.expr, scope);
            scope.computed(rank, order.expr.span)
        });
        let item = self.wrapped(site, &stated.item);
        site.scope.locals -= 1;
        self.forget_local(&stated.binding);
        site.scope.own.remove(&stated.binding.text);
        site.scope.own.extend(hidden.map(|meaning| (stated.binding.text.clone(), meaning)));
        let [between, before_last] =
            [&stated.between, &stated.before_last].map(|separator| Some(self.wrapped(site, separator.as_ref()?)));

        let each = Each { picks: stated.picks, source: source?, filter, order, item, between, before_last };
        // A translation may have its own name for a list.
        let name = if matches!(each.source, Members::List(_)) { "" } else { &stated.source.text };
        Some(salts.item(ItemKind::Each(Arc::new(each)), span, if stated.picks { "pick" } else { "each" }, name))
    }

    /// What it goes over, and the type of each member.
    fn members_of(&mut self, site: &mut Site, each: &ast::Each) -> (Option<Members>, Type) {
        let name = &each.source;
        let is_collection = each.bracketed || matches!(&*name.text, "parts" | "joins" | "arrangements");
        if is_collection || !self.is_value(site, &name.text) {
            let collection = self.collection(name, each.bracketed);
            return (collection.map(Members::Collection), subject_of(collection));
        }
        let (list, ty) = self.expr(&ast::Expr { kind: ExprKind::Name(name.clone()), span: name.span }, &mut site.scope);
        self.require(&ty, &Type::List(Box::new(Type::Unknown)), name.span);
        (Some(Members::List(site.scope.computed(list, name.span))), ty.element().cloned().unwrap_or_default())
    }

    /// Gives the next local a name. Returns what that name meant before.
    pub(super) fn bind(&mut self, scope: &mut Scope, name: &Name, ty: Type) -> Option<(usize, Type)> {
        self.declare_local(name);
        scope.locals += 1;
        scope.own.insert(name.text.clone(), (scope.locals - 1, ty))
    }
}
