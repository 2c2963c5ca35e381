//! Inputs that are labels, truths or text.

use crate::support::{Project, codes, pack, samples};
use rulesmith::{Certainty, Context, ErrorKind};

const FOES: &str = r#"
input biome: swamp | desert | "old crypt" = desert
input cursed: false | true
input player: text = "stranger"
symbol Seen { where = biome; by = player; hexed = cursed }
<foe> ::= Seen ("leech" if biome == "swamp" | "ghoul" if cursed | "heir" if player == "Ada" | "rat")
"#;

fn seen(context: &Context) -> Vec<String> {
    let sample = samples(&pack(FOES).generator(context).unwrap(), 1).next().unwrap();
    sample.parts().next().unwrap().values().map(|(_, value)| value.to_string()).collect()
}

#[test]
fn each_has_its_default_until_it_is_set() {
    assert_eq!(seen(&Context::new()), ["desert", "stranger", "false"]);
    let context = Context::new().set_text("biome", "old crypt").set_text("player", "007").set_truth("cursed", true);
    assert_eq!(seen(&context), ["old crypt", "007", "true"]);
}

#[test]
fn guards_on_them_are_settled_so_their_odds_are_exact() {
    let context = Context::new().set_text("biome", "swamp").set_text("player", "Ada");
    let generator = pack(FOES).generator(&context).unwrap();
    assert_eq!(generator.odds().certainty(), Certainty::Exact);
    let drawn: std::collections::BTreeSet<String> = samples(&generator, 200).map(|it| it.text().to_owned()).collect();
    assert_eq!(Vec::from_iter(drawn), ["heir", "leech", "rat"]);
}

#[test]
fn a_label_that_the_input_lacks_is_refused_with_a_suggestion() {
    let error = pack(FOES).generator(&Context::new().set_text("biome", "swmap")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Usage);
    assert!(error.help().unwrap().contains("did you mean `swamp`"));
    assert!(pack(FOES).generator(&Context::new().set("biome", 1.0)).is_err());
    assert_eq!(codes(&FOES.replace("== \"swamp\"", "== \"swmap\"")), ["unknown-label"]);
    assert_eq!(codes(&FOES.replace("= desert", "= dessert")), ["unknown-label"]);
    assert_eq!(codes(&FOES.replace("swamp | desert", "desert | swamp | desert")), ["duplicate-name"]);
    assert_eq!(codes(&FOES.replace("if cursed", "if biome > 1")), ["type-mismatch"]);
}

#[test]
fn the_command_line_gives_them() {
    let project = Project::new().with("foes.rules", FOES);
    let run = project.run("generate foes.rules --set biome=swamp --set cursed=true --set player=Ada --format jsonl");
    let values = run.exits(0).json()["parts"][0]["values"].clone();
    assert_eq!(values, serde_json::json!({"where": "swamp", "by": "Ada", "hexed": true}));
    project.run("generate foes.rules --set biome=swmap").exits(2).says("did you mean `swamp`");
}
