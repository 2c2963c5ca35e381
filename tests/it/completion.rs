//! Completion on packs of other shapes than the Ages.

use crate::fixtures::fixture_pack;
use crate::support::generator;
use crate::writings::{Age, completions};
use rulesmith::{Context, ErrorKind, Seed};
use serde_json::json;
use std::collections::BTreeSet;

/// The different rows of names that a writing gives, with the written ones starred.
#[track_caller]
fn results(rules: &str, writing: &str, verdict: &str) -> Vec<String> {
    let row = |age: &Age| {
        let names = age.parts().map(|part| {
            format!("{}{}", part["name"].as_str().unwrap(), if part["written"].is_null() { "" } else { "*" })
        });
        names.collect::<Vec<_>>().join(" ")
    };
    let generator = generator(&format!("symbols A, B, C, D\nstart <s>\n{rules}"));
    completions(&generator, writing, verdict).iter().map(row).collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn no_way_of_repeating_dilutes_a_writing() {
    for list in
        ["<x>*", "<x>+", "<x> <x>*", "<s> <x> | <x>", "<x> <s> | ()", "<s> <s> @ 0.3 | <x>", "[<x>+]*", "<x>{1..30}"]
    {
        let rules = format!("<s> ::= {list}\n<x> ::= A | B | C");
        for writing in ["B", "B A B", &"A C C B ".repeat(7)] {
            let starred: Vec<String> = writing.split_whitespace().map(|name| format!("{name}*")).collect();
            assert_eq!(results(&rules, writing, "compiled"), [starred.join(" ")], "{list}");
        }
    }
}

#[test]
fn a_stated_count_binds_the_writing_and_its_minimum_follows_it() {
    let rules = "<s> ::= <x>*\n<x> ::= A | B\nrepeat <s> { count = 2..3 }";
    assert_eq!(results(rules, "B", "compiled"), ["B* A", "B* B"]);
    assert_eq!(results(rules, "A A B B B", "degraded: conflict 0, conflict 1"), ["B* B* B*"]);
    assert_eq!(results("<s> ::= A*\nrepeat <s> { more = 0 }", &"A ".repeat(20), "compiled"), [["A*"; 20].join(" ")]);
}

#[test]
fn a_depth_binds_the_writing() {
    let rules = "<s> ::= A <s>*\nrepeat <s> { count = 0..1; depth = 2 }";
    assert_eq!(results(rules, "A A A A", "degraded: duplicate 0"), ["A* A* A*"]);
}

#[test]
fn nested_pairs_stay_paired() {
    let writing = "A ".repeat(40) + &"B ".repeat(40);
    assert_eq!(results("<s> ::= A <s> B | ()", &writing, "compiled"), [[["A*"; 40], ["B*"; 40]].concat().join(" ")]);
    assert_eq!(results("<s> ::= [A B]*", &"A B ".repeat(20), "compiled"), [["A* B*"; 20].join(" ")]);
}

#[test]
fn entries_find_their_places_whatever_their_order() {
    assert_eq!(results("<s> ::= <s> (A | B) | C", "A B C", "compiled"), ["C* A* B*"]);
    assert_eq!(results("<s> ::= (A | B) (B | C)", "C A", "compiled"), ["A* C*"]);
}

#[test]
fn equally_good_alternatives_are_all_drawn() {
    assert_eq!(results("<s> ::= A B | A C | D", "A", "compiled"), ["A* B", "A* C"]);
    assert_eq!(results("<s> ::= A B | A C @ never", "A", "compiled"), ["A* B"]);
}

#[test]
fn a_conflict_names_the_entry_that_excludes_it() {
    let rules = "symbols A, B, C, D\n<s> ::= (A B | C) D";
    assert_eq!(completions(&generator(rules), "A D C", "degraded: conflict 0")[0].0["findings"][0]["cause"], 2);
    assert_eq!(completions(&generator(rules), "C D B", "degraded: conflict 0")[0].0["findings"][0]["cause"], 2);
}

#[test]
fn a_filler_is_never_drawn_through_never() {
    let rules = "<s> ::= <key> A | D\n<key> ::= B @ never";
    assert_eq!(results(rules, "A", "random: misplaced 0"), ["D"]);
    assert_eq!(results(rules, "B A", "compiled"), ["B* A*"]);
}

#[test]
fn a_symbol_outside_the_grammar_or_the_context_is_misplaced() {
    assert_eq!(
        results(
            "input level: whole 1..9 = 1\n<s> ::= A | B @ 1 if level > 5",
            "B C",
            "random: misplaced 0, misplaced 1"
        ),
        ["A"]
    );
}

#[test]
fn a_misplaced_symbol_is_told_whether_another_context_would_help() {
    let generator = generator("symbols A, B, C\ninput level: whole 1..9\n<s> ::= A | B if level > 5");
    let findings = &completions(&generator, "B C", "random: misplaced 0, misplaced 1")[0].0["findings"];
    assert!(findings[0]["message"].as_str().unwrap().contains("ruled out by a guard"));
    assert!(findings[1]["message"].as_str().unwrap().contains("never leads to it"));
}

#[test]
fn a_word_of_a_name_suggests_the_whole() {
    let generator = generator("symbols BiomeDesert, BiomeDesertHills\n<s> ::= BiomeDesertHills | BiomeDesert");
    let findings = &completions(&generator, "desert des", "random: unknown 0, unknown 1")[0].0["findings"];
    assert_eq!([&findings[0]["suggestion"], &findings[1]["suggestion"]], [&json!("BiomeDesert"), &json!(null)]);
}

#[test]
fn a_slot_that_folds_one_has_room_for_one() {
    let rules = "slot hue: one\n<s> ::= <t>+\n<t> ::= hue:(B | C)+ A\nrepeat <t> { more = 0 }";
    assert_eq!(results(rules, "B C A", "degraded: conflict 0"), ["C* A*"]);
    assert_eq!(results(rules, "C C A", "degraded: duplicate 0"), ["C* A*"]);
    let parts = &completions(&generator(&format!("symbols A, B, C\n{rules}")), "A B C A", "degraded: conflict 1")[0];
    assert_eq!(parts.0["findings"][0]["cause"], 2);
}

#[test]
fn entries_that_guards_on_text_keep_apart_conflict() {
    let rules = r#"<s> ::= (A $k = "a" | B $k = "b" @ 3) (C if $k == "a" | D)"#;
    assert_eq!(results(rules, "C", "compiled"), ["A C*"]);
    assert_eq!(results(rules, "C B", "degraded: conflict 0"), ["B* D"]);
    assert_eq!(results(rules, "B C", "degraded: conflict 0"), ["A C*"]);
    assert_eq!(results(rules, "A B B C", "degraded: conflict 1, conflict 2"), ["A* C*"]);

    let generator = generator(&format!("symbols A, B, C, D\n{rules}"));
    let findings = &completions(&generator, "C Z A B", "degraded: conflict 0, unknown 1, conflict 2")[0].0["findings"];
    assert_eq!(findings[0]["cause"], 3);
    let many = generator.complete(["C"; 1_999].into_iter().chain(["B"]), &Seed::new(1), 0).unwrap();
    assert_eq!(many.findings().len(), 1_999);
}

#[test]
fn an_entry_that_can_never_get_through_has_a_finding() {
    assert_eq!(results(r#"<s> ::= $k = "a" A (B if $k == "b" | C)"#, "B A", "degraded: misplaced 0"), ["A* C"]);
    let rules = r#"slot hue: list
<s> ::= $k = "a" hue:(B if $k == "b" | C)* A"#;
    assert_eq!(results(rules, "B B C A", "degraded: conflict 0, conflict 1"), ["C* A*"]);
    assert_eq!(results("joins tied\n<s> ::= tied A", "tied A", "degraded: misplaced 0"), ["A*"]);
}

#[test]
fn a_filler_takes_a_longer_way_if_guards_shut_the_shortest() {
    let rules = r#"<s> ::= $k = "a" <x> <x>
<x> ::= () if $k == "b" | A"#;
    assert_eq!(results(rules, "A", "compiled"), ["A* A"]);
}

#[test]
fn a_consumer_takes_the_alternative_that_has_the_slot() {
    let rules = "slot hue, size: one\n<s> ::= A | hue:B A | hue:B size:C A";
    assert_eq!(
        results(rules, "B A", "compiled").iter().filter(|row| row.starts_with("B*") && row.ends_with("A*")).count(),
        1
    );
    assert_eq!(results(rules, "C B A", "compiled"), ["B* C* A*"]);
}

#[test]
fn a_symbol_that_is_also_a_modifier_falls_to_the_top_level() {
    assert_eq!(results("slot hue: one\n<s> ::= B* <t>\n<t> ::= hue:B A", "B B A", "compiled"), ["B* B* A*"]);
}

#[test]
fn case_is_ignored_only_where_that_is_unambiguous() {
    let generator = generator("symbols Élan, rain, Rain\n<s> ::= Élan (rain | Rain)");
    completions(&generator, "e\u{301}LAN rain", "compiled");
    let message = &completions(&generator, "RAIN", "random: unknown 0")[0].0["findings"][0]["message"];
    assert_eq!(message, "`RAIN` could be `Rain` or `rain`; write it in the same case");
}

#[test]
fn written_forms_become_the_copies_of_an_arrangement() {
    let rules = "form <stud>\npattern pair = 2\npattern ring = 4..6\n<s> ::= A <stud>+ as any";
    assert_eq!(results(rules, "stud stud stud", "compiled"), ["A stud* stud* stud* stud"]);
    assert_eq!(results(rules, &"stud ".repeat(7), "degraded: duplicate 0").len(), 1);
}

#[test]
fn written_forms_and_joins_are_kept_in_every_culture() {
    let pack = fixture_pack("conformance/artefacts");
    for culture in pack.cultures() {
        let generator = pack.generator(&Context::new().culture(culture)).unwrap();
        for object in completions(&generator, "ring-form hinged", "compiled") {
            assert!(object.parts().any(|part| part["name"] == "ring-form" && part["written"] == 0));
            assert!(
                object.0["joins"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .any(|join| join["kind"] == "hinged" && join["written"] == 1)
            );
        }
    }
}

#[test]
fn a_rejected_completion_is_drawn_again_and_then_is_an_error() {
    let rules = r#"symbols A, B, C
<s> ::= (A | C) (B | C)
reject "no two of C" when count(p in parts where p.name == "C") == 2
reject "not A with B" when all(p in parts: p.name != "C")"#;
    let generator = generator(rules);
    let redrawn = completions(&generator, "A", "compiled");
    assert!(redrawn.iter().all(|age| age.names_among(&["A", "B", "C"]) == ["A", "C"]));
    assert!(redrawn.iter().any(|age| age.0["attempts"] != json!(1)));
    let error = generator.complete(["A", "B"], &Seed::new(1), 0).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Rejected);
    assert!(error.help().unwrap().contains("change the writing"));
}

#[test]
fn a_long_chain_and_a_long_cycle_of_rules_complete() {
    for last in ["A | B", "A | B <r0>"] {
        let chain: String = (0..20_000).map(|rule| format!("<r{rule}> ::= <r{}>\n", rule + 1)).collect();
        let generator = generator(&format!("symbols A, B\nstart <r0>\n{chain}<r20000> ::= {last}"));
        let completion = generator.complete(["B"], &Seed::new(1), 0).unwrap();
        assert_eq!(completion.sample().parts().next().map(|part| (part.name(), part.written())), Some(("B", Some(0))));
    }
}

#[test]
fn an_earlier_entry_decides_which_alternative_a_consumer_is() {
    for [i, j] in [["i", "j"], ["j", "i"]] {
        let items =
            format!("slot b: one\n<{i}> ::= b:(C | D) Item\n<{j}> ::= b:(C | D) Item\nsymbol Item {{ b else 0 }}");
        let rules = format!("{items}\n<s> ::= A <{i}> @ 9 | B <{j}>");
        assert_eq!(results(&rules, "B C Item", "compiled"), ["B* C* Item*"]);
        assert_eq!(results(&rules, "A Item", "compiled"), ["A* Item*"]);
        assert_eq!(results(&rules, "Z A B C Item", "degraded: unknown 0, conflict 1"), ["B* C* Item*"]);
        let backwards = format!("{items}\n<s> ::= <{i}>+ A @ 9 | <{j}>+ B");
        assert_eq!(results(&backwards, "B C Item D Item", "compiled"), ["C* Item* D* Item* B*"]);
    }
}

#[test]
fn a_modifier_is_left_at_the_top_level_if_only_that_holds_everything() {
    assert_eq!(results("slot hue: list\n<s> ::= C hue:B* A | D B A", "D B A", "compiled"), ["D* B* A*"]);
}

#[test]
fn copies_of_several_parts_can_all_be_written() {
    let rules = "pattern row = 2..4\n<s> ::= [A (B | C)]+ as row";
    assert_eq!(results(rules, "A C A C A C", "compiled"), ["A* C* A* C* A* C*"]);
}

#[test]
fn a_default_gives_way_to_a_modifier_that_later_text_needs() {
    let item = "slot b, c: one\nsymbol Item { b else 0; c else 0 }\n<i> ::= b:<base> c:D Item";
    let remembering = r#"<base> ::= A $base = "axe""#;
    for (rest, expected) in [
        (format!("{remembering}\n<s> ::= <i> \"<$base>\""), "A Item*"),
        (format!("{remembering}\n<s> ::= <i> (\"x\" if $base == \"axe\")"), "A Item*"),
        (format!("{remembering}\n<s> ::= <i> (\"<$base>\" if $base | \"plain\")"), "Item*"),
        ("symbol Axe { size: 1 | 2 }\n<base> ::= Axe\n<s> ::= <i> \"<Axe.size>\"".to_owned(), "Axe Item*"),
    ] {
        assert_eq!(results(&format!("{item}\n{rest}"), "Item", "compiled"), [expected], "{rest}");
    }
}

#[test]
fn each_finding_says_what_to_do() {
    let ages = crate::ages::shipped("ages");
    for (writing, words) in [
        ("WeatherRain WeatherSnow", &["a sample holds only one weather; remove one of them"][..]),
        ("WeatherRain WeatherRain", &["written again later", "only one weather"]),
        ("BiomeDesert BiomeOcean BioConSingle", &["`BioConSingle` holds only one biome", "holds more", "`BioConGrid`"]),
        ("ModHalf", &["write it before one that does, such as", "`MoonNormal`"]),
        ("SunNormal ModHalf", &["such as `SunNormal`"]),
        ("Sun", &["`SunDark`", "`SunNormal`"]),
        ("Qqqq", &["or remove it"]),
    ] {
        let completion = ages.complete(writing.split(' '), &Seed::new(1), 0).unwrap();
        let message = completion.findings()[0].message();
        assert!(words.iter().all(|word| message.contains(word)), "{writing}: {message}");
    }
}

#[test]
fn an_unsupported_combination_names_only_the_entries_that_make_it() {
    let generator = generator(
        r#"symbols A, B, C
<s> ::= (A | B | C)*
unsupported "no art" when count(p in <A>) > 1 and any(p in <C>)"#,
    );
    let message = &completions(&generator, "A B A C B", "random: unsupported")[0].0["findings"][0]["message"];
    assert_eq!(message, "2 × `A` and `C` are unsupported together: no art; remove one of them");
}

#[test]
fn an_alias_is_its_symbol_and_an_inert_entry_is_nothing() {
    let ages = crate::ages::shipped("ages");
    let writing = "LinkPanel ModZenith linkpanel SunNormal Minecraft:Desert BioConSingle";
    for age in completions(&ages, writing, "compiled") {
        assert_eq!([age.value("Sun", "phase"), &age.only("Sun")["written"]], [180, 3]);
        assert_eq!(age.value("BioConSingle", "biomes"), &json!(["BiomeDesert"]));
        assert_eq!(age.0["writing"][4], "Minecraft:Desert");
    }
    for (seed, age) in completions(&ages, "LinkPanel", "random").iter().enumerate() {
        assert_eq!(age.0["parts"], json!(ages.sample(&Seed::new(seed), 0).unwrap())["parts"]);
    }
    let writing = "LinkPanel minecraft:dessert WeatherRain LinkPanel WeatherSnow";
    let findings = &completions(&ages, writing, "degraded: unknown 1, conflict 2")[0].0["findings"];
    assert_eq!([&findings[0]["suggestion"], &findings[1]["cause"]], [&json!("minecraft:desert"), &json!(4)]);
}

#[test]
fn an_alias_means_one_declared_thing() {
    let codes = |more: &str| crate::support::codes(&format!("symbols A, B\n<s> ::= A | B\n{more}"));
    assert!(codes("alias \"a:1\" = A\nalias \"a:1\" = A\nsymbols Panel\ninert Panel\nalias \"p\" = Panel").is_empty());
    assert_eq!(codes("alias \"x\" = Missing"), ["undefined-name"]);
    for clash in ["alias \"B\" = A", "alias \"x\" = A\nalias \"x\" = B", "inert P\nalias \"P\" = A"] {
        assert_eq!(codes(clash), ["duplicate-name"], "{clash}");
    }
}
