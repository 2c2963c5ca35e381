//! `--where`: the samples for which a condition holds.

use super::options::at_least_one;
use super::stream::Indices;
use super::style::{DIM, WARNING, note, paint};
use indicatif::{ProgressBar, ProgressFinish};
use rulesmith_analysis::Workers;
use rulesmith_analysis::figures::{grouped, percent};
use rulesmith_analysis::question::{Condition, Search};
use rulesmith_base::{Error, ErrorKind};
use rulesmith_model::Within;
use rulesmith_runtime::{Run, Sample, Seed};
use std::num::NonZeroU64;
use std::time::Duration;

#[derive(clap::Args, Clone, Default)]
pub(crate) struct WhereOptions {
    /// Only the samples for which this holds, each with its true index; -n then counts matches
    #[arg(long = "where", value_name = "CONDITION", allow_hyphen_values = true)]
    pub condition: Option<String>,
    /// Give up after this many draws in a row without a match [default: 1000000, or fewer if samples are huge]
    #[arg(long, value_name = "N", value_parser = at_least_one)]
    pub most_draws: Option<NonZeroU64>,
}

impl WhereOptions {
    fn patience(&self, condition: &Condition) -> u64 {
        self.most_draws.map_or_else(|| Search::usual_patience(condition), NonZeroU64::get)
    }

    /// The indices of the matches. Finding too few is told on stderr, and finding none is an error.
    pub fn search(
        &self,
        condition: &Condition,
        seed: &Seed,
        indices: Indices,
        threads: usize,
    ) -> Result<Vec<u64>, Error> {
        let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
        let progress = |drawn| {
            if spinner.elapsed() > Duration::from_millis(400) {
                spinner.set_message(format!("searching: {} drawn", grouped(drawn)));
            }
        };
        let search =
            Search { condition, seed, from: indices.from, wanted: indices.count, patience: self.patience(condition) };
        let (matches, drawn) = search.run(Workers { threads, progress: &progress })?;
        drop(spinner);
        conclude(matches.len() as u64, indices.count, drawn, || advice(condition))?;
        Ok(matches)
    }

    /// The same among the next samples of a run.
    pub fn search_run(&self, condition: &Condition, mut run: Run, wanted: u64) -> Result<Vec<u64>, Error> {
        let (first, patience, mut sample) = (run.index(), self.patience(condition), Sample::default());
        let mut matches: Vec<u64> = Vec::new();
        while (matches.len() as u64) < wanted && run.index() - matches.last().map_or(first, |last| last + 1) < patience
        {
            run.next_into(condition.generator(), &mut sample)?;
            matches.extend(condition.holds(&mut sample)?.then_some(sample.index()));
        }
        // The chance in the context is only that of a run's first sample.
        let model = condition.generator().model();
        let carries = model.inputs.iter().any(|input| input.next.is_some())
            || model.onces.iter().any(|once| once.within == Within::Run);
        let help = || match carries {
            true => "it is rare or impossible in this run; `--most-draws` looks further".to_owned(),
            false => advice(condition),
        };
        conclude(matches.len() as u64, wanted, run.index() - first, help).map(|()| matches)
    }
}

/// For a search that found nothing.
fn advice(condition: &Condition) -> String {
    match condition.solved_chance() {
        Some(0.0) => "it can never hold in this context; `--set` or `--culture` chooses another".to_owned(),
        Some(chance) => format!("its chance is {}; `--most-draws` looks further", percent(chance)),
        None => "it is rare or impossible in this context; `--most-draws` looks further".to_owned(),
    }
}

fn conclude(found: u64, wanted: u64, drawn: u64, help: impl FnOnce() -> String) -> Result<(), Error> {
    let [shown, asked, draws] = [found, wanted, drawn].map(grouped);
    if found == wanted {
        note(paint(DIM, format_args!("{shown} matched in {draws} draws")));
    } else if found > 0 {
        note(paint(
            WARNING,
            format_args!("only {shown} of {asked} matched in {draws} draws; `--most-draws` looks further"),
        ));
    } else {
        return Err(Error::new(ErrorKind::Limit, format!("no sample matched in {draws} draws")).with_help(help()));
    }
    Ok(())
}
