//! Odds, traces, surveys, diffs and lints of packs with computed weights, shares, keys, tables and `once`.

use crate::support::{Project, codes, samples};
use rulesmith::{Certainty, Context, Generator, Pack, Seed};
use serde_json::{Value, json};

const AFFIXES: &str = "id,family,fits,weight\nember,fire,weapon,10\nblaze,fire,weapon,4\nrime,cold,weapon,6\nlucky,find,jewel,2\nhale,life,\"weapon, jewel\",8\n";
const LOOT: &str = r#"input level: whole 1..60 = 30
symbols Gold, Common, Rare, Legendary
symbol Base { class: weapon @ 3 | jewel }
table Affix from "affixes.csv" { @ (row.weight) if Base.class in row.fits; fits: list }
once Affix.family within <item>
<chest> ::= Gold{(level / 10)} <item>{1..2}
<item> ::= plain => Common Base @ 6 | Rare Base Affix{1..3} @ (level / 10) | Legendary Base Affix{2} @ (level / 3)%
<item> *= plain @ 0.5
"#;

fn loot() -> Generator {
    Pack::from_sources([("loot.rules", LOOT), ("affixes.csv", AFFIXES)]).unwrap().generator(&Context::new()).unwrap()
}

#[test]
fn odds_agree_with_what_is_drawn_and_are_exact_only_where_they_can_be() {
    let generator = loot();
    let (odds, drawn) = (generator.odds(), samples(&generator, 20_000).collect::<Vec<_>>());
    let json = json!(odds);
    assert_eq!([odds.chance("item", "plain"), odds.chance("item", "Legendary Base Affix{2}")], [Some(0.45), Some(0.1)]);
    // An item that finds too few affixes falls back on another rarity.
    let estimated = json!(["Affix", "Base", "Common", "Legendary", "Rare"]);
    assert_eq!((odds.certainty(), &json["estimated"]), (Certainty::Estimated, &estimated));
    for name in ["Gold", "Common", "Rare", "Legendary", "Base", "Affix"] {
        let count = drawn.iter().flat_map(|sample| sample.parts()).filter(|part| part.name() == name).count();
        let (mean, expected) = (count as f64 / drawn.len() as f64, odds.expected(name).unwrap());
        assert!((mean - expected).abs() < 0.035 * expected.sqrt(), "{name}: {mean} drawn, {expected} expected");
    }
    let all = json!(drawn);
    let ids = all.as_array().unwrap().iter().flat_map(|sample| sample["parts"].as_array().unwrap());
    let ids: Vec<&Value> = ids.map(|part| &part["values"]["id"]).filter(|id| !id.is_null()).collect();
    for row in json["values"]["Affix"].as_array().unwrap() {
        let share = ids.iter().filter(|&&id| *id == row["alternative"]).count() as f64 / ids.len() as f64;
        assert!(
            row["varies"] == true && (share - row["drawn"]["share"].as_f64().unwrap()).abs() < 0.012,
            "{row}: {share}"
        );
    }
}

#[test]
fn once_makes_estimates_of_what_it_can_shut() {
    let rules = "symbols A, B, C\nonce <boss>\n<s> ::= C <boss>{0..3}\n<boss> ::= A @ 9 | B";
    let odds = crate::support::generator(rules).odds();
    assert_eq!(odds.interval("C"), Some([1.0; 2]));
    for (name, truth) in [("A", 0.25 * 0.9 + 0.5), ("B", 0.25 * 0.1 + 0.5)] {
        assert!((odds.expected(name).unwrap() - truth).abs() < 0.015, "{name}: {:?}", odds.expected(name));
    }
    let trace = json!(crate::support::generator(&rules.replace("0..3", "2..900")).trace(&Seed::new(1), 0));
    let last = trace["steps"].as_array().unwrap().last().unwrap();
    assert_eq!((&last["step"], &last["count"]), (&json!("stop"), &json!(2)));
}

#[test]
fn a_trace_puts_a_row_under_its_part_and_a_survey_lists_it_once() {
    let generator = loot();
    let steps =
        (0..20).flat_map(|index| json!(generator.trace(&Seed::new(1), index))["steps"].as_array().unwrap().clone());
    let steps: Vec<Value> = steps.collect();
    let rows: Vec<&[Value]> = steps.windows(2).filter(|pair| pair[1]["name"] == "row").collect();
    assert!(
        !rows.is_empty()
            && rows.iter().all(|pair| pair[0]["name"] == "Affix" && pair[1]["chance"].as_f64() > Some(0.0))
    );

    let rules = "table Affix from \"affixes.csv\" { @ 1; fits: list }\n<s> ::= <Affix family=fire> <Affix fits=jewel>";
    let pack = Pack::from_sources([("a.rules", rules), ("affixes.csv", AFFIXES)]).unwrap();
    let survey = json!(pack.generator(&Context::new()).unwrap().survey(&Seed::new(1), 200).unwrap());
    assert_eq!(Vec::from_iter(survey["never"].as_array().unwrap().iter().map(|missing| &missing["name"])), ["rime"]);
}

#[test]
fn a_rewording_is_given_the_key_that_keeps_its_picks() {
    let others = r#""axe" @ 2 | "bow" | "mace" | "spear""#;
    for (before, after) in [
        (r#""swrod""#, r#""sword""#),
        (r#"old => "sword""#, r#"new => "sword""#),
        (r#""the <x>""#, r#""something else""#),
    ] {
        for rule in ["start <s>\n<s> ::= ONE | OTHERS", "start <s>\n<s> ::= \"a \" (OTHERS | ONE)"] {
            let rules = |one: &str| rule.replace("ONE", one).replace("OTHERS", others) + "\n<x> ::= \"x\"";
            let project = Project::new().with("old.rules", rules(before)).with("new.rules", rules(after));
            let diff = project.run("diff old.rules new.rules -n 300 --format json").exits(0).json();
            let write = diff["reworded"][0]["write"].as_str().unwrap_or_else(|| panic!("{diff}"));
            assert!(project.run("diff old.rules new.rules -n 1").stdout.contains(write));
            let [old, kept] = [rules(before), rules(write)].map(|rules| crate::support::texts(&rules, 200));
            let is_other = |text: &&String| ["axe", "bow", "mace", "spear"].iter().any(|other| text.ends_with(other));
            assert!(
                old.iter()
                    .map(|text| Some(text).filter(is_other))
                    .eq(kept.iter().map(|text| Some(text).filter(is_other)))
            );
        }
    }
    let project = Project::new()
        .with("a/l.rules", LOOT)
        .with("a/affixes.csv", AFFIXES)
        .with("b/l.rules", LOOT.replace("Common Base", "Base Common"));
    project.write("b/affixes.csv", AFFIXES.replace("ember", "embers"));
    let reworded = project.run("diff a b -n 10 --format json").exits(0).json()["reworded"].take();
    assert_eq!((reworded.as_array().unwrap().len(), &reworded[0]["key"]), (1, &json!("ember")));
}

#[test]
fn lints_try_the_inputs_that_only_weights_and_counts_read() {
    for (rules, code) in [
        ("input n: 0..9\n<a> ::= \"x\" | <a> <a> @ (n)", "runaway-recursion"),
        ("input n: whole 0..500\n<a> ::= \"x\" @ 9 | <a>{(n / 20)}", "runaway-recursion"),
        ("input n: 0..9\n<a> ::= \"x\" @ (3 - n) | \"y\" @ (n - 5)", "never-finishes"),
        ("input n: 0..9\ninput m: 0..9 = 9\n<a> ::= \"x\" @ (5 - n) | \"y\" @ (m - 2)", "never-finishes"),
        ("input n: whole 0..9\n<a> ::= \"x\" <a>{(if n == 4 then 1 else 0)}", "never-finishes"),
        (
            "input n: 0..100\n<a> ::= \"x\" @ (interpolate(n, [0, 37, 38], [0, 80, 0]))% | \"y\" @ 21% | \"z\"",
            "excess-shares",
        ),
    ] {
        assert_eq!(codes(rules), [code], "{rules}");
    }
    for rules in [
        "once <twig>\n<a> ::= \"x\" | <twig> <a> <a> @ 9\n<twig> ::= \"p\" | \"q\"",
        "input n: 0..9\n<a> ::= \"x\" @ 60% if n < 5 | \"y\" @ 60% if n >= 5 | \"z\" @ 40%",
    ] {
        assert!(codes(rules).is_empty(), "{rules}: {:?}", codes(rules));
    }
    assert!(loot().pack().check().is_empty(), "{:?}", loot().pack().check());
}

#[test]
fn exact_odds_of_any_mix_of_shares_computed_weights_and_scalings_are_what_is_drawn() {
    let weights = ["@ 2", "@ (n / 2)", "@ 20%", "@ (n * 4)%", "@ (3 - n)"];
    for (first, second) in weights.iter().flat_map(|first| weights.map(|second| (first, second))) {
        for scaling in ["", "<pick> *= a @ 0.5", "<pick> *= b @ 3"] {
            let rules = format!(
                "input n: whole 0..9 = 6\nsymbols A, B, C\n<s> ::= <pick>{{1..(n / 2)}}\n\
                 <pick> ::= a => A {first} | b => B {second} | C\n{scaling}"
            );
            let generator = crate::support::generator(&rules);
            let (odds, drawn) = (generator.odds(), samples(&generator, 2_000).collect::<Vec<_>>());
            assert_eq!(odds.certainty(), Certainty::Exact, "{rules}");
            for name in ["A", "B", "C"] {
                let count = drawn.iter().flat_map(|sample| sample.parts()).filter(|part| part.name() == name).count();
                let (mean, expected) = (count as f64 / drawn.len() as f64, odds.expected(name).unwrap_or(0.0));
                assert!((mean - expected).abs() <= 0.1 * expected.sqrt(), "{rules}\n{name}: {mean}, not {expected}");
            }
        }
    }
}
