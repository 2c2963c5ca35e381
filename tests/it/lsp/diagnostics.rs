//! Diagnostics, and the pack that they are worked out in.

use super::{Editor, each, position};
use crate::support::codes;
use serde_json::json;

const NONE: [&str; 0] = [];

#[test]
fn a_mistake_has_its_code_its_help_and_a_range_in_utf_16() {
    for (mark, end) in [("", "\n"), ("\u{feff}", "\r\n"), ("", "\r")] {
        let mut editor = Editor::on(&format!("{mark}<a> ::= \"🐉é <baest>\"{end}<beast> ::= \"龍🐉\" <nope>{end}"));
        assert_eq!(editor.errors("a.rules"), ["baest", "nope"]);
        let first = &editor.diagnostics("a.rules")[0];
        assert_eq!(first["code"], "undefined-name");
        assert!(first["message"].as_str().unwrap().contains("did you mean `<beast>`"));
    }
}

#[test]
fn cheap_warnings_come_at_once_and_those_that_draw_samples_after_a_pause() {
    let rules = "start <a>\n<a> ::= <f>\n<spare> ::= <f>\nform <f> { size: 0..1 }\nreject \"big\" when any(p in parts: p.size > 0.01)";
    let mut editor = Editor::on(rules);
    let mut published = || each(&editor.receive()["params"]["diagnostics"], "code").join(" ");
    let (first, all) = (published(), codes(rules).join(" "));
    assert!(first == "unreachable-rule" && first != all, "{first}; {all}");
    assert_eq!(published(), all);
}

#[test]
fn an_unsaved_edit_shows_in_other_files_until_its_buffer_closes() {
    let mut editor = Editor::new(&[("b.rules", "<b> ::= \"x\""), ("a.rules", "\u{feff}<a> ::= <b>")]);
    assert_eq!(editor.errors("a.rules"), NONE);
    editor.set("b.rules", "<c> ::= \"x\"");
    assert_eq!(editor.diagnostics("a.rules")[0]["range"]["start"], json!({ "line": 0, "character": 9 }));
    editor.wire.notify("textDocument/didClose", editor.params("b.rules", "‸"));
    assert!(editor.diagnostics("a.rules").is_empty());
}

#[test]
fn edits_of_a_range_apply_in_order() {
    let text = "<a> ::= \"🐉\" <b>\r\n<b> ::= \"x\"";
    let mut editor = Editor::on(text);
    let at = position(text, text.find("b>").unwrap());
    let insert = |text: &str| json!({ "range": { "start": at, "end": at }, "text": text });
    let document = json!({ "uri": editor.uri("a.rules"), "version": 7 });
    let changes = [insert("é"), insert("z")];
    editor.wire.notify("textDocument/didChange", json!({ "textDocument": document, "contentChanges": changes }));
    while editor.receive()["params"]["version"] != 7 {}
    editor.buffers.insert("a.rules".to_owned(), text.replacen("<b>", "<zéb>", 1));
    assert_eq!(editor.errors("a.rules"), ["zéb"]);
}

#[test]
fn the_manifest_decides_the_pack_and_a_shared_file_shows_each_mistake_once() {
    let mut editor = Editor::new(&[
        ("shared/s.rules", "<s> ::= <only-one> <nowhere>"),
        ("rulesmith.toml", "[packs]\none = [\"one\", \"shared\"]\ntwo = [\"two\", \"one/../shared\"]"),
        ("one/a.rules", "start <a>\n<a> ::= <s>\n<only-one> ::= \"x\""),
        ("two/a.rules", "start <a>\n<a> ::= <s>"),
    ]);
    assert_eq!(editor.errors("shared/s.rules"), ["nowhere", "only-one"]);
    editor.set("two/never saved é.rules", "<only-one> ::= <nowhere>\n<nowhere> ::= \"y\"");
    assert_eq!(editor.errors("shared/s.rules"), ["nowhere"]);
    editor.set("stray.rules", "<z> ::= <s>");
    assert_eq!(editor.errors("stray.rules"), ["s"]);
}

#[test]
fn without_a_manifest_the_pack_is_the_folder() {
    let files = [("p/a.rules", "<a> ::= <b> <c>"), ("p/more/b.rules", "<b> ::= \"x\""), ("c.rules", "<c> ::= \"x\"")];
    assert_eq!(Editor::new(&files).errors("p/a.rules"), ["c"]);
}

#[test]
fn a_broken_manifest_is_reported_in_the_open_file() {
    for (manifest, words) in [("[packs", "rulesmith.toml"), ("[packs]\np = [\"a.rules\", \"gone\"]", "gone")] {
        let mut editor = Editor::new(&[("a.rules", "<a> ::= \"x\""), ("rulesmith.toml", manifest)]);
        assert!(editor.diagnostics("a.rules")[0]["message"].as_str().unwrap().contains(words));
    }
}

#[test]
fn a_change_on_disk_is_seen_without_being_told() {
    let mut editor = Editor::on("<a> ::= <b>");
    assert_eq!(editor.errors("a.rules"), ["b"]);
    editor.project.write("b.rules", "<b> ::= \"x\"");
    while editor.receive()["params"]["diagnostics"] != json!([]) {}
    assert_eq!(editor.errors("a.rules"), NONE);
}

#[cfg(unix)]
#[test]
fn a_buffer_opened_through_a_link_stands_for_its_file() {
    let manifest = ("p/rulesmith.toml", "[packs]\np = [\".\"]");
    let mut editor = Editor::new(&[("p/a.rules", "<a> ::= <b>"), ("p/b.rules", "<b> ::= \"x\""), manifest]);
    std::os::unix::fs::symlink("p/b.rules", editor.project.path("link.rules")).unwrap();
    editor.set("link.rules", "<c> ::= <a>");
    assert_eq!((editor.errors("p/a.rules"), editor.errors("link.rules").len()), (vec!["b".to_owned()], 0));
}

#[test]
fn opening_a_file_under_another_spelling_of_its_address_keeps_its_errors() {
    let broken = "<b> ::= <nowhere>";
    let mut editor = Editor::new(&[("a.rules", "<a> ::= <b>"), ("b-1.rules", broken)]);
    assert_eq!(editor.errors("b-1.rules"), ["nowhere"]);
    let escaped = editor.uri("b-1.rules").replace("b-1", "b%2D1");
    editor.set(&escaped, broken);
    assert_eq!(editor.errors(&escaped), ["nowhere"]);
    assert_eq!(editor.errors("b-1.rules"), ["nowhere"], "an empty list under either spelling would erase them");
}

#[test]
fn a_bad_cell_shows_in_its_file_until_an_unsaved_edit_mends_it() {
    let rules = "table Base from \"b.csv\" { damage: number }\n<a> ::= Base";
    let mut editor = Editor::new(&[("a.rules", rules), ("b.csv", "id,damage\nsword,lots")]);
    editor.set("b.csv", "id,damage\nsword,many");
    assert_eq!(editor.errors("b.csv"), ["many"]);
    editor.set("b.csv", "id,damage\nsword,3");
    assert_eq!((editor.errors("b.csv").len(), editor.errors("a.rules").len()), (0, 0));
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_project_is_neither_read_nor_edited() {
    for manifest in ["p/rulesmith.toml", "p/unused.toml"] {
        let files = [("p/a.rules", "<a> ::= <b> <c>"), ("p/b.rules", "<b> ::= \"x\""), ("far.rules", "<c>::=\"y\"")];
        let mut editor = Editor::new(&[&files[..], &[(manifest, "[packs]\np = [\".\"]")]].concat());
        std::os::unix::fs::symlink("../far.rules", editor.project.path("p/c.rules")).unwrap();
        editor.set("p/a.rules", files[0].1);
        assert_eq!(editor.errors("p/a.rules"), ["c", ""]);
        editor.set("p/c.rules", files[2].1);
        for file in ["p/a.rules", "p/c.rules"] {
            assert!(json!(editor.diagnostics(file)).to_string().contains("links out of the project"), "{file}");
        }
        assert!(editor.at("formatting", "p/c.rules", "‸").is_null());
        assert!(editor.attempt("textDocument/rename", editor.params("p/c.rules", "<‸c>"))["result"].is_null());
    }
}
