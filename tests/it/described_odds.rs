//! The odds and traces of describing rules, and of picks that are taken back.

use crate::support::generator;
use rulesmith::{Certainty, Context, Generator, Pack, Seed};
use serde_json::{Value, json};

const OWN: &str = r#"
    symbol Gem { cut: fine @ 3 | raw }
    <s> ::= Gem
    describe <d>
    <d> ::= <mark> <grade>
    <mark> ::= "!" @ 3 | "?"
    <grade> ::= "fine" if Gem.cut == "fine" | "raw" if Gem.cut == "raw"
"#;
const FRENCH: &str = "language fr\n<grade> ::= \"fin\" if Gem.cut == \"fine\"";

fn speaking(language: &str, own: &str) -> Generator {
    let pack = Pack::from_sources([("own.rules", own), ("fr.rules", FRENCH)]).unwrap();
    pack.generator(&Context::new().language(language)).unwrap()
}

fn steps(trace: &rulesmith::Trace, kind: &str) -> Vec<Value> {
    json!(trace)["steps"].as_array().unwrap().iter().filter(|step| step["step"] == kind).cloned().collect()
}

#[test]
fn odds_list_each_describing_rule_once_in_the_language_of_the_context() {
    let (english, french) = (speaking("en", OWN).odds(), speaking("fr", OWN).odds());
    assert_eq!([&english, &french].map(|odds| odds.chance("grade", "\"fin\"")), [None, Some(1.0)]);
    assert_eq!([&english, &french].map(|odds| odds.chance("mark", "\"!\"")), [Some(0.75); 2]);
    for odds in [&english, &french] {
        assert_eq!(serde_json::to_string(odds).unwrap().matches("\"grade\":").count(), 1);
    }
    assert_eq!(english.certainty(), Certainty::Estimated);
    let fine = &json!(english)["rules"]["grade"][0];
    assert_eq!(fine["varies"], true);
    assert!((fine["drawn"]["share"].as_f64().unwrap() - 0.75).abs() < 0.02, "{fine}");
}

#[test]
fn an_edit_to_a_describing_rule_moves_its_odds_once() {
    for language in ["en", "fr"] {
        let [before, after] = [OWN, &OWN.replace("\"!\" @ 3", "\"!\"")].map(|own| speaking(language, own).odds());
        assert!(before.moved(&before).is_empty());
        let moved = Vec::from_iter(before.moved(&after).iter().map(ToString::to_string));
        assert_eq!(moved, ["\"?\" 25.0% → 50.0%", "\"!\" 75.0% → 50.0%"]);
    }
}

#[test]
fn a_trace_follows_a_description_and_shows_where_it_gives_way() {
    let (generator, mut given_way) = (speaking("fr", OWN), 0);
    for index in 0..40 {
        let mut trace = generator.trace(&Seed::new("test"), index);
        assert!(steps(&trace, "describe").is_empty() && trace.add_description(&generator, "other").is_err());
        (0..2).for_each(|_| trace.add_description(&generator, "d").unwrap());
        let text = trace.sample().unwrap().descriptions().next().unwrap().1.to_owned();
        assert_eq!(steps(&trace, "describe").len(), 1);
        assert_eq!(steps(&trace, "pick").last().unwrap()["alternative"], format!("\"{}\"", &text[1..]));
        assert_eq!(steps(&trace, "give-way").len(), usize::from(text.ends_with("raw")));
        given_way += steps(&trace, "give-way").len();
        trace.truncate(5);
        assert_eq!(json!(trace)["steps"].as_array().unwrap().len(), 5);
    }
    assert!(given_way > 0);
}

#[test]
fn every_pick_that_is_taken_back_is_traced_and_none_is_counted() {
    let generator = generator(
        r#"symbol Coin { side: heads | tails @ never }
        <s> ::= Coin <try>
        <try> ::= "a" <shut> @ 1000 | "b" <shut> @ 1000 | "c" @ 0.01
        <shut> ::= "?" if Coin.side == "tails""#,
    );
    assert_eq!(steps(&generator.trace(&Seed::new("test"), 0), "shut").len(), 2);
    assert_eq!(json!(generator.odds())["rules"]["try"][2]["drawn"]["share"], 1.0);
}
