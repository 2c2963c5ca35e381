//! The kinds of thing that a name can stand for.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Namespace {
    Rule,
    Form,
    Symbol,
    Join,
    Slot,
    Variable,
    Tag,
    Attribute,
    Input,
    Culture,
    Pattern,
    Fact,
    Class,
    /// A value of a form or a symbol.
    Field,
    Label,
    /// The block of an attribute.
    Block,
    /// The `p` of `p in parts`, or a rule's parameter.
    Binding,
    Phase,
    Tier,
    Reading,
    Word,
    Filter,
    Motif,
    /// A `name = …` in a drawing.
    Measure,
    /// A word that is the key of an alternative.
    Key,
}

impl Namespace {
    /// Those whose names have ids, and are looked up in the whole pack. They come first.
    pub(super) const NUMBERED: [Namespace; 13] = {
        use Namespace::*;
        [Rule, Form, Symbol, Join, Slot, Variable, Tag, Attribute, Input, Culture, Pattern, Fact, Class]
    };

    /// The one that stands for all those whose names this one shares. A slot's name is also that
    /// of the value that it gives its consumer.
    pub fn family(self) -> Namespace {
        match self {
            Namespace::Form => Namespace::Rule,
            Namespace::Join => Namespace::Symbol,
            Namespace::Slot => Namespace::Field,
            Namespace::Fact => Namespace::Input,
            other => other,
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Namespace::Rule => "rule",
            Namespace::Form => "form",
            Namespace::Symbol => "symbol",
            Namespace::Join => "join",
            Namespace::Slot => "slot",
            Namespace::Variable => "remembered text",
            Namespace::Tag => "tag",
            Namespace::Attribute => "attribute",
            Namespace::Input => "input",
            Namespace::Culture => "culture",
            Namespace::Pattern => "pattern",
            Namespace::Fact => "fact",
            Namespace::Class => "class",
            Namespace::Field => "value",
            Namespace::Label => "label",
            Namespace::Block => "attributes",
            Namespace::Binding => "name",
            Namespace::Phase => "phase",
            Namespace::Tier => "tier",
            Namespace::Reading => "reading",
            Namespace::Word => "word",
            Namespace::Filter => "filter",
            Namespace::Motif => "motif",
            Namespace::Key => "key",
            Namespace::Measure => "name in a drawing",
        }
    }

    /// A name of this kind as it is written on its own.
    pub fn written(self, name: &str) -> String {
        match self {
            Namespace::Rule | Namespace::Form => format!("<{name}>"),
            Namespace::Variable => format!("${name}"),
            _ => name.to_owned(),
        }
    }

    /// How such a name is declared.
    pub(super) fn declaration(self, name: &str) -> String {
        match self {
            Namespace::Rule => format!("<{name}> ::= …"),
            Namespace::Form => format!("form <{name}> {{ … }}"),
            Namespace::Symbol => format!("symbols {name}"),
            Namespace::Join => format!("joins {name}"),
            Namespace::Slot => format!("slot {name}: list"),
            Namespace::Variable => format!("${name} = …"),
            Namespace::Tag => format!("tags {name}"),
            Namespace::Attribute => {
                let (block, attribute) = name.split_once('.').unwrap_or(("block", name));
                format!("attributes {block} {{ {attribute} }}")
            }
            Namespace::Input => format!("input {name}: 0..1 = 0"),
            Namespace::Culture => format!("culture {name} {{ … }}"),
            Namespace::Pattern => format!("pattern {name} = 2..6"),
            Namespace::Fact => format!("fact {name} = …"),
            Namespace::Class => format!("classes {name}"),
            _ => format!("{} {name} …", self.noun()),
        }
    }
}
