//! The language server. It compiles with the one compiler, with unsaved buffers laid over the disk.

mod documents;
mod features;
mod icons;
mod markup;
mod packs;
mod positions;
mod server;
mod snapshot;
mod transport;
mod uri;
mod workspace;

use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_compiler::Compilation;
use server::Server;
use std::io::{self, BufReader, Read, Write};
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

/// After this long without a message, the server looks at the disk and starts the slow checks.
const PAUSE: Duration = Duration::from_millis(500);

enum Event {
    Message(serde_json::Result<serde_json::Value>),
    /// All that `check` reports, with the lints that draw samples.
    Checked(Arc<Compilation>, Vec<Diagnostic>),
    Closed,
}

/// Serves one editor until it leaves. False if it said `exit` without `shutdown`.
pub fn serve(input: impl Read + Send + 'static, output: impl Write) -> io::Result<bool> {
    let (sender, events) = mpsc::channel();
    listen(input, sender.clone());
    let mut server = Server::new(output);
    let mut checker: Option<thread::JoinHandle<()>> = None;
    loop {
        // Edits that have queued up are all applied before any is compiled.
        let event = match events.try_recv() {
            Ok(event) => Some(event),
            Err(_) => {
                server.publish()?;
                events.recv_timeout(PAUSE).ok()
            }
        };
        match event {
            Some(Event::Message(message)) => {
                if let Some(was_orderly) = server.receive(message)? {
                    return Ok(was_orderly);
                }
            }
            Some(Event::Checked(compilation, diagnostics)) => server.workspace.checked(&compilation, diagnostics),
            Some(Event::Closed) => return server.publish().map(|()| true),
            None => {
                server.workspace.is_stale = true;
                server.publish()?;
                if checker.as_ref().is_none_or(thread::JoinHandle::is_finished) {
                    checker = server.workspace.next_to_check().map(|compilation| check(compilation, sender.clone()));
                }
            }
        }
    }
}

fn listen(input: impl Read + Send + 'static, events: Sender<Event>) {
    thread::spawn(move || {
        let mut input = BufReader::new(input);
        while let Some(message) = transport::read(&mut input) {
            _ = events.send(Event::Message(message));
        }
        _ = events.send(Event::Closed);
    });
}

fn check(compilation: Arc<Compilation>, events: Sender<Event>) -> thread::JoinHandle<()> {
    thread::spawn(move || {
        if !compilation.has_errors() {
            let reports = compilation.check();
            _ = events.send(Event::Checked(compilation, reports));
        }
    })
}
