//! A program written against each release. It names every public item with its exact type, so it
//! stops compiling if one changes. Lines are added when a release adds to the API, and never edited.

#![expect(clippy::type_complexity, reason = "the types are the point")]

use rulesmith::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;
use std::sync::mpsc::Receiver;

macro_rules! assert_traits {
    ($bounds:tt for $($type:ty),+) => {$( assert_traits!(@one $bounds $type); )+};
    (@one [$($bound:tt)+] $type:ty) => {{
        fn has<T: $($bound)+>() {}
        has::<$type>();
    }};
}

fn traits() {
    assert_traits!([Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static] for
        Completion, Context, Diagnostic, Diff, Error, Finding, Frozen, Generator, Move, Pack, Page, Placement, Reload,
        Sample, Seed, Sheet, Survey, Verdict);
    assert_traits!([Debug + Send + Sync + 'static] for LivePack, Odds, Trace);
    assert_traits!([Copy + Debug + Send + Sync] for Arrangement, Join, List, Part, Record, Value);
    assert_traits!([Copy + Debug + Eq + Hash] for Certainty, ErrorKind, FindingKind, Severity, Status, Watching);
    assert_traits!([Default] for Completion, Context, Sample, Sheet, Status, Watching);
    assert_traits!([PartialEq] for Completion, Context, Frozen, List, Move, Record, Sample, Value);
    assert_traits!([Eq] for Finding, Page);
    assert_traits!([Eq + Hash + From<&'static str> + From<String> + Into<String>] for Seed);
    assert_traits!([Display] for Finding, FindingKind, Move, Seed, Status, Value, Verdict);
    assert_traits!([std::error::Error + miette::Diagnostic] for Diagnostic, Error);
    assert_traits!([Serialize] for Certainty, Completion, Diagnostic, Diff, Move, Odds, Sample, Severity, Survey,
        Trace, Verdict);
    assert_traits!([Serialize + DeserializeOwned] for Finding, FindingKind, Frozen, Seed, Status);
}

fn variants() {
    _ = [Certainty::Exact, Certainty::Estimated, Certainty::Infinite];
    _ = [ErrorKind::Rules, ErrorKind::Usage, ErrorKind::Io, ErrorKind::Rejected, ErrorKind::Limit, ErrorKind::Format];
    _ = [FindingKind::Unknown, FindingKind::Unsupported, FindingKind::Misplaced, FindingKind::Duplicate];
    _ = (FindingKind::Conflict, Severity::Error, Severity::Warning, Watching::Notified, Watching::Polling);
    _ = [Status::Compiled, Status::Degraded, Status::Random];
    _ = [Value::Number(1.0), Value::Bool(true), Value::Label("a")];
    _ = |list: List<'static>, record: Record<'static>| [Value::List(list), Value::Record(record)];
}

fn packs() {
    let _: fn(Vec<(String, &'static str)>) -> Result<Pack, Error> = Pack::from_sources::<String, &'static str>;
    let _: fn(Vec<&'static Path>) -> Result<Pack, Error> = Pack::load;
    let _: fn(String, &str) -> Result<Pack, Error> = Pack::from_manifest;
    let _: fn(&Pack, &Context) -> Result<Generator, Error> = Pack::generator;
    let _: fn(&Pack) -> Vec<Diagnostic> = Pack::check;
    let _: fn(&Pack) -> String = Pack::fingerprint;
    let _: fn(&Pack) -> Result<Vec<Verdict>, Error> = Pack::test;
    let _: fn(&Pack, &str, &Sheet) -> Result<Page, Error> = Pack::page;
    let _: fn(&Pack) -> Vec<&str> = |pack| pack.cultures().chain(pack.phases(&pack.fingerprint())).collect();

    let _: [fn(Context, String) -> Context; 3] = [Context::culture, Context::phase, Context::start];
    let _: fn(Context, &'static str, f64) -> Context = Context::set;
    let _: fn(Context, &'static str, String) -> Context = Context::remember;
    // The type of the value must still be inferred.
    _ = Context::new().set("a", 5_u8.into()).set("b", "1".parse().unwrap());

    let _: fn(u8) -> Seed = Seed::new;
    let _: fn() -> Seed = Seed::fresh;
    let _: fn(&mut (dyn rand::Rng + 'static)) -> Seed = Seed::from_rng;
    let _: fn(&Seed) -> &str = Seed::as_str;
}

fn errors() {
    let _: fn(&Error) -> ErrorKind = Error::kind;
    let _: fn(&Error) -> Option<&str> = Error::help;
    let _: fn(&Error) -> &[Diagnostic] = Error::diagnostics;
    let _: [fn(&Diagnostic) -> &str; 2] = [Diagnostic::code, Diagnostic::message];
    let _: [fn(&Diagnostic) -> Option<&str>; 2] = [Diagnostic::help, Diagnostic::file];
    let _: fn(&Diagnostic) -> Severity = Diagnostic::severity;
    let _: fn(&Diagnostic) -> Option<(usize, usize)> = Diagnostic::position;
}

fn samples<'a>(sample: &'a Sample) {
    fn both_ways<T>(_: impl ExactSizeIterator<Item = T> + DoubleEndedIterator + Clone) {}
    let _: fn(&Generator, &Seed, u64) -> Result<Sample, Error> = Generator::sample;
    let _: fn(&Generator, &Seed, u64, &mut Sample) -> Result<(), Error> = Generator::sample_into;
    let _: fn(&Generator) -> &Pack = Generator::pack;
    let _: (&Seed, u64, u32, &str) = (sample.seed(), sample.index(), sample.attempts(), sample.text());
    let _: [Option<&str>; 3] = [sample.culture(), sample.phase(), sample.tier()];
    both_ways::<Part<'a>>(sample.parts());
    both_ways::<Join<'a>>(sample.joins());
    both_ways::<Arrangement<'a>>(sample.arrangements());
    let _: Vec<(&'a str, Value<'a>)> = sample.facts().chain(sample.mechanical()).collect();
    let _: (Option<Value<'a>>, f64) = (sample.fact("a"), sample.score("a"));
    let _: Vec<(&'a str, f64)> = sample.scores().collect();

    // What a view gives outlives the view.
    let _: fn(Part<'a>) -> (usize, &'a str, usize, Option<usize>) = |it| (it.id(), it.name(), it.group(), it.written());
    let _: fn(Part<'a>) -> Vec<(&'a str, Value<'a>)> = |it| it.values().collect();
    let _: fn(&Part<'a>, &str) -> Option<Value<'a>> = Part::value;
    let _: fn(&Part<'a>) -> Option<Arrangement<'a>> = Part::arrangement;
    let _: fn(&Part<'a>) -> Option<Part<'a>> = Part::consumer;
    let _: fn(Join<'a>) -> (&'a str, [Part<'a>; 2]) = |it| (it.kind(), [it.from(), it.to()]);
    let _: fn(&Join<'a>) -> Option<usize> = Join::written;
    let _: fn(Arrangement<'a>) -> (usize, &'a str, usize) = |it| (it.id(), it.pattern(), it.count());
    let _: fn(Arrangement<'a>) -> (usize, Vec<Part<'a>>) = |it| (it.parts().len(), it.parts().collect());
    let _: fn(Value<'a>) -> Option<f64> = Value::as_number;
    let _: fn(Value<'a>) -> Option<&'a str> = Value::as_label;
    let _: fn(List<'a>) -> Vec<Value<'a>> = |it| it.iter().collect();
    let _: fn(Record<'a>) -> (&'a str, Option<Value<'a>>) = |it| (it.name(), it.value("a"));
    let _: fn(Record<'a>) -> Vec<(&'a str, Value<'a>)> = |it| it.values().collect();
}

fn completions() {
    let _: fn(&Generator, Vec<String>, &Seed, u64) -> Result<Completion, Error> = Generator::complete;
    let _: fn(&Generator, Vec<&'static str>) -> Result<Placement, Error> = Generator::place;
    let _: fn(&Placement, &Seed, u64) -> Result<Completion, Error> = Placement::complete;
    let _: fn(&Placement, &Seed, u64, &mut Completion) -> Result<(), Error> = Placement::complete_into;
    let _: fn(&Completion) -> (&Sample, Status, Frozen) = |it| (it.sample(), it.status(), it.freeze());
    let _: fn(&Completion) -> (&[String], &[Finding]) = |it| (it.writing(), it.findings());
    let _: fn(&Finding) -> (FindingKind, &str) = |it| (it.kind(), it.message());
    let _: [fn(&Finding) -> Option<usize>; 2] = [Finding::position, Finding::cause];
    let _: [fn(&Finding) -> Option<&str>; 2] = [Finding::symbol, Finding::suggestion];
    let _: fn(&Frozen) -> (&Completion, &str, String) = |it| (it.completion(), it.fingerprint(), it.to_json());
    let _: fn(&str) -> Result<Frozen, Error> = Frozen::from_json;
    let _: fn(String) -> Result<Frozen, Error> = Frozen::open;
    let _: fn(&Frozen, String) -> Result<(), Error> = Frozen::save;
    let _: fn(&Frozen, String) -> Result<(), Error> = Frozen::save_over;
}

fn analysis() {
    let _: fn(&Generator) -> Odds = Generator::odds;
    let _: fn(&Odds, &str, &str) -> Option<f64> = Odds::chance;
    let _: fn(&Odds, &str) -> Option<f64> = Odds::expected;
    let _: fn(&Odds) -> Certainty = Odds::certainty;
    let _: fn(&Odds, &Odds) -> Vec<Move> = Odds::moved;
    let _: fn(&Generator, &Generator, &Seed, u64) -> Result<Diff, Error> = Generator::diff;
    let _: fn(&Diff) -> (&[Move], f64) = |it| (it.moved(), it.changed());
    let _: fn(&Generator, &Seed, u64) -> Result<Survey, Error> = Generator::survey;
    let _: fn(&Survey, &str) -> Option<f64> = Survey::share;
    let _: fn(&Generator, &Seed, u64) -> Trace = Generator::trace;
    let _: fn(&Trace) -> Result<&Sample, Error> = Trace::sample;
    let _: fn(&Verdict) -> bool = Verdict::passed;
}

fn reloading_and_pages() {
    let _: fn(Vec<String>, &Context, Watching) -> Result<LivePack, Error> = LivePack::open;
    let _: fn(String, &str, &Context, Watching) -> Result<LivePack, Error> = LivePack::from_manifest;
    let _: fn(&LivePack) -> Option<Generator> = LivePack::generator;
    let _: fn(&LivePack) -> (Reload, Receiver<Reload>) = |it| (it.latest(), it.subscribe());
    let _: fn(&Reload) -> (u64, Option<&Generator>) = |it| (it.revision(), it.generator());
    let _: fn(&Reload) -> (Option<&Error>, &[Diagnostic]) = |it| (it.error(), it.diagnostics());
    let _: fn(&Page) -> (&[u8], Vec<u8>, u32) = |it| (it.rgba(), it.to_png(), Page::SIDE);
    let _: fn(&[u8]) -> Result<Sheet, Error> = Sheet::from_png;
}

#[test]
fn a_program_written_against_the_first_release_compiles_and_draws_the_same() {
    for names_the_api in [traits, variants, packs, errors, completions, analysis, reloading_and_pages] {
        names_the_api();
    }
    let pack = Pack::from_sources([("a.rules", r#"<a> ::= ("x" | "y" | "z"){12}"#)]).unwrap();
    let sample = pack.generator(&Context::new()).unwrap().sample(&Seed::new("released"), 3).unwrap();
    samples(&sample);
    assert_eq!(sample.text(), "zzxzzzzyxxyy");
}
