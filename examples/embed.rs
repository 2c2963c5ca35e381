//! A game's loot, from rules that are built into it: `cargo run --example embed`.

use rulesmith::{Context, Error, Pack, Sample, Seed, Value};

const RULES: &str = r#"
input depth: whole 1..10 = 1

symbol Gold   { amount: whole (5 * depth)..(20 * depth) }
symbol Potion { effect: healing @ 3 | haste }
symbol Blade  { metal: iron @ 4 | silver if depth >= 5 }

<chest> ::= <lid> <item>{1..3}
<lid>   ::= ("A mossy" | "An iron-bound") " chest"
<item>  ::= Gold @ 4 | Potion @ 2 | Blade

fact gold = sum(p in <Gold>: p.amount)
"#;

fn main() -> Result<(), Error> {
    // Once, as the game starts.
    let pack = Pack::from_sources([("chests.rules", RULES)])?;
    let mut chest = Sample::default();

    for depth in [1, 8] {
        // Once a floor: this builds tables, and parses nothing.
        let generator = pack.generator(&Context::new().set("depth", depth.into()))?;
        // A save file needs only the seed to find the same chests again.
        let seed = Seed::new(format!("world 42, floor {depth}"));

        println!("Floor {depth}");
        for room in 0..3 {
            generator.sample_into(&seed, room, &mut chest)?;
            let gold = chest.fact("gold").and_then(Value::as_number).unwrap_or(0.0);
            println!("  {} with {gold} gold", chest.text());
            for item in chest.parts().filter(|part| part.name() != "Gold") {
                let values: Vec<String> = item.values().map(|(name, value)| format!("{name}: {value}")).collect();
                println!("    {} ({})", item.name(), values.join(", "));
            }
        }
    }
    Ok(())
}
