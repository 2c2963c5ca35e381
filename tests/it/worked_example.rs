//! The example of docs/randomness.md, computed from that page's definitions and not by the engine.

use crate::manual::blocks;
use crate::support::generator;
use rulesmith::Seed;

const PAGE: &str = include_str!("../../docs/randomness.md");

fn mix(z: u64) -> u64 {
    let steps = [(30, 0xbf58476d1ce4e5b9), (27, 0x94d049bb133111eb), (31, 1)];
    steps.into_iter().fold(z, |z, (shift, factor)| (z ^ z >> shift).wrapping_mul(factor))
}

fn child(key: u64, salt: u64) -> u64 {
    mix(key ^ salt)
}

fn number(n: u64) -> u64 {
    mix((n + 1).wrapping_mul(0x9e3779b97f4a7c15))
}

fn text(s: &str) -> u64 {
    mix(s.bytes().fold(0xcbf29ce484222325, |h, b| (h ^ u64::from(b)).wrapping_mul(0x100000001b3)))
}

fn salt(kind: &str, name: &str) -> u64 {
    child(child(text(kind), text(name)), number(0))
}

fn unit(key: u64) -> f64 {
    (key >> 11) as f64 / 2_f64.powi(53)
}

/// The text, the wear, and the values of the page's table in order.
fn by_the_page(index: u64) -> (String, f64, Vec<u64>) {
    let root = child(child(text("7"), number(index)), number(0));
    let find = child(root, salt("rule", "find"));
    let metal = child(find, salt("rule", "metal"));
    let mut left_in = Vec::from([("tin", 3.0), ("iron", 2.0), ("gold", 0.5)].map(|(word, weight): (&str, f64)| {
        (child(text("items"), child(text("text"), text(word))), (weight / 2.0 * 2_f64.powi(38)) as u128, word)
    }));
    left_in.sort_unstable();
    let mut table = vec![text("7"), root, find, metal];
    table.extend(left_in.iter().map(|&(address, ..)| address));
    for bit in 0..64 {
        let (left, right): (Vec<_>, Vec<_>) = left_in.iter().partition(|(address, ..)| address >> (63 - bit) & 1 == 0);
        if !left.is_empty() && !right.is_empty() {
            let sum = |side: &[(u64, u128, &str)]| side.iter().map(|(_, weight, _)| weight).sum::<u128>();
            let threshold = ((sum(&left) << 64) / sum(&left_in)) as u64;
            let draw = metal.wrapping_mul(child(text("fork"), number(bit)) | 1);
            table.extend([threshold, draw]);
            left_in = if draw < threshold { left } else { right };
        }
    }
    let (coin, marks) = (child(find, salt("part", "Coin")), child(find, salt("repeat", "")));
    let wear = child(coin, salt("value", "wear"));
    table.extend([coin, wear, marks]);
    let count = (0..8).take_while(|&c| unit(child(child(marks, number(c)), salt("more", ""))) < 0.5).count();
    (left_in[0].2.to_owned() + &"!".repeat(count), unit(wear), table)
}

#[test]
fn the_page_shows_what_its_definitions_give() {
    let (text, wear, table) = by_the_page(0);
    let example = PAGE.split_once("## A worked example").unwrap().1;
    let shown: Vec<u64> =
        example.split('`').filter_map(|code| u64::from_str_radix(code, 16).ok().filter(|_| code.len() == 16)).collect();
    assert_eq!(shown, table);
    assert!(example.contains(&format!("The text is `{text}`, and `wear` is `{wear}`")));
}

#[test]
fn the_engine_gives_the_same() {
    let generator = generator(&blocks(PAGE, "rules")[0]);
    for index in 0..1000 {
        let (sample, (text, wear, _)) = (generator.sample(&Seed::new(7), index).unwrap(), by_the_page(index));
        assert_eq!(
            (sample.text(), sample.parts().next().unwrap().value("wear").unwrap().as_number()),
            (&*text, Some(wear))
        );
    }
}

fn below(key: u64, n: u64) -> u64 {
    ((u128::from(key) * u128::from(n)) >> 64) as u64
}

/// A walk of the split tree among rows, each with its key and a weight that needs no rounding.
fn walk<'a>(rows: &[(&'a str, u128)], key: u64) -> &'a str {
    let mut left_in = rows.to_vec();
    for bit in 0..64 {
        let (left, right): (Vec<_>, Vec<_>) =
            left_in.iter().partition(|(id, _)| child(text("row"), text(id)) >> (63 - bit) & 1 == 0);
        if !left.is_empty() && !right.is_empty() {
            let sum = |side: &[(&str, u128)]| side.iter().map(|(_, weight)| weight).sum::<u128>();
            let goes_left =
                key.wrapping_mul(child(text("fork"), number(bit)) | 1) < ((sum(&left) << 64) / sum(&left_in)) as u64;
            left_in = if goes_left { left } else { right };
        }
    }
    left_in[0].0
}

#[test]
fn shares_rows_and_once_are_drawn_as_the_page_defines_them() {
    let rules =
        "table T from \"t.csv\" { @ (row.weight) }\nonce T.id\n<a> ::= <b>{2}\n<b> ::= T \"<T.id>\" | \"-\" @ 25%";
    let pack = rulesmith::Pack::from_sources([("a.rules", rules), ("t.csv", "ID,Weight\np,12\nq,2\nr,1\n")]).unwrap();
    let (generator, rows) = (pack.generator(&rulesmith::Context::new()).unwrap(), [("p", 12), ("q", 2), ("r", 1)]);
    for index in 0..1000 {
        let start = child(child(child(text("7"), number(index)), number(0)), salt("rule", "a"));
        let mut expected = String::new();
        for key in (0..2).map(|iteration| child(child(start, salt("repeat", "b")), number(iteration))) {
            if below(child(key, salt("share", "")), 100 << 32) < 25 << 32 {
                expected += "-";
                continue;
            }
            let key = child(child(key, salt("part", "T")), salt("row", ""));
            let again = |i| child(child(key, salt("again", "")), number(i));
            let unspent: Vec<_> = rows.into_iter().filter(|(id, _)| !expected.contains(id)).collect();
            let tried = [key, again(0), again(1), again(2)].map(|key| walk(&rows, key));
            expected += tried.into_iter().find(|id| !expected.contains(id)).unwrap_or_else(|| walk(&unspent, again(3)));
        }
        assert_eq!(generator.sample(&Seed::new(7), index).unwrap().text(), expected);
    }
}

#[test]
fn a_description_picks_as_the_page_says() {
    let parts = "symbol N { n: 0..9 }\n<all> ::= <N n=0> <N n=1> <N n=2> <N n=3>";
    let generator = generator(&format!("{parts}\ndescribe <d>\n<d> ::= pick(p in <N>: (<(p.n)> \"!\"{{0..9}}))"));
    for index in 0..200 {
        let start = child(child(child(text("7"), number(index)), number(0)), salt("describe", "d"));
        let (member, place) =
            (0..4).map(|place| (child(child(start, salt("pick", "N")), number(place)), place)).max().unwrap();
        let repeat = child(child(child(member, salt("item", "")), salt("choice", "")), salt("repeat", ""));
        let count = (u128::from(child(repeat, salt("count", ""))) * 10) >> 64;
        let described = generator.describe(&generator.sample(&Seed::new("7"), index).unwrap(), "d").unwrap();
        assert_eq!(described, format!("{place}{}", "!".repeat(count as usize)));
    }
}
