//! Records what each name in the sources refers to, for editors and some lints.
//!
//! Ordinary compiling records nothing. A caller that needs this resolves the pack again.

use super::{Candidates, Namespace, Resolver};
use rulesmith_base::source::{Sources, Span};
use rulesmith_model::KindId;
use rulesmith_syntax::syntax::BLANK;
use rulesmith_syntax::syntax::ast::{self, Expr, ExprKind, Literal, Name};
use rustc_hash::FxHashMap;

/// What all mentions of one thing have in common.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Meaning {
    pub family: Namespace,
    /// An attribute's block, a phase's culture, a label's value or fact, a measure's drawing, a key's rule; else empty.
    pub owner: String,
    pub name: String,
}

#[derive(Clone, Debug)]
pub struct Mention {
    pub meaning: Meaning,
    pub namespace: Namespace,
    /// The name alone, without quotes.
    pub span: Span,
    pub declares: bool,
    /// For a value or a label, its form or symbol, if that is known. Values of one name count as
    /// one thing across all parts, since `p.size` reads them all.
    pub part: Option<String>,
}

impl Mention {
    pub fn new(namespace: Namespace, owner: &str, name: &str, span: Span) -> Self {
        let meaning = Meaning { family: namespace.family(), owner: owner.to_owned(), name: name.to_owned() };
        Mention { meaning, namespace, span, declares: false, part: None }
    }
}

/// The owner of a drawing's names. The category of a form or a symbol is empty.
pub fn drawing_title(category: &str, name: &str) -> String {
    format!("{category} {name}")
}

#[derive(Default)]
pub(super) struct Recorder {
    /// The first decision about a span stands.
    mentions: FxHashMap<Span, Mention>,
    /// What the names of the present part or drawing mean.
    pub own: FxHashMap<String, Mention>,
    /// Where each level of the scope's bound names is declared.
    bound: Vec<Span>,
    /// The name that each local of a description has shadowed, if any.
    hidden: Vec<Option<Mention>>,
    pub candidates: Candidates,
}

impl Recorder {
    pub fn into_candidates(self) -> Candidates {
        let blank = self.mentions.into_values().find(|mention| mention.meaning.name.contains(BLANK));
        Candidates { blank, ..self.candidates }
    }

    /// In the order of their spans.
    pub fn finish(self, sources: &Sources) -> Vec<Mention> {
        let mut mentions = Vec::with_capacity(self.mentions.len());
        for mut mention in self.mentions.into_values() {
            let span = mention.span;
            // Names that the parser invented to complete a broken declaration aren't in the text.
            let is_written = |written: &&str| {
                !matches!(&*mention.meaning.name, "_" | "list" | "when")
                    || written.trim_matches('"') == mention.meaning.name
            };
            let Some(written) = sources.file(span).text.get(span.range()).filter(is_written) else { continue };
            if written.len() > 1 && written.starts_with('"') && written.ends_with('"') {
                mention.span = Span { start: span.start + 1, end: span.end - 1, ..span };
            }
            // `block.attribute` mentions two things.
            if let (Namespace::Attribute, Some((block, name))) =
                (mention.namespace, mention.meaning.name.split_once('.'))
            {
                if let Some(dot) = written.find('.').map(|dot| span.start + dot as u32) {
                    mentions.push(Mention::new(Namespace::Block, "", block, Span { end: dot, ..span }));
                    mention.span.start = dot + 1;
                }
                (mention.meaning.owner, mention.meaning.name) = (block.to_owned(), name.to_owned());
            }
            mentions.push(mention);
        }
        mentions.sort_by_key(|mention| mention.span);
        mentions
    }
}

/// A mention that has just been recorded, if any are, for saying more about it.
pub struct Recorded<'a>(Option<&'a mut Mention>);

impl Recorded<'_> {
    fn with(mut self, change: impl FnOnce(&mut Mention)) -> Self {
        self.0.as_deref_mut().map(change);
        self
    }

    pub fn declares(self) -> Self {
        self.with(|mention| mention.declares = true)
    }

    pub fn owned_by(self, owner: &str) -> Self {
        self.with(|mention| mention.meaning.owner = owner.to_owned())
    }
}

impl Resolver {
    pub fn mention(&mut self, namespace: Namespace, name: &Name) -> Recorded<'_> {
        self.mention_at(namespace, &name.text, name.span)
    }

    pub(super) fn mention_at(&mut self, namespace: Namespace, name: &str, span: Span) -> Recorded<'_> {
        let entry = self.recorder.as_mut().map(|recorder| recorder.mentions.entry(span));
        Recorded(entry.map(|entry| entry.or_insert_with(|| Mention::new(namespace, "", name, span))))
    }

    /// A value or a label, of one kind of part or of any.
    pub(super) fn mention_in(&mut self, kind: Option<KindId>, namespace: Namespace, name: &Name) -> Recorded<'_> {
        self.read_values.extend((namespace == Namespace::Field).then(|| (kind, name.text.clone())));
        let part = kind.filter(|_| self.recorder.is_some()).map(|kind| self.model.kinds[kind].name.clone());
        self.mention(namespace, name).with(|mention| mention.part = part)
    }

    pub(super) fn mention_kind(&mut self, kind: KindId, name: &Name) {
        self.mention(if self.model.kinds[kind].is_form { Namespace::Form } else { Namespace::Symbol }, name);
    }

    /// From now on, a scope's own names are the values of this kind of part.
    pub(super) fn own_values_of(&mut self, kind: Option<KindId>) {
        let Some(recorder) = &mut self.recorder else { return };
        recorder.own.clear();
        let Some(kind) = kind.map(|kind| &self.model.kinds[kind]) else { return };
        for field in &kind.fields {
            let mention = Mention::new(Namespace::Field, "", &field.name, field.span);
            recorder.own.insert(field.name.clone(), Mention { part: Some(kind.name.clone()), ..mention });
        }
    }

    /// Adds a name that has been mentioned to the scope's own.
    pub(super) fn own_also(&mut self, name: &Name) {
        let Some(recorder) = &mut self.recorder else { return };
        recorder.own.extend(recorder.mentions.get(&name.span).map(|mention| (name.text.clone(), mention.clone())));
    }

    /// Declares a parameter, or what `each` or `pick` visits.
    pub(super) fn declare_local(&mut self, name: &Name) {
        if let Some(recorder) = &mut self.recorder {
            recorder.hidden.push(recorder.own.get(&name.text).cloned());
            self.mention(Namespace::Binding, name)
                .owned_by(&format!("{}:{}", name.span.file, name.span.start))
                .declares();
            self.own_also(name);
        }
    }

    /// Ends the scope of the latest local.
    pub(super) fn forget_local(&mut self, name: &Name) {
        let Some(recorder) = &mut self.recorder else { return };
        recorder.own.remove(&name.text);
        recorder.own.extend(recorder.hidden.pop().flatten().map(|hidden| (name.text.clone(), hidden)));
    }

    pub(super) fn mention_own(&mut self, name: &Name) {
        let Some(recorder) = &mut self.recorder else { return };
        if let Some(own) = recorder.own.get(&name.text) {
            recorder.mentions.entry(name.span).or_insert(Mention { span: name.span, declares: false, ..own.clone() });
        }
    }

    /// Declares the name that a scope is about to bind at `level`.
    pub(super) fn declare_bound(&mut self, level: usize, name: &Name) {
        let Some(recorder) = &mut self.recorder else { return };
        recorder.bound.resize(level, Span::default());
        recorder.bound.push(name.span);
        self.mention_bound(level, name).declares();
    }

    pub(super) fn mention_bound(&mut self, level: usize, name: &Name) -> Recorded<'_> {
        match self.recorder.as_ref().and_then(|recorder| recorder.bound.get(level).copied()) {
            Some(at) => self.mention(Namespace::Binding, name).owned_by(&format!("{}:{}", at.file, at.start)),
            None => Recorded(None),
        }
    }

    /// Declares a value of a part, and its labels. One with a default is the slot's.
    pub(super) fn declare_field(&mut self, kind: KindId, field: &ast::Field) {
        if !matches!(field.kind, ast::FieldKind::Default(_)) {
            self.mention_in(Some(kind), Namespace::Field, &field.name).declares();
            self.could_be(&field.name, &[Namespace::Slot]);
        }
        match &field.kind {
            ast::FieldKind::Options(options) => {
                options
                    .iter()
                    .for_each(|(option, _)| _ = self.mention_option(Some(kind), &field.name, option).declares());
            }
            ast::FieldKind::Drawn(value) | ast::FieldKind::Computed(value) | ast::FieldKind::Default(value) => {
                self.declare_results(Some(kind), &field.name, value);
            }
        }
    }

    /// One of the things that `owner` can be, if it is a label.
    pub(super) fn mention_option(&mut self, kind: Option<KindId>, owner: &Name, option: &Literal) -> Recorded<'_> {
        match option {
            Literal::Word(word) if matches!(word.text.as_str(), "true" | "false") => Recorded(None),
            Literal::Word(label) | Literal::Quoted(label) => {
                self.mention_in(kind, Namespace::Label, label).owned_by(&owner.text)
            }
            Literal::Number(_) => Recorded(None),
        }
    }

    /// Declares the labels that the definition of a fact or a value can come to.
    pub(super) fn declare_results(&mut self, kind: Option<KindId>, owner: &Name, value: &Expr) {
        let mut results = Vec::from_iter(self.recorder.as_ref().map(|_| value));
        while let Some(result) = results.pop() {
            match &result.kind {
                ExprKind::If { branches, otherwise } => {
                    results.extend(branches.iter().map(|(_, value)| value).chain([&**otherwise]))
                }
                ExprKind::Match { arms, .. } => results.extend(arms.iter().map(|arm| &arm.value)),
                ExprKind::Label(text) => {
                    let label = Name { text: text.clone(), span: result.span };
                    self.mention_in(kind, Namespace::Label, &label).owned_by(&owner.text).declares();
                }
                _ => {}
            }
        }
    }

    /// The labels in a comparison or a `match` whose operands have been resolved.
    pub(super) fn mention_labels(&mut self, stated: &Expr) {
        match &stated.kind {
            _ if self.recorder.is_none() => {}
            ExprKind::Compare(_, left, right) => {
                let others =
                    if let ExprKind::List(items) = &right.kind { items } else { std::slice::from_ref(&**right) };
                for (subject, label) in others.iter().map(|other| (&**left, other)).chain([(&**right, &**left)]) {
                    if let ExprKind::Label(text) = &label.kind {
                        self.mention_label(subject, &Name { text: text.clone(), span: label.span });
                    }
                }
            }
            ExprKind::Match { subject, arms } => {
                for key in arms.iter().flat_map(|arm| &arm.keys) {
                    if let Literal::Word(label) | Literal::Quoted(label) = key {
                        self.mention_label(subject, label);
                    }
                }
            }
            _ => {}
        }
    }

    /// A label of `subject`. That of a built-in member, such as `j.kind`, names a declaration.
    fn mention_label(&mut self, subject: &Expr, label: &Name) {
        let last = match &subject.kind {
            ExprKind::Name(name) => name,
            ExprKind::Members(_, members) => &members[members.len() - 1],
            _ => return,
        };
        let read = self.recorder.as_ref().and_then(|recorder| recorder.mentions.get(&last.span));
        let (is_declared, part) = (read.is_some(), read.and_then(|read| read.part.clone()));
        let named: &[Namespace] = match last.text.as_str() {
            "name" if part.is_none() => &[Namespace::Form, Namespace::Symbol],
            "kind" | "join" if !is_declared => &[Namespace::Join],
            "pattern" if !is_declared => &[Namespace::Pattern],
            _ => &[],
        };
        if self.accept_among::<KindId>(named, label).is_none() && is_declared {
            self.mention(Namespace::Label, label).owned_by(&last.text).with(|mention| mention.part = part);
        }
    }
}
