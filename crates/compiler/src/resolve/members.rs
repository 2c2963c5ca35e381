//! Compiles what looks into a sample: aggregates, and the members of parts, joins and arrangements.

use super::expr::{FAILED, Scope, ScopeKind};
use super::{Namespace, Resolver};
use rulesmith_base::source::Span;
use rulesmith_model::expr::{Aggregate, Collection, Comparison, Expr, FieldPlaces, Member, Reduction, Type, Val};
use rulesmith_model::{KindId, Model};
use rulesmith_syntax::syntax::ast::{self, Name};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

const OF_PARTS: [(&str, Member); 3] = [("name", Member::Name), ("group", Member::Group), ("copies", Member::Copies)];
const OF_JOINS: [(&str, Member); 3] = [("kind", Member::Kind), ("from", Member::From), ("to", Member::To)];
const OF_ARRANGEMENTS: [(&str, Member); 4] =
    [("pattern", Member::Pattern), ("count", Member::Count), ("first", Member::First), ("host", Member::Host)];

pub(super) const REDUCTIONS: [(&str, Reduction); 6] = [
    ("any", Reduction::Any),
    ("all", Reduction::All),
    ("count", Reduction::Count),
    ("sum", Reduction::Sum),
    ("min", Reduction::Min),
    ("max", Reduction::Max),
];
const COLLECTIONS: [(&str, Collection); 3] =
    [("parts", Collection::Parts), ("joins", Collection::Joins), ("arrangements", Collection::Arrangements)];

/// What members may be, gathered once for all the expressions that read them.
#[derive(Default)]
pub(super) struct Members {
    /// For a value's name, its place in each kind and its type across them.
    fields: FxHashMap<String, (FieldPlaces, Type)>,
    names: Type,
    joins: Type,
    patterns: Type,
    /// Every label that any part could hold.
    held: Type,
}

impl Members {
    pub fn of(model: &Model) -> Self {
        let mut holders: FxHashMap<&str, Vec<(KindId, usize)>> = FxHashMap::default();
        for (id, kind) in model.kinds.entries() {
            for (place, field) in kind.fields.iter().enumerate() {
                holders.entry(&field.name).or_default().push((id, place));
            }
        }
        let fields = holders.into_iter().map(|(name, holders)| {
            let types: Vec<&Type> = holders.iter().map(|&(kind, place)| &model.kinds[kind].fields[place].ty).collect();
            (name.to_owned(), (FieldPlaces::new(&holders), Type::union(&types)))
        });
        Members {
            fields: fields.collect(),
            names: Type::labels(model.kinds.iter().map(|kind| kind.label)),
            joins: Type::labels(model.joins.iter().map(|join| join.label)),
            patterns: Type::labels(model.patterns.iter().map(|pattern| pattern.label)),
            held: Type::Unknown,
        }
    }

    /// Whether `.name` could follow something of this type.
    pub fn has(&self, subject: &Type, name: &str) -> bool {
        let is_among = |members: &[(&str, Member)]| members.iter().any(|(word, _)| *word == name);
        match subject {
            Type::Part(_) => self.fields.contains_key(name) || is_among(&OF_PARTS),
            Type::Join => is_among(&OF_JOINS),
            Type::Arrangement => is_among(&OF_ARRANGEMENTS),
            _ => false,
        }
    }
}

/// The type of a collection's members.
pub(super) fn subject_of(collection: Option<Collection>) -> Type {
    match collection {
        Some(Collection::Parts) => Type::Part(None),
        Some(Collection::Kind(kind)) => Type::Part(Some(kind)),
        Some(Collection::Joins) => Type::Join,
        Some(Collection::Arrangements) => Type::Arrangement,
        None => Type::Unknown,
    }
}

impl Resolver {
    /// Once the rules are resolved, all that a part can be given has been named.
    pub(super) fn note_held_labels(&mut self) {
        if self.diagnostics.is_empty() {
            self.members.held = Type::labels(self.model.pool.labels.ids());
        }
    }

    /// What to check a label against. A folded value has no one type, nor has one that is a number in some forms and a
    /// label in others, but a label that no part holds is still a typo.
    pub(super) fn labels_of(&self, value: &Expr, ty: &Type) -> Type {
        if matches!((value, ty), (Expr::Field(..), Type::Unknown)) { self.members.held.clone() } else { ty.clone() }
    }

    pub(super) fn aggregate(&mut self, stated: &ast::Aggregate, span: Span, scope: &mut Scope) -> (Expr, Type) {
        if scope.place != ScopeKind::Sample {
            let help = "only facts, rejections, readings and descriptions see the finished sample; to rule a shape out, write a `reject`";
            self.mismatch(span, "the sample isn't finished here", "goes over the whole sample", help);
            return FAILED;
        }
        let Some(reduction) = self.among(&REDUCTIONS, &stated.function, "aggregate") else { return FAILED };
        scope.reads.sample = true;
        let source = self.collection(&stated.source, stated.bracketed);
        let subject = subject_of(source);
        self.declare_bound(scope.bound.len(), &stated.binding);
        scope.bound.push((stated.binding.text.clone(), subject));
        let mut filters = self.conditions(&stated.filters, scope);
        let filter = if filters.len() > 1 { Some(Expr::All(filters)) } else { filters.pop() };
        let body = match (&stated.body, reduction) {
            (Some(body), Reduction::Any | Reduction::All | Reduction::Count) => self.condition(body, scope),
            (Some(body), _) => self.typed(body, &Type::Number, scope),
            (None, Reduction::Any | Reduction::Count) => Expr::Const(Val::TRUE),
            (None, _) => {
                let help = format!("say what after a colon, as in `{}(p in parts: p.value)`", stated.function.text);
                self.mismatch(span, format!("`{}` needs a value for each", stated.function.text), "no `:`", help);
                FAILED.0
            }
        };
        scope.bound.pop();
        let ty = if matches!(reduction, Reduction::Any | Reduction::All) { Type::Truth } else { Type::Number };
        (
            source.map_or(FAILED.0, |source| {
                Expr::Aggregate(Box::new(Aggregate { reduction, source, filter, body, span }))
            }),
            ty,
        )
    }

    pub(super) fn collection(&mut self, name: &Name, bracketed: bool) -> Option<Collection> {
        let is_plain = COLLECTIONS.iter().any(|(word, _)| *word == name.text);
        match self.find(Namespace::Symbol, &name.text).filter(|_| !is_plain) {
            _ if bracketed => self.lookup_among(&[Namespace::Form, Namespace::Symbol], name).map(Collection::Kind),
            Some(symbol) => {
                self.mention_kind(symbol, name);
                Some(Collection::Kind(symbol))
            }
            None if !is_plain && self.find::<KindId>(Namespace::Form, &name.text).is_some() => {
                self.undefined(&[Namespace::Symbol], name, &[]);
                None
            }
            None => {
                self.could_be(name, &[Namespace::Symbol, Namespace::Form]);
                self.among(&COLLECTIONS, name, "collection")
            }
        }
    }

    pub(super) fn member(&mut self, (subject, ty): (Expr, Type), name: &Name, scope: &Scope) -> (Expr, Type) {
        if let Type::Part(kind) = ty {
            self.could_be_one_of(name, ["copies", "group", "name"]);
            self.could_be_wording(name, kind, scope);
        }
        let member = match ty {
            Type::Part(kind) if scope.describes => return self.described_member(subject, kind, name),
            Type::Part(kind) => return self.part_member(subject, kind, name, &[]),
            Type::Join => self.among(&OF_JOINS, name, "member"),
            Type::Arrangement => self.among(&OF_ARRANGEMENTS, name, "member"),
            Type::Unknown if matches!(subject, Expr::Const(_) | Expr::Bound(_)) => None,
            Type::Unknown if scope.describes => return self.member_of_any(subject, name),
            _ => {
                let help = "only a part, a join or an arrangement has values after a `.`";
                self.mismatch(name.span, format!("{} has no `.{}`", ty.described(), name.text), "no such value", help);
                None
            }
        };
        member.map_or(FAILED, |member| (Expr::Member(Box::new(subject), member), self.member_type(member)))
    }

    /// A parameter may be given a part at one use, and a join or an arrangement at another.
    fn member_of_any(&mut self, subject: Expr, name: &Name) -> (Expr, Type) {
        let other = OF_JOINS.iter().chain(&OF_ARRANGEMENTS).find(|(word, _)| *word == name.text);
        let Some(&(_, member)) = other else { return self.described_member(subject, None, name) };
        let of_other = Expr::Member(Box::new(subject.clone()), member);
        if !self.members.has(&Type::Part(None), &name.text) || !matches!(subject, Expr::Local(_)) {
            return (of_other, self.member_type(member));
        }
        // Only an absent value is unequal to itself, so this tests whether the member exists.
        let is_other = Expr::Compare(Comparison::Equal, Box::new([of_other.clone(), of_other.clone()]));
        (Expr::If(vec![(is_other, of_other)], Box::new(self.described_member(subject, None, name).0)), Type::Unknown)
    }

    fn member_type(&self, member: Member) -> Type {
        match member {
            Member::Name => self.members.names.clone(),
            Member::Kind => self.members.joins.clone(),
            Member::Pattern => self.members.patterns.clone(),
            Member::Group | Member::Copies | Member::Count => Type::Number,
            Member::From | Member::To | Member::First | Member::Host => Type::Part(None),
        }
    }

    /// In a description, a part has its table's wording too.
    fn described_member(&mut self, part: Expr, kind: Option<KindId>, name: &Name) -> (Expr, Type) {
        let tables = self.model.kinds.entries().filter(|&(id, _)| kind.is_none_or(|kind| kind == id));
        let holders: Vec<_> = tables.filter_map(|(id, table)| Some((id, table.wording(&name.text)?))).collect();
        if holders.is_empty() {
            let tables = self.model.kinds.entries().filter(|&(id, _)| kind.is_none_or(|kind| kind == id));
            let wordings = tables.flat_map(|(_, kind)| &kind.table).flat_map(|rows| &rows.wordings);
            let wordings: Vec<String> = wordings.map(|(column, _)| column.clone()).collect();
            return self.part_member(part, kind, name, &wordings);
        }
        self.mention_in(kind, Namespace::Field, name);
        let wording = Expr::Wording(Box::new(part.clone()), FieldPlaces::new(&holders));
        if kind.is_some() || !self.members.has(&Type::Part(None), &name.text) {
            return (wording, Type::Text);
        }
        // Other parts have a value or a member of that name.
        let is_holder = Expr::Any(holders.iter().map(|&(kind, _)| Expr::Is(Box::new(part.clone()), kind)).collect());
        let (value, ty) = self.part_member(part, None, name, &[]);
        (Expr::If(vec![(is_holder, wording)], Box::new(value)), Type::union(&[&Type::Text, &ty]))
    }

    /// A part's own value hides the member of the same name that every part has. `wordings` are the further names to
    /// suggest for a typo.
    fn part_member(&mut self, part: Expr, kind: Option<KindId>, name: &Name, wordings: &[String]) -> (Expr, Type) {
        let common = OF_PARTS.iter().find(|(word, _)| *word == name.text).map(|&(_, member)| member);
        let (places, shared) = self.members.fields.get(&name.text).cloned().unzip();
        let own = match kind.map(|kind| &self.model.kinds[kind]) {
            Some(kind) => kind.field(&name.text).map(|place| kind.fields[place].ty.clone()),
            None => shared.map(|ty| common.map_or(ty.clone(), |member| Type::union(&[&ty, &self.member_type(member)]))),
        };
        if own.is_some() || common.is_none() {
            self.mention_in(kind, Namespace::Field, name);
        }
        match (own, common, kind) {
            (Some(ty), ..) => return (Expr::Field(Box::new(part), places.unwrap_or_default(), common), ty),
            (None, Some(member), _) => return (Expr::Member(Box::new(part), member), self.member_type(member)),
            (None, None, Some(kind)) => _ = self.field_or_report(kind, name, wordings),
            (None, None, None) if !self.unread_tables.is_empty() || self.is_wording(None, name) => {}
            (None, None, None) => {
                let fields = self.model.kinds.iter().flat_map(|kind| &kind.fields).map(|field| field.name.clone());
                let known: BTreeSet<String> = fields
                    .take(5000)
                    .chain(wordings.iter().cloned())
                    .chain(OF_PARTS.map(|(word, _)| word.to_owned()))
                    .collect();
                let message = format!("no form or symbol has a value named `{}`", name.text);
                self.not_among("undefined-name", message, name, "values", &Vec::from_iter(known));
            }
        }
        FAILED
    }
}
