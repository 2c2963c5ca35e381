//! A generator's latest condition, which is kept because compiling one costs as much as loading the pack.

use rulesmith_library::{Condition, Error, Generator};
use std::sync::{Mutex, PoisonError};

#[derive(Default)]
pub(crate) struct Latest(Mutex<Option<(String, Condition)>>);

impl Latest {
    pub fn condition(&self, generator: &Generator, text: String) -> Result<Condition, Error> {
        let kept = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, condition)) = kept().as_ref().filter(|(known, _)| *known == text) {
            return Ok(condition.clone());
        }
        let condition = generator.condition(&text)?;
        *kept() = Some((text, condition.clone()));
        Ok(condition)
    }
}
