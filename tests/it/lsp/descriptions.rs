//! Descriptions, their translations, and keys.

use super::{Editor, each};

const RULES: &str = r#"start <town>
symbol Person { trade: smith | baker }
<town> ::= few => Person{2} | many => Person{5} @ 3 | <quiet>
<quiet> ::= Person
<town> *= many @ 2 | <quiet> @ 2
describe <roll>
<roll> ::= each(p in <Person>: <line(p)>, ", ")
# One person.
<line(p)> ::= each(p in parts: "<(p.name)>") " the <(p.trade)> <mood>"
<mood> ::= <calm> | "cross"
<calm> ::= "calm"
"#;
const FRENCH: &str = "language fr\n<mood> ::= <calm> => \"calme\" | \"cross\" => \"fâché\"\n";

fn editor() -> Editor {
    Editor::new(&[("a.rules", RULES), ("fr.rules", FRENCH)])
}

#[test]
fn parameters_keys_and_translations_lead_to_their_definitions() {
    let mut editor = editor();
    assert!(editor.errors("a.rules").is_empty());
    let cases: [(&str, &[&str]); 4] = [
        ("describe <ro‸ll>", &["a.rules:7:roll"]),
        ("p.tr‸ade", &["a.rules:2:trade"]),
        ("*= ma‸ny", &["a.rules:3:many"]),
        ("> <mo‸od>", &["a.rules:10:mood", "fr.rules:2:mood"]),
    ];
    for (place, expected) in cases {
        let found = editor.at("definition", "a.rules", place);
        assert_eq!(editor.places(&found), expected, "{place}");
    }
    let hover = editor.at("hover", "a.rules", ": <li‸ne(p)")["contents"]["value"].take();
    assert!(
        hover.as_str().unwrap().starts_with("rule `<line>`\n\nOne person.\n\n```rulesmith\n<line(p)> ::="),
        "{hover}"
    );
}

#[test]
fn renaming_a_parameter_leaves_alone_the_name_that_hides_it() {
    let mut editor = editor();
    let edit = editor.at("rename", "a.rules", "<(‸p.trade");
    editor.apply(&edit);
    assert_eq!(
        editor.text("a.rules"),
        RULES.replace("<line(p)> ::=", "<line(renamed)> ::=").replace("p.trade", "renamed.trade")
    );
}

#[test]
fn a_rename_reaches_what_finds_an_alternative_by_its_items() {
    let mut editor = editor();
    for (place, name) in [("<qu‸iet> ::=", "quiet"), ("<ca‸lm> ::=", "calm")] {
        let edit = editor.at("rename", "a.rules", place);
        editor.apply(&edit);
        let renamed = |text: &str| text.replace(&format!("<{name}>"), "<renamed>");
        assert_eq!((editor.text("a.rules"), editor.text("fr.rules")), (renamed(RULES), renamed(FRENCH)));
        editor.set("a.rules", RULES);
    }
}

#[test]
fn a_key_stays_when_the_symbol_of_its_name_is_renamed() {
    let rules = "symbols Axe, Bow\n<a> ::= Axe => Axe \"!\" | Bow\n<a> *= Axe @ 2";
    let mut editor = Editor::on(rules);
    let edit = editor.at("rename", "a.rules", "symbols A‸xe");
    editor.apply(&edit);
    assert_eq!(editor.text("a.rules"), "symbols renamed, Bow\n<a> ::= Axe => renamed \"!\" | Bow\n<a> *= Axe @ 2");
}

#[test]
fn completion_knows_what_a_description_can_read() {
    let mut editor = editor();
    let cases: &[(&str, &[&str])] = &[
        ("<roll> |= each(q in <Person>: \"a <(q.‸", &["trade", "copies", "group", "name"]),
        ("<roll> |= each(q in <Person> where q.trade == ‸", &["\"baker\"", "\"smith\""]),
        ("<roll> |= each(q in <Person>: \"<(if q.trade == \\\"‸", &["baker", "smith"]),
        ("<roll> |= pick(q in <‸", &["Person"]),
        ("<roll> |= each(q in <‸>)", &["Person"]),
        ("<roll> |= pick(q in <Person>: \"<(‸", &["q"]),
        ("<roll> |= \"<(1).‸", &["a"]),
        ("<town> -= ‸", &["few", "many", "Person"]),
        ("describe <roll>, <‸", &["calm", "line", "mood"]),
    ];
    for (line, expected) in cases {
        editor.set("b.rules", &line.replace('‸', ""));
        let offers = editor.at("completion", "b.rules", line);
        assert!(each(&offers["items"], "label").starts_with(expected), "{line}: {:?}", each(&offers["items"], "label"));
    }
}
