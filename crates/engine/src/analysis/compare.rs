//! The figures of several surveys, lined up.

use super::figures::{amount, percent};
use super::stats::{Mean, Share, Z_95};
use super::survey::{Distribution, Frequency, SurveyReport};
use rustc_hash::FxHashMap;
use serde::Serialize;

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

/// The share of samples that hold each thing, or with `is_share` off, its mean number.
pub fn frequencies(surveys: &[SurveyReport], of: fn(&SurveyReport) -> &[Frequency], is_share: bool) -> Vec<Series> {
    let mut lines = Lines::new(surveys.len());
    for (place, survey) in surveys.iter().enumerate() {
        for frequency in of(survey) {
            let figure = if is_share { frequency.holding.into() } else { frequency.each.into() };
            lines.series(&frequency.name, None, is_share).figures[place] = Some(figure);
        }
    }
    for (figure, survey) in lines.all.iter_mut().flat_map(|series| series.figures.iter_mut().zip(surveys)) {
        figure.get_or_insert(Share { hits: 0, of: survey.samples }.into());
    }
    lines.all
}

/// The mean of each number, and the share of each label.
pub fn distributions(surveys: &[SurveyReport], of: fn(&SurveyReport) -> &[Distribution]) -> Vec<Series> {
    let mut lines = Lines::new(surveys.len());
    for (place, distribution) in surveys.iter().enumerate().flat_map(|(at, it)| of(it).iter().map(move |one| (at, one)))
    {
        if let Some(spread) = &distribution.numbers {
            lines.series(&distribution.name, None, false).figures[place] = Some(spread.mean.into());
        }
        // The share of `true` says it all.
        let labels = distribution.labels.iter().map(|label| match label.name.as_str() {
            "false" => ("true", Share { hits: label.share.of - label.share.hits, ..label.share }),
            name => (name, label.share),
        });
        for (label, share) in labels {
            lines.series(&distribution.name, Some(label), true).figures[place] = Some(share.into());
        }
    }
    for series in lines.all.iter_mut().filter(|series| series.is_share) {
        for (figure, survey) in series.figures.iter_mut().zip(surveys).filter(|(figure, _)| figure.is_none()) {
            let known = of(survey).iter().find(|distribution| distribution.name == series.name);
            *figure = known.map(|distribution| Share { hits: 0, of: distribution.count }.into());
        }
    }
    lines.all.sort_by(|a, b| a.name.cmp(&b.name));
    lines.all
}

struct Lines {
    surveys: usize,
    all: Vec<Series>,
    places: FxHashMap<(String, Option<String>), usize>,
}

impl Lines {
    fn new(surveys: usize) -> Self {
        Lines { surveys, all: Vec::new(), places: FxHashMap::default() }
    }

    fn series(&mut self, name: &str, label: Option<&str>, is_share: bool) -> &mut Series {
        let place =
            *self.places.entry((name.to_owned(), label.map(str::to_owned))).or_insert_with_key(|(name, label)| {
                self.all.push(Series {
                    name: name.clone(),
                    label: label.clone(),
                    is_share,
                    figures: vec![None; self.surveys],
                });
                self.all.len() - 1
            });
        &mut self.all[place]
    }
}
