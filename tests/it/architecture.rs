//! Each module keeps to the table in docs/architecture.md.

use crate::support::in_repo;
use std::collections::BTreeSet;

fn quoted(cell: &str) -> impl Iterator<Item = &str> {
    cell.split('`').skip(1).step_by(2)
}

/// Whether code refers to a module or crate of this name or, if it is capitalised, a type.
fn names(code: &str, name: &str) -> bool {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    code.lines().filter(|line| !line.trim_start().starts_with("//")).any(|line| {
        line.match_indices(name).any(|(at, _)| {
            let (before, after) = (&line[..at], &line[at + name.len()..]);
            let is_use =
                after.starts_with("::") || line.starts_with("use crate") || name.starts_with(char::is_uppercase);
            is_use && !before.ends_with(is_word) && !after.starts_with(is_word)
        })
    })
}

#[test]
fn no_module_names_what_it_must_not_know() {
    assert!(names("use crate::{limits, syntax};", "syntax") && names("let a = pest::b();", "pest"));
    let (page, mut listed) = (std::fs::read_to_string(in_repo("docs/architecture.md")).unwrap(), BTreeSet::new());
    for row in page.lines().filter(|line| line.starts_with("| `")) {
        let cells: Vec<&str> = row.split('|').collect();
        for module in quoted(cells[1]) {
            listed.insert(module.to_owned());
            for file in
                walkdir::WalkDir::new(in_repo("src").join(module)).into_iter().map(|entry| entry.unwrap().into_path())
            {
                if file.extension().is_some_and(|extension| extension == "rs") {
                    let code = std::fs::read_to_string(&file).unwrap();
                    quoted(cells[3]).for_each(|name| assert!(!names(&code, name), "{} names `{name}`", file.display()));
                }
            }
        }
    }
    let folders = in_repo("src").read_dir().unwrap().map(Result::unwrap).filter(|entry| entry.path().is_dir());
    assert_eq!(listed, folders.map(|folder| folder.file_name().into_string().unwrap()).collect());
}
