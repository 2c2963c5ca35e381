//! `--where`, `--chance`, sweeps, `--until`, and claims with `with` and `mean`, through the program.

use crate::manual::blocks;
use crate::support::{Project, Run, codes, in_repo};
use serde_json::{Value, json};

const CHEST: &str = r#"
input level: whole 1..50
input note: text
tags shine
culture dwarves { affinity shine 4 }
culture elves { affinity shine 0 }
culture trolls { affinity shine -0.9 }
symbols Gem, Dust, Crown
symbol Coin { worth: whole 1..level }
<chest> ::= Coin (Gem @ (level)% | Dust) (Crown @ 1, shine +1 if level >= 10 | () @ 9)
fact worth = sum(c in <Coin>: c.worth)
classes rich
reading shines when any(p in <Crown>) => rich 2
"#;

fn chest() -> Project {
    Project::new().with("c.rules", CHEST)
}

fn run(project: &Project, line: &str, last: &[&str]) -> Run {
    project.run_args(&line.split(' ').chain(last.iter().copied()).collect::<Vec<_>>())
}

#[track_caller]
fn assert_near(figure: &Value, expected: f64, within: f64) {
    assert!((figure.as_f64().unwrap() - expected).abs() <= within, "{figure} for {expected}");
}

#[test]
fn where_gives_the_matches_at_their_true_indices_on_any_threads() {
    let project = chest();
    let all = project.run("generate c.rules --seed 1 --from 7 -n 9000 --format jsonl").exits(0).json_lines();
    let wanted: Vec<Value> = all.into_iter().filter(|it| it["parts"][1]["name"] == "Gem").take(60).collect();
    for threads in [1, 3] {
        let line = format!("generate c.rules --seed 1 --from 7 -n 60 --format json --threads {threads} --where");
        assert_eq!(run(&project, &line, &["any(p in <Gem>)"]).exits(0).json(), json!(wanted));
    }
    let sheet = run(&project, "generate c.rules --seed 1 -n 4 --format svg --where", &["any(p in <Gem>)"]).exits(0);
    assert!(sheet.stdout.ends_with("</svg>\n"));
    let survey = run(&project, "survey c.rules --seed 1 -n 50 --format json --where", &["any(p in <Gem>)"]).json();
    let gems = survey["parts"].as_array().unwrap().iter().find(|part| part["name"] == "Gem").unwrap();
    assert_eq!((&survey["samples"], &gems["holding"]["count"]), (&json!(50), &json!(50)));
}

#[test]
fn a_search_that_finds_too_little_says_so() {
    let project = chest();
    let never = run(&project, "generate c.rules --seed 1 --most-draws 5000 --where", &["any(p in <Crown>)"]);
    assert_eq!(never.exits(1).says("no sample matched in 5,000 draws").says("can never hold").stdout, "");
    let line = "generate c.rules --seed 1 --set level=10 -n 1000 --most-draws 35 --format jsonl --where";
    let few = run(&project, line, &["any(p in <Gem>)"]).exits(0).says("of 1,000 matched");
    assert!((1..1000).contains(&few.json_lines().len()));
    run(&project, "generate c.rules --where", &["wroth > 3"]).exits(1).says("condition:1:1").says("`worth`");
}

#[test]
fn a_sweep_gives_each_context_its_chance() {
    let project = chest();
    let one =
        run(&project, "odds c.rules --format json --chance", &["any(p in <Gem>)", "--chance", "worth > 1"]).json();
    let exact = json!({"condition": "any(p in <Gem>)", "chance": 0.01, "certainty": "exact", "interval": [0.01, 0.01]});
    assert_eq!((&one["chances"][0], &one["chances"][1]["certainty"]), (&exact, &json!("estimated")));
    let swept =
        run(&project, "odds c.rules --set level=1..50 --set note=a,b --format json --chance", &["any(p in <Gem>)"]);
    let swept = swept.exits(0).json();
    assert_eq!(swept["contexts"].as_array().unwrap().len(), 50);
    for (level, context) in (1..).zip(swept["contexts"].as_array().unwrap()) {
        assert_eq!(context["inputs"], json!({"level": level, "note": "a,b"}));
        assert_near(&context["chances"][0]["chance"], f64::from(level) / 100.0, 1e-12);
    }
    let table = project.run("odds c.rules --set level=1,10,50").exits(0).stdout;
    assert!(table.lines().any(|line| line.split_whitespace().eq(["level=1", "level=10", "level=50"])), "{table}");
    project.run("odds c.rules --set level=50..1").exits(2).says("lower end first");
    project.run("odds c.rules --set level=1,60").exits(2).says("from 1 to 50");
}

#[test]
fn a_survey_compares_contexts_with_their_facts_and_scores() {
    let project = chest();
    let line = "survey c.rules --seed 1 -n 4000 --culture dwarves,elves --set level=10,20";
    let all = project.run(&format!("{line} --format json")).exits(0).json();
    let alone = project.run("survey c.rules --seed 1 -n 4000 --culture elves --set level=20 --format json").json();
    assert_eq!(all["contexts"][3], alone);
    let table = project.run(line).exits(0).stdout;
    assert!(
        ["dwarves level=10", "Facts", "worth", "Scores", "rich"].iter().all(|words| table.contains(words)),
        "{table}"
    );
    let page = project.run(&format!("{line} --format html")).exits(0).stdout;
    assert!(page.contains("<title>Survey of c.rules</title>") && page.contains("aria-label=\"worth against level\""));
    let csv = project.run(&format!("{line} --format csv")).exits(0).stdout;
    assert!(csv.starts_with("context,section,") && csv.contains("\nelves level=20,facts,worth,,mean,"));
}

#[test]
fn a_diff_compares_several_cultures_with_their_facts_and_scores() {
    let all = chest().run("diff c.rules --culture elves,dwarves,trolls --set level=10 --format json").exits(0).json();
    let [to_dwarves, to_trolls] = [0, 1].map(|place| &all["diffs"][place]["scores"][0]);
    assert_eq!((&to_dwarves["name"], &all["diffs"][0]["facts"]), (&json!("rich"), &json!([])));
    assert_near(&to_dwarves["figures"][0]["value"], 0.2, 0.03);
    assert_near(&to_dwarves["figures"][1]["value"], 10.0 / 14.0, 0.04);
    assert_near(&to_trolls["figures"][1]["value"], 0.2 / 9.1, 0.01);
}

#[test]
fn collecting_four_equally_likely_things_takes_25_thirds_of_a_draw() {
    let project = Project::new().with("a.rules", "symbol Card { suit: a | b | c | d }\n<a> ::= Card");
    let until = |condition: &str| {
        run(&project, "survey a.rules --seed 1 -n 8000 --run --format json --until", &[condition]).exits(0).json()
    };
    let each = ["a", "b", "c", "d"].map(|suit| format!("any(p in <Card>: p.suit == \"{suit}\")")).join(" and ");
    let set = &until(&each)["until"];
    assert_near(&set["mean"], 25.0 / 3.0, 0.15);
    assert_eq!([&set["median"], &set["p90"], &set["unfinished"]], [7, 13, 0].map(Value::from).each_ref());
    assert!(set["interval"][0].as_f64() < set["mean"].as_f64() && set["p99"].as_u64() >= Some(19));
    // The first pair among four suits comes after 103/32 draws.
    assert_near(
        &until("any(p in <Card>: any(q in <Card>: p != q and p.suit == q.suit))")["until"]["mean"],
        103.0 / 32.0,
        0.04,
    );
}

#[test]
fn until_follows_a_runs_memory_and_gives_up_in_time() {
    let project =
        Project::new().with("a.rules", "symbols A, B, C\n<a> ::= A | B | C\nunique <a> within run\nfact f = 1");
    let until =
        |condition| run(&project, "survey a.rules --seed 1 --run --most-draws 50 --format json --until", &[condition]);
    let set = until("any(p in <A>) and any(p in <B>) and any(p in <C>)").exits(0).json();
    assert_eq!((&set["until"]["mean"], &set["until"]["p99"]), (&json!(3.0), &json!(3)));
    let never = until("count(p in parts) < 0").exits(0).json();
    assert_eq!((&never["until"]["mean"], &never["until"]["unfinished"]), (&Value::Null, &never["until"]["runs"]));
    until("f > 1").exits(2).says("reads more than parts");
    let run = project.run("survey a.rules --seed 1 --run -n 300 --format json").exits(0).json();
    assert!(run["parts"].as_array().unwrap().iter().all(|part| part["holding"]["count"] == 100));
}

const PITY: &str = "input misses: whole 0..20\nnext misses = if any(p in <Rare>) then 0 else misses + 1\n\
                    symbols Common, Rare, Pity\n<chest> ::= Common | Rare @ 2% | Pity @ 0.00001% if misses > 9";

#[test]
fn conditions_read_the_inputs_that_a_run_has_come_to() {
    let project = Project::new().with("a.rules", PITY);
    // Five misses in a row, and then the sample that is drawn with them.
    let expected = (1.0 - 0.98_f64.powi(5)) / (0.02 * 0.98_f64.powi(5)) + 1.0;
    for condition in ["misses >= 5", "any(p in parts: misses >= 5)", "any(p in parts: any(q in parts: misses >= 5))"] {
        let report = run(&project, "survey a.rules --seed 1 -n 4000 --run --format json --until", &[condition]);
        assert_near(&report.exits(0).json()["until"]["mean"], expected, 0.1);
    }
    let line = "generate a.rules --seed 1 --run --most-draws 3 --where";
    run(&project, line, &["misses >= 5"]).exits(1).says("rare or impossible in this run");
    run(&project, "generate a.rules --seed 1 --run --where", &["misses >= 5"]).exits(0);
    let survey = project.run("survey a.rules --seed 1 --run -n 500 --format json").exits(0).json();
    let unseen = survey["never"].as_array().unwrap().iter().find(|it| it["kind"] == "alternative").unwrap();
    assert_eq!(unseen["why"], "its chance depends on inputs that the run changes");
}

#[test]
fn unfinished_runs_leave_only_lower_bounds() {
    let project = Project::new().with("a.rules", "symbols A, B\n<a> ::= A @ 1% | B");
    let until = |format: &str| {
        let line = format!("survey a.rules --seed 1 -n 2000 --run --most-draws 100 --format {format} --until");
        run(&project, &line, &["any(p in <A>)"]).exits(0)
    };
    let report = &until("json").json()["until"];
    assert!(report["mean"].is_null() && report["interval"].is_null() && report["p90"].is_null());
    // The true mean is 100, and that of runs cut at 100 samples is 63.4.
    assert_near(&report["over"]["mean"], 62.0, 2.5);
    assert_near(&report["median"], 69.0, 7.0);
    assert_eq!(report["over"]["p90"], 100);
    let table = until("pretty").stdout;
    assert!(table.contains("over 6") && !table.contains('±'), "{table}");
    assert!(until("csv").stdout.contains(&format!("\n,,{},,", report["over"]["mean"])));
}

#[test]
fn a_run_that_is_given_up_for_its_cost_counts_with_the_samples_that_it_drew() {
    let project = Project::new().with("a.rules", "symbols A\n<a> ::= A");
    let condition = "count(p in <A>: all(q in <A>: q is A)) >= 1000";
    let report = run(&project, "survey a.rules --seed 1 -n 2 --run --format json --until", &[condition]).json();
    assert!((100..1000).contains(&report["until"]["over"]["median"].as_u64().unwrap()), "{report}");
}

#[test]
fn a_name_that_is_given_twice_is_refused() {
    let project = chest();
    for command in ["generate", "watch", "odds", "survey", "diff", "test", "tune --vary chest", "complete --write Gem"]
    {
        project.run(&format!("{command} c.rules --set level=2 --set level=3")).exits(2).says("`level` twice");
        project.run(&format!("{command} c.rules --let a=b --let $a=c")).exits(2).says("`--let` gives `a` twice");
    }
    project.run("check c.rules --let a --let a=c").exits(2).says("`a` twice");
    project.run("diff c.rules --to-set level=2 --to-set level=3").exits(2).says("`--to-set` gives `level` twice");
    project.run("diff c.rules -n 10 --set level=2 --set shine=2 --to-set level=3").exits(0);
    let claim = "expect \"x\" with level=2, level=3 when any(p in <Gem>) => 1%..4%";
    assert!(codes(&(CHEST.to_owned() + claim)).contains(&"duplicate-name".to_owned()));
}

/// Held all at once, these contexts take about twice the limit.
#[cfg(target_os = "linux")]
#[test]
fn a_sweep_holds_one_context_at_a_time() {
    let rows: String = (0..5000).map(|row| format!("r{row},{}\n", 1 + row % 17)).collect();
    let rules = "input level: whole 1..100\ninput luck: whole 1..3\n\
                 table T from \"t.csv\" { @ (row.weight * luck + level) }\n<a> ::= T";
    let project = Project::new().with("t.csv", "id,weight\n".to_owned() + &rows).with("a.rules", rules);
    for command in ["odds --format json --rule a", "odds --chance true", "survey --seed 1 -n 20 --threads 1"] {
        let line = format!("ulimit -d 200000 && exec \"$0\" {command} a.rules --set level=1..100 --set luck=1..3");
        let mut shell = std::process::Command::new("sh");
        let done = shell.args(["-c", &line, env!("CARGO_BIN_EXE_rulesmith")]).current_dir(project.path("")).output();
        assert!(done.as_ref().unwrap().status.success(), "{command}: {done:?}");
    }
}

#[test]
fn a_claim_is_judged_in_its_own_context() {
    let claims = r#"
expect "gems" with level=50 when any(p in <Gem>) => 45%..55%
expect "crowns" for dwarves with level=10 when any(p in <Crown>) => 33%..39%
expect "coins" with level=21 mean worth => 10.5..11.5
expect "too rich" with level=21 mean worth => 12..20
"#;
    let project = Project::new().with("c.rules", CHEST.to_owned() + claims);
    let report = project.run("test c.rules --set level=3 --format json").exits(1).json();
    let verdicts = report["packs"][0]["expectations"].as_array().unwrap();
    assert_eq!(verdicts.iter().map(|it| it["passed"] == true).collect::<Vec<_>>(), [true, true, true, false]);
    assert_near(&verdicts[2]["mean"], 11.0, 0.4);
    assert_eq!(verdicts[0]["set"], json!({"level": 50}));
    let printed = project.run("test c.rules").exits(1).stdout;
    assert!(printed.contains("level=21") && printed.contains("expected  mean 12..20"), "{printed}");
}

#[test]
fn a_claim_too_rare_to_see_is_solved() {
    let rules = "symbols A, B\n<a> ::= A | B @ 1e9\nexpect \"rare\" when any(p in <A>) => ";
    for (range, code) in [("0.00000005%..0.0000002%", 0), ("0.00001%..0.0001%", 1)] {
        Project::new().with("a.rules", rules.to_owned() + range).run("test a.rules -n 4000").exits(code);
    }
}

#[test]
fn a_claim_that_its_context_decides_gets_a_warning() {
    let rules =
        "input level: whole 1..50\nsymbols A, B\n<a> ::= A | B if level > 9\nfact high = level >= 50\nexpect \"x\" ";
    for (claim, expected) in [
        ("when high and any(p in <A>) => never", &["vacuous-claim"][..]),
        ("when not high or any(p in <A>) => always", &["vacuous-claim"]),
        ("when count(p in <B>) > 2 => never", &["vacuous-claim"]),
        ("with level=9 when any(p in parts: p is B) => 0%..5%", &["vacuous-claim"]),
        ("with level=9 when any(p in <B>) => never", &[]),
        ("with level=50 when high and any(p in <B>) => 40%..60%", &[]),
        ("with level=51 when any(p in <B>) => never", &["out-of-range"]),
        ("with levl=5 when any(p in <B>) => never", &["undefined-name"]),
        ("mean any(p in <B>) => 0..1", &["type-mismatch"]),
    ] {
        assert_eq!(codes(&(rules.to_owned() + claim)), expected, "{claim}");
    }
}

#[test]
fn the_manual_shows_what_its_questions_print() {
    for name in ["questions", "balancing"] {
        let (project, page) = (Project::new(), std::fs::read_to_string(in_repo(&format!("docs/{name}.md"))).unwrap());
        if name == "balancing" {
            project.run("init --pack loot").exits(0);
            project.write("rules/loot/goals.rules", &blocks(&page, "text")[0]);
        } else {
            project.write("chest.rules", &blocks(&page, "rules")[0]);
        }
        for session in blocks(&page, "console") {
            let (command, shown) = session.strip_prefix("$ rulesmith ").unwrap().split_once('\n').unwrap();
            let (line, condition) =
                command.split_once(" '").map_or((command, None), |(line, rest)| (line, rest.strip_suffix('\'')));
            let done = run(&project, line, condition.as_slice()).exits(0);
            let printed = done.stdout + &done.stderr;
            let lines = printed.lines().filter(|line| !line.starts_with("trial "));
            assert_eq!(lines.flat_map(|line| [line.trim_end(), "\n"]).collect::<String>(), shown, "{command}");
        }
    }
}
