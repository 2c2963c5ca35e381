//! Tables, typed inputs and the other things that are read while drawing.

use super::{Editor, each};
use serde_json::json;

const RULES: &str = r#"input biome: swamp | "deep sea"
input luck: 0..9
table Gem from "gems.csv" by id {
  @ (row.weight * (1 + luck)) if biome == "swamp" or row.min-level < 2
  shown: wording
  price = weight * min-level
}
once Gem.hue within <hoard>
next luck = luck + 1
<hoard> ::= Gem{1..(luck)} ("!" if Gem.hue == "red" | ())
"#;
const GEMS: &str = "ID,Hue,Weight,\"Min Level\",Shown\nruby,red,3,1,a ruby\njade,green,1,4,some jade\n";

fn editor() -> Editor {
    Editor::new(&[("a.rules", RULES), ("gems.csv", GEMS)])
}

#[test]
fn a_column_leads_to_its_header() {
    let mut editor = editor();
    assert!(editor.errors("a.rules").is_empty());
    for (place, expected) in [
        ("row.we‸ight", "gems.csv:1:Weight"),
        ("* min-‸level", "gems.csv:1:Min Level"),
        ("by i‸d", "gems.csv:1:ID"),
        ("sh‸own:", "gems.csv:1:Shown"),
        ("once Gem.h‸ue", "gems.csv:1:Hue"),
        ("if G‸em.hue", "a.rules:3:Gem"),
        ("within <ho‸ard>", "a.rules:10:hoard"),
        ("{1..(lu‸ck)}", "a.rules:2:luck"),
        ("next lu‸ck", "a.rules:2:luck"),
        ("== \"sw‸amp\"", "a.rules:1:swamp"),
    ] {
        let found = editor.at("definition", "a.rules", place);
        assert_eq!(editor.places(&found), [expected], "{place}");
    }
    assert_eq!(each(&editor.at("documentSymbol", "a.rules", "‸"), "name"), ["biome", "luck", "Gem", "<hoard>"]);
}

#[test]
fn renaming_a_column_changes_its_header_too() {
    let mut editor = editor();
    let edit = editor.at("rename", "a.rules", "row.min-‸level");
    editor.apply(&edit);
    assert_eq!(editor.text("a.rules"), RULES.replace("min-level", "renamed"));
    assert_eq!(editor.text("gems.csv"), GEMS.replace("Min Level", "renamed"));
    assert!(editor.errors("a.rules").is_empty() && editor.errors("gems.csv").is_empty());
}

#[test]
fn a_bad_cell_shows_in_its_file_until_that_is_saved_again() {
    let mut editor = Editor::new(&[("a.rules", RULES), ("gems.csv", &format!("{GEMS}opal,white,lots,2,an opal\n"))]);
    assert_eq!(editor.errors("gems.csv"), ["lots"]);
    editor.project.write("gems.csv", GEMS);
    let cleared = json!({ "uri": editor.uri("gems.csv"), "diagnostics": [] });
    while editor.receive()["params"] != cleared {}
}

#[test]
fn completion_knows_columns_cells_and_labels() {
    let values: &[&str] = &["hue", "id", "min-level", "price", "weight"];
    let cases: &[(&str, &[&str])] = &[
        ("once Gem.‸", values),
        ("<b> ::= \"x\" if Gem.‸", values),
        ("<b> ::= <Gem hue=‸", &["green", "red"]),
        ("<b> ::= \"x\" @ (if biome == ‸", &["\"deep sea\"", "\"swamp\""]),
        ("table T from \"gems.csv\" by ‸", &["hue", "id", "min-level", "shown", "weight"]),
        ("table T from \"gems.csv\" { skip when row.‸", &["hue", "id", "min-level", "shown", "weight"]),
        ("table T from \"gems.csv\" { rolled 1d6 on ‸", &["hue", "id", "min-level", "shown", "weight"]),
        ("table T from \"gems.csv\" { only ‸", &["hue", "id", "min-level", "shown", "weight"]),
        ("table T from \"gems.csv\" { decimal ‸", &["comma", "else", "point"]),
        ("once <hoard> within ‸", &["<hoard>", "run"]),
        ("unique <hoard> ‸", &["within"]),
        ("next ‸", &["biome", "luck"]),
    ];
    let mut editor = editor();
    for (line, expected) in cases {
        editor.set("b.rules", &line.replace('‸', ""));
        assert_eq!(each(&editor.at("completion", "b.rules", line)["items"], "label"), *expected, "{line}");
    }
    editor.set("b.rules", "table T from \"gems.csv\" { ");
    let entries = editor.at("completion", "b.rules", "\"gems.csv\" { ‸");
    let words = ["columns", "decimal", "keep", "only", "rolled", "skip"];
    assert!(words.iter().all(|word| each(&entries["items"], "label").contains(word)));
    for (entry, word) in [("skip", "when"), ("keep", "when"), ("rolled 1d6", "on"), ("weight", "else")] {
        let line = format!("table T from \"gems.csv\" {{ {entry} ");
        editor.set("b.rules", &line);
        let offers = editor.at("completion", "b.rules", &format!("{line}‸"));
        assert!(each(&offers["items"], "label").contains(&word), "{line}");
    }
    let offers = editor.at("completion", "a.rules", "@ (‸row");
    assert!(["luck", "row", "interpolate"].iter().all(|word| each(&offers["items"], "label").contains(word)));
}

#[test]
fn hover_shows_a_tables_rows_and_a_columns_cells() {
    let mut editor = editor();
    let mut hover = |place| editor.at("hover", "a.rules", place)["contents"]["value"].as_str().unwrap().to_owned();
    let table = hover("table G‸em");
    assert!(table.starts_with("table `Gem`") && table.contains("| `ruby` |  75.0% |"), "{table}");
    assert_eq!(hover("once Gem.h‸ue"), "column `hue`\n\n`red`, `green`");
}
