//! What a host needs of the library.

use crate::support::{Project, generator, in_repo, pack, samples};
use rulesmith::{Bundle, Context, ErrorKind, Pack, Seed};
use std::collections::HashSet;

#[test]
fn serde_and_the_direct_writer_agree() {
    let odd = r#"symbol A { on: true; far = [1e300, -0.5, -3, 9007199254740993]; word = "\"é\"" }
        joins j
        <a> ::= A j A"#;
    let shipped =
        ["artefacts", "ages", "loot", "taverns"].map(|name| Pack::from_manifest(in_repo("rulesmith.toml"), name));
    for pack in shipped.into_iter().map(Result::unwrap).chain([pack(odd)]) {
        let generator = pack.generator(&Context::new()).unwrap();
        for sample in samples(&generator, 200) {
            assert_eq!(serde_json::to_string(&sample).unwrap(), sample.to_json());
            let writing = sample.parts().map(|part| part.name()).take(3).chain(["Unknown"]);
            let completion = generator.complete(writing, sample.seed(), sample.index()).unwrap();
            assert_eq!(serde_json::to_string(&completion).unwrap(), completion.to_json());
            assert_eq!(serde_json::to_string(&completion.freeze()).unwrap(), completion.freeze().to_json());
        }
    }
}

#[test]
fn contexts_that_set_the_same_are_one_key() {
    let one = Context::new().set("a", 0.0).set_truth("b", true).remember("$x", "é").culture("c").language("fr");
    let other = Context::new().language("fr").culture("c").set("a", 5.0).set_truth("b", true).set("a", -0.0);
    let stored = serde_json::from_str(&serde_json::to_string(&one).unwrap()).unwrap();
    assert_eq!(HashSet::from([one.clone(), other.remember("x", "e\u{301}"), stored]).len(), 1);
    assert_eq!(HashSet::from([one.clone(), one.clone().set("a", 1.0), one.set_text("b", "yes")]).len(), 3);
}

#[test]
fn a_stored_context_gives_no_name_twice() {
    for json in [r#"{"set": {"a": 1, "a": 2}}"#, r#"{"let": {"a": "x", "$a": "y"}}"#] {
        assert!(serde_json::from_str::<Context>(json).unwrap_err().to_string().contains("given twice"));
    }
}

#[test]
fn text_from_outside_needs_no_rule_to_remember_it() {
    let pack = pack(r#"<a> ::= "hi <$who>" ("!" if $mood == "glad" | "." if $mood != "glad")"#);
    let context = Context::new().remember("who", "Ada");
    let lacking = pack.generator(&context).unwrap_err();
    assert!(lacking.kind() == ErrorKind::Rules && lacking.to_string().contains("`$mood`"), "{lacking}");
    let generator = pack.generator(&context.remember("mood", "glad")).unwrap();
    assert_eq!(generator.sample(&Seed::new(1), 0).unwrap().text(), "hi Ada!");
    assert_eq!(pack.check()[0].code(), "undefined-name");
    assert!(pack.bundle().given(["who", "mood"]).check().is_empty());
}

#[test]
fn a_drawing_comes_only_from_the_generator_that_made_the_sample() {
    let (own, other) = (generator(r#"<a> ::= "a \< b""#), generator("<a> ::= ()"));
    let sample = own.sample(&Seed::new(1), 0).unwrap();
    assert!(own.clone().svg(&sample).unwrap().contains("a &lt; b"));
    assert_eq!(other.svg(&sample).unwrap_err().kind(), ErrorKind::Usage);
}

#[test]
fn one_file_leads_to_its_pack() {
    let project = Project::new()
        .with("rulesmith.toml", "[packs]\nfirst = [\"a\"]\nsecond = [\"b\", \"shared.rules\"]")
        .with("a/a.rules", "")
        .with("b/b.rules", "")
        .with("shared.rules", "")
        .with("loose/one.rules", "")
        .with("loose/two.rules", "");
    let files = |file| Bundle::containing(project.path(file)).unwrap().sources().count();
    assert_eq!(["a/a.rules", "b/b.rules", "loose/one.rules"].map(files), [1, 2, 2]);
}
