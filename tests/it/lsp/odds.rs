//! Hover and inlay hints.

use super::{Editor, bytes, everything};

const RULES: &str = r#"start <a>
tags metal
culture forge { affinity metal 2 }
input level: 1..9 = 1
<a> ::= <stuff> ("x" @ 2 | "y") <rod>?

# What it is <made> of.
# allow unused-rule
<stuff> ::=
  | "🐉 iron" @ 1, metal +2
  | "a|b"     @ 3  # cheap
  | "gold"    if level > 5
form <rod> { tip: blunt @ 999 | sharp }
"#;

fn hover(editor: &mut Editor, place: &str) -> String {
    editor.at("hover", "a.rules", place)["contents"]["value"].as_str().unwrap().to_owned()
}

/// Each hint, after the four characters before it.
fn hints(editor: &mut Editor, file: &str) -> Vec<String> {
    let mut params = editor.params(file, "‸");
    params["range"] = everything();
    let (hints, text) = (editor.ask("textDocument/inlayHint", params), editor.text(file));
    let shown = |hint: &serde_json::Value| {
        let at = bytes(&text, &serde_json::json!({ "start": hint["position"], "end": hint["position"] })).start;
        format!("{} {}", &text[at - 4..at], hint["label"].as_str().unwrap())
    };
    hints.as_array().unwrap().iter().map(shown).collect()
}

#[test]
fn hover_gives_a_rules_comment_and_its_odds_in_each_culture() {
    let expected = r#"rule `<stuff>`

What it is \<made> of.

| alternative | no culture | forge |
|-------------|-----------:|------:|
| `"🐉 iron"` |      25.0% | 62.5% |
| `"a\|b"`    |      75.0% | 37.5% |
| `"gold"`    |         0% |    0% |"#;
    assert_eq!(hover(&mut Editor::on(RULES), "<st‸uff> ("), expected);
}

#[test]
fn hover_knows_values_forms_and_single_alternatives() {
    let mut editor = Editor::on(RULES);
    assert!(hover(&mut editor, "t‸ip").contains("| `sharp`     |      0.10% |  0.10% |"));
    assert!(hover(&mut editor, "<r‸od>?").contains("form <rod> { tip"));
    assert!(hover(&mut editor, "ir‸on").ends_with("| `\"🐉 iron\"`      |      25.0% | 62.5% |"));
    assert!(editor.at("hover", "a.rules", "st‸art").is_null());
}

#[test]
fn each_alternative_has_its_chance_as_a_hint() {
    let expected = [" @ 2 66.7%", " \"y\" 33.3%", "l +2 25.0%", " @ 3 75.0%", " > 5 0%", " 999 99.90%", "harp 0.10%"];
    assert_eq!(hints(&mut Editor::on(RULES), "a.rules"), expected);
}

#[test]
fn hints_follow_an_overlay_in_another_buffer() {
    let mut editor = Editor::on("<a> ::= \"one\" | \"two\"");
    editor.set("mod.rules", "<a> -= \"two\"\n<a> |= \"six\" @ 4");
    assert_eq!(hints(&mut editor, "a.rules"), ["one\" 20.0%"]);
    assert_eq!(hints(&mut editor, "mod.rules"), [" @ 4 80.0%"]);
}

#[test]
fn a_pack_with_errors_shows_comments_but_no_chances() {
    let mut editor = Editor::on(&format!("{RULES}<b> ::= ("));
    let text = hover(&mut editor, "<st‸uff>");
    assert!(text.contains("What it is") && !text.contains('%'), "{text}");
    assert!(hints(&mut editor, "a.rules").is_empty());
}

#[test]
fn hover_says_what_a_built_in_filter_does() {
    let mut editor = Editor::on("<a> ::= \"<plural.plural>\"\n<plural> ::= \"wolf\"");
    assert!(hover(&mut editor, ".pl‸ural").contains("cups of tea"));
    assert!(hover(&mut editor, "<pl‸ural").starts_with("rule"));
}

#[test]
fn an_editor_that_takes_no_markdown_gets_none() {
    let rules = "# A *hard* <thing>.\n<a> ::= \"x|\" @ 3 | <f>\nform <f> { n: 0..1 }";
    for formats in [&["plaintext"][..], &[], &["plaintext", "markdown"]] {
        let mut editor = Editor::taking(formats, &[("a.rules", rules)]);
        let expected =
            "rule <a>\n\nA *hard* <thing>.\n\nalternative  chance\n\"x|\"          75.0%\n<f>           25.0%";
        assert_eq!(hover(&mut editor, "<‸a>"), expected);
        assert_eq!(hover(&mut editor, "form <‸f>"), "form <f>\n\nform <f> { n: 0..1 }");
        assert_eq!(editor.at("hover", "a.rules", "<‸a>")["contents"]["kind"], "plaintext");
        let offers = editor.at("completion", "a.rules", "| <‸f>");
        assert_eq!(offers["items"][0]["documentation"]["value"], "A *hard* <thing>.");
    }
}
