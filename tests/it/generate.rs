//! `rulesmith generate`

use crate::support::Project;

const WORDS: &str = r#"<pair> ::= <word> " " <word>
<word> ::= "ash" | "elm" @ 2 | "oak" | "yew""#;

#[test]
fn threads_and_from_change_nothing() {
    let project = Project::new().with("a.rules", WORDS);
    let whole = project.run("generate a.rules --seed s -n 5000 --format jsonl --threads 1").exits(0).stdout;
    assert_eq!(project.run("generate a.rules --seed s -n 5000 --format jsonl --threads 3").stdout, whole);
    let tail = project.run("generate a.rules --seed s --from 1234 -n 3766 --format jsonl --threads 2").stdout;
    assert!(whole.lines().skip(1234).eq(tail.lines()));
}
