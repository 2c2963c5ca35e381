//! Descriptions and translations that are shut: what is written, and what `check` finds.

use crate::support::samples;
use rulesmith::{Context, Diagnostic, Error, Pack};

const WORDS: &str = "ID,Label,Label DE\nsword,sword,Schwert\naxe,axe,\n";
const ITEMS: &str = "table Item from \"words.csv\" { label, label-de: wording }\ndescribe <tip>\n";
const CHEST: &str = "<chest> ::= <Item id=sword> <Item id=axe>\n";
const LIST: &str = "<tip> ::= each(i in <Item>: <label(i)>, \", \")\n<label(i)> ::= <(i.label)>\n";
const GERMAN: &str = "<label(i)> ::= <(i.label-de)>\n";

fn load(rules: &str, german: &str, words: &str) -> Pack {
    let files = [("a.rules", rules), ("de.rules", &format!("language de\n{german}")), ("words.csv", words)];
    Pack::from_sources(files).unwrap_or_else(|error| panic!("{:#?}", error.diagnostics()))
}

fn tip(pack: &Pack, language: &str) -> Result<String, Error> {
    let generator = pack.generator(&Context::new().language(language)).unwrap();
    generator.describe(&samples(&generator, 1).next().unwrap(), "tip")
}

fn shut(pack: &Pack) -> Vec<Diagnostic> {
    pack.check().into_iter().filter(|report| report.code().starts_with("shut-")).collect()
}

#[test]
fn a_translation_that_is_shut_falls_back_to_the_pack_s_own_language() {
    let each = "<tip> ::= each(i in <Item>: <label(i)>, \" und \")\n";
    for (own, german, expected) in [
        (LIST, GERMAN.to_owned(), "Schwert, axe"),
        (LIST, format!("{GERMAN}{each}"), "Schwert und axe"),
        (LIST, "<label(x)> ::= <(x.label-de)>".to_owned(), "Schwert, axe"),
        (LIST, "<label(i)> ::= \"das <de(i)>\"\n<de(i)> ::= <(i.label-de)>".to_owned(), "das Schwert, axe"),
        (LIST, "<label(i)> ::= \"Schwert\" if i.id == \"sword\"".to_owned(), "Schwert, axe"),
        // With other parameters, the rule that uses it gives way.
        (LIST, "<tip> ::= each(i in <Item>: <label(1, i)>)\n<label(n, i)> ::= <(i.label-de)>".to_owned(), "sword, axe"),
        // The original has its own language's filters, and the shared layout doesn't take a gap for a choice.
        (&LIST.replace("<(i.label)>", "<(i.label).a>"), GERMAN.to_owned(), "Schwert, an axe"),
        (&LIST.replace("\", \")", "\", \") @ 100% | \"none\""), GERMAN.to_owned(), "Schwert, axe"),
    ] {
        let pack = load(&format!("{ITEMS}{CHEST}{own}"), &german, WORDS);
        assert_eq!(tip(&pack, "de").unwrap(), expected, "{german}");
        assert_eq!(Vec::from_iter(shut(&pack).iter().map(Diagnostic::code)), ["shut-translation"], "{german}");
    }
}

#[test]
fn a_translation_s_own_fallbacks_come_first() {
    for (german, expected) in [
        ("<label(i)> ::= <(i.label-de)> @ 100% | \"Ding\"".to_owned(), "Schwert, Ding"),
        (format!("{GERMAN}<tip> ::= each(i in <Item>: (<label(i)> @ 100% | \"Ding\"), \"/\")"), "Schwert/Ding"),
        (format!("{GERMAN}<tip> ::= each(i in <Item>: <label(i)>) @ 100% | \"Dinge\""), "Dinge"),
        (format!("{GERMAN}<tip> ::= pick(i in <Item>: <label(i)>)"), "Schwert"),
    ] {
        let pack = load(&format!("{ITEMS}{CHEST}{LIST}"), &german, WORDS);
        assert_eq!((tip(&pack, "de").unwrap().as_str(), shut(&pack).len()), (expected, 0), "{german}");
    }
    let both = "<tip> ::= each(i in <Item>: (<label(i)> \"/\" (<label(i)> @ 100% | \"Ding\")), \" \")";
    let pack = load(&format!("{ITEMS}{CHEST}{LIST}"), &format!("{GERMAN}{both}"), WORDS);
    assert_eq!(tip(&pack, "de").unwrap(), "Schwert/Schwert axe/Ding");
}

#[test]
fn a_description_that_is_wholly_shut_names_the_rule_and_the_reason() {
    for (inner, reason) in [
        ("\"x\" if i.id == \"sword\"", "no guard lets any"),
        ("<(i.label-de)>", "`Item.axe` has no `label-de`"),
        ("\"x\" if i.label-de == \"Schwert\"", "`Item.axe` has no `label-de`"),
        ("pick(j in joins: \"x\")", "`pick` has no member"),
    ] {
        let rules = format!(
            "{ITEMS}{CHEST}<tip> ::= \"a\" <all>\n<all> ::= each(i in <Item>: <inner(i)>)\n<inner(i)> ::= {inner}"
        );
        for language in ["en", "de"] {
            let error = tip(&load(&rules, "", WORDS), language).unwrap_err();
            let said = error.diagnostics()[0].message();
            assert!(said.contains("`<inner>` is shut") && said.contains(reason), "{said}");
        }
        assert_eq!(Vec::from_iter(shut(&load(&rules, "", WORDS)).iter().map(Diagnostic::code)), ["shut-description"]);
        for allowed in ["<all>?", "(<all> @ 100% | ())"] {
            let pack = load(&rules.replacen("<all>", allowed, 1), "", WORDS);
            assert_eq!((tip(&pack, "en").unwrap().as_str(), shut(&pack).len()), ("a", 0));
        }
    }
}

/// 3,001 rows, of which the one on line 1,502 is `odd`.
fn long_table(odd: &str) -> String {
    let row = |n: usize| if n == 1500 { format!("i{n},{odd}\n") } else { format!("i{n},word,Wort\n") };
    format!("ID,Label,Label DE\n{}", String::from_iter((0..3001).map(row)))
}

#[track_caller]
fn assert_names_cell(found: &[Diagnostic], code: &str, column: usize) {
    let [report] = found else { panic!("{found:#?}") };
    assert_eq!((report.code(), report.file(), report.position()), (code, Some("words.csv"), Some((1502, column))));
    assert!(report.message().contains("`Item.i1500` has no"), "{}", report.message());
}

#[test]
fn check_names_one_empty_cell_among_thousands() {
    for chest in [
        "<chest> ::= Item",
        "<chest> ::= () @ 100000 | (() @ 100000 | Item{0..1})",
        "input level: whole 1..60 = 1\n<chest> ::= \"none\" | Item if level == 47",
    ] {
        let rules = format!("{ITEMS}{chest}\n{LIST}");
        assert_names_cell(&shut(&load(&rules, GERMAN, &long_table("word,"))), "shut-translation", 12);
        assert_names_cell(&shut(&load(&rules, GERMAN, &long_table(",Wort"))), "shut-description", 7);
        assert!(shut(&load(&rules, GERMAN, &long_table("word,Wort"))).is_empty());
    }
    let passed = format!("{ITEMS}<chest> ::= Item\n<tip> ::= <show(Item.label)>\n<show(word)> ::= <(word)>");
    assert_names_cell(&shut(&load(&passed, "", &long_table(",Wort"))), "shut-description", 7);
}

#[test]
fn check_names_an_empty_cell_that_is_printed() {
    for print in ["<Item.label>", "<(Item.label).upper>"] {
        let rules = format!("table Item from \"words.csv\"\n<chest> ::= Item {print}");
        let found = Pack::from_sources([("a.rules", rules), ("words.csv", long_table(",Wort"))]).unwrap().check();
        assert_names_cell(&found, "recall-before-remember", 7);
    }
}

#[test]
fn check_finds_a_rare_alternative_or_option_that_shuts_a_description() {
    let tip = "<tip> ::= \"fine\" if count(c in <Cursed>) == 0\nsymbols Cursed\n";
    for chest in [
        "<chest> ::= Item\n<chest> |= Cursed @ 0.0001%",
        "<chest> ::= Item (Cursed @ 0.0001% if Item.id == \"i77\" | ())",
        "symbol Aura { kind: plain @ 1000000 | dark }\n<chest> ::= Aura (Cursed if Aura.kind == \"dark\" | ())",
    ] {
        let found = shut(&load(&format!("{ITEMS}{tip}{chest}"), "", &long_table("word,Wort")));
        assert!(found.len() == 1 && found[0].message().contains("`<tip>` is shut"), "{chest}: {found:#?}");
    }
}

#[test]
fn check_keeps_quiet_about_what_no_sample_can_hold() {
    let tip = "<tip> ::= \"fine\" if count(c in <Cursed>) == 0\nsymbols Cursed\n";
    for chest in [
        "<chest> ::= Item | Cursed @ never",
        "<chest> ::= Item @ 100% | Cursed",
        "<chest> ::= Item (() @ 100% if Item.id in [\"sword\", \"axe\"] | Cursed)",
        "<chest> ::= Item @ 9 | Cursed\nreject \"cursed\" when count(c in <Cursed>) > 0",
    ] {
        assert!(shut(&load(&format!("{ITEMS}{tip}{chest}"), "", WORDS)).is_empty(), "{chest}");
    }
}
