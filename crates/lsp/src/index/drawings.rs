//! The names in `draw` declarations.

use super::{Walker, drawing_title};
use crate::sort::Sort;
use rulesmith_engine::internal::model::drawing::VERBS;
use rulesmith_syntax::syntax::ast::{self, Stroke};
use rustc_hash::FxHashSet;

/// The drawing that is being read.
pub(super) struct Drawing<'a> {
    pub title: String,
    /// The names that it has set so far.
    pub measures: FxHashSet<&'a str>,
}

impl<'a> Walker<'a> {
    pub fn draw(&mut self, draw: &'a ast::Draw) {
        let (category, name) = (draw.category.as_ref().map_or("", |word| &word.text), &draw.name);
        match category {
            "" => {
                self.uses(self.form_or_symbol(&name.text), name);
                self.part = Some(&name.text);
            }
            "join" => _ = self.uses(Sort::Join, name),
            "pattern" => _ = self.uses(Sort::Pattern, name),
            "motif" => _ = self.declares(Sort::Motif, name),
            _ => {}
        }
        let title = drawing_title(category, &name.text);
        self.drawing = Some(Drawing { title: title.clone(), measures: FxHashSet::default() });
        for stroke in &draw.strokes {
            match stroke {
                Stroke::Setting { name, value } => {
                    self.expr(value);
                    self.declares(Sort::Measure, name).owned_by(&title);
                    self.drawing.iter_mut().for_each(|drawing| _ = drawing.measures.insert(&name.text));
                }
                Stroke::Mark { verb, arguments, condition } => {
                    if VERBS.iter().all(|(word, _)| *word != verb.text) {
                        self.uses(Sort::Motif, verb);
                        let motif = drawing_title("motif", &verb.text);
                        arguments.iter().for_each(|(key, _)| _ = self.uses(Sort::Measure, key).owned_by(&motif));
                    }
                    arguments.iter().map(|(_, value)| value).chain(condition).for_each(|value| self.expr(value));
                }
            }
        }
    }
}
