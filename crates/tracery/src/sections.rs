//! Cuts a Tracery rule into text, `#tags#` and `[actions]`, with the results that npm's
//! `tracery-grammar` 2.8 gets, its oddities included.

use super::json::Letter;
use rulesmith_base::source::Span;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Text,
    Tag,
    Action,
}

pub(super) struct Section {
    pub kind: Kind,
    /// What stands between its marks. Of the backslashes that escape, only the last is left.
    pub letters: Vec<Letter>,
    pub span: Span,
}

/// Something that Tracery reads without complaint, but hardly as its author meant.
#[derive(Clone, Copy)]
pub(super) enum Slip {
    OpenTag,
    OpenAction,
    StrayBracket,
    LastBackslash,
    LostBackslash,
}

impl Slip {
    /// What happens, and how to mend the JSON.
    pub fn wording(self) -> (&'static str, &'static str) {
        match self {
            Slip::OpenTag => ("this `#` is never closed, so it is dropped", r"close it, or write `\\#` for the sign"),
            Slip::OpenAction => (
                "this `[` is never closed, so it is dropped and the rest is plain text",
                r"close it, or write `\\[` for the sign",
            ),
            Slip::StrayBracket => {
                ("this `]` closes nothing, so the tags after it are plain text", r"write `\\]` for the sign")
            }
            Slip::LastBackslash => {
                ("a backslash ends this rule, so the text before it is dropped", r"write `\\\\` for a backslash")
            }
            Slip::LostBackslash => (
                "another escape follows this escaped backslash, so it is dropped",
                r"put it back in the imported rule, where `\\` is always a backslash",
            ),
        }
    }
}

#[derive(Default)]
pub(super) struct Cut {
    pub sections: Vec<Section>,
    pub slips: Vec<(Slip, Span)>,
    held: Vec<Letter>,
    /// The latest backslash that escapes, and where in `held` it belongs.
    escape: Option<(usize, Letter)>,
}

impl Cut {
    pub fn new(rule: &[Letter]) -> Cut {
        let mut cut = Cut::default();
        let (mut depth, mut in_tag, mut opened, mut stray) = (0, false, Span::default(), None);
        let mut letters = rule.iter().copied();
        while let Some(letter) = letters.next() {
            let is_outside = depth == 0 && !in_tag;
            depth += i32::from(letter.c == '[') - i32::from(letter.c == ']');
            match letter.c {
                '\\' => match letters.next() {
                    Some(escaped) => {
                        cut.escape = Some((cut.held.len(), letter));
                        cut.held.push(escaped);
                    }
                    None => {
                        cut.slips.push((Slip::LastBackslash, letter.span));
                        cut.held.clear();
                    }
                },
                '[' | '#' if is_outside => {
                    cut.close_text();
                    (in_tag, opened) = (letter.c == '#', letter.span);
                }
                '#' if depth == 0 => {
                    cut.close(Kind::Tag, opened.to(letter.span));
                    in_tag = false;
                }
                ']' if depth == 0 && !in_tag => cut.close(Kind::Action, opened.to(letter.span)),
                _ => {
                    match letter.c {
                        ']' if depth == -1 => stray = Some(letter.span),
                        '#' if depth < 0 => cut.slips.extend(stray.take().map(|span| (Slip::StrayBracket, span))),
                        _ => {}
                    }
                    cut.held.push(letter);
                }
            }
        }
        cut.close_text();
        if in_tag || depth > 0 {
            cut.slips.push((if in_tag { Slip::OpenTag } else { Slip::OpenAction }, opened));
        }
        cut
    }

    fn close_text(&mut self) {
        let (Some(first), Some(last)) = (self.held.first(), self.held.last()) else { return };
        let span = first.span.to(last.span);
        let backslashes: Vec<Span> = self.held.iter().filter(|held| held.c == '\\').map(|held| held.span).collect();
        self.close(Kind::Text, span);
        let shown = self.sections.last().map_or(0, |text| printed(&text.letters).matches('\\').count());
        if shown < backslashes.len() {
            self.slips.push((Slip::LostBackslash, backslashes[0]));
        }
    }

    fn close(&mut self, kind: Kind, span: Span) {
        if let Some((at, backslash)) = self.escape.take() {
            self.held.insert(at, backslash);
        }
        self.sections.push(Section { kind, letters: std::mem::take(&mut self.held), span });
    }
}

/// Text as Tracery prints it in the end: a pair of backslashes leaves one, and a lone one none.
pub(super) fn printed(text: impl IntoIterator<Item = impl Into<char>>) -> String {
    let mut is_escaped = false;
    let shown = text.into_iter().map(Into::into).filter(|&c| {
        is_escaped = c == '\\' && !is_escaped;
        !is_escaped
    });
    shown.collect()
}

/// Whether Tracery would find a tag or an action in this text if it read it again.
pub(super) fn has_live_marks(letters: &[Letter]) -> bool {
    let cut = Cut::new(letters);
    cut.sections.iter().any(|section| section.kind != Kind::Text)
        || cut.slips.iter().any(|(slip, _)| matches!(slip, Slip::OpenTag | Slip::OpenAction))
}
