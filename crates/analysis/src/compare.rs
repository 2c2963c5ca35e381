//! Lines up the figures of several surveys, to compare contexts or packs.

use super::figures::{amount, percent};
use super::stats::{Mean, Share, Z_95};
use super::survey::{Distribution, Frequency};
use rustc_hash::FxHashMap;
use serde::Serialize;
use std::collections::BTreeMap;

/// A sampled figure with its 95% interval.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Estimate {
    pub value: f64,
    pub interval: [f64; 2],
}

impl From<Share> for Estimate {
    fn from(share: Share) -> Self {
        Estimate { value: share.value(), interval: share.interval(Z_95) }
    }
}

impl From<Mean> for Estimate {
    fn from(mean: Mean) -> Self {
        Estimate { value: mean.value, interval: mean.interval() }
    }
}

/// One share or mean, in each survey that has it.
#[derive(Clone, Debug, Serialize)]
pub struct Series {
    pub name: String,
    /// The label whose share this is.
    pub label: Option<String>,
    #[serde(skip)]
    pub is_share: bool,
    pub figures: Vec<Option<Estimate>>,
}

impl Series {
    pub fn title(&self) -> String {
        self.label.as_ref().map_or_else(|| self.name.clone(), |label| format!("{} = {label}", self.name))
    }

    /// One survey's figure, as text; empty if it has none.
    pub fn shown(&self, place: usize) -> String {
        self.figures[place].map(|figure| self.written(figure.value)).unwrap_or_default()
    }

    pub fn written(&self, value: f64) -> String {
        if self.is_share { percent(value) } else { amount(value) }
    }

    /// Whether any two surveys gave different figures.
    pub fn differs(&self) -> bool {
        let value = |figure: &Option<Estimate>| figure.map(|figure| figure.value);
        self.figures.windows(2).any(|pair| value(&pair[0]) != value(&pair[1]))
    }
}

/// Gathers series from one survey at a time, so that no survey need be kept.
pub struct SeriesTable {
    surveys: usize,
    /// Of each group's series, only this many have their figures kept.
    most: usize,
    /// By the name of a distribution. Frequencies are one group, with no name.
    groups: BTreeMap<String, Group>,
}

struct Group {
    /// What each survey's shares are out of.
    totals: Vec<Option<u64>>,
    /// In the order in which they first occurred.
    series: Vec<Series>,
    /// By name and label, for those that aren't kept too.
    places: FxHashMap<(String, Option<String>), usize>,
    most: usize,
}

impl SeriesTable {
    /// For this many surveys. Only the first `most` series will be asked for.
    pub fn new(surveys: usize, most: usize) -> Self {
        SeriesTable { surveys, most, groups: BTreeMap::new() }
    }

    /// The share of `samples` that hold each thing, or with `is_share` off, its mean number.
    pub fn add_frequencies(&mut self, survey: usize, samples: u64, all: &[Frequency], is_share: bool) {
        let group = self.group("", survey, samples);
        for frequency in all {
            let figure = if is_share { frequency.holding.into() } else { frequency.each.into() };
            group.set(&frequency.name, None, is_share, survey, figure);
        }
    }

    /// The mean of each number, and the share of each label.
    pub fn add_distributions(&mut self, survey: usize, all: &[Distribution]) {
        for Distribution { name, count, labels, numbers } in all {
            let group = self.group(name, survey, *count);
            numbers.iter().for_each(|spread| group.set(name, None, false, survey, spread.mean.into()));
            for label in labels {
                // The share of `true` says it all.
                let (label, share) = match label.name.as_str() {
                    "false" => ("true", Share { hits: label.share.of - label.share.hits, ..label.share }),
                    name => (name, label.share),
                };
                group.set(name, Some(label), true, survey, share.into());
            }
        }
    }

    fn group(&mut self, name: &str, survey: usize, total: u64) -> &mut Group {
        let (surveys, most) = (self.surveys, self.most);
        let new = || Group { totals: vec![None; surveys], series: Vec::new(), places: FxHashMap::default(), most };
        let group = self.groups.entry(name.to_owned()).or_insert_with(new);
        group.totals[survey] = Some(total);
        group
    }

    /// The first series, and how many more there are. What a survey could have seen and didn't is 0 there.
    pub fn finish(self) -> (Vec<Series>, usize) {
        let (mut all, mut count) = (Vec::new(), 0);
        for (name, Group { totals, mut series, places, .. }) in self.groups {
            for series in series.iter_mut().filter(|series| series.is_share || name.is_empty()) {
                for (figure, total) in series.figures.iter_mut().zip(&totals) {
                    *figure = figure.or(total.map(|of| Share { hits: 0, of }.into()));
                }
            }
            count += places.len();
            all.extend(series);
        }
        all.truncate(self.most);
        let rest = count - all.len();
        (all, rest)
    }
}

impl Group {
    fn set(&mut self, name: &str, label: Option<&str>, is_share: bool, survey: usize, figure: Estimate) {
        let (key, next) = (|| (name.to_owned(), label.map(str::to_owned)), self.places.len());
        let place = *self.places.entry(key()).or_insert(next);
        if place == next && place < self.most {
            let (name, label) = key();
            self.series.push(Series { name, label, is_share, figures: vec![None; self.totals.len()] });
        }
        if let Some(series) = self.series.get_mut(place) {
            series.figures[survey] = Some(figure);
        }
    }
}
