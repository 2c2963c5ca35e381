//! Decides which tokens touch. All others are one space apart.

use super::outline::Outline;
use super::tokens::{Role, Token, TokenList};
use crate::lexer::{Kind, carries_on, is_name_char};

/// Which of its neighbours a token touches.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Touch {
    Neither,
    Before,
    After,
    Both,
}

/// What the tokens so far say about the next.
#[derive(Default)]
struct State<'a> {
    /// The first token of the declaration.
    keyword: &'a str,
    in_angles: bool,
    /// In an expression: whether the last token finished a value.
    after_value: bool,
    /// Each open bracket, and whether it stands inside `< >`.
    brackets: Vec<(&'a str, bool)>,
}

pub(super) fn settle(list: &mut TokenList, outline: &Outline) {
    for span in &outline.declarations {
        let head = list.at(span.start);
        list.tokens[head].role = Role::Head;
    }
    for span in &outline.expressions {
        let tokens = list.at(span.start)..list.at(span.end);
        list.tokens[tokens].iter_mut().for_each(|token| token.in_expression = true);
    }
    let mut state = State::default();
    let mut held = false;
    for at in 0..list.tokens.len() - 1 {
        let (touch, role) = state.read(&list.tokens, at);
        // `0.. .5` must not become three dots.
        held &= !(list.tokens[at].text.starts_with('.') && at > 0 && list.tokens[at - 1].text == "..");
        let token = &mut list.tokens[at];
        token.role = role;
        token.spaces = usize::from(!held && !matches!(touch, Touch::Before | Touch::Both));
        held = matches!(touch, Touch::After | Touch::Both);
    }
    keep_hyphens(list);
    for &(keyword, item) in &outline.loops {
        let (bracket, item) = (list.at(keyword) + 1, list.at(item));
        (list.tokens[bracket].spaces, list.tokens[item].spaces) = (0, 1);
    }
    // `<a> + <b>` was probably meant to join. `check` says so, and can tell only by the space.
    for &plus in &outline.inner_pluses {
        let plus = list.at(plus);
        list.tokens[plus].spaces = usize::from(!touches(&list.tokens[plus - 1], &list.tokens[plus]));
    }
}

/// A declaration's hash takes `1-2` for one word, so spaces there would change the fingerprint.
fn keep_hyphens(list: &mut TokenList) {
    let mut in_word = false;
    for at in 1..list.tokens.len() {
        let (previous, token) = (&list.tokens[at - 1], &list.tokens[at]);
        let could_join = (previous.kind == Kind::Number || in_word) && token.text.starts_with(is_name_char);
        let joins = could_join && touches(previous, token);
        in_word = joins && token.text == "-";
        if could_join {
            list.tokens[at].spaces = usize::from(!joins);
        }
    }
}

impl<'a> State<'a> {
    fn read(&mut self, tokens: &[Token<'a>], at: usize) -> (Touch, Role) {
        let token = &tokens[at];
        if token.role == Role::Head {
            self.keyword = token.text;
        }
        let reading = if token.in_expression {
            self.in_expression(&tokens[at - 1], token, &tokens[at + 1..])
        } else {
            self.after_value = false;
            self.outside_expression(&tokens[..at], token, &tokens[at + 1])
        };
        if token.opens() {
            self.brackets.push((token.text, std::mem::take(&mut self.in_angles)));
        } else if token.closes() {
            self.in_angles = self.brackets.pop().is_some_and(|(_, in_angles)| in_angles);
        }
        reading
    }

    fn outside_expression(&mut self, before: &[Token], token: &Token, next: &Token) -> (Touch, Role) {
        let in_rule = self.keyword == "<";
        let touch = match token.text {
            "<" | ">" => self.angle(token),
            "=" | "(" if self.in_angles => Touch::Both,
            "=" if self.keyword == "expect" => Touch::Both,
            ":" | "{" if in_rule => Touch::Both,
            "}" if in_rule => Touch::Before,
            "{" if matches!(self.keyword, "attributes" | "inflect") => return (Touch::Neither, Role::ListBlock),
            "{" => return (Touch::Neither, Role::Block),
            "+" | "-" | "*" if next.kind == Kind::Number || matches!(next.text, "+" | "-") => Touch::After,
            "+" | "*" | "?" | "%" => Touch::Before,
            "(" if matches!(before, [.., equals, any] if equals.text == "=" && any.text == "any") => Touch::Both,
            sign => punctuation(sign),
        };
        (touch, token.role)
    }

    fn in_expression(&mut self, previous: &Token, token: &Token, rest: &[Token]) -> (Touch, Role) {
        let starts_arm =
            token.starts_line() && matches!(self.brackets.last(), Some(("{", _))) && !carries_on(token.text);
        let wants_value = !self.after_value || starts_arm;
        let (touch, is_value) = match (token.kind, token.text) {
            (Kind::Word, _) if self.in_angles || previous.text == "." => (Touch::Neither, true),
            (Kind::Word, _) => (Touch::Neither, wants_value && !is_prefix(token, rest)),
            (Kind::Number | Kind::Quoted, _) => (Touch::Neither, true),
            (_, "<") if wants_value => (self.angle(token), false),
            (_, ">") if self.in_angles => (self.angle(token), true),
            (_, "=") => (Touch::Both, false),
            (_, "-" | "+") if wants_value => (Touch::After, false),
            (_, "(") if !wants_value => (Touch::Both, false),
            (_, sign) => (punctuation(sign), token.closes()),
        };
        self.after_value = is_value;
        let role = match token.text {
            "{" => Role::ListBlock,
            _ if is_value => Role::Other,
            _ => Role::Operator,
        };
        (touch, role)
    }

    fn angle(&mut self, token: &Token) -> Touch {
        self.in_angles = token.text == "<";
        if self.in_angles { Touch::After } else { Touch::Before }
    }
}

fn punctuation(sign: &str) -> Touch {
    match sign {
        "(" | "[" => Touch::After,
        ")" | "]" | "," | ";" | ":" => Touch::Before,
        "." | ".." => Touch::Both,
        _ => Touch::Neither,
    }
}

/// Whether nothing stood between two tokens in the source.
fn touches(left: &Token, right: &Token) -> bool {
    left.start + left.text.len() == right.start
}

/// Whether a word at the start of a value is a keyword. `whole` is one only before a range.
fn is_prefix(word: &Token, rest: &[Token]) -> bool {
    match (word.text, rest) {
        ("not" | "if" | "match", _) => true,
        ("whole", [next, ..]) if touches(word, next) || !next.in_expression => false,
        ("whole", [minus, number, ..]) if minus.text == "-" => number.kind == Kind::Number && touches(minus, number),
        ("whole", [next, ..]) => matches!(next.kind, Kind::Word | Kind::Number) || next.text == "(",
        _ => false,
    }
}
