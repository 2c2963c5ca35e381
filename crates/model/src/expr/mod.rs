//! Compiled expressions, their values and their types. Nothing here is looked up by name.

mod fault;
mod made;
mod operands;
mod parts;
mod value;

pub use fault::Fault;
pub use parts::parts_of;
pub use rulesmith_base::operators::{Arithmetic, Comparison};
pub use value::{Heap, Pool, Unpacked, Val};

use crate::text::{Casing, Language};
use crate::{ClassId, FactId, InputId, KindId, LabelId, VariableId};
use rulesmith_base::binary::{self, shared};
use rulesmith_base::source::Span;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

// A plain tag is quicker to branch on than one packed into a field.
#[repr(u8)]
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Expr {
    Const(Val),
    Input(InputId),
    Fact(FactId),
    /// A value of the part being made, by its place in the kind's fields.
    Own(usize),
    /// A parameter, or the member of an `each` or `pick`, counted from the innermost.
    Local(usize),
    /// What the aggregate this many levels from the outermost is visiting.
    Bound(usize),
    /// Remembered text.
    Recalled(VariableId),
    IsRemembered(VariableId),
    /// `Name.value`: a place in the fields of the latest part of a kind.
    Latest(KindId, usize),
    /// The text of a rule, by its place among those that the value's expression names.
    Made(usize),
    /// A part's cell in a column of wording: for each table that has the column, its place among that table's wordings.
    Wording(Box<Expr>, FieldPlaces),
    /// All of the finished sample's text.
    SampleText,
    Score(ClassId),
    /// The finished sample's last part of a kind.
    Last(KindId),
    PluralCategory(Box<Expr>, #[serde(with = "shared")] Arc<Plurals>),
    List(Vec<Expr>, Span),
    Not(Box<Expr>),
    Negate(Box<Expr>),
    Arithmetic(Box<Expr>, Vec<(Arithmetic, Expr)>, Span),
    Compare(Comparison, Box<[Expr; 2]>),
    All(Vec<Expr>),
    Any(Vec<Expr>),
    Range(Box<Range>),
    If(Vec<(Expr, Expr)>, Box<Expr>),
    Match(Box<Match>),
    /// A part's value. Where a kind lacks it, the member of that name, if there is one.
    Field(Box<Expr>, FieldPlaces, Option<Member>),
    Member(Box<Expr>, Member),
    Is(Box<Expr>, KindId),
    Call(Function, Vec<Expr>, Span),
    Aggregate(Box<Aggregate>),
}

binary::nests!(Expr, Type);

pub const NO_FIELD: u32 = u32::MAX;

/// For one value name, its index among the fields of each kind. It spans only the kinds from the first to the last that
/// have the value, to avoid quadratic memory when many kinds have values of their own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FieldPlaces {
    first: u32,
    #[serde(with = "shared")]
    places: Arc<[u32]>,
}

impl FieldPlaces {
    /// `holders` are in the order of their ids.
    pub fn new(holders: &[(KindId, usize)]) -> Self {
        let (Some((first, _)), Some((last, _))) = (holders.first(), holders.last()) else { return Self::default() };
        let mut places = vec![NO_FIELD; (last.0 - first.0) as usize + 1];
        holders.iter().for_each(|&(kind, place)| places[(kind.0 - first.0) as usize] = place as u32);
        FieldPlaces { first: first.0, places: places.into() }
    }

    /// The value's place among the kind's fields, or [`NO_FIELD`].
    #[inline(always)]
    pub fn of(&self, kind: KindId) -> u32 {
        self.places.get(kind.0.wrapping_sub(self.first) as usize).copied().unwrap_or(NO_FIELD)
    }
}

/// A language, and the label of each of [`Language::PLURAL_CATEGORIES`].
#[derive(Debug, Serialize, Deserialize)]
pub struct Plurals {
    #[serde(with = "shared")]
    pub language: Arc<Language>,
    pub labels: [LabelId; 6],
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Range {
    pub low: Expr,
    pub high: Expr,
    pub whole: bool,
    pub salt: u64,
    pub span: Span,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Match {
    pub subject: Expr,
    /// Each key, with its place in `values`.
    pub keys: Vec<(Val, usize)>,
    pub values: Vec<Expr>,
    /// The place in `values` of the `_` arm.
    pub otherwise: Option<usize>,
}

/// What every part, join or arrangement has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Member {
    Name,
    Group,
    Copies,
    Kind,
    From,
    To,
    Pattern,
    Count,
    First,
    Host,
}

/// Those up to `Sqrt` take only numbers, and are the most used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Serialize, Deserialize)]
pub enum Function {
    Min,
    Max,
    Abs,
    Round,
    Floor,
    Sqrt,
    Clamp,
    Interpolate,
    Length,
    Lower(Casing),
    Replace,
    Contains,
    StartsWith,
    EndsWith,
    Together,
    /// Compiled to [`Expr::PluralCategory`].
    PluralCategory,
    /// Has no name. The digits that `fixed` prints, from a number and its decimals, as text for `plural-category`.
    Digits,
}

/// Whether `interpolate` can join points at `xs` that have this many heights.
pub fn is_curve(xs: &[f64], heights: usize) -> bool {
    heights > 0 && xs.len() == heights && xs.is_sorted()
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Aggregate {
    pub reduction: Reduction,
    pub source: Collection,
    pub filter: Option<Expr>,
    pub body: Expr,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reduction {
    Any,
    All,
    Count,
    Sum,
    Min,
    Max,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Collection {
    Parts,
    Kind(KindId),
    Joins,
    Arrangements,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Type {
    /// Known only once a sample is drawn, or lost to an error that has been reported.
    #[default]
    Unknown,
    Number,
    Truth,
    /// One of these labels, which are sorted.
    Label(#[serde(with = "shared")] Arc<[LabelId]>),
    /// Any text: remembered, given or made.
    Text,
    List(Box<Type>),
    Part(Option<KindId>),
    Join,
    Arrangement,
}

impl Type {
    pub fn labels(labels: impl IntoIterator<Item = LabelId>) -> Type {
        let mut labels: Vec<LabelId> = labels.into_iter().collect();
        labels.sort_unstable();
        labels.dedup();
        Type::Label(labels.into())
    }

    /// Whether values of the two types could ever be equal.
    pub fn agrees(&self, other: &Type) -> bool {
        match (self, other) {
            (Type::Unknown, _) | (_, Type::Unknown) => true,
            (Type::Label(_) | Type::Text, Type::Label(_) | Type::Text) => true,
            (Type::List(ours), Type::List(theirs)) => ours.agrees(theirs),
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }

    /// The type of a value that has one of these types.
    pub fn union(types: &[&Type]) -> Type {
        let Some(&first) = types.first() else { return Type::Unknown };
        if types.iter().all(|ty| *ty == first) {
            return first.clone();
        }
        if types.contains(&&Type::Text) && types.iter().all(|ty| matches!(ty, Type::Label(_) | Type::Text)) {
            return Type::Text;
        }
        if types.iter().any(|ty| std::mem::discriminant(*ty) != std::mem::discriminant(first)) {
            return Type::Unknown;
        }
        match first {
            Type::Label(_) => Type::labels(types.iter().flat_map(|ty| ty.label_set()).copied()),
            Type::List(_) => {
                let elements: Vec<&Type> = types.iter().filter_map(|ty| ty.element()).collect();
                Type::List(Box::new(Type::union(&elements)))
            }
            _ => Type::Part(None),
        }
    }

    /// The labels that it may be; none for any other type.
    pub fn label_set(&self) -> &[LabelId] {
        if let Type::Label(labels) = self { labels } else { &[] }
    }

    pub fn element(&self) -> Option<&Type> {
        if let Type::List(element) = self { Some(element) } else { None }
    }

    /// As in "this is …".
    pub fn described(&self) -> &'static str {
        match self {
            Type::Unknown => "a value",
            Type::Number => "a number",
            Type::Truth => "true or false",
            Type::Label(_) => "a label",
            Type::Text => "text",
            Type::List(_) => "a list",
            Type::Part(_) => "a part",
            Type::Join => "a join",
            Type::Arrangement => "an arrangement",
        }
    }
}
