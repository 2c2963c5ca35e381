//! `rulesmith diff`, and the moves that `watch` prints.

use crate::support::{Project, generator};
use rulesmith::Seed;

fn moved(before: &str, after: &str) -> Vec<String> {
    generator(before).odds().moved(&generator(after).odds()).iter().map(ToString::to_string).collect()
}

#[test]
fn the_largest_moves_come_first_and_counts_after_chances() {
    let rules = |weights: [u32; 3]| {
        format!("symbols A, B, C\n<s> ::= A @ {} | B @ {} | C @ {}", weights[0], weights[1], weights[2])
    };
    let moves = moved(&rules([1, 4, 5]), &rules([4, 3, 3]));
    assert_eq!(moves[..4], ["A 10.0% → 40.0%", "C 50.0% → 30.0%", "B 40.0% → 30.0%", "A 0.1 → 0.4 a sample"]);
    assert_eq!(moves.len(), 6);
}

#[test]
fn order_spacing_scale_and_twins_move_nothing() {
    let before = "<s> ::= \"a\" (\"x\" | \"y\" @ 2) @ 2 | \"a\" (\"p\" | \"q\") | \"b\"";
    let after =
        "<s> ::= \"b\" @ 3 | \"a\" (\"q\"|\"p\") @ 3 | \"a\"  (\"y\" @ 2|\"x\") @ 5 | \"a\" (\"x\" | \"y\" @ 2)";
    assert_eq!(moved(before, after), [""; 0]);
}

#[test]
fn edits_are_found_wherever_they_are() {
    assert_eq!(moved("<s> ::= \"a\"", "<s> ::= \"a\" @ 3 | \"b\""), ["\"b\" 0% → 25.0%", "\"a\" 100% → 75.0%"]);
    assert_eq!(
        moved("<s> ::= \"a\" (\"x\" | \"y\") | \"b\"", "<s> ::= \"a\" (\"x\") | \"b\""),
        ["\"x\" 50.0% → 100%", "\"y\" 50.0% → 0%"]
    );
    let form = |weight: &str| format!("form <rod> {{ size: small @ {weight} | big }}\n<s> ::= <rod>");
    assert_eq!(moved(&form("1"), &form("1.001"))[0], "small 50.00% → 50.02%");
    let policy = |more: &str| format!("symbols A\n<s> ::= A*\nrepeat <s> {{ count = 0..1; more = {more} }}");
    assert_eq!(moved(&policy("0.2"), &policy("0.6")), ["A 0.2 → 0.6 a sample"]);
}

#[test]
fn the_share_of_changed_samples_is_counted() {
    let (before, after, seed) =
        (generator("<s> ::= \"a\" | \"b\""), generator("<s> ::= \"a\" @ 3 | \"b\""), Seed::new(1));
    let changed =
        (0..4_000).filter(|&index| before.sample(&seed, index).unwrap() != after.sample(&seed, index).unwrap());
    let diff = before.diff(&after, &seed, 4_000).unwrap();
    assert_eq!(diff.changed(), changed.count() as f64 / 4_000.0);
    assert!((diff.changed() - 0.25).abs() < 0.03);
    assert_eq!(before.diff(&before, &seed, 100).unwrap().changed(), 0.0);
    assert_eq!(before.diff(&generator("<s> ::= \"a\"\nreject \"no\" when true"), &seed, 10).unwrap().changed(), 1.0);
}

#[test]
fn two_packs_or_two_contexts_can_be_named_in_several_ways() {
    let base = "tags t\nculture one { affinity t 0 }\nculture two { affinity t 2 }\n<s> ::= \"a\" @ 1, t +1 | \"b\"\n";
    let project = Project::new()
        .with("old.rules", base)
        .with("new.rules", base.replace("@ 1,", "@ 3,"))
        .with("mod.rules", "<s> |= \"a\" @ 2")
        .with("rulesmith.toml", "[packs]\nold = [\"old.rules\"]\nnew = [\"new.rules\"]");
    for options in [
        "old.rules new.rules",
        "old.rules --to old.rules mod.rules",
        "old.rules --with mod.rules",
        "--with mod.rules",
        "--pack old --to-pack new",
        "old.rules --culture one --culture two",
        "--to-set t=2",
    ] {
        let json = project.run(&format!("diff {options} -n 300 --format json")).exits(0).json();
        assert_eq!(
            json["moved"][0],
            serde_json::json!({"rule": "<s>", "name": "\"a\"", "before": 0.5, "after": 0.75}),
            "{options}"
        );
        assert!((50..100).contains(&json["changed"]["count"].as_u64().unwrap()), "{options}: {json}");
    }
    let shown = project.run("diff old.rules new.rules").exits(0).stdout;
    assert!(shown.contains("50.0%  →  75.0%") && shown.contains("of samples changed"), "{shown}");
    let shown = project.run("diff old.rules --set t=1 --to-set t=2 -n 1").exits(0).stdout;
    assert!(shown.starts_with("before  old.rules · t=1\nafter   old.rules · t=2\n"), "{shown}");
    project.run("diff old.rules new.rules -n 0").exits(2).says("at least 1");
    project.run("diff old.rules").exits(2).says("two things to compare");
    let several = project.run("diff --culture one,two,one -n 300 --format json").exits(0).json();
    assert_eq!(several["diffs"][0]["moved"][0]["after"], 0.75);
    assert_eq!(several["diffs"][1]["changed"]["count"], 0);
}
