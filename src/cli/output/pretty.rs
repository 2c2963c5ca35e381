//! A sample as a tree to read.

use crate::cli::style::{ACCENT, BOLD, DIM, GOOD, number, paint};
use rulesmith_base::wording::printable;
use rulesmith_runtime::drawn::NONE;
use rulesmith_runtime::{Part, Sample, Value};
use std::ops::Range;

/// Deeper branches are drawn at this depth, so that a long chain doesn't cost its square.
const DEEPEST: usize = 40;

pub(crate) fn sample(sample: &Sample) -> String {
    heading(sample) + "\n" + &content(sample, false)
}

pub(crate) fn heading(sample: &Sample) -> String {
    let mut details = vec![format!("seed {}", sample.seed())];
    details.extend(
        sample
            .culture()
            .map(|culture| sample.phase().map_or(culture.to_owned(), |phase| format!("{culture}, {phase}"))),
    );
    details.extend(sample.tier().map(|tier| format!("{tier} tier")));
    details.extend((sample.attempts() > 1).then(|| format!("attempt {}", sample.attempts())));
    format!("{} {}", paint(BOLD, format_args!("#{}", sample.index())), paint(DIM, details.join(" · ")))
}

/// All but the heading. `marks_written` adds a margin that tells written parts from generated ones.
pub(crate) fn content(sample: &Sample, marks_written: bool) -> String {
    let mut out = super::descriptions::pretty(sample);
    for line in sample.text().lines() {
        out += &format!("  {}\n", printable(line));
    }
    Tree::new(sample, marks_written).draw(&mut out);

    let mut scores: Vec<(&str, f64)> = sample.scores().collect();
    scores.sort_by(|a, b| b.1.total_cmp(&a.1));
    let scores = scores.into_iter().map(|(class, score)| (class, Value::Number(score)));
    for (title, entries) in
        [("facts", pairs(sample.facts())), ("mechanical", pairs(sample.mechanical())), ("scores", pairs(scores))]
    {
        if !entries.is_empty() {
            out += &format!("  {} {}\n", paint(DIM, format_args!("{title:<10}")), printable(&entries.join(" · ")));
        }
    }
    out
}

fn pairs<'a>(entries: impl Iterator<Item = (&'a str, Value<'a>)>) -> Vec<String> {
    entries.map(|(name, value)| format!("{name} {}", shown(value))).collect()
}

pub(crate) fn shown(value: Value) -> String {
    match value {
        Value::Number(value) => number(value),
        Value::List(list) => format!("[{}]", list.iter().map(shown).collect::<Vec<_>>().join(", ")),
        other => other.to_string(),
    }
}

/// Each part hangs under the part that it modifies, or else the one that it is joined to.
struct Tree<'a> {
    sample: &'a Sample,
    marks_written: bool,
    children: Vec<Vec<usize>>,
    roots: Vec<usize>,
    /// The joins that end on each part.
    links: Vec<Vec<usize>>,
    /// For the first part of an arrangement, the patterns that it heads, outermost last.
    heads: Vec<Vec<usize>>,
}

impl<'a> Tree<'a> {
    fn new(sample: &'a Sample, marks_written: bool) -> Self {
        let blank = || vec![Vec::new(); sample.parts().len()];
        let mut tree =
            Tree { sample, marks_written, children: blank(), roots: Vec::new(), links: blank(), heads: blank() };
        sample.joins().enumerate().for_each(|(id, join)| tree.links[join.to().id()].push(id));
        let mut is_copy = vec![false; sample.parts().len()];
        for arrangement in sample.arrangements() {
            let members = sample.body().members_of(arrangement.id());
            let (first, second) =
                (members[0] as usize, members[(members.len() / arrangement.count()).min(members.len() - 1)] as usize);
            if tree.are_copies(first..second, arrangement.count()) {
                tree.heads[first].push(arrangement.id());
                (second..first + (first..second).len() * arrangement.count()).for_each(|id| is_copy[id] = true);
            }
        }
        for part in sample.parts().filter(|part| !is_copy[part.id()]) {
            let host = part.host().filter(|host| host.consumer().is_none() && !is_copy[host.id()]);
            match part.consumer().or(host) {
                Some(parent) => tree.children[parent.id()].push(part.id()),
                None => tree.roots.push(part.id()),
            }
        }
        tree
    }

    /// Whether `original` repeats, `count` times in all, so that it can be drawn once.
    fn are_copies(&self, original: Range<usize>, count: usize) -> bool {
        let (sample, stride) = (self.sample, original.len());
        let end = original.start + stride * count;
        let joins = |id: usize| self.links[id].iter().map(|&id| sample.join(id).kind());
        let repeats = |id: usize| {
            let [earlier, later] = [id - stride, id].map(|id| sample.part(id));
            let [from, to] = [earlier, later].map(|part| part.data().host as usize);
            (earlier.name(), earlier.group()) == (later.name(), later.group())
                && (from == to || from + stride == to)
                && joins(earlier.id()).eq(joins(id))
                && (earlier.data().values == later.data().values || earlier.values().eq(later.values()))
                && (later.written().is_none() || earlier.written().is_some())
        };
        count == 1 || (stride > 0 && end <= sample.parts().len() && (original.end..end).all(repeats))
    }

    fn draw(&self, out: &mut String) {
        let parts = &self.sample.body().parts;
        let has_groups = self.roots.iter().any(|&root| parts[root].group > 0);
        let mut roots = self.roots.clone();
        roots.sort_by_key(|&root| parts[root].group);
        for group in roots.chunk_by(|&a, &b| parts[a].group == parts[b].group) {
            if has_groups {
                *out += &format!(
                    "  {}{}\n",
                    self.margin(None),
                    paint(DIM, format_args!("group {}", parts[group[0]].group))
                );
            }
            let mut pending: Vec<(usize, String, &str)> = Vec::new();
            let push = |pending: &mut Vec<_>, ids: &[usize], stem: &str, branches: bool| {
                for (place, &id) in ids.iter().rev().enumerate() {
                    pending.push((
                        id,
                        stem.to_owned(),
                        if !branches {
                            ""
                        } else if place == 0 {
                            "└─ "
                        } else {
                            "├─ "
                        },
                    ));
                }
            };
            push(&mut pending, group, "", has_groups);
            while let Some((id, mut stem, branch)) = pending.pop() {
                let part = self.sample.part(id);
                *out += &format!(
                    "  {}{}{}\n",
                    self.margin(part.written()),
                    paint(DIM, format_args!("{stem}{branch}")),
                    self.line(part)
                );
                if stem.chars().count() < 3 * DEEPEST && !branch.is_empty() {
                    stem += if branch.starts_with('├') { "│  " } else { "   " };
                }
                push(&mut pending, &self.children[id], &stem, true);
            }
        }
    }

    fn margin(&self, written: Option<usize>) -> String {
        match written {
            _ if !self.marks_written => String::new(),
            Some(_) => paint(GOOD, "✎ "),
            None => "  ".to_owned(),
        }
    }

    fn line(&self, part: Part) -> String {
        let mut line = String::new();
        for join in self.links[part.id()].iter().map(|&id| self.sample.join(id)) {
            line += &if join.written().is_some() {
                paint(GOOD, format_args!("✎ {} ", join.kind()))
            } else {
                paint(ACCENT, format_args!("{} ", join.kind()))
            };
        }
        let headed = || self.heads[part.id()].iter().map(|&id| self.sample.arrangement(id));
        let counts: String = headed().rev().map(|arrangement| format!("{} × ", arrangement.count())).collect();
        let patterns: String = headed().rev().map(|arrangement| format!(", {}", arrangement.pattern())).collect();
        let style = match part.data().written {
            NONE if self.marks_written => anstyle::Style::new(),
            NONE => BOLD,
            _ => GOOD,
        };
        line += &paint(style, format_args!("{counts}{}{patterns}", part.name()));
        if let Some(arrangement) = part.arrangement().filter(|arrangement| self.is_accumulated(arrangement.id())) {
            line += &paint(
                ACCENT,
                format_args!(" (one of {} × {}, {})", arrangement.count(), part.name(), arrangement.pattern()),
            );
        }
        // A join may lead into another group, where the heading above no longer holds.
        if part.consumer().is_none() && part.host().is_some_and(|host| host.group() != part.group()) {
            line += &paint(DIM, format_args!(" (group {})", part.group()));
        }
        let values = pairs(part.values());
        if !values.is_empty() {
            line += &paint(DIM, format_args!("  {}", values.join(", ")));
        }
        line
    }

    fn is_accumulated(&self, arrangement: usize) -> bool {
        !self.heads[self.sample.body().members_of(arrangement)[0] as usize].contains(&arrangement)
    }
}
