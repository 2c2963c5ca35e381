//! Which rule of a description was shut, and why.

use super::failure::Stop;
use super::writer::Writer;
use crate::expr::{Expr, NO_FIELD, Val, parts_of};
use crate::model::{Named, PassageId};
use rulesmith_syntax::diagnostic::{Diagnostic, DiagnosticExt};
use rulesmith_syntax::source::Span;

/// A rule that was shut on its own account, and not by another that it uses.
#[derive(Clone, Debug)]
pub struct Gap {
    pub rule: Named,
    pub reason: &'static str,
    pub missing: Option<Missing>,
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
        Gap { rule: rule.clone(), reason: "none of its alternatives can be finished", missing: None }
    }

    /// The error of a description that this shuts wholly.
    pub(super) fn report(&self, description: &Named) -> Diagnostic {
        let message = format!("the description `{}` can't be written: {}", description.name, self.cause());
        self.located(Diagnostic::error("shut-description", message)).with_help(format!(
            "{}give `<{}>` an alternative for this case; to allow nothing there, that is `()`",
            if self.cell().is_some() { "fill in the cell, or " } else { "" },
            self.rule.name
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

impl Writer<'_> {
    /// The alternative in hand is shut, perhaps by an expression with no value.
    pub fn shut(&mut self, reason: &'static str, absent: Option<(&Expr, u32)>) -> Stop {
        if self.explains
            && let Some(open) = self.caller()
        {
            let passage = self.passage(open.passage);
            let rule = Named { name: passage.name.clone(), span: passage.span };
            self.gap = Some(Gap { rule, reason, missing: absent.and_then(|(expr, base)| self.missing(expr, base)) });
        }
        Stop::Shut
    }

    pub fn explain_no_alternative(&mut self, passage: PassageId, base: u32) {
        if !self.explains {
            return;
        }
        let passage = self.passage(passage);
        let mut guards = passage.phrasings.iter().flat_map(|phrasing| &phrasing.guard);
        let reason = match passage.spending {
            Some(_) => "each of its alternatives is spent, or shut by its guard",
            None => "no guard lets any of its alternatives through",
        };
        let missing = guards.find_map(|guard| self.missing(guard, base).filter(|missing| missing.cell.is_some()));
        self.gap = Some(Gap { rule: Named { name: passage.name.clone(), span: passage.span }, reason, missing });
    }

    /// A value that the expression reads, and that its part lacks.
    pub fn missing(&mut self, expr: &Expr, base: u32) -> Option<Missing> {
        let (model, body) = (self.describer.model, &self.sample.body);
        parts_of(expr).find_map(|read| {
            let (subject, places) = match read {
                Expr::Field(subject, places, _) | Expr::Wording(subject, places) => (subject, places),
                Expr::Own(place) if self.locals.get(base as usize + place) == Some(&Val::ABSENT) => {
                    return self.missing_argument.clone();
                }
                _ => return None,
            };
            // What an aggregate visits can't be read from outside it.
            if parts_of(subject).any(|part| matches!(part, Expr::Bound(_)))
                || self.value(read, base).ok()? != Val::ABSENT
            {
                return None;
            }
            let part = body.parts[self.value(subject, base).ok()?.as_part()?];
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
