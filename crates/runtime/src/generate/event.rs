//! The events that a watcher (a callback for traces and analyses) receives while a sample is drawn.

use super::Rejection;
use rulesmith_base::source::Span;
use rulesmith_model::{AltId, PatternId, RuleId};

/// `depth` is the number of expansions that are open around the event.
#[derive(Clone, Copy, Debug)]
pub enum Event {
    /// A rule, brackets, a table or a drawn value picked this alternative, which stands for its twins too.
    /// `chance` is theirs together, among those open at that moment.
    Picked { alternative: AltId, chance: f64, depth: usize },
    /// A `*`, `+` or `{ }` chose how often to repeat. Its iterations follow.
    Repeated { span: Span, count: u32, chance: f64, depth: usize },
    /// A repetition stops after `count` iterations, since the next was shut.
    Stopped { span: Span, count: u32, reason: Rejection, depth: usize },
    /// This alternative was picked and then shut. The events within it are never shown.
    Shut { alternative: AltId, reason: Rejection, depth: usize },
    /// A translated rule was shut, and its original follows. `gap` is a place among the machine's gaps.
    GaveWay { original: RuleId, gap: Option<usize>, depth: usize },
    /// This place among the causes explains the `Stopped` or `Rejected` that follows. Shown only if causes are asked for.
    Caused(usize),
    /// `span` is the item with `as`, whose one expansion follows; `None` for an accumulation.
    Arranged { span: Option<Span>, pattern: PatternId, count: u32, chance: f64, depth: usize },
    /// The part with this id is made. Picks for its values came just before.
    Made { part: usize, depth: usize },
    /// The attempt is rejected, which voids all its events.
    Rejected(Rejection),
}
