//! `Name.value` in guards, weights, counts and values, and values that are text made by a rule.

use crate::observe::{assert_fits, tally};
use crate::support::{codes, generator, samples, texts};

fn weighted<const N: usize>(expected: [(&str, u32); N]) -> [(String, f64); N] {
    expected.map(|(text, weight)| (text.to_owned(), weight.into()))
}

#[test]
fn guards_weights_and_counts_read_the_latest_part() {
    let rules = r#"symbol Die { n: 1 | 3 }
        <a> ::= Die Die "<Die.n>" ("x" @ (Die.n) | "y") ("!" if Die.n > 2 | "." if Die.n < 2) "-"{(Die.n)}"#;
    assert_fits(tally(texts(rules, 8_000)), weighted([("1x.-", 2), ("1y.-", 2), ("3x!---", 3), ("3y!---", 1)]));
}

#[test]
fn with_no_such_part_there_is_no_value() {
    let rules = "symbol Die { n: 1 | 3 }\ninput early: true | false = false
        <a> ::= (Die if early | ()) (\"x\" @ (Die.n) | \"y\" if Die.n != 1 | \"z\") \"-\"{(Die.n)} Die";
    assert!(texts(rules, 50).iter().all(|text| text == "z"));
}

#[test]
fn a_value_reads_other_parts_and_the_last_of_its_own_kind() {
    let rules = "symbol Floor { n = if Floor.n > 0 then Floor.n + Tower.step else 1 }\nsymbol Tower { step: 2 | 2 }
        <a> ::= Tower (Floor \"<Floor.n> \"){3}";
    assert_eq!(texts(rules, 1), ["1 3 5 "]);
    assert_eq!(codes("symbol A { v = B.kind == \"z\" }\nsymbol B { kind: x | y }\n<a> ::= B A"), ["unknown-label"]);
}

#[test]
fn the_part_of_a_guard_that_reads_only_inputs_is_settled() {
    let rules = "input level: 1..9\nsymbol S { v: a | b }\n<a> ::= S (<deep> | \"y\")\n<deep> ::= \"x\" if level > 5 and S.v == \"a\"";
    assert!(samples(&generator(rules), 50).all(|sample| sample.text() == "y" && sample.attempts() == 1));
}

#[test]
fn a_large_rule_picks_the_same_whatever_was_drawn_before() {
    let words: String = (0..40).map(|n| format!("| \"{n}\" @ (1 + S.v) if S.v != {} ", n % 5)).collect();
    let rules = format!("symbol S {{ v: whole 0..4 }}\n<a> ::= S ({words})");
    let (warm, seed) = (generator(&rules), rulesmith::Seed::new("test"));
    for sample in samples(&warm, 300).skip(280) {
        assert_eq!(generator(&rules).sample(&seed, sample.index()).unwrap(), sample);
    }
}

const PEOPLE: &str = r#"
symbol Person {
  name = if gender == "f" then <woman.capital> else <man.capital>
  call = <call>
  gender: f | m
  short = length(name) < 4
  literal = "<man>"
}
<a> ::= Person "|<Person.call>"
<woman> ::= "ada" | "brenna"
<man> ::= "os" | "edric"
<call> ::= ("Lady" if Person.gender == "f" | "Lord" if Person.gender == "m") " <Person.name>"
"#;

#[test]
fn a_rule_makes_a_value_and_reads_the_part_being_made() {
    let expected = [("|Lady Ada", 1), ("|Lady Brenna", 1), ("|Lord Os", 1), ("|Lord Edric", 1)];
    assert_fits(tally(texts(PEOPLE, 2_000)), weighted(expected));
    for sample in samples(&generator(PEOPLE), 20) {
        let values = &serde_json::to_value(&sample).unwrap()["parts"][0]["values"];
        assert_eq!(values["short"], values["name"].as_str().unwrap().len() < 4);
        assert_eq!(values["literal"], "<man>");
    }
}

#[test]
fn text_values_are_made_in_the_order_of_their_names() {
    let drawn = |values: &str| {
        texts(
            &format!("unique <w>\nsymbol S {{ {values} }}\n<a> ::= S \"<S.a><S.b>\"\n<w> ::= \"x\" | \"y\" | \"z\""),
            50,
        )
    };
    assert_eq!(drawn("a = <w>; b = <w>"), drawn("b = <w>; a = <w>"));
}

#[test]
fn the_rule_of_a_value_may_only_write_text() {
    for body in ["T", "\"x\" j", "$x = \"a\" <$x>"] {
        let rules =
            format!("symbols T\njoins j\nsymbol S {{ v = <r> }}\n<a> ::= S\n<r> ::= <deeper>\n<deeper> ::= {body}");
        assert_eq!(codes(&rules), ["type-mismatch"], "{body}");
    }
    assert_eq!(codes("symbol S { v = <r>; w = v }\n<a> ::= S\n<r> ::= \"<S.w>\""), ["cyclic-definition"]);
}

#[test]
fn a_large_rule_tells_apart_values_that_print_alike() {
    let words: String = (0..10).map(|n| format!("| \"{n}\" if (S.v == [[1], [2]]) == {} ", n < 5)).collect();
    let rules =
        format!("symbol S {{ k: 0 | 1; v = if k == 0 then [[1], [2]] else [[1, 2]] }}\n<a> ::= S \"<S.k>\" ({words})");
    assert!(texts(&rules, 100).iter().all(|text| text.starts_with('0') == (&text[1..] < "5")));
}
