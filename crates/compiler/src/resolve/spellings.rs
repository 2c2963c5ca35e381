//! Resolves `alias` and `inert`.

use super::{Namespace, Resolver};
use rulesmith_base::source::Span;
use rulesmith_base::wording::excerpt;
use rulesmith_model::{JoinId, KindId, Named, Spelling, Spelt};
use rulesmith_syntax::syntax::ast::{self, DeclarationKind, Name, NameList};
use std::collections::BTreeMap;

impl Resolver {
    pub(super) fn spellings(&mut self, trees: &[ast::Tree]) {
        let declarations = || trees.iter().flat_map(|tree| &tree.declarations).map(|declaration| &declaration.kind);
        let mut inert: BTreeMap<&str, (Span, Spelt)> = BTreeMap::new();
        for declaration in declarations() {
            if let DeclarationKind::Names(NameList::Inert, names) = declaration {
                inert.extend(names.iter().map(|name| (name.text.as_str(), (name.span, Spelt::Inert))));
            }
        }
        let mut all = inert.clone();
        for declaration in declarations() {
            let DeclarationKind::Alias(alias) = declaration else { continue };
            let target =
                if inert.contains_key(alias.target.text.as_str()) { Some(Spelt::Inert) } else { self.aliased(alias) };
            let (Some(target), id) = (target, &alias.id) else { continue };
            let (first, meant) = *all.entry(&id.text).or_insert((id.span, target));
            if let Some(first) = self.declared_entry(id).or((meant != target).then_some(first)) {
                let what = format!("the entry `{}`", excerpt(&id.text));
                self.duplicate(&what, first, id.span, "an entry of a writing means one thing, so choose another alias");
            }
        }
        let spelling =
            |(name, (span, target)): (&str, _)| Spelling { entry: Named { name: name.to_owned(), span }, target };
        self.model.spellings = all.into_iter().map(spelling).collect();
    }

    fn aliased(&mut self, alias: &ast::Alias) -> Option<Spelt> {
        if let Some(row) = &alias.row {
            let table: KindId = self.lookup(Namespace::Symbol, &alias.target)?;
            let keys = self.model.kinds[table].table.as_ref().map_or(&[][..], |rows| &rows.keys);
            let found = keys.iter().position(|key| *key == row.text);
            // A row that a mod has removed leaves its alias unknown, as its own name is.
            if found.is_none() && !self.thinned_tables.contains(&table) {
                let (keys, message) =
                    (keys.to_vec(), format!("`{}` has no row `{}`", alias.target.text, excerpt(&row.text)));
                self.not_among(
                    "undefined-name",
                    message,
                    row,
                    "rows",
                    &keys.iter().map(String::as_str).collect::<Vec<_>>(),
                );
            }
            return found.map(|row| Spelt::Row(table, row as u32));
        }
        match self.accept_among(&[Namespace::Join], &alias.target) {
            Some(join) => Some(Spelt::Join(join)),
            None => self.lookup_among(&[Namespace::Symbol, Namespace::Form], &alias.target).map(Spelt::Kind),
        }
    }

    fn declared_entry(&self, name: &Name) -> Option<Span> {
        let kind =
            [Namespace::Symbol, Namespace::Form].into_iter().find_map(|among| self.find::<KindId>(among, &name.text));
        let join = || self.find::<JoinId>(Namespace::Join, &name.text).map(|join| self.model.joins[join].span);
        kind.map(|kind| self.model.kinds[kind].span).or_else(join)
    }
}
