//! Resolves `draw` declarations.

use super::declared::sorted;
use super::expr::{Scope, ScopeKind};
use super::{Namespace, Resolver, drawing_title};
use rulesmith_base::source::Span;
use rulesmith_base::wording::{excerpt, listed};
use rulesmith_model::KindId;
use rulesmith_model::drawing::{
    Command, Drawing, GEOMETRY, GIVEN, Given, Statement, Subject, Takes, VERBS, Verb, colour, not_a_colour, not_a_pair,
};
use rulesmith_model::expr::{Expr, Type};
use rulesmith_syntax::syntax::ast::{self, DeclarationKind, ExprKind, Name, Stroke};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Copy)]
enum Category {
    Join,
    Pattern,
    Motif,
}

const CATEGORIES: [(&str, Category); 3] =
    [("join", Category::Join), ("pattern", Category::Pattern), ("motif", Category::Motif)];

/// What the users of a motif must know of it.
struct Motif {
    subject: Subject,
    /// The names that a use may set, with their slots.
    names: FxHashMap<String, (usize, Type)>,
    verbs: FxHashSet<Verb>,
}

/// What all of a pack's drawings share.
struct Shared<'a> {
    /// `None` while the motifs themselves are resolved, since they can't use each other.
    motifs: FxHashMap<&'a str, Option<Motif>>,
    sites: Vec<Name>,
    /// Site names that were written out where one is wanted.
    wanted_sites: Vec<Name>,
    has_computed_site: bool,
    joins: Type,
}

impl Resolver {
    pub(super) fn drawings(&mut self, trees: &[ast::Tree]) {
        let reported = self.diagnostics.len();
        let (mut motifs, mut subjects, mut seen) = (Vec::new(), Vec::new(), FxHashMap::default());
        for declaration in trees.iter().flat_map(|tree| &tree.declarations) {
            let DeclarationKind::Draw(stated) = &declaration.kind else { continue };
            let name = &stated.name;
            let subject = match stated.category.as_ref().map(|word| self.among(&CATEGORIES, word, "category")) {
                Some(Some(Category::Motif)) => {
                    self.mention(Namespace::Motif, name).declares();
                    motifs.push((name.clone(), stated));
                    None
                }
                Some(Some(Category::Join)) => self.lookup(Namespace::Join, name).map(Subject::Join),
                Some(Some(Category::Pattern)) => self.lookup(Namespace::Pattern, name).map(Subject::Pattern),
                Some(None) => None,
                None if name.text == "sample" && !self.is_part(name) => Some(Subject::Sample),
                None => self.drawn_part(name),
            };
            if let Some(first) = subject.and_then(|subject| seen.insert(subject, name.span)) {
                self.duplicate(&format!("the drawing of `{}`", excerpt(&name.text)), first, name.span, "merge the two");
            }
            subjects.extend(subject.map(|subject| (subject, stated)));
        }

        let motifs = sorted(self, "motif", motifs);
        let mut shared = Shared {
            motifs: motifs.iter().map(|(_, stated)| (stated.name.text.as_str(), None)).collect(),
            sites: Vec::new(),
            wanted_sites: Vec::new(),
            has_computed_site: false,
            joins: Type::labels(self.model.joins.iter().map(|join| join.label)),
        };
        let resolved: Vec<_> = (motifs.iter().enumerate())
            .map(|(index, (_, stated))| {
                (stated.name.text.as_str(), Some(self.drawing(Subject::Motif(index), stated, &mut shared)))
            })
            .collect();
        shared.motifs.extend(resolved);
        for (subject, stated) in subjects {
            self.drawing(subject, stated, &mut shared);
        }
        // A drawing with a mistake in it may have been meant to declare any site.
        if self.diagnostics.len() == reported && !shared.has_computed_site {
            self.check_sites(&shared);
        }
    }

    fn is_part(&self, name: &Name) -> bool {
        [Namespace::Form, Namespace::Symbol].iter().any(|&among| self.find::<KindId>(among, &name.text).is_some())
    }

    fn drawn_part(&mut self, name: &Name) -> Option<Subject> {
        let reported = self.diagnostics.len();
        let kind = self.lookup_among(&[Namespace::Form, Namespace::Symbol], name);
        self.could_be_one_of(name, CATEGORIES.map(|(word, _)| word).into_iter().chain(["sample"]));
        let meant = [(Namespace::Join, "join"), (Namespace::Pattern, "pattern")]
            .into_iter()
            .find(|&(namespace, _)| self.find::<KindId>(namespace, &name.text).is_some());
        if let (Some(report), Some((_, category))) = (self.diagnostics.get_mut(reported), meant) {
            report.set_help(Some(format!("write `draw {category} {}`", excerpt(&name.text))));
        }
        kind.map(Subject::Part)
    }

    fn drawing(&mut self, subject: Subject, stated: &ast::Draw, shared: &mut Shared) -> Motif {
        let mut scope = Scope::new(ScopeKind::Sample);
        let kind = if let Subject::Part(kind) = subject { Some(kind) } else { None };
        let title = drawing_title(stated.category.as_ref().map_or("", |word| &word.text), &stated.name.text);
        self.own_values_of(kind);
        for (name, given) in GIVEN {
            let ty = match given {
                Given::Part => Type::Part(kind),
                Given::Host => Type::Part(None),
                Given::Join => shared.joins.clone(),
                _ => Type::Number,
            };
            scope.own.insert(name.to_owned(), (given as usize, ty));
        }
        let fields = kind.map_or(&[][..], |kind| &self.model.kinds[kind].fields);
        let mut slots = GIVEN.len() + fields.len();
        scope
            .own
            .extend((GIVEN.len()..).zip(fields).map(|(slot, field)| (field.name.clone(), (slot, field.ty.clone()))));

        let names = stated.strokes.iter().filter_map(|stroke| match stroke {
            Stroke::Setting { name, .. } => Some(name),
            Stroke::Mark { .. } => None,
        });
        self.distinct("name", names);
        let mut offered = Motif { subject, names: FxHashMap::default(), verbs: FxHashSet::default() };
        let mut steps = Vec::new();
        for stroke in &stated.strokes {
            match stroke {
                Stroke::Setting { name, value: stated } => {
                    let (value, mut ty) = self.expr(stated, &mut scope);
                    // A use may put any label in the place of a motif's own.
                    if matches!((subject, &stated.kind), (Subject::Motif(_), ExprKind::Label(_))) {
                        ty = Type::Unknown;
                    }
                    self.mention(Namespace::Measure, name).owned_by(&title).declares();
                    self.own_also(name);
                    scope.own.insert(name.text.clone(), (slots, ty.clone()));
                    offered.names.insert(name.text.clone(), (slots, ty));
                    steps.push(Statement::Name { slot: slots, value, span: name.span });
                    slots += 1;
                }
                Stroke::Mark { verb, arguments, condition } => {
                    self.distinct("key", arguments.iter().map(|(key, _)| key));
                    let condition = condition.as_ref().map(|condition| self.condition(condition, &mut scope));
                    let step = match shared.motifs.get(verb.text.as_str()) {
                        Some(motif) => self.motif_use(subject, verb, motif.as_ref(), arguments, condition, &mut scope),
                        None => self.verb(subject, verb, shared).map(|known| {
                            offered.verbs.insert(known);
                            let command = Command { verb: known, arguments: Vec::new(), condition, span: verb.span };
                            Statement::Command(self.arguments(command, verb, arguments, &mut scope, shared))
                        }),
                    };
                    steps.extend(step);
                }
            }
        }
        self.model.drawings.insert(subject, Drawing { steps, slots });
        offered
    }

    fn verb(&mut self, subject: Subject, name: &Name, shared: &Shared) -> Option<Verb> {
        let Some(&(_, verb)) = VERBS.iter().find(|(word, _)| *word == name.text) else {
            self.mention(Namespace::Motif, name);
            let mut motifs: Vec<&str> = shared.motifs.keys().copied().take(1000).collect();
            motifs.sort_unstable();
            let known: Vec<&str> = subject.verbs().chain(motifs).collect();
            let message = format!("there is no verb or motif named `{}`", excerpt(&name.text));
            self.not_among("undefined-name", message, name, "verbs and motifs", &known);
            return None;
        };
        if !subject.allows(verb) {
            self.out_of_place(subject, name.span, &format!("`{}`", name.text));
        }
        Some(verb)
    }

    fn out_of_place(&mut self, subject: Subject, span: Span, what: &str) {
        let help = format!("it can use {}", listed(subject.verbs(), "and"));
        self.mismatch(span, format!("the drawing of {} can't use {what}", subject.described()), "not here", help);
    }

    fn motif_use(
        &mut self,
        subject: Subject,
        name: &Name,
        motif: Option<&Motif>,
        stated: &[(Name, ast::Expr)],
        condition: Option<Expr>,
        scope: &mut Scope,
    ) -> Option<Statement> {
        self.mention(Namespace::Motif, name);
        let Some(motif) = motif else {
            self.mismatch(
                name.span,
                "a motif can't use a motif",
                "a motif",
                "use both from the drawing that needs them",
            );
            return None;
        };
        if let Some((word, _)) = VERBS.iter().find(|(_, verb)| motif.verbs.contains(verb) && !subject.allows(*verb)) {
            self.out_of_place(subject, name.span, &format!("a motif that uses `{word}`"));
        }
        let mut arguments = Vec::new();
        for (key, value) in stated {
            self.mention(Namespace::Measure, key).owned_by(&drawing_title("motif", &name.text));
            match motif.names.get(&key.text) {
                Some((slot, ty)) => arguments.push((*slot, self.typed(value, ty, scope))),
                None => {
                    let mut known: Vec<&str> = motif.names.keys().map(String::as_str).take(1000).collect();
                    known.sort_unstable();
                    let message = format!("the motif `{}` has no name `{}`", excerpt(&name.text), excerpt(&key.text));
                    self.not_among("undefined-name", message, key, "names", &known);
                }
            }
        }
        Some(Statement::Use { motif: motif.subject, arguments, condition, span: name.span })
    }

    fn arguments(
        &mut self,
        mut command: Command,
        verb: &Name,
        stated: &[(Name, ast::Expr)],
        scope: &mut Scope,
        shared: &mut Shared,
    ) -> Command {
        let keys = command.verb.keys();
        for (name, value) in stated {
            let Some((key, takes)) = self.among(&keys, name, "key") else { continue };
            command.arguments.push((key, self.argument(takes, value, scope, shared), value.span));
        }
        let among = |table: &[(&str, _)], name: &Name| table.iter().any(|(word, _)| *word == name.text);
        let (needs, is_whole) = (command.verb.needs(), command.arguments.len() == stated.len());
        if is_whole && !needs.is_empty() && !stated.iter().any(|(name, _)| among(needs, name)) {
            let needs = listed(needs.iter().map(|(word, _)| word), "or");
            let help = format!("add it after the verb, as in `{} KEY: VALUE`", verb.text);
            self.mismatch(verb.span, format!("`{}` needs {needs}", verb.text), "incomplete", help);
        }
        let mut figures = stated.iter().map(|(name, _)| name).filter(|name| among(GEOMETRY, name));
        if let Some((first, second)) = figures.next().zip(figures.next()).filter(|(a, b)| a.text != b.text) {
            let message = format!("a figure can't be both `{}` and `{}`", first.text, second.text);
            self.mismatch(second.span, message, "one too many", "draw them on two lines");
        }
        command
    }

    fn argument(&mut self, takes: Takes, stated: &ast::Expr, scope: &mut Scope, shared: &mut Shared) -> Expr {
        let list = |element| Type::List(Box::new(element));
        let (expr, ty) = self.expr(stated, scope);
        let wanted = match takes {
            Takes::Number => Type::Number,
            Takes::Truth => Type::Truth,
            Takes::Pair => list(Type::Number),
            Takes::Pairs => list(list(Type::Number)),
            Takes::Sites if ty.element().is_some() => list(Type::labels([])),
            Takes::Label | Takes::Colour | Takes::NewSite | Takes::Sites => Type::labels([]),
            Takes::Anything => Type::Unknown,
        };
        if !ty.agrees(&wanted) {
            let message = format!("expected {}, but this is {}", takes.described(), ty.described());
            self.mismatch(stated.span, message, ty.described(), format!("write it like `{}`", takes.example()));
            return expr;
        }
        let items = if let ExprKind::List(items) = &stated.kind { &items[..] } else { std::slice::from_ref(stated) };
        let labels = |labels: &[_]| labels.iter().map(|&id| self.model.pool.labels[id].clone()).collect::<Vec<_>>();
        let labels = labels(ty.label_set());
        match takes {
            Takes::Pair => self.check_pair(stated),
            Takes::Pairs if matches!(stated.kind, ExprKind::List(_)) => items.iter().for_each(|it| self.check_pair(it)),
            Takes::Colour => {
                if let Some(label) = labels.iter().find(|label| colour(label).is_none()) {
                    self.report(not_a_colour(label, stated.span));
                }
            }
            Takes::NewSite => {
                shared.has_computed_site |= labels.is_empty();
                shared.sites.extend(labels.into_iter().map(|text| Name { text, span: stated.span }));
            }
            Takes::Sites => shared.wanted_sites.extend(items.iter().filter_map(|item| match &item.kind {
                ExprKind::Label(text) => Some(Name { text: text.clone(), span: item.span }),
                _ => None,
            })),
            _ => {}
        }
        expr
    }

    fn check_pair(&mut self, stated: &ast::Expr) {
        if matches!(&stated.kind, ExprKind::List(items) if items.len() != 2) {
            self.report(not_a_pair(stated.span));
        }
    }

    /// A site that one part lacks is skipped when drawing, so a typo in a name would otherwise go unnoticed.
    fn check_sites(&mut self, shared: &Shared) {
        let sites: std::collections::BTreeSet<&str> = shared.sites.iter().map(|site| site.text.as_str()).collect();
        let known: Vec<&str> = sites.iter().copied().take(1000).collect();
        for name in shared.wanted_sites.iter().filter(|name| !sites.contains(name.text.as_str())) {
            let message = format!("no drawing has a site named `{}`", excerpt(&name.text));
            self.not_among("unknown-label", message, name, "sites", &known);
        }
    }
}
