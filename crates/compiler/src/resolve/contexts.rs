//! Resolves what makes up a context: inputs and cultures.

use super::declared::Declared;
use super::{Namespace, Resolver};
use rulesmith_model::{Culture, Leanings, Phase};
use rulesmith_syntax::syntax::ast;
use rustc_hash::FxHashMap;

impl Resolver {
    pub(super) fn contexts(&mut self, declared: &Declared) {
        self.model.inputs = declared.inputs.iter().map(|input| self.input(input)).collect();
        self.model.cultures = declared.cultures.iter().map(|culture| self.culture(culture)).collect();
    }

    fn culture(&mut self, culture: &ast::Culture) -> Culture {
        let names: Vec<&ast::Name> = culture.phases.iter().map(|phase| &phase.name).collect();
        self.distinct("phase", names.iter().copied());
        let known: Vec<&str> = names.iter().map(|name| name.text.as_str()).collect();
        let places: FxHashMap<&str, usize> = known.iter().copied().zip(0..).collect();
        let mut phases = Vec::new();
        for phase in &culture.phases {
            self.mention(Namespace::Phase, &phase.name).owned_by(&culture.name.text).declares();
            let extends = phase.extends.as_ref().and_then(|parent| {
                self.mention(Namespace::Phase, parent).owned_by(&culture.name.text);
                let place = places.get(parent.text.as_str()).copied();
                place.or_else(|| self.phase_among(&known, &culture.name.text, parent))
            });
            let leanings = self.leanings(&phase.leanings);
            phases.push(Phase { name: phase.name.text.clone(), span: phase.name.span, extends, leanings });
        }
        let reported = self.diagnostics.len();
        let reads = phases.iter().enumerate().filter_map(|(place, phase)| Some((place, phase.extends?))).collect();
        self.ordered("phase", &names, reads);
        if self.diagnostics.len() > reported {
            phases.iter_mut().for_each(|phase| phase.extends = None);
        }
        Culture {
            name: culture.name.text.clone(),
            span: culture.name.span,
            leanings: self.leanings(&culture.leanings),
            phases,
        }
    }

    pub(super) fn phase_among(&mut self, known: &[&str], culture: &str, name: &ast::Name) -> Option<usize> {
        self.mention(Namespace::Phase, name).owned_by(culture);
        let found = known.iter().position(|phase| *phase == name.text);
        if found.is_none() {
            self.not_among(
                "undefined-name",
                format!("`{culture}` has no phase named `{}`", name.text),
                name,
                "phases",
                known,
            );
        }
        found
    }

    fn leanings(&mut self, stated: &ast::Leanings) -> Leanings {
        self.distinct("affinity", stated.affinities.iter().map(|amount| &amount.name));
        self.distinct("attribute", stated.attributes.iter().map(|amount| &amount.name));
        let mut leanings = Leanings::default();
        for amount in &stated.affinities {
            leanings.affinities.extend(self.lookup(Namespace::Tag, &amount.name).map(|tag| (tag, amount.value.value)));
        }
        for amount in &stated.attributes {
            let value = self.fraction("an attribute", amount.value);
            leanings
                .attributes
                .extend(self.lookup(Namespace::Attribute, &amount.name).map(|attribute| (attribute, value)));
        }
        leanings
    }
}
