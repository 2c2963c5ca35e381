//! A survey as CSV: one figure a row, each with its 95% interval.

use super::words;
use crate::cli::contexts::Case;
use crate::cli::output::table::{inert, record};
use rulesmith_analysis::stats::{Mean, Share, Z_95};
use rulesmith_analysis::survey::SurveyReport;

/// The output, and the context that begins each row if there are several.
struct Rows<'a>(&'a mut Vec<u8>, Option<String>);

impl Rows<'_> {
    /// `figure` is the estimate and the ends of its interval. `counts` are the hits and the trials.
    fn add(&mut self, names: [&str; 4], figure: [Option<f64>; 3], counts: [Option<u64>; 2]) {
        let figure = figure.map(|number| number.filter(|number| number.is_finite()).map(|number| number.to_string()));
        let numbers = figure.into_iter().chain(counts.map(|count| count.map(|count| count.to_string())));
        record(
            self.1.as_deref().into_iter().chain(names).map(inert).chain(numbers.map(Option::unwrap_or_default)),
            self.0,
        );
    }

    fn share(&mut self, [section, name, value]: [&str; 3], share: Share) {
        let [low, high] = share.interval(Z_95);
        self.add(
            [section, name, value, "share"],
            [share.value(), low, high].map(Some),
            [share.hits, share.of].map(Some),
        );
    }

    fn mean(&mut self, [section, name]: [&str; 2], mean: Mean, of: u64) {
        let [low, high] = mean.interval();
        self.add([section, name, "", "mean"], [mean.value, low, high].map(Some), [None, Some(of)]);
    }
}

/// The rows of the survey at this place among the cases. The first come after the header.
pub(super) fn rows(cases: &[Case], place: usize, survey: &SurveyReport) -> Vec<u8> {
    let (mut out, are_several) = (Vec::new(), cases.len() > 1);
    if place == 0 {
        let header = ["section", "name", "value", "statistic", "estimate", "low", "high", "count", "of"];
        record(are_several.then_some("context").into_iter().chain(header).map(str::to_owned), &mut out);
    }
    write_one(Rows(&mut out, are_several.then(|| cases[place].title())), survey);
    out
}

fn write_one(mut rows: Rows, survey: &SurveyReport) {
    rows.share(["samples", "failed", ""], Share { hits: survey.failed, of: survey.samples + survey.failed });
    rows.share(["attempts", "rejected", ""], survey.rejected);
    survey.rejections.iter().for_each(|reason| rows.share(["rejections", &reason.reason, ""], reason.share));
    for (heading, frequencies) in words::frequencies(survey) {
        let section = heading.to_lowercase();
        for frequency in frequencies {
            rows.share([&section, &frequency.name, ""], frequency.holding);
            rows.mean([&section, &frequency.name], frequency.each, survey.samples);
        }
    }
    for (heading, distributions) in words::distributions(survey) {
        let section = heading.to_lowercase();
        for of in distributions {
            of.labels.iter().for_each(|label| rows.share([&section, &of.name, &label.name], label.share));
            let Some(spread) = &of.numbers else { continue };
            rows.mean([&section, &of.name], spread.mean, spread.bins.iter().map(|bin| bin.share.hits).sum());
            for (statistic, figure) in [("deviation", spread.deviation), ("min", spread.min), ("max", spread.max)] {
                rows.add([&section, &of.name, "", statistic], [Some(figure), None, None], [None; 2]);
            }
            for bin in &spread.bins {
                let value = if bin.from == bin.to { bin.from.to_string() } else { format!("{}..{}", bin.from, bin.to) };
                rows.share([&section, &of.name, &value], bin.share);
            }
        }
    }
    for missing in &survey.never {
        let (name, value) = missing.within.as_deref().map_or((&*missing.name, ""), |within| (within, &missing.name));
        rows.share([&format!("never.{}s", missing.kind), name, value], Share { hits: 0, of: survey.samples });
    }
}
