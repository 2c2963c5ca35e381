//! The syntax tree. Names and text are in NFC, escapes are decoded, and everything has a span.

use crate::source::Span;

/// A file that compilations can share.
pub type Tree = std::sync::Arc<File>;

#[derive(Clone, Debug, Default)]
pub struct File {
    pub declarations: Vec<Declaration>,
    /// Each from its `#` to the end of its line, in source order.
    pub comments: Vec<Span>,
    /// Words in text that could not be parsed. Any of them may have been declared there.
    pub lost_words: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Declaration {
    pub kind: DeclarationKind,
    pub span: Span,
    /// A hash of its words and signs, which layout and comments don't change.
    pub hash: u64,
}

#[derive(Clone, Debug)]
pub enum DeclarationKind {
    Rule(Rule),
    /// `form <name> { … }` or `symbol Name { … }`.
    Part(Part),
    Names(NameList, Vec<Name>),
    Marker(Marker, Vec<Name>),
    Attributes {
        block: Name,
        names: Vec<Name>,
    },
    Input(Input),
    Culture(Culture),
    Repeat(Policy),
    Pattern {
        name: Name,
        counts: Vec<Bounds>,
    },
    Budget {
        attribute: Name,
        tiers: Vec<Tier>,
    },
    Fact {
        name: Name,
        mechanical: bool,
        value: Expr,
    },
    /// `reject "why" when …`, or `unsupported "why" when …`.
    Reject {
        reason: Name,
        unsupported: bool,
        condition: Expr,
    },
    Reading {
        name: Name,
        condition: Expr,
        awards: Vec<Amount>,
    },
    Expect(Expect),
    Unsupported {
        name: Name,
        reason: Name,
    },
    Slots {
        names: Vec<Name>,
        fold: Fold,
        adopted_by: Option<Name>,
    },
    Inflect {
        filter: Name,
        entries: Vec<(Name, Name)>,
    },
    Word {
        name: Name,
        cells: Vec<Cell>,
    },
    Poem {
        symbol: Name,
        words: Vec<Name>,
    },
    Draw(Draw),
    Table(Table),
    TableChange {
        table: Name,
        change: TableChange,
    },
    Once {
        targets: Vec<OnceTarget>,
        within: Within,
    },
    Next {
        input: Name,
        value: Expr,
    },
    /// `language fr`
    Language(Name),
    /// `written in fr`
    WrittenIn(Name),
    Alias(Alias),
}

/// A name, without any `< >` or `$` in its span; or a quoted label, with its quotes in the span.
#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Number {
    pub value: f64,
    pub span: Span,
}

/// `3` or `3..12`.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub low: Number,
    pub high: Option<Number>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Literal {
    Word(Name),
    Quoted(Name),
    Number(Number),
}

impl Literal {
    pub fn span(&self) -> Span {
        match self {
            Literal::Word(name) | Literal::Quoted(name) => name.span,
            Literal::Number(number) => number.span,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameList {
    Tags,
    Joins,
    Symbols,
    Classes,
    Intents,
    Inert,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marker {
    Start,
    Group,
    Unique,
    /// `unique <rule> within run`
    UniqueInRun,
    Describe,
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub name: Name,
    pub parameters: Vec<Name>,
    pub definer: Definer,
    pub alternatives: Vec<Alternative>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Definer {
    /// `::=`
    Define,
    /// `|=`
    Add,
    /// `-=`
    Remove,
    /// `*=`
    Scale,
}

#[derive(Clone, Debug)]
pub struct Alternative {
    pub key: Option<Key>,
    pub items: Vec<Item>,
    pub odds: Odds,
    /// The items alone.
    pub span: Span,
}

/// What stands left of `=>`. It is never expanded, so its names needn't be declared.
#[derive(Clone, Debug)]
pub struct Key {
    pub items: Vec<Item>,
    pub span: Span,
}

/// An expression that enters an address by what is written.
#[derive(Clone, Debug)]
pub struct Computed {
    pub expr: Expr,
    /// A hash of its words and signs.
    pub hash: u64,
}

/// `3` or `(level / 2)`.
#[derive(Clone, Debug)]
pub enum Quantity {
    Number(Number),
    Computed(Box<Computed>),
}

impl Quantity {
    pub fn span(&self) -> Span {
        match self {
            Quantity::Number(number) => number.span,
            Quantity::Computed(computed) => computed.expr.span,
        }
    }

    pub fn expr(&self) -> Option<&Expr> {
        match self {
            Quantity::Number(_) => None,
            Quantity::Computed(computed) => Some(&computed.expr),
        }
    }
}

/// What follows an alternative: `@ …` and `if …`.
#[derive(Clone, Debug, Default)]
pub struct Odds {
    pub weight: Option<Box<Weight>>,
    pub guard: Option<Box<Expr>>,
    /// A hash of the words and signs of both.
    pub hash: u64,
}

impl Odds {
    /// A computed weight, and the guard.
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let computed = match self.weight.as_ref().and_then(|weight| weight.base.as_ref()) {
            Some(Base::Computed(computed)) => Some(&computed.expr),
            Some(Base::Share(share)) => share.expr(),
            _ => None,
        };
        computed.into_iter().chain(self.guard.as_deref())
    }
}

#[derive(Clone, Debug)]
pub struct Weight {
    pub base: Option<Base>,
    pub terms: Vec<Term>,
    /// From the `@`.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Base {
    Number(Number),
    Rank(Number),
    Never,
    Computed(Box<Computed>),
    /// In per cent. No terms follow it.
    Share(Quantity),
}

/// `tag +0.5`, with the sign in `amount`, or `block.attribute *1.5`.
#[derive(Clone, Debug)]
pub struct Term {
    pub name: Name,
    pub multiplies: bool,
    pub amount: Number,
}

#[derive(Clone, Debug)]
pub struct Item {
    pub kind: ItemKind,
    pub span: Span,
}

impl Item {
    /// The items directly inside this one, but not those in the alternatives of a bracket.
    pub fn children(&self) -> Vec<&Item> {
        match &self.kind {
            ItemKind::Suffixed { item, .. } | ItemKind::Capture { item, .. } => vec![item],
            ItemKind::Remember { items, .. } => items.iter().collect(),
            ItemKind::Each(each) => [&each.item].into_iter().chain(&each.between).chain(&each.before_last).collect(),
            _ => Vec::new(),
        }
    }

    /// The outermost expressions of this item itself, those in its text too.
    pub fn expressions(&self) -> Vec<&Expr> {
        match &self.kind {
            ItemKind::Reference(reference) => reference.expressions().collect(),
            ItemKind::Print(print) => print.expressions().collect(),
            ItemKind::Text(pieces) => {
                let mut found = Vec::new();
                for piece in pieces {
                    match piece {
                        Piece::Text(_) => {}
                        Piece::Reference(reference) => found.extend(reference.expressions()),
                        Piece::Print(print) => found.extend(print.expressions()),
                    }
                }
                found
            }
            ItemKind::Suffixed { suffix: Suffix::ComputedCount { low, high }, .. } => {
                [low].into_iter().chain(high).filter_map(Quantity::expr).collect()
            }
            ItemKind::Each(each) => each.filter.iter().chain(&each.order).map(|clause| &clause.expr).collect(),
            _ => Vec::new(),
        }
    }
}

#[derive(Clone, Debug)]
pub enum ItemKind {
    Reference(Reference),
    /// A bare symbol or join.
    Bare(Name),
    Text(Vec<Piece>),
    /// `( a | b )`; `()` has no alternatives.
    Parens(Vec<Alternative>),
    Brackets(Vec<Alternative>),
    Suffixed {
        item: Box<Item>,
        suffix: Suffix,
        arranged: Option<Arranged>,
    },
    Capture {
        slot: Name,
        item: Box<Item>,
    },
    /// `$name = ITEM`, or with several items `$name = any(ITEM, ITEM)`.
    Remember {
        variable: Name,
        local: bool,
        items: Vec<Item>,
    },
    Print(Print),
    Each(Box<Each>),
}

/// `each(v in S where c by x: ITEM, BETWEEN, BEFORE_LAST)` or `pick(v in S where c: ITEM)`.
#[derive(Clone, Debug)]
pub struct Each {
    /// A `pick` has no order and no separators.
    pub picks: bool,
    pub binding: Name,
    pub source: Name,
    /// Whether the source is written `<name>`.
    pub bracketed: bool,
    pub filter: Option<Computed>,
    pub order: Option<Computed>,
    pub item: Item,
    pub between: Option<Item>,
    pub before_last: Option<Item>,
}

/// `<(expression).filter.filter>`
#[derive(Clone, Debug)]
pub struct Print {
    pub value: Box<Computed>,
    pub filters: Vec<Dotted>,
    pub span: Span,
}

impl Print {
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        [&self.value.expr].into_iter().chain(self.filters.iter().filter_map(Dotted::expr))
    }
}

/// `.name` or `.name(argument)`: a filter, or a part's value.
#[derive(Clone, Debug)]
pub struct Dotted {
    pub name: Name,
    pub argument: Option<Box<Computed>>,
}

impl Dotted {
    fn expr(&self) -> Option<&Expr> {
        self.argument.as_ref().map(|argument| &argument.expr)
    }
}

/// `<name(argument).step.step field=value>` or `<$name.step>`.
#[derive(Clone, Debug)]
pub struct Reference {
    pub name: Name,
    pub recalls: bool,
    pub arguments: Vec<Computed>,
    pub steps: Vec<Dotted>,
    pub fixed: Vec<(Name, Literal)>,
    pub span: Span,
}

impl Reference {
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.arguments.iter().map(|argument| &argument.expr).chain(self.steps.iter().filter_map(Dotted::expr))
    }
}

#[derive(Clone, Debug)]
pub enum Piece {
    Text(String),
    Reference(Reference),
    Print(Print),
}

#[derive(Clone, Debug)]
pub enum Suffix {
    Optional,
    Star,
    Plus,
    Count(Bounds),
    /// A count of which at least one end is computed.
    ComputedCount {
        low: Quantity,
        high: Option<Quantity>,
    },
}

/// `as radial`; `as any` has no patterns.
#[derive(Clone, Debug)]
pub struct Arranged {
    pub patterns: Vec<Name>,
}

#[derive(Clone, Debug)]
pub struct Part {
    pub name: Name,
    pub is_form: bool,
    pub fields: Vec<Field>,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: Name,
    pub kind: FieldKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum FieldKind {
    /// `name: a | b`
    Options(Vec<(Literal, Odds)>),
    /// `name: 0..1`
    Drawn(Expr),
    /// `name = …`
    Computed(Expr),
    /// `name else …`
    Default(Expr),
}

#[derive(Clone, Debug)]
pub struct Input {
    pub name: Name,
    pub kind: InputKind,
}

#[derive(Clone, Debug)]
pub enum InputKind {
    Range { whole: bool, low: Number, high: Number, default: Option<Number> },
    Options { options: Vec<Literal>, default: Option<Literal> },
    Text { default: Option<Name> },
}

#[derive(Clone, Debug)]
pub struct Table {
    pub name: Name,
    pub path: Name,
    pub by: Vec<Name>,
    /// Every row's weight and guard.
    pub odds: Odds,
    pub columns: Vec<Column>,
    pub fields: Vec<Field>,
    /// A hash of what can change a sample: all but the path and the columns of wording.
    pub hash: u64,
}

/// `name: wording`. If the file has no such column, this is a value with the one option `word`.
#[derive(Clone, Debug)]
pub struct Column {
    pub name: Name,
    pub kind: ColumnKind,
    pub word: Name,
    /// The whole entry, which may name several columns.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnKind {
    Number,
    Label,
    List,
    Wording,
}

#[derive(Clone, Debug)]
pub enum TableChange {
    /// `|=`, with the paths of more files.
    Add(Vec<Name>),
    /// `-=`
    Remove(Vec<RowKey>),
    /// `*=`
    Scale(Vec<RowKey>),
}

#[derive(Clone, Debug)]
pub struct RowKey {
    /// One for each column of the key. A number is kept as it is written.
    pub cells: Vec<Name>,
    pub odds: Odds,
    /// The cells alone.
    pub span: Span,
}

/// `<rule>`, `Symbol.value` or `<form>.value`.
#[derive(Clone, Debug)]
pub struct OnceTarget {
    pub name: Name,
    pub bracketed: bool,
    pub value: Option<Name>,
}

#[derive(Clone, Debug)]
pub enum Within {
    Sample,
    Run,
    Rule(Name),
}

/// `alias "id" = Symbol` or `alias "id" = Table.row`.
#[derive(Clone, Debug)]
pub struct Alias {
    pub id: Name,
    pub target: Name,
    pub row: Option<Name>,
}

#[derive(Clone, Debug)]
pub struct Amount {
    pub name: Name,
    pub value: Number,
}

#[derive(Clone, Debug, Default)]
pub struct Leanings {
    pub affinities: Vec<Amount>,
    pub attributes: Vec<Amount>,
}

#[derive(Clone, Debug)]
pub struct Culture {
    pub name: Name,
    pub leanings: Leanings,
    pub phases: Vec<Phase>,
}

#[derive(Clone, Debug)]
pub struct Phase {
    pub name: Name,
    pub extends: Option<Name>,
    pub leanings: Leanings,
}

#[derive(Clone, Debug)]
pub struct Policy {
    pub rule: Name,
    pub entries: Vec<(Name, Bounds)>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Tier {
    pub name: Name,
    pub from: Number,
    pub policies: Vec<Policy>,
    pub patterns: Option<Vec<Name>>,
    pub copies: Vec<Number>,
    pub distinct: bool,
}

#[derive(Clone, Debug)]
pub struct Expect {
    pub label: Name,
    pub culture: Option<Name>,
    pub phase: Option<Name>,
    /// `with level=50, biome=crypt`
    pub settings: Vec<(Name, Literal)>,
    pub condition: Expr,
    pub share: Share,
}

#[derive(Clone, Copy, Debug)]
pub enum Share {
    Always,
    Never,
    /// In per cent.
    Between(Number, Number),
    /// `mean EXPRESSION => low..high`, where the expression stands as the condition.
    Mean(Number, Number),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fold {
    Mean,
    Arc,
    List,
    One,
}

#[derive(Clone, Debug)]
pub struct Cell {
    pub number: Number,
    pub tint: Option<Name>,
}

/// `draw <form> { … }`, `draw Symbol { … }`, or with a category `draw join riveted { … }`.
#[derive(Clone, Debug)]
pub struct Draw {
    pub category: Option<Name>,
    pub name: Name,
    pub strokes: Vec<Stroke>,
}

#[derive(Clone, Debug)]
pub enum Stroke {
    /// `name = …`
    Setting { name: Name, value: Expr },
    /// `verb key: …, key: … when …`
    Mark { verb: Name, arguments: Vec<(Name, Expr)>, condition: Option<Expr> },
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

impl Expr {
    /// The expressions directly inside this one, from left to right.
    pub fn children(&self) -> Vec<&Expr> {
        match &self.kind {
            ExprKind::Number(_) | ExprKind::Label(_) | ExprKind::Truth(_) => Vec::new(),
            ExprKind::Name(_) | ExprKind::Variable(_) => Vec::new(),
            ExprKind::Not(inner) | ExprKind::Negate(inner) | ExprKind::Members(inner, _) | ExprKind::Is(inner, _) => {
                vec![inner]
            }
            ExprKind::List(items)
            | ExprKind::All(items)
            | ExprKind::Any(items)
            | ExprKind::Call { arguments: items, .. } => items.iter().collect(),
            ExprKind::Compare(_, first, second) | ExprKind::Range { low: first, high: second, .. } => {
                vec![first, second]
            }
            ExprKind::Arithmetic(first, steps) => {
                [&**first].into_iter().chain(steps.iter().map(|(_, operand)| operand)).collect()
            }
            ExprKind::If { branches, otherwise } => {
                branches.iter().flat_map(|(condition, value)| [condition, value]).chain([&**otherwise]).collect()
            }
            ExprKind::Match { subject, arms } => {
                [&**subject].into_iter().chain(arms.iter().map(|arm| &arm.value)).collect()
            }
            ExprKind::Aggregate(aggregate) => aggregate.filters.iter().chain(&aggregate.body).collect(),
            ExprKind::Expansion(reference) => reference.expressions().collect(),
        }
    }
}

/// Rows of operators are kept as lists, so a tree is never deeper than the nesting limit allows.
#[derive(Clone, Debug)]
pub enum ExprKind {
    Number(f64),
    Label(String),
    Truth(bool),
    Name(Name),
    Variable(Name),
    List(Vec<Expr>),
    Not(Box<Expr>),
    Negate(Box<Expr>),
    Arithmetic(Box<Expr>, Vec<(Arithmetic, Expr)>),
    Compare(Comparison, Box<Expr>, Box<Expr>),
    All(Vec<Expr>),
    Any(Vec<Expr>),
    Range {
        low: Box<Expr>,
        high: Box<Expr>,
        whole: bool,
    },
    If {
        branches: Vec<(Expr, Expr)>,
        otherwise: Box<Expr>,
    },
    Match {
        subject: Box<Expr>,
        arms: Vec<Arm>,
    },
    /// `p.major`, `j.from.major`.
    Members(Box<Expr>, Vec<Name>),
    Is(Box<Expr>, Name),
    Call {
        function: Name,
        arguments: Vec<Expr>,
    },
    Aggregate(Box<Aggregate>),
    /// `<rule>`: the text that it makes.
    Expansion(Box<Reference>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
}

/// `_` is a key like any other word.
#[derive(Clone, Debug)]
pub struct Arm {
    pub keys: Vec<Literal>,
    pub value: Expr,
}

#[derive(Clone, Debug)]
pub struct Aggregate {
    pub function: Name,
    pub binding: Name,
    pub source: Name,
    /// Whether the source is written `<name>`.
    pub bracketed: bool,
    pub filters: Vec<Expr>,
    pub body: Option<Expr>,
}
