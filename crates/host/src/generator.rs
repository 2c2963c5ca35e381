//! The requests of a generator.

use crate::failure::Failure;
use crate::object::{Held, locked};
use crate::reply::{Answer, Reply, json, object};
use crate::request::Request;
use rulesmith_library::{Generator, Run, Sample};
use std::sync::Mutex;

/// With a run, a request about a sample is about the run's next one, which only `next` takes.
pub(crate) fn answer(generator: &Generator, run: Option<&Mutex<Run>>, mut request: Request) -> Answer {
    match (request.name(), run) {
        ("next", Some(run)) => next(generator, run, request),
        ("sample", _) => Ok(Reply::Json(sample(generator, run, request)?.to_json())),
        ("text", _) => json(&sample(generator, run, request)?.text()),
        ("describe", _) => {
            let name: String = request.required("name")?;
            json(&generator.describe(&either(generator, run, request)?, &name)?)
        }
        #[cfg(feature = "drawing")]
        ("svg", _) => json(&generator.svg(&either(generator, run, request)?)?),
        #[cfg(feature = "analysis")]
        ("trace", _) => trace(generator, run, request),
        (_, Some(_)) => Err(request.unknown("a generator and a run")),
        ("pack", _) => request.end().and_then(|()| object(Held::Pack(generator.pack().clone()))),
        #[cfg(feature = "completion")]
        ("complete", _) => Ok(Reply::Json(completion(generator, request)?.to_json())),
        #[cfg(feature = "completion")]
        ("freeze", _) => Ok(Reply::Json(completion(generator, request)?.freeze().to_json())),
        #[cfg(feature = "analysis")]
        ("odds", _) => request.end().and_then(|()| json(&generator.odds())),
        #[cfg(feature = "analysis")]
        ("reach", _) => request.end().and_then(|()| json(&generator.reach())),
        _ => Err(request.unknown("a generator")),
    }
}

fn descriptions(request: &mut Request) -> Result<Vec<String>, Failure> {
    Ok(request.optional("describe")?.unwrap_or_default())
}

fn described(generator: &Generator, mut sample: Sample, names: &[String]) -> Result<Sample, Failure> {
    names.iter().try_for_each(|name| sample.add_description(generator, name))?;
    Ok(sample)
}

fn sample(generator: &Generator, run: Option<&Mutex<Run>>, mut request: Request) -> Result<Sample, Failure> {
    let names = descriptions(&mut request)?;
    let sample = match run {
        Some(run) => request.end().map(|()| locked(run).clone())?.next(generator)?,
        None => {
            let (seed, index) = (request.seed()?, request.index()?);
            request.end()?;
            generator.sample(&seed, index)?
        }
    };
    described(generator, sample, &names)
}

fn next(generator: &Generator, run: &Mutex<Run>, mut request: Request) -> Answer {
    let names = descriptions(&mut request)?;
    request.end()?;
    let mut run = locked(run);
    // A step that fails takes itself back, but a description fails after the step.
    let before = (!names.is_empty()).then(|| run.clone());
    let sample = described(generator, run.next(generator)?, &names);
    if let (Err(_), Some(before)) = (&sample, before) {
        *run = before;
    }
    Ok(Reply::Json(sample?.to_json()))
}

#[cfg(feature = "completion")]
fn completion(generator: &Generator, mut request: Request) -> Result<rulesmith_library::Completion, Failure> {
    let (writing, seed, index) = (request.required::<Vec<String>>("writing")?, request.seed()?, request.index()?);
    let names = descriptions(&mut request)?;
    request.end()?;
    let mut completion = generator.complete(writing, &seed, index)?;
    names.iter().try_for_each(|name| completion.add_description(generator, name))?;
    Ok(completion)
}

/// The sample of a completion, if the request has a writing.
fn either(generator: &Generator, run: Option<&Mutex<Run>>, request: Request) -> Result<Sample, Failure> {
    match run.is_none() && request.has("writing") {
        #[cfg(feature = "completion")]
        true => Ok(completion(generator, request)?.sample().clone()),
        #[cfg(not(feature = "completion"))]
        true => Err(crate::request::needs_full_build("completing a writing")),
        false => sample(generator, run, request),
    }
}

#[cfg(feature = "analysis")]
fn trace(generator: &Generator, run: Option<&Mutex<Run>>, mut request: Request) -> Answer {
    let (steps, names) = (request.optional("steps")?, descriptions(&mut request)?);
    let mut trace = match run {
        Some(run) => request.end().map(|()| locked(run).clone())?.trace(generator),
        None => {
            let (seed, index) = (request.seed()?, request.index()?);
            request.end()?;
            generator.trace(&seed, index)
        }
    };
    for name in &names {
        // A sample or a description that fails still has its trace.
        match trace.add_description(generator, name) {
            Err(error) if error.kind() == rulesmith_library::ErrorKind::Usage => return Err(error.into()),
            _ => {}
        }
    }
    trace.truncate(steps.unwrap_or(usize::MAX));
    json(&trace)
}
