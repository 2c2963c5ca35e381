//! Samples in short.

use super::Answer;
use super::caps::{self, cut};
use super::question::{self, Choice};
use crate::Studio;
use rulesmith_engine::internal::draw;
use rulesmith_engine::internal::error::ErrorExt;
use rulesmith_engine::internal::generate::GeneratorExt;
use rulesmith_engine::internal::sample::SampleJsonExt;
use rulesmith_engine::{Error, Generator, Sample};
use serde::Deserialize;
use serde_json::{Value, json};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Instant;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Question {
    context: Choice,
    seed: String,
    from: u64,
    count: u64,
}

pub(super) fn gallery(studio: &Studio, Question { context, seed, from, count }: Question) -> Answer {
    let Some(end) = from.checked_add(count).filter(|_| count <= caps::SAMPLES) else {
        let message = format!("a gallery holds at most {} samples, with indices below {}", caps::SAMPLES, u64::MAX);
        return Err(Error::usage(message).with_help("`rulesmith generate -n N` draws any number"));
    };
    let (version, seed) = (context.version(studio)?, question::seed(&seed)?);
    let generator = version.pack.generator(&context.context())?;
    let (began, mut sample, mut cards) = (Instant::now(), Sample::default(), Vec::new());
    for index in from..end {
        if began.elapsed() > caps::GALLERY_TIME {
            cards.push(failed(index, "Not drawn: the samples before it took too long. Open it to draw it alone."));
            continue;
        }
        let drawn = generator.sample_into(&seed, index, &mut sample);
        cards.push(
            drawn
                .and_then(|()| card(&generator, &sample, caps::CARD_CHARACTERS))
                .unwrap_or_else(|error| failed(index, &error.to_string())),
        );
    }
    let tier = generator.model().tier(generator.lowered().setting.tier).map(|tier| &tier.name);
    Ok(json!({ "revision": version.revision, "tier": tier, "cards": cards }))
}

pub(super) fn failed(index: u64, problem: &str) -> Value {
    json!({ "index": index, "digest": digest(problem), "problem": cut(problem, caps::CARD_CHARACTERS) })
}

/// A sample's drawing, if its pack says how to draw or it has joins to show. Words read better
/// as the page's own text.
pub(super) fn card(generator: &Generator, sample: &Sample, characters: usize) -> Result<Value, Error> {
    let is_drawn = !generator.model().drawings.is_empty() || (sample.text().is_empty() && sample.joins().len() > 0);
    let svg = is_drawn.then(|| draw::plate(generator, sample)).transpose()?;
    let mut content = Vec::new();
    sample.write_content(&mut content);
    let mut card = json!({ "index": sample.index(), "digest": digest((content, &svg)) });
    match svg.filter(|svg| svg.len() <= caps::SVG_BYTES) {
        Some(svg) => card["svg"] = svg.into(),
        None if !sample.text().is_empty() || sample.parts().len() == 0 => {
            card["text"] = cut(sample.text(), characters).into()
        }
        None => {
            let mut names = sample.parts().filter(|part| part.consumer().is_none()).map(|part| part.name().to_owned());
            let shown: Vec<String> = names.by_ref().take(caps::ROWS).collect();
            let rest = Some(names.count()).filter(|&rest| rest > 0).map(|rest| format!("and {rest} more"));
            card["names"] = shown.into_iter().chain(rest).collect();
        }
    }
    Ok(card)
}

/// Differs when the sample does, even in a part that its card doesn't show.
fn digest(content: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    content.hash(&mut hasher);
    format!("{:x}", hasher.finish())
}
