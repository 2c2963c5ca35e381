//! The requests that put a condition to a generator.

use crate::latest::Latest;
use crate::reply::{Answer, Reply, json};
use crate::request::Request;
use rulesmith_library::Generator;

const DRAWS: u64 = 1_000_000;

pub(crate) fn find(generator: &Generator, latest: &Latest, mut request: Request) -> Answer {
    let (text, seed, first) = (request.required("where")?, request.seed()?, request.index()?);
    let (draws, names) = (request.optional("draws")?.unwrap_or(DRAWS), request.optional::<Vec<String>>("describe")?);
    request.end()?;
    let Some(mut sample) = latest.condition(generator, text)?.find(&seed, first..first.saturating_add(draws))? else {
        return json(&());
    };
    names.iter().flatten().try_for_each(|name| sample.add_description(generator, name))?;
    Ok(Reply::Json(sample.to_json()))
}

#[cfg(feature = "analysis")]
pub(crate) fn chance(generator: &Generator, latest: &Latest, mut request: Request) -> Answer {
    let text = request.required("condition")?;
    request.end()?;
    json(&latest.condition(generator, text)?.chance()?)
}
