//! Prints the samples a second of the `bnf` and `tracery` crates on the story grammar, a line each.

use bnf::{Expression, Production, RandomWalk, Term};
use rand::SeedableRng;
use std::collections::BTreeMap;
use std::error::Error;
use std::time::Instant;

const START: &str = "origin";

/// The best of five rounds of a tenth of a second.
fn rate(mut sample: impl FnMut() -> String) -> f64 {
    let round = |_| {
        let (start, mut count) = (Instant::now(), 0.0);
        while start.elapsed().as_secs_f64() < 0.1 {
            (0..100).for_each(|_| drop(std::hint::black_box(sample())));
            count += 100.0;
        }
        count / start.elapsed().as_secs_f64()
    };
    (0..5).map(round).fold(0.0, f64::max)
}

fn as_bnf(rules: &BTreeMap<String, Vec<String>>) -> bnf::Grammar {
    let expression = |rule: &String| {
        let term = |(place, piece): (usize, &str)| match place % 2 {
            0 => (!piece.is_empty()).then(|| Term::Terminal(piece.to_owned())),
            _ => Some(Term::Nonterminal(piece.to_owned())),
        };
        Expression::from_parts(rule.split('#').enumerate().filter_map(term).collect())
    };
    let mut rules: Vec<_> = rules.iter().collect();
    rules.sort_by_key(|(name, _)| *name != START);
    let production = |(name, alternatives): (&String, &Vec<String>)| {
        Production::from_parts(Term::Nonterminal(name.clone()), alternatives.iter().map(expression).collect())
    };
    bnf::Grammar::from_parts(rules.into_iter().map(production).collect())
}

fn main() -> Result<(), Box<dyn Error>> {
    let json = include_str!("../story.json");

    let (grammar, mut walk) = (as_bnf(&serde_json::from_str(json)?), RandomWalk::from_seed([7; 32]));
    println!("{}", rate(|| grammar.generate_seeded_with_strategy(&mut walk).expect("the grammar ends")));

    // `flatten` copies the grammar for each sample, so `execute` is the crate at its fastest.
    let (mut grammar, start, mut rng) =
        (tracery::from_json(json)?, START.to_owned(), rand::rngs::StdRng::seed_from_u64(7));
    println!("{}", rate(|| grammar.execute(&start, &mut rng).expect("the grammar is whole")));
    Ok(())
}
