//! `rulesmith lsp`, through the protocol.

mod completion;
mod descriptions;
mod diagnostics;
mod edits;
mod navigation;
mod odds;
mod robustness;
mod tables;
mod wire;

use crate::support::Project;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use wire::Wire;

/// An editor on a temporary project. A place is named by the text around it, with `‸` for the cursor.
struct Editor {
    wire: Wire,
    project: Project,
    buffers: BTreeMap<String, String>,
    /// The latest diagnostics, by address.
    shown: BTreeMap<String, Vec<Value>>,
}

fn position(text: &str, offset: usize) -> Value {
    let lines = text[..offset].replace("\r\n", "\n").replace('\r', "\n");
    json!({ "line": lines.matches('\n').count(), "character": lines.rsplit('\n').next().unwrap().encode_utf16().count() })
}

fn bytes(text: &str, range: &Value) -> std::ops::Range<usize> {
    let offset =
        |end: &str| (0..=text.len()).rfind(|&at| text.is_char_boundary(at) && position(text, at) == range[end]);
    offset("start").unwrap()..offset("end").unwrap()
}

fn everything() -> Value {
    json!({ "start": { "line": 0, "character": 0 }, "end": { "line": u32::MAX, "character": 0 } })
}

fn each<'a>(list: &'a Value, key: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|item| item[key].as_str().unwrap()).collect()
}

impl Editor {
    /// Opens the first of the files.
    fn new(files: &[(&str, &str)]) -> Self {
        Editor::taking(&["markdown", "plaintext"], files)
    }

    fn taking(formats: &[&str], files: &[(&str, &str)]) -> Self {
        let project = files.iter().fold(Project::new(), |project, (path, text)| project.with(path, text));
        let mut editor = Editor { wire: Wire::start(), project, buffers: BTreeMap::new(), shown: BTreeMap::new() };
        let abilities = json!({
            "documentSymbol": { "hierarchicalDocumentSymbolSupport": true },
            "hover": { "contentFormat": formats },
            "completion": { "completionItem": { "documentationFormat": formats } },
        });
        editor.ask("initialize", json!({ "capabilities": { "textDocument": abilities } }));
        editor.wire.notify("initialized", json!({}));
        editor.set(files[0].0, files[0].1);
        editor
    }

    fn on(rules: &str) -> Self {
        Editor::new(&[("a.rules", rules)])
    }

    /// A name with a colon is an address already.
    fn uri(&self, file: &str) -> String {
        if file.contains(':') { file.to_owned() } else { wire::uri(&self.project.path(file)) }
    }

    fn file(&self, uri: &str) -> String {
        uri.strip_prefix(&self.uri("")).unwrap().to_owned()
    }

    fn text(&self, file: &str) -> String {
        self.buffers.get(file).cloned().unwrap_or_else(|| self.project.read(file))
    }

    /// Opens or changes a buffer, and saves nothing.
    fn set(&mut self, file: &str, text: &str) {
        let uri = self.uri(file);
        if self.buffers.insert(file.to_owned(), text.to_owned()).is_some() {
            let params = json!({ "textDocument": { "uri": uri, "version": 2 }, "contentChanges": [{ "text": text }] });
            self.wire.notify("textDocument/didChange", params);
        } else {
            let document = json!({ "uri": uri, "version": 1, "languageId": "rulesmith", "text": text });
            self.wire.notify("textDocument/didOpen", json!({ "textDocument": document }));
        }
    }

    fn receive(&mut self) -> Value {
        let message = self.wire.receive();
        if let (Some(uri), Some(list)) =
            (message["params"]["uri"].as_str(), message["params"]["diagnostics"].as_array())
        {
            self.shown.insert(uri.to_owned(), list.clone());
        }
        message
    }

    fn response(&mut self) -> Value {
        std::iter::repeat_with(|| self.receive()).find(|message| message.get("method").is_none()).unwrap()
    }

    fn attempt(&mut self, method: &str, params: Value) -> Value {
        self.wire.request(method, params);
        self.response()
    }

    #[track_caller]
    fn ask(&mut self, method: &str, params: Value) -> Value {
        let mut response = self.attempt(method, params.clone());
        assert_eq!((&response["id"], &response["error"]), (&json!(method), &Value::Null), "{params}");
        response["result"].take()
    }

    /// Parameters that serve any request about this place.
    #[track_caller]
    fn params(&self, file: &str, place: &str) -> Value {
        let text = self.text(file);
        let offset = text.find(&place.replace('‸', "")).expect(place) + place.find('‸').unwrap();
        self.params_at(file, &position(&text, offset))
    }

    fn params_at(&self, file: &str, at: &Value) -> Value {
        json!({
            "textDocument": { "uri": self.uri(file) },
            "position": at,
            "range": { "start": at, "end": at },
            "context": { "includeDeclaration": true, "diagnostics": [] },
            "newName": "renamed",
        })
    }

    #[track_caller]
    fn at(&mut self, feature: &str, file: &str, place: &str) -> Value {
        self.ask(&format!("textDocument/{feature}"), self.params(file, place))
    }

    /// The server publishes what it has before it answers a request.
    fn diagnostics(&mut self, file: &str) -> Vec<Value> {
        self.attempt("unknown", Value::Null);
        self.shown.get(&self.uri(file)).cloned().unwrap_or_default()
    }

    /// The text under each error.
    fn errors(&mut self, file: &str) -> Vec<String> {
        let (diagnostics, text) = (self.diagnostics(file), self.text(file));
        let errors = diagnostics.iter().filter(|diagnostic| diagnostic["severity"] == 1);
        errors.map(|error| text[bytes(&text, &error["range"])].to_owned()).collect()
    }

    /// Each as `file:line:text`.
    fn places(&self, locations: &Value) -> Vec<String> {
        let place = |location: &Value| {
            let (file, range) = (self.file(location["uri"].as_str().unwrap()), &location["range"]);
            let text = self.text(&file);
            format!("{file}:{}:{}", range["start"]["line"].as_u64().unwrap() + 1, &text[bytes(&text, range)])
        };
        locations.as_array().unwrap().iter().map(place).collect()
    }

    fn apply_to(&mut self, file: &str, edits: &Value) {
        let mut text = self.text(file);
        for edit in edits.as_array().unwrap().iter().rev() {
            text.replace_range(bytes(&text, &edit["range"]), edit["newText"].as_str().unwrap());
        }
        self.set(file, &text);
    }

    fn apply(&mut self, edit: &Value) {
        for (uri, edits) in edit["changes"].as_object().unwrap() {
            self.apply_to(&self.file(uri), edits);
        }
    }
}
