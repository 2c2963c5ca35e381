//! The tree and the reports for each file in `fixtures/syntax`.

use crate::support::fixture;
use rulesmith_syntax::syntax::parse;

/// `{:#?}` without what is empty, and with whatever fits on one line put there.
fn folded(debug: &str) -> String {
    let mut open: Vec<Vec<String>> = vec![Vec::new()];
    for line in debug.lines().map(|line| line.trim().trim_end_matches(',')) {
        if line.ends_with(['(', '[', '{']) {
            open.push(vec![line.to_owned()]);
        } else if matches!(line, ")" | "]" | "}") {
            let group = open.pop().unwrap();
            let (head, entries) = group.split_first().unwrap();
            let flat = format!("{head}{}{line}", entries.join(", "));
            let flat = match head.strip_suffix("Span {") {
                Some(label) => format!("{label}{}..{}", &entries[1]["start: ".len()..], &entries[2]["end: ".len()..]),
                None if flat.len() <= 110 && !flat.contains('\n') => flat,
                None => format!("{head}\n  {}\n{line}", entries.join("\n").replace('\n', "\n  ")),
            };
            open.last_mut().unwrap().push(flat);
        } else if ![": None", ": []", ": false"].iter().any(|empty| line.ends_with(empty)) {
            open.last_mut().unwrap().push(line.to_owned());
        }
    }
    open.concat().join("\n")
}

/// Snapshots each file of a folder, and tells how many reports it has.
fn snapshots(folder: &str) -> Vec<usize> {
    let files = std::fs::read_dir(fixture("syntax").join(folder)).unwrap().map(|entry| entry.unwrap().path());
    let snapshot = |path: std::path::PathBuf| {
        let text = std::fs::read_to_string(&path).unwrap();
        let (tree, reports) = parse(0, &text);
        let mut shown = String::new();
        for report in &reports {
            let span = report.span().unwrap().range();
            let line = text[..span.start].matches('\n').count() + 1;
            shown += &format!("line {line}, at `{}`: {} [{}]\n", &text[span], report.message(), report.code());
            shown += &format!("  help: {}\n", report.help().unwrap());
        }
        for declaration in &tree.declarations {
            let first_line = text[declaration.span.range()].lines().next().unwrap();
            shown += &format!("\n# {first_line}\n{}\n", folded(&format!("{:#?}", declaration.kind)));
        }
        insta::assert_snapshot!(format!("{folder}-{}", path.file_stem().unwrap().display()), shown);
        reports.len()
    };
    files.map(snapshot).collect()
}

#[test]
fn good_files_keep_their_trees() {
    let reports = snapshots("good");
    assert!(!reports.is_empty() && reports.iter().all(|&count| count == 0));
}

#[test]
fn broken_files_keep_their_reports_and_what_is_sound_in_them() {
    let reports = snapshots("broken");
    assert!(!reports.is_empty() && reports.iter().all(|&count| count > 0));
}
