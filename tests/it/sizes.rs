//! Packs that are legal, however long or wide: nothing may recurse on their length.

use crate::observe::{first, first_json, tally};
use crate::support::{Project, pack, texts};
use rulesmith::Context;

const LONG: usize = 20_000;

/// One line for each link, with `N` as its number and `M` as the next.
fn chain(length: usize, link: &str) -> String {
    (0..length).map(|n| link.replace('N', &n.to_string()).replace('M', &(n + 1).to_string()) + "\n").collect()
}

/// Each rule uses the next, and the last yields the symbol `End` and the text "end".
pub fn chain_of_rules() -> String {
    let end = "End \"end\"\nsymbols End\nexpect \"ends\" when any(p in <End>) => always\n";
    format!("{}<r{LONG}> ::= {end}", chain(LONG, "<rN> ::= <rM>"))
}

fn run_on_a_chain_of_rules(commands: &[&str]) {
    let project = Project::new().with("a.rules", chain_of_rules());
    for command in commands {
        project.run(command).exits(0);
    }
}

#[test]
fn a_chain_of_rules_generates() {
    run_on_a_chain_of_rules(&[
        "generate a.rules --trace",
        "generate a.rules --format svg",
        "page a.rules End -o end.png",
    ]);
}

#[test]
fn a_chain_of_rules_is_checked_and_formatted() {
    run_on_a_chain_of_rules(&["check a.rules", "fmt a.rules"]);
}

#[test]
fn a_chain_of_rules_is_analysed() {
    run_on_a_chain_of_rules(&["odds a.rules", "survey a.rules -n 3", "diff a.rules a.rules -n 3", "test a.rules -n 3"]);
}

#[test]
fn a_chain_of_rules_is_completed() {
    run_on_a_chain_of_rules(&["complete a.rules --write End --freeze end.json", "show end.json"]);
}

#[test]
fn a_chain_of_joined_parts_is_drawn_as_a_tree() {
    let rules = format!("symbols S\njoins j\n{}<r{LONG}> ::= S", chain(LONG, "<rN> ::= S j <rM>"));
    let tree = Project::new().with("a.rules", rules).run("generate a.rules").exits(0).stdout;
    assert_eq!(tree.lines().count(), LONG + 2);
}

#[test]
fn a_chain_of_facts() {
    let rules = format!("<a> ::= ()\n{}fact f{LONG} = 0", chain(LONG, "fact fN = fM + 1"));
    assert_eq!(first(&rules).fact("f0").unwrap().as_number(), Some(LONG as f64));
}

#[test]
fn a_chain_of_values() {
    let rules = format!("<a> ::= S\nsymbol S {{\n{}v{LONG} = 0 }}", chain(LONG, "vN = vM + 1"));
    assert_eq!(first_json(&rules)["parts"][0]["values"]["v0"], LONG);
}

#[test]
fn a_chain_of_phases() {
    let rules = format!(
        "attributes a {{ b }}\n<a> ::= ()\nbudget a.b {{ tier low from 0 {{}}; tier high from 1 {{}} }}\n\
         culture c {{\n{}phase p{LONG} {{ a.b = 1 }} }}",
        chain(LONG, "phase pN extends pM {}")
    );
    let generator = pack(&rules).generator(&Context::new().culture("c")).unwrap();
    assert_eq!(generator.sample(&"s".into(), 0).unwrap().tier(), Some("high"));
}

fn fact(expression: String) -> String {
    first(&format!("<a> ::= ()\nfact f = {expression}")).fact("f").unwrap().to_string()
}

#[test]
fn two_hundred_thousand_operators() {
    assert_eq!(fact(format!("0{}", "+1*2".repeat(100_000))), "200000");
    assert_eq!(fact(format!("false{}", " or 1<2 and 2<1".repeat(10_000))), "false");
}

#[test]
fn a_long_row_of_else_if() {
    assert_eq!(fact(chain(LONG, "if N == 19999 then \"lN\" else") + "\"none\""), "l19999");
}

#[test]
fn a_rule_of_100000_alternatives() {
    let drawn = tally(texts(&format!("<a> ::=\n{}", chain(100_000, "|\"N\"")), 10_000));
    // Of 10,000 even draws, 9,516 are expected to differ, give or take 21.
    assert!((9400..9630).contains(&drawn.len()), "{}", drawn.len());
}

#[test]
fn many_symbols_with_values_of_their_own() {
    let rules = chain(5000, "symbol SN { vN = N }\nfact fN = sum(p in parts where p.name != \"S0\": p.vN)");
    let facts = &first_json(&format!("<a> ::= S7 S4999 S7\n{rules}"))["facts"];
    assert_eq!([&facts["f7"], &facts["f8"], &facts["f4999"]], [14, 0, 4999]);
}

#[test]
fn a_chain_of_facts_that_each_add_a_label() {
    let rules = chain(5000, "fact fN = if N == 4000 then \"lN\" else fM") + "fact f5000 = \"last\"";
    assert_eq!(first_json(&format!("<a> ::= ()\n{rules}\nfact g = f0 == \"l4000\""))["facts"]["g"], true);
}

#[test]
fn a_long_unique_rule_is_dealt_out_twice_over() {
    let dealt = first(&format!("unique <b>\n<a> ::= <b>{{{}}}\n<b> ::=\n{}", 2 * LONG, chain(LONG, "|\"N \"")));
    let words: Vec<&str> = dealt.text().split_whitespace().collect();
    assert_eq!(words.chunks(LONG).map(|round| tally(round).len()).collect::<Vec<_>>(), [LONG, LONG]);
}
