//! Tables, and changes to them.

use super::{Expr, Field, Name, Odds};
use rulesmith_base::source::Span;

#[derive(Clone, Debug)]
pub struct Table {
    pub name: Name,
    pub path: Name,
    pub by: Vec<Name>,
    /// Every row's weight and guard.
    pub odds: Odds,
    pub layout: Box<Layout>,
    pub columns: Vec<Column>,
    pub fields: Vec<Field>,
    /// A hash of what can change a sample: all but the path and the columns of wording.
    pub hash: u64,
}

/// The entries that say how a table's files are read.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// `columns a, b`
    pub columns: Vec<Name>,
    pub only: Vec<Name>,
    /// The condition of each `skip when`.
    pub skip: Vec<Expr>,
    /// The condition of each `keep when`.
    pub keep: Vec<Expr>,
    pub decimal_mark: Option<char>,
    pub rolled: Option<Rolled>,
}

/// `rolled 2d6 on column`
#[derive(Clone, Debug)]
pub struct Rolled {
    /// As they are written.
    pub dice: Name,
    pub column: Name,
    pub span: Span,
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
