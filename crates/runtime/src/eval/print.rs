//! Values as text.

use super::Evaluator;
use rulesmith_base::limits;
use rulesmith_model::expr::{Unpacked, Val};
use rulesmith_model::text::Language;

impl Evaluator<'_> {
    /// Appends a value as `<(…)>` prints it: a list with commas between its items, a modifier as its
    /// name. `None` if it has no text. It stops once `out` is past the limit on text.
    pub fn print(&self, value: Val, language: &Language, out: &mut String) -> Option<()> {
        match value.unpack() {
            Unpacked::Number(number) => language.write_number(number, out),
            Unpacked::Truth(truth) => out.push_str(if truth { "true" } else { "false" }),
            Unpacked::List => {
                for (place, &item) in self.items(value).iter().filter(|&&item| item != Val::ABSENT).enumerate() {
                    if out.len() > limits::TEXT_BYTES {
                        break;
                    }
                    out.extend((place > 0).then_some(", "));
                    self.print(item, language, out)?;
                }
            }
            Unpacked::Record => out.push_str(&self.model.kinds[self.heap.record(&self.model.pool, value).0].name),
            _ => out.push_str(self.text_of(value)?),
        }
        Some(())
    }
}
