//! The questions that the page asks. Each is JSON, and names a pack only by its stored name or by a draft. The page's
//! types.js states the shapes of the answers.

mod choice;
mod curve;
mod details;
mod drafting;
mod editing;
mod gallery;
mod inner_start;
mod inspection;
mod odds;
mod outline;
mod subject;
mod tuning;
mod writing;

use crate::problems::{Answer, Refusal};
use crate::workbench::Workbench;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::panic::{AssertUnwindSafe, catch_unwind};

pub struct Reply {
    /// As in HTTP: 200, 422 with a list of problems, or 409 if the draft must be sent again.
    pub status: u16,
    pub json: String,
}

impl From<Answer> for Reply {
    fn from(answer: Answer) -> Reply {
        let (status, value) = match answer {
            Ok(value) => (200, value),
            Err(refusal) => (if refusal.is_forgotten() { 409 } else { 422 }, Value::Array(refusal.0)),
        };
        Reply { status, json: value.to_string() }
    }
}

pub fn answer(bench: &Workbench, route: &str, question: Value) -> Answer {
    catch_unwind(AssertUnwindSafe(|| dispatch(bench, route, question)))
        .unwrap_or_else(|_| Err(Refusal::bug("it panicked")))
}

fn dispatch(bench: &Workbench, route: &str, question: Value) -> Answer {
    match route {
        "pack" => outline::pack(bench, read(question)?),
        "warnings" => outline::warnings(bench, read(question)?),
        "dials" => outline::dials(bench, read(question)?),
        "gallery" => gallery::gallery(bench, read(question)?),
        "odds" => odds::odds(bench, read(question)?),
        "curve" => curve::curve(bench, read(question)?),
        "midway" => inner_start::midway(bench, read(question)?),
        "sample" => inspection::sample(bench, read(question)?),
        "complete" => writing::complete(bench, read(question)?),
        "page" => writing::page(bench, read(question)?),
        "draft" => drafting::draft(bench, read(question)?),
        "bundle" => drafting::bundle(bench, read(question)?),
        "marks" => editing::marks(bench, read(question)?),
        "suggest" => editing::suggest(bench, read(question)?),
        "hover" => editing::hover(bench, read(question)?),
        "format" => editing::format(bench, read(question)?),
        "separator" => editing::separator(read(question)?),
        "chance" => tuning::chance(bench, read(question)?),
        "reweigh" => tuning::reweigh(bench, read(question)?),
        "lean" => tuning::lean(bench, read(question)?),
        "tune" => tuning::tune(bench, read(question)?),
        _ => Err(Refusal::new("there is no such question", "reload the page")),
    }
}

fn read<Q: DeserializeOwned>(question: Value) -> Result<Q, Refusal> {
    Q::deserialize(question).map_err(|cause| Refusal::new(format!("the question is wrong: {cause}"), "reload the page"))
}
