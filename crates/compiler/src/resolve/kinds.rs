//! Resolves the values of forms and symbols.

use super::declared::Declared;
use super::expr::{self, NOTHING, Scope, ScopeKind};
use super::items::{Salts, plain};
use super::sheets::MergedTable;
use super::texts::PendingTexts;
use super::weights::Draft;
use super::{Namespace, Resolver, address};
use rulesmith_base::graph;
use rulesmith_model::expr::{Expr, Type, Val};
use rulesmith_model::{Field, FieldSource, Fixed, Fold, Id, ItemKind, KindId, Role, SlotId};
use rulesmith_syntax::syntax::ast::{self, ExprKind, FieldKind, Literal, Name};
use rustc_hash::FxHashMap;
use smallvec::smallvec;
use std::borrow::Cow;
use std::collections::BTreeMap;

impl Resolver {
    pub(super) fn kinds(&mut self, declared: &Declared, sheets: &[MergedTable]) {
        let mut consumed: Vec<BTreeMap<SlotId, &Name>> = vec![BTreeMap::new(); declared.kinds.len()];
        declared.each_alternative(|alternative| {
            for item in &alternative.items {
                if let ast::ItemKind::Capture { slot, .. } = &item.kind
                    && let (Some(kind), Some(id)) = (self.consumer(alternative), self.find(Namespace::Slot, &slot.text))
                {
                    consumed[kind.index()].entry(id).or_insert(slot);
                }
            }
        });
        let mut stated: Vec<Cow<[ast::Field]>> = declared.kinds.iter().map(|&fields| fields.into()).collect();
        sheets.iter().for_each(|sheet| stated[sheet.kind.index()] = self.columns(sheet).into());
        for (index, slots) in consumed.into_iter().enumerate() {
            self.declare_fields(KindId::new(index), &stated[index], slots);
        }
        for index in self.reading_order(&stated) {
            let kind = KindId::new(index);
            self.fields(kind, &stated[index]);
            if self.model.kinds[kind].is_form {
                let (name, span) = (&self.model.kinds[kind].name, self.model.kinds[kind].span);
                let items =
                    smallvec![Salts::default().item(ItemKind::Part { kind, fixed: Vec::new() }, span, "part", name)];
                let entry = self.unnamed_rule(
                    Role::Entry(kind),
                    span,
                    vec![Draft { items, odds: None, hash: [0; 3], key: None, span }],
                );
                self.model.kinds[kind].entry = Some(entry);
            }
        }
    }

    /// Each kind after those whose values it reads, so that their types are known.
    fn reading_order(&self, stated: &[Cow<[ast::Field]>]) -> Vec<usize> {
        let mut reads = Vec::new();
        for (reader, field) in
            stated.iter().enumerate().flat_map(|(kind, fields)| fields.iter().map(move |it| (kind, it)))
        {
            let exprs: Vec<&ast::Expr> = match &field.kind {
                FieldKind::Drawn(value) | FieldKind::Computed(value) | FieldKind::Default(value) => vec![value],
                FieldKind::Options(options) => options.iter().flat_map(|(_, odds)| odds.expressions()).collect(),
            };
            let subjects = exprs.into_iter().flat_map(super::drawn::subjects);
            reads.extend(subjects.filter_map(|name| Some((reader, self.kind_named(name)?.index()))));
        }
        if reads.is_empty() {
            (0..stated.len()).collect()
        } else {
            graph::components(stated.len(), reads).members.concat()
        }
    }

    /// Gives each value its place, after any columns.
    fn declare_fields(&mut self, kind: KindId, stated: &[ast::Field], consumed: BTreeMap<SlotId, &Name>) {
        let mut fields = std::mem::take(&mut self.model.kinds[kind].fields);
        let columns: Vec<Name> =
            fields.iter().map(|field| Name { text: field.name.clone(), span: field.span }).collect();
        self.distinct("value", columns.iter().chain(stated.iter().map(|field| &field.name)));
        stated.iter().for_each(|field| _ = self.is_wording(Some(kind), &field.name));
        self.model.kinds[kind].consumes = !consumed.is_empty();
        let field =
            |name: &Name, source, ty| Field { name: name.text.clone(), span: name.span, source, ty, texts: Vec::new() };
        fields.extend(stated.iter().map(|stated| field(&stated.name, FieldSource::Computed(NOTHING), Type::Unknown)));
        for (slot, capture) in consumed {
            let is_default = |it: &ast::Field| it.name.text == capture.text && matches!(it.kind, FieldKind::Default(_));
            match fields.iter().find(|field| field.name == capture.text) {
                Some(_) if stated.iter().any(is_default) => {}
                Some(field) => {
                    let help = format!("to give the slot a default, write `{} else …`", capture.text);
                    self.duplicate(&format!("the value `{}`", capture.text), capture.span, field.span, &help);
                }
                None => fields.push(field(capture, FieldSource::Slot(slot, None), self.slot_type(slot))),
            }
        }
        self.model.kinds[kind].fields = fields;
    }

    fn fields(&mut self, kind: KindId, stated: &[ast::Field]) {
        stated.iter().for_each(|field| self.declare_field(kind, field));
        self.own_values_of(Some(kind));
        let own = &self.model.kinds[kind];
        let names: Vec<Name> =
            own.fields.iter().map(|field| Name { text: field.name.clone(), span: field.span }).collect();
        let first = own.table.as_ref().map_or(0, |rows| rows.width);
        let declared = first..first + stated.len();
        let places: FxHashMap<&str, usize> =
            names.iter().enumerate().map(|(place, name)| (name.text.as_str(), place)).collect();
        let mut reads = Vec::new();
        for (place, field) in declared.clone().zip(stated) {
            if let FieldKind::Drawn(value) | FieldKind::Computed(value) | FieldKind::Default(value) = &field.kind {
                // `level = level` copies the input rather than reading itself.
                let is_input =
                    |read: usize| read == place && self.find::<SlotId>(Namespace::Input, &field.name.text).is_some();
                let subjects: Vec<&str> =
                    super::drawn::subjects(value).filter(|name| self.kind_named(name).is_some()).collect();
                let free = expr::free_names(value)
                    .into_iter()
                    .filter(|name| !subjects.iter().any(|it| std::ptr::eq(*it, *name)));
                let read = free.filter_map(|name| places.get(name).copied());
                reads.extend(read.filter(|&read| !is_input(read)).map(|read| (place, read)));
            }
        }
        let order = self.ordered("value", &names.iter().collect::<Vec<_>>(), reads.clone());
        let mut scope = Scope { part: Some(kind), ..Scope::new(ScopeKind::Part) };
        for (place, field) in self.model.kinds[kind].fields.iter().enumerate() {
            if !declared.contains(&place) || self.find::<SlotId>(Namespace::Input, &field.name).is_none() {
                scope.own.insert(field.name.clone(), (place, field.ty.clone()));
            }
        }
        let mut references = Vec::new();
        for &place in order.iter().filter(|place| declared.contains(place)) {
            let stated = &stated[place - first];
            (scope.drawn_as, scope.texts) = (Some((stated.name.text.clone(), 0)), Some(Vec::new()));
            let (source, ty) = self.field_source(kind, place, stated, &mut scope);
            scope.own.insert(stated.name.text.clone(), (place, ty.clone()));
            references.extend(scope.texts.take().filter(|texts| !texts.is_empty()).map(|texts| (place, texts)));
            let field = &mut self.model.kinds[kind].fields[place];
            (field.source, field.ty) = (source, ty);
        }
        self.model.kinds[kind].field_order = order;
        self.pending_texts.extend((!references.is_empty()).then_some(PendingTexts { kind, references, reads }));
    }

    fn slot_type(&self, slot: SlotId) -> Type {
        match self.model.slots[slot].fold {
            Fold::Arc => Type::Number,
            Fold::List => Type::List(Box::new(Type::Unknown)),
            Fold::Mean | Fold::One => Type::Unknown,
        }
    }

    fn field_source(
        &mut self,
        kind: KindId,
        place: usize,
        field: &ast::Field,
        scope: &mut Scope,
    ) -> (FieldSource, Type) {
        match &field.kind {
            FieldKind::Options(options) => self.options(Role::Options(kind, place), field, options),
            FieldKind::Drawn(text @ ast::Expr { kind: ExprKind::Expansion(_), .. }) => {
                let (text, ty) = self.expr(text, scope);
                (FieldSource::Computed(text), ty)
            }
            FieldKind::Drawn(range) => {
                if !matches!(range.kind, ExprKind::Range { .. }) {
                    let help = format!(
                        "write options (`a | b`) or a range (`0..1`); to compute it, write `{} = …`",
                        field.name.text
                    );
                    self.mismatch(
                        range.span,
                        "a value after `:` is drawn, but there is nothing to draw here",
                        "not a range",
                        help,
                    );
                }
                let (range, ty) = self.expr(range, scope);
                (FieldSource::Drawn(range), ty)
            }
            FieldKind::Computed(value) => {
                let (value, ty) = self.expr(value, scope);
                (FieldSource::Computed(value), ty)
            }
            FieldKind::Default(default) => {
                let (value, ty) = self.expr(default, scope);
                let Some(slot) = self.lookup(Namespace::Slot, &field.name) else {
                    return (FieldSource::Computed(value), ty);
                };
                let folded = self.slot_type(slot);
                self.require(&ty, &folded, default.span);
                let is_mean_of_numbers = self.model.slots[slot].fold == Fold::Mean && ty == Type::Number;
                (FieldSource::Slot(slot, Some(value)), if is_mean_of_numbers { ty } else { folded })
            }
        }
    }

    fn options(&mut self, role: Role, field: &ast::Field, options: &[(Literal, ast::Odds)]) -> (FieldSource, Type) {
        let is_truth =
            |option: &Literal| matches!(option, Literal::Word(word) if word.text == "true" || word.text == "false");
        let as_truths = options.iter().all(|(option, _)| is_truth(option));
        let mut types = Vec::new();
        let mut drafts = Vec::new();
        for (option, odds) in options {
            let (value, ty) = self.literal(option, as_truths);
            let items = smallvec![plain(ItemKind::Option(value), option.span())];
            drafts.push(Draft {
                items,
                odds: Some(odds),
                hash: address::of_option(option),
                key: None,
                span: option.span(),
            });
            types.push(ty);
        }
        // `1 | 2 | many` has no one type, and is left to be checked as it is used.
        let ty = Type::union(&types.iter().collect::<Vec<_>>());
        (FieldSource::Options(self.unnamed_rule(role, field.name.span, drafts)), ty)
    }

    pub(super) fn literal(&mut self, literal: &Literal, as_truth: bool) -> (Val, Type) {
        match literal {
            Literal::Number(number) => (Val::number(number.value), Type::Number),
            Literal::Word(word) if as_truth && (word.text == "true" || word.text == "false") => {
                (Val::truth(word.text == "true"), Type::Truth)
            }
            Literal::Word(name) | Literal::Quoted(name) => {
                let label = self.model.pool.intern(&name.text);
                (Val::label(label), Type::labels([label]))
            }
        }
    }

    /// The place of one of a kind's values, or else a report.
    pub(super) fn field_of(&mut self, kind: KindId, name: &Name) -> Option<usize> {
        self.field_or_report(kind, name, &[])
    }

    /// The same, where `others` could have been meant too.
    pub(super) fn field_or_report(&mut self, kind: KindId, name: &Name, others: &[String]) -> Option<usize> {
        self.mention_in(Some(kind), Namespace::Field, name);
        let place = self.model.kinds[kind].field(&name.text);
        if place.is_none() && !self.unread_tables.contains(&kind) && !self.is_wording(Some(kind), name) {
            let kind = &self.model.kinds[kind];
            let known: Vec<String> = kind.fields.iter().map(|field| &field.name).chain(others).cloned().collect();
            let message = format!("`{}` has no value named `{}`", kind.name, name.text);
            self.not_among("undefined-name", message, name, "values", &known);
        }
        place
    }

    pub(super) fn fixed(&mut self, kind: KindId, stated: &[(Name, Literal)]) -> Vec<Fixed> {
        self.distinct("value", stated.iter().map(|(name, _)| name));
        let mut fixed = Vec::new();
        for (name, literal) in stated {
            let Some(place) = self.field_of(kind, name) else { continue };
            self.mention_option(Some(kind), name, literal);
            let field = &self.model.kinds[kind].fields[place];
            // A row matches if its list holds the value.
            let wanted =
                field.ty.element().filter(|_| matches!(field.source, FieldSource::Column)).unwrap_or(&field.ty).clone();
            let (value, ty) = self.literal(literal, wanted == Type::Truth);
            fixed.push((place, value));
            let is_possible = match (&self.model.kinds[kind].fields[place].source, value.as_number()) {
                (FieldSource::Computed(_) | FieldSource::Slot(..), _) => {
                    let help = "only a drawn value (`name: …`) can be fixed; fix those that it is computed from";
                    self.mismatch(name.span, format!("`{}` isn't drawn", name.text), "can't be fixed", help);
                    continue;
                }
                (FieldSource::Options(rule), Some(_)) => self.model.rules[*rule]
                    .alts()
                    .any(|option| matches!(self.model.alternatives[option].items[0].kind, ItemKind::Option(other) if other == value)),
                (FieldSource::Drawn(Expr::Range(range)), Some(number)) => {
                    let end = |end: &Expr| if let Expr::Const(value) = end { value.as_number() } else { None };
                    end(&range.low).is_none_or(|low| low <= number)
                        && end(&range.high).is_none_or(|high| number <= high)
                        && (!range.whole || number.fract() == 0.0)
                }
                _ => true,
            };
            if self.require(&ty, &wanted, literal.span()) && !is_possible {
                self.out_of_range(
                    literal.span(),
                    format!("`{}` is never drawn as this", name.text),
                    "fix it to a value that it could have",
                );
            }
            if let Literal::Word(label) | Literal::Quoted(label) = literal {
                self.check_label(label, &wanted);
            }
        }
        fixed
    }
}
