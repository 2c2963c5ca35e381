//! Solved counts against figures worked by hand, and against what the generator really makes.

use crate::observe::tally;
use crate::random_packs::config;
use crate::support::{pack, samples};
use proptest::prelude::{ProptestConfig, Strategy, prop, prop_assume, prop_oneof, proptest};
use rulesmith::{Certainty, Context, Generator, Odds};

const NAMES: [&str; 5] = ["A", "B", "C", "tied", "glued"];
const DECLARED: &str =
    "start <s>\ntags wild\nsymbols A, B, C\njoins tied, glued\npattern pair = 2\npattern row = 3..5\n";

/// A pack that runs away in a context of its own doesn't load, so that takes an override.
fn wild(rules: &str, affinity: f64) -> Generator {
    pack(&format!("{DECLARED}{rules}")).generator(&Context::new().set("wild", affinity)).unwrap()
}

fn odds(rules: &str) -> Odds {
    wild(rules, 1.0).odds()
}

#[track_caller]
fn assert_solved(rules: &str, name: &str, expected: f64) {
    let odds = odds(rules);
    let solved = odds.expected(name).unwrap();
    assert!((solved - expected).abs() <= 1e-8 * expected, "{name} is {solved}, not {expected}");
    assert_eq!(odds.certainty(), Certainty::Exact);
}

#[track_caller]
fn assert_agrees_with_samples(generator: &Generator, count: u64) {
    let (odds, mut sums) = (generator.odds(), [(0.0, 0.0); NAMES.len()]);
    for sample in samples(generator, count) {
        let held = tally(sample.parts().map(|part| part.name()).chain(sample.joins().map(|join| join.kind())));
        for (name, (sum, squares)) in NAMES.iter().zip(&mut sums) {
            let held = held.get(name).copied().unwrap_or(0) as f64;
            (*sum, *squares) = (*sum + held, *squares + held * held);
        }
    }
    for (name, (sum, squares)) in NAMES.iter().zip(sums) {
        let (solved, count) = (odds.expected(name).unwrap(), count as f64);
        let mean = sum / count;
        let error = ((squares / count - mean * mean).max(0.0) / count).sqrt();
        // The second term is for what is so rare that the samples can't show its spread.
        assert!(
            (solved - mean).abs() <= 4.5 * error + 10.0 / count,
            "{name}: solved {solved}, sampled {mean} ± {error}"
        );
        assert!(solved > 0.0 || mean == 0.0, "{name} occurs, but is solved as 0");
    }
}

#[test]
fn recursion_is_solved() {
    assert_solved("<s> ::= A <s> <s> @ 1 | B @ 2", "A", 1.0);
    assert_solved("<s> ::= A <t> | ()\n<t> ::= B <s> <s> | ()", "B", 0.5);
    assert_solved("<s> ::= A <s> @ 999999 | ()", "A", 999_999.0);
}

#[test]
fn repetition_follows_its_policy() {
    assert_solved("<s> ::= A*", "A", 1.0 - 0.5_f64.powi(8));
    assert_solved("<s> ::= A+\nrepeat <s> { count = 2..4; more = 0.5 }", "A", 2.75);
    assert_solved("<s> ::= A{2..7} B?", "A", 4.5);
    // One at depth 0, half at depth 1, a quarter of that at depth 2, and none below.
    assert_solved("<s> ::= A <s>*\nrepeat <s> { count = 0..1; more = 0.5; decay = 0.5; depth = 2 }", "A", 1.625);
    let decayed: f64 = (0..12).map(|depth| 0.5_f64.powi(depth * (depth - 1) / 2)).sum();
    assert_solved("<s> ::= A <s>*\nrepeat <s> { count = 0..1; more = 1; decay = 0.5 }", "A", decayed);
}

#[test]
fn an_arrangement_draws_its_pattern_and_then_its_count() {
    assert_solved("<s> ::= A+ as any", "A", 3.0);
    assert_solved("<s> ::= A{2..4} as any", "A", 2.75);
    assert_solved("<s> ::= [A B+ as pair]+ as row", "B", 8.0);
}

#[test]
fn what_cannot_be_drawn_counts_for_nothing() {
    let rules =
        "input level: whole 1..9 = 1\nunsupported Gone \"no\"\n<s> ::= A | B @ never | B B @ 1 if level > 2 | C Gone";
    assert_solved(rules, "A", 1.0);
    assert_eq!([odds(rules).expected("B"), odds(rules).expected("C")], [Some(0.0); 2]);
}

#[test]
fn a_join_counts_only_between_two_parts() {
    assert_solved("<s> ::= A? tied B?", "tied", 0.25);
    assert_solved("<s> ::= <t> B\n<t> ::= A tied C?", "tied", 0.5);
    assert_solved("<s> ::= A <t> B?\n<t> ::= tied", "tied", 0.5);
    assert_solved("<s> ::= [tied A]{4}", "tied", 3.0);
    // `<t>` is bare with the chance q = 1/4 + q²/4.
    assert_solved("<s> ::= A tied <t>\n<t> ::= () | <t> <t> | B @ 2", "tied", 3.0_f64.sqrt() - 1.0);
}

#[test]
fn a_join_is_copied_with_the_part_that_it_ends_on() {
    assert_solved("<s> ::= A tied B+ as row", "tied", 4.0);
    assert_solved("<s> ::= A [tied B?]+ as pair C", "tied", 1.5);
    assert_solved("<s> ::= [A tied B+ as pair]+ as row", "tied", 8.0);
    // The first part of `<t>` has m = 3/4 + 2m/4 copies.
    assert_solved("<s> ::= A tied <t>\n<t> ::= B @ 3 | <t>+ as pair", "tied", 1.5);
}

#[test]
fn a_mean_with_no_bound_is_infinite_and_the_rest_stay_finite() {
    for recursing in ["A <t> <t> | ()", "A <t> <t> @ 1, wild +2 | ()", "A tied <u> <u> | ()\n<u> ::= <t>"] {
        let odds = odds(&format!("<s> ::= B <t>\n<t> ::= {recursing}"));
        assert_eq!(odds.certainty(), Certainty::Infinite);
        assert_eq!(["A", "B", "C"].map(|name| odds.expected(name).unwrap()), [f64::INFINITY, 1.0, 0.0]);
    }
    assert_eq!(odds("<s> ::= \"a\" <s> <s> | ()").certainty(), Certainty::Infinite);
    assert_solved("<s> ::= A | <t> @ never\n<t> ::= B <t> <t> @ 3 | ()", "A", 1.0);
}

#[test]
fn unique_and_remembered_text_make_estimates_that_are_still_close() {
    let unique = odds("unique <t>\n<s> ::= C <t> <t>\n<t> ::= A @ 100 | B");
    assert_eq!(unique.certainty(), Certainty::Estimated);
    assert_eq!(NAMES.map(|name| unique.expected(name).unwrap()), [1.0, 1.0, 1.0, 0.0, 0.0]);
    let guarded = odds("<s> ::= $k = (\"x\" | \"y\" @ 3) <t>\n<t> ::= A @ 1 if $k == \"x\" | B @ 1 if $k == \"y\"");
    assert_eq!(guarded.certainty(), Certainty::Estimated);
    assert!((guarded.expected("A").unwrap() - 0.25).abs() < 0.04);
    let bounded = odds("<s> ::= $k = \"x\" A <s> <s> @ 9 if not $k | ()");
    assert_eq!(bounded.certainty(), Certainty::Estimated);
    assert!((bounded.expected("A").unwrap() - 0.9).abs() < 0.04);
}

fn numbered(count: usize, body: impl Fn(usize) -> String) -> String {
    (0..count).map(|rule| format!("<r{rule}> ::= {}\n", body(rule))).collect::<String>() + "<s> ::= <r0>\n"
}

#[test]
fn a_long_chain_and_a_long_cycle_are_exact() {
    let chain = numbered(20_000, |rule| if rule < 19_999 { format!("A tied <r{}>", rule + 1) } else { "B".to_owned() });
    assert_solved(&chain, "tied", 19_999.0);
    let cycle =
        numbered(50_000, |rule| if rule < 49_999 { format!("A <r{}>", rule + 1) } else { "<r0> @ 3 | B".to_owned() });
    assert_solved(&cycle, "A", 4.0 * 49_999.0);
}

/// However they are wired, rules that each make one part and 3 × `chance` calls make 1 / (1 − 3 × `chance`).
#[test]
fn a_large_tangle_is_solved_by_iteration() {
    let tangle = |chance: f64| {
        numbered(1_009, |rule| {
            let [a, b, c] = [rule + 1, rule * 7 + 3, rule * rule + 5].map(|next| next % 1_009);
            format!("A <r{a}> <r{b}> <r{c}> @ {chance} | A @ {}, wild -9", 10.0 - chance)
        })
    };
    assert_solved(&tangle(0.25), "A", 4.0);
    assert_solved(&tangle(0.333), "A", 1_000.0);
    assert_eq!(odds(&tangle(0.34)).certainty(), Certainty::Infinite);
}

#[test]
fn many_rules_that_count_depth_in_one_cycle_stay_close() {
    let rules = numbered(30, |rule| format!("A [tied <r{}>]* <r{}>*", (rule + 1) % 30, (rule * 7 + 3) % 30));
    let policies: String = (0..30).map(|rule| format!("repeat <r{rule}> {{ more = 0.27; decay = 0.7 }}\n")).collect();
    let generator = wild(&(rules + &policies), 0.0);
    let sampled = samples(&generator, 10_000).map(|sample| sample.parts().len()).sum::<usize>() as f64 / 10_000.0;
    assert!((generator.odds().expected("A").unwrap() / sampled - 1.0).abs() < 0.1);
}

fn sequence(item: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    prop::collection::vec(item, 1..4).prop_map(|items| items.join(" "))
}

/// Items built from these leaves with brackets, choices and these suffixes.
fn item(leaves: &'static [&str], suffixes: &'static [&str]) -> impl Strategy<Value = String> {
    let leaves = [&["A", "B", "C", "tied", "tied", "glued", "()", "\"x\""], leaves].concat();
    prop::sample::select(leaves).prop_map(str::to_owned).prop_recursive(2, 6, 3, move |inner| {
        let suffix = prop::sample::select([&["", "*", "+", "{0..3}"], suffixes].concat());
        prop_oneof![
            3 => (sequence(inner.clone()), suffix).prop_map(|(items, suffix)| format!("[{items}]{suffix}")),
            1 => (sequence(inner.clone()), inner).prop_map(|(first, second)| format!("({first} | {second} @ 2)")),
        ]
    })
}

/// Three rules that use each other freely, each with a way out and a policy, and `<v>`, which
/// nests arrangements. No arrangement holds a recursion: its copies would give a count so heavy a
/// tail that the samples' own spread says nothing of their error.
fn recursive_packs() -> impl Strategy<Value = String> {
    let recursive = || sequence(item(&["<s>?", "<t>", "<t>*", "<u>", "<u>+", "<v>", "[tied <v>]+ as pair"], &[]));
    let arranged = || sequence(item(&["A?"], &["+ as any", "{2..3} as (pair, row)"]));
    let decay = prop::sample::select(vec!["", "; decay = 0.2", "; depth = 1", "; decay = 0.7; depth = 2"]);
    let rule = (recursive(), recursive(), prop::sample::select(vec!["()", "A", "glued", "B tied"]), 0..2, decay);
    (prop::collection::vec(rule, 3), arranged(), arranged()).prop_map(|(rules, first, second)| {
        let written = ["s", "t", "u"].iter().zip(rules).map(|(name, (first, second, exit, least, decay))| {
            let policy = format!("repeat <{name}> {{ count = {least}..3; more = 0.4{decay} }}");
            format!("<{name}> ::= {first} @ 2 | {second} | {exit} @ 1000000, wild -1\n{policy}\n")
        });
        format!("{}<v> ::= {first} | {second}\n", written.collect::<String>())
    })
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 20, ..config(60) })]

    #[test]
    fn solved_counts_agree_with_sampled_ones(rules in recursive_packs()) {
        // Near the edge of endlessness a few huge samples hold most of the mean, so the ways out get
        // twice the least weight that keeps samples small.
        let with_exits = |weight: f64| wild(&rules, 1e6 - weight);
        let is_small = |&weight: &f64| {
            let odds = with_exits(weight).odds();
            odds.certainty() == Certainty::Exact && NAMES.iter().map(|name| odds.expected(name).unwrap()).sum::<f64>() < 25.0
        };
        let least = [12.0, 6.0, 3.0, 1.5].into_iter().take_while(is_small).last();
        prop_assume!(least.is_some());
        assert_agrees_with_samples(&with_exits(2.0 * least.unwrap()), 3_000);
    }
}
