//! A file's outline, and the search for a name across the workspace.

use crate::documents::Whole;
use crate::icons;
use crate::snapshot::Snapshot;
use crate::workspace::Workspace;
use lsp_types::WorkspaceSymbolParams;
use rulesmith_base::source::Span;
use rulesmith_base::wording::nfc;
use rulesmith_compiler::resolve::{Mention, Namespace};
use rulesmith_syntax::syntax::ast::{self, DeclarationKind as Kind};
use rustc_hash::FxHashSet;
use serde_json::{Value, json};

const MOST_FOUND: usize = 1_000;

struct Entry<'a> {
    mention: &'a Mention,
    /// The whole declaration, unless it declares several things alike.
    extent: Span,
    members: Vec<Entry<'a>>,
}

pub(crate) fn of_document(workspace: &Workspace, params: Whole, nests: bool) -> Option<Vec<Value>> {
    let (pack, file) = workspace.locate(&params.text_document.uri)?;
    let outline = outline(&pack, file);
    Some(match nests {
        true => outline.iter().map(|entry| entry.nested(&pack)).collect(),
        false => flattened(&outline).map(|(entry, parent)| entry.flat(&pack, parent)).collect(),
    })
}

/// The names that hold the query's letters in order, the shortest first.
pub(crate) fn matching(workspace: &Workspace, params: WorkspaceSymbolParams) -> Vec<Value> {
    let query = nfc(params.query.trim_matches(['<', '>', ' '])).to_lowercase();
    let matches = |entry: &Entry| {
        let name = entry.mention.meaning.name.to_lowercase();
        let mut letters = name.chars();
        query.chars().all(|wanted| letters.any(|letter| letter == wanted))
    };
    let open = workspace.packs.iter().flat_map(|pack| &pack.contents).filter(|content| content.is_open);
    let packs = workspace.all_packs(open.map(|content| &content.uri));
    let (mut seen, mut found) = (FxHashSet::default(), Vec::new());
    for pack in &packs {
        for (file, _) in (0..).zip(&pack.contents).filter(|&(_, content)| seen.insert(&content.identity)) {
            let outline = outline(pack, file);
            let wanted = flattened(&outline).filter(|(entry, _)| matches(entry));
            found.extend(wanted.map(|(entry, parent)| (entry.mention.meaning.name.len(), entry.flat(pack, parent))));
        }
    }
    found.sort_by_key(|&(length, _)| length);
    found.into_iter().take(MOST_FOUND).map(|(_, symbol)| symbol).collect()
}

fn outline(pack: &Snapshot, file: u32) -> Vec<Entry<'_>> {
    let declarations = &pack.mentions().trees[file as usize].declarations;
    let mut entries: Vec<Entry> = Vec::new();
    for mention in pack.mentions().within(Span { file, start: 0, end: u32::MAX }) {
        let later = declarations.partition_point(|declaration| declaration.span.end <= mention.span.start);
        let around = declarations.get(later).filter(|declaration| declaration.span.start <= mention.span.start);
        let heads_rule =
            around.is_some_and(|it| matches!(&it.kind, Kind::Rule(ast::Rule { name, .. }) | Kind::TableChange { table: name, .. } if name.span == mention.span));
        if !(mention.declares || heads_rule)
            || matches!(
                mention.namespace,
                Namespace::Binding | Namespace::Key | Namespace::Label | Namespace::Variable | Namespace::Measure
            )
        {
            continue;
        }
        let alone = Entry { mention, extent: mention.span, members: Vec::new() };
        match (entries.last_mut().filter(|parent| mention.span.end <= parent.extent.end), around) {
            (Some(parent), _) => parent.members.push(alone),
            (None, Some(around))
                if !matches!(around.kind, Kind::Names(..) | Kind::Slots { .. } | Kind::Budget { .. }) =>
            {
                entries.push(Entry { extent: around.span, ..alone });
            }
            (None, _) => entries.push(alone),
        }
    }
    entries
}

/// Each entry and each member, with its parent.
fn flattened<'e, 'a>(outline: &'e [Entry<'a>]) -> impl Iterator<Item = (&'e Entry<'a>, Option<&'e Entry<'a>>)> {
    outline.iter().flat_map(|entry| {
        std::iter::once((entry, None)).chain(entry.members.iter().map(move |member| (member, Some(entry))))
    })
}

impl Entry<'_> {
    fn name(&self) -> String {
        self.mention.namespace.written(&self.mention.meaning.name)
    }

    fn nested(&self, pack: &Snapshot) -> Value {
        json!({
            "name": self.name(),
            "detail": if self.mention.declares { self.mention.namespace.noun() } else { "change" },
            "kind": icons::symbol(self.mention.namespace),
            "range": pack.range(self.extent),
            "selectionRange": pack.range(self.mention.span),
            "children": self.members.iter().map(|member| member.nested(pack)).collect::<Value>(),
        })
    }

    fn flat(&self, pack: &Snapshot, parent: Option<&Entry>) -> Value {
        json!({
            "name": self.name(),
            "kind": icons::symbol(self.mention.namespace),
            "location": pack.location(self.mention.span),
            "containerName": parent.map(Entry::name).unwrap_or_default(),
        })
    }
}
