//! Cultures, phases and overrides.

use crate::observe::{assert_odds, refusal, text};
use crate::support::pack;
use rulesmith::{Context, ErrorKind};

const RULES: &str = r#"
tags metal
attributes tech { forge, kiln }
<a> ::= "m" @ 1, metal +1 | "f" @ 1, tech.forge *5 | "k" @ 1, tech.kiln *5
culture smiths {
  phase late extends middle { tech.forge = 1 }
  phase early { tech.forge = 0.25; tech.kiln = 0.5 }
  phase middle extends early { affinity metal -0.5 }
  phase apart {}
  affinity metal 2
}
culture timeless { affinity metal 3 }"#;

#[track_caller]
fn assert_weights(context: Context, [metal, forge, kiln]: [f64; 3]) {
    assert_odds(&pack(RULES).generator(&context).unwrap(), text, &[("m", metal), ("f", forge), ("k", kiln)]);
}

#[test]
fn what_is_not_set_is_zero() {
    assert_weights(Context::new(), [1.0, 1.0, 1.0]);
    assert_weights(Context::new().culture("smiths").phase("apart"), [3.0, 1.0, 1.0]);
    assert_weights(Context::new().culture("timeless"), [4.0, 1.0, 1.0]);
}

#[test]
fn a_phase_inherits_and_restates_and_the_first_is_the_default() {
    assert_weights(Context::new().culture("smiths").phase("early"), [3.0, 2.0, 3.0]);
    assert_weights(Context::new().culture("smiths"), [0.5, 5.0, 3.0]);
}

#[test]
fn overrides_win() {
    assert_weights(Context::new().set("tech.forge", 0.0).culture("smiths").set("metal", 1.0), [2.0, 1.0, 3.0]);
}

#[test]
fn a_pack_lists_its_cultures_and_phases() {
    assert!(pack(RULES).cultures().eq(["smiths", "timeless"]));
    assert!(pack(RULES).phases("smiths").eq(["late", "early", "middle", "apart"]));
}

#[test]
fn a_wrong_context_names_what_to_try() {
    for (context, hint) in [
        (Context::new().culture("smith"), "`smiths`"),
        (Context::new().culture("smiths").phase("erly"), "`early`"),
        (Context::new().phase("early"), "`smiths`"),
        (Context::new().set("forge", 1.0), "`tech.forge`"),
        (Context::new().set("tech.forge", 1.5), "0 to 1"),
        (Context::new().set("metal", f64::INFINITY), "finite"),
    ] {
        let error = pack(RULES).generator(&context).unwrap_err();
        assert!(error.kind() == ErrorKind::Usage && error.help().unwrap().contains(hint), "{error:?}");
    }
}

#[test]
fn mistakes_in_a_culture_are_refused() {
    for (body, code) in [
        ("phase p { tech.forge = 1.1 }", "out-of-range"),
        ("phase p { tech.forg = 1 }", "undefined-name"),
        ("affinity metl 1", "undefined-name"),
        ("phase p extends q {}", "undefined-name"),
        ("phase p extends q {}; phase q extends p {}", "cyclic-definition"),
        ("phase p {}; phase p {}", "duplicate-name"),
    ] {
        refusal(&format!("{RULES}\nculture other {{ {body} }}"), code);
    }
}
