//! The names that an error kept the compiler from reading, told by what comes before them.

use crate::place::{Place, Reader};
use rulesmith_engine::internal::pack::Compilation;
use rulesmith_engine::internal::resolve::{Meaning, Mention, Namespace};
use rulesmith_syntax::diagnostic::DiagnosticExt;
use rulesmith_syntax::format::lexer::{Kind, lex};
use rulesmith_syntax::source::Span;
use rulesmith_syntax::wording::nfc;
use rustc_hash::FxHashSet;

pub(super) fn add(compilation: &Compilation, mentions: &mut Vec<Mention>) {
    if !compilation.has_errors() {
        return;
    }
    let known: FxHashSet<(u32, u32)> = mentions.iter().map(|mention| (mention.span.file, mention.span.start)).collect();
    let errors = compilation.diagnostics.iter().filter(|report| report.is_error());
    let errors: Vec<Span> = errors.filter_map(|error| error.span()).collect();
    let mut found: Vec<(Span, String, Place)> = Vec::new();
    for (file, tree) in (0..).zip(&compilation.trees) {
        let text = &compilation.sources.0[file as usize].text;
        if tree.declarations.is_empty() && tree.lost_words.is_empty() || errors.iter().all(|error| error.file != file) {
            continue;
        }
        let around = |span: Span| {
            let later = tree.declarations.partition_point(|declaration| declaration.span.end <= span.start);
            tree.declarations.get(later).filter(|around| around.span.start <= span.start).map(|around| around.span)
        };
        let broken: FxHashSet<Span> = errors.iter().filter(|it| it.file == file).filter_map(|&it| around(it)).collect();
        Reader::default().read(text, |reader, word| {
            let written = word.text.trim_start_matches('$');
            let end = word.start + word.text.len();
            let span = Span::new(file, end - written.len()..end);
            let is_read =
                || known.contains(&(file, span.start)) || around(span).is_some_and(|it| !broken.contains(&it));
            if word.kind == Kind::Word && !is_read() {
                let is_set = lex(&text[end..]).next().is_some_and(|next| next.text == "=");
                let measure = is_set.then(|| reader.new_measure()).flatten();
                found.push((span, nfc(written), measure.unwrap_or_else(|| reader.place(word.text))));
            }
        });
    }
    let mention = |span, name: &str, place: &Place, namespace: Namespace, declares| Mention {
        declares,
        part: place.part.clone(),
        ..Mention::new(namespace, place.owner_of(namespace), name, span)
    };
    mentions.extend(
        found.iter().filter_map(|(span, name, place)| Some(mention(*span, name, place, place.declares?, true))),
    );
    let declared: FxHashSet<Meaning> = mentions.iter().filter(|it| it.declares).map(|it| it.meaning.clone()).collect();
    for (span, name, place) in found.iter().filter(|(.., place)| place.declares.is_none()) {
        let mut readings = place.namespaces.iter().map(|&namespace| mention(*span, name, place, namespace, false));
        mentions.extend(readings.find(|reading| declared.contains(&reading.meaning)));
    }
}
