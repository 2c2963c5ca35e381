//! Loading and checking take time in proportion to the pack, whether it is sound or broken.

use crate::measure::{Target, median_seconds, report};
use rulesmith::Pack;

const FEW: usize = 5_000;
const MANY: usize = 50_000;

/// The line of one rule, out of so many.
type Line = fn(usize, usize) -> String;

pub fn run() {
    let shapes: [(&str, Line); 3] = [
        ("a chain", |at, all| {
            format!("<r{at}> ::= \"x\" {}\n", if at + 1 < all { format!("<r{}>", at + 1) } else { String::new() })
        }),
        ("a tangle", |at, all| format!("<r{at}> ::= \"x\" @ 3 | <r{}> <r{}>\n", (at + 1) % all, at * 7919 % all)),
        ("a mistake on every line", |at, _| format!("<r{at}> ::= \"x\" @ 1,5\n")),
    ];
    for (shape, line) in shapes {
        let [few, many] = [FEW, MANY].map(|all| {
            let rules: String =
                std::iter::once("start <r0>\n".to_owned()).chain((0..all).map(|at| line(at, all))).collect();
            median_seconds(3, || Pack::from_sources([("bench.rules", &rules)]).map(|pack| pack.check())) / all as f64
        });
        report(&format!("{shape}: time a rule, at 50,000 against 5,000"), many / few, "x", Target::AtMost(3.0));
    }
}
