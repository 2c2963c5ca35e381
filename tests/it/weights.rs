//! Items, the weight formula, and ranks.

use crate::observe::{assert_fits, assert_odds, assert_texts, refusal, tally, text};
use crate::support::{pack, texts};
use rulesmith::Context;

#[test]
fn a_base_is_one_when_left_out() {
    assert_texts(r#"<a> ::= "x" @ 2.5 | "y" | () @ .5"#, &[("x", 2.5), ("y", 1.0), ("", 0.5)]);
}

#[test]
fn brackets_choose_or_make_optional() {
    assert_texts(r#"<a> ::= "p" ("x" @ 3 | "y")"#, &[("px", 3.0), ("py", 1.0)]);
    assert_texts(r#"<a> ::= ["x" | "y"]"#, &[("", 2.0), ("x", 1.0), ("y", 1.0)]);
    assert_eq!(texts(r#"<a> ::= ["x" "y"] "z""#, 50), texts(r#"<a> ::= ("x" "y")? "z""#, 50));
    assert_texts(r#"<a> ::= ["x" "y"]{2}"#, &[("xyxy", 1.0)]);
    assert_eq!(texts(r#"<a> ::= ["x"]+ ["y"]*"#, 50), texts(r#"<a> ::= ("x")+ ("y")*"#, 50));
}

#[test]
fn equal_alternatives_sum_their_weights() {
    assert_eq!(texts(r#"<a> ::= "x" | "y" | "x" @ 2"#, 200), texts(r#"<a> ::= "x" @ 3 | "y""#, 200));
    let differing_inside = r#"<a> ::= ("x" @ 3 | "y") | ("x" | "y" @ 3)"#;
    assert_texts(differing_inside, &[("x", 1.0), ("y", 1.0)]);
}

#[test]
fn modifiers_add_before_multipliers_scale() {
    let rules = pack(
        r#"tags metal, clay
           attributes tech { forge, kiln }
           <a> ::= "x" @ 1, tech.forge *3, metal +0.5, clay -0.25, tech.kiln *0.5 | "y" @ metal +1"#,
    );
    assert_odds(&rules.generator(&Context::new()).unwrap(), text, &[("x", 1.0), ("y", 1.0)]);
    let context = Context::new().set("metal", 2.0).set("clay", -4.0).set("tech.forge", 0.5).set("tech.kiln", 0.5);
    assert_odds(&rules.generator(&context).unwrap(), text, &[("x", 3.0 * 2.0 * 0.75), ("y", 3.0)]);
}

#[test]
fn no_weight_falls_below_the_floor_but_never_is_never_drawn() {
    let rules = pack("tags t\n<a> ::= \"x\" @ 1, t -5 | \"y\" @ 0 | \"z\" @ 0.03 | \"n\" @ never");
    assert_odds(&rules.generator(&Context::new().set("t", 9.0)).unwrap(), text, &[("x", 1.0), ("y", 1.0), ("z", 3.0)]);
}

#[test]
fn huge_weights_keep_their_ratio() {
    assert_texts(r#"<a> ::= "x" @ 1.5e308 | "y" @ 0.5e308"#, &[("x", 3.0), ("y", 1.0)]);
}

#[test]
fn impossible_weights_are_refused() {
    refusal("<a> ::= () @ -1", "out-of-range");
    refusal("<a> ::= () @ 1e999", "out-of-range");
    refusal("attributes t { a }\n<a> ::= () @ t.a *0", "out-of-range");
    refusal("<a> ::= () @ rank 1.5", "out-of-range");
    refusal("tags metal\n<a> ::= () @ metal *2", "undefined-name");
    refusal(r#"<a> ::= "x" @ rank 1 | "y" @ 2"#, "mixed-ranks");
}

/// The bases, found one rank at a time.
fn bases(ranks: &[u32]) -> Vec<u32> {
    let (mut bases, mut weight, mut total) = (vec![0; ranks.len()], 1, 0);
    for rank in (0..=*ranks.iter().max().unwrap()).rev() {
        let holders: Vec<usize> = (0..ranks.len()).filter(|&place| ranks[place] == rank).collect();
        let count = holders.len() as u32;
        weight = weight.max(u32::checked_div(total, count).map_or(0, |share| share + 1));
        holders.into_iter().for_each(|place| bases[place] = weight);
        (total, weight) = (count * weight, weight + 1);
    }
    bases
}

#[test]
fn each_rank_outweighs_the_next() {
    assert_eq!(bases(&[0, 1, 1, 1, 2, 2]), [7, 2, 2, 2, 1, 1]);
    for ranks in [&[0, 1, 1, 1, 2, 2][..], &[3], &[1, 4, 4, 4, 4, 4], &[0, 2, 3, 3, 3, 3, 3, 3, 3], &[5, 5, 4, 0, 0, 1]]
    {
        let rule = |weights: Vec<String>| {
            let alternatives = weights.iter().enumerate().map(|(place, weight)| format!("| \"{place}\" @ {weight}"));
            format!("<a> ::= \"n\" @ never {}", alternatives.collect::<String>())
        };
        let ranked = texts(&rule(ranks.iter().map(|rank| format!("rank {rank}")).collect()), 2000);
        assert_eq!(ranked, texts(&rule(bases(ranks).iter().map(u32::to_string).collect()), 2000), "{ranks:?}");
        assert_fits(
            tally(ranked),
            bases(ranks).into_iter().enumerate().map(|(place, base)| (place.to_string(), base.into())),
        );
    }
}
