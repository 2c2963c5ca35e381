//! Definitions, references and symbols.

use super::{Editor, each};
use serde_json::json;

const USES: &str = r#"<a> ::= "🐉 <épée.a>" <blade edge=single>+ as radial @ 1, metal +1, craft.smith *2
<épée> |= "pike"
fact sharp = any(p in <blade>: p.edge == "single")
"#;
const DECLARED: &str = r#"<épée> ::= "sword"
tags metal, clay
attributes craft { smith }
pattern radial = 3..6
form <blade> { edge: none | single }
"#;

fn editor() -> Editor {
    Editor::new(&[("a.rules", USES), ("b.rules", DECLARED)])
}

#[test]
fn every_sort_of_name_leads_to_its_definition() {
    let mut editor = editor();
    for (place, expected) in [
        ("<é‸pée.a", "b.rules:1:épée"),
        ("‸<épée> |=", "b.rules:1:épée"),
        ("metal‸", "b.rules:2:metal"),
        ("craft.sm‸ith", "b.rules:3:smith"),
        ("as ‸radial", "b.rules:4:radial"),
        ("<bla‸de edge", "b.rules:5:blade"),
        ("p.ed‸ge", "b.rules:5:edge"),
        ("\"sin‸gle\"", "b.rules:5:single"),
        (": ‸p.", "a.rules:3:p"),
    ] {
        let found = editor.at("definition", "a.rules", place);
        assert_eq!(editor.places(&found), [expected], "{place}");
    }
    assert!(editor.at("definition", "a.rules", "pi‸ke").is_null());
}

#[test]
fn the_names_of_a_drawing_are_its_own() {
    let rules = "fact w = 1\nform <f>\ndraw motif m { w = 2 }\ndraw <f> {\n  v = w\n  w = 3\n  m w: w + v\n}";
    let mut editor = Editor::on(rules);
    for (place, expected) in [("v = ‸w", "1:w"), ("‸m w:", "3:m"), ("m ‸w:", "3:w"), (": ‸w +", "6:w")] {
        let found = editor.at("definition", "a.rules", place);
        assert_eq!(editor.places(&found), [format!("a.rules:{expected}")], "{place}");
    }
}

#[test]
fn references_cross_files_and_strings() {
    let mut editor = editor();
    let mut params = editor.params("b.rules", "é‸pée");
    let found = editor.ask("textDocument/references", params.clone());
    assert_eq!(editor.places(&found), ["a.rules:1:épée", "a.rules:2:épée", "b.rules:1:épée"]);
    params["context"]["includeDeclaration"] = json!(false);
    let found = editor.ask("textDocument/references", params);
    assert_eq!(editor.places(&found), ["a.rules:1:épée", "a.rules:2:épée"]);
    assert_eq!(editor.at("documentHighlight", "a.rules", "é‸pée").as_array().unwrap().len(), 2);
}

#[test]
fn navigation_works_in_and_into_broken_declarations() {
    let mut editor = editor();
    editor.set("b.rules", &DECLARED.replace("\"sword\"", "( \"sword").replace("single }", "single |"));
    editor.set("a.rules", "<a> ::= ( \"<épée>\" <blade> @ 1, metal +\n<c> ::= <a>");
    assert!(!editor.errors("a.rules").is_empty() && !editor.errors("b.rules").is_empty());
    for (place, expected) in [
        ("é‸pée", "b.rules:1:épée"),
        ("bl‸ade", "b.rules:5:blade"),
        ("me‸tal", "b.rules:2:metal"),
        ("::= <‸a>", "a.rules:1:a"),
    ] {
        let found = editor.at("definition", "a.rules", place);
        assert_eq!(editor.places(&found), [expected], "{place}");
    }
    assert_eq!(each(&editor.at("documentSymbol", "a.rules", "‸"), "name"), ["<a>", "<c>"]);
}

#[test]
fn the_outline_nests_members_under_their_declarations() {
    let mut editor = editor();
    let outline = editor.at("documentSymbol", "b.rules", "‸");
    assert_eq!(each(&outline, "name"), ["<épée>", "metal", "clay", "craft", "radial", "<blade>"]);
    assert_eq!(each(&outline[5]["children"], "name"), ["edge"]);
    assert_eq!(each(&editor.at("documentSymbol", "a.rules", "‸"), "name"), ["<a>", "<épée>", "sharp"]);
}

#[test]
fn the_workspace_is_searched_by_letters_in_order() {
    let found = editor().ask("workspace/symbol", json!({ "query": "AL" }));
    assert_eq!(each(&found, "name"), ["metal", "radial"]);
}
