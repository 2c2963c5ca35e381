//! Each request, and how it fails.

use rulesmith_host::{Object, Reply, Scratch, call};
use serde_json::{Value, json};

const RULES: &str = r#"input level: whole 1..9
tags loud
culture hill { affinity loud 2 }
symbols Horn, Drum
<call> ::= (Horn @ 1, loud +1 | Drum) ("hail é" | "crown" @ 1e9 if level == 9)"#;

#[track_caller]
fn ask(objects: &[&Object], request: Value) -> Value {
    let Reply::Json(json) = call(objects, &request.to_string()).unwrap() else { panic!("no JSON for {request}") };
    serde_json::from_str(&json).unwrap()
}

#[track_caller]
fn open(objects: &[&Object], request: Value) -> Object {
    let Reply::Object(object) = call(objects, &request.to_string()).unwrap() else { panic!("no object for {request}") };
    object
}

#[track_caller]
fn failure(objects: &[&Object], request: impl ToString) -> Value {
    serde_json::from_str(&call(objects, &request.to_string()).err().expect("a failure").to_json()).unwrap()
}

fn pack(rules: &str) -> Object {
    open(&[], json!({ "request": "pack", "sources": { "a.rules": rules } }))
}

fn generator(pack: &Object, context: Value) -> Object {
    open(&[pack], json!({ "request": "generator", "context": context }))
}

fn text(generator: &Object) -> Value {
    ask(&[generator], json!({ "request": "text", "seed": "1" }))
}

#[test]
fn the_fast_paths_give_what_requests_give() {
    let (generator, scratch) = (generator(&pack(RULES), json!({ "culture": "hill" })), &mut Scratch::default());
    for (seed, index) in [("", 0), ("é 🎲", 3), ("é 🎲", u64::MAX), ("other", 3)] {
        let sample = ask(&[&generator], json!({ "request": "sample", "seed": seed, "index": index.to_string() }));
        assert_eq!(
            (&sample["seed"], &sample["index"], &sample["culture"]),
            (&json!(seed), &json!(index), &json!("hill"))
        );
        assert_eq!(generator.sample(seed, index, scratch).unwrap(), sample.to_string());
        assert_eq!(generator.text(seed, index, scratch).unwrap(), sample["text"]);
    }
    assert!(pack(RULES).text("1", 0, scratch).unwrap_err().to_string().contains("this is a pack"));
}

#[test]
fn a_compiled_pack_opens_unless_it_is_damaged() {
    let bytes = rulesmith_library::Pack::from_sources([("a.rules", RULES)]).unwrap().to_compiled();
    let (opened, context) = (Object::from_compiled(&bytes).unwrap(), json!({ "culture": "hill" }));
    assert_eq!(text(&generator(&opened, context.clone())), text(&generator(&pack(RULES), context)));
    let refusal = Object::from_compiled(&bytes[..bytes.len() - 1]).err().expect("a failure").to_json();
    assert!(refusal.contains(r#""kind":"format""#) && refusal.contains("cut short"), "{refusal}");
}

#[test]
fn a_mistake_has_its_place_labels_and_fix() {
    let error = failure(&[], json!({ "request": "pack", "sources": { "a.rules": "<é> ::= <bel>\n<bell> ::= ()" } }));
    let place = ["kind", "code", "file", "line", "column"].map(|member| error[member].clone());
    assert_eq!(json!(place), json!(["rules", "undefined-name", "a.rules", 1, 10]));
    let range = json!({ "start": { "line": 1, "column": 10 }, "end": { "line": 1, "column": 13 } });
    let report = &error["diagnostics"][0];
    assert_eq!((&report["range"], &report["labels"][0]["range"]), (&range, &range));
    assert_eq!(report["fix"], json!({ "file": "a.rules", "range": range, "replacement": "bell" }));
    let bytes = failure(&[], json!({ "request": "pack", "sources": { "a.rules": [255, 254, 60, 0] } }));
    assert!(bytes["message"].as_str().unwrap().contains("UTF-16"));
}

#[test]
fn a_malformed_request_is_a_usage_error_that_names_the_cause() {
    let pack = pack(RULES);
    let generator = generator(&pack, json!(null));
    for (objects, request, cause) in [
        (&[][..], "{".to_owned(), "isn't a JSON object"),
        (&[], "[".repeat(100_000), "isn't a JSON object"),
        (&[], "{}".to_owned(), "has no name"),
        (&[], json!({ "request": "pack" }).to_string(), "needs `sources`"),
        (&[], json!({ "request": "pack", "sources": { "a": 1 } }).to_string(), "neither text nor"),
        (&[&pack], json!({ "request": "sample" }).to_string(), "no request `sample` for a pack"),
        (&[&pack, &pack], json!({ "request": "outline" }).to_string(), "for a pack and a pack"),
        (&[&pack], json!({ "request": "generator", "context": { "cultur": "x" } }).to_string(), "`cultur`"),
        (&[&pack], json!({ "request": "generator", "context": { "set": { "level": [1] } } }).to_string(), "`set`"),
        (&[&pack], json!({ "request": "generator", "context": { "set": { "level": 10 } } }).to_string(), "can't be 10"),
        (&[&generator], json!({ "request": "sample" }).to_string(), "needs `seed`"),
        (&[&generator], json!({ "request": "sample", "seed": "1", "indx": 1 }).to_string(), "takes no `indx`"),
        (&[&generator], json!({ "request": "sample", "seed": "1", "index": -1 }).to_string(), "whole number"),
        (&[&generator], json!({ "request": "sample", "seed": "1", "index": 0.5 }).to_string(), "whole number"),
    ] {
        let error = failure(objects, &request);
        assert!(error["kind"] == "usage" && error["message"].as_str().unwrap().contains(cause), "{cause}: {error}");
    }
}

#[test]
fn the_outline_and_a_resolved_context_name_all_that_can_be_set() {
    let pack = pack(RULES);
    let outline = ask(&[&pack], json!({ "request": "outline" }));
    assert_eq!(outline["inputs"], json!([{ "name": "level", "type": "whole", "default": 1, "low": 1, "high": 9 }]));
    assert_eq!(outline["tags"], json!([{ "name": "loud", "low": 0, "high": 2 }]));
    assert_eq!((&outline["start"], &outline["symbols"][1]["name"]), (&json!("call"), &json!("Horn")));
    assert_eq!(outline["fingerprint"], ask(&[&pack], json!({ "request": "fingerprint" })));
    let resolved =
        ask(&[&pack], json!({ "request": "resolve", "context": { "culture": "hill", "set": { "level": "9" } } }));
    assert_eq!(resolved["set"], json!({ "level": 9, "loud": 2 }));
    assert_eq!(text(&generator(&pack, resolved)), "crown");
}

#[test]
fn a_frozen_completion_and_a_bundle_open_again() {
    let bundle = ask(&[&pack(RULES)], json!({ "request": "bundle" })).to_string();
    let generator = generator(&open(&[], json!({ "request": "pack", "bundle": bundle })), json!({}));
    let asked = |name| ask(&[&generator], json!({ "request": name, "writing": ["Drum"], "seed": "1", "index": 2 }));
    let (completion, frozen) = (asked("complete"), asked("freeze"));
    assert_eq!((&completion["status"], &frozen["parts"]), (&json!("compiled"), &completion["parts"]));
    assert_eq!(ask(&[], json!({ "request": "open-frozen", "frozen": frozen.to_string() })), frozen);
    assert_eq!(failure(&[], json!({ "request": "open-frozen", "frozen": "{" }))["kind"], "format");
}

#[test]
fn a_live_pack_keeps_its_last_good_rules() {
    let live = open(&[], json!({ "request": "live", "sources": { "a.rules": "<a> ::= <b>" } }));
    assert_eq!(failure(&[&live], json!({ "request": "generator" }))["code"], "undefined-name");
    let update = |rules: &str| {
        let reload = ask(&[&live], json!({ "request": "update", "sources": { "a.rules": rules } }));
        json!([reload["revision"], reload["changed"], reload["error"]["code"], text(&generator(&live, json!(null)))])
    };
    assert_eq!(update(r#"<a> ::= "one""#), json!([1, true, null, "one"]));
    assert_eq!(update(r#"<a> ::= "one""#), json!([1, false, null, "one"]));
    assert_eq!(update(r#"<a> ::= "two"#), json!([1, true, "syntax", "one"]));
    assert_eq!(update(r#"<a> ::= "<$slip>""#), json!([1, true, "undefined-name", "one"]));
    assert_eq!(update(r#"<a> ::= "two""#), json!([2, true, null, "two"]));
    assert_eq!(ask(&[&live], json!({ "request": "update", "bundle": "{" }))["error"]["kind"], "format");
}

#[test]
fn a_live_pack_with_no_context_may_await_text_from_outside() {
    let live = open(&[], json!({ "request": "live", "sources": { "a.rules": r#"<a> ::= "hi <$who>""# } }));
    assert_eq!(text(&generator(&live, json!({ "let": { "who": "Ada" } }))), "hi Ada");
    assert_eq!(failure(&[&live], json!({ "request": "generator" }))["code"], "undefined-name");
}

#[test]
#[cfg(all(feature = "analysis", feature = "drawing", feature = "pages"))]
fn odds_traces_drawings_and_pages_are_given() {
    let pack = pack(RULES);
    let generator = generator(&pack, json!({ "culture": "hill" }));
    assert_eq!(ask(&[&generator], json!({ "request": "odds" }))["expected"]["Horn"], 0.75);
    let trace = ask(&[&generator], json!({ "request": "trace", "seed": "1", "steps": 2 }));
    assert_eq!(trace["steps"].as_array().unwrap().len(), 2);
    let svg = ask(&[&generator], json!({ "request": "svg", "seed": "1", "writing": ["Drum"] }));
    assert!(svg.as_str().unwrap().contains("<svg") && svg.as_str().unwrap().contains("hail é"));
    let page = |format| call(&[&pack], &json!({ "request": "page", "symbol": "Horn", "format": format }).to_string());
    assert!(matches!(page("png"), Ok(Reply::Bytes(png)) if png.starts_with(b"\x89PNG")));
    assert!(matches!(page("rgba"), Ok(Reply::Bytes(rgba)) if rgba.len() == 128 * 128 * 4));
    let reports = ask(&[], json!({ "request": "check", "sources": { "a.rules": "<a> ::= <b>" } }));
    assert_eq!(reports[0]["code"], "undefined-name");
}

#[test]
fn typed_inputs_are_outlined_and_set() {
    let pack = pack(
        r#"input biome: swamp | crypt = crypt
        input cursed: false | true
        input player: text = "stranger"
        <a> ::= ("leech" if biome == "swamp" and cursed | "rat" if not cursed) (" for 007" if player == "007")"#,
    );
    let inputs = json!([
        { "name": "biome", "type": "label", "default": "crypt", "labels": ["swamp", "crypt"] },
        { "name": "cursed", "type": "truth", "default": false },
        { "name": "player", "type": "text", "default": "stranger" },
    ]);
    assert_eq!(ask(&[&pack], json!({ "request": "outline" }))["inputs"], inputs);
    let set = json!({ "biome": "swamp", "cursed": true, "player": "007" });
    assert_eq!(ask(&[&pack], json!({ "request": "resolve", "context": { "set": set } }))["set"], set);
    assert_eq!(text(&generator(&pack, json!({ "set": set }))), "leech for 007");
    let wrong = failure(&[&pack], json!({ "request": "generator", "context": { "set": { "biome": "swmap" } } }));
    assert!(wrong["help"].as_str().unwrap().contains("`swamp`"), "{wrong}");
}

#[test]
fn a_run_goes_on_from_its_saved_state_with_any_generator() {
    let bosses = || generator(&pack("once <boss> within run\n<boss> ::= \"Hydra\" | \"Lich\""), json!({}));
    let run = open(&[], json!({ "request": "run", "seed": "é", "index": 4 }));
    let first = ask(&[&bosses(), &run], json!({ "request": "next" }));
    let state = ask(&[&run], json!({ "request": "save" })).to_string();
    let run = open(&[], json!({ "request": "open-run", "state": state }));
    assert_ne!(ask(&[&bosses(), &run], json!({ "request": "next" }))["text"], first["text"]);
    failure(&[&bosses(), &run], json!({ "request": "next" }));
    assert_eq!(ask(&[&run], json!({ "request": "position" })), json!({ "seed": "é", "index": 6 }));
    assert_eq!(failure(&[], json!({ "request": "open-run", "state": &state[..9] }))["kind"], "format");
}

#[test]
fn descriptions_come_in_the_contexts_language_and_leave_a_failed_step_untaken() {
    let sources = json!({
        "a.rules": "symbols Goat\n<a> ::= Goat\ndescribe <label>\n<label> ::= \"goat\"",
        "fr.rules": "language fr\n<label> ::= \"goat\" => \"chèvre\"",
    });
    let pack = open(&[], json!({ "request": "pack", "sources": sources }));
    let outline = ask(&[&pack], json!({ "request": "outline" }));
    assert_eq!((&outline["descriptions"], &outline["languages"]), (&json!(["label"]), &json!(["en", "fr"])));
    let (french, texts) = (generator(&pack, json!({ "language": "fr-CA" })), json!({ "label": "chèvre" }));
    assert_eq!(ask(&[&french], json!({ "request": "describe", "name": "label", "seed": "1" })), "chèvre");
    assert_eq!(ask(&[&french], json!({ "request": "sample", "seed": "1", "describe": ["label"] }))["texts"], texts);
    let completion = json!({ "request": "complete", "writing": ["Goat"], "seed": "1", "describe": ["label"] });
    assert_eq!(ask(&[&french], completion)["texts"], texts);

    let run = open(&[], json!({ "request": "run", "seed": "1" }));
    assert_eq!(failure(&[&french, &run], json!({ "request": "next", "describe": ["lable"] }))["kind"], "usage");
    let asked = |name| ask(&[&french, &run], json!({ "request": name, "describe": ["label"] }));
    let (foreseen, taken) = (asked("sample"), asked("next"));
    assert_eq!((&taken, &taken["index"], &taken["texts"]), (&foreseen, &json!(0), &texts));
}

#[test]
fn a_context_gives_no_name_twice() {
    let request = r#"{"request": "generator", "context": {"set": {"level": 1, "level": 2}}}"#;
    assert!(failure(&[&pack(RULES)], request).to_string().contains("`level` is given twice"));
}
