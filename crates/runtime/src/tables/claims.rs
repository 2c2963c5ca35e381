//! The context in which an `expect` is judged.

use crate::Context;
use rulesmith_model::{Expectation, Model};

/// `base` gives what the claim's `for` and `with` leave unsaid.
pub fn context_of(model: &Model, claim: &Expectation, base: &Context) -> Context {
    let mut context = base.clone();
    if let Some(culture) = claim.culture.map(|culture| &model.cultures[culture]) {
        context.0.culture = Some(culture.name.clone());
        context.0.phase = claim.phase.filter(|&phase| phase > 0).map(|phase| culture.phases[phase].name.clone());
    }
    claim.settings.iter().fold(context, |context, (name, value)| context.set_text(name, &value.name))
}
