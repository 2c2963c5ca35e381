//! The life cycle, and input that must not end it.

use super::wire::Wire;
use super::{Editor, each, everything, position};
use crate::support::fixture;
use serde_json::{Value, json};

const FEATURES: [&str; 11] = [
    "codeAction",
    "completion",
    "definition",
    "documentHighlight",
    "documentSymbol",
    "formatting",
    "hover",
    "inlayHint",
    "prepareRename",
    "references",
    "rename",
];

/// Only a rename may be refused.
#[track_caller]
fn ask_everything(editor: &mut Editor, params: &Value) {
    for feature in FEATURES {
        let error = editor.attempt(&format!("textDocument/{feature}"), params.clone())["error"].take();
        assert!(error.is_null() || error["code"] == -32803, "{feature} {params} {error} {:?}", editor.buffers);
    }
}

#[test]
fn the_life_cycle_is_kept() {
    let mut wire = Wire::start();
    let mut code = |method| {
        wire.request(method, json!({}));
        wire.receive()["error"]["code"].as_i64()
    };
    let codes = ["shutdown", "initialize", "initialize", "nonsense", "shutdown", "workspace/symbol"].map(&mut code);
    assert_eq!(codes, [Some(-32002), None, Some(-32600), Some(-32601), None, Some(-32600)]);
    wire.notify("exit", Value::Null);
    assert_eq!(wire.server.wait().unwrap().code(), Some(0));

    let mut abrupt = Wire::start();
    abrupt.notify("exit", Value::Null);
    assert_eq!(abrupt.server.wait().unwrap().code(), Some(1));

    let mut cut_off = Wire::start();
    cut_off.write(b"Content-Length: 99999999999999999\r\n\r\n{");
    assert_eq!(cut_off.server.wait().unwrap().code(), Some(0));
}

#[test]
fn a_malformed_message_costs_only_itself() {
    let mut editor = Editor::on("<a> ::= <b>");
    let deep = "[".repeat(100_000);
    let bodies: [(&[u8], i32); 7] = [
        (b"{ nope", -32700),
        (b"\xff\\u\xfe\\", -32700),
        (b"", -32700),
        (deep.as_bytes(), -32700),
        (b"[1]", -32600),
        (br#"{"id":1,"method":7}"#, -32600),
        (br#"{"id":1e30,"method":"textDocument/hover","params":{"position":{"line":-1}}}"#, -32602),
    ];
    for (body, code) in bodies {
        editor.wire.send(body);
        assert_eq!(editor.response()["error"]["code"], code);
    }
    editor.wire.write(b"noise\r\n\r\nContent-Length: many\r\n\r\n{}");
    editor.wire.write(b"content-length: 2\nContent-Type: any\n\n{}and more");
    assert_eq!(editor.response()["error"]["code"], -32600);
    editor.wire.send(r#"{"id":9,"result":null}"#);
    editor
        .wire
        .notify("textDocument/didChange", json!({ "textDocument": { "uri": editor.uri("never-opened.rules") } }));
    assert_eq!(editor.errors("a.rules"), ["b"]);
}

#[test]
fn half_a_character_keeps_its_place() {
    let mut editor = Editor::on("");
    let document = r#"{"uri":"untitled:1","text":"<a> ::= \"\ud83d \ud83d\udc09\" <b>"}"#;
    editor.wire.send(format!(r#"{{"method":"textDocument/didOpen","params":{{"textDocument":{document}}}}}"#));
    assert_eq!(editor.diagnostics("untitled:1")[0]["range"]["start"]["character"], 16);
}

#[test]
fn any_address_is_served() {
    let mut editor = Editor::on("");
    let odd = ["gone/%ff%00%.rules", "gone/../a b#?.txt", "gone/"].map(|path| format!("{}{path}", editor.uri("")));
    for uri in odd.iter().map(String::as_str).chain(["untitled:Untitled-1", "file:", "file:relative", "é:", "file:///"])
    {
        let params = editor.params_at(uri, &position("", 0));
        ask_everything(&mut editor, &params);
        editor.set(uri, "<a> ::= <nowhere>");
        assert_eq!(editor.errors(uri), ["nowhere"], "{uri}");
        ask_everything(&mut editor, &params);
    }
}

#[test]
fn a_position_out_of_bounds_is_moved_back() {
    let mut editor = Editor::on("<a> ::= \"🐉\" Sun\r\nsymbol Sun");
    for (line, character) in [(0, 10), (0, 999), (1, u32::MAX), (2, 0), (u32::MAX, u32::MAX)] {
        let params = editor.params_at("a.rules", &json!({ "line": line, "character": character }));
        ask_everything(&mut editor, &params);
        assert_eq!(editor.ask("textDocument/definition", params).is_null(), character == 10);
    }
}

#[test]
fn every_feature_answers_at_each_stage_of_typing() {
    let mut editor = Editor::on("");
    for file in ["cultures", "facts", "parts", "text"] {
        let rules = std::fs::read_to_string(fixture(&format!("layout/{file}.rules"))).unwrap();
        for (at, _) in rules.char_indices().filter(|(_, c)| c.is_ascii_punctuation()).step_by(3) {
            let rest = rules[at..].split_once('\n').unwrap().1;
            editor.set("a.rules", &format!("{}\n{rest}", &rules[..=at]));
            let params = editor.params_at("a.rules", &position(&rules, at + 1));
            ask_everything(&mut editor, &params);
        }
    }
}

#[test]
fn the_deepest_nesting_is_served_and_checked() {
    let nested = |inner: &str| format!("{}{inner}{}", "(".repeat(127), ")".repeat(127));
    let condition = nested("any(p in parts: p.size > 0.01)");
    let mut editor =
        Editor::on(&format!("<a> ::= {}\nform <f> {{ size: 0..1 }}\nreject \"big\" when {condition}", nested("<f>")));
    // Only the lints that draw samples have something to say.
    while editor.receive()["params"]["diagnostics"] == json!([]) {}
    let params = editor.params("a.rules", "p.si‸ze");
    ask_everything(&mut editor, &params);
    assert!(
        editor.ask("textDocument/hover", params)["contents"]["value"].as_str().unwrap().starts_with("value `size`")
    );
}

#[test]
fn a_chain_of_twenty_thousand_rules_is_served() {
    let chain: String = (0..20_000).map(|link| format!("<r{link}> ::= <r{}> | \"x\" @ 3\n", link + 1)).collect();
    let mut editor = Editor::on(&format!("{chain}<r20000> ::= \"end\""));
    assert!(editor.diagnostics("a.rules").iter().all(|diagnostic| diagnostic["severity"] != 1));
    let mut params = editor.params("a.rules", "<r19999‸> |");
    params["range"] = everything();
    assert_eq!(editor.ask("textDocument/definition", params.clone())[0]["range"]["start"]["line"], 19_999);
    assert_eq!(editor.ask("textDocument/inlayHint", params.clone()).as_array().unwrap().len(), 40_000);
    assert_eq!(each(&editor.ask("textDocument/completion", params.clone())["items"], "label"), ["r19999"]);
    ask_everything(&mut editor, &params);
}

#[test]
fn the_option_that_many_clients_pass_is_taken() {
    assert_eq!(crate::support::Project::new().run("lsp --stdio").stderr, "");
}
