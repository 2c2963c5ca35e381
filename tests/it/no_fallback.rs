//! What `check` says of rules that are shut on arrival, and of describing rules.

use crate::support::{codes, generator, pack, samples};
use rulesmith::{Diagnostic, Pack};

const LOOT: &str = r#"
    symbol Base { class: ring @ 6 | boots | belt }
    symbol Unique
    <unique> ::= Unique if Base.class == "ring"
"#;

fn only(pack: &Pack, code: &str) -> Diagnostic {
    let mut reports = pack.check();
    assert_eq!(Vec::from_iter(reports.iter().map(Diagnostic::code)), [code], "{reports:#?}");
    reports.remove(0)
}

#[test]
fn a_rule_with_nothing_to_fall_back_on_is_reported_with_its_values() {
    for (kill, effect) in
        [("Base <unique>", "rejects the attempt"), ("(Base <unique>){0..3}", "cuts a repetition short")]
    {
        let report = only(&pack(&format!("{LOOT}<kill> ::= {kill}")), "no-fallback");
        assert!(report.message().contains("`<unique>` is shut when `Base.class` is `belt` or `boots`"), "{report:?}");
        assert!(report.message().ends_with(effect), "{report:?}");
        assert!(report.help().unwrap().contains("write it as `( … ) @ 100% | ()`"));
        let mended = LOOT.replace("::= Unique", "::= (Unique").replace(r#""ring""#, r#""ring") @ 100% | ()"#);
        assert_eq!(codes(&format!("{mended}<kill> ::= {kill}")), [""; 0]);
    }
}

#[test]
fn rare_values_and_remembered_text_are_named() {
    let rare = LOOT.replace("ring @ 6 | boots | belt", "ring @ 1000000 | boots");
    for kill in ["Base <unique>", "Base <unique>{0..1}"] {
        assert!(only(&pack(&format!("{rare}<kill> ::= {kill}")), "no-fallback").message().contains("is `boots`"));
    }
    let text = r#"<s> ::= $pet = ("cat" @ 9 | "eel") <paws>
        <paws> ::= "paws" if $pet == "cat""#;
    assert!(only(&pack(text), "no-fallback").message().contains("when `$pet` is `eel`"));
}

#[test]
fn a_fallback_and_a_repetition_that_once_ends_are_sound() {
    assert_eq!(codes(&format!("{LOOT}<kill> ::= Base (<unique> | \"plain\")")), [""; 0]);
    assert_eq!(codes(&format!("{LOOT}<kill> ::= () | Base <unique>")), [""; 0]);
    assert_eq!(codes("once <gem>\n<gem> ::= \"a\" | \"b\"\n<s> ::= <gem>{1..5}"), [""; 0]);
    let allowed = LOOT.replace("<unique> ::=", "# allow no-fallback\n<unique> ::=");
    assert_eq!(codes(&format!("{allowed}<kill> ::= Base <unique>")), [""; 0]);
}

#[test]
fn the_advice_for_a_shut_description_keeps_the_good_ones() {
    let rules = |line: &str| {
        format!("symbol Gem {{ cut: fine | raw }}\n<s> ::= Gem\ndescribe <d>\n<d> ::= <line>\n<line> ::= {line}")
    };
    let (line, advice) = (r#""fine" if Gem.cut == "fine""#, "( … ) @ 100% | ()");
    assert!(only(&pack(&rules(line)), "shut-description").help().unwrap().contains(advice));
    let mended = rules(&advice.replace('…', line));
    assert_eq!(codes(&mended), [""; 0]);
    let generator = generator(&mended);
    for sample in samples(&generator, 100) {
        let cut = sample.parts().next().unwrap().value("cut").unwrap().as_label().unwrap();
        assert_eq!(generator.describe(&sample, "d").unwrap(), if cut == "fine" { "fine" } else { "" });
    }
}

#[test]
fn a_filter_with_no_entries_in_a_language_is_reported() {
    let own = "symbol A\n<s> ::= A\ndescribe <d>\n<d> ::= \"3 <coin.plural(3)>\"\n<coin> ::= \"coin\"";
    let with = |other: &str| Pack::from_sources([("own.rules", own), ("other.rules", other)]).unwrap();
    let french = "language fr\n<coin> ::= \"pièce\"\n";
    assert_eq!(only(&with(french), "idle-filter").message(), "`plural` does nothing in `fr`");
    assert!(with(&format!("{french}inflect plural {{ \"*\": \"*s\" }}")).check().is_empty());
    let japanese = "language ja\n<coin> ::= \"金貨\"\n";
    assert!(with(japanese).check().is_empty());
    only(&with(&format!("{japanese}<d> ::= \"<coin.plural>\"")), "idle-filter");
}

#[test]
fn a_describing_rule_is_reported_once_for_all_languages() {
    for (rule, code) in [
        (r#""1" @ 0 | "2""#, "weight-under-floor"),
        (r#""1" @ 70% | "2" @ 70%"#, "excess-shares"),
        (r#""1" + "2""#, "foreign-habit"),
        (r#""1" if level > 20 | "2""#, "unusable-alternative"),
        (r#""1" if $kept == "c" | "2""#, "never-remembered"),
        ("\"1\" | \"2\"\n<x> *= \"3\" @ 2", "unmatched-factor"),
        ("\"1\" | <knot>\n<knot> ::= \"1\" <knot>", "never-finishes"),
        (r#""1" if $kept == "a""#, "shut-description"),
    ] {
        let own = format!(
            "input level: whole 1..10 = 1\n<s> ::= $kept = (\"a\" | \"b\") \"<(level)><$kept>\"\ndescribe <d>\n<d> ::= <x> <w>\n<w> ::= \"word\"\n<x> ::= {rule}"
        );
        let files = [
            ("own.rules", &*own),
            ("fr.rules", "language fr\n<w> ::= \"mot\""),
            ("de.rules", "language de\n<w> ::= \"Wort\""),
        ];
        let reports = Pack::from_sources(files).unwrap().check();
        assert_eq!(reports.iter().filter(|report| report.code() == code).count(), 1, "{code}: {reports:#?}");
    }
}

#[test]
fn the_rule_of_a_value_is_reported_with_what_its_part_had_drawn() {
    let rules =
        |name| format!("symbol Base {{ class: ring @ 6 | boots; name = <name> }}\n<kill> ::= Base\n<name> ::= {name}");
    let report = only(&pack(&rules(r#""Band" if Base.class == "ring""#)), "no-fallback");
    assert!(report.message().contains("when `Base.class` is `boots`,"), "{report:?}");
    assert_eq!(codes(&rules(r#"("Band" if Base.class == "ring") @ 100% | ()"#)), [""; 0]);
}

#[test]
fn a_describing_rule_is_no_start() {
    let pack = pack("<a> ::= \"x\"\ndescribe <label>\n<label> ::= \"y\"");
    let error = pack.generator(&rulesmith::Context::new().start("label")).unwrap_err();
    assert!(error.to_string().contains("only describes"), "{error}");
}
