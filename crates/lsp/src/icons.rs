//! The protocol's nearest kinds for each kind of name, from which an editor takes its icons.

use lsp_types::{CompletionItemKind as Item, SymbolKind as Symbol};
use rulesmith_compiler::resolve::Namespace;

pub(crate) fn symbol(namespace: Namespace) -> Symbol {
    kinds(namespace).0
}

pub(crate) fn item(namespace: Namespace) -> Item {
    kinds(namespace).1
}

fn kinds(namespace: Namespace) -> (Symbol, Item) {
    match namespace {
        Namespace::Rule | Namespace::Motif => (Symbol::Function, Item::Function),
        Namespace::Form => (Symbol::Struct, Item::Struct),
        Namespace::Symbol => (Symbol::Constant, Item::Constant),
        Namespace::Join => (Symbol::Operator, Item::Operator),
        Namespace::Slot | Namespace::Attribute => (Symbol::Property, Item::Property),
        Namespace::Field => (Symbol::Field, Item::Field),
        Namespace::Label => (Symbol::EnumMember, Item::EnumMember),
        Namespace::Variable | Namespace::Input | Namespace::Fact | Namespace::Binding | Namespace::Measure => {
            (Symbol::Variable, Item::Variable)
        }
        Namespace::Tag | Namespace::Key => (Symbol::Key, Item::Value),
        Namespace::Block => (Symbol::Namespace, Item::Module),
        Namespace::Culture => (Symbol::Module, Item::Module),
        Namespace::Phase => (Symbol::Event, Item::Event),
        Namespace::Tier => (Symbol::Enum, Item::Enum),
        Namespace::Pattern => (Symbol::Array, Item::Enum),
        Namespace::Class => (Symbol::Class, Item::Class),
        Namespace::Reading | Namespace::Filter => (Symbol::Method, Item::Method),
        Namespace::Word => (Symbol::String, Item::Text),
    }
}
