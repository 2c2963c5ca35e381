//! `rulesmith compile`, and loading what it writes.

use crate::fixtures::fixture_pack;
use crate::manual::{blocks, files_of};
use crate::support::{Project, in_repo, pack};
use rulesmith::{Context, ErrorKind, Pack, Seed};
use rulesmith_base::random;
use rulesmith_base::source::{Source, Sources, Span};
use rulesmith_model::expr::Expr;
use rulesmith_model::{Count, Model, Reads, RuleId};
use rulesmith_runtime::compiled::{sealed, write};
use rulesmith_runtime::generate::Program;

const FIXTURES: [&str; 6] = [
    "conformance/ages",
    "conformance/artefacts",
    "golden/dealing",
    "golden/described.rules",
    "golden/draws.rules",
    "golden/story.rules",
];

/// What the fixtures lack.
const PICTURED: &str = "symbols Rain\n<sky> ::= Rain\npoem Rain = Sky, Water, Fall, Cycle\n\
    draw Rain {\n  shape ellipse: [4, 2], fill: \"#c97f52\"\n}";

fn project() -> Project {
    Project::new()
        .with("rules/a.rules", "<a> ::= <b> \"é\"")
        .with("rules/deep/b.rules", "\u{feff}<b> ::= \"x\" | \"y\"\r\n")
}

fn body(file: &[u8]) -> &[u8] {
    &file[sealed(&[]).len()..]
}

#[track_caller]
fn refusal(bytes: &[u8]) -> String {
    let error = Pack::from_compiled(bytes).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Format);
    error.to_string()
}

#[test]
fn every_shipped_pack_does_the_same_when_compiled() {
    let drawing = "generate --seed 1 -n 20";
    let packs: [(&str, &[&str]); 4] = [
        (
            "artefacts",
            &[
                "generate --seed 1 -n 20 --culture ember-hold --describe catalogue --describe guess --format jsonl",
                "generate --seed 1 -n 6 --format svg",
                "complete --seed 1 --write ring-form --format jsonl",
            ],
        ),
        ("ages", &["generate --seed 1 -n 9 --describe account", "complete --seed 1 --write SunNormal --format jsonl"]),
        (
            "loot",
            &[
                "generate --seed 1 -n 20 --set level=30 --describe tooltip --language ru",
                "generate --seed 1 -n 20 --set level=30 --describe tooltip --language fr",
            ],
        ),
        ("taverns", &["generate --seed 1 -n 20 --describe regulars --describe errand"]),
    ];
    for (name, lines) in packs {
        let project = Project::new();
        project.run(&format!("compile --pack {name} -o game.pack")).exits(0).says("wrote game.pack");
        for line in lines.iter().chain([&drawing]) {
            let printed = |from: &str| project.run(&format!("{line} {from}")).exits(0).stdout;
            assert_eq!(printed("game.pack"), printed(&format!("--pack {name}")), "{line}");
        }
        let run = |from: &str, state: &str| {
            let steps = [(); 2].map(|()| project.run(&format!("{drawing} {from} --state {state}")).exits(0).stdout);
            (steps, project.read(state))
        };
        assert_eq!(run("game.pack", "a.json"), run(&format!("--pack {name}"), "b.json"));
        let source = Pack::from_manifest(in_repo("rulesmith.toml"), name).unwrap();
        assert_eq!(Pack::load([project.path("game.pack")]).unwrap().fingerprint(), source.fingerprint());
        assert!(std::fs::read(project.path("game.pack")).unwrap() == source.to_compiled(), "{name}");
    }
}

#[test]
fn the_fixtures_and_the_manuals_packs_load_as_they_were_written() {
    let pages = walkdir::WalkDir::new(in_repo("docs")).into_iter().flatten();
    let pages = pages.filter_map(|entry| std::fs::read_to_string(entry.path()).ok());
    let examples = pages.flat_map(|page| [blocks(&page, "rules"), blocks(&page, "rules,fails")].concat());
    let examples = examples.filter_map(|rules| Pack::from_sources(files_of(&rules)).ok());
    let empty = Pack::from_sources::<&str, &str>([]).ok();
    for source in examples.chain(FIXTURES.map(fixture_pack)).chain(empty) {
        let (bytes, rules) = (source.to_compiled(), source.bundle().to_json().unwrap());
        let loaded = Pack::from_compiled(&bytes).unwrap_or_else(|error| panic!("{error}: {rules}"));
        assert!(loaded.to_compiled() == bytes, "{rules}");
        assert_eq!(loaded.bundle().to_json().unwrap(), rules);
        let drawn = |pack: &Pack| {
            let generator = pack.generator(&Context::new()).ok()?;
            Some([0, 1, 2].map(|index| generator.sample(&Seed::new(1), index).ok()))
        };
        assert_eq!(drawn(&loaded), drawn(&source), "{rules}");
    }
}

#[test]
fn the_layout_changes_only_with_the_format_number() {
    let files = FIXTURES.map(fixture_pack).into_iter().chain([pack(PICTURED)]).map(|pack| pack.to_compiled());
    let hash = random::sequence("", files.flat_map(|file| body(&file).to_vec()).map(u64::from));
    let header = String::from_utf8_lossy(&sealed(&[])).into_owned();
    assert_eq!(
        (header.split(['(', ')']).nth(1).unwrap(), hash),
        ("format 1", 12_436_336_260_577_963_829),
        "raise the format in crates/runtime/src/compiled.rs, and then put both new values here"
    );
}

#[test]
fn it_tells_nothing_of_where_it_was_made() {
    let project = project();
    project.run_args(&["compile", project.path("rules").to_str().unwrap(), "-o", "far"]).exits(0);
    // Spelt so, the paths sort in another order.
    project.run("compile rules/a.rules ./rules/deep -o near").exits(0);
    let [far, near] = ["far", "near"].map(|file| std::fs::read(project.path(file)).unwrap());
    assert_eq!(far, near);
    let sources = Pack::from_compiled(&far).unwrap().bundle();
    assert_eq!(Vec::from_iter(sources.sources().map(|(name, _)| name)), ["a.rules", "deep/b.rules"]);
}

#[test]
fn it_serves_wherever_a_bundle_does() {
    let project = project()
        .with("mod.rules", "<b> |= \"z\" @ 1e9")
        .with("rules/c.rules", "expect \"x\" when text == \"xé\" => always");
    project.run("compile rules -o game.pack").exits(0);
    project.run("bundle rules -o game.json").exits(0);
    for line in
        ["check", "odds", "bundle", "generate --seed 1 -n 9 --where text==\"yé\"", "generate mod.rules --seed 1"]
    {
        let printed = |file: &str| project.run(&format!("{line} {file}")).exits(0).stdout;
        assert_eq!(printed("game.pack"), printed("game.json"), "{line}");
    }
    assert_eq!(
        project.run("test game.pack").exits(1).stdout.replace("game.pack", "game.json"),
        project.run("test game.json").stdout
    );
    project.run("fmt game.pack").says("is a compiled pack");
    project.run("compile game.pack -o game.pack").exits(2).says("the pack is read from");
    project.write("rulesmith.toml", "[packs]\ngame = [\"game.pack\"]\nmodded = [\"game.pack\", \"mod.rules\"]");
    assert_eq!(project.run("generate --pack modded --format text").exits(0).stdout, "zé\n");
    project.run("fmt --pack modded").exits(0);
    project.run("show game.pack").says("not a frozen result");
    project.write("empty.pack", "");
    project.run("generate empty.pack mod.rules").says("`empty.pack` is empty");
    let listed = Pack::from_manifest(project.path("rulesmith.toml"), "game").unwrap();
    assert_eq!(listed.bundle(), Pack::load([project.path("game.json")]).unwrap().bundle());
}

#[test]
fn a_compiled_pack_on_its_own_is_not_compiled_again() {
    let project = Project::new();
    // Only the sources have the comment, so only the compiler could notice that it is spoilt.
    let mut spoilt = body(&pack("<a> ::= \"x\"\n# note").to_compiled()).to_vec();
    let at = spoilt.windows(6).position(|bytes| bytes == b"# note").unwrap();
    spoilt[at] = b'(';
    project.write("game.pack", sealed(&spoilt));
    assert_eq!(project.run("generate game.pack --format text").exits(0).stdout, "x\n");
    Pack::load([project.path("game.pack")]).unwrap();
    project.run("check game.pack").exits(1).says("syntax");
}

#[test]
fn text_from_outside_stays_promised() {
    let project = Project::new().with("a.rules", r#"<a> ::= <$x> $x = "late" <$y>"#);
    project.run("compile a.rules -o a.pack").exits(1).says("recall-before-remember");
    project.run("compile a.rules -o a.pack --let x").exits(0).says("$y");
    assert_eq!(project.run("generate a.pack --let x=1 --let y=2 --format text").exits(0).stdout, "12\n");
    project.run("generate a.pack --let y=2").exits(1).says("recall-before-remember");
    let source = rulesmith::Bundle::from_sources([("a.rules", project.read("a.rules"))]).given(["x"]);
    let [compiled, source] = [Pack::load([project.path("a.pack")]), source.compile()].map(|pack| {
        serde_json::to_value(pack.unwrap().generator(&Context::new().remember("x", "1")).err().unwrap()).unwrap()
    });
    assert_eq!(compiled, source);
}

#[test]
fn broken_rules_and_other_files_are_left_as_they_are() {
    let project = project().with("notes", "precious").with("broken.rules", "<a> ::= <b>");
    project.run("compile rules -o notes").exits(2).says("isn't a compiled pack").says("--force");
    project.run("compile broken.rules -o notes --force").exits(1).says("undefined-name");
    assert_eq!(project.read("notes"), "precious");
    project.run("compile rules -o notes --force").exits(0);
    project.run("compile rules -o notes").exits(0);
}

#[test]
fn a_damaged_file_is_refused_with_its_cause() {
    let source = pack("<a> ::= \"x\" | \"y\"");
    let whole = source.to_compiled();
    let line = whole.iter().position(|&byte| byte == b'\n').unwrap();
    for (damaged, cause) in [
        (whole[..whole.len() / 2].to_vec(), "is cut short"),
        ([&whole[..], b"\n"].concat(), "goes on past its end"),
        ([&whole[..whole.len() - 1], b"?"].concat(), "its checksum is wrong"),
        ([&whole[..line], b"\r", &whole[line..]].concat(), "its line ends have been changed"),
        (String::from_utf8_lossy(&whole).into_owned().into_bytes(), "copied as text"),
        ([b"\x89rulesmith compiled pack 7.1.0 (format 9)", &whole[line..]].concat(), "from rulesmith 7.1.0 (format 9)"),
    ] {
        assert!(refusal(&damaged).contains(cause), "{cause}");
        Project::new().with("game.pack", damaged).run("generate game.pack").exits(1).says("game.pack").says(cause);
    }
    assert!(refusal(source.bundle().to_json().unwrap().as_bytes()).contains("a bundle"));
    assert!(refusal(b"<a> ::= \"x\"").contains("is text"));
    assert!(refusal(b"").contains("is empty"));
    for at in 1..whole.len() {
        assert!(refusal(&whole[..at]).contains("is cut short"));
    }
    for bit in 0..8 * whole.len() {
        let mut flipped = whole.clone();
        flipped[bit / 8] ^= 1 << (bit % 8);
        refusal(&flipped);
    }
}

#[test]
fn a_sound_checksum_lets_no_wild_model_through() {
    let written = |model| {
        let sources = Sources([Source::new("a.rules", "é")].into());
        write(&Program::new(model, sources, Vec::new(), Vec::new()), &["a.rules".to_owned()])
    };
    let counting = |depth: usize, span| {
        let low = (0..depth).fold(Expr::SampleText, |inner, _| Expr::Not(Box::new(inner)));
        let count = Count { low, high: Expr::SampleText, reads: Reads::default(), is_arranged: false, span };
        written(Model { counts: [count].into_iter().collect(), ..Model::default() })
    };
    let sound = counting(1_000, Span::new(0, 0..2));
    let wild = [
        counting(4_000, Span::default()),
        counting(1, Span::new(1, 0..0)),
        counting(1, Span::new(0, 0..1)),
        written(Model { start: Some(RuleId(0)), ..Model::default() }),
        sealed(&[0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0x7f]),
    ];
    let load = move || {
        Pack::from_compiled(&sound).unwrap();
        wild.iter().for_each(|file| assert!(refusal(file).contains("its contents make no pack")));
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(load).unwrap().join().unwrap();
}

#[test]
fn no_change_to_the_body_crashes_the_reader() {
    let (mut loaded, mut refused) = (0, 0);
    for source in [fixture_pack("golden/dealing"), fixture_pack("golden/described.rules"), pack(PICTURED)] {
        let whole = body(&source.to_compiled()).to_vec();
        for round in 0..1_500 {
            let mut changed = whole.clone();
            for edit in 0..=round % 3 {
                let roll = |what| random::sequence(what, [round, edit]) as usize;
                let (at, byte) = (roll("place") % changed.len(), roll("byte") as u8);
                match roll("edit") % 4 {
                    0 => _ = changed.remove(at),
                    1 => changed.insert(at, byte),
                    2 => changed[at] = byte,
                    _ => changed[at] = byte % 4,
                }
            }
            match Pack::from_compiled(&sealed(&changed)) {
                Ok(_) => loaded += 1,
                Err(error) => refused += usize::from(error.to_string().contains("its contents make no pack")),
            }
        }
    }
    assert!(loaded > 0 && refused > 0 && loaded + refused == 4_500, "{loaded} loaded, {refused} refused");
}

#[test]
fn a_word_of_a_long_list_takes_at_most_64_bytes() {
    let words = 20_000;
    let list = String::from_iter((0..words).map(|at| format!("\n  | \"a longish word {at:05}\"")));
    let size = pack(&format!("<word> ::={list}")).to_compiled().len();
    assert!(size <= 64 * words, "{} bytes a word", size / words);
}
