//! Records the names in syntax that is never expanded: keys, the targets of `-=` and `*=`, and removed alternatives.

use super::declared::each_alternative;
use super::items::Site;
use super::{Namespace, Resolver, address};
use rulesmith_model::Role;
use rulesmith_syntax::syntax::ast::{self, Alternative, DeclarationKind, Definer, Item, ItemKind, Name};
use rustc_hash::{FxHashMap, FxHashSet};

fn identity(items: &[Item]) -> u64 {
    address::of_items(items)[1]
}

/// The word of a key that is just one.
fn word(items: &[Item]) -> Option<&Name> {
    if let [Item { kind: ItemKind::Bare(word), .. }] = items { Some(word) } else { None }
}

impl Resolver {
    /// The model is unusable afterwards.
    pub(super) fn mention_unexpanded(&mut self, trees: &[ast::Tree]) {
        let mut by_name: FxHashMap<&str, Vec<&ast::Rule>> = FxHashMap::default();
        for declaration in trees.iter().flat_map(|tree| &tree.declarations) {
            if let DeclarationKind::Rule(rule) = &declaration.kind {
                by_name.entry(&rule.name.text).or_default().push(rule);
            }
        }
        by_name.values().for_each(|rules| self.mention_identities(rules));
    }

    /// `rules` are the definition of one rule, its changes and its translations.
    fn mention_identities(&mut self, rules: &[&ast::Rule]) {
        let (mut stated, mut named): (Vec<&Alternative>, Vec<&Alternative>) = (Vec::new(), Vec::new());
        for rule in rules {
            match rule.definer {
                Definer::Define | Definer::Add => each_alternative(&rule.alternatives, &mut |it| stated.push(it)),
                Definer::Remove | Definer::Scale => named.extend(&rule.alternatives),
            }
        }
        let keys: Vec<&[Item]> = stated.iter().filter_map(|it| Some(&it.key.as_ref()?.items[..])).collect();
        if keys.is_empty() && named.is_empty() {
            return;
        }
        let owner = &rules[0].name;
        let own = |it: &&Alternative| it.key.is_none().then(|| identity(&it.items));
        let (keyed, unkeyed): (FxHashSet<u64>, FxHashSet<u64>) =
            (keys.iter().map(|key| identity(key)).collect(), stated.iter().filter_map(own).collect());
        let named: Vec<&[Item]> =
            named.iter().map(|it| &it.key.as_ref().map_or(&it.items, |key| &key.items)[..]).collect();
        let identities = keys.iter().map(|&key| (key, true)).chain(named.iter().map(|&items| (items, false)));
        for (items, is_key) in identities {
            // What repeats another alternative's items must follow them through a rename. A key of its own mustn't.
            if unkeyed.contains(&identity(items)) || !keyed.contains(&identity(items)) {
                word(items)
                    .into_iter()
                    .for_each(|word| self.could_be_key(word, owner, keys.iter().filter_map(|key| self::word(key))));
                self.mention_items(
                    owner,
                    &Alternative { key: None, items: items.into(), odds: ast::Odds::default(), span: owner.span },
                );
            } else if let Some(word) = word(items) {
                let mention = self.mention(Namespace::Key, word).owned_by(&owner.text);
                is_key.then(|| mention.declares());
            }
        }
        let named: FxHashSet<u64> = named.iter().map(|items| identity(items)).collect();
        for removed in stated.into_iter().filter(|it| named.contains(&address::of_alternative(it)[1])) {
            self.mention_items(owner, removed);
        }
    }

    fn mention_items(&mut self, owner: &Name, alternative: &Alternative) {
        let rule = self.new_rule(Role::Declared, owner.span);
        let draft = self.draft(&mut Site::drawing(rule), alternative);
        self.define(rule, vec![draft]);
    }
}
