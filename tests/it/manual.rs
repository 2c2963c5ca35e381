//! The README and the manual keep to the program.

use crate::support::{Project, in_repo};
use rulesmith::Pack;
use std::collections::BTreeSet;
use std::path::PathBuf;

fn pages() -> Vec<(PathBuf, String)> {
    let files = walkdir::WalkDir::new(in_repo("docs")).into_iter().map(|entry| entry.unwrap().into_path());
    let pages = files
        .chain([in_repo("README.md")])
        .filter(|path| path.is_file() && path.extension().is_some_and(|kind| kind == "md"));
    pages.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

/// The code blocks of a page that have this tag.
pub fn blocks(page: &str, tag: &str) -> Vec<String> {
    let (mut lines, mut found) = (page.lines(), Vec::new());
    while let Some(line) = lines.next() {
        let Some(own_tag) = line.trim().strip_prefix("```") else { continue };
        let block: String =
            lines.by_ref().take_while(|line| line.trim() != "```").flat_map(|line| [line, "\n"]).collect();
        found.extend((own_tag == tag).then_some(block));
    }
    found
}

/// A block of rules as files: a further one begins at a line that declares a `language`.
pub fn files_of(block: &str) -> Vec<(String, String)> {
    let texts = block.split("\nlanguage ").enumerate();
    texts
        .map(|(at, text)| (format!("{at}.rules"), format!("{}{text}\n", if at > 0 { "language " } else { "" })))
        .collect()
}

#[test]
fn every_block_of_rules_loads_unless_it_is_meant_to_fail() {
    let (mut wrong, mut seen) = (Vec::new(), 0);
    for (path, page) in pages() {
        for rules in blocks(&page, "rules") {
            seen += 1;
            let error = Pack::from_sources(files_of(&rules)).err();
            wrong.extend(error.map(|error| format!("{}: {:?} in\n{rules}", path.display(), error.diagnostics())));
        }
        for rules in blocks(&page, "rules,fails") {
            let is_clean = Pack::from_sources(files_of(&rules)).is_ok_and(|pack| pack.check().is_empty());
            wrong.extend(is_clean.then(|| format!("{}: nothing is reported in\n{rules}", path.display())));
        }
    }
    assert!(seen > 0 && wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn every_link_leads_to_a_file() {
    let mut broken = Vec::new();
    for (path, page) in pages() {
        let prose = page.split("```").step_by(2).flat_map(|prose| prose.split('`').step_by(2)).collect::<String>();
        let targets = prose.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        let missing = targets.filter(|target| !target.contains("://") && !path.parent().unwrap().join(target).exists());
        broken.extend(missing.map(|target| format!("{}: {target}", path.display())));
    }
    assert_eq!(broken, [""; 0]);
}

/// A block that opens with a comment naming a file is added to that file, and a `console` block is run.
#[test]
fn the_manual_shows_what_its_commands_print() {
    let (project, mut commands) = (Project::new(), 0);
    let [tutorial, odds] =
        ["docs/tutorial.md", "docs/odds.md"].map(|page| std::fs::read_to_string(in_repo(page)).unwrap());
    project.write("smithy.rules", &blocks(&odds, "rules")[0]);
    for block in (tutorial + &odds).split("```").skip(1).step_by(2) {
        let (tag, body) = block.split_once('\n').unwrap();
        if let Some(file) = body.strip_prefix("# ").and_then(|rest| rest.split([',', '\n']).next()) {
            project.write(file, std::fs::read_to_string(project.path(file)).unwrap_or_default() + body);
        }
        for session in body.split("$ rulesmith ").skip(1).filter(|_| tag == "console") {
            let (command, shown) = session.split_once('\n').unwrap();
            let run = project.run(command);
            let printed: String = (run.stdout + &run.stderr).lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
            assert_eq!(printed, shown, "{command}");
            commands += 1;
        }
    }
    assert!(commands > 5);
}

#[test]
fn the_table_of_commands_is_whole() {
    let help = Project::new().run("--help").exits(0).stdout;
    let listed = help.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let commands: BTreeSet<&str> =
        listed.filter(|word| word.starts_with(char::is_lowercase) && *word != "help").collect();
    let page = std::fs::read_to_string(in_repo("docs/commands.md")).unwrap();
    let table = page.split("\n## ").next().unwrap().lines();
    assert_eq!(commands, table.filter_map(|row| row.strip_prefix("| `")?.split('`').next()).collect());
}
