//! Translated descriptions, and packs that are written in other languages.

use crate::support::{in_repo, samples, texts};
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

/// The editions that give each rule, nearest first. Each has a rule of its own, and all have `<first>`.
fn editions_used(own: &str, translations: &str, wanted: &str) -> Option<String> {
    let tags: Vec<&str> = translations.split_whitespace().collect();
    let uses: String = (0..tags.len()).map(|place| format!("<r{place}>")).collect();
    let blanks: String = (0..tags.len()).map(|place| format!("<r{place}> ::= \".\"\n")).collect();
    let mut files = vec![format!(
        "written in {own}\n<a> ::= ()\ndescribe <d>\n<d> ::= \"<first>:{uses}\"\n<first> ::= \"{own}\"\n{blanks}"
    )];
    for (place, tag) in tags.iter().enumerate() {
        files.push(format!("language {tag}\n<first> ::= \"{tag}\"\n<r{place}> ::= \"+\""));
    }
    let pack = load(&Vec::from_iter(files.iter().map(String::as_str))).unwrap();
    let generator = pack.generator(&Context::new().language(wanted)).ok()?;
    samples(&generator, 1).map(|sample| generator.describe(&sample, "d").unwrap()).next()
}

#[test]
fn languages_fall_back_as_cldr_says() {
    for (own, translations, wanted, expected) in [
        ("en", "zh zh-Hant", "zh-TW", "zh-Hant:.+"),
        ("en", "zh zh-Hant zh-TW", "zh-Hant-TW", "zh-TW:.++"),
        ("en", "zh zh-Hant zh-HK zh-MO", "zh-MO", "zh-MO:.+++"),
        ("en", "zh-CN zh-TW", "zh-HK", "zh-TW:.+"),
        ("en", "zh-Hans zh-Hant", "zh", "zh-Hans:+."),
        ("en", "zh-Hans zh-CN", "zh-CN", "zh-CN:++"),
        ("en", "zh zh-Hans zh-CN", "zh-TW", ""),
        ("zh", "", "zh-Hant", ""),
        ("en", "sr sr-Latn", "sr-ME", "sr-Latn:.+"),
        ("en", "es es-419", "es-MX", "es-419:++"),
        ("en", "es es-419 es-MX", "es-MX", "es-MX:+++"),
        ("en", "es es-419", "es-ES", "es:+."),
        ("en", "es-ES es-MX", "es-AR", "es-MX:.+"),
        ("en", "es-419 es-ES", "es", "es-ES:.+"),
        ("en", "pt pt-PT", "pt-AO", "pt-PT:++"),
        ("pt-PT", "pt pt-AO", "pt-AO", "pt-AO:.+"),
        ("en", "en-001 en-AU", "en-AU", "en-AU:++"),
        ("en", "en-001", "en-NZ", "en-001:+"),
        ("en", "en-001", "en-US", "en:."),
        ("en", "nb nn", "no", "nb:+."),
        ("en", "nb-NO nn", "no", "nb-NO:+."),
        ("en", "no", "nb-NO", "no:+"),
        ("en", "nb nn", "nn", "nn:++"),
        ("en", "nn", "nb", "nn:+"),
        ("en", "he", "iw-IL", "he:+"),
        ("en", "iw he-IL", "he-IL", "he-IL:++"),
        ("en", "id", "in", "id:+"),
        ("en", "fil", "tl", "fil:+"),
        ("en", "sr sr-Latn", "sh", "sr-Latn:.+"),
        ("en", "en-GB en-x-pirate", "en-US-x-pirate", "en-x-pirate:.+"),
        ("en-GB", "en-x-pirate", "en", "en-GB:."),
        ("fr", "hi-Latn", "en", ""),
        ("und", "qaa", "qaa-FR", "qaa:+"),
    ] {
        assert_eq!(
            editions_used(own, translations, wanted).unwrap_or_default(),
            expected,
            "{wanted} in {translations}"
        );
    }
}

#[test]
fn a_rule_left_in_another_script_is_untranslated() {
    let own = "written in zh\n<a> ::= ()\ndescribe <d>\n<d> ::= \"龙\"";
    assert_eq!(reports(&[own, "language zh-HK", "language zh-Hant", "language zh-SG"]), ["untranslated-rule"]);
}

#[test]
fn every_language_has_cldr_s_plural_rules() {
    let listed = std::fs::read_to_string(in_repo("tests/fixtures/cldr-plurals.txt")).unwrap();
    let others = [("he", "iw"), ("sr", "sr-Latn sr-ME"), ("bs", "bs-Cyrl"), ("pt-PT", "pt-AO"), ("hi", "hi-Latn")];
    for group in listed.split("\n\n").skip(1) {
        let (tags, categories) = group.split_once('\n').unwrap();
        let (mut asked, mut expected) = (String::new(), String::new());
        for (category, numbers) in categories.lines().map(|line| line.split_once(": ").unwrap()) {
            for n in numbers.split(' ') {
                let decimals = n.split_once('.').map_or(0, |(_, fraction)| fraction.len());
                asked += &format!("$_ = <({n}).fixed({decimals})> \"{n} <(plural-category({n}))>, \"\n");
                expected += &format!("{n} {category}, ");
            }
        }
        let tags: Vec<&str> = tags.split(' ').collect();
        let more = others.iter().filter(|it| tags.contains(&it.0)).flat_map(|it| it.1.split(' '));
        for tag in tags.iter().copied().chain(more) {
            assert_eq!(texts(&format!("written in {tag}\n<a> ::= ({asked})"), 1), [&*expected], "{tag}");
        }
    }
}

#[test]
fn a_plural_follows_the_digits_that_are_printed() {
    let shared = r#"input n: 0..9 = 1
input d: whole 0..2 = 2
symbol P { n = 0.96 }
<m> ::= "metre"
<unit> ::= "metre" if plural-category(n) == "one" | "metres" if plural-category(n) != "one"
<amount> ::= <(n).fixed(1)>
start <a>
"#;
    for (items, expected) in [
        (r#""<(n).fixed(1)> <m.plural(n)>""#, "1.0 metres"),
        (r#""<(n).fixed(0)> <m.plural(n)>""#, "1 metre"),
        (r#""<(n).fixed(d).signed> <m.first-plural(n).upper>""#, "+1.00 METRES"),
        (r#"P "<P.n.fixed(0)> <m.plural(P.n)>, <P.n> <m.plural(P.n)>""#, "1 metre, 0.96 metres"),
        (r#""<(n).fixed(1)> <m.plural(n)>, <(n).words> <m.plural(n)>""#, "1.0 metres, one metre"),
        (r#""<(n).fixed(1)> by 1 <m.plural(1)>""#, "1.0 by 1 metre"),
        (r#""<m.plural(n * 1)>: <(n*1).fixed(1)>""#, "metres: 1.0"),
        (r#""<(n).fixed(1)> <unit>""#, "1.0 metres"),
        (r#""<(n)> <unit>""#, "1 metre"),
        (r#"<amount> " " (<m.plural(n)> | <unit>)"#, "1.0 metres"),
        (r#""one" if plural-category(n) == "one" | <(n).fixed(1)> if plural-category(n) == "other""#, "1.0"),
    ] {
        assert_eq!(texts(&format!("{shared}<a> ::= {items}"), 4), [expected; 4], "{items}");
    }
}

#[test]
fn a_plural_follows_a_number_through_parameters_and_translations() {
    let own = r#"<a> ::= Rope
symbol Rope { length = 2 }
describe <d>
<d> ::= each(r in <Rope>: "<size(r)> <unit(r.length)>")
<size(p)> ::= <(p.length).fixed(1)>
<unit(n)> ::= "metre" if plural-category(n) == "one" | "metres" if plural-category(n) != "one""#;
    let polish = r#"language pl
<unit(k)> ::= "metry" if plural-category(k) == "few" | "metra" if plural-category(k) != "few""#;
    assert_eq!(told(&[own, polish], "pl", 1), ["2,0 metra"]);
    assert_eq!(told(&[own, &format!("{polish}\n<size(p)> ::= <(p.length)>")], "pl", 1), ["2 metry"]);
    assert_eq!(reports(&[own, polish]), [""; 0]);
    let both = own.replace("<d> ::= ", "<d> ::= \"<(1)> <unit(1)>\" ");
    assert_eq!(reports(&[&both]), ["ambiguous-plural"; 2]);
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
