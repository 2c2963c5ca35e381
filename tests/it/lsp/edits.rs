//! Quick fixes, rename and formatting: each is applied, and the result is read.

use super::{Editor, each};
use crate::support::{fixture, pack};
use serde_json::{Value, json};

fn rename(editor: &mut Editor, file: &str, place: &str, name: &str) -> Value {
    let mut params = editor.params(file, place);
    params["newName"] = name.into();
    editor.attempt("textDocument/rename", params)
}

#[test]
fn a_quick_fix_puts_in_the_suggested_name() {
    let mut editor = Editor::on("<a> ::= \"🐉 <baest> <tre>\"\n<beast> ::= \"boar\"\n<tree> ::= \"oak\"");
    let actions = editor.at("codeAction", "a.rules", "<t‸re>");
    assert_eq!(each(&actions, "title"), ["Change `tre` to `tree`", "Change `baest` to `beast`"]);
    editor.apply(&actions[1]["edit"]);
    assert_eq!(editor.errors("a.rules"), ["tre"]);
    assert_eq!(editor.at("codeAction", "a.rules", "o‸ak"), json!([]));
}

#[test]
fn a_quick_fix_writes_a_name_as_this_language_does() {
    let cases = [
        ("wolf", "\"wolf\""),
        ("beast", "<beast>"),
        ("hero", "<$hero>"),
        ("\"<hero.a>\"", "\"<$hero.a>\""),
        ("<beast.s>", "<beast.plural>"),
        ("<beast.capitalizeAll>", "<beast.title>"),
        ("<beast>.a.capital", "<beast.a.capital>"),
    ];
    let rules = |item: &str| format!("<a> ::= $hero = <beast> {item}\n<beast> ::= \"boar\"");
    let mut editor = Editor::on("");
    for (slip, mended) in cases {
        editor.set("a.rules", &rules(slip));
        let actions = editor.at("codeAction", "a.rules", "‸$hero =");
        editor.apply(&actions[0]["edit"]);
        assert_eq!(editor.text("a.rules"), rules(mended));
        assert!(editor.errors("a.rules").is_empty());
    }
}

#[test]
fn a_quick_fix_arranges_a_repetition_in_a_pattern_that_fits() {
    let mut editor = Editor::on("<a> ::= <stud>{4}\nform <stud>\npattern odd = 3, 5\npattern square = 4");
    let actions = editor.at("codeAction", "a.rules", "st‸ud");
    assert_eq!(each(&actions, "title"), ["Add `as square`"]);
    editor.apply(&actions[0]["edit"]);
    assert!(editor.text("a.rules").starts_with("<a> ::= <stud>{4} as square\n") && editor.errors("a.rules").is_empty());
}

#[test]
fn rename_reaches_every_pack_that_shares_the_name_and_no_other() {
    let mut editor = Editor::new(&[
        ("one.rules", "<a> ::= \"🐉 <hue.a> hue\" # <hue>"),
        ("two.rules", "<a> ::= <hue>\n<hue> |= \"tan\""),
        ("apart.rules", "<hue> ::= \"grey\""),
        ("shared.rules", "tags hue\r\n<hue> ::= \"red\" @ 1, hue +1"),
        (
            "rulesmith.toml",
            "[packs]\na = [\"one.rules\", \"shared.rules\"]\nb = [\"two.rules\", \"shared.rules\"]\nc = [\"apart.rules\"]",
        ),
    ]);
    let range = editor.at("prepareRename", "one.rules", "h‸ue");
    assert_eq!((&range["start"]["character"], &range["end"]["character"]), (&json!(13), &json!(16)));
    let response = rename(&mut editor, "one.rules", "h‸ue", "<färg>");
    editor.apply(&response["result"]);
    assert_eq!(editor.text("one.rules"), "<a> ::= \"🐉 <färg.a> hue\" # <hue>");
    assert_eq!(editor.text("two.rules"), "<a> ::= <färg>\n<färg> |= \"tan\"");
    assert_eq!(editor.text("shared.rules"), "tags hue\r\n<färg> ::= \"red\" @ 1, hue +1");
    assert_eq!(editor.text("apart.rules"), "<hue> ::= \"grey\"");
}

#[test]
fn rename_refuses_what_would_break_the_pack() {
    let mut editor = Editor::on("<a> ::= <b.upper> Sun\n<b> ::= \"x\"\nform <c>\nsymbol Sun");
    for (place, name, words) in [
        ("<‸b", "c", "the form `<c>` already exists"),
        ("<‸b", "two words", "isn't a name"),
        ("<‸b", "", "isn't a name"),
        ("up‸per", "loud", "isn't declared"),
        ("S‸un", "if", "would break the pack"),
    ] {
        let response = rename(&mut editor, "a.rules", place, name);
        assert!(response["error"]["message"].as_str().is_some_and(|it| it.contains(words)), "{response}");
    }
}

#[test]
fn every_declared_name_can_be_renamed_and_the_pack_still_loads() {
    for file in ["cultures", "facts", "parts", "text"] {
        let rules = std::fs::read_to_string(fixture(&format!("layout/{file}.rules"))).unwrap();
        let mut editor = Editor::on(&rules);
        let symbols = editor.ask("workspace/symbol", json!({ "query": "" }));
        assert!(symbols.as_array().unwrap().len() > 8);
        for symbol in symbols.as_array().unwrap().iter().filter(|symbol| symbol["name"] != "value") {
            let edit =
                editor.ask("textDocument/rename", editor.params_at("a.rules", &symbol["location"]["range"]["start"]));
            editor.apply(&edit);
            assert!(editor.text("a.rules").contains("renamed"));
            pack(&editor.text("a.rules"));
            editor.set("a.rules", &rules);
        }
    }
}

#[test]
fn formatting_edits_only_the_lines_that_change() {
    let mut editor = Editor::on("# 🐉\r\n<a>::=\"é\"@3|\"yy\"\r\n\r\ntags t\r\n");
    let edits = editor.at("formatting", "a.rules", "‸");
    assert_eq!((&edits[0]["range"]["start"]["line"], &edits[0]["range"]["end"]["line"]), (&json!(1), &json!(2)));
    editor.apply_to("a.rules", &edits);
    assert_eq!(editor.text("a.rules"), "# 🐉\r\n<a> ::=\r\n  | \"é\" @ 3\r\n  | \"yy\"\r\n\r\ntags t\r\n");
    assert_eq!(editor.at("formatting", "a.rules", "‸"), json!([]));
    editor.set("a.rules", "<a>::=(\"x\"");
    assert_eq!(editor.at("formatting", "a.rules", "‸"), json!([]));
}

#[test]
fn rename_reads_closed_files_as_they_are_now() {
    let mut editor = Editor::new(&[("a.rules", "<a> ::= <hue>"), ("b.rules", "<hue> ::= \"red\"")]);
    assert!(editor.errors("a.rules").is_empty());
    editor.project.write("b.rules", "# Moved down.\n<hue> ::= \"red\"");
    let response = rename(&mut editor, "a.rules", "h‸ue", "tint");
    editor.apply(&response["result"]);
    assert_eq!(editor.text("b.rules"), "# Moved down.\n<tint> ::= \"red\"");
}

#[test]
fn rename_refuses_where_it_could_miss_a_mention() {
    let broken: [(&[u8], &str); 2] = [(b"<b> ::= @ <hue>", "syntax error"), (b"# \xe9\n<b> ::= <hue>", "isn't UTF-8")];
    for (other, cause) in broken {
        let mut editor = Editor::on("<hue> ::= \"red\"");
        editor.project.write("b.rules", other);
        let response = rename(&mut editor, "a.rules", "h‸ue", "tint");
        assert!(response["error"]["message"].as_str().is_some_and(|it| it.contains(cause)), "{response}");
    }
}
