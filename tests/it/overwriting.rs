//! The files that no option for output replaces.

use crate::support::Project;

const WRITERS: [&str; 6] = [
    "generate --format text -o",
    "survey -n 1 --format csv -o",
    "bundle --force -o",
    "compile --force -o",
    "complete --write Sun --force --freeze",
    "import g.json --force -o",
];

fn project() -> Project {
    let project = Project::new()
        .with("rulesmith.toml", "[packs]\na = [\"a.rules\"]\nb = [\"b\", \"b.txt\"]")
        .with("a.rules", "symbols Sun\n<a> ::= Sun")
        .with("b/b.rules", "table T from \"../data/t.csv\"")
        .with("b.txt", "<b> ::= T")
        .with("mods/unlisted.rules", "table T |= \"../data/more.txt\"")
        .with("data/t.csv", "id,size\nx,1")
        .with("data/more.txt", "id,size\ny,1")
        .with("g.json", r#"{"origin":["x"]}"#);
    for line in ["generate --state run", "complete --write Sun --freeze frozen", "bundle -o bundle", "compile -o built"]
    {
        project.run(line).exits(0);
    }
    project
}

#[test]
fn only_a_file_of_the_outputs_own_kind_is_replaced_even_with_force() {
    let project = project();
    project.write("cut", format!("\u{feff}{}", project.read("run").split("\"index").next().unwrap()));
    for (file, cause, maker) in [
        ("run", "a saved run", "none"),
        ("cut", "a saved run", "none"),
        ("frozen", "a frozen result", "complete"),
        ("bundle", "a bundle", "bundle"),
        ("built", "a compiled pack", "compile"),
        ("rulesmith.toml", "manifest", "none"),
        ("b/b.rules", "a rules file", "import"),
        ("b.txt", "`rulesmith.toml` reads", "none"),
        ("b/../data/t.csv", "b.rules` reads", "none"),
        ("data/more.txt", "unlisted.rules` reads", "none"),
    ] {
        let before = std::fs::read(project.path(file)).unwrap();
        for writer in WRITERS.iter().filter(|writer| !writer.starts_with(maker)) {
            project.run(&format!("{writer} {file}")).exits(2).says(cause);
        }
        assert_eq!(std::fs::read(project.path(file)).unwrap(), before);
    }
    project.run("page --pack ages LightingNormal -o run").exits(2).says("a saved run");
    project.run("bundle bundle -o bundle").exits(2).says("the pack is read from");
    project.write("book", "Sun");
    project.run("complete --writing book --force --freeze book").exits(2).says("holds the writing");
}

#[test]
fn a_table_is_kept_with_no_manifest_too() {
    let project = Project::new().with("b/b.rules", "table T from \"data/t.csv\"").with("b/data/t.csv", "id\nx");
    project.run("generate --pack loot -o b/data/t.csv").exits(2).says("b.rules` reads");
}

#[test]
fn a_table_is_kept_while_its_declaration_is_broken() {
    for (rules, status) in [
        ("table T from \"t.csv\" { @ row.weight }", 2),
        ("tabel T from \"t.csv\"", 2),
        ("table T from \"t.csv", 2),
        ("table T from t.csv", 2),
        ("# Surveys go to t.csv\n<a> ::= \"t.csv\"", 0),
    ] {
        let project = Project::new().with("b/b.rules", rules).with("b/t.csv", "id\nx");
        project.run("generate --pack loot -o b/t.csv").exits(status);
        assert_eq!(project.read("b/t.csv") == "id\nx", status == 2);
    }
}

#[test]
#[cfg(unix)]
fn a_link_is_no_way_round() {
    let project = project();
    for target in ["run", "rulesmith.toml", "b/b.rules", "data/t.csv"] {
        std::os::unix::fs::symlink(target, project.path("out.txt")).unwrap();
        project.run("generate -o out.txt").exits(2).says("can't be written");
        std::fs::remove_file(project.path("out.txt")).unwrap();
    }
}

#[test]
fn an_earlier_output_is_replaced() {
    let project = project();
    for writer in ["generate -o o.jsonl", "generate -o o.json", "survey -n 1 -o o.json", "generate -o data/o.csv"] {
        (0..2).for_each(|_| _ = project.run(writer).exits(0));
    }
}
