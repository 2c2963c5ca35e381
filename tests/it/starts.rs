//! Which rule is the start, and what can't be read from it.

use crate::support::{codes, pack, samples, texts};
use rulesmith::{Context, ErrorKind};

#[test]
fn a_description_never_moves_the_start_to_another_rule() {
    let (real, spare, described) =
        ("<s> ::= \"real\"\n", "<spare> ::= \"spare\"\n", "describe <d>\n<d> ::= \"[\" <s> \"]\"\n");
    for rules in [
        [real, described, spare].concat(),
        [spare, real, described].concat(),
        [described, real, spare].concat(),
        [real, spare, "describe <s>"].concat(),
        [real, "symbols A\n<spare> ::= A\n", described].concat(),
    ] {
        let error = pack(&rules).generator(&Context::new()).unwrap_err();
        let report = &error.diagnostics()[0];
        assert!(report.code() == "missing-start" && report.help().unwrap().contains("`start <s>`"), "{rules}");
        assert_eq!(texts(&format!("start <s>\n{rules}"), 1), ["real"]);
    }
}

#[test]
fn a_description_s_own_words_leave_the_start_clear() {
    for rules in [
        "<s> ::= \"real\"\ndescribe <d>\n<d> ::= <mood>\n<mood> ::= \"glad\"",
        "<s> ::= \"real\"\n<d> ::= \"glad\"\ndescribe <d>",
        "<mood> ::= \"glad\"\nsymbols A\n<s> ::= A \"real\"\ndescribe <d>\n<d> ::= each(a in <A>: <mood>)",
    ] {
        assert_eq!(texts(rules, 1), ["real"]);
    }
}

const WORLD: &str = "start <world>\nsymbol Region { wealth: whole 1..5 }\n<world> ::= Region <shop>\n";

#[test]
fn a_value_that_can_never_be_there_from_the_start_is_an_error() {
    for shop in [
        "symbol Shop { markup = 1 + Region.wealth / 10 }\n<shop> ::= Shop",
        "symbol Shop { kind: furrier if Region.wealth > 2 | general }\n<shop> ::= Shop",
        "symbol Shop { name = <name> }\n<shop> ::= Shop\n<name> ::= \"a\" if Region.wealth > 2 | \"b\"",
        "<shop> ::= \"a\" if Region.wealth > 2 | \"b\"",
        "<shop> ::= \"a\" @ (Region.wealth) | \"b\"",
        "<shop> ::= \"a\"{(Region.wealth)}",
        "<shop> ::= (\"a\" if Region.wealth > 2 | \"b\") Region",
        "input n: 0..1\n<shop> ::= \"a\" if Region.wealth > n | \"b\"",
    ] {
        let pack = pack(&format!("{WORLD}{shop}"));
        assert!(pack.generator(&Context::new()).is_ok(), "{shop}");
        // The second generator of a pack with inputs borrows its tables.
        for _ in 0..2 {
            let error = pack.generator(&Context::new().start("shop")).unwrap_err();
            let said = error.diagnostics()[0].message();
            assert!(error.kind() == ErrorKind::Rules && said.contains("`Region.wealth` can never be there"), "{said}");
        }
        let declared = format!("{}{shop}", WORLD.replace("start <world>", "start <shop>"));
        assert!(codes(&declared).contains(&"recall-before-remember".to_owned()), "{shop}");
    }
}

#[test]
fn a_value_that_some_way_makes_first_may_be_read() {
    for shop in [
        "<shop> ::= Region? (\"a\" if Region.wealth > 2 | \"b\")",
        "<shop> ::= ((\"a\" if Region.wealth > 2 | \"b\") Region){3}",
        "<shop> ::= (\"a\" if Region.wealth > 2 | \"b\") (Region <shop> | () @ 3)",
        "symbol Shop { markup: whole 1..2; tax = markup; name = <name> }\n<shop> ::= Shop\n<name> ::= <Shop.tax>",
        "input alone: true | false = true\n<shop> ::= \"a\" if not alone and Region.wealth > 2 | \"b\"",
    ] {
        let generator = pack(&format!("{WORLD}{shop}")).generator(&Context::new().start("shop")).expect(shop);
        assert_eq!(samples(&generator, 5).count(), 5);
    }
}

#[test]
fn text_that_another_start_never_remembers_must_be_given() {
    let trip = "<trip> ::= $biome = \"swamp\" <foe>\n<foe> ::= \"leech\" if $biome == \"swamp\" | \"rat\"";
    let foe = Context::new().start("foe");
    let error = pack(trip).generator(&foe).unwrap_err();
    assert!(error.diagnostics()[0].help().unwrap().contains("--let biome="));
    assert!(pack(trip).generator(&foe.clone().remember("biome", "swamp")).is_ok());
    assert!(pack(&format!("{trip} if not $biome")).generator(&foe).is_ok());
}
