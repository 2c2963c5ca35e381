//! From the text of `.rules` files to trees and reports, and back to text. It knows nothing of
//! what names mean.

pub mod csv;
pub mod diagnostic;
pub mod format;
pub mod lexer;
pub mod limits;
pub mod order;
pub mod random;
pub mod shell;
pub mod source;
pub mod stack;
pub mod syntax;
pub mod wording;
