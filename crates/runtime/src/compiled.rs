//! The file that `rulesmith compile` writes.
//!
//! It opens with a line of text, `MAGIC` and the release, which every release must be able to read. Then come the
//! body's length and its checksum, in eight bytes each, and the body: the sources and the model, in postcard's format.

use crate::generate::{Pack, Program};
use rulesmith_base::diagnostic::{Diagnostic, Fix, Label};
use rulesmith_base::source::{Source, Sources};
use rulesmith_base::{Error, ErrorKind, binary, stack};
use rulesmith_model::Model;
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use xxhash_rust::xxh64::xxh64;

/// Its first byte starts no UTF-8 text, so rules are never taken for a compiled pack.
const MAGIC: &[u8] = b"\x89rulesmith compiled pack ";

/// The format goes up whenever the model's types, or what the machine makes of them, change.
const RELEASE: &str = concat!(env!("CARGO_PKG_VERSION"), " (format 1)");

/// The report on text that a context must give. Such a report is always an `undefined-name` error.
#[derive(Serialize, Deserialize)]
struct Awaited {
    name: String,
    message: String,
    help: Option<String>,
    labels: Vec<Label>,
    fix: Option<Fix>,
}

impl Awaited {
    fn of((name, report): &(String, Diagnostic)) -> Awaited {
        Awaited {
            name: name.clone(),
            message: report.message().to_owned(),
            help: report.help().map(str::to_owned),
            labels: report.labels().to_vec(),
            fix: report.fix().cloned(),
        }
    }

    fn within(self, sources: &Sources) -> (String, Diagnostic) {
        let mut report = Diagnostic::error("undefined-name", self.message).within(sources);
        report.set_help(self.help);
        report = self.labels.into_iter().fold(report, |report, label| report.at(label.span, label.text));
        (self.name, self.fix.into_iter().fold(report, |report, fix| report.with_fix(fix.span, fix.replacement)))
    }
}

/// Whether a file that starts with these bytes is meant as a compiled pack, even if it is damaged.
pub fn is_compiled(bytes: &[u8]) -> bool {
    let header = &bytes[..bytes.len().min(96)];
    let has = |words: &[u8]| header.windows(words.len()).any(|window| window == words);
    // The length has zero bytes, which no text has.
    has_magic(bytes) || has(&[0]) && (has(b"compiled pack") || has(b" (format "))
}

fn has_magic(bytes: &[u8]) -> bool {
    !bytes.is_empty() && bytes.iter().zip(MAGIC).all(|(byte, magic)| byte == magic)
}

/// `names` are what the file calls the program's sources.
pub fn write(program: &Program, names: &[String]) -> Vec<u8> {
    let files = names.iter().zip(&*program.sources.0).map(|(name, source)| (name, &source.text, source.is_table));
    let awaited = Vec::from_iter(program.awaited.iter().map(Awaited::of));
    let contents = (Vec::from_iter(files), &program.model, &program.given, awaited);
    let encode = || binary::with_sources(&program.sources, || postcard::to_extend(&contents, Vec::new()));
    sealed(&stack::with_large_stack(encode).expect("each list of the model has a known length"))
}

/// A body with its header.
pub fn sealed(body: &[u8]) -> Vec<u8> {
    let (length, checksum) = (body.len() as u64, xxh64(body, 0));
    [MAGIC, RELEASE.as_bytes(), b"\n", &length.to_le_bytes(), &checksum.to_le_bytes(), body].concat()
}

/// `subject` is what a refusal calls the file.
pub fn read(bytes: &[u8], subject: &str) -> Result<Pack, Error> {
    let program = body(bytes).and_then(|body| {
        stack::with_large_stack(|| decode(body)).ok_or_else(|| "is damaged: its contents make no pack".to_owned())
    });
    program.map(|program| Pack(Arc::new(program))).map_err(|problem| {
        Error::new(ErrorKind::Format, format!("{subject} {problem}"))
            .with_help("write it again with this release's `rulesmith compile`, and copy it as a binary file")
    })
}

/// Checks the header. Fails with words that follow the file's name.
fn body(bytes: &[u8]) -> Result<&[u8], String> {
    const CUT_SHORT: &str = "is cut short";
    if !has_magic(bytes) {
        let problem = match bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).trim_ascii_start() {
            [] => "is empty",
            _ if is_compiled(bytes) => "is damaged: it has been copied as text, or its first bytes have changed",
            [b'{', ..] => "is JSON, such as a bundle, and not what `rulesmith compile` writes",
            _ if str::from_utf8(bytes).is_ok() => "is text, such as rules, and not what `rulesmith compile` writes",
            _ => "doesn't start as a file from `rulesmith compile` does",
        };
        return Err(problem.to_owned());
    }
    let rest = bytes.get(MAGIC.len()..).ok_or(CUT_SHORT)?;
    let (release, rest) = rest.split_at(rest.iter().position(|&byte| byte == b'\n').ok_or(CUT_SHORT)?);
    if release != RELEASE.as_bytes() {
        let is_name = release.len() <= 64 && release.iter().all(|byte| matches!(byte, b' '..=b'~'));
        return Err(match str::from_utf8(release) {
            Ok(release) if is_name => format!("comes from rulesmith {release}, and this is {RELEASE}"),
            _ if release.ends_with(b"\r") => "is damaged: its line ends have been changed, as for text".to_owned(),
            _ => "is damaged: it names no release".to_owned(),
        });
    }
    let (length, rest) = rest[1..].split_first_chunk().ok_or(CUT_SHORT)?;
    let (checksum, body) = rest.split_first_chunk().ok_or(CUT_SHORT)?;
    match u64::from_le_bytes(*length) {
        length if length > body.len() as u64 => Err(CUT_SHORT.to_owned()),
        length if length < body.len() as u64 => Err("is damaged: it goes on past its end".to_owned()),
        _ if u64::from_le_bytes(*checksum) != xxh64(body, 0) => Err("is damaged: its checksum is wrong".to_owned()),
        _ => Ok(body),
    }
}

fn decode(body: &[u8]) -> Option<Program> {
    let (files, rest): (Vec<(String, String, bool)>, _) = postcard::take_from_bytes(body).ok()?;
    let source = |(name, text, is_table)| {
        let mut source = Source::verbatim(name, text);
        source.is_table = is_table;
        source
    };
    let sources = Sources(files.into_iter().map(source).collect());
    binary::with_sources(&sources, || {
        let ((model, given, awaited), rest): ((Model, _, Vec<Awaited>), _) = postcard::take_from_bytes(rest).ok()?;
        let awaited = awaited.into_iter().map(|awaited| awaited.within(&sources)).collect();
        (rest.is_empty() && model.is_consistent()).then(|| Program::new(model, sources.clone(), given, awaited))
    })
}
