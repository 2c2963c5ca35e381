//! `odds --chance` and `Condition::chance`: exact where the manual says so, and honest elsewhere.

use crate::random_packs::{config, contexts, packs};
use crate::support::{generator, pack};
use proptest::proptest;
use rulesmith::{Certainty, Context, ErrorKind, Generator, Pack, Seed};

#[track_caller]
fn assert_exact(rules: &str, condition: &str, expected: f64) {
    let chance = generator(rules).condition(condition).unwrap().chance().unwrap();
    assert_eq!(chance.certainty(), Certainty::Exact, "{condition}");
    assert!((chance.value() - expected).abs() <= 1e-7 * expected, "{condition}: {} for {expected}", chance.value());
    assert_eq!(chance.interval(), [chance.value(); 2]);
}

fn binomial(trials: i32, chance: f64, hits: i32) -> f64 {
    let ways: f64 = (0..hits).map(|hit| f64::from(trials - hit) / f64::from(hit + 1)).product();
    ways * chance.powi(hits) * (1.0 - chance).powi(trials - hits)
}

#[test]
fn a_binomial_tail() {
    let rules = "symbols Hit, Miss\n<a> ::= (Hit | Miss @ 19){40}\nfact hits = count(p in <Hit>)";
    let tail = |least: i32| (least..=40).map(|hits| binomial(40, 0.05, hits)).sum::<f64>();
    assert_exact(rules, "count(p in <Hit>) >= 5", tail(5));
    assert_exact(rules, "24.5 < hits", tail(25));
    assert_exact(rules, "hits in [1, 3]", binomial(40, 0.05, 1) + binomial(40, 0.05, 3));
    assert_exact(rules, "hits >= 2 and not count(p in parts: p is Miss) < 37", tail(2) - tail(4));
    assert_exact(rules, "all(p in parts: p.name == \"Miss\")", binomial(40, 0.05, 0));
    assert_exact(rules, "hits + count(p in <Miss>) == 40", 1.0);
    assert_exact(rules, "hits > 40", 0.0);
}

#[test]
fn one_in_a_billion_keeps_its_digits() {
    let rules = "symbols Grail, Dust\n<a> ::= (Grail | Dust @ 999999999){1000}";
    assert_exact(rules, "any(p in <Grail>)", -(1000.0 * (-1e-9_f64).ln_1p()).exp_m1());
    assert_exact(rules, "count(p in <Grail>) == 2", binomial(1000, 1e-9, 2));
}

#[test]
fn a_branching_process() {
    let rules = "symbols Leaf, Gem\n<t> ::= <t> <t> @ 4 | Leaf @ 5.9 | Gem @ 0.1";
    // No gem has the chance q = 0.4 q² + 0.59, and k leaves have Catalan's number of shapes.
    assert_exact(rules, "any(p in <Gem>)", 1.0 - (1.0 - (1.0 - 4.0 * 0.4 * 0.59_f64).sqrt()) / 0.8);
    assert_exact(rules, "count(p in parts) == 5", 14.0 * 0.4_f64.powi(4) * 0.6_f64.powi(5));
}

#[test]
fn policies_and_arrangements() {
    assert_exact("symbols A\n<a> ::= A*\nrepeat <a> { count = 1..4; more = 0.3 }", "count(p in <A>) == 4", 0.027);
    let fading = "symbols A\n<a> ::= A <a>*\nrepeat <a> { count = 0..1; more = 0.8; decay = 0.5 }";
    assert_exact(fading, "count(p in <A>) >= 4", 0.8 * 0.4 * 0.2);
    let studs =
        "form <stud> { size: small @ 3 | large }\npattern pair = 2\npattern ring = 3..6\n<a> ::= <stud>+ as any";
    assert_exact(studs, "count(p in <stud>: p.size == \"large\") >= 5", 0.25 * 0.5 * 0.5);
}

#[test]
fn labels_that_are_drawn_fixed_or_computed() {
    let rules = "input level: 1..9 = 2\nsymbol Axe { grade: plain @ 8 | fine @ 2; cursed: true | false @ 3\n\
                 price = match grade { plain: 1, fine: 5 } }\n<a> ::= Axe <Axe grade=plain> (\"a\" | \"b\")";
    assert_exact(rules, "any(a in <Axe>: a.grade == \"fine\" and a.cursed)", 0.05);
    assert_exact(rules, "any(a in parts where a.price > level: not a.cursed)", 0.15);
    assert_exact(rules, "any(a in <Axe>: a.cursed) or level > 5", 1.0 - 0.75 * 0.75);
}

#[test]
fn a_fixed_list_column_keeps_its_other_items() {
    let rules = "table Affix from \"a.csv\" { fits: list }\n<item> ::= <Affix fits=weapon>";
    let pack = Pack::from_sources([("a.rules", rules), ("a.csv", "ID,Fits\nswift,\"weapon, jewel\"\nember,weapon\n")]);
    let generator = pack.unwrap().generator(&Context::new()).unwrap();
    let chance = generator.condition("any(a in <Affix>: \"jewel\" in a.fits)").unwrap().chance().unwrap();
    assert_eq!((chance.value(), chance.certainty()), (0.5, Certainty::Exact));
}

#[test]
fn whole_ranges_are_solved() {
    let rules = "symbol Die { sides: 4 | 6; roll = whole 1..sides; pair = (whole 1..6) + (whole 1..6) }\n<a> ::= Die";
    assert_exact(rules, "any(d in <Die>: d.roll > 3)", 0.375);
    assert_exact(rules, "any(d in <Die>: d.pair == 7)", 1.0 / 6.0);
}

#[test]
fn what_shares_crowd_out_only_at_first_is_not_called_impossible() {
    for rules in ["<a> ::= N (B @ 100% if N.n == 0 | A)", "<a> ::= <b>{1..2}\n<b> ::= B @ 100% | A\nunique <b>"] {
        let generator = generator(&format!("symbols A, B\nsymbol N {{ n: 0 | 1 }}\n{rules}"));
        let (chance, odds) = (generator.condition("any(p in <A>)").unwrap().chance().unwrap(), generator.odds());
        let [low, high] = odds.interval("A").unwrap();
        assert!(chance.certainty() == Certainty::Estimated && (chance.value() - 0.5).abs() < 0.01, "{rules}");
        assert!(low < high && (odds.expected("A").unwrap() - 0.5).abs() < 0.02, "{rules}: {low}..{high}");
    }
}

fn measured(generator: &Generator, condition: &str, count: u64) -> f64 {
    let (condition, seed) = (generator.condition(condition).unwrap(), Seed::new("measured"));
    (0..count).filter(|&index| condition.find(&seed, index..index + 1).unwrap().is_some()).count() as f64 / count as f64
}

#[test]
fn what_is_rejected_spent_or_guarded_on_draws_is_sampled() {
    for (rules, expected) in [
        ("<a> ::= (A | B){2}\nreject \"twins\" when count(p in <B>) == 2", 1.0),
        ("<a> ::= <b> <b>\n<b> ::= A | B | C\nonce <b>", 2.0 / 3.0),
        ("<a> ::= <b> <b>\n<b> ::= A | B | C\nunique <b>", 2.0 / 3.0),
        ("<a> ::= $k = (\"x\" | \"y\" @ 3) (A if $k == \"x\" | B if $k == \"y\")", 0.25),
        ("symbol N { n: 0 | 3 }\n<a> ::= N (A | B){(N.n)}", 7.0 / 16.0),
        ("symbol N { n: 0 | 1 }\n<a> ::= N (<shut>{(N.n)} A | B)\n<shut> ::= C if false", 0.25),
        ("form <f> {}\npattern p = 3\n<a> ::= (<f> A | B) <f>?", 1.0 / 3.0),
    ] {
        let chance =
            generator(&format!("symbols A, B, C\n{rules}")).condition("any(p in <A>)").unwrap().chance().unwrap();
        let [low, high] = chance.interval();
        assert_eq!(chance.certainty(), Certainty::Estimated, "{rules}");
        assert!(low < high && high - low < 0.01 && (chance.value() - expected).abs() < 0.01, "{rules}: {chance:?}");
    }
}

#[test]
fn text_from_outside_settles_the_weights_and_counts_that_read_it() {
    let rules =
        "symbols A, B\n<r> ::= <s>{(if $b == \"s\" then 2 else 1)}\n<s> ::= A @ (if $b == \"s\" then 3 else 1) | B";
    let generator = pack(rules).generator(&Context::new().remember("b", "s")).unwrap();
    let odds = generator.odds();
    assert_eq!(
        (odds.chance("s", "A"), odds.expected("A"), odds.certainty()),
        (Some(0.75), Some(1.5), Certainty::Exact)
    );
    assert_eq!(generator.condition("any(p in <A>)").unwrap().chance().unwrap().interval(), [15.0 / 16.0; 2]);
}

#[test]
fn a_condition_too_costly_to_solve_is_sampled() {
    let generator = generator("symbols A, B, C\n<a> ::= (A | B | C | ()){1..150}");
    let condition = "count(p in <A>) < 140 and count(p in <B>) < 140 and count(p in <C>) < 140";
    let chance = generator.condition(condition).unwrap().chance().unwrap();
    assert_eq!((chance.certainty(), chance.value()), (Certainty::Estimated, 1.0));
}

#[test]
fn a_mistake_has_its_place_and_a_suggestion() {
    let generator = generator("symbols Legendary\n<a> ::= Legendary?");
    let error = generator.condition("true and any(p in <Legndary>)").unwrap_err();
    let report = &error.diagnostics()[0];
    assert_eq!((error.kind(), report.file(), report.position()), (ErrorKind::Rules, Some("condition"), Some((1, 20))));
    assert!(report.help().unwrap().contains("Legendary"));
    for text in ["", "1 + 1", "any(p in parts", "true => always\n<b> ::= ()", "\u{feff}é(", &"(".repeat(100_000)] {
        assert_eq!(generator.condition(text).unwrap_err().kind(), ErrorKind::Rules, "{text:.20}");
    }
}

#[test]
fn a_search_gives_the_generators_own_sample() {
    let rules = "input who: text\nsymbol A { n: whole 1..50 }\n<a> ::= A \"<(who)> <A.n>\"";
    let generator = pack(rules).generator(&Context::new().set_text("who", "Zoë")).unwrap();
    let (condition, seed) = (generator.condition("ends-with(text, \"ë 7\")").unwrap(), Seed::new(1));
    let found = condition.find(&seed, 10..10_000).unwrap().unwrap();
    assert_eq!((found.text(), &found), ("Zoë 7", &generator.sample(&seed, found.index()).unwrap()));
    assert!((10..found.index()).all(|index| generator.sample(&seed, index).unwrap().text() != "Zoë 7"));
    assert_eq!(condition.find(&seed, 10..found.index()).unwrap(), None);
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn exact_chances_agree_with_sampling(random in packs(), context in contexts()) {
        // As symbols the forms can't clash, so nothing is rejected.
        let rules = random.text().replace("form <disc>", "symbol disc").replace("form <rod>", "symbol rod");
        let rules = rules.replace("<disc>", "disc").replace("<rod>", "rod");
        let generator = pack(&rules).generator(&context.context()).unwrap();
        for condition in ["count(p in <Dot>) >= 2", "any(p in <disc>: p.size == \"large\") or count(p in parts) == 3"] {
            let chance = generator.condition(condition).unwrap().chance().unwrap();
            assert_eq!(chance.certainty(), Certainty::Exact, "{condition} in\n{rules}");
            let (exact, sampled) = (chance.value(), measured(&generator, condition, 4000));
            assert!((exact - sampled).abs() <= 4.5 * (exact * (1.0 - exact) / 4000.0).sqrt() + 5e-4, "{exact}, {sampled}");
        }
    }
}
