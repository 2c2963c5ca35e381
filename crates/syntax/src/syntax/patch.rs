//! Finds the piece of a broken declaration that can be left out, so that the rest can be read.

use super::heads;
use super::mask::Mask;
use crate::lexer;
use std::ops::Range;

impl Mask {
    /// The piece around a mistake, and what can stand in for it. A stand-in covers whole characters,
    /// since places in the mask are also places in the text.
    pub fn patch(
        &self,
        text: &str,
        declaration: Range<usize>,
        mistake: Range<usize>,
    ) -> Option<(Range<usize>, &'static str)> {
        let after_head = heads::rule_head(&text[declaration.start..]).map(|(_, rest)| text.len() - rest.len());
        if after_head == Some(mistake.start) {
            // `|=` is the shortest definer, and a wrong one of one sign has a space to give.
            let piece = mistake.start..mistake.end.max(mistake.start + 2);
            let is_sign = heads::WRONG_DEFINERS
                .iter()
                .chain(&["::", ":"])
                .any(|sign| Some(*sign) == self.text.get(piece.clone()).map(str::trim_end));
            let fits = |sign: &&str| sign.len() <= piece.len() && text.is_char_boundary(piece.start + sign.len());
            let stand_in = ["|=", "::="].into_iter().find(fits).filter(|_| is_sign)?;
            return Some((piece, stand_in));
        }
        let alternative = after_head.and_then(|head| self.alternative(head..declaration.end, &mistake));
        let line = || self.separable_line(text, declaration.start, mistake.start);
        let name = |from: usize| &"____"[..text.ceil_char_boundary(from + 1) - from];
        alternative.map(|piece| (piece.clone(), name(piece.start))).or_else(|| Some((line()?, "")))
    }

    /// The alternative around a mistake, if another follows it. `body` starts at the rule's definer.
    fn alternative(&self, body: Range<usize>, mistake: &Range<usize>) -> Option<Range<usize>> {
        let bytes = self.text.as_bytes();
        let mut from = body.start + self.text.get(body.clone())?.find('=')? + 1;
        let (mut at, mut depth) = (from, 0_usize);
        while at < body.end && from <= mistake.start {
            let mut length = 1;
            match bytes[at] {
                b'"' => length = lexer::quoted(&self.text[at..body.end]).1,
                b'(' | b'[' | b'{' => depth += 1,
                b')' | b']' | b'}' => depth = depth.saturating_sub(1),
                b'\n' => return None,
                _ if at == mistake.start => length = mistake.len().max(1),
                b'|' if depth == 0 && at > mistake.start => return Some(from..at),
                b'|' if depth == 0 => from = at + 1,
                _ => {}
            }
            at += length;
        }
        None
    }

    /// The line around `at`, if it is a whole alternative or entry of the declaration at `start`.
    fn separable_line(&self, text: &str, start: usize, at: usize) -> Option<Range<usize>> {
        let from = start + text[start..at].rfind(['\n', '\r'])? + 1;
        let to = text[at..].find(['\n', '\r']).map_or(text.len(), |length| at + length);
        let line = self.text[from..to].trim();
        let count = |signs: [char; 3]| line.matches(signs).count();
        let is_entry = self.text[..from].trim_end_matches(' ').ends_with('\n') && self.text[to..].starts_with('\n');
        let is_whole = count(['(', '[', '{']) == count([')', ']', '}']);
        (is_whole && !line.is_empty() && (is_entry || line.starts_with('|'))).then_some(from..to)
    }
}
