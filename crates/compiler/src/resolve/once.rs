//! Resolves `once`, and `unique … within run`.

use super::declared::Declared;
use super::{Namespace, Resolver};
use rulesmith_base::order;
use rulesmith_model::{KindId, Once, RuleId, Target, Within};
use rulesmith_syntax::syntax::ast::{self, DeclarationKind, Marker, OnceTarget};

impl Resolver {
    pub(super) fn onces(&mut self, declared: &Declared) {
        let mut onces = Vec::new();
        for kind in &declared.all {
            match kind {
                DeclarationKind::Once { targets, within } => {
                    let within = match within {
                        ast::Within::Sample => Some(Within::Sample),
                        ast::Within::Run => Some(Within::Run),
                        ast::Within::Rule(name) => self.lookup(Namespace::Rule, name).map(Within::Rule),
                    };
                    for stated in targets {
                        let (found, span) = (self.target(stated).zip(within), stated.name.span);
                        onces.extend(found.map(|(target, within)| Once { target, within, refills: false, span }));
                    }
                }
                DeclarationKind::Marker(Marker::UniqueInRun, names) => {
                    for name in names {
                        let target = self.lookup(Namespace::Rule, name).map(Target::Rule);
                        onces.extend(target.map(|target| Once {
                            target,
                            within: Within::Run,
                            refills: true,
                            span: name.span,
                        }));
                    }
                }
                _ => {}
            }
        }
        // Two mods may say the same, and where one says `once` and one `unique`, `once` holds.
        order::sort_by_key(&mut onces, |once| (once.target, once.within, once.refills, once.span));
        onces.dedup_by_key(|once| (once.target, once.within));
        self.model.onces = onces.into_iter().collect();
    }

    fn target(&mut self, OnceTarget { name, bracketed, value }: &OnceTarget) -> Option<Target> {
        let spaces =
            if *bracketed { [Namespace::Form, Namespace::Symbol] } else { [Namespace::Symbol, Namespace::Form] };
        let is_kind = self.kind_named(&name.text).is_some();
        if value.is_none() && *bracketed && (!is_kind || self.find::<RuleId>(Namespace::Rule, &name.text).is_some()) {
            return self.lookup(Namespace::Rule, name).map(Target::Rule);
        }
        let kind: KindId = self.lookup_among(&spaces, name)?;
        if let Some(value) = value {
            return self.field_of(kind, value).map(|place| Target::Value(kind, place));
        }
        let rows = self.model.kinds[kind].rows_for(&[]);
        if rows.is_none() && !self.unread_tables.contains(&kind) {
            let help = format!("name one of its values, as in `once {}.name`, or the rule that picks it", name.text);
            self.mismatch(
                name.span,
                format!("`{}` has no alternatives or rows to spend", name.text),
                "not a rule",
                help,
            );
        }
        rows.map(Target::Rule)
    }
}
