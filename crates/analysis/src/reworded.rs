//! Finds alternatives whose rewording has changed what seeds pick, which a key (`=>`) would have prevented.

use super::figures::{one_line, percent};
use super::pairing::{Twins, each_shared_rule};
use super::{Line, choice_title, written};
use rulesmith_base::random;
use rulesmith_base::wording::{excerpt, printable};
use rulesmith_model::{AltId, Role, RuleId, Target};
use rulesmith_runtime::Generator;
use rulesmith_runtime::tables::{Choice, pick_among, scaled};
use serde::Serialize;
use std::fmt;

/// Edits of more alternatives than this in one rule are paired only by their places.
const MOST_COMPARED: usize = 100;
/// Choices looked at to measure how many picks move, for all rewordings together.
const WORK: usize = 40_000_000;

#[derive(Clone, Debug, Serialize)]
pub struct Rewording {
    rule: String,
    before: String,
    after: String,
    /// What identified it before.
    key: String,
    /// The alternative with that key. A row of a table has none: its key is in its cells.
    write: Option<String>,
    /// The share of the rule's picks that now go elsewhere, unless there were too many rewordings to measure it.
    moved: Option<f64>,
    file: String,
    line: usize,
}

pub fn rewordings(sides: [&Generator; 2]) -> Vec<Rewording> {
    let (mut found, mut work_left) = (Vec::new(), WORK);
    if sides[0].model().fingerprint == sides[1].model().fingerprint {
        return found;
    }
    let chances = sides.map(|side| side.0.weights.chances(side.model()));
    each_shared_rule(
        [0, 1].map(|side| (sides[side].model(), &chances[side])),
        sides.map(Generator::setting),
        |rules, pairs| {
            let (model, sources) = (sides[1].model(), sides[1].pack().sources());
            // The options of a value can't have keys, and a use that fixes columns has the table's own rows.
            let is_row = matches!(model.rules[rules[1]].role, Role::Rows(_));
            if matches!(model.rules[rules[1]].role, Role::Options(..))
                || model.target_of(rules[1]) != Target::Rule(rules[1])
            {
                return;
            }
            for [was, is] in paired_edits(sides, rules, &pairs) {
                let moved = moved_picks(pairs.iter().filter_map(|pair| pair[0]), was, is, &mut work_left);
                let (old, before) = (&sides[0].model().alternatives[was.id], text(sides[0], was.id));
                let key = old.key.as_deref().map_or(before, |&key| sides[0].pack().sources().text(key));
                let (Line { file, line }, after) =
                    (Line::of(sources, model.alternatives[is.id].span), text(sides[1], is.id));
                found.extend((moved != Some(0.0)).then(|| Rewording {
                    rule: choice_title(model, sources, rules[1]),
                    before: before.to_owned(),
                    after: after.to_owned(),
                    key: key.to_owned(),
                    write: (!is_row).then(|| format!("{key} => {after}")),
                    moved,
                    file: file.to_owned(),
                    line,
                }));
            }
        },
    );
    found.sort_by(|a, b| b.moved.unwrap_or(0.0).total_cmp(&a.moved.unwrap_or(0.0)));
    found
}

fn text(side: &Generator, alternative: AltId) -> &str {
    written(side.model(), side.pack().sources(), alternative)
}

/// Pairs what is gone with what is new: first those that read most alike, then those that have the same place and weight.
fn paired_edits(sides: [&Generator; 2], rules: [RuleId; 2], pairs: &[[Option<Twins>; 2]]) -> Vec<[Twins; 2]> {
    let [mut gone, mut new] = [0, 1].map(|side| {
        let alone = pairs.iter().filter(|pair| pair[1 - side].is_none());
        alone.map(|pair| pair[side]).collect::<Vec<Option<Twins>>>()
    });
    let place = |side: usize, twins: Twins| twins.id.0 - sides[side].model().rules[rules[side]].alternatives.start;
    let weight = |side: usize, twins: Twins| sides[side].0.weights.weight[twins.id];
    let mut likely: Vec<(f64, usize, usize)> = Vec::new();
    for (from, was) in gone.iter().flatten().enumerate() {
        let same_place = new.partition_point(|is| is.is_some_and(|is| place(1, is) < place(0, *was)));
        let compared =
            if gone.len().max(new.len()) <= MOST_COMPARED { 0..new.len() } else { same_place..same_place + 1 };
        for (to, is) in compared.filter_map(|to| Some((to, (*new.get(to)?)?))) {
            let likeness = strsim::normalized_damerau_levenshtein(
                &excerpt(text(sides[0], was.id)),
                &excerpt(text(sides[1], is.id)),
            );
            let is_in_place = place(0, *was) == place(1, is) && weight(0, *was) == weight(1, is);
            likely.extend((likeness >= 0.6 || is_in_place).then_some((
                likeness + if is_in_place { 0.1 } else { 0.0 },
                from,
                to,
            )));
        }
    }
    likely.sort_by(|a, b| b.0.total_cmp(&a.0));
    let take = |(_, from, to): (f64, usize, usize)| {
        let (was, is) = gone[from].zip(new[to])?;
        (gone[from], new[to]) = (None, None);
        Some([was, is])
    };
    likely.into_iter().filter_map(take).collect()
}

/// The share of some picks among `all` that change when one of them gets another address.
fn moved_picks(all: impl Iterator<Item = Twins>, was: Twins, is: Twins, work_left: &mut usize) -> Option<f64> {
    (*work_left > 0).then_some(())?;
    let choice =
        |twins: Twins| Choice { address: twins.address, weight: scaled(twins.chance, 1.0), target: twins.id.0 };
    let mut before: Vec<Choice> = all.filter(|twins| twins.chance > 0.0).map(choice).collect();
    let mut after = before.clone();
    let Some(reworded) = after.iter_mut().find(|choice| choice.target == was.id.0) else { return Some(0.0) };
    reworded.address = is.address;
    [&mut before, &mut after].into_iter().for_each(|choices| choices.sort_by_key(|choice| choice.address));
    let keys = (WORK / 8 / before.len()).clamp(50, 2_000);
    *work_left = work_left.saturating_sub(keys * (before.len() + 100));
    let moves = |&key: &u64| pick_among(&before, key) != pick_among(&after, key);
    let moved = (0..keys as u64).map(random::number).filter(moves).count();
    // In a long rule, seeing no pick move doesn't show that none does.
    (moved > 0 || before.len() * 20 < keys).then(|| moved as f64 / keys as f64)
}

impl fmt::Display for Rewording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Rewording { rule, line, .. } = self;
        let moved = self.moved.map_or("may move some".to_owned(), |moved| format!("moves about {}", percent(moved)));
        let ([before, after], file) = ([&self.before, &self.after].map(|text| one_line(text)), printable(&self.file));
        writeln!(f, "{before} → {after} {moved} of the picks of {rule}  {file}:{line}")?;
        match &self.write {
            Some(write) => write!(f, "    to keep them, write  {}", printable(write)),
            None => write!(f, "    to keep them, leave its key as `{before}`, and put the wording in another column"),
        }
    }
}
