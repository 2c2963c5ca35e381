//! `rulesmith odds`

mod chances;
mod conditions;
mod expected;

use super::columns::{Cell, Format, styled_stdout};
use super::contexts::{Case, ContextsOptions, write_json};
use super::options::PackOptions;
use super::outcome::Outcome;
use super::style::{BOLD, DIM, paint};
use super::sweep;
use super::terminal::data_stdout;
use rulesmith_analysis::{Chance, Odds, Overrides, context_names};
use rulesmith_base::Error;
use rulesmith_base::wording::{choose_from, nfc};
use rulesmith_model::{Model, Role, RuleId};
use rulesmith_runtime::tables::Setting;
use std::collections::BTreeSet;
use std::io::Write;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    pack: PackOptions,
    /// Show only this rule, the drawn values of this form, or FORM.VALUE; may be repeated
    #[arg(long, value_name = "RULE")]
    rule: Vec<String>,
    /// Show how often this condition holds, as in 'any(p in <Gem>)'; may be repeated
    #[arg(long, value_name = "CONDITION", allow_hyphen_values = true)]
    chance: Vec<String>,
    /// How to write the odds
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    contexts: ContextsOptions,
    /// Set every phase side by side: of the cultures that are named, or else of them all
    #[arg(long, conflicts_with = "phase")]
    all_phases: bool,
}

#[derive(serde::Serialize)]
struct Answer<'a, T> {
    #[serde(flatten)]
    odds: T,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    chances: &'a [Chance],
}

pub(super) fn run(args: &Args) -> Outcome {
    let pack = args.pack.load(&args.contexts.shared())?;
    let contexts = if args.all_phases { args.contexts.every_phase(&pack) } else { args.contexts.contexts()? };
    let cases = args.contexts.cases(&pack, contexts)?;
    let answers = conditions::answers(&pack, &cases, &args.chance)?;
    let solve = |case: &Case| Odds::of(&pack, Setting::resolve(pack.model(), &case.context)?);
    let first = solve(&cases[0])?;
    let rules = selected(&first, &args.rule)?;
    let mut first = Some(first);
    let mut odds_at = |place: usize| first.take().map_or_else(|| solve(&cases[place]), Ok);
    if args.format == Format::Json {
        for (place, chances) in answers.iter().enumerate() {
            let odds = odds_at(place)?;
            write_json(data_stdout(), "contexts", (place, cases.len()), &Answer { odds: odds.only(&rules), chances })?;
        }
        return Ok(());
    }
    let mut out = styled_stdout();
    if !args.chance.is_empty() {
        conditions::write(&mut out, &cases, &args.chance, &answers)?;
        if args.rule.is_empty() {
            return Ok(out.flush()?);
        }
        writeln!(out)?;
    }
    let columns = if cases[0].along.is_some() { sweep::fitting(cases.len()) } else { (0..cases.len()).collect() };
    let column = |place| odds_at(place).map(|odds| if cases.len() > 1 { odds.without_generator() } else { odds });
    let all: Vec<Odds> = columns.into_iter().map(column).collect::<Result<_, _>>()?;
    if let [odds] = &all[..] {
        let model = pack.model();
        let tier = model.tier(odds.setting().tier).map(|tier| format!(" · {} tier", tier.name)).unwrap_or_default();
        if !model.cultures.is_empty() || !tier.is_empty() {
            writeln!(out, "{}{}\n", paint(BOLD, odds.setting().title(model)), paint(DIM, tier))?;
        }
    }
    chances::write(&mut out, &all, &rules, !args.rule.is_empty())?;
    expected::write(&mut out, &all, if args.rule.is_empty() { None } else { Some(&rules) })?;
    Ok(out.flush()?)
}

/// The rules that `names` mean, each with the brackets in it; all of them if there are no names.
fn selected(odds: &Odds, names: &[String]) -> Result<Vec<RuleId>, Error> {
    let (model, mut rules) = (odds.pack().model(), odds.rules());
    let names: Vec<String> = names.iter().map(|name| nfc(&name.replace(['<', '>'], ""))).collect();
    let answers_to = |rule: RuleId, name: &String| {
        odds.name_of(model.owner(rule)).is_some_and(|own| own == *name)
            || matches!(model.rules[rule].role, Role::Options(kind, _) | Role::Rows(kind) if model.kinds[kind].name == *name)
    };
    if let Some(name) = names.iter().find(|name| !rules.iter().any(|&rule| answers_to(rule, name))) {
        let known: Vec<_> = rules.iter().filter_map(|&rule| odds.name_of(rule)).collect();
        let message = match model.kinds.find(|kind| kind.name == *name) {
            Some(_) => format!("`{name}` has no options to choose among"),
            None => format!("the pack has no rule named `{name}`"),
        };
        return Err(Error::usage(message).with_help(choose_from(
            name,
            "rules and drawn values",
            known.iter().map(AsRef::as_ref),
        )));
    }
    rules.retain(|&rule| names.is_empty() || names.iter().any(|name| answers_to(rule, name)));
    Ok(rules)
}

/// Rows that name the culture and the phase of each column, and the values that differ between them.
fn headings(all: &[Odds]) -> Vec<Vec<Cell>> {
    let names: Vec<_> = all.iter().map(|odds| context_names(odds.pack().model(), odds.setting())).collect();
    let mut rows: Vec<Vec<String>> =
        [0, 1].map(|row| names.iter().map(|it| [it.0, it.1][row].unwrap_or_default().to_owned()).collect()).to_vec();
    let (model, overrides) = (all[0].pack().model(), |odds: &Odds| Overrides::of(odds.pack().model(), odds.setting()));
    let set: BTreeSet<String> = all.iter().flat_map(|odds| overrides(odds).values().clone().into_keys()).collect();
    let swept = set
        .iter()
        .map(|name| Vec::from_iter(all.iter().map(|odds| format!("{name}={}", shown(model, odds.setting(), name)))));
    rows.extend(swept.filter(|row| row.iter().any(|cell| *cell != row[0])));
    rows.retain(|row| row.iter().any(|cell| !cell.is_empty()));
    rows.iter()
        .map(|row| std::iter::once(Cell::default()).chain(row.iter().map(|cell| Cell::left(cell).dim())).collect())
        .collect()
}

/// The value of an input, an attribute or a tag.
fn shown(model: &Model, setting: &Setting, name: &str) -> String {
    let attribute = || Some(setting.attributes[model.attributes.find(|it| it.name == name)?]);
    let number = || attribute().or_else(|| Some(setting.affinities[model.tags.find(|it| it.name == name)?]));
    let input = model.inputs.find(|it| it.name == name);
    input.map_or_else(|| number().unwrap_or(0.0).to_string(), |input| setting.inputs.shown(model, input))
}

/// A row with a figure and its share of a bar for each context. Many contexts leave no room for bars.
fn side_by_side(name: &str, figures: impl ExactSizeIterator<Item = (String, f64)>) -> Vec<Cell> {
    let has_bars = figures.len() <= 5;
    let cells = figures.map(|(figure, share)| Cell::gauge(&figure, if has_bars { share } else { 0.0 }));
    std::iter::once(Cell::left(name)).chain(cells).collect()
}
