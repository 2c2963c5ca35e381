//! From a keystroke to its diagnostics, through the real server, in the largest file of each shipped pack.

#[path = "../../tests/it/lsp/wire.rs"]
mod wire;

use crate::measure::{Target, in_repo, median, report, seconds};
use serde_json::json;
use std::path::PathBuf;
use wire::Wire;

const KEYSTROKES: usize = 101;

pub fn run() {
    let manifest: toml::Table = std::fs::read_to_string(in_repo("rulesmith.toml")).unwrap().parse().unwrap();
    for (name, paths) in manifest["packs"].as_table().unwrap() {
        let entries = paths.as_array().unwrap().iter().map(|path| in_repo(path.as_str().unwrap()));
        let files = entries.flat_map(walkdir::WalkDir::new).map(|entry| entry.unwrap().into_path());
        let rules = files.filter(|file| file.extension().is_some_and(|extension| extension == "rules"));
        let largest = rules.max_by_key(|file| file.metadata().unwrap().len()).unwrap();
        report(&format!("{name}: median"), 1000.0 * median(typing(largest)), "ms", Target::AtMost(30.0));
    }
}

/// Types a comment, since a pack that stays valid costs the most: only then are its warnings worked out.
fn typing(file: PathBuf) -> Vec<f64> {
    let (uri, text) = (wire::uri(&file), std::fs::read_to_string(&file).unwrap());
    let mut wire = Wire::start();
    wire.request("initialize", json!({ "capabilities": {} }));
    wire.notify(
        "textDocument/didOpen",
        json!({ "textDocument": { "uri": uri, "version": 0, "text": format!("#\n{text}") } }),
    );
    let wait = |wire: &mut Wire, version: usize| while wire.receive()["params"]["version"] != version {};
    wait(&mut wire, 0);
    let at = json!({ "line": 0, "character": 1 });
    let keystroke = |version| {
        let change = json!({ "range": { "start": at, "end": at }, "text": "x" });
        let params = json!({ "textDocument": { "uri": uri, "version": version }, "contentChanges": [change] });
        seconds(|| {
            wire.notify("textDocument/didChange", params);
            wait(&mut wire, version);
        })
    };
    (1..=KEYSTROKES).map(keystroke).collect()
}
