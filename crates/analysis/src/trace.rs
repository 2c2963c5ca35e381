//! Traces: the record of every choice that made one sample.

use super::{Line, Listed, written};
use rulesmith_base::{Error, ErrorKind};
use rulesmith_model::{Model, Role};
use rulesmith_runtime::generate::{Event, Rejection, Watcher};
use rulesmith_runtime::run::Run;
use rulesmith_runtime::{Generator, Pack, Sample, Seed};
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};
use std::fmt;

/// How many steps are kept of an attempt that went past a limit: enough to show the runaway recursion.
const RUNAWAY_STEPS: usize = 200;

/// One sample, with every choice that made it and the reason for each attempt that was rejected.
///
/// It serialises to the `trace` of `rulesmith generate --trace --format jsonl`.
pub struct Trace {
    pub(crate) pack: Pack,
    sample: Result<Sample, Error>,
    /// Those of the last attempt.
    events: Vec<Event>,
    rejections: Vec<Rejection>,
    /// The place of each description that was added, with its own events.
    descriptions: Vec<(usize, Vec<Event>)>,
}

/// One thing that happened, inside `depth` expansions.
#[derive(Debug, Serialize)]
pub struct Step<'a> {
    pub depth: usize,
    #[serde(flatten)]
    pub what: What<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chance: Option<f64>,
    #[serde(flatten)]
    pub line: Option<Line<'a>>,
}

impl Step<'_> {
    /// Whether it is only brackets that group items, which a reader has no need of.
    pub fn is_grouping(&self) -> bool {
        matches!(self.what, What::Pick { brackets: true, .. }) && self.chance.is_none_or(|chance| chance >= 1.0)
    }
}

#[derive(Debug, Serialize)]
#[serde(tag = "step", rename_all = "lowercase")]
pub enum What<'a> {
    /// `rule` is named as in messages. Brackets go by the rule that they are in.
    Pick {
        rule: String,
        alternative: &'a str,
        brackets: bool,
        /// The brackets as they are written.
        #[serde(skip_serializing_if = "Option::is_none")]
        among: Option<&'a str>,
    },
    /// The row, or a drawn value, of the part before it.
    Value {
        name: &'a str,
        value: &'a str,
    },
    Repeat {
        item: &'a str,
        count: u32,
    },
    /// A repetition ends after this many, since the next iteration was shut.
    Stop {
        item: &'a str,
        count: u32,
        reason: String,
    },
    /// An alternative was picked, couldn't be finished, and was taken back.
    Shut {
        rule: String,
        alternative: &'a str,
        reason: String,
    },
    /// With no item, forms of one group fell into the pattern.
    Arrange {
        item: Option<&'a str>,
        pattern: &'a str,
        count: u32,
    },
    /// The steps under it are those of this description.
    Describe {
        name: &'a str,
    },
    /// The translation of this rule was shut, so the steps under it are in the pack's own language.
    #[serde(rename = "give-way")]
    GiveWay {
        rule: String,
    },
    Part {
        id: usize,
        name: Option<&'a str>,
    },
}

#[derive(Debug, Serialize)]
pub struct Rejected<'a> {
    /// From 1.
    pub attempt: usize,
    pub reason: String,
    #[serde(flatten)]
    pub line: Line<'a>,
}

/// Draws the same sample as [`Generator::sample`], and notes how. A sample that fails has a
/// trace too.
pub fn trace(generator: &Generator, seed: &Seed, index: u64) -> Trace {
    traced(generator, |sample, watcher| generator.sample_watched(seed, index, sample, watcher))
}

fn traced(generator: &Generator, draw: impl FnOnce(&mut Sample, Watcher) -> Result<(), Error>) -> Trace {
    let (mut sample, mut events, mut rejections) = (Sample::default(), Vec::new(), Vec::new());
    let mut is_void = false;
    let drawn = draw(&mut sample, &mut |event| {
        if std::mem::take(&mut is_void) {
            events.clear();
        }
        if let Event::Rejected(rejection) = event {
            rejections.push(rejection);
            is_void = true;
        } else {
            events.push(event);
        }
    });
    if drawn.as_ref().is_err_and(|error| error.kind() == ErrorKind::Limit) {
        events.truncate(RUNAWAY_STEPS);
        events.shrink_to_fit();
    }
    put_parts_first(generator.model(), &mut events);
    Trace {
        pack: generator.pack().clone(),
        sample: drawn.map(|()| sample),
        events,
        rejections,
        descriptions: Vec::new(),
    }
}

/// Takes the same step as [`Run::next`], and notes how.
pub fn trace_step(run: &mut Run, generator: &Generator) -> Trace {
    traced(generator, |sample, watcher| run.next_watched(generator, sample, watcher))
}

/// A part is made after its row and values are drawn, but reads better above them. They go in source
/// order, unless some are text, whose picks must stay under their value.
fn put_parts_first(model: &Model, events: &mut [Event]) {
    let role = |event: &Event| match *event {
        Event::Picked { alternative, .. } => Some(model.rules[model.alternatives[alternative].rule].role),
        _ => None,
    };
    let is_value = |event: &Event| matches!(role(event), Some(Role::Options(..) | Role::Rows(_) | Role::Text(..)));
    for stretch in events.split_inclusive_mut(|event| matches!(event, Event::Made { .. })) {
        let Some(first) = stretch.iter().position(is_value) else { continue };
        let part = &mut stretch[first..];
        for event in &mut *part {
            if let Event::Picked { depth, .. }
            | Event::Repeated { depth, .. }
            | Event::Arranged { depth, .. }
            | Event::Stopped { depth, .. }
            | Event::Shut { depth, .. } = event
            {
                *depth += 1;
            }
        }
        part.rotate_right(usize::from(matches!(part.last(), Some(Event::Made { .. }))));
        if !part.iter().any(|event| matches!(role(event), Some(Role::Text(..)))) {
            part.sort_by_key(|event| if let Some(Role::Options(_, field)) = role(event) { Some(field) } else { None });
        }
    }
}

impl Trace {
    /// The sample.
    pub fn sample(&self) -> Result<&Sample, Error> {
        self.sample.as_ref().map_err(Error::clone)
    }

    /// Keeps only the first steps, as a large sample has millions.
    pub fn truncate(&mut self, steps: usize) {
        self.events.truncate(steps);
        let mut left = steps - self.events.len();
        self.descriptions.retain_mut(|(_, events)| {
            let Some(room) = left.checked_sub(1) else { return false };
            events.truncate(room);
            left = room - events.len();
            true
        });
    }

    /// Adds a description to the sample, and its steps to the trace. One that fails has steps too.
    pub fn add_description(&mut self, generator: &Generator, name: &str) -> Result<(), Error> {
        let description = generator.description_named(name)?;
        let sample = self.sample.as_mut().map_err(|error| error.clone())?;
        let written = sample.add_description(generator, name);
        let failure = written.as_ref().err().map(Error::kind);
        if failure != Some(ErrorKind::Usage) && self.descriptions.iter().all(|&(known, _)| known != description) {
            let (most, mut events) =
                (if failure == Some(ErrorKind::Limit) { RUNAWAY_STEPS } else { usize::MAX }, Vec::new());
            generator.describe_watched(sample, description, generator.setting().edition, &mut |event| {
                events.extend((events.len() < most).then_some(event));
            })?;
            self.descriptions.push((description, events));
        }
        written
    }

    fn step(&self, event: Event) -> Option<Step<'_>> {
        let (model, sources) = (self.pack.model(), self.pack.sources());
        let (what, span, chance, depth) = match event {
            Event::Picked { alternative: id, chance, depth } => {
                let (rule, alternative) = (model.alternatives[id].rule, written(model, sources, id));
                let what = match model.rules[rule].role {
                    Role::Rows(_) => What::Value { name: "row", value: alternative },
                    Role::Options(kind, field) | Role::Text(kind, field) => {
                        What::Value { name: &model.kinds[kind].fields[field].name, value: alternative }
                    }
                    role => {
                        let among = matches!(role, Role::Inline(_)).then(|| sources.text(model.rules[rule].span));
                        What::Pick { rule: model.rule_title(rule), alternative, brackets: among.is_some(), among }
                    }
                };

                (what, Some(model.alternatives[id].span), Some(chance.min(1.0)), depth)
            }
            Event::Repeated { span, count, chance, depth } => {
                (What::Repeat { item: sources.text(span), count }, Some(span), Some(chance), depth)
            }
            Event::Stopped { span, count, reason, depth } => {
                (What::Stop { item: sources.text(span), count, reason: reason.reason(model) }, Some(span), None, depth)
            }
            Event::Shut { alternative: id, reason, depth } => {
                let (rule, alternative) = (model.rule_title(model.alternatives[id].rule), written(model, sources, id));
                (
                    What::Shut { rule, alternative, reason: reason.reason(model) },
                    Some(model.alternatives[id].span),
                    None,
                    depth,
                )
            }
            Event::Arranged { span, pattern, count, chance, depth } => {
                let (item, pattern) = (span.map(|span| sources.text(span)), &model.patterns[pattern]);
                (
                    What::Arrange { item, pattern: &pattern.name, count },
                    span.or(Some(pattern.span)),
                    Some(chance),
                    depth,
                )
            }
            Event::Made { part: id, depth } => {
                let kind = self.sample.as_ref().ok().map(|sample| &model.kinds[sample.body.parts[id].kind]);
                (What::Part { id, name: kind.map(|kind| kind.name.as_str()) }, kind.map(|kind| kind.span), None, depth)
            }
            Event::GaveWay { original, depth, .. } => {
                (What::GiveWay { rule: model.rule_title(original) }, Some(model.rules[original].span), None, depth)
            }
            Event::Rejected(_) | Event::Caused(_) => return None,
        };
        Some(Step { depth, what, chance, line: span.map(|span| Line::of(sources, span)) })
    }
}

impl Trace {
    /// In the order in which they happened, but with each part before its values.
    pub fn steps(&self) -> impl Iterator<Item = Step<'_>> {
        let described = self.descriptions.iter().flat_map(move |(description, events)| {
            let named = &self.pack.model().descriptions.names[*description];
            let line = Some(Line::of(self.pack.sources(), named.span));
            let heading = Step { depth: 0, what: What::Describe { name: &named.name }, chance: None, line };
            let steps = events.iter().filter_map(move |&event| self.step(event));
            std::iter::once(heading).chain(steps.map(|step| Step { depth: step.depth + 1, ..step }))
        });
        self.events.iter().filter_map(|&event| self.step(event)).chain(described)
    }

    pub fn rejected(&self) -> impl Iterator<Item = Rejected<'_>> {
        let (model, sources) = (self.pack.model(), self.pack.sources());
        (1..).zip(&self.rejections).map(|(attempt, rejection)| Rejected {
            attempt,
            reason: rejection.reason(model),
            line: Line::of(sources, rejection.span(model)),
        })
    }

    pub fn pack(&self) -> &Pack {
        &self.pack
    }
}

impl Serialize for Trace {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut trace = serializer.serialize_struct("Trace", 2)?;
        trace.serialize_field("rejected", &Listed(|| self.rejected()))?;
        trace.serialize_field("steps", &Listed(|| self.steps()))?;
        trace.end()
    }
}

impl fmt::Debug for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trace")
            .field("sample", &self.sample)
            .field("rejections", &self.rejections.len())
            .finish_non_exhaustive()
    }
}
