//! Every way of drawing from a pack gives the same samples, descriptions and runs.

use super::{Coverage, RandomPack, Scope, for_packs};
use rulesmith::{Context, Error, Pack, Seed};
use rulesmith_library::inner;
use rulesmith_runtime::generate::Event;
use rulesmith_runtime::tables::{ChoiceSource, Shortcut};
use rulesmith_runtime::{Generator, Run, Sample};
use std::cell::RefCell;

const DESCRIPTIONS: [&str; 4] = ["d0", "d1", "d2", "lines"];
const SAMPLES: u64 = 12;

/// Draws a run's next sample, or with no run the one at an index.
type Draw<'a> = &'a mut dyn FnMut(Option<&mut Run>, u64) -> Result<(Generator, Sample), Error>;

fn seed() -> Seed {
    Seed::new("agreement")
}

/// Some samples and then the steps of a run, each with its descriptions and the run's state. Of an error there is only
/// the kind, since its message quotes the source.
fn transcript(draw: Draw) -> Vec<String> {
    let (mut lines, mut run) = (Vec::new(), Run::new(&seed()));
    let shown = |error: Error| format!("error: {:?}", error.kind());
    for index in 0..2 * SAMPLES {
        match draw((index >= SAMPLES).then_some(&mut run), index) {
            Ok((generator, sample)) => {
                lines.push(sample.to_json());
                let texts = DESCRIPTIONS.map(|name| generator.describe(&sample, name).unwrap_or_else(shown));
                lines.extend(texts.map(|text| format!("described: {text}")));
            }
            Err(error) => lines.push(shown(error)),
        }
        lines.push(run.to_json());
    }
    lines
}

fn draw_fresh(generator: Generator, run: Option<&mut Run>, index: u64) -> Result<(Generator, Sample), Error> {
    let sample = run.map_or_else(|| generator.sample(&seed(), index), |run| run.next(&generator))?;
    Ok((generator, sample))
}

fn generator_of(pack: &Pack, context: &Context) -> Result<Generator, Error> {
    inner::pack(pack).generator(context)
}

/// From one generator, as a game would draw.
fn usual(pack: &Pack, context: &Context) -> Vec<String> {
    let generator = generator_of(pack, context);
    transcript(&mut |run, index| draw_fresh(generator.clone()?, run, index))
}

/// Holds what `other` draws to the usual way.
fn assert_agrees(other: impl Fn(&RandomPack, &Context, &mut Coverage) -> Vec<String>) -> Coverage {
    let coverage = for_packs(Scope::Whole, 40, |random, context, coverage| {
        let usual = usual(&random.load(), context);
        assert_same(&usual, &other(random, context, coverage), coverage);
    });
    coverage.assert_meets(&[("sample", 1_500), ("description", 4_000), ("translation", 500), ("spent in a run", 100)]);
    coverage
}

fn assert_same(usual: &[String], other: &[String], coverage: &mut Coverage) {
    for (place, (usual, other)) in usual.iter().zip(other).enumerate() {
        assert_eq!(usual, other, "line {place}");
        let is_description = usual.starts_with("described: ") && !usual.contains("error: ");
        coverage.add("sample", usual.contains("\"parts\"").into());
        coverage.add("description", is_description.into());
        coverage.add("translation", (is_description && usual.contains("fr ")).into());
        coverage.add("spent in a run", usual.contains("\"spent\":{\"").into());
    }
    assert_eq!(usual.len(), other.len());
}

/// A watcher turns off every shortcut.
#[test]
fn watched_and_unwatched() {
    let coverage = assert_agrees(|random, context, coverage| {
        let generator = generator_of(&random.load(), context);
        for rule in generator.iter().flat_map(|generator| generator.0.tables.rules.iter()) {
            coverage.add("word", (rule.shortcut == Shortcut::Word).into());
            coverage.add("token", (rule.shortcut == Shortcut::Token).into());
            coverage.add("phrase", (rule.shortcut == Shortcut::Phrase).into());
            coverage.add("list", matches!(rule.shortcut, Shortcut::List(_)).into());
        }
        transcript(&mut |run, index| {
            let (generator, mut sample) = (generator.clone()?, Sample::default());
            let watcher = &mut |event| match event {
                Event::Shut { .. } => coverage.add("fell back", 1),
                Event::Stopped { .. } => coverage.add("stopped", 1),
                Event::Rejected(_) => coverage.add("rejected", 1),
                _ => {}
            };
            match run {
                Some(run) => run.next_watched(&generator, &mut sample, watcher)?,
                None => generator.sample_watched(&seed(), index, &mut sample, watcher)?,
            }
            for (place, named) in generator.model().descriptions.names.iter().enumerate() {
                let found = generator.gaps(&sample, place, generator.setting().edition)?.found;
                assert_eq!(found.is_ok(), generator.describe(&sample, &named.name).is_ok());
                coverage.add("gave way", found.map_or(0, |gaps| gaps.len()));
            }
            Ok((generator, sample))
        })
    });
    coverage.assert_meets(&[("word", 90), ("token", 90), ("phrase", 50), ("list", 90)]);
    coverage.assert_meets(&[("fell back", 500), ("stopped", 50), ("rejected", 100), ("gave way", 50)]);
}

/// With a guard on what was drawn, no rule has a tree made in advance or a shortcut, and none is sure to finish.
#[test]
fn with_and_without_guards_that_always_hold() {
    assert_agrees(|random, context, _| {
        let guarded = |line: &str| {
            let is_bare = line.starts_with("  | ") && !line.contains(" if ");
            format!("{line}{}\n", if is_bare { " if Coin.side == \"heads\"" } else { "" })
        };
        usual(&random.load_with(random.text().lines().map(guarded).collect()), context)
    });
}

#[test]
fn with_and_without_a_mess_that_is_taken_back() {
    assert_agrees(|random, context, _| {
        let tidy = |line: &str| match line.split_once(" \"mess\" ").filter(|_| line.starts_with("<mess")) {
            // A guard that never holds keeps the pack's rules in use, and its names declared.
            Some((head, mess)) => format!("{head} () | {mess} if Coin.side == \"tails\"\n"),
            None => format!("{line}\n"),
        };
        let text: String = random.text().lines().map(tidy).collect();
        assert_ne!(text, random.text());
        usual(&random.load_with(text), context)
    });
}

#[test]
fn compiled_and_from_source() {
    assert_agrees(|random, context, _| {
        let source = random.load();
        let compiled = Pack::from_compiled(&source.to_compiled()).unwrap();
        assert_eq!(compiled.fingerprint(), source.fingerprint());
        usual(&compiled, context)
    });
}

#[test]
fn into_fresh_memory_and_into_that_of_another_packs_sample() {
    let reused = RefCell::new(Sample::default());
    assert_agrees(|random, context, _| {
        let (generator, mut sample) = (generator_of(&random.load(), context), reused.borrow_mut());
        transcript(&mut |run, index| {
            let generator = generator.clone()?;
            match run {
                Some(run) => run.next_into(&generator, &mut sample)?,
                None => generator.sample_into(&seed(), index, &mut sample)?,
            }
            Ok((generator, sample.clone()))
        })
    });
}

/// The context changes at every step. One side has a new pack's own tables each time, with nothing cached, and a run
/// that has just been read. The other has shared tables, with all that earlier steps left in them and in the run.
#[test]
fn from_scratch_and_with_all_that_is_kept() {
    let coverage = for_packs(Scope::Whole, 40, |random, context, coverage| {
        let context_at = |index: u64| context.clone().set("level", (1 + index * 4 % 9) as f64);
        let (kept, compiled) = (random.load(), random.load().to_compiled());
        let from_scratch = transcript(&mut |mut run, index| {
            if let Some(run) = &mut run {
                **run = Run::from_json(&run.to_json())?;
            }
            draw_fresh(generator_of(&Pack::from_compiled(&compiled)?, &context_at(index))?, run, index)
        });
        let with_all = transcript(&mut |run, index| draw_fresh(generator_of(&kept, &context_at(index))?, run, index));
        assert_same(&from_scratch, &with_all, coverage);
        if let Ok(generator) = generator_of(&kept, context) {
            let picks = generator.0.tables.rules.iter().filter_map(|rule| rule.dynamic_pick.as_ref());
            let cached = picks.filter(|pick| matches!(pick.choice_source, ChoiceSource::ChoiceCache(..)));
            coverage.add("cached rule", cached.count());
        }
    });
    coverage.assert_meets(&[("sample", 1_500), ("description", 4_000), ("spent in a run", 100), ("cached rule", 30)]);
}
