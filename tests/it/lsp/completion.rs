//! Completion, in text that is half typed.

use super::{Editor, each};
use serde_json::json;

const DECLARED: &str = r#"
tags metal, clay
attributes craft { smith, potter }
pattern radial = 3..6
joins riveted
classes tool
input level: 1..9
culture forge { phase early { craft.smith = 1 } }
form <blade> { edge: none | single; size: 1..9 }
form <cup> { rim: flat | "rolled over" }
fact mass = if level > 2 then "light" else "heavy"
draw motif notch { deep = 1 }
# Any hue.
<colour> ::= $hero = "red"
"#;

fn typing(line: &str) -> (Editor, serde_json::Value) {
    let mut editor = Editor::new(&[("a.rules", &line.replace('‸', "")), ("b.rules", DECLARED)]);
    let items = editor.at("completion", "a.rules", line)["items"].take();
    (editor, items)
}

#[test]
fn each_place_offers_just_what_fits_it() {
    let cases: &[(&str, &[&str])] = &[
        ("<a> ::= <‸", &["a", "colour", "blade", "cup", "$hero"]),
        ("<a> ::= \"🐉 <co‸\"", &["a", "colour", "blade", "cup", "$hero"]),
        ("<a> ::= <$‸", &["$hero"]),
        ("<a> ::= $‸", &["$hero"]),
        ("<a> ::=\n  | \"x\" @@\n  | <$‸\n  | \"z\"", &["$hero"]),
        ("draw ‸", &["<blade>", "<cup>", "join", "pattern", "motif", "sample"]),
        ("slot s: one, ‸", &["adopted by"]),
        ("<a> ::=\n  | \"x\" @ 1, ‸", &["clay", "metal", "craft.potter", "craft.smith"]),
        ("<a> ::= \"x\" @ 1, craft.‸", &["potter", "smith"]),
        ("<a> ::= <blade>+ as ‸", &["radial", "any"]),
        ("<a> ::= <blade ‸", &["edge", "size"]),
        ("<a> ::= <cup rim=‸", &["flat", "\"rolled over\""]),
        ("fact f = any(p in <blade>: p.‸", &["edge", "size", "copies", "group", "name"]),
        ("fact f = any(p in <blade>: p.edge == ‸", &["\"none\"", "\"single\""]),
        ("fact f = any(p in parts: p.rim == \"‸\")", &["flat", "rolled over"]),
        ("fact f = any(j in joins: j.kind != \"‸", &["riveted"]),
        ("fact f = mass in [\"light\", \"‸", &["heavy", "light"]),
        ("reading r when true => ‸", &["tool"]),
        ("culture c {\n  affinity metal 1, ‸", &["clay", "metal"]),
        ("expect \"e\" for forge.‸", &["early"]),
        ("draw <blade> {\n  notch ‸", &["deep"]),
        ("draw join riveted { place y: 1 when join == ‸", &["\"riveted\""]),
        ("<a> ::= \"plain pro‸se\"", &[]),
        ("<a> ::= \"x\" # a <‸", &[]),
        ("<a> ::= \"x\" @ 1.‸", &[]),
        ("<a> ::= \"x\"‸", &[]),
    ];
    for (line, expected) in cases {
        assert_eq!(each(&typing(line).1, "label"), *expected, "{line}");
    }
    assert!(each(&typing("<a> ::= \"<colour.‸").1, "label").contains(&"plural"));
    assert!(each(&typing("draw <blade> {\n  ‸").1, "label").starts_with(&["notch", "paint"]));
    assert!(each(&typing("draw <blade> {\n  paint shade: 1, ‸").1, "label").contains(&"fill"));
    assert!(
        each(&typing("draw <blade> {\n  w = 2\n  notch deep: ‸\n}").1, "label").starts_with(&["w", "edge", "size"])
    );
    assert!(each(&typing("cul‸").1, "label").contains(&"culture"));
}

#[test]
fn accepting_a_rule_closes_its_bracket_once() {
    for line in ["<a> ::= \"é\" <col‸", "<a> ::= \"é\" <col‸>", "<a> ::= \"é\" col‸"] {
        let (mut editor, items) = typing(line);
        let item = items.as_array().unwrap().iter().find(|item| item["filterText"] == "colour").unwrap();
        assert_eq!(item["documentation"]["value"], "Any hue.");
        editor.apply_to("a.rules", &json!([item["textEdit"]]));
        assert_eq!(editor.text("a.rules"), "<a> ::= \"é\" <colour>");
    }
}

#[test]
fn a_file_that_is_not_on_disk_yet_is_completed_from_its_pack() {
    let mut editor = Editor::new(&[("rules/b.rules", DECLARED), ("rulesmith.toml", "[packs]\na = [\"rules\"]")]);
    #[cfg(unix)]
    std::os::unix::fs::symlink("rules", editor.project.path("linked")).unwrap();
    let files = ["rules/a.rules", "rules/new/z.rules", "linked/newer/z.rules"];
    for (number, file) in files[..if cfg!(unix) { 3 } else { 2 }].iter().enumerate() {
        editor.set(file, &format!("<r{number}> ::= <col"));
        assert!(each(&editor.at("completion", file, "<col‸")["items"], "label").contains(&"colour"), "{file}");
    }
}
