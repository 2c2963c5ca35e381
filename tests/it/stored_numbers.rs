//! Stored JSON that has been through a reader which, like Godot's, knows only numbers with a point.

use crate::support::Project;
use rulesmith::{Bundle, ErrorKind, Frozen, Run};
use serde_json::Value;

fn with_points(value: &Value) -> Value {
    match value {
        Value::Number(number) => number.as_f64().into(),
        Value::Array(items) => items.iter().map(with_points).collect(),
        Value::Object(members) => members.iter().map(|(key, value)| (key.clone(), with_points(value))).collect(),
        other => other.clone(),
    }
}

fn rewritten(json: &str) -> String {
    let text = with_points(&serde_json::from_str(json).unwrap()).to_string();
    assert!(text.contains(r#""format":1.0"#));
    text
}

#[test]
fn every_stored_format_opens_whole() {
    let project = Project::new();
    project.run("generate --pack loot --seed 1 -n 30 --state run.json").exits(0);
    let run = project.read("run.json");
    assert_eq!(Run::from_json(&rewritten(&run)).unwrap().to_json() + "\n", run);

    let bundle = project.run("bundle --pack loot").stdout;
    assert_eq!(Bundle::from_json(&rewritten(&bundle)).unwrap().to_json().unwrap() + "\n", bundle);
    project.write("bundle.json", rewritten(&bundle));
    project.run("generate bundle.json").exits(0);

    for (pack, writing) in [("ages", "ModHalf,SunNormal,Nonsense,ModRed"), ("artefacts", "blade")] {
        project.run(&format!("complete --pack {pack} --seed 1 --from 3 --write {writing} --freeze {pack}.json"));
        let frozen = project.read(&format!("{pack}.json"));
        assert_eq!(Frozen::from_json(&rewritten(&frozen)).unwrap().to_json() + "\n", frozen);
        assert_eq!(serde_json::from_str::<Frozen>(&rewritten(&frozen)).unwrap().to_json() + "\n", frozen);
    }
}

#[test]
fn an_index_that_is_not_whole_or_may_have_been_rounded_is_refused() {
    let state =
        |index| Run::from_json(&format!(r#"{{"format":1,"seed":"","index":{index},"inputs":{{}},"spent":{{}}}}"#));
    for index in ["1.5", "-1.0", "9007199254740993.0"] {
        assert_eq!(state(index).unwrap_err().kind(), ErrorKind::Format, "{index}");
    }
    assert_eq!([state("1e3"), state("18446744073709551615")].map(|run| run.unwrap().index()), [1000, u64::MAX]);
}
