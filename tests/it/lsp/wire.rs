//! A running language server and the messages to and from it. The benchmarks use this too.

use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

pub struct Wire {
    pub server: Child,
    messages: Receiver<Value>,
}

pub fn uri(path: &Path) -> String {
    let path = path.to_str().unwrap().replace('\\', "/");
    let escaped = |byte: u8| match byte.is_ascii_alphanumeric() || b"/:-._~".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    format!("file:///{}", path.trim_start_matches('/').bytes().map(escaped).collect::<String>())
}

impl Wire {
    pub fn start() -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rulesmith"));
        let mut server = command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, messages) = mpsc::channel();
        std::thread::spawn(move || {
            let mut header = String::new();
            while output.read_line(&mut header).unwrap() > 0 {
                if let Some(length) = header.strip_suffix("\r\n\r\n") {
                    let mut body = vec![0; length.strip_prefix("Content-Length: ").unwrap().parse().unwrap()];
                    output.read_exact(&mut body).unwrap();
                    _ = sender.send(serde_json::from_slice(&body).unwrap());
                    header.clear();
                }
            }
        });
        Wire { server, messages }
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, body: impl AsRef<[u8]>) {
        self.write(&[format!("Content-Length: {}\r\n\r\n", body.as_ref().len()).as_bytes(), body.as_ref()].concat());
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string());
    }

    pub fn request(&mut self, method: &str, params: Value) {
        self.send(json!({ "jsonrpc": "2.0", "id": method, "method": method, "params": params }).to_string());
    }

    #[track_caller]
    pub fn receive(&mut self) -> Value {
        self.messages.recv_timeout(Duration::from_secs(300)).expect("the server is silent or gone")
    }
}

impl Drop for Wire {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}
