//! What fits in the body of a `draw` declaration.

use super::expected::names;
use super::{Place, Reader};
use rulesmith_engine::internal::model::drawing::{GIVEN, VERBS};
use rulesmith_engine::internal::resolve::Namespace::{Fact, Field, Input, Measure, Motif};
use rulesmith_engine::internal::resolve::drawing_title;

impl Reader<'_> {
    /// A verb or a motif, and after it the keys that it takes.
    pub(super) fn in_stroke(&self, entry: &[&str]) -> Place {
        let Some(&first) = entry.first() else { return names(&[Motif]).or(&VERBS.map(|(word, _)| word)) };
        match VERBS.iter().find(|(word, _)| *word == first) {
            Some((_, verb)) => Place::default().or(&verb.keys().iter().map(|(key, _)| *key).collect::<Vec<_>>()),
            None => names(&[Measure]).of(&drawing_title("motif", first)),
        }
    }

    /// What a name before an `=` declares, if the declaration is a drawing.
    pub fn new_measure(&self) -> Option<Place> {
        (self.keyword() == "draw").then(|| Place { declares: Some(Measure), part: None, ..self.drawn_values() })
    }

    pub(super) fn drawn_values(&self) -> Place {
        let place = match (self.own_part(), &self.tokens[..]) {
            (Some(part), _) => names(&[Measure, Field, Fact, Input]).of(&drawing_title("", part)).in_part(Some(part)),
            (None, [_, category, name, ..]) => names(&[Measure, Fact, Input]).of(&drawing_title(category, name)),
            (None, _) => Place::default(),
        };
        place.or(&GIVEN.map(|(name, _)| name))
    }
}
