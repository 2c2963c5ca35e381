//! The sorts of thing that a name can stand for.

use lsp_types::{CompletionItemKind as Item, SymbolKind as Symbol};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Sort {
    Rule,
    Form,
    Symbol,
    Join,
    Slot,
    Field,
    Label,
    Variable,
    Tag,
    Block,
    Attribute,
    Input,
    Fact,
    Binding,
    Culture,
    Phase,
    Tier,
    Pattern,
    Class,
    Reading,
    Word,
    Filter,
    Motif,
    /// A `name = …` in a drawing.
    Measure,
}

impl Sort {
    /// The sort that stands for all those whose names this one shares. A slot's name is also
    /// that of the value that it gives its consumer.
    pub fn namespace(self) -> Sort {
        match self {
            Sort::Form => Sort::Rule,
            Sort::Join => Sort::Symbol,
            Sort::Slot => Sort::Field,
            Sort::Fact => Sort::Input,
            other => other,
        }
    }

    pub fn noun(self) -> &'static str {
        self.looks().0
    }

    pub fn symbol_kind(self) -> Symbol {
        self.looks().1
    }

    pub fn item_kind(self) -> Item {
        self.looks().2
    }

    /// A name of this sort as it is written on its own.
    pub fn written(self, name: &str) -> String {
        match self {
            Sort::Rule | Sort::Form => format!("<{name}>"),
            Sort::Variable => format!("${name}"),
            _ => name.to_owned(),
        }
    }

    fn looks(self) -> (&'static str, Symbol, Item) {
        match self {
            Sort::Rule => ("rule", Symbol::Function, Item::Function),
            Sort::Form => ("form", Symbol::Struct, Item::Struct),
            Sort::Symbol => ("symbol", Symbol::Constant, Item::Constant),
            Sort::Join => ("join", Symbol::Operator, Item::Operator),
            Sort::Slot => ("slot", Symbol::Property, Item::Property),
            Sort::Field => ("value", Symbol::Field, Item::Field),
            Sort::Label => ("label", Symbol::EnumMember, Item::EnumMember),
            Sort::Variable => ("remembered text", Symbol::Variable, Item::Variable),
            Sort::Tag => ("tag", Symbol::Key, Item::Value),
            Sort::Block => ("attributes", Symbol::Namespace, Item::Module),
            Sort::Attribute => ("attribute", Symbol::Property, Item::Property),
            Sort::Input => ("input", Symbol::Variable, Item::Variable),
            Sort::Fact => ("fact", Symbol::Variable, Item::Variable),
            Sort::Binding => ("name", Symbol::Variable, Item::Variable),
            Sort::Culture => ("culture", Symbol::Module, Item::Module),
            Sort::Phase => ("phase", Symbol::Event, Item::Event),
            Sort::Tier => ("tier", Symbol::Enum, Item::Enum),
            Sort::Pattern => ("pattern", Symbol::Array, Item::Enum),
            Sort::Class => ("class", Symbol::Class, Item::Class),
            Sort::Reading => ("reading", Symbol::Method, Item::Method),
            Sort::Word => ("word", Symbol::String, Item::Text),
            Sort::Motif => ("motif", Symbol::Function, Item::Function),
            Sort::Measure => ("name in a drawing", Symbol::Variable, Item::Variable),
            Sort::Filter => ("filter", Symbol::Method, Item::Method),
        }
    }
}
