//! The protocol's life cycle, and which feature answers which message.

use super::documents::Whole;
use super::features::diagnostics::Published;
use super::features::{completion, fixes, formatting, hints, hover, navigation, rename, symbols};
use super::workspace::Workspace;
use super::{markup, transport, uri};
use lsp_types::Uri;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json};
use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Why a request has no answer, by the protocol's numbers.
#[derive(Clone, Copy)]
enum Fault {
    NotJson = -32700,
    InvalidRequest = -32600,
    UnknownMethod = -32601,
    InvalidParams = -32602,
    Internal = -32603,
    NotInitialized = -32002,
    Refused = -32803,
}

type Answer = Result<Value, (Fault, String)>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Starting,
    Running,
    ShutDown,
}

pub(super) struct Server<W> {
    pub workspace: Workspace,
    output: W,
    stage: Stage,
    /// What the editor said that it can do.
    abilities: Value,
    published: Published,
    requests_sent: u64,
}

impl<W: Write> Server<W> {
    pub fn new(output: W) -> Self {
        let (workspace, published) = Default::default();
        Server { workspace, output, stage: Stage::Starting, abilities: Value::Null, published, requests_sent: 0 }
    }

    /// After `exit`, tells whether a `shutdown` came first.
    pub fn receive(&mut self, message: serde_json::Result<Value>) -> io::Result<Option<bool>> {
        let (id, answer) = match message {
            Err(cause) => (Value::Null, Err((Fault::NotJson, format!("the message isn't JSON: {cause}")))),
            Ok(mut message) => {
                let params = message.get_mut("params").map(Value::take).unwrap_or_default();
                match (message["method"].as_str(), message.get("id")) {
                    (Some("exit"), _) => return Ok(Some(self.stage == Stage::ShutDown)),
                    (Some(method), Some(id)) => {
                        // Edits made from a closed file's old text would damage it.
                        self.workspace.is_stale |= matches!(method, "textDocument/rename" | "textDocument/codeAction");
                        self.publish()?;
                        let answer = surviving(|| self.request(method, params));
                        (id.clone(), answer.unwrap_or_else(|| Err((Fault::Internal, "a fault in rulesmith".into()))))
                    }
                    (Some(method), None) => {
                        self.notification(method, params);
                        return Ok(None);
                    }
                    _ if message.get("result").or(message.get("error")).is_some() => return Ok(None),
                    _ => (message["id"].clone(), Err((Fault::InvalidRequest, "the message has no method".into()))),
                }
            }
        };
        let mut response = json!({ "id": id });
        match answer {
            Ok(result) => response["result"] = result,
            Err((fault, message)) => response["error"] = json!({ "code": fault as i32, "message": message }),
        }
        transport::write(&mut self.output, response).map(|()| None)
    }

    /// Brings the packs up to date, and sends the diagnostics that have changed.
    pub fn publish(&mut self) -> io::Result<()> {
        if self.stage != Stage::Running {
            return Ok(());
        }
        let has_changed = surviving(|| self.workspace.refresh()).unwrap_or_else(|| {
            // Edits made from the old text would damage the new.
            self.workspace.packs.clear();
            false
        });
        if std::mem::take(&mut self.workspace.has_news) {
            for params in surviving(|| self.published.update(&self.workspace)).unwrap_or_default() {
                let message = json!({ "method": "textDocument/publishDiagnostics", "params": params });
                transport::write(&mut self.output, message)?;
            }
        }
        // An edit in one file changes the chances in others.
        if has_changed && self.abilities["workspace"]["inlayHint"]["refreshSupport"] == true {
            self.requests_sent += 1;
            let message = json!({ "id": self.requests_sent, "method": "workspace/inlayHint/refresh" });
            transport::write(&mut self.output, message)?;
        }
        Ok(())
    }

    fn notification(&mut self, method: &str, params: Value) {
        let documents = &mut self.workspace.documents;
        let outcome = match method {
            "textDocument/didOpen" | "textDocument/didChange" => from_value(params).map(|edit| documents.edit(edit)),
            "textDocument/didClose" => from_value(params).map(|it: Whole| documents.close(&it.text_document.uri)),
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => Ok(()),
            _ => return,
        };
        match outcome {
            Ok(()) => (self.workspace.is_stale, self.workspace.has_news) = (true, true),
            Err(cause) => _ = writeln!(io::stderr(), "ignored a malformed `{method}`: {cause}"),
        }
    }

    fn request(&mut self, method: &str, params: Value) -> Answer {
        let (workspace, abilities) = (&self.workspace, &self.abilities["textDocument"]);
        match (self.stage, method) {
            (Stage::Starting, "initialize") => Ok(self.initialize(&params)),
            (Stage::Starting, _) => Err((Fault::NotInitialized, "`initialize` must come first".into())),
            (Stage::ShutDown, _) | (_, "initialize") => {
                Err((Fault::InvalidRequest, format!("too late for `{method}`")))
            }
            (_, "shutdown") => {
                self.stage = Stage::ShutDown;
                Ok(Value::Null)
            }
            (_, "textDocument/codeAction") => answer(params, |it| Ok(fixes::actions(workspace, it))),
            (_, "textDocument/completion") => {
                let markup = markup::preferred(&abilities["completion"]["completionItem"]["documentationFormat"]);
                answer(params, |it| Ok(completion::complete(workspace, it, markup)))
            }
            (_, "textDocument/definition") => answer(params, |it| Ok(navigation::definition(workspace, it))),
            (_, "textDocument/documentHighlight") => answer(params, |it| Ok(navigation::highlights(workspace, it))),
            (_, "textDocument/documentSymbol") => {
                let nests = abilities["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true;
                answer(params, |it| Ok(symbols::of_document(workspace, it, nests)))
            }
            (_, "textDocument/formatting") => answer(params, |it| Ok(formatting::edits(workspace, it))),
            (_, "textDocument/hover") => {
                let markup = markup::preferred(&abilities["hover"]["contentFormat"]);
                answer(params, |it| Ok(hover::hover(workspace, it, markup)))
            }
            (_, "textDocument/inlayHint") => answer(params, |it| Ok(hints::chances(workspace, it))),
            (_, "textDocument/prepareRename") => answer(params, |it| rename::prepare(workspace, it)),
            (_, "textDocument/references") => answer(params, |it| Ok(navigation::references(workspace, it))),
            (_, "textDocument/rename") => answer(params, |it| rename::rename(workspace, it)),
            (_, "workspace/symbol") => answer(params, |it| Ok(symbols::matching(workspace, it))),
            _ => Err((Fault::UnknownMethod, format!("there is no method `{method}`"))),
        }
    }

    fn initialize(&mut self, params: &Value) -> Value {
        let folders = params["workspaceFolders"].as_array().into_iter().flatten().map(|folder| &folder["uri"]);
        let roots = folders.chain([&params["rootUri"]]).filter_map(|root| uri::to_path(&Uri::from(root.as_str()?)));
        self.workspace.roots = roots.collect();
        self.abilities = params["capabilities"].clone();
        self.stage = Stage::Running;
        json!({
            "serverInfo": { "name": "rulesmith", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                "positionEncoding": "utf-16",
                "textDocumentSync": { "openClose": true, "change": lsp_types::TextDocumentSyncKind::Incremental, "save": true },
                "codeActionProvider": { "codeActionKinds": [fixes::KIND] },
                "completionProvider": { "triggerCharacters": ["<", ".", "$", "@", "\""] },
                "definitionProvider": true,
                "documentFormattingProvider": true,
                "documentHighlightProvider": true,
                "documentSymbolProvider": true,
                "hoverProvider": true,
                "inlayHintProvider": true,
                "referencesProvider": true,
                "renameProvider": { "prepareProvider": true },
                "workspaceSymbolProvider": true,
            },
        })
    }
}

/// A feature's `Err` is its reason for refusing, which the editor shows.
fn answer<P: DeserializeOwned, R: Serialize>(params: Value, feature: impl FnOnce(P) -> Result<R, String>) -> Answer {
    let params = from_value(params).map_err(|cause| (Fault::InvalidParams, cause.to_string()))?;
    feature(params).map(|result| json!(result)).map_err(|reason| (Fault::Refused, reason))
}

/// A bug costs one answer rather than the session. The panic's message goes to the editor's log.
fn surviving<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}
