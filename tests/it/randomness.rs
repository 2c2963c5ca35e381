//! Picks have their stated odds, are independent, and seldom move when rules are edited.

use crate::observe::{assert_fits, tally};
use crate::support::{generator, samples, texts};
use rulesmith::Seed;

/// The alternatives `"0"`, `"1"` and so on, each followed by `tail`.
fn numerals(count: usize, tail: &str) -> String {
    (0..count).map(|n| format!("| \"{n}\"{tail} ")).collect()
}

fn pairs(count: usize) -> impl Iterator<Item = (String, f64)> {
    (0..count * count).map(move |n| (format!("{} {}", n / count, n % count), 1.0))
}

#[test]
fn single_picks_are_even() {
    for count in [2, 3, 10, 40, 1000] {
        let drawn = texts(&format!("<a> ::= {}", numerals(count, "")), 10_000.max(100 * count as u64));
        assert_fits(tally(drawn), (0..count).map(|n| (n.to_string(), 1.0)));
    }
}

#[test]
fn single_picks_follow_uneven_weights() {
    let weight = |n: usize| (1 + n * n % 37) as f64 / 8.0;
    let rule: String = (0..300).map(|n| format!("| \"{n}\" @ {} ", weight(n))).collect();
    assert_fits(tally(texts(&format!("<a> ::= {rule}"), 100_000)), (0..300).map(|n| (n.to_string(), weight(n))));
}

#[test]
fn siblings_are_independent() {
    let twelve = numerals(12, "");
    for items in [r#"<b> " " <b>"#, r#"<b> " " <c>"#, &format!("({twelve}) \" \" ({twelve})"), r#"(<b> " "){2}"#] {
        let drawn = texts(&format!("start <a>\n<a> ::= {items}\n<b> ::= {twelve}\n<c> ::= {twelve}"), 20_000);
        assert_fits(tally(drawn.iter().map(|text| text.trim().to_owned())), pairs(12));
    }
}

#[test]
fn a_child_is_independent_of_its_parent() {
    let rules = format!("<a> ::= {}\n<b> ::= {}", numerals(12, " \" \" <b>"), numerals(12, ""));
    assert_fits(tally(texts(&rules, 20_000)), pairs(12));
}

#[test]
fn a_count_is_independent_of_what_is_repeated() {
    let drawn = texts("<a> ::= (\"x\" | \"y\")+\nrepeat <a> { count = 1..3 }", 20_000);
    let expected = "x y xx xy yx yy xxx xxy xyx xyy yxx yxy yyx yyy".split(' ');
    assert_fits(tally(drawn), expected.map(|text| (text.to_owned(), [8.0, 2.0, 1.0][text.len() - 1])));
}

#[test]
fn neighbouring_indices_and_seeds_are_independent() {
    let rules = format!("<a> ::= {}", numerals(12, ""));
    assert_fits(tally(texts(&rules, 40_000).chunks(2).map(|pair| pair.join(" "))), pairs(12));
    let generator = generator(&rules);
    let draw = |seed: u64, index| generator.sample(&Seed::new(seed), index).unwrap().text().to_owned();
    assert_fits(tally((0..20_000).map(|n| format!("{} {}", draw(2 * n, 0), draw(2 * n + 1, 0)))), pairs(12));
    assert_fits(tally((0..20_000).map(|n| format!("{} {}", draw(n, 1), draw(n + 1, 0)))), pairs(12));
}

#[test]
fn drawn_values_are_even_and_independent() {
    let options: String = (0..12).map(|n| format!("| {n} ")).collect();
    let rules = format!("symbol S {{ a: {options}; b: whole 0..11; c: 0..12; d = [0..12, 0..12] }}\n<r> ::= S");
    let drawn: Vec<Vec<f64>> = samples(&generator(&rules), 20_000)
        .map(|sample| {
            let values: Vec<String> =
                sample.parts().next().unwrap().values().map(|(_, value)| value.to_string()).collect();
            values.join(", ").split(", ").map(|number| number.parse::<f64>().unwrap().floor()).collect()
        })
        .collect();
    for (one, other) in [(0, 1), (0, 2), (1, 2), (2, 3), (3, 4)] {
        assert_fits(tally(drawn.iter().map(|values| format!("{} {}", values[one], values[other]))), pairs(12));
    }
}

#[test]
fn adding_an_alternative_moves_few_picks() {
    // A cumulative table would move over 40% at any size.
    for (count, most) in [(3, 0.42), (10, 0.24), (40, 0.1), (1000, 0.01)] {
        let rule = format!("<a> ::= {}", numerals(count, ""));
        let before = texts(&rule, 2000);
        let moved = |word: &&str| {
            texts(&format!("{rule} | \"{word}\""), 2000).iter().zip(&before).filter(|(a, b)| a != b).count()
        };
        let share = ["ash", "elm", "oak", "yew"].iter().map(moved).sum::<usize>() as f64 / 8000.0;
        assert!(share > 0.0 && share < most, "{share} of the picks among {count} moved");
    }
}

#[test]
fn an_edit_moves_nothing_beside_it() {
    let after_colon = |rules: &str| -> Vec<String> {
        let rules = format!("start <a>\n{rules}\n<b> ::= {}\n<c> ::= \"p\" | \"q\"", numerals(9, ""));
        texts(&rules, 200).iter().map(|text| text.split_once(':').unwrap().1.to_owned()).collect()
    };
    let original = after_colon(r#"<a> ::= ":" <b> <b>*"#);
    assert_eq!(after_colon(r#"<a> ::= <c> ("x" | <b>) <c>* "new:" <b> <b>*"#), original);
    assert_eq!(
        after_colon(r#"<a> ::= ("x" | "y") ":1" | ":2""#),
        after_colon(r#"<a> ::= ("z" @ 4 | <c>) ":1" | ":2""#)
    );
}

#[test]
fn a_new_value_moves_no_other() {
    let wear = |fields: &str| -> Vec<String> {
        let drawn = samples(&generator(&format!("symbol S {{ {fields} }}\n<a> ::= S")), 50);
        drawn.map(|sample| sample.parts().next().unwrap().value("wear").unwrap().to_string()).collect()
    };
    assert_eq!(wear("age: 0..1; hue: red | blue; wear: 0..1"), wear("wear: 0..1"));
}

#[test]
fn the_order_of_near_twins_changes_nothing() {
    let drawn = |one: &str, other: &str| texts(&format!("<a> ::= {one} | {other}\n<b> ::= \"x\" | \"y\""), 50);
    for (one, other) in [
        ("<b>*", "\"<b>\"*"),
        ("<b>?", "\"<b>\"?"),
        ("<b>", "\"<b>\""),
        ("[<b>]", "(<b>)?"),
        ("(<b> | ())", "(<b> @ 2 | ())"),
    ] {
        assert_eq!(drawn(one, other), drawn(other, one), "{one}");
    }
}

#[test]
fn unique_picks_the_same_under_a_guard_that_holds() {
    let rule: String = (0..30).map(|n| format!("| \"{} \" @ {} ", n % 23, 1 + n % 4)).collect();
    let drawn = |guard| texts(&format!("unique <b>\n<a> ::= $k = \"k\" <b>{{60}}\n<b> ::= {rule}{guard}"), 50);
    assert_eq!(drawn(""), drawn("if $k == \"k\""));
}
