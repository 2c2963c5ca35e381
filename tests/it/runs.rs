//! Runs: what they carry, and that they can be saved at any point.

use crate::fixtures::fixture_pack;
use crate::support::{codes, fixture, generator, pack};
use proptest::prelude::{ProptestConfig, prop, proptest};
use rulesmith::{Context, ErrorKind, Generator, Run, Seed};
use std::collections::BTreeSet;

fn new_run() -> Run {
    Run::new(&Seed::new("test"))
}

#[track_caller]
fn steps(run: &mut Run, generator: &Generator, count: usize) -> Vec<String> {
    (0..count).map(|_| run.next(generator).unwrap().text().to_owned()).collect()
}

fn reopened(run: &Run) -> Run {
    Run::from_json(&run.to_json()).unwrap()
}

fn dealing() -> Generator {
    fixture_pack("golden/dealing").generator(&Context::new()).unwrap()
}

const PITY: &str = "input misses: whole 0..5\nsymbols Hit\nnext misses = if any(p in <Hit>) then 0 else misses + 1
    <a> ::= Hit \"!\" @ 5% | \".\" if misses < 5";
const BARKS: &str = "unique <a> within run\n<a> ::= a => \"a\" | b => \"b\" @ 9 | c => \"c\" | d => \"d\"";

#[test]
fn a_pity_timer_bounds_every_wait() {
    let drawn = steps(&mut new_run(), &generator(PITY), 2_000).concat();
    assert_eq!(drawn.split('!').map(str::len).max(), Some(5));
}

#[test]
fn the_first_sample_of_a_run_is_the_plain_one() {
    let (generator, seed) = (dealing(), Seed::new("test"));
    for index in 0..50 {
        assert_eq!(Run::starting_at(&seed, index).next(&generator).unwrap(), generator.sample(&seed, index).unwrap());
    }
}

#[test]
fn each_sample_is_the_plain_one_for_the_runs_inputs() {
    let guards: String = (0..12).map(|n| format!("| \"g{n}\" if n > {n} ")).collect();
    for extra in ["", &guards] {
        let pack = pack(&format!(
            "input n: whole 0..30\nnext n = if n > 20 then 0 else n + 1\npattern row = 1..40\nform <f> {{}}
            <a> ::= (\"x\" @ (n - 4) | \"y\" @ (n)% | <b>{{(n / 8)}} | <f>{{(n - 9)}} as row | \"z\" {extra})\n<b> ::= \"b\" if n > 15"
        ));
        let (generator, mut run) = (pack.generator(&Context::new()).unwrap(), new_run());
        for index in 0..90 {
            let plain =
                pack.generator(&Context::new().set("n", (index % 22) as f64)).unwrap().sample(run.seed(), index);
            assert_eq!(run.next(&generator).unwrap(), plain.unwrap());
        }
    }
}

#[test]
fn next_keeps_inputs_of_every_type_within_their_range() {
    let rules = r#"input n: whole 0..5
        input side: left | right
        input last: text = "none"
        next n = n * 2 + 1.5
        next side = if side == "left" then "right" else "left"
        next last = text
        symbol S { n = n; side = side; last = length(last) }
        <a> ::= S "<S.n> <S.side> <S.last>""#;
    let (generator, mut run) = (generator(rules), new_run());
    assert_eq!(steps(&mut run, &generator, 3), ["0 left 4", "1 right 8", "3 left 9"]);
    assert_eq!(steps(&mut reopened(&run), &generator, 2), ["5 right 8", "5 left 9"]);
    assert_eq!(codes("input s: a | b\nnext s = \"c\"\n<a> ::= \"x\" if s == \"a\" | \"y\""), ["unknown-label"]);
    assert_eq!(codes("input n: 0..1\nnext n = true\n<a> ::= \"x\""), ["type-mismatch"]);
    assert_eq!(codes("input n: 0..1\nnext n = 1\nnext n = 0\n<a> ::= \"x\""), ["duplicate-name"]);
}

#[test]
fn the_context_may_change_but_the_runs_own_inputs_win_after_the_first() {
    let pack = pack("input n: 0..99\ninput step: 0..9\nnext n = n + step\nsymbol S { n = n }\n<a> ::= S \"<S.n>\"");
    let (mut run, with) = (new_run(), |n, step| pack.generator(&Context::new().set("n", n).set("step", step)).unwrap());
    assert_eq!(
        [with(10.0, 1.0), with(50.0, 5.0), with(0.0, 0.0)].map(|it| steps(&mut run, &it, 1).remove(0)),
        ["10", "11", "16"]
    );
}

#[test]
fn a_deck_is_dealt_out_before_it_is_shuffled() {
    let drawn = steps(&mut new_run(), &generator(BARKS), 200);
    assert!(drawn.chunks(4).all(|round| BTreeSet::from_iter(round).len() == 4));
    assert!(BTreeSet::from_iter(drawn.chunks(4)).len() > 5);
}

#[test]
fn what_is_spent_stays_spent_and_a_failed_step_changes_nothing() {
    let (generator, mut run) = (generator("once <a> within run\n<a> ::= \"x\" | \"y\""), new_run());
    assert_eq!(BTreeSet::from_iter(steps(&mut run, &generator, 2)).len(), 2);
    let before = run.to_json();
    assert_eq!(run.next(&generator).unwrap_err().kind(), ErrorKind::Rejected);
    assert_eq!(run.to_json(), before);
    assert!(generator.sample(run.seed(), 2).is_ok());
}

#[test]
fn a_rejected_attempt_spends_nothing_of_a_run() {
    let rules = "once S.v within run\nsymbol S { v: whole 1..20; n: 0..1 }\n<a> ::= S \"<S.v>\"\nreject \"low\" when any(s in <S>: s.n < 0.6)";
    assert_eq!(BTreeSet::from_iter(steps(&mut new_run(), &generator(rules), 20)).len(), 20);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(16))]

    #[test]
    fn a_run_that_is_saved_and_reopened_goes_on_as_if_it_had_never_stopped(
        seed in "[a-z]{1,4}",
        stops in prop::collection::vec(prop::bool::weighted(0.3), 40),
    ) {
        let (generator, recompiled) = (dealing(), dealing());
        let (mut steady, mut stopping) = (Run::new(&Seed::new(&seed)), Run::new(&Seed::new(&seed)));
        for (step, stops) in stops.into_iter().enumerate() {
            if stops {
                stopping = reopened(&stopping);
            }
            assert_eq!(stopping.next(if step % 7 < 5 { &generator } else { &recompiled }).unwrap(), steady.next(&generator).unwrap());
            assert_eq!(stopping.to_json(), steady.to_json());
        }
    }
}

#[test]
fn a_run_goes_on_after_its_rules_are_edited() {
    let mut run = new_run();
    let first = steps(&mut run, &generator(BARKS), 2);
    let reworded = generator(&format!("input extra: 0..1\n{}", BARKS.replace("=> \"", "=> \"new ")));
    let expected = steps(&mut run.clone(), &generator(BARKS), 10);
    assert_eq!(Vec::from_iter(steps(&mut reopened(&run), &reworded, 10).iter().map(|it| &it[4..])), expected);

    // Rules that mention none of it lose none of it.
    steps(&mut run, &generator(PITY), 3);
    let rest = steps(&mut reopened(&run), &generator(BARKS), 2);
    assert_eq!(BTreeSet::from_iter(first.iter().chain(&rest)).len(), 4);
}

#[test]
fn a_saved_input_is_kept_within_what_the_edited_rules_allow() {
    let state = r#"{"format":1,"seed":"s","index":9,"inputs":{"n":70.5,"side":"gone"},"spent":{}}"#;
    let rules = "input n: whole 0..9\ninput side: left | right\nnext n = n\nnext side = side\nsymbol S { n = n; side = side }\n<a> ::= S \"<S.n> <S.side>\"";
    assert_eq!(steps(&mut Run::from_json(state).unwrap(), &generator(rules), 1), ["9 left"]);
}

#[test]
fn a_state_of_the_first_format_opens_whole() {
    let saved = std::fs::read_to_string(fixture("runs/format-1.json")).unwrap();
    let (generator, mut run) = (dealing(), Run::new(&Seed::new("format 1")));
    steps(&mut run, &generator, 6);
    let mut opened = Run::from_json(&format!("\u{feff}{saved}")).unwrap();
    assert_eq!(opened.to_json(), run.to_json());
    assert_eq!(steps(&mut opened, &generator, 20), steps(&mut run, &generator, 20));
}

#[test]
fn spent_values_are_saved_as_they_print() {
    let rules = "once S.v, S.n within run\nsymbol S { v: \"é\" | b | c; n: 0.5 | 2 | 3 }\n<a> ::= S \"<S.v><S.n>\"";
    let state = |index, n, v| {
        format!(r#"{{"format":1,"seed":"s","index":{index},"inputs":{{}},"spent":{{"S.n":[{n}],"S.v":[{v}]}}}}"#)
    };
    let mut run = Run::from_json(&state(2, r#""0.5","3""#, r#""c","é""#)).unwrap();
    assert_eq!(steps(&mut run, &generator(rules), 1), ["b2"]);
    assert_eq!(run.to_json(), state(3, r#""0.5","2","3""#, r#""b","c","é""#));
}

#[test]
fn a_damaged_state_is_refused() {
    let saved = std::fs::read_to_string(fixture("runs/format-1.json")).unwrap();
    let cut = (0..saved.trim_end().len()).filter_map(|end| saved.get(..end)).map(str::to_owned);
    let changes = [
        ("\"spent\"", "\"spemt\""),
        ("\"index\":6", "\"index\":-6"),
        ("\"format\":1", "\"format\":0"),
        ("\"<bark>\":[\"", "\"<bark>\":[\"x"),
        ("\"inputs\":{", "\"inputs\":{\"n\":null,"),
    ];
    for damaged in cut.chain(changes.map(|(from, to)| saved.replace(from, to))).chain(["[1,\"s\",0,{},{}]".to_owned()])
    {
        assert_eq!(Run::from_json(&damaged).unwrap_err().kind(), ErrorKind::Format, "{damaged}");
    }
    let newer = Run::from_json("{\"format\":2,\"other\":[]}").unwrap_err();
    assert!(newer.to_string().contains("format 2") && newer.help().unwrap().contains("upgrade"));
}
