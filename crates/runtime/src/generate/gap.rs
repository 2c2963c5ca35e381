//! Which rule of a description was shut, and why.

use super::Rejection;
use super::failure::Stop;
use super::machine::Machine;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::Span;
use rulesmith_model::expr::{Expr, NO_FIELD, Val, parts_of};
use rulesmith_model::{ItemKind, Named, RuleId, Target, Times};

/// A failed rule of a description: the root cause, and not a rule that failed because it used this one.
#[derive(Clone, Debug)]
pub struct Gap {
    pub rule: Named,
    pub reason: &'static str,
    pub missing: Option<Missing>,
    /// Whether `once` or `unique` counts the rule's alternatives, so that brackets around them would change it.
    counts_picks: bool,
}

/// A value that a part lacks.
#[derive(Clone, Debug)]
pub struct Missing {
    /// `Table.key` for a row.
    pub part: String,
    pub value: String,
    pub cell: Option<Span>,
}

impl Gap {
    pub(super) fn unexplained(rule: &Named) -> Gap {
        Gap {
            rule: rule.clone(),
            reason: "none of its alternatives can be finished",
            missing: None,
            counts_picks: false,
        }
    }

    /// The error for a description that can't be written at all because of this gap.
    pub(super) fn report(&self, description: &Named) -> Diagnostic {
        let message = format!("the description `{}` can't be written: {}", description.name, self.cause());
        let name = &self.rule.name;
        // A plain `| ()` would also be picked where the others can be written.
        let fallback = match self.counts_picks {
            true => format!("write `(<{name}> @ 100% | ())` where it is used"),
            false => format!("put the alternatives of `<{name}>` in brackets, as in `( … ) @ 100% | ()`"),
        };
        let fill = if self.cell().is_some() { "fill in the cell; or " } else { "" };
        self.located(Diagnostic::error("shut-description", message)).with_help(format!(
            "{fill}to write nothing in this case alone, {fallback}; other words can stand for the `()`"
        ))
    }

    pub fn cell(&self) -> Option<Span> {
        self.missing.as_ref()?.cell
    }

    pub fn cause(&self) -> String {
        match &self.missing {
            Some(Missing { part, value, .. }) => {
                format!("`<{}>` is shut, since `{part}` has no `{value}`", self.rule.name)
            }
            None => format!("`<{}>` is shut, since {}", self.rule.name, self.reason),
        }
    }

    pub fn located(&self, report: Diagnostic) -> Diagnostic {
        self.cell().into_iter().fold(report, |report, cell| report.at(cell, "empty")).at(self.rule.span, self.reason)
    }
}

impl<const STEERED: bool> Machine<'_, STEERED> {
    /// Notes why a watched description has stopped, before anything is taken back.
    pub fn explain(&mut self, stop: Stop) {
        if let Stop::Rejected(reason) = stop
            && self.is_watched()
            && self.tables.purpose.describes()
        {
            self.gap = self.gap_for(reason);
        }
    }

    fn gap_for(&mut self, reason: Rejection) -> Option<Gap> {
        let model = self.model;
        let named =
            |rule: RuleId| Named { name: model.rules[model.owner(rule)].name.clone(), span: model.rules[rule].span };
        let counts_picks = |rule: RuleId| {
            let owner = model.owner(rule);
            model.rules[owner].is_unique || model.onces.iter().any(|once| once.target == Target::Rule(owner))
        };
        if let Rejection::Shut(rule) | Rejection::Spent(rule) = reason {
            let reason = match self.tables.rules[rule].is_spendable {
                true => "each of its alternatives is spent, or shut by its guard",
                false => "no guard lets any of its alternatives through",
            };
            let mut guards = model.rules[rule].alts().flat_map(|id| &model.alternatives[id].guard);
            let missing = guards.find_map(|guard| self.missing_in(&guard.condition).filter(|it| it.cell.is_some()));
            return Some(Gap { rule: named(rule), reason, missing, counts_picks: counts_picks(rule) });
        }
        let alternative = &model.alternatives[self.tables.alternative_before(self.stopped_at)?];
        let (reason, read) = match reason {
            Rejection::NoValue(span) => {
                let printed = alternative.printed().into_iter().filter(|it| it.span == span).map(|it| &it.expr);
                let counts = alternative.leaves().into_iter().filter_map(|leaf| match leaf.item.kind {
                    ItemKind::Repeat { times: Times::Computed(count), .. } => Some(&model.counts[count]),
                    _ => None,
                });
                let ends = counts.filter(|count| count.span == span).flat_map(|count| [&count.low, &count.high]);
                ("what it reads has no value", printed.chain(ends).collect())
            }
            Rejection::NotRemembered(_) => ("it recalls text that isn't remembered", Vec::new()),
            _ => ("its `pick` has no member", Vec::new()),
        };
        Some(Gap {
            rule: named(alternative.rule),
            reason,
            missing: read.into_iter().find_map(|it| self.missing_in(it)),
            counts_picks: counts_picks(alternative.rule),
        })
    }

    /// A value that the expression reads, and that its part lacks.
    pub fn missing_in(&mut self, expr: &Expr) -> Option<Missing> {
        let model = self.model;
        parts_of(expr).find_map(|read| {
            let (subject, places) = match read {
                Expr::Field(subject, places, _) | Expr::Wording(subject, places) => (subject, places),
                Expr::Local(_) if self.evaluate(read).ok()? == Val::ABSENT => {
                    return self.missing_argument.clone();
                }
                _ => return None,
            };
            // What an aggregate visits can't be read from outside it.
            if parts_of(subject).any(|part| matches!(part, Expr::Bound(_))) || self.evaluate(read).ok()? != Val::ABSENT
            {
                return None;
            }
            let id = self.evaluate(subject).ok()?.as_part()?;
            let (body, part) = (&*self.body, self.body.parts[id]);
            let kind = &model.kinds[part.kind];
            let place = Some(places.of(part.kind)).filter(|&place| place != NO_FIELD)? as usize;
            let value = match read {
                Expr::Wording(..) => kind.table.as_ref()?.wordings[place].0.clone(),
                _ => kind.fields[place].name.clone(),
            };
            let row = kind.table.as_ref().map(|_| body.values[part.values as usize + kind.fields.len()].as_row());
            let part = row.map_or_else(|| kind.name.clone(), |row| kind.row_title(row as u32));
            Some(Missing { part, cell: row.and_then(|row| kind.empty_cell(row, &value)), value })
        })
    }
}
