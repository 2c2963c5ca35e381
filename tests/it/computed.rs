//! Computed weights, fixed shares, computed counts and `*=`.

use crate::observe::{assert_fits, tally};
use crate::support::{codes, generator, pack, samples, texts};
use proptest::prelude::{ProptestConfig, prop, proptest};
use rulesmith::{Context, Pack};

/// Both the odds that are reported for `<a>` and those that are drawn. Its alternatives are plain words.
#[track_caller]
fn assert_odds(rules: &str, context: &Context, expected: &[(&str, f64)]) {
    let generator = pack(rules).generator(context).unwrap();
    let (odds, total) = (generator.odds(), expected.iter().map(|(_, weight)| weight).sum::<f64>());
    for (word, weight) in expected {
        let reported = odds.chance("a", &format!("{word:?}")).unwrap();
        assert!((reported - weight / total).abs() < 1e-9, "{word} is reported at {reported}");
    }
    let drawn = tally(samples(&generator, 20_000).map(|sample| sample.text().to_owned()));
    let possible = expected.iter().filter(|(_, weight)| *weight > 0.0);
    assert_fits(drawn, possible.map(|&(word, weight)| (word.to_owned(), weight)));
}

#[test]
fn a_computed_base_follows_its_inputs_and_shuts_at_zero() {
    let rules = "input luck: -9..9 = 0\n<a> ::= \"x\" @ (1 + luck) | \"y\" @ 2";
    assert_odds(rules, &Context::new().set("luck", 3.0), &[("x", 4.0), ("y", 2.0)]);
    assert_odds(rules, &Context::new().set("luck", -1.0), &[("x", 0.0), ("y", 2.0)]);
    assert_odds(rules, &Context::new().set("luck", -5.0), &[("x", 0.0), ("y", 2.0)]);
}

#[test]
fn the_floor_applies_to_a_computed_base_only_with_culture_terms() {
    let rules = "tags t\n<a> ::= \"x\" @ (0.002) | \"y\" @ (0.002), t +1 | \"z\" @ (0), t +1";
    assert_odds(rules, &Context::new(), &[("x", 0.002), ("y", 0.01), ("z", 0.0)]);
    assert_odds(rules, &Context::new().set("t", 0.008), &[("x", 0.002), ("y", 0.01), ("z", 0.0)]);
}

#[test]
fn a_weight_that_its_guard_shuts_may_have_no_value() {
    let rules = "input n: 0..4\n<a> ::= \"x\" @ (1 / n) if n > 0 | \"y\"{(4 / n)} if n > 0 | \"z\"";
    assert!(texts(rules, 20).iter().all(|text| text == "z"));
    assert!(pack(&rules.replacen("if n > 0", "", 1)).generator(&Context::new()).is_err());
}

#[test]
fn shares_fill_the_rule_alone_and_are_scaled_down_above_the_whole() {
    let rules = "input rest: false | true\n<a> ::= \"x\" @ 1% | \"y\" @ 3% | \"z\" if rest";
    assert_odds(rules, &Context::new(), &[("x", 1.0), ("y", 3.0), ("z", 0.0)]);
    assert_odds(rules, &Context::new().set_truth("rest", true), &[("x", 1.0), ("y", 3.0), ("z", 96.0)]);
    assert_odds("<a> ::= \"x\" @ 90% | \"y\" @ 60% | \"z\"", &Context::new(), &[("x", 3.0), ("y", 2.0), ("z", 0.0)]);
    let ranked = "<a> ::= \"x\" @ 10% | \"y\" @ rank 0 | \"z\" @ rank 1 | \"w\" @ 0%";
    assert_odds(ranked, &Context::new(), &[("x", 10.0), ("y", 60.0), ("z", 30.0), ("w", 0.0)]);
}

#[test]
fn a_share_is_kept_among_what_is_open_on_arrival() {
    let rules = r#"symbol Mood { is: glad | sad }
        <a> ::= Mood "<Mood.is> " ("x" @ 20% | "y" @ 50 if Mood.is == "glad" | "z" @ 30% if Mood.is == "sad" | "w" @ 50)"#;
    let expected = [("glad x", 20), ("glad y", 40), ("glad w", 40), ("sad x", 20), ("sad z", 30), ("sad w", 50)];
    assert_fits(tally(texts(rules, 20_000)), expected.map(|(text, weight)| (text.to_owned(), weight.into())));
}

#[test]
fn adding_or_raising_a_share_moves_only_the_picks_that_it_takes() {
    let with = |share: &str| texts(&format!("<a> ::= \"x\" | \"y\" @ 2 | \"z\" {share}"), 2_000);
    let [none, small, large] = ["", "| \"s\" @ 5%", "| \"s\" @ (10 + 10)%"].map(with);
    assert!(none.iter().zip(&small).chain(small.iter().zip(&large)).all(|(old, new)| old == new || new == "s"));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(12))]

    #[test]
    fn a_share_is_the_stated_share_whatever_else_is_shut(
        share in 2..60_u32,
        others in prop::collection::vec((1..1000_u32, prop::bool::ANY), 0..12),
    ) {
        let others: String = others.iter().zip(0..).map(|((weight, open), n)| format!("| \"o\" \"\" (\"\" @ {n}.5) @ {weight} if {open}")).collect();
        let generator = generator(&format!("<a> ::= \"s\" @ {share}% | \"o\" {others}"));
        assert!((generator.odds().chance("a", "\"s\"").unwrap() - f64::from(share) / 100.0).abs() < 1e-9);
        let drawn = tally(samples(&generator, 10_000).map(|sample| sample.text().to_owned()));
        assert_fits(drawn, [("s".to_owned(), share.into()), ("o".to_owned(), (100 - share).into())]);
    }
}

#[test]
fn options_of_a_value_take_the_same_weights() {
    let rules = "input n: 0..9 = 3\nsymbol S { v: x @ 10% | y @ (n) | z @ (n - 3) | w }\n<a> ::= S \"<S.v>\"";
    assert_fits(tally(texts(rules, 20_000)), [("x", 10.0), ("y", 67.5), ("w", 22.5)].map(|(v, w)| (v.to_owned(), w)));
}

#[test]
fn factors_multiply_the_final_weight_whichever_file_added_it() {
    let base = "<a> ::= \"x\" @ 0 | \"y\" @ 0.04 | \"s\" @ 10% | \"off\"\n";
    let mods = "<a> *= \"x\" @ 0.5 | \"s\" @ 2 | \"new\" @ 3 | \"off\" @ 0\n<a> |= \"new\" @ 0.01\n<a> *= \"x\" @ 4";
    let expected = [("x", 2.0), ("y", 4.0), ("new", 3.0), ("s", 2.25), ("off", 0.0)];
    assert_odds(&format!("{base}{mods}"), &Context::new(), &expected);
}

#[test]
fn the_order_of_mods_changes_no_weight() {
    let weight = |factors: [f64; 3]| {
        let mods = factors.iter().zip(1..).map(|(by, n)| (format!("{n}.rules"), format!("<a> *= \"x\" @ {by}")));
        let pack = Pack::from_sources(mods.chain([("0.rules".into(), "<a> ::= \"x\" @ 0.7 | \"y\"".into())])).unwrap();
        (pack.fingerprint(), pack.generator(&Context::new()).unwrap().odds().chance("a", "\"x\"").unwrap().to_bits())
    };
    assert_eq!(weight([0.1, 3.3, 0.7]), weight([3.3, 0.7, 0.1]));
}

#[test]
fn a_factor_that_matches_nothing_is_only_a_warning() {
    assert_eq!(codes("<a> ::= \"x\"\n<a> *= \"y\" @ 2"), ["unmatched-factor"]);
    assert_eq!(codes("<a> ::= \"x\"\n<a> *= \"x\""), ["type-mismatch"]);
    assert_eq!(codes("<a> ::= \"x\"\n<a> *= \"x\" @ -1"), ["out-of-range"]);
}

#[test]
fn a_computed_count_is_rounded_down_and_its_upper_end_wins() {
    for (count, n, expected) in
        [("(n)", 2.9, &[2][..]), ("(n)", -4.0, &[0]), ("1..(n)", 3.0, &[1, 2, 3]), ("2..(n)", 1.0, &[1])]
    {
        let generator =
            pack(&format!("input n: -9..9 = 2\n<a> ::= \"x\"{{{count}}}")).generator(&Context::new().set("n", n));
        let lengths = tally(samples(&generator.unwrap(), 300).map(|sample| sample.text().len()));
        assert_eq!(Vec::from_iter(lengths.into_keys()), expected, "{count} at {n}");
    }
}

#[test]
fn a_count_that_must_repeat_what_is_shut_shuts_its_alternative() {
    let pack = pack("input n: whole 0..3\n<a> ::= \"x\" <b>{(n)} | \"y\"\n<b> ::= \"b\" if n > 2");
    let drawn = |n| {
        let generator = pack.generator(&Context::new().set("n", n)).unwrap();
        Vec::from_iter(tally(samples(&generator, 50).map(|sample| sample.text().to_owned())).into_keys())
    };
    assert_eq!([0.0, 1.0, 3.0].map(drawn), [vec!["x", "y"], vec!["y"], vec!["xbbb", "y"]]);
}

#[test]
fn an_arrangement_takes_a_computed_count() {
    let rules =
        "pattern ring = 2..9\nform <stud> {}\nsymbol Rim { n: whole 2..5 }\n<a> ::= Rim <stud>{(Rim.n)} as ring";
    for sample in samples(&generator(rules), 50) {
        let wanted = sample.parts().next().unwrap().value("n").unwrap().as_number();
        assert_eq!(Some(sample.arrangements().next().unwrap().count() as f64), wanted);
    }
}

#[test]
fn an_input_moves_no_pick_through_a_count() {
    let pack = pack("input n: whole 0..3\n<a> ::= \"x\" \"-\"{(n)} | \"y\" | \"z\"");
    let firsts = |n| {
        Vec::from_iter(
            samples(&pack.generator(&Context::new().set("n", n)).unwrap(), 200).map(|it| it.text()[..1].to_owned()),
        )
    };
    assert_eq!(firsts(0.0), firsts(3.0));
}

#[test]
fn an_input_written_as_a_culture_term_gets_the_computed_form() {
    let error = Pack::from_sources([("a.rules", "input luck: 0..1\n<a> ::= \"x\" @ 10, luck +80")]).unwrap_err();
    assert!(error.diagnostics()[0].help().unwrap().contains("@ (10 + 80 * luck)"));
}
