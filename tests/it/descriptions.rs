//! Descriptions: what they write, what is shut, and that they leave samples alone.

use crate::manual::blocks;
use crate::observe::refusal;
use crate::support::{codes, generator, in_repo, pack, samples};
use rulesmith::{Context, ErrorKind, Pack, Run, Seed};
use std::collections::{BTreeMap, BTreeSet};

/// Three gems in a fixed order, and a box that has no colour.
const CHEST: &str = r#"
symbol Gem { kind: ruby | opal; worth: whole 1..2000 }
symbol Box { open = true }
joins holds
<chest> ::= Box holds <Gem kind=ruby worth=1200> <Gem kind=opal worth=30> <Gem kind=ruby worth=20> $owner = "Ada" "chest"
fact price = sum(g in <Gem>: g.worth)
classes treasure
reading rich when price > 100 => treasure 2
describe <d>
"#;

/// The description `d` of the first samples.
#[track_caller]
pub fn described(rules: &str, count: u64) -> Vec<String> {
    let generator = generator(rules);
    samples(&generator, count).map(|sample| generator.describe(&sample, "d").unwrap()).collect()
}

#[track_caller]
fn assert_says(rules: &str, expected: &str) {
    assert_eq!(BTreeSet::from_iter(described(&format!("{CHEST}{rules}"), 30)), [expected.to_owned()].into(), "{rules}");
}

/// The share of each text, in per cent, is within two of what is expected.
#[track_caller]
fn assert_shares(rules: &str, expected: &[(&str, f64)]) {
    let mut shares = BTreeMap::new();
    described(&format!("{CHEST}{rules}"), 8000)
        .into_iter()
        .for_each(|text| *shares.entry(text).or_insert(0.0) += 1.0 / 80.0);
    let is_near = |&(text, share): &(&str, f64)| shares.get(text).is_some_and(|seen: &f64| (seen - share).abs() < 2.0);
    assert!(shares.len() == expected.len() && expected.iter().all(is_near), "{shares:?}");
}

#[test]
fn a_description_reads_all_of_a_finished_sample() {
    assert_says(
        r#"<d> ::= "<$owner.possessive> <(text)>: <(price).grouped>, <(scores.treasure)>, <Gem.worth>""#,
        "Ada's chest: 1,250, 2, 20",
    );
    assert_says(
        r#"<d> ::= "rich" if price > 100 and $owner == "Ada" and Gem.kind == "ruby" | "poor" if price <= 100"#,
        "rich",
    );
    assert_says(r#"<d> ::= each(j in joins: "<(j.from.name)> <(j.kind)> <(j.to.kind).a>")"#, "Box holds a ruby");
    assert_says(r#"<d> ::= "*"{(price / 400)}"#, "***");
}

#[test]
fn each_filters_sorts_and_separates() {
    assert_says(r#"<d> ::= each(g in <Gem>: <(g.worth)>, ", ", " and ")"#, "1200, 30 and 20");
    assert_says(r#"<d> ::= each(g in <Gem> where g.worth < 100: <(g.worth)>, ", ", " and ")"#, "30 and 20");
    assert_says(r#"<d> ::= each(g in <Gem> by g.worth: <(g.worth)>, "/")"#, "20/30/1200");
    assert_says(r#"<d> ::= each(g in parts by g.kind: "<(g.kind)> <(g.worth)>", "; ")"#, "opal 30; ruby 1200");
    assert_says(r#"<d> ::= "[" each(g in <Gem> where g.worth > 5000: "x", ",") "]""#, "[]");
    assert_says(r#"<d> ::= each(g in <Gem>: each(g in <Box>: <(g.name)>) , "-") "#, "Box-Box-Box");
    assert_says("<d> ::= <all([3, 1, 2])>\n<all(list)> ::= each(n in list by n: <(n).words>, \" \")", "one two three");
}

#[test]
fn an_item_with_no_text_gets_no_separator() {
    let each = "<d> ::= each(p in parts: <n(p)>, \", \", \" and \")\n<n(p)> ::= ";
    assert_says(&format!(r#"{each}"r" if p.kind == "ruby" | () if not (p.kind == "ruby")"#), "r and r");
    assert_says(&format!(r#"{each}"o" if p.worth == 30 | () if not (p.worth == 30)"#), "o");
    assert_says(&format!("{each}()"), "");
}

#[test]
fn parameters_take_any_value_and_may_recurse() {
    assert_says("<d> ::= <down(3)>\n<down(n)> ::= \"<(n)> <down(n - 1)>\" if n > 0 | \"go\" if n == 0", "3 2 1 go");
    assert_says("<d> ::= <w(\"f\")>\n<w(g)> ::= \"her\" if g == \"f\" | \"his\" if g == \"m\"", "her");
    assert_says(
        "<d> ::= pick(p in <Box>: <n(p)>) pick(g in <Gem> where g.worth == 30: <n(g)>)\n<n(p)> ::= <(p.name)>",
        "BoxGem",
    );
    assert_says("<d> ::= pick(j in joins: (<k(j)> <k(j.to)>))\n<k(x)> ::= <(x.kind)>", "holdsruby");
    let deep = described(
        &format!("{CHEST}<d> ::= <down(40000)>\n<down(n)> ::= \".<down(n - 1)>\" if n > 0 | () if n == 0"),
        1,
    );
    assert_eq!(deep[0].len(), 40_000);
}

#[test]
fn what_is_shut_is_picked_again_and_leaves_nothing_behind() {
    assert_says("<d> ::= \"a <shut>\" @ 99 | \"b\"\n<shut> ::= \"x\" if price < 0", "b");
    assert_says(r#"<d> ::= "a" pick(g in <Gem> where g.worth < 0: "x") @ 99 | "b""#, "b");
    assert_says(r#"<d> ::= each(p in parts: <(p.worth)>) @ 99 | "b""#, "b");
    assert_says(r#"<d> ::= pick(p in parts: <(p.open)>)"#, "true");
    assert_says(r#"<d> ::= ("gone" pick(a in arrangements: "x"))?"#, "");
    assert_says(r#"<d> ::= ($owner = "Bo" pick(a in arrangements: "x") @ 99 | ()) <$owner>"#, "Ada");
    assert_says(r#"<d> ::= (local $owner = "Bo" <$owner>) <$owner>"#, "BoAda");
    assert_says("<d> ::= <shut>{0..3} \"b\" | <shut>{1..3} \"c\"\n<shut> ::= \"x\" if price < 0", "b");
    assert_says(r#"<d> ::= "first" @ 100% | "second""#, "first");
    assert_says(r#"<d> ::= pick(a in arrangements: "x") @ 100% | "second""#, "second");
}

#[test]
fn picking_again_keeps_the_odds_of_what_is_left() {
    let shut = |name: &str| format!(" | \"{name}<shut>\" @ 4");
    let rules =
        format!("<d> ::= \"a\" | \"b\" @ 3{}{}{}\n<shut> ::= \"x\" if price < 0", shut("c"), shut("d"), shut("e"));
    assert_shares(&rules, &[("a", 25.0), ("b", 75.0)]);
    assert_shares("<d> ::= pick(p in parts: <(p.worth)>)", &[("1200", 33.3), ("30", 33.3), ("20", 33.3)]);
    assert_shares(
        r#"<d> ::= "a" @ 20% | "b" @ (price / 1250) | "c" @ 3 | "d" @ (0 - 1)"#,
        &[("a", 20.0), ("b", 20.0), ("c", 60.0)],
    );
    assert_shares(
        "<d> ::= \"a\" | \"b\" | \"c\"\n<d> -= \"c\"\n<d> |= \"e\"\n<d> *= \"a\" @ 2",
        &[("a", 50.0), ("b", 25.0), ("e", 25.0)],
    );
}

#[test]
fn unique_and_once_last_for_one_description() {
    let words = "<w> ::= \"a\" | \"b\" | \"c\"\n";
    let sorted = |text: &str| String::from_iter(BTreeSet::from_iter(text.chars()));
    for text in described(&format!("{CHEST}{words}unique <w>\n<d> ::= <w>{{6}}"), 30) {
        assert_eq!([sorted(&text[..3]), sorted(&text[3..])], ["abc"; 2]);
    }
    for text in described(&format!("{CHEST}{words}once <w> within <p>\n<p> ::= <w>{{1..9}}\n<d> ::= <p> \" \" <p>"), 30)
    {
        assert!(text.split(' ').all(|half| !half.is_empty() && sorted(half).len() == half.len()), "{text}");
    }
}

#[test]
fn descriptions_change_no_sample_and_no_fingerprint() {
    let plain =
        "<tale> ::= <beast> <beast> Coin\n<beast> ::= \"ox\" | \"elk\" | \"owl\"\nsymbol Coin { n: whole 1..99 }\n";
    let more = r#"
describe <d>
<d> ::= $mood = <mood> "<$mood> <beast.plural.twisted> <mood>*" each(c in <Coin>: <line(c)>)
<line(c)> ::= <(c.n).words>
<mood> ::= "glad" | "grim"
<mood> |= "wry"
repeat <d> { count = 1..2 }
inflect plural { elk: elks }
inflect twisted { "*": "*!" }
inflect contract { "a b": ab }
"#;
    let (before, after) =
        (pack(&format!("{plain}unique <beast>")), pack(&format!("{plain}unique <mood>, <beast>{more}")));
    assert_eq!(before.fingerprint(), after.fingerprint());
    let [before, after] = [before, after].map(|pack| pack.generator(&Context::new()).unwrap());
    for (old, new) in samples(&before, 50).zip(samples(&after, 50)) {
        assert!(after.describe(&new, "d").unwrap().contains('!') && old == new);
    }
    let drawn = pack(&format!("{plain}<tale> |= <beast.plural>\ninflect plural {{ elk: elks }}"));
    assert_ne!(drawn.fingerprint(), pack(&format!("{plain}<tale> |= <beast.plural>")).fingerprint());
}

#[test]
fn a_block_counts_for_each_filter_that_reads_it() {
    let plain = "<tale> ::= <word.a>\n<word> ::= \"brocks\"\n";
    let listed = format!("{plain}inflect plural {{ brocks: brockses }}\n");
    let described = format!("{listed}describe <d>\n<d> ::= <word.plural>\n");
    let unread = format!("{listed}inflect past {{ go: goed }}\n");
    let [plain, listed, described, unread] = [plain, &listed, &described, &unread].map(|rules| {
        let generator = pack(rules).generator(&Context::new()).unwrap();
        (samples(&generator, 1).next().unwrap().text().to_owned(), generator.pack().fingerprint())
    });
    assert_eq!((&*plain.0, &*listed.0), ("brocks", "a brocks"));
    assert_ne!(plain.1, listed.1);
    assert_eq!([&described, &unread], [&listed; 2]);
}

#[test]
fn the_fingerprint_tells_each_kind_of_once_and_unique_apart() {
    let rules = "<tale> ::= <pair> <beast>\n<pair> ::= <beast> <beast>\n<beast> ::= \"ox\" | \"elk\" | \"owl\"\n";
    let fingerprint = |line: &str| pack(&format!("{rules}{line}")).fingerprint();
    let scopes = ["", " within run", " within <pair>", " within <tale>"];
    let lines = scopes.map(|scope| format!("once <beast>{scope}"));
    let others = ["", "unique <beast>", "unique <pair>", "unique <beast> within run"];
    let all: std::collections::BTreeSet<String> = lines.iter().map(|it| &**it).chain(others).map(fingerprint).collect();
    assert_eq!(all.len(), 8);
    let described = "once <mood>, <beast>\ndescribe <d>\n<d> ::= <mood>\n<mood> ::= \"glad\" | \"grim\"";
    assert_eq!(fingerprint(described), fingerprint("once <beast>"));
}

#[test]
fn one_description_does_not_move_another() {
    let first = format!("{CHEST}<d> ::= <w> <w>\n<w> ::= \"a\" | \"b\" | \"c\"\n");
    assert_eq!(described(&first, 40), described(&format!("{first}describe <e>\n<e> ::= <w>"), 40));
}

#[test]
fn a_description_that_never_ends_meets_a_limit() {
    let many = "symbols A\n<all> ::= A{3000}\ndescribe <d>\n";
    for (rules, limit) in [
        (r#"<d> ::= "x" <d>"#.to_owned(), "5,000,000 expansions"),
        ("<d> ::= <up(0)>\n<up(n)> ::= <up(n + 1)>".to_owned(), "5,000,000 expansions"),
        ("<d> ::= each(a in parts: each(b in parts: each(c in parts: ())))".to_owned(), "5,000,000 expansions"),
        (format!("<d> ::= each(a in parts: each(b in parts: \"{}\"))", "x".repeat(5000)), "64 MiB of text"),
    ] {
        let generator = generator(&format!("{many}{rules}"));
        let error = generator.describe(&generator.sample(&Seed::new("1"), 0).unwrap(), "d").unwrap_err();
        assert!(error.kind() == ErrorKind::Limit && error.to_string().contains(limit), "{error}");
    }
}

#[test]
fn only_a_generator_s_own_samples_and_names_can_be_described() {
    let rules = format!("{CHEST}<d> ::= \"x\"");
    let (ours, theirs) = (generator(&rules), generator(&rules));
    let sample = ours.sample(&Seed::new("1"), 0).unwrap();
    assert_eq!(theirs.describe(&sample, "d").unwrap_err().kind(), ErrorKind::Usage);
    assert!(ours.describe(&sample, "dd").unwrap_err().help().unwrap().contains("`d`"));
    assert_eq!(ours.describe(&sample, "<d>").unwrap(), "x");
}

#[test]
fn mistakes_in_descriptions_are_explained() {
    for (rules, code, advice) in [
        ("<d> ::= Box", "type-mismatch", "only reads"),
        ("<d> ::= <chest>", "type-mismatch", "only reads"),
        ("<d> ::= \"<price>\"", "undefined-name", "`<(price)>`"),
        ("<d> ::= each(g in <Gem>: \"<g.kind.a>\")", "undefined-name", "`<(g.kind)>`"),
        ("<d> ::= each(g in <Gem>: <(g)>)", "type-mismatch", "`.name`"),
        ("<d> ::= each(g in <Gem>: <n(g)>)\n<n(g)> ::= <(g.wroth)>", "undefined-name", "`worth`"),
        ("<d> ::= <n>\n<n(g)> ::= <(g)>", "type-mismatch", "`<n(g)>`"),
        ("<d> ::= <wrod>\n<word> ::= \"x\"\nstart <chest>", "undefined-name", "`<word>`"),
        ("<d> ::= \"x\"\n<chest> |= each(g in <Gem>: \"x\")", "type-mismatch", "describe"),
        ("<d> ::= \"x\"\n<chest> |= <n(1)>\n<n(g)> ::= \"x\"", "type-mismatch", "describe"),
        ("<d> ::= <w>\n<w> ::= \"x\"\nunique <w> within run", "type-mismatch", "within run"),
    ] {
        let error = Pack::from_sources([("a", format!("{CHEST}{rules}"))]).unwrap_err();
        let is_it = |report: &rulesmith::Diagnostic| {
            report.code() == code && report.help().is_some_and(|help| help.contains(advice))
        };
        assert!(error.diagnostics().iter().any(is_it), "{rules}: {:#?}", error.diagnostics());
    }
    refusal(&format!("{CHEST}<d> ::= \"x\"\n<d> ::= \"y\""), "duplicate-name");
}

#[test]
fn check_knows_what_descriptions_use() {
    let rules = "input mood: 0..1\ntags grim\n<a> ::= $hero = \"Ada\"\ndescribe <d>\n<d> ::= \"<$hero> <(mood)>\" @ 1, grim +1\n";
    assert_eq!(codes(rules), [""; 0]);
    assert_eq!(codes(&format!("{rules}<lost(p)> ::= <(p.name)>")), ["unreachable-rule"]);
    assert_eq!(codes(&format!("{rules}inflect plurl {{ ox: oxes }}")), ["unused-declaration"]);
    assert_eq!(codes(&format!("{rules}<d> |= \"rare\" @ 0.001")), ["weight-under-floor"]);
    assert_eq!(codes(&format!("{rules}<d> *= \"absent\" @ 2")), ["unmatched-factor"]);
    assert_eq!(codes(&format!("{rules}describe <e>\n<e> ::= \"x\" <e>")), ["never-finishes"]);
    assert_eq!(codes(&format!("{rules}describe <e>\n<e> ::= <e> <e> @ 1.1 | \"x\"")), ["runaway-recursion"]);
    assert_eq!(codes(&format!("{rules}<d> |= \"a\" @ 70% | \"b\" @ 70%")), ["excess-shares"]);
    assert_eq!(codes(&format!("{rules}describe <e>\n<e> ::= <(1 / mood)>")), ["out-of-range"]);
    assert_eq!(codes("describe <d>\n<d> ::= \"x\""), ["missing-start"]);
}

#[test]
fn a_table_s_wording_reaches_descriptions_alone() {
    let rules = "table Base from \"b.csv\" { label: wording }\n<r> ::= Base\ndescribe <d>
<d> ::= \"<Base.label.a> \" each(b in parts: <(b.label).upper>) @ 100% | \"nameless\"";
    let load =
        |label: &str| Pack::from_sources([("a.rules", rules), ("b.csv", &format!("ID,Label\naxe,{label}\n"))]).unwrap();
    assert_eq!(load("axe").fingerprint(), load("adze").fingerprint());
    for (label, expected) in [("axe", "an axe AXE"), ("<r>", "a <r> <R>"), ("", "nameless")] {
        let generator = load(label).generator(&Context::new()).unwrap();
        assert_eq!(generator.describe(&samples(&generator, 1).next().unwrap(), "d").unwrap(), expected);
    }
}

#[test]
fn in_a_run_a_description_reads_the_inputs_that_its_sample_had() {
    let generator = generator(
        "input n: whole 0..9\nnext n = n + 1\n<r> ::= \"x\" if n < 2 | \"y\" if n >= 2\ndescribe <d>\n<d> ::= <(n)> <(text)>",
    );
    let mut run = Run::new(&Seed::new("1"));
    let drawn: Vec<_> = (0..4).map(|_| run.next(&generator).unwrap()).collect();
    assert_eq!(
        drawn.iter().map(|sample| generator.describe(sample, "d").unwrap()).collect::<Vec<_>>(),
        ["0x", "1x", "2y", "3y"]
    );
}

#[test]
fn added_descriptions_serialise_and_do_not_outlive_their_sample() {
    let (generator, seed) = (generator(&format!("{CHEST}<d> ::= \"x\"")), Seed::new("1"));
    let mut sample = generator.sample(&seed, 0).unwrap();
    (0..2).for_each(|_| sample.add_description(&generator, "d").unwrap());
    assert_eq!(serde_json::to_value(&sample).unwrap()["texts"], serde_json::json!({"d": "x"}));
    generator.sample_into(&seed, 1, &mut sample).unwrap();
    assert_eq!(sample.descriptions().count(), 0);
}

#[test]
fn the_manual_s_first_example_reads_as_it_says() {
    let page = std::fs::read_to_string(in_repo("docs/descriptions.md")).unwrap();
    let generator = generator(&blocks(&page, "rules")[0]);
    let label = generator.describe(&generator.sample(&Seed::new("7"), 0).unwrap(), "label").unwrap();
    assert!(page.contains(&format!("\n> {label}\n")), "{label}");
}
