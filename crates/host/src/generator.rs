//! The requests of a generator.

use crate::failure::Failure;
use crate::object::Held;
use crate::reply::{Answer, Reply, json, object};
use crate::request::Request;
use rulesmith_engine::{Completion, Generator, Sample};

pub(crate) fn answer(generator: &Generator, request: Request) -> Answer {
    match request.name() {
        "pack" => request.end().and_then(|()| object(Held::Pack(generator.pack().clone()))),
        "sample" => Ok(Reply::Json(sample(generator, request)?.to_json())),
        "text" => json(&sample(generator, request)?.text()),
        "complete" => Ok(Reply::Json(completion(generator, request)?.to_json())),
        "freeze" => Ok(Reply::Json(completion(generator, request)?.freeze().to_json())),
        #[cfg(feature = "drawing")]
        "svg" => json(&generator.svg(&either(generator, request)?)?),
        #[cfg(feature = "analysis")]
        "odds" => request.end().and_then(|()| json(&generator.odds())),
        #[cfg(feature = "analysis")]
        "reach" => request.end().and_then(|()| json(&generator.reach())),
        #[cfg(feature = "analysis")]
        "trace" => trace(generator, request),
        _ => Err(request.unknown("a generator")),
    }
}

fn sample(generator: &Generator, mut request: Request) -> Result<Sample, Failure> {
    let (seed, index) = (request.seed()?, request.index()?);
    request.end()?;
    Ok(generator.sample(&seed, index)?)
}

fn completion(generator: &Generator, mut request: Request) -> Result<Completion, Failure> {
    let (writing, seed, index) = (request.required::<Vec<String>>("writing")?, request.seed()?, request.index()?);
    request.end()?;
    Ok(generator.complete(writing, &seed, index)?)
}

/// The sample of a completion, if the request has a writing.
#[cfg(feature = "drawing")]
fn either(generator: &Generator, request: Request) -> Result<Sample, Failure> {
    if request.has("writing") {
        Ok(completion(generator, request)?.sample().clone())
    } else {
        sample(generator, request)
    }
}

#[cfg(feature = "analysis")]
fn trace(generator: &Generator, mut request: Request) -> Answer {
    let (seed, index, steps) = (request.seed()?, request.index()?, request.optional("steps")?);
    request.end()?;
    let mut trace = generator.trace(&seed, index);
    trace.truncate(steps.unwrap_or(usize::MAX));
    json(&trace)
}
