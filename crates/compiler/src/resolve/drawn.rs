//! Compiles what an expression reads while a sample is drawn: `Name.value` and `row.column`.

use super::expr::{FAILED, NOTHING, Scope, ScopeKind};
use super::{Namespace, Resolver};
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::Span;
use rulesmith_model::expr::{Expr, Type};
use rulesmith_model::{Computed, KindId, Reads};
use rulesmith_syntax::syntax::ast::{self, ExprKind, Name};

/// What `row` means in a table's weight or guard.
pub struct RowScope {
    pub kind: KindId,
    /// `None` while only names and types are checked.
    pub row: Option<usize>,
    /// The places of the columns that have been read.
    pub read: Vec<usize>,
}

impl Scope {
    /// What has been read since this was last called.
    pub fn take_reads(&mut self) -> Reads {
        std::mem::take(&mut self.reads).tidied()
    }

    /// An expression that has just been resolved here.
    pub fn computed(&mut self, expr: Expr, span: Span) -> Computed {
        Computed { expr, reads: self.take_reads(), span }
    }

    /// Whether its expression is worked out while a sample is drawn.
    fn is_drawing(&self) -> bool {
        self.place == ScopeKind::Guard || self.part.is_some()
    }
}

impl Resolver {
    /// `subject.name`, if the subject is `row` or names a form or symbol.
    pub(super) fn drawn_member(&mut self, subject: &ast::Expr, name: &Name, scope: &mut Scope) -> Option<(Expr, Type)> {
        let ExprKind::Name(subject) = &subject.kind else { return None };
        // A condition on a table's rows has their texts as its own values.
        if subject.text == "row"
            && let Some((place, ty)) = scope.own.get(&format!("row.{}", name.text))
        {
            return Some((Expr::Own(*place), ty.clone()));
        }
        if !scope.is_drawing() {
            return None;
        }
        if let Some(row) = scope.row.as_mut().filter(|_| subject.text == "row") {
            return Some(self.cell(row, name));
        }
        let Some(kind) = self.kind_named(&subject.text) else {
            let is_own = subject.text == "row" && scope.own.contains_key(&name.text);
            return is_own.then(|| {
                let (span, help) = (subject.span.to(name.span), "only a table's weight and guard read `row`");
                let report =
                    Diagnostic::error("undefined-name", format!("a value reads `{}` by its name alone", name.text));
                self.report(report.at(span, "no `row` here").with_help(help).with_fix(span, &name.text));
                FAILED
            });
        };
        self.mention_kind(kind, subject);
        let Some(place) = self.field_of(kind, name) else { return Some(FAILED) };
        scope.reads.values.push((kind, place));
        Some((Expr::Latest(kind, place), self.model.kinds[kind].fields[place].ty.clone()))
    }

    pub(super) fn kind_named(&self, name: &str) -> Option<KindId> {
        self.find(Namespace::Form, name).or_else(|| self.find(Namespace::Symbol, name))
    }

    fn cell(&mut self, scope: &mut RowScope, name: &Name) -> (Expr, Type) {
        let known = scope.row.and_then(|_| self.model.kinds[scope.kind].field(&name.text));
        let Some(place) = known.or_else(|| self.field_of(scope.kind, name)) else { return FAILED };
        let kind = &self.model.kinds[scope.kind];
        let Some(rows) = kind.table.as_ref().filter(|rows| place < rows.width) else {
            let help = "a row is picked before its other values are made, so compute this from the columns here";
            self.mismatch(name.span, format!("`{}` isn't a column", name.text), "made after the pick", help);
            return FAILED;
        };
        scope.read.push(place);
        (scope.row.map_or(NOTHING, |row| Expr::Const(rows.row(row)[place])), kind.fields[place].ty.clone())
    }

    /// Reports a column that a table's weight or guard names without `row.`. Returns whether it is one.
    pub(super) fn is_bare_column(&mut self, name: &Name, scope: &Scope) -> bool {
        let is_column = scope.row.as_ref().is_some_and(|row| self.model.kinds[row.kind].field(&name.text).is_some());
        if is_column {
            let meant = format!("row.{}", name.text);
            let report = Diagnostic::error("undefined-name", format!("there is no input named `{}`", name.text));
            let help = format!("a table's weight and guard read a column as `{meant}`");
            self.report(report.at(name.span, "a column").with_help(help).with_fix(name.span, meant));
        }
        is_column
    }

    /// Reports a column of wording, which can't be read here. Returns whether it is one.
    pub(super) fn is_wording(&mut self, kind: Option<KindId>, name: &Name) -> bool {
        let kinds = kind.map_or(&*self.model.kinds, |kind| std::slice::from_ref(&self.model.kinds[kind]));
        let is_wording = kinds.iter().any(|kind| kind.wording(&name.text).is_some());
        if is_wording {
            let help = "only descriptions read wording, so that editing it changes no sample; to draw with it, state it as `label`";
            self.mismatch(name.span, format!("the column `{}` is wording", name.text), "not a value", help);
        }
        is_wording
    }

    /// Does `work` again without repeating its reports.
    pub(super) fn quietly<T>(&mut self, work: impl FnOnce(&mut Resolver) -> T) -> T {
        let reported = self.diagnostics.len();
        let result = work(self);
        self.diagnostics.truncate(reported);
        result
    }
}

/// The names that stand before a `.` in an expression.
pub(super) fn subjects(expr: &ast::Expr) -> impl Iterator<Item = &str> {
    let mut pending = vec![expr];
    let all = std::iter::from_fn(move || pending.pop().inspect(|expr| pending.extend(expr.children())));
    all.filter_map(|expr| match &expr.kind {
        ExprKind::Members(subject, _) => {
            if let ExprKind::Name(name) = &subject.kind {
                Some(name.text.as_str())
            } else {
                None
            }
        }
        _ => None,
    })
}
