//! Diagnostics for every file of every pack that has an open buffer.

use crate::snapshot::Snapshot;
use crate::uri;
use crate::workspace::Workspace;
use lsp_types::{DiagnosticSeverity, Range, Uri};
use rulesmith_base::diagnostic::{Diagnostic, Label};
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// No one reads more in one file, and editors slow down. Errors come before warnings.
const MOST_SHOWN: usize = 500;

/// What the editor is showing, by normalised address. It takes all spellings of one for the same
/// file, so an empty list under the old would erase those under the new.
#[derive(Default)]
pub(crate) struct Published(BTreeMap<String, Shown>);

#[derive(PartialEq)]
struct Shown {
    uri: Uri,
    /// That of the buffer, if one is open.
    stamp: Option<u64>,
    diagnostics: Vec<Value>,
}

impl Published {
    /// The notifications that bring the editor up to date. An edited buffer always gets one.
    pub(crate) fn update(&mut self, workspace: &Workspace) -> Vec<Value> {
        let empty = |uri: &Uri| {
            let buffer = workspace.documents.get(uri);
            let uri = buffer.map_or(uri, |buffer| &buffer.uri).clone();
            Shown { uri, stamp: buffer.map(|buffer| buffer.stamp), diagnostics: Vec::new() }
        };
        let mut current: BTreeMap<String, Shown> =
            self.0.iter().map(|(address, shown)| (address.clone(), empty(&shown.uri))).collect();
        for pack in &workspace.packs {
            for (content, mut found) in pack.contents.iter().zip(by_file(pack)) {
                // A file that several packs share shows each of its mistakes once.
                let shown = current.entry(uri::normalised(&content.uri)).or_insert_with(|| empty(&content.uri));
                found.retain(|diagnostic| !shown.diagnostics.contains(diagnostic));
                shown.diagnostics.append(&mut found);
            }
        }
        let mut notifications = Vec::new();
        for (address, shown) in current {
            let is_blank = shown.stamp.is_none() && shown.diagnostics.is_empty();
            if self.0.remove(&address).map_or(!is_blank, |before| before != shown) {
                let mut params = json!({ "uri": shown.uri, "diagnostics": shown.diagnostics });
                if let Some(version) = workspace.documents.get(&shown.uri).and_then(|buffer| buffer.version) {
                    params["version"] = version.into();
                }
                notifications.push(params);
            }
            self.0.extend((!is_blank).then_some((address, shown)));
        }
        // One file may also have two paths, and then the old is cleared first.
        notifications.sort_by_key(|params| params["diagnostics"] != json!([]));
        notifications
    }
}

/// What has no place of its own goes at the top of each open file.
fn by_file(pack: &Snapshot) -> Vec<Vec<Value>> {
    let mut files = vec![Vec::new(); pack.contents.len()];
    let mut placeless: Vec<Value> =
        pack.troubles.iter().map(|trouble| plain(Range::default(), true, trouble)).collect();
    let (errors, warnings): (Vec<_>, Vec<_>) = pack.diagnostics().iter().partition(|it| it.is_error());
    for diagnostic in errors.into_iter().chain(warnings) {
        let shown = diagnostic.span().map_or(&mut placeless, |span| &mut files[span.file as usize]);
        if shown.len() < MOST_SHOWN {
            shown.push(converted(pack, diagnostic));
        }
    }
    for (shown, _) in files.iter_mut().zip(&pack.contents).filter(|(_, content)| content.is_open) {
        shown.extend_from_slice(&placeless);
    }
    files
}

fn plain(range: Range, is_error: bool, message: &str) -> Value {
    let severity = if is_error { DiagnosticSeverity::Error } else { DiagnosticSeverity::Warning };
    json!({ "range": range, "severity": severity, "source": "rulesmith", "message": message })
}

pub(super) fn converted(pack: &Snapshot, diagnostic: &Diagnostic) -> Value {
    let range = diagnostic.span().map(|span| pack.range(span)).unwrap_or_default();
    let lines: Vec<&str> = [diagnostic.message()].into_iter().chain(diagnostic.help()).collect();
    let related = |label: &Label| json!({ "location": pack.location(label.span), "message": label.text });
    let mut converted = plain(range, diagnostic.is_error(), &lines.join("\n"));
    converted["code"] = diagnostic.code().into();
    converted["relatedInformation"] = diagnostic.labels().iter().skip(1).map(related).collect();
    converted
}
