//! `--chance`: how often conditions hold, in each context.

use crate::cli::columns::{Cell, write_rows};
use crate::cli::contexts::Case;
use crate::cli::stream::thread_count;
use crate::cli::style::{BOLD, paint};
use rulesmith_analysis::figures::{amount, grouped, percent, percent_with};
use rulesmith_analysis::question::Condition;
use rulesmith_analysis::{Certainty, Chance, Workers};
use rulesmith_base::Error;
use rulesmith_base::wording::printable;
use rulesmith_runtime::Pack;
use std::io::{self, Write};

/// For each context, the chance of each condition.
pub(super) fn answers(pack: &Pack, cases: &[Case], conditions: &[String]) -> Result<Vec<Vec<Chance>>, Error> {
    let mut answers = vec![Vec::new(); cases.len()];
    if conditions.is_empty() {
        return Ok(answers);
    }
    let first = cases[0].generator(pack)?;
    let compiled: Vec<_> = conditions.iter().map(|text| Condition::new(&first, text)).collect::<Result<_, _>>()?;
    let workers = Workers { threads: thread_count(None), ..Workers::ALONE };
    for (case, answers) in cases.iter().zip(&mut answers) {
        let generator = &case.generator(pack)?;
        for condition in &compiled {
            answers.push(condition.beside(generator)?.chance_with(workers)?);
        }
    }
    Ok(answers)
}

pub(super) fn write(
    out: &mut impl Write,
    cases: &[Case],
    conditions: &[String],
    answers: &[Vec<Chance>],
) -> io::Result<()> {
    for (place, condition) in conditions.iter().enumerate() {
        let highest = answers.iter().map(|each| each[place].value()).fold(f64::MIN_POSITIVE, f64::max);
        let row = |(case, each): (&Case, &Vec<Chance>)| {
            let chance = &each[place];
            let (label, bar) = match cases {
                [_] => Default::default(),
                _ => (Cell::left(case.title()), Cell::bar(chance.value() / highest, 24)),
            };
            let is_exact = chance.certainty() == Certainty::Exact;
            let [low, high] = chance.interval().map(percent);
            let trust = if is_exact { "exact".to_owned() } else { format!("sampled; 95% interval {low}..{high}") };
            let figure = percent_with(chance.value(), if is_exact && cases.len() == 1 { 3 } else { 0 });
            vec![label, Cell::right(figure), bar, Cell::left(one_in(chance.value())), Cell::left(trust).dim()]
        };
        writeln!(out, "{}{}", if place > 0 { "\n" } else { "" }, paint(BOLD, printable(condition)))?;
        write_rows(out, &cases.iter().zip(answers).map(row).collect::<Vec<_>>())?;
    }
    Ok(())
}

fn one_in(chance: f64) -> String {
    match 1.0 / chance {
        odds @ 4.0..1000.0 => format!("1 in {}", amount(odds)),
        odds @ 1000.0..1e15 => format!("1 in {}", grouped(odds.round() as u64)),
        _ => String::new(),
    }
}
