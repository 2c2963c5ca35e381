//! Samples in short, beside what they were before the last save.

use super::drawn::{Drawn, Subject, failed};
use super::question::{Choice, check_seed};
use crate::caps::{self, cut};
use crate::problems::Answer;
use crate::problems::Refusal;
use crate::studio::Studio;
use crate::version::{items, parsed, text};
use serde::Deserialize;
use serde_json::{Value, json};
use std::time::Instant;

const NEEDS_MORE: &str =
    "this rule needs what another makes first, so choose a start above it, or give the text under Remembered text";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Question {
    context: Choice,
    seed: String,
    from: u64,
    count: u64,
    /// The description that the cards carry.
    caption: Option<String>,
}

pub(super) fn gallery(studio: &Studio, question: Question) -> Answer {
    let Question { context, seed, from, count, .. } = &question;
    let Some(end) = from.checked_add(*count).filter(|_| *count <= caps::SAMPLES) else {
        let message = format!("a gallery holds at most {} samples, with indices below {}", caps::SAMPLES, u64::MAX);
        return Err(Refusal::new(message, "`rulesmith generate -n N` draws any number"));
    };
    check_seed(seed)?;
    let version = context.version(studio)?;
    let mut subject = Subject::first(&version, context, seed)?;
    let mut previous = version.previous.as_deref().and_then(|old| Subject::first(old, context, seed).ok());
    let (began, mut tier, mut cards) = (Instant::now(), None, Vec::new());
    for index in *from..end {
        if began.elapsed() > caps::GALLERY_TIME {
            cards.push(failed(index, "Not drawn: the samples before it took too long. Open it to draw it alone."));
            continue;
        }
        let mut now = question.card(&mut subject, index, &mut tier);
        let before = previous.as_mut().map(|previous| question.card(previous, index, &mut None));
        now["before"] = before.filter(|before| before["digest"] != now["digest"]).into();
        cards.push(now);
    }
    Ok(json!({ "revision": version.revision, "tier": tier, "cards": cards }))
}

impl Question {
    fn card(&self, subject: &mut Subject, index: u64, tier: &mut Option<String>) -> Value {
        let mut draw = || {
            subject.go_to(index)?;
            let known = items(&subject.version.outline()?["descriptions"]).iter();
            let wanted = Vec::from_iter(known.filter(|name| name.as_str() == self.caption.as_deref()).cloned());
            let json = subject.draw(&wanted)?;
            let drawn: Drawn = parsed(&json)?;
            let mut card = subject.card(&drawn, caps::CARD_CHARACTERS)?;
            card["caption"] = drawn.texts.values().next().map(|own| cut(text(own), caps::CARD_CHARACTERS)).into();
            *tier = drawn.tier;
            Ok(card)
        };
        draw().unwrap_or_else(|mut refusal: Refusal| {
            // The rules may be sound, and lack only what the declared start does before it comes here.
            if self.context.start.is_some() && refusal.0[0]["code"] == "recall-before-remember" {
                refusal.0[0]["help"] = NEEDS_MORE.into();
            }
            failed(index, &refusal.summary())
        })
    }
}
