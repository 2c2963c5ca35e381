//! How many attempts are rejected, and why.

use super::round::Round;
use rulesmith_runtime::Sample;
use rulesmith_runtime::generate::{Event, Rejection};
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

const SAMPLES: u64 = 1000;

#[derive(serde::Serialize)]
pub(super) struct Rejections {
    pub attempts: u64,
    pub share: f64,
    /// The commonest first.
    pub reasons: Vec<Reason>,
}

#[derive(serde::Serialize)]
pub(super) struct Reason {
    pub reason: String,
    /// Of all attempts.
    pub share: f64,
}

impl Rejections {
    /// Draws more samples than are shown, as those are too few to judge by, but stops early
    /// rather than keep the designer waiting for longer than `allowance`.
    pub fn measure(round: &Round, allowance: Duration) -> Rejections {
        let (started, mut sample) = (Instant::now(), Sample::default());
        let (mut attempts, mut counts) = (0, BTreeMap::new());
        for index in 0..SAMPLES {
            let mut count = |event| {
                if let Event::Rejected(rejection) = event {
                    *counts.entry(rejection).or_insert(0) += 1;
                    attempts += 1;
                }
            };
            let is_kept = round.generator.sample_watched(round.seed, index, &mut sample, &mut count).is_ok();
            attempts += u64::from(is_kept);
            if started.elapsed() > allowance {
                break;
            }
        }
        let share = |count: u64| count as f64 / attempts.max(1) as f64;
        let reason = |(rejection, count): (&Rejection, &u64)| Reason {
            reason: rejection.reason(round.generator.model()),
            share: share(*count),
        };
        let mut reasons: Vec<Reason> = counts.iter().map(reason).collect();
        reasons.sort_by(|a, b| b.share.total_cmp(&a.share));
        Rejections { attempts, share: share(counts.values().sum()), reasons }
    }
}
