//! Samples in short, beside what they were before the last change.

use super::choice::{Choice, check_seed};
use super::subject::{Subject, failed};
use crate::caps::{self, cut};
use crate::problems::{Answer, Refusal};
use crate::version::Version;
use crate::workbench::Workbench;
use rulesmith_runtime::Seed;
use serde::Deserialize;
use serde_json::{Value, json};

const NEEDS_MORE: &str = "this rule needs what another makes first, so choose a start above it";
const GIVE_TEXT: &str = ", or give the text under Remembered text";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Question {
    context: Choice,
    seed: String,
    from: u64,
    count: u64,
    /// The description that the cards carry.
    caption: Option<String>,
    /// Only samples that meet it are shown, and `from` counts those.
    condition: Option<String>,
}

pub(super) fn gallery(bench: &Workbench, question: Question) -> Answer {
    let Question { context, seed, from, count, .. } = &question;
    let Some(end) = from.checked_add(*count).filter(|_| *count <= caps::SAMPLES) else {
        let message = format!("a gallery holds at most {} samples, with indices below {}", caps::SAMPLES, u64::MAX);
        return Err(Refusal::new(message, "`rulesmith generate -n N` draws any number"));
    };
    check_seed(seed)?;
    let version = context.version(bench)?;
    let mut subject = Subject::first(&version, context, seed)?;
    // What is wrong with a condition comes with its chance, and meanwhile the gallery isn't narrowed.
    let search = question.condition.as_ref().and_then(|condition| question.search(bench, &version, condition).ok());
    let (indices, searched) = search.unzip();
    let indices = indices.unwrap_or_else(|| (*from..end).collect());
    let (is_late, mut cards) = (bench.timer(), Vec::new());
    for &index in &indices {
        if is_late() {
            cards.push(failed(index, "Not drawn: the samples before it took too long. Open it to draw it alone."));
            continue;
        }
        cards.push(question.card(&mut subject, index, &is_late));
    }
    // The marks come second, so that slow rules which have been mended don't use up the time of the new ones.
    if let Some(mut previous) = version.previous.as_deref().and_then(|old| Subject::first(old, context, seed).ok()) {
        for (now, &index) in cards.iter_mut().zip(&indices).take_while(|_| !is_late()) {
            let before = question.card(&mut previous, index, &is_late);
            now["before"] = (before["digest"] != now["digest"]).then_some(before).into();
        }
    }
    let tier = cards.iter().find_map(|card| card["tier"].as_str());
    Ok(json!({ "revision": version.revision, "tier": tier, "cards": cards, "searched": searched }))
}

impl Question {
    /// The indices of this page of matches, and how many samples were looked at.
    fn search(&self, bench: &Workbench, version: &Version, condition: &str) -> Result<(Vec<u64>, u64), Refusal> {
        let generator = self.context.generator(version)?;
        let condition = rulesmith_analysis::question::Condition::new(&generator, condition)?;
        let verdicts = rulesmith_editor::matches(condition, Seed::new(&self.seed), self.context.run);
        let (is_late, mut found, mut searched) = (bench.timer(), Vec::new(), 0);
        for verdict in verdicts.take(caps::SEARCHED) {
            found.extend(verdict?.then_some(searched));
            searched += 1;
            if found.len() as u64 >= self.from + self.count || is_late() {
                break;
            }
        }
        Ok((found.split_off(self.from.min(found.len() as u64) as usize), searched))
    }

    fn card(&self, subject: &mut Subject, index: u64, is_late: &dyn Fn() -> bool) -> Value {
        if let Err(refusal) = subject.go_to(index, is_late) {
            return self.failure(index, refusal);
        }
        let key = json!([self.context.to_json(), self.context.run, self.seed, index, self.caption]).to_string();
        let draw = || {
            let mut sample = subject.sample()?;
            let caption = self.caption.as_ref().filter(|name| subject.version.outline().descriptions.contains(name));
            if let Some(Err(error)) = caption.map(|name| sample.add_description(&subject.generator, name)) {
                // A description is written for a whole sample, and may be shut in one from another start.
                let is_shut = error.diagnostics().first().is_some_and(|report| report.code() == "shut-description");
                if !is_shut || self.context.start.is_none() {
                    return Err(error.into());
                }
            }
            let mut card = subject.card(&sample, caps::CARD_CHARACTERS)?;
            card["caption"] = sample.descriptions().next().map(|(_, own)| cut(own, caps::CARD_CHARACTERS)).into();
            card["tier"] = sample.tier().into();
            Ok(card)
        };
        subject.version.card(key, || draw().unwrap_or_else(|refusal| self.failure(index, refusal)))
    }

    fn failure(&self, index: u64, mut refusal: Refusal) -> Value {
        // The rules may be sound, and lack only what the declared start does before it comes here.
        let problem = &mut refusal.0[0];
        let lacks_more = problem["code"] == "recall-before-remember" || problem["subcode"] == "guards-shut";
        if self.context.start.is_some() && lacks_more {
            let is_text = problem["subcode"] == "unremembered";
            problem["help"] = format!("{NEEDS_MORE}{}", if is_text { GIVE_TEXT } else { "" }).into();
        }
        failed(index, &refusal.summary())
    }
}
