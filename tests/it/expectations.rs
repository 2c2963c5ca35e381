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

/// A rejection that never happens, which keeps the solver out.
const UNSOLVED: &str = "reject \"nothing\" when count(p in parts) < 0\n";

fn verdict_in(rules: &str, claim: &str) -> Value {
    serde_json::to_value(&pack(&format!("{rules}\nexpect \"claim\" {claim}")).test().unwrap()[0]).unwrap()
}

#[track_caller]
fn assert_outcome(verdict: &Value, passed: bool, decided: bool, exact: bool) {
    assert_eq!([&verdict["passed"], &verdict["decided"], &verdict["exact"]], [passed, decided, exact], "{verdict}");
}

const JACKPOT: &str = "symbol Gold { n: 1 | 10000000 @ 0.0005% }\n<drop> ::= Gold\n";
const CROWN: &str = "symbols Crown, Gold\n<drop> ::= Gold @ 99999999 | Crown \"crown\"\n";

#[test]
fn an_exact_figure_decides() {
    let rare = "symbols A, B\n<s> ::= A | B @ 0.001%";
    for (rules, claim, holds) in [
        (JACKPOT, "mean sum(g in <Gold>: g.n) => 0..2", false),
        (JACKPOT, "mean sum(g in <Gold>: g.n) => 50..52", true),
        (CROWN, "when any(p in <Crown>) => never", false),
        ("symbols A, B\n<s> ::= A @ 1e20 | B", "when any(p in <A>) => always", false),
        (rare, "when any(p in <B>) => 0.002%..0.005%", false),
        (rare, "mean count(p in <B>) => 0.00002..0.00005", false),
        (rare, "mean count(p in <B>) => 0.00001..0.00001", true),
        (RULES, "when has-a => 10%..10%", true),
        (RULES, "when has-a => 10.001%..20%", false),
        ("symbols A, B\n<s> ::= A{2000} (B @ 8% | ())", "when any(p in <B>) => 8.1%..20%", false),
        (&format!("{UNSOLVED}symbols A, B\n<s> ::= A | B if false"), "when any(p in <B>) => never", true),
    ] {
        assert_outcome(&verdict_in(rules, claim), holds, true, true);
    }
}

#[test]
fn means_of_drawn_values_are_solved() {
    let rules = "input level: 1..9 = 4\nsymbol Gem { cut: rough @ 3 | fine; size: whole 1..4; shine: 0..1\n\
                 price = match cut { rough: size * shine, fine: 10..30 } }\n<bag> ::= Gem{1..3}\n\
                 fact worth = sum(g in <Gem>: g.price)";
    for (expr, mean) in [
        ("worth", 2.0 * (0.75 * 1.25 + 0.25 * 20.0)),
        ("sum(g in parts where g.size > 2: g.size * g.size)", 2.0 * 25.0 / 4.0),
        ("level * count(g in <Gem>: g.cut == \"fine\") - 1", 1.0),
        ("if count(g in <Gem>) == 3 then 30 else 0", 10.0),
    ] {
        let verdict = verdict_in(rules, &format!("mean {expr} => 0..100"));
        assert_outcome(&verdict, true, true, true);
        assert!((verdict["mean"].as_f64().unwrap() - mean).abs() < 1e-9, "{expr}: {verdict}");
    }
    // The mean of a square isn't the square of the mean.
    let verdict = verdict_in(rules, "mean sum(g in <Gem>: g.shine * g.shine) => 0.6..0.7");
    assert_outcome(&verdict, true, true, false);
}

#[test]
fn a_narrow_claim_gets_more_samples_than_a_loose_one() {
    let [loose, narrow] = ["1%..50%", "9%..11%"].map(|range| verdict(&format!("when has-a => {range}\n{UNSOLVED}")));
    assert_outcome(&narrow, true, true, false);
    assert_eq!(loose["samples"], 1_000);
    assert!(narrow["samples"].as_u64().unwrap() >= 16_000);
}

#[test]
fn an_undecided_claim_does_not_pass_and_says_what_would_decide_it() {
    let project = Project::new().with("a.rules", format!("{RULES}{UNSOLVED}expect \"near\" when has-a => 8.5%..20%"));
    let shown = project.run("test a.rules -n 1000").exits(1).stdout;
    assert!(shown.contains("UNDECIDED") && shown.contains("0 passed, 0 failed, 1 undecided"), "{shown}");
    let option = shown.split('`').nth(1).unwrap();
    project.run(&format!("test a.rules {option}")).exits(0);

    let verdicts = pack(&format!("{RULES}{UNSOLVED}expect \"edge\" when has-a => 10%..10%")).test().unwrap();
    assert!(!verdicts[0].passed() && !verdicts[0].is_decided());
    assert!(verdicts[0].to_string().contains("a claim that takes in "), "{}", verdicts[0]);
}

#[test]
fn a_counterexample_too_rare_to_sample_is_found() {
    let weighted = "symbols Crown\nsymbol N { n: 1 | 2 }\n<drop> ::= N (() @ 1e9 | Crown @ (N.n))";
    let guarded = "symbols Crown, Gold\n<drop> ::= $a = (\"x\" | \"y\" @ 0.001%) (Gold | Crown @ 0.01% if $a == \"y\")";
    for (rules, claim) in [
        (&format!("{CROWN}{UNSOLVED}")[..], "when any(p in <Crown>) => never"),
        (CROWN, "when length(text) == 0 => always"),
        (weighted, "when any(p in <Crown>) => never"),
        (guarded, "when any(p in <Crown>) => never"),
        (&JACKPOT.replace("0.0005%", "0.000001%"), "when sum(g in <Gold>: g.n) > 100 => never"),
    ] {
        let verdict = verdict_in(rules, claim);
        assert_outcome(&verdict, false, true, false);
        assert!(verdict["notes"][0].as_str().unwrap().contains("it picks `"), "{verdict}");
        assert_eq!(verdict["example"], Value::Null, "no ordinary sample goes against it");
    }
}

#[test]
fn what_is_truly_ruled_out_passes_however_rare_its_parts_are() {
    for rules in [
        format!("{CROWN}reject \"no\" when any(p in <Crown>)"),
        "symbols Crown, A, B\n<s> ::= A @ 100% | B @ 0.001% | Crown\nunique <s>".to_owned(),
    ] {
        assert_outcome(&verdict_in(&rules, "when any(p in <Crown>) => never"), true, true, false);
    }
}

#[test]
fn a_jackpot_that_samples_miss_keeps_a_mean_from_passing() {
    for share in ["0.0005%", "0.000001%"] {
        let rules = JACKPOT.replace("0.0005%", share).replace("10000000", "1000000000");
        let verdict = verdict_in(&rules, "mean max(g in <Gold>: g.n) => 0..2");
        assert_outcome(&verdict, false, false, false);
    }
    // One that is too small to matter doesn't.
    let verdict = verdict_in(&JACKPOT.replace("10000000", "1000"), "mean max(g in <Gold>: g.n) => 0..2");
    assert_outcome(&verdict, true, true, false);
}

#[test]
fn a_failure_shows_the_share_its_interval_and_a_sample() {
    let project = Project::new().with("a.rules", format!("{RULES}expect \"no A\" when has-a => never\n{UNSOLVED}"));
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
