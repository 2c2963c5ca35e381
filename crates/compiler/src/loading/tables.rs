//! Finds and checks the files that `table` declarations name.

use super::names::{self, is_rules_name};
use rulesmith_base::diagnostic::{Diagnostic, Subcode};
use rulesmith_base::source::{Refusal, Source, Sources, Span};
use rulesmith_base::stack;
use rulesmith_base::wording::{excerpt, nearest};
use rulesmith_syntax::syntax;
use rulesmith_syntax::syntax::ast::{DeclarationKind, TableChange};

/// The paths in a file's declarations of tables, as they are written.
pub fn paths_in(rules: &Source) -> Vec<String> {
    if !may_name_a_file(&rules.text) {
        return Vec::new();
    }
    let (tree, _) = stack::with_large_stack(|| syntax::parse(0, &rules.text));
    let paths = tree.declarations.iter().flat_map(|declaration| match &declaration.kind {
        DeclarationKind::Table(table) => std::slice::from_ref(&table.path),
        DeclarationKind::TableChange { change: TableChange::Add(paths), .. } => paths,
        _ => &[],
    });
    paths.map(|path| path.text.clone()).collect()
}

/// Spares most files from being parsed twice: `table` must come just before `from`, `|=` or a comment.
fn may_name_a_file(text: &str) -> bool {
    let is_sign = |word: &str| word.starts_with("from") || word.contains("|=") || word.contains('#');
    text.split("table").skip(1).any(|rest| {
        // `table` may also be part of a later name, which cuts this piece short. Then assume that it may.
        let mut words = rest.split_whitespace();
        rest.starts_with(|c: char| c.is_whitespace() || c == '#')
            && (words.by_ref().take(2).any(is_sign) || words.next().is_none())
    })
}

pub(super) fn named_by(rules: &Source) -> Vec<String> {
    paths_in(rules).iter().map(|written| names::beside(&rules.name, written)).collect()
}

/// The rules, and then the files that their tables name. `fetch` gets the declaring file, the path
/// as it is written there and the name that it leads to, and gives `None` if it has nothing new.
pub fn with_tables(
    mut rules: Vec<Source>,
    mut fetch: impl FnMut(&Source, &str, &str) -> Result<Option<Source>, Refusal>,
) -> Vec<Source> {
    let mut tables: Vec<Source> = Vec::new();
    for declarer in &mut rules {
        for written in paths_in(declarer).into_iter().filter(|written| unfit(written).is_none()) {
            let name = names::beside(&declarer.name, &written);
            match fetch(declarer, &written, &name) {
                Ok(Some(mut table)) if tables.iter().all(|known| known.name != name) => {
                    (table.name, table.is_table) = (name, true);
                    tables.push(table);
                }
                Ok(_) => {}
                Err(refusal) => declarer.refused.push((written, refusal)),
            }
        }
    }
    rules.extend(tables);
    rules
}

/// What is wrong with a path wherever the sources are kept.
fn unfit(written: &str) -> Option<Refusal> {
    let (why, help) = if names::is_absolute(written) {
        (
            "is an absolute path, which leaves the project",
            "copy the file into the project, and give its path from this file",
        )
    } else if is_rules_name(written) {
        ("is a rules file, not a table", "name a CSV file, as a spreadsheet saves it")
    } else if names::has_hidden_step(written) {
        ("is hidden, or lies in a hidden folder", "move it to a path in the project where no name starts with a dot")
    } else {
        return None;
    };
    Some(Refusal { why: why.to_owned(), help: help.to_owned() })
}

/// Keeps a stranger's rules from taking a project's other files into a bundle.
pub fn check_ending(path: &str) -> Result<(), Refusal> {
    names::can_be_table(path).then_some(()).ok_or_else(|| Refusal {
        why: "isn't a file that ends in .csv, .tsv or .txt".to_owned(),
        help: "if it is a table, give it one of those endings".to_owned(),
    })
}

/// The place among the sources of the file that a declaration names. `at` is the span of the path.
pub fn table_file(sources: &Sources, written: &str, at: Span) -> Result<u32, Diagnostic> {
    let declarer = sources.file(at);
    let name = names::beside(&declarer.name, written);
    let refused = || declarer.refused.iter().find(|(path, _)| path == written).map(|(_, refusal)| refusal.clone());
    let tables = || (0..).zip(sources.0.iter()).filter(|(_, source)| source.is_table);
    let found = tables().find(|(_, source)| source.name == name).map(|(file, _)| file);
    let report = |why: &str| {
        Diagnostic::error("unreadable-table", format!("`{}` {why}", excerpt(written))).at(at, "can't be read")
    };
    if let Some(Refusal { why, help }) = unfit(written).or_else(refused) {
        return Err(report(&why).with_help(help));
    }
    found.ok_or_else(|| {
        let report = report("isn't among the pack's sources");
        match nearest(&name, tables().map(|(_, source)| source.name.as_str())) {
            Some(near) => {
                report.with_subcode(Subcode::MisspeltTable).with_help(format!("did you mean the source `{near}`?"))
            }
            None => report
                .with_subcode(Subcode::MissingTable)
                .with_help(format!("the path starts at this file, so hand over its text under the name `{name}`")),
        }
    })
}
