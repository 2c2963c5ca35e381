//! `once`: what is spent is shut, and the rules above choose among what remains.

use crate::observe::{assert_fits, tally};
use crate::support::{codes, generator, samples, texts};
use proptest::prelude::{ProptestConfig, prop, proptest};
use rulesmith::{ErrorKind, Seed};
use std::collections::BTreeSet;

fn sorted(text: &str) -> String {
    let mut letters: Vec<char> = text.chars().collect();
    letters.sort_unstable();
    letters.into_iter().collect()
}

/// The distinct texts, each with its letters sorted. None may have been rejected on the way.
#[track_caller]
fn outcomes(rules: &str) -> Vec<String> {
    let drawn = samples(&generator(rules), 400).inspect(|sample| assert_eq!(sample.attempts(), 1, "{}", sample.text()));
    drawn.map(|sample| sorted(sample.text())).collect::<BTreeSet<_>>().into_iter().collect()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(32))]

    #[test]
    fn nothing_repeats_and_nothing_is_left_over(weights in prop::collection::vec((1..5000_u32, 0..8_u32), 1..20), asked in 1..30_usize) {
        let letters = weights.iter().zip('a'..='z').map(|((weight, kind), letter)| match kind {
            0 => format!("| \"{letter}\" @ {}%", weight % 70 + 1),
            _ => format!("| \"{letter}\" @ {weight}"),
        });
        let rules = format!("once <x>\n<a> ::= (<y> | <x>) (<y> @ 100% | ()){{{asked}}}\n<y> ::= <x>\n<x> ::= {}", letters.collect::<String>());
        for text in texts(&rules, 20) {
            let letters: Vec<char> = text.chars().filter(char::is_ascii_lowercase).collect();
            assert_eq!(BTreeSet::from_iter(&letters).len(), letters.len(), "{text}");
            assert_eq!(letters.len(), weights.len().min(1 + asked), "{text}");
        }
    }
}

#[test]
fn what_is_left_keeps_its_odds() {
    let rules = "once <x>\n<a> ::= <x> <x>\n<x> ::= \"a\" @ 20 | \"b\" @ 2 | \"c\" @ 1 | \"s\" @ 10%";
    let weights = [('a', 20.0), ('b', 2.0), ('c', 1.0), ('s', 0.0)];
    let chance = |spent: char, next: char| {
        let left = weights.iter().filter(|(letter, _)| *letter != spent);
        let own = weights.iter().find(|(letter, _)| *letter == next).unwrap().1 / left.map(|(_, it)| it).sum::<f64>();
        if next == 's' {
            0.1
        } else if spent == 's' {
            own
        } else {
            0.9 * own
        }
    };
    let pairs =
        "abcs".chars().flat_map(|first| "abcs".chars().filter(move |&it| it != first).map(move |it| (first, it)));
    assert_fits(tally(texts(rules, 40_000)), pairs.map(|(a, b)| (format!("{a}{b}"), chance(' ', a) * chance(a, b))));
}

#[test]
fn the_rules_above_choose_among_what_remains() {
    let lair = "<lair> ::= <boss> @ 1000000 | \"r\"\n<boss> ::= <named>\n<named> ::= \"H\" | \"L\"\nonce <named>";
    assert_eq!(outcomes(&format!("<a> ::= <lair>{{4}}\n{lair}")), ["HLrr"]);
    let nested =
        "once <x>, <y>\n<a> ::= <x> (<x> @ 100% | ()){4}\n<x> ::= \"1\" <y> | \"2\" <y> | \"3\" <y>\n<y> ::= \"p\"";
    assert_eq!(outcomes(nested), ["1p", "2p", "3p"]);
    assert_eq!(outcomes("once <x>\n<a> ::= <x> <a> | \".\"\n<x> ::= \"p\" | \"q\""), [".", ".p", ".pq", ".q"]);
}

#[test]
fn a_repetition_stops_early_unless_it_would_be_short() {
    assert_eq!(outcomes("once <x>\n<a> ::= <x>{2..9}\n<x> ::= \"p\" | \"q\" | \"r\""), ["pq", "pqr", "pr", "qr"]);
    let error = generator("once <x>\n<a> ::= <x>{3}\n<x> ::= \"p\" | \"q\"").sample(&Seed::new(1), 0).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Rejected);
    assert!(error.to_string().contains("`once` has left too little of <x>"), "{error}");
}

#[test]
fn a_repetition_stops_where_once_has_spent_all_that_guards_let_through() {
    let rules =
        "once <x>\nsymbol S { v: a | a }\n<a> ::= S <x>{1..5}\n<x> ::= \"p\" if S.v == \"a\" | \"q\" if S.v != \"a\"";
    assert_eq!(outcomes(rules), ["p"]);
}

#[test]
fn within_a_rule_each_expansion_starts_afresh() {
    let rules = "once <x> within <pair>\n<a> ::= <pair> <pair> <x> <x>\n<pair> ::= <x> <x>\n<x> ::= \"p\" | \"q\"";
    assert_eq!(outcomes(rules), ["ppppqq", "pppqqq", "ppqqqq"]);
}

#[test]
fn values_of_options_ranges_and_rules_never_repeat() {
    for value in ["v: 1 | 2 @ 50 | 3", "v: whole 1..3", "v = <digit>"] {
        let rules = format!(
            "start <a>\nonce S.v\nsymbol S {{ {value} }}\n<a> ::= (S \"<S.v>\"){{3}}\n<digit> ::= \"1\" | \"2\" | \"3\""
        );
        assert_eq!(outcomes(&rules), ["123"], "{value}");
    }
}

#[test]
fn a_spent_value_is_drawn_again_alone() {
    let drawn =
        |once: &str| texts(&format!("{once}\nsymbol S {{ v: whole 1..4; w: 0..1 }}\n<a> ::= (S \"<S.w> \"){{4}}"), 50);
    assert_eq!(drawn("once S.v"), drawn(""));
    let stuck = generator("once S.v\nsymbol S { v: whole 1..2 }\n<a> ::= S S S").sample(&Seed::new(1), 0);
    assert!(stuck.unwrap_err().to_string().contains("S.v came out as it has before"));
}

#[test]
fn a_fixed_value_that_is_spent_shuts_its_alternative() {
    let rules = "once S.v\nsymbol S { v: x | y }\n<a> ::= (<S v=x> \"x\" @ 1000000 | \"-\"){3}";
    assert_eq!(outcomes(rules), ["--x"]);
}

#[test]
fn copies_count_as_one_draw_and_a_rejected_attempt_spends_nothing() {
    let copies =
        "once <gem>.cut\npattern row = 3\nform <gem> { cut: x | y }\n<a> ::= <gem>+ as row <gem>+ as row \"ok\"";
    assert_eq!(outcomes(copies), ["ko"]);
    let rejected =
        "once S.v\nsymbol S { v: x | y; n: 0..1 }\n<a> ::= S S\nreject \"low\" when any(s in <S>: s.n < 0.5)";
    assert!(samples(&generator(rejected), 50).map(|sample| sample.attempts()).max() > Some(3));
}

#[test]
fn what_it_names_must_exist() {
    assert_eq!(codes("once <b>\n<a> ::= \"x\""), ["undefined-name"]);
    assert_eq!(codes("once S.w\nsymbol S { v: x | y }\n<a> ::= S"), ["undefined-name"]);
    assert_eq!(codes("once S\nsymbols S\n<a> ::= S"), ["type-mismatch"]);
}

#[test]
fn a_trace_gives_each_pick_its_chance_among_what_is_left() {
    let rules = "once <x>\n<a> ::= <x>{3}\n<x> ::= \"p\" @ 100% | \"q\" @ 1e9 | \"r\" @ 3e9";
    let trace = serde_json::to_value(generator(rules).trace(&Seed::new(1), 0)).unwrap();
    let picks = trace["steps"].as_array().unwrap().iter().filter(|step| step["rule"] == "<x>");
    let chances: Vec<f64> = picks.map(|step| step["chance"].as_f64().unwrap()).collect();
    assert!(chances == [1.0, 0.25, 1.0] || chances == [1.0, 0.75, 1.0], "{trace}");
}
