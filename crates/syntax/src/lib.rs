//! From the text of `.rules` files to trees and reports, and back to text. It knows nothing of
//! what names mean.

pub mod csv;
pub mod format;
pub mod lexer;
pub mod syntax;
