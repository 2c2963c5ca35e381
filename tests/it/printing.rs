//! `<(…)>` while drawing, and the filters that take a number.

use crate::observe::refusal;
use crate::support::{generator, pack, texts};
use rulesmith::{Context, Seed};

#[track_caller]
fn assert_prints(cases: &[(&str, &str)]) {
    for (item, expected) in cases {
        assert_eq!(texts(&format!("<a> ::= {item}\n<coin> ::= \"coin\"\nstart <a>"), 1), [*expected], "{item}");
    }
}

#[test]
fn any_value_can_be_printed() {
    assert_prints(&[
        ("<(1 + 2)>", "3"),
        (r#""<(1 / 4)> <(2 > 1)> <([1, 2])>""#, "0.25 true 1, 2"),
        (r#""<(if 1 > 2 then \"ox\" else \"owl\").a.capital>""#, "An owl"),
        (r#"$x = "Ada" "<(length($x))>""#, "3"),
    ]);
}

#[test]
fn halves_go_away_from_zero_as_the_number_is_written() {
    assert_prints(&[
        (
            r#""<(8).fixed(1)> <(2.675).fixed(2)> <(1.005).fixed(2)> <(0.5).fixed(0)> <(-2.5).fixed(0)>""#,
            "8.0 2.68 1.01 1 -3",
        ),
        (
            r#""<(9.996).fixed(2)> <(-0.04).fixed(1)> <(1e21).fixed(1)> <(1e-7).fixed(3)>""#,
            "10.00 0.0 1000000000000000000000.0 0.000",
        ),
    ]);
}

#[test]
fn the_filters_on_digits_combine_in_any_order() {
    for filters in ["fixed(1).grouped.signed", "grouped.signed.fixed(1)", "signed.fixed(1).grouped"] {
        let item = format!("\"<(999.96).{filters}> <(-1234567.25).{filters}> <(-0.01).{filters}>\"");
        assert_prints(&[(&item, "+1,000.0 -1,234,567.3 +0.0")]);
    }
}

#[test]
fn a_plural_may_depend_on_a_count() {
    assert_prints(&[(
        r#""<coin.plural(0)> <coin.plural(1)> <coin.plural(1.5)> <coin.plural(21).upper>""#,
        "coins coin coins COINS",
    )]);
}

#[test]
fn drawing_prints_inputs_and_what_has_been_drawn() {
    let rules = r#"input level: 1..9
symbol Gold { amount = 1250 }
<a> ::= Gold "<(level).ordinal>: <(Gold.amount * 2).grouped> <Gold.amount.grouped>""#;
    let sample = pack(rules).generator(&Context::new().set("level", 3.0)).unwrap().sample(&Seed::new("1"), 0).unwrap();
    assert_eq!(sample.text(), "3rd: 2,500 1,250");
}

#[test]
fn a_value_s_text_waits_for_the_values_that_it_prints() {
    let rules = "symbol P { a = <said>; z = 2 + 1 }\n<said> ::= \"<(P.z).words> <ox.plural(P.z)>\"\n<ox> ::= \"ox\"\n<all> ::= P <P.a>";
    assert_eq!(texts(rules, 1), ["three oxen"]);
}

#[test]
fn printing_what_is_not_there_yet_is_an_error() {
    let generator = generator("symbol Gold { n = 1 }\n<a> ::= (Gold @ never | ()) <(Gold.n + 1)>");
    assert!(generator.sample(&Seed::new("1"), 0).unwrap_err().to_string().contains("no value"));
}

#[test]
fn mistakes_in_printing_are_explained() {
    assert!(refusal("<a> ::= <(1).fixed>", "type-mismatch").help().unwrap().contains("fixed(1)"));
    refusal("<a> ::= <(1).fixed(-1)>", "out-of-range");
    refusal("<a> ::= <(1).upper(1)>", "type-mismatch");
    assert!(refusal("fact f = 1\n<a> ::= <(f)>", "undefined-name").help().unwrap().contains("descri"));
    assert!(
        refusal("input level: 1..5\n<a> ::= \"<level>\"", "undefined-name").help().unwrap().contains("`<(level)>`")
    );
}
