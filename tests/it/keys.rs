//! Keys, which identify an alternative in place of its items.

use crate::support::{codes, texts};
use proptest::prelude::{ProptestConfig, prop, proptest};

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn rewording_keyed_alternatives_moves_nothing(wordings in prop::collection::vec(("[a-z]{0,6}", "[a-z]{0,6}", 1..9_u32), 2..9)) {
        let picks = |is_reworded: bool| {
            let alternatives = wordings.iter().zip(0..).map(|((old, new, weight), n)| {
                format!("| k{n} => \"{n}{}\" @ {weight}", if is_reworded { new } else { old })
            });
            let drawn = texts(&format!("unique <b>\n<a> ::= <b>{{3}}\n<b> ::= {}", alternatives.collect::<String>()), 100);
            Vec::from_iter(drawn.iter().map(|text| text.replace(char::is_alphabetic, "")))
        };
        assert_eq!(picks(false), picks(true));
    }
}

#[test]
fn the_old_wording_as_a_key_keeps_every_pick() {
    for rule in ["<a> ::= WOLF | \"bear\" | \"boar\"", "<a> ::= \"a \" (WOLF | \"bear\") | \"a \" (\"elk\" | \"boar\")"]
    {
        let before = texts(&rule.replace("WOLF", "\"wlof\""), 500);
        let after = texts(&rule.replace("WOLF", "\"wlof\" => \"wolf\""), 500);
        assert!(after.iter().any(|text| text.contains("wolf")));
        assert_eq!(Vec::from_iter(before.iter().map(|text| text.replace("wlof", "wolf"))), after);
    }
}

#[test]
fn mods_find_an_alternative_by_its_key() {
    let rule = "<a> ::= sword => <blade> | axe => \"Hache\"\n<blade> ::= \"Épée\"\n";
    for (change, left) in
        [("-= sword", "Hache"), ("*= axe @ 0", "Épée"), ("-= sword | axe\n<a> |= axe => \"Axt\"", "Axt")]
    {
        assert!(texts(&format!("{rule}<a> {change}"), 30).iter().all(|text| text == left), "{change}");
    }
    assert_eq!(codes(&format!("{rule}<a> -= \"Hache\"")), ["undefined-name"]);
}

#[test]
fn one_key_needs_one_wording() {
    assert_eq!(texts("<a> ::= k => \"x\" | k => \"x\" | \"y\"", 200), texts("<a> ::= k => \"x\" @ 2 | \"y\"", 200));
    for clash in [
        "k => \"x\" | k => \"y\"",
        "\"x\" | \"x\" => \"y\"",
        "(k => \"x\" | k => \"y\")",
        "(k => \"x\") | (k => \"y\")",
    ] {
        assert_eq!(codes(&format!("<a> ::= {clash}")), ["duplicate-name"], "{clash}");
    }
}
