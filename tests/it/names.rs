//! Names, keywords, namespaces and the start rule.

use crate::observe::{first, first_json, names, refusal};
use crate::support::pack;
use rulesmith::{Context, Seed};
use serde_json::json;

#[test]
fn names_are_of_any_script_with_digits_and_hyphens() {
    assert_eq!(names(&first("symbols 剣, _x-1, Меч, हिन्दी\n<épée-2> ::= 剣 _x-1 Меч हिन्दी")), "剣 _x-1 Меч हिन्दी");
    refusal("<2nd> ::= ()", "syntax");
}

#[test]
fn names_are_compared_in_nfc_and_by_case() {
    let rules = "<a> ::= <caf\u{e9}>\n<cafe\u{301}> ::= \"x\"";
    assert_eq!(first(rules).text(), "x");
    assert!(pack(rules).generator(&Context::new().start("cafe\u{301}")).is_ok());
    refusal("<caf\u{e9}> ::= ()\n<cafe\u{301}> ::= ()", "duplicate-name");
    assert_eq!(first("<a> ::= <b> <B>\n<b> ::= \"x\"\n<B> ::= \"y\"").text(), "xy");
}

#[test]
fn a_binary_minus_needs_spaces() {
    let sample = first_json("<r> ::= ()\nfact a = 5\nfact b = 3\nfact a-b = 9\nfact joined = a-b\nfact apart = a - b");
    assert_eq!((&sample["facts"]["joined"], &sample["facts"]["apart"]), (&json!(9), &json!(2)));
    let report = refusal("<r> ::= ()\nfact width = 5\nfact less = width-1", "undefined-name");
    assert!(report.help().unwrap().contains("`width - 1`"), "{:?}", report.help());
}

#[test]
fn a_name_may_begin_with_a_keyword() {
    let rules = "symbols iffy, assay, orb, android, whenever, as-is\ntags ranked, nevermore\n\
                 <starter> ::= iffy assay+ orb android whenever as-is @ ranked +1, nevermore +1\n\
                 symbol S {\n  a = 1\n  order = 2\n  elsewhere = 3\n  then-again = 4\n}\n\
                 fact notable = 1\nfact inner = notable\nfact matches = inner\nfact wholesome = matches";
    assert_eq!(first_json(rules)["facts"]["wholesome"], 1);
}

#[test]
fn keywords_are_names_where_they_could_start_nothing() {
    let words = "start group form symbol symbols tags joins fact reading reject repeat pattern budget tier culture phase \
                 affinity input slot word poem draw expect unique classes intents rank never count copies distinct from any all \
                 min max sum mean list one where is always for extends parts kind first host value local patterns tint";
    for word in words.split(' ') {
        let rules = format!(
            "start <{word}>\ntags {word}\nattributes {word} {{ {word} }}\npattern {word} = 2\n\
             culture {word} {{\n  affinity {word} 1\n  {word}.{word} = 0\n  phase {word} {{\n    {word}.{word} = 1\n  }}\n}}\n\
             symbol {word} {{\n  {word}: {word} | other @ never\n  twice = match {word} {{\n    {word}: 2\n    _: 0\n  }}\n}}\n\
             <{word}> ::= {word} (\n  {word} {word}\n) @ {word} +1, {word}.{word} *2\n\
             fact {word} = count(p in parts: p.{word} == \"{word}\")\nfact again = 0 +\n  {word} * 1"
        );
        assert_eq!(first_json(&rules)["facts"]["again"], 3, "{word}");
    }
}

#[test]
fn rules_and_forms_share_a_namespace_and_the_rest_have_their_own() {
    refusal("<a> ::= ()\nform <a> {}", "duplicate-name");
    assert_eq!(names(&first("tags a\nslot a: list\npattern a = 2\nsymbols a\nfact a = 1\n<a> ::= a")), "a");
}

#[test]
fn an_unknown_name_gets_the_near_one() {
    let report = refusal("start <a>\n<a> ::= <colur>\n<colour> ::= ()", "undefined-name");
    assert_eq!(report.position(), Some((2, 10)));
    assert!(report.help().unwrap().contains("<colour>"));
}

#[test]
fn start_may_be_left_out_when_one_rule_is_used_by_no_other() {
    assert_eq!(first("<b> ::= \"x\"\n<a> ::= <b> | <a> @ never").text(), "x");
    let two = pack("<a> ::= \"x\"\n<b> ::= \"y\"");
    assert_eq!(two.generator(&Context::new()).unwrap_err().diagnostics()[0].code(), "missing-start");
    assert_eq!(two.generator(&Context::new().start("b")).unwrap().sample(&Seed::new(1), 0).unwrap().text(), "y");
    assert_eq!(first("start <b>\n<a> ::= \"x\"\n<b> ::= \"y\"").text(), "y");
    refusal("start <a>\nstart <b>\n<a> ::= ()\n<b> ::= ()", "duplicate-name");
}

#[test]
fn a_name_in_the_wrong_place_is_told_where_it_goes() {
    let pack = "form <rod> { span: 1..2 }\njoins tied\nclasses tool\nculture hill {}\n<object> ::= <rod>\n";
    for (line, advice) in [
        ("fact f = max(p in parts: span)", "`p.span`"),
        ("fact f = max(a in arrangements: count)", "`a.count`"),
        ("fact f = rod.span", "`max(p in <rod>: p.value)`"),
        ("fact f = any(p in rod)", "as `<rod>`"),
        ("fact f = any(p in <object>)", "no part of its own"),
        ("fact f = tied", "j.kind == \"tied\""),
        ("reject \"dull\" when tool < 1", "scores are added up last"),
        ("<object> |= \"x\" if culture == \"hill\"", "only tends"),
        ("<object> |= \"x\" if hill", "only tends"),
        ("<rod> |= \"x\"", "no alternatives"),
    ] {
        let report = refusal(&format!("{pack}{line}"), "undefined-name");
        assert!(report.help().unwrap().contains(advice), "{line}: {:?}", report.help());
    }
}
