//! Works out what may be written at a place from the tokens before it. The parser can't tell,
//! because a declaration that is being typed doesn't parse.

mod drawings;
mod expected;

use rulesmith_engine::internal::resolve::Namespace;
use rulesmith_syntax::format::lexer::{Kind, Lexeme, carries_on, lex};
use rulesmith_syntax::syntax::KEYWORDS;
use rustc_hash::FxHashMap;

#[derive(Clone, Default)]
pub(super) struct Place {
    /// The namespaces of name that fit, the likeliest first.
    pub namespaces: &'static [Namespace],
    pub keywords: Vec<&'static str>,
    /// What an attribute, a phase, a label or a drawing's name must belong to.
    pub owner: Option<String>,
    /// The form or symbol that a value or a label must belong to.
    pub part: Option<String>,
    /// What a name here would declare.
    pub declares: Option<Namespace>,
    pub manner: Manner,
}

/// How a name is written at a place.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Manner {
    /// As on its own: `<rule>`, `$text`, `tag`.
    #[default]
    Whole,
    /// After a `<`.
    Angled,
    Bare,
    Quoted,
    /// After a `"`.
    InQuotes,
}

impl Place {
    pub fn owner_of(&self, namespace: Namespace) -> &str {
        let is_owned =
            matches!(namespace, Namespace::Attribute | Namespace::Phase | Namespace::Label | Namespace::Measure);
        self.owner.as_deref().filter(|_| is_owned).unwrap_or_default()
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Mode {
    /// A declaration's own words, or an entry's.
    #[default]
    Plain,
    Items,
    Options,
    Weight,
    Patterns,
    Expression,
    /// Those of a `match`.
    Keys,
    Awards,
}

/// An open bracket, or the declaration itself.
#[derive(Clone, Copy, Default)]
struct Frame {
    /// The bracket's place among the tokens.
    opened: usize,
    /// Where the current entry starts among the tokens.
    entry: usize,
    has_entries: bool,
    /// The mode in which each entry or alternative starts.
    base: Mode,
    mode: Mode,
}

#[derive(Default)]
pub(super) struct Reader<'a> {
    /// Those of the current declaration.
    tokens: Vec<&'a str>,
    frame: Frame,
    outer: Vec<Frame>,
    /// The place among the tokens of an open `<`.
    angle: Option<usize>,
    /// What each `p in …` goes over.
    bindings: FxHashMap<&'a str, &'a str>,
    line_has_tokens: bool,
}

impl<'a> Reader<'a> {
    /// What may be written from `start` on, where `word` has been typed. `None` in prose.
    pub fn place_in(text: &'a str, start: usize, word: &str) -> Option<Place> {
        let mut reader = Reader::default();
        let last = lex(&text[..start]).last();
        if last.is_some_and(|last| last.kind == Kind::Comment) {
            return None;
        }
        // Only an open string takes in one more character.
        let is_open =
            |last: &Lexeme| last.kind == Kind::Quoted && lex(&format!("{}x", &text[last.start..start])).count() == 1;
        let Some(string) = last.filter(is_open) else {
            // Editors ask at every quote and every dot, also at those that end a string or follow a digit.
            let (before, dotless) = (&text[..start], text[..start].strip_suffix('.'));
            let in_number = dotless.and_then(|it| lex(it).last()).is_some_and(|it| it.kind == Kind::Number);
            if word.is_empty() && (before.ends_with('"') || in_number) {
                return None;
            }
            reader.read(&text[..start], |_, _| {});
            reader.start_line(text, start);
            return Some(reader.place(word));
        };
        reader.read(&text[..string.start], |_, _| {});
        reader.start_line(text, string.start);
        if reader.frame.mode == Mode::Items && reader.angle.is_none() {
            reader.references(string, &mut |_, _| {});
            return reader.angle.map(|_| reader.place(word));
        }
        let place = reader.place("");
        (place.manner == Manner::Quoted || place.namespaces == [Namespace::Label]).then_some(Place {
            manner: Manner::InQuotes,
            keywords: Vec::new(),
            ..place
        })
    }

    /// Shows `visit` each token, with the reader as it is just before it.
    pub fn read(&mut self, text: &'a str, mut visit: impl FnMut(&Self, Lexeme<'a>)) {
        for lexeme in lex(text) {
            match lexeme.kind {
                Kind::Comment => {}
                Kind::LineEnd => (self.line_has_tokens, self.angle) = (false, None),
                kind => {
                    self.start_line(text, lexeme.start);
                    visit(self, lexeme);
                    if kind == Kind::Quoted && self.frame.mode == Mode::Items && self.angle.is_none() {
                        self.references(lexeme, &mut visit);
                        self.angle = None;
                    }
                    self.take(lexeme.text);
                }
            }
        }
    }

    /// Reads each `<…>` in a string.
    fn references(&mut self, string: Lexeme<'a>, visit: &mut impl FnMut(&Self, Lexeme<'a>)) {
        let mut escaped = false;
        for (at, c) in string.text.char_indices() {
            if c == '<' && !escaped {
                let rest = &string.text[at..];
                let length = rest[1..].find(['<', '>']).map_or(rest.len(), |end| end + 2);
                for inner in lex(&rest[..length]) {
                    visit(self, Lexeme { start: string.start + at + inner.start, ..inner });
                    self.angled(inner.text);
                    self.tokens.push(inner.text);
                }
            }
            escaped = c == '\\' && !escaped;
        }
    }

    /// If the token at `at` is the first of its line, ends what the line end before it closes.
    fn start_line(&mut self, text: &str, at: usize) {
        if std::mem::replace(&mut self.line_has_tokens, true) {
            return;
        }
        let ahead: Vec<&str> = lex(&text[at..]).take(4).map(|lexeme| lexeme.text).collect();
        let is_unindented = !text[..at].ends_with([' ', '\t']);
        let surely_declares = matches!(ahead[..], ["<", _, ">", "::=" | "|=" | "-="])
            || matches!(ahead[..], [first, second, ..] if is_unindented && KEYWORDS.contains(&first) && !matches!(second, ":" | "="));
        let runs_on = ahead.first().is_some_and(|first| carries_on(first))
            || self.tokens.last().is_some_and(|&last| match last {
                "+" | "*" | ">" => self.frame.mode == Mode::Expression && self.tokens.iter().rev().nth(2) != Some(&"<"),
                _ => {
                    carries_on(last)
                        || matches!(last, "," | "::=" | "-=" | "=" | "==" | "!=" | "<=" | ">=" | "-" | "/" | "in")
                }
            });
        if surely_declares || (!runs_on && self.outer.is_empty()) {
            *self = Reader { line_has_tokens: true, ..Reader::default() };
        } else if !runs_on && self.frame.has_entries {
            self.start_entry(self.tokens.len());
        }
    }

    fn start_entry(&mut self, entry: usize) {
        (self.frame.entry, self.frame.mode) = (entry, self.frame.base);
    }

    fn keyword(&self) -> &'a str {
        self.tokens.first().copied().unwrap_or_default()
    }

    fn take(&mut self, token: &'a str) {
        let (mode, in_part) = (self.frame.mode, matches!(self.keyword(), "form" | "symbol"));
        let in_drawing = self.keyword() == "draw" && self.outer.len() == 1;
        if let [.., "(", binding, "in"] | [.., "(", binding, "in", "<"] = self.tokens[..] {
            self.bindings.insert(binding, token);
        }
        match (token, mode) {
            ("(" | "[" | "{", _) => self.open(token),
            (")" | "]" | "}", _) => (self.frame, self.angle) = (self.outer.pop().unwrap_or(self.frame), None),
            ("::=" | "|=" | "-=", _) => (self.frame.base, self.frame.mode) = (Mode::Items, Mode::Items),
            ("@", _) => self.frame.mode = Mode::Weight,
            ("=>", _) => self.frame.mode = Mode::Awards,
            (";", _) => self.start_entry(self.tokens.len() + 1),
            ("|", _) if in_part && self.outer.len() == 1 => self.frame.mode = Mode::Options,
            ("|", _) => (self.frame.mode, self.angle) = (self.frame.base, None),
            _ if self.angle.is_some() => self.angled(token),
            ("<", Mode::Expression) if !matches!(self.tokens.last(), Some(&("in" | "is"))) => {}
            ("<", _) => self.angled(token),
            (",", _) if self.frame.base == Mode::Keys || in_drawing => self.frame.mode = self.frame.base,
            (":", Mode::Plain) if in_part => self.frame.mode = Mode::Options,
            (":" | "=", Mode::Plain) if in_drawing => self.frame.mode = Mode::Expression,
            ("=" | "else", Mode::Plain) if in_part || matches!(self.keyword(), "fact" | "mechanical") => {
                self.frame.mode = Mode::Expression
            }
            ("if", Mode::Items | Mode::Options | Mode::Weight)
            | ("when", Mode::Plain)
            | (":", Mode::Keys)
            | ("..", Mode::Options) => {
                self.frame.mode = Mode::Expression;
            }
            _ => {}
        }
        self.tokens.push(token);
    }

    fn angled(&mut self, token: &str) {
        match token {
            "<" => self.angle = Some(self.tokens.len()),
            ">" => self.angle = None,
            _ => {}
        }
    }

    fn open(&mut self, bracket: &str) {
        let base = match (bracket, self.frame.mode) {
            ("{", Mode::Expression) => Mode::Keys,
            ("{", _) => Mode::Plain,
            _ if self.tokens.last() == Some(&"as") => Mode::Patterns,
            (_, Mode::Options) => Mode::Expression,
            (_, mode) => mode,
        };
        let opened = self.tokens.len();
        self.outer.push(self.frame);
        self.frame = Frame { opened, entry: opened + 1, has_entries: bracket == "{", base, mode: base };
        self.angle = None;
    }
}
