//! `rulesmith complete` and `rulesmith show`, and the files between them.

use crate::support::{Project, fixture};
use rulesmith::{ErrorKind, Frozen, Status, Value};
use serde_json::json;

const RULES: &str = "slot hue: list\nsymbols Red, Blue, Rain, Snow\nsymbol Sky { height = 0..1 }
<world> ::= <sky> (Rain | Snow)\n<sky> ::= hue:(Red | Blue)+ Sky";

fn project() -> Project {
    Project::new().with("a.rules", RULES).with("book.txt", "Red Sky Rain")
}

#[test]
fn a_finding_gives_exit_1_and_is_pointed_at() {
    let run = project().run_args(&["complete", "a.rules", "--seed", "1", "--write", "Rain Red sky Snow"]).exits(1);
    let lines: Vec<&str> = run.stdout.lines().collect();
    assert_eq!(
        lines[..3],
        [
            "#0 seed 1 · degraded",
            "  Rain Red sky Snow",
            "  ^^^^ conflict: `Rain` loses its place to the later `Snow`: a sample has no room for both; remove one of them"
        ]
    );
    assert!(lines[4].starts_with("  ✎ Sky") && lines[4].contains("hue [Red]"), "{}", run.stdout);
}

#[test]
fn a_writing_file_is_split_at_spaces_commas_and_lines() {
    let project = project().with("saved.txt", "\u{feff}Red,\r\n\r\n\tSky , Rain");
    let run =
        |file: &str| project.run(&format!("complete a.rules --seed 1 -n 3 --format jsonl --writing {file}")).exits(0);
    assert_eq!(run("saved.txt").stdout, run("book.txt").stdout);
    assert_eq!(run("saved.txt").json_lines()[2]["writing"], json!(["Red", "Sky", "Rain"]));
    project.run("complete a.rules --writing missing.txt").exits(2).says("missing.txt");
    project.run("complete a.rules").exits(2).says("--write");
}

#[test]
fn names_that_are_taken_for_paths_get_a_hint() {
    project().run("complete a.rules --write Red Sky").exits(2).says("`Sky`").says("quotes");
    project().run("complete a.rules --writing Sky").exits(2).says("use `--write`");
}

#[test]
fn a_frozen_result_opens_without_its_rules() {
    let project = project();
    let mut made =
        project.run("complete a.rules --writing book.txt --seed 1 --format jsonl --freeze age.json").exits(0).json();
    let pretty = project.run("complete a.rules --writing book.txt --seed 1").stdout;
    let fingerprint = crate::support::pack(RULES).fingerprint();
    std::fs::remove_file(project.path("a.rules")).unwrap();
    (made["format"], made["fingerprint"]) = (json!(1), json!(fingerprint));
    assert_eq!(project.run("show age.json --format jsonl").exits(0).json(), made);
    assert!(project.run("show age.json").exits(0).stdout.starts_with(&pretty));
}

#[test]
fn a_file_is_replaced_only_with_force() {
    let project = project().with("age.json", "precious");
    project
        .run("complete a.rules --writing book.txt --freeze age.json")
        .exits(2)
        .says("already exists")
        .says("--force");
    assert_eq!(project.read("age.json"), "precious");
    project.run("complete a.rules --writing book.txt --freeze age.json --force").exits(0);
    project.run("show age.json").exits(0);
    project.run("complete a.rules --writing book.txt --freeze two.json -n 2").exits(2).says("one result");
}

#[test]
fn a_read_only_file_is_not_replaced_even_with_force() {
    let project = project().with("age.json", "precious");
    let mut permissions = project.path("age.json").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(project.path("age.json"), permissions).unwrap();
    project.run("complete a.rules --writing book.txt --freeze age.json --force").exits(2).says("read-only");
    project.run("bundle a.rules -o age.json --force").exits(2).says("read-only");
    assert_eq!(project.read("age.json"), "precious");
}

#[test]
fn a_file_in_utf_16_is_told_so() {
    let wide = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    for mark in ["", "\u{feff}"] {
        let project = project().with("wide.txt", wide(&format!("{mark}Red Sky"))).with("wide.json", wide("{}"));
        project.run("complete a.rules --writing wide.txt").exits(2).says("wide.txt").says("is UTF-16");
        project.run("show wide.json").exits(1).says("is UTF-16");
        project.write("rulesmith.toml", wide(&format!("{mark}[packs]\na = [\"a.rules\"]")));
        project.run("generate").exits(2).says("rulesmith.toml").says("is UTF-16");
    }
}

#[test]
fn format_1_opens_whole() {
    for name in ["age", "artefact"] {
        let path = fixture(&format!("frozen/format-1-{name}.json"));
        assert_eq!(Frozen::open(&path).unwrap().to_json() + "\n", std::fs::read_to_string(&path).unwrap());
    }
    let frozen = Frozen::open(fixture("frozen/format-1-age.json")).unwrap();
    let (completion, sample) = (frozen.completion(), frozen.completion().sample());
    assert_eq!((completion.status(), completion.findings()[0].symbol()), (Status::Degraded, Some("WeatherRain")));
    assert_eq!(
        sample.parts().find(|part| part.name() == "SunNormal").unwrap().value("period"),
        Some(Value::Number(0.5))
    );
    assert_eq!(serde_json::from_value::<Frozen>(json!(frozen)).unwrap(), frozen);
}

#[test]
fn a_damaged_file_is_refused_with_its_cause() {
    let whole = std::fs::read_to_string(fixture("frozen/format-1-artefact.json")).unwrap();
    for cut in (0..whole.len() - 2).step_by(7) {
        let error = Frozen::from_json(&whole[..cut]).unwrap_err();
        assert!(error.kind() == ErrorKind::Format && error.to_string().contains("cut short"), "{error}");
    }
    let degraded = std::fs::read_to_string(fixture("frozen/format-1-age.json")).unwrap();
    for (damaged, cause) in [
        (whole.replace(r#""format":1"#, r#""format":2"#), "has format 2"),
        (whole.replace(r#""format":1,"#, ""), "isn't a frozen result"),
        (whole.replace(r#""format":1"#, r#""format":"one""#), r#"its `format` is `"one"`"#),
        (degraded.replace(r#""degraded""#, r#""compiled""#), "has findings"),
        (degraded.replace(r#""name":"SunNormal""#, r#""name":"SunDark""#), "what stands for it is `SunDark`"),
        (degraded.replace(r#""written""#, r#""writen""#), "neither a part nor a finding"),
        (degraded.replace(r#""degraded""#, r#""random""#), "has written parts"),
        (whole.replacen(r#""to":1"#, r#""to":99"#, 1), "join 0"),
        (whole.replace(r#""status""#, r#""state""#), "missing field `status`"),
        ("[".repeat(100_000), "nests too deeply"),
        ("hello".to_owned(), "is not JSON"),
    ] {
        Project::new().with("age.json", damaged).run("show age.json").exits(1).says("age.json").says(cause);
    }
}

#[test]
fn deeply_nested_modifiers_survive_freezing() {
    let rules = "slot inner: one\nsymbols Box, Pea\nstart <thing>\n<thing> ::= inner:<thing> Box | Pea";
    let writing = ["Pea"].into_iter().chain(["Box"; 120]);
    let frozen = crate::support::generator(rules).complete(writing, &"1".into(), 0).unwrap().freeze();
    assert_eq!(frozen.completion().status(), Status::Compiled);
    assert_eq!(Frozen::from_json(&frozen.to_json()).unwrap(), frozen);
}
