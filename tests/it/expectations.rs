//! `rulesmith test`

use crate::support::{Project, pack};
use serde_json::Value;

/// `has-a` holds in a tenth of samples, and in half with the culture's second phase.
const RULES: &str = "symbols A, B, Rare
tags t
culture c { phase first { affinity t 0 }; phase second { affinity t 8 } }
<s> ::= (A @ 1, t +1 | B @ 9) (Rare | () @ 1999)
fact has-a = any(p in parts: p is A)
";

fn verdict(claim: &str) -> Value {
    let verdicts = pack(&format!("{RULES}expect \"claim\" {claim}")).test().unwrap();
    serde_json::to_value(&verdicts[0]).unwrap()
}

#[test]
fn a_claim_is_judged_in_its_own_context() {
    for (claim, holds) in [
        ("when has-a => 5%..20%", true),
        ("when has-a => 12%..20%", false),
        ("when has-a => 0%..8%", false),
        ("for c when has-a => 5%..20%", true),
        ("for c.second when has-a => 5%..20%", false),
        ("for c.second when has-a => 45%..55%", true),
        ("when count(p in parts) > 0 => always", true),
        ("when any(p in parts: p is Rare) => never", false),
        ("when all(p in parts: not (p is Rare)) => always", false),
    ] {
        assert_eq!(verdict(claim)["passed"], holds, "{claim}");
    }
}

#[test]
fn a_narrow_claim_gets_more_samples_than_a_loose_one() {
    let [loose, narrow] = ["when has-a => 1%..50%", "when has-a => 9%..11%"].map(verdict);
    assert_eq!(
        (&loose["samples"], &narrow["passed"], &narrow["borderline"]),
        (&1_000.into(), &true.into(), &false.into())
    );
    assert!(narrow["samples"].as_u64().unwrap() >= 16_000);
}

#[test]
fn a_share_on_the_edge_passes_but_sometimes_must_be_seen() {
    let claims = "expect \"edge\" when has-a => 10%..10%\nexpect \"unseen\" when false => 0.001%..1%";
    let json = Project::new()
        .with("a.rules", format!("{RULES}{claims}"))
        .run("test a.rules -n 5000 --format json")
        .exits(1)
        .json();
    let verdicts = &json["packs"][0]["expectations"];
    assert_eq!([&verdicts[0]["passed"], &verdicts[0]["borderline"], &verdicts[1]["passed"]], [true, true, false]);
}

#[test]
fn a_failure_shows_the_share_its_interval_and_a_sample() {
    let project = Project::new().with("a.rules", format!("{RULES}expect \"no A\" when has-a => never"));
    let shown = project.run("test a.rules").exits(1).stdout;
    assert_eq!(shown, project.run("test a.rules --threads 3").stdout);
    for words in
        ["failed: no A  a.rules:6", "expected  never", "of 1,000 samples; 99.99% interval", "0 passed, 1 failed"]
    {
        assert!(shown.contains(words), "no {words:?} in:\n{shown}");
    }
    let options = shown.split_once("generate with ").unwrap().1.lines().next().unwrap();
    assert_eq!(project.run(&format!("generate a.rules --format jsonl {options}")).json()["facts"]["has-a"], true);
}

#[test]
fn every_pack_of_a_project_is_tested_even_after_a_broken_one() {
    let project = Project::new()
        .with(
            "rulesmith.toml",
            "[packs]\nbroken = [\"broken.rules\"]\ngood = [\"good.rules\"]\nsilent = [\"silent.rules\"]",
        )
        .with("broken.rules", "<s> ::= <nothing>")
        .with("good.rules", format!("{RULES}expect \"some\" when has-a => 1%..50%"))
        .with("silent.rules", RULES);
    let run = project.run("test").exits(1).says("nothing");
    assert!(run.stdout.contains("1 passed, 0 failed, 1 pack not tested"), "{run:?}");
    project.run("test --pack good").exits(0);
    assert!(project.run("test --pack silent").exits(0).stdout.contains("no expectations"));
}

#[test]
fn the_options_of_a_failure_hold_the_pack_and_the_whole_context() {
    let project = Project::new()
        .with("rulesmith.toml", "[packs]\nfirst = [\"a.rules\"]\nsecond = [\"b.rules\"]")
        .with("a.rules", RULES)
        .with("b.rules", format!("{RULES}expect \"no A\" when has-a => never"));
    let shown = project.run_args(&["test", "--set", "t=0.5", "--start", "s", "--seed", "-it's"]).exits(1).stdout;
    assert!(shown.contains(r"with --pack second --seed='-it'\''s' --from "), "{shown}");
    assert!(shown.contains(" --start s --set t=0.5\n"), "{shown}");
}
