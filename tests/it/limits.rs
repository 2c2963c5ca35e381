//! Each limit allows all that it promises, and refuses more in a few clear words.

use crate::observe::{failure, first, refusal};
use crate::support::{Project, pack};
use rulesmith::{Context, ErrorKind, Frozen, Pack, Seed};

fn nested(open: &str, inner: &str, close: &str, depth: usize) -> String {
    format!("{}{inner}{}", open.repeat(depth), close.repeat(depth))
}

/// Every way to nest, each this deep.
fn nestings(depth: usize) -> Vec<String> {
    let items = [("(", ")"), ("[", "]"), ("(\"a\" | ", ")?"), ("(s:", " S)")];
    let values = [
        ("(", "1", ")"),
        ("[", "1", "]"),
        ("abs(", "1", ")"),
        ("match 1 { _: ", "1", " }"),
        ("not ", "true", ""),
        ("- ", "1", ""),
        ("if true then ", "1", " else 2"),
        ("any(p in parts: ", "true", ")"),
    ];
    let items =
        items.map(|(open, close)| format!("slot s: one\nsymbols S\n<a> ::= {}", nested(open, "S", close, depth)));
    let values = values
        .map(|(open, inner, close)| format!("symbols S\n<a> ::= S\nfact f = {}", nested(open, inner, close, depth)));
    items.into_iter().chain(values).collect()
}

/// What a game's job system may give its threads.
fn on_a_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(256 << 10).spawn(test).unwrap().join().unwrap();
}

#[test]
fn nesting_may_be_128_deep() {
    let mut all = nestings(128);
    all.push(format!(
        "<a> ::= ()\nfact f = {}",
        nested("(if false or true and not 0 > 1 + 2 * -", "1", " then 1 else 0)", 128)
    ));
    on_a_small_stack(move || all.iter().for_each(|rules| use_in_every_way(rules)));
}

fn use_in_every_way(rules: &str) {
    let (pack, seed) = (pack(rules), Seed::new("deep"));
    let compiled = Pack::from_compiled(&pack.to_compiled()).unwrap().generator(&Context::new()).unwrap();
    pack.check();
    let generator = pack.generator(&Context::new()).unwrap();
    let sample = generator.sample(&seed, 0).unwrap();
    assert_eq!(sample.attempts(), 1);
    assert_eq!(compiled.sample(&seed, 0).unwrap(), sample);
    assert_eq!(serde_json::to_string(&sample).unwrap(), format!("{sample:?}"));
    assert_eq!(generator.trace(&seed, 0).sample().unwrap(), &sample);
    serde_json::to_string(&(generator.odds(), generator.trace(&seed, 0), generator.survey(&seed, 2).unwrap())).unwrap();
    assert_eq!(generator.diff(&generator, &seed, 2).unwrap().changed(), 0.0);
    let frozen = generator.complete(["S"], &seed, 0).unwrap().freeze();
    assert_eq!(Frozen::from_json(&frozen.to_json()).unwrap(), frozen);
}

#[test]
fn deeper_nesting_is_refused() {
    for rules in [nestings(129), nestings(5000)].concat() {
        assert!(refusal(&rules, "limit-exceeded").message().contains("128"));
    }
}

#[track_caller]
fn assert_refused_briefly(rules: &str, words: &str) {
    let project = Project::new().with("a.rules", rules);
    let run = project.run("generate a.rules --seed 1").exits(1).says(words);
    assert!(run.stdout.is_empty() && run.stderr.len() < 2000, "{} bytes:\n{:.2000}", run.stderr.len(), run.stderr);
}

#[test]
fn two_hundred_thousand_brackets() {
    assert_refused_briefly(&format!("<a> ::= {}", nested("(", "\"x\"", ")", 200_000)), "limit of 128");
    assert_refused_briefly(&format!("<a> ::= ()\nfact f = {}", "[".repeat(200_000)), "limit of 128");
}

#[test]
fn two_hundred_thousand_nots() {
    assert_refused_briefly(&format!("<a> ::= ()\nfact f = {}true", "not ".repeat(200_000)), "limit of 128");
}

fn doubling(last: &str) -> String {
    (0..60)
        .map(|n| format!("<r{n}> ::= <r{0}> <r{0}>\n", n + 1))
        .chain([format!("symbols S\n<r60> ::= {last}")])
        .collect()
}

#[test]
fn sixty_rules_that_each_double_the_last() {
    assert_refused_briefly(&doubling("()"), "5,000,000 expansions");
    assert_refused_briefly(&doubling("S"), "1,000,000 parts");
    assert_refused_briefly(&doubling(&format!("\"{}\"", "x".repeat(1000))), "64 MiB");
}

#[test]
fn sixty_texts_or_lists_that_each_double_the_last() {
    assert_refused_briefly(&format!("<a> ::= $t = \"x\" {}", "$t = \"<$t><$t>\" ".repeat(60)), "64 MiB");
    let lists: String = (0..60).map(|n| format!("fact f{} = [f{n}, f{n}]\n", n + 1)).collect();
    assert_refused_briefly(&format!("<a> ::= ()\nfact f0 = 1\n{lists}"), "limit");
}

#[test]
fn a_count_of_four_billion() {
    for rules in [
        "<a> ::= \"x\"{4000000000}",
        "<a> ::= \"x\"*\nrepeat <a> { count = 4e9 }",
        "<a> ::= ()\npattern p = 2..4294967298",
    ] {
        assert_refused_briefly(rules, "5,000,000");
    }
}

#[test]
fn a_sample_may_reach_each_limit_and_passing_one_is_never_a_redraw() {
    let kibibyte = "x".repeat(1024);
    assert_eq!(first("symbols S\n<a> ::= S{1000000}").parts().len(), 1_000_000);
    assert_eq!(first(&format!("<a> ::= \"{kibibyte}\"{{65536}}")).text().len(), 64 << 20);
    assert_eq!(first("<a> ::= <b>{4999999}\n<b> ::= \"x\"").text().len(), 4_999_999);
    for rules in [
        "<a> ::= S{1000000} S",
        "<a> ::= (S+ as p)+ as p\npattern p = 1001",
        &format!("<a> ::= \"{kibibyte}\"{{65536}} \"x\""),
        "<a> ::= <b>{4999999} <b>\n<b> ::= \"x\"",
    ] {
        assert_eq!(failure(&format!("symbols S\n{rules}")).kind(), ErrorKind::Limit, "{rules:.40}");
    }
}

#[test]
fn a_file_of_more_than_32_mib() {
    assert_refused_briefly(&format!("<a> ::= () #{}", "x".repeat(32 << 20)), "32 MiB");
}

#[test]
fn an_error_200000_columns_along_a_line() {
    let line = format!("<a> ::= \"{}\" ", "é".repeat(200_000));
    assert_eq!(refusal(&format!("{line}<b>"), "undefined-name").position(), Some((1, 200_013)));
    assert_refused_briefly(&format!("{line}<b>"), "no rule or form named `<b>`");
    assert_refused_briefly(&format!("{line}@ @"), "200014");
}

#[test]
fn twenty_thousand_errors_at_once() {
    for mistake in ["<missing-N>", "(\"x\"", "\"x\" @ @"] {
        let rules: String =
            (0..20_000).map(|n| format!("<r{n}> ::= {}\n", mistake.replace('N', &n.to_string()))).collect();
        assert_eq!(Pack::from_sources([("a.rules", &rules)]).unwrap_err().diagnostics().len(), 20_000, "{mistake}");
        let run = Project::new().with("a.rules", rules).run("generate a.rules").exits(1);
        assert!(run.stderr.len() < 50_000, "{} bytes", run.stderr.len());
    }
}
