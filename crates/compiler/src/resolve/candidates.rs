//! Code completion: records what the resolver would have accepted in place of a placeholder name (the *blank*).

use super::expr::{Scope, ScopeKind};
use super::functions::FUNCTIONS;
use super::members::REDUCTIONS;
use super::{Mention, Namespace, Resolver};
use rulesmith_model::KindId;
use rulesmith_syntax::syntax::BLANK;
use rulesmith_syntax::syntax::ast::Name;

#[derive(Debug, Default)]
pub struct Candidates {
    /// Any name that is declared in one of these will do. The likeliest comes first.
    pub namespaces: Vec<Namespace>,
    /// So will these, which mean something only here: values, labels, functions.
    pub words: Vec<String>,
    /// And these, which the rule, the part or the drawing around the blank declares.
    pub own: Vec<Mention>,
    /// What the blank itself was taken for.
    pub blank: Option<Mention>,
}

impl Resolver {
    fn candidates_for(&mut self, name: &Name) -> Option<&mut Candidates> {
        self.recorder.as_mut().filter(|_| name.text.contains(BLANK)).map(|recorder| &mut recorder.candidates)
    }

    /// Notes that a name of one of these namespaces could stand where `name` does.
    pub(super) fn could_be(&mut self, name: &Name, namespaces: &[Namespace]) {
        use Namespace::{Form, Join, Rule, Slot, Symbol, Variable};
        // Where one way of writing an item will do, so will the others.
        let besides: &[Namespace] = match namespaces {
            [Symbol, Join] => &[Slot, Rule, Form],
            [Rule, Form] => &[Variable],
            _ => &[],
        };
        self.candidates_for(name).into_iter().for_each(|it| it.namespaces.extend(namespaces.iter().chain(besides)));
    }

    /// Notes that one of these words could stand where `name` does.
    pub(super) fn could_be_one_of<'a>(&mut self, name: &Name, words: impl IntoIterator<Item = &'a str>) {
        if let Some(candidates) = self.candidates_for(name) {
            candidates.words.extend(words.into_iter().map(str::to_owned));
        }
    }

    /// Notes that one of the keys of the rule `owner` could stand where `name` does.
    pub(super) fn could_be_key<'a>(&mut self, name: &Name, owner: &Name, keys: impl Iterator<Item = &'a Name>) {
        if let Some(candidates) = self.candidates_for(name) {
            candidates.own.extend(keys.map(|key| Mention::new(Namespace::Key, &owner.text, &key.text, key.span)));
        }
    }

    /// Notes what else an operand could start with.
    pub(super) fn could_be_operand(&mut self, name: &Name, scope: &Scope) {
        self.could_be_one_of(name, scope.row.as_ref().map(|_| "row"));
        self.could_be_one_of(name, FUNCTIONS.map(|(word, _)| word).into_iter().chain(["true", "false"]));
        self.could_be_one_of(name, scope.sees_scores.then_some("scores"));
        if scope.describes {
            self.could_be(name, &[Namespace::Variable, Namespace::Symbol]);
        }
        match scope.place {
            ScopeKind::Guard => self.could_be(name, &[Namespace::Variable, Namespace::Symbol]),
            ScopeKind::Part => self.could_be(name, &[Namespace::Symbol]),
            ScopeKind::Sample => {
                self.could_be_one_of(name, REDUCTIONS.map(|(word, _)| word).into_iter().chain(["text"]))
            }
        }
    }

    /// Notes the columns of wording that a description could read, of one table or of any.
    pub(super) fn could_be_wording(&mut self, name: &Name, kind: Option<KindId>, scope: &Scope) {
        let Some(recorder) = self.recorder.as_mut().filter(|_| scope.describes && name.text.contains(BLANK)) else {
            return;
        };
        let kinds = self.model.kinds.entries().filter(|&(id, _)| kind.is_none_or(|kind| kind == id));
        let wordings = kinds.flat_map(|(_, kind)| &kind.table).flat_map(|rows| &rows.wordings);
        recorder.candidates.words.extend(wordings.map(|(column, _)| column.clone()));
    }

    /// Notes that one of the scope's own names could stand where `name` does.
    pub(super) fn could_be_local(&mut self, name: &Name, locals: &[&str]) {
        let Some(recorder) = self.recorder.as_mut().filter(|_| name.text.contains(BLANK)) else { return };
        let mut locals = locals.to_vec();
        locals.sort_unstable();
        for local in locals {
            let unknown = || Mention::new(Namespace::Binding, "", local, name.span);
            recorder.candidates.own.push(recorder.own.get(local).cloned().unwrap_or_else(unknown));
        }
        let nearness = |own: &Mention| (own.namespace != Namespace::Measure, own.namespace != Namespace::Field);
        recorder.candidates.own.sort_by_key(nearness);
    }
}
