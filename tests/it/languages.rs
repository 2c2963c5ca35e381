//! Translated descriptions, and packs that are written in other languages.

use crate::support::{samples, texts};
use rulesmith::{Context, ErrorKind, Pack};

const FARM: &str = r#"
<farm> ::= Goat{1..5}
symbol Goat { age: whole 1..9 }
describe <d>
<d> ::= pick(g in <Goat>: "<thief> took <thing> <(g.age)>") ("!" @ 3 | "?") " again"?
<thief> ::= "Ada" @ 5 | "Ivo" if count(g in <Goat>) > 2 | "Osric"
<thing> ::= "goat" @ 3 | axe => "best axe" | "salt"
"#;

const FRENCH: &str = r#"language fr
<d> ::= pick(g in <Goat>: "<thing> <(g.age)> par <thief>") ("!" => " !" | "?" => " ?") " encore"?
<thief> ::= "Ada" => "Ada" | "Ivo" => "Yves" | "Osric" => "Osric"
<thing> ::= "salt" => "sel" | axe => "hache" | "goat" => "chèvre"
"#;

fn load(files: &[&str]) -> Result<Pack, rulesmith::Error> {
    Pack::from_sources(files.iter().enumerate().map(|(place, text)| (format!("{place}.rules"), *text)))
}

#[track_caller]
fn told(files: &[&str], language: &str, count: u64) -> Vec<String> {
    let pack = load(files).unwrap_or_else(|error| panic!("{:#?}", error.diagnostics()));
    let generator = pack.generator(&Context::new().language(language)).unwrap();
    samples(&generator, count).map(|sample| generator.describe(&sample, "d").unwrap()).collect()
}

fn reports(files: &[&str]) -> Vec<String> {
    let reports = load(files).map_or_else(|error| error.diagnostics().to_vec(), |pack| pack.check());
    reports.iter().map(|report| report.code().to_owned()).collect()
}

#[test]
fn one_seed_tells_one_story_in_every_language() {
    let pairs = [
        ("Ada", "Ada"),
        ("Ivo", "Yves"),
        ("goat", "chèvre"),
        ("axe", "hache"),
        ("!", "!"),
        ("again", "encore"),
        ("4", "4"),
    ];
    for (english, french) in told(&[FARM, FRENCH], "en", 300).iter().zip(told(&[FARM, FRENCH], "fr", 300)) {
        assert!(
            pairs.iter().all(|(one, other)| english.contains(one) == french.contains(other)),
            "{english} / {french}"
        );
    }
    assert_eq!(reports(&[FARM, FRENCH]), [""; 0]);
}

#[test]
fn a_translation_changes_no_sample_and_no_fingerprint() {
    let drawn = format!("{FARM}<farm> |= Goat <thing>");
    let (alone, translated) = (load(&[&drawn]).unwrap(), load(&[&drawn, FRENCH]).unwrap());
    assert_eq!(alone.fingerprint(), translated.fingerprint());
    let generators =
        [alone.generator(&Context::new()), translated.generator(&Context::new().language("fr"))].map(Result::unwrap);
    assert!(samples(&generators[0], 50).eq(samples(&generators[1], 50)));
}

#[test]
fn a_regional_language_falls_back_rule_by_rule() {
    let own = "<a> ::= ()\ndescribe <d>\n<d> ::= \"<x> <y> <z>\"\n<x> ::= \"x\"\n<y> ::= \"y\"\n<z> ::= \"z\"";
    let files = [own, "language fr\n<x> ::= \"fr\"\n<y> ::= \"fr\"", "language fr-CA\n<x> ::= \"ca\""];
    for (tag, expected) in [("fr-CA", "ca fr z"), ("FR_ca", "ca fr z"), ("fr-BE", "fr fr z"), ("en-GB", "x y z")] {
        assert_eq!(told(&files, tag, 1), [expected], "{tag}");
    }
    let error = load(&files).unwrap().generator(&Context::new().language("de")).unwrap_err();
    assert!(error.kind() == ErrorKind::Usage && error.help().unwrap().contains("`fr-CA`"), "{error}");
}

#[test]
fn another_language_starts_with_no_english() {
    let uses = r#"$w = "cup of wolf" "<$w.plural>/<$w.a>/<$w.past>/<$w.possessive>/<(2).words>/<(3).words.ordinal>""#;
    assert_eq!(
        texts(&format!("written in fr\n<a> ::= {uses}"), 1),
        ["cup of wolf/cup of wolf/cup of wolf/cup of wolf/2/3"]
    );
    let blocks = "inflect plural { \"*\": \"*s\" }\ninflect words { \"2\": deux }\ninflect ordinal { \"*\": \"*e\" }";
    assert_eq!(
        texts(&format!("written in fr\n{blocks}\n<a> ::= {uses}"), 1),
        ["cup of wolfs/cup of wolf/cup of wolf/cup of wolf/deux/3e"]
    );
    let own = "written in fr\n<a> ::= ()\ndescribe <d>\n<d> ::= <w.plural>\n<w> ::= \"loup\"\ninflect plural { \"*\": \"*x\" }";
    assert_eq!(told(&[own, "language en\n<w> ::= \"wolf\""], "en", 1), ["wolves"]);
}

/// Seeded text depends on the library's data, so an upgrade must not change these unnoticed.
#[test]
fn cldr_s_categories_and_separators_are_pinned() {
    for (tag, categories, numbers) in [
        ("en", "other one other other other other other other", "1,250 -1,234,567.5 2.5"),
        ("fr", "one one one other other other other many", "1\u{202f}250 -1\u{202f}234\u{202f}567,5 2,5"),
        ("de", "other one other other other other other other", "1.250 -1.234.567,5 2,5"),
        ("es", "other one other other other other other many", "1250 -1.234.567,5 2,5"),
        ("ru", "many one other few many many one many", "1\u{a0}250 -1\u{a0}234\u{a0}567,5 2,5"),
        ("pl", "many one other few many many many many", "1250 -1\u{a0}234\u{a0}567,5 2,5"),
        ("ar", "zero one other two few many many other", "1,250 -1,234,567.5 2.5"),
        ("cy", "zero one other two other other other other", "1,250 -1,234,567.5 2.5"),
        ("hi", "one one other other other other other other", "1,250 -12,34,567.5 2.5"),
        ("ja", "other other other other other other other other", "1,250 -1,234,567.5 2.5"),
    ] {
        let asked =
            ["0", "1", "1.5", "2", "5", "11", "21", "1000000"].map(|n| format!("<(plural-category({n}))>")).join(" ");
        let rules =
            format!("written in {tag}\n<a> ::= \"{asked}: <(1250).grouped> <(-1234567.45).fixed(1).grouped> <(2.5)>\"");
        assert_eq!(texts(&rules, 1), [format!("{categories}: {numbers}")], "{tag}");
    }
}

#[test]
fn a_counted_plural_leaves_alone_what_is_one() {
    let rules = "written in fr\ninflect plural { \"*\": \"*s\" }\n<w> ::= \"sou\"\nsymbol P { n = 1.5 }
<a> ::= P \"<w.plural(0)> <w.plural(P.n)> <w.plural(2)> <P.n>\"";
    assert_eq!(texts(rules, 1), ["sou sou sous 1,5"]);
}

#[test]
fn contractions_take_whole_words_and_keep_a_capital() {
    let block = r#"inflect contract { "de le": du, "à le": au, "de le a*": "de l'a*", "le a*": "l'a*", "le h*": "l'h*", "le héros": "le héros" }"#;
    for (written, expected) in [
        ("le arc de le roi, de le abbé", "l'arc du roi, de l'abbé"),
        ("Le arc. De le roi. le Arc. LE ARC. À le", "L'arc. Du roi. l'Arc. L'ARC. Au"),
        ("table ancienne, de lest, prends-le avant", "table ancienne, de lest, prends-le avant"),
        ("jusqu'à le mur, le homme, le héros", "jusqu'au mur, l'homme, le héros"),
    ] {
        let rules = format!("<a> ::= \"le arc\"\ndescribe <d>\n<d> ::= \"{written}\"\n{block}");
        assert_eq!(told(&[&rules], "en", 1), [expected]);
        assert_eq!(texts(&rules, 1), ["le arc"]);
    }
}

#[test]
fn check_warns_of_what_is_untranslated_or_tells_another_story() {
    let with = |old: &str, new: &str| reports(&[FARM, &FRENCH.replace(old, new)]);
    assert_eq!(with("<thief> ::=", "# "), ["untranslated-rule"]);
    assert_eq!(with(r#""salt" => "#, ""), ["unkeyed-translation"]);
    assert_eq!(with(r#""salt" => "sel" |"#, ""), ["unkeyed-translation"]);
    assert_eq!(with(r#""?" => "#, ""), ["unkeyed-translation"]);
    assert_eq!(with(r#""sel""#, r#""sel" @ 9"#), ["unkeyed-translation"]);
    assert_eq!(with("language fr", "language fr\n<thng> ::= \"x\""), ["unreachable-rule"]);
}

#[test]
fn alternatives_that_rule_each_other_out_need_no_keys() {
    for (first, second, is_exclusive) in [
        ("g.age > 3", "g.age <= 3", true),
        ("g.age > 3", "not (g.age > 3)", true),
        ("g.age == 1", "g.age in [2, 3] and 1 < 2", true),
        ("g.age < 2", "g.age > 5", true),
        ("g.age > 2", "g.age > 5", false),
        ("g.age != 1", "g.age != 2", false),
    ] {
        let rule = |one: &str, other: &str| format!("<n(g)> ::= \"{one}\" if {first} | \"{other}\" if {second}");
        let own = format!(
            "<a> ::= Goat\nsymbol Goat {{ age: 1..9 }}\ndescribe <d>\n<d> ::= each(g in <Goat>: <n(g)>)\n{}",
            rule("old", "young")
        );
        let mut found = reports(&[&own, &format!("language fr\n{}", rule("vieux", "jeune"))]);
        // Some of the pairs leave an age with no word.
        found.retain(|code| code != "shut-description");
        assert_eq!(found.is_empty(), is_exclusive, "{first}, {second}");
    }
}

#[test]
fn a_language_s_file_holds_nothing_that_draws() {
    assert_eq!(reports(&[FARM, "language fr\nfact n = 1"]), ["syntax"]);
    assert_eq!(reports(&[&format!("{FARM}language fr")]), ["syntax"]);
    assert_eq!(reports(&[FARM, "language french"]), ["undefined-name"]);
    assert_eq!(reports(&[FARM, "language fr\n<d> ::= Goat"]), ["type-mismatch"]);
    assert_eq!(reports(&[FARM, "written in fr\nwritten in de"]), ["duplicate-name"]);
}
