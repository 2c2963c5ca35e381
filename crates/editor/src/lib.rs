//! What an editor asks the compiler, whether it is the language server or the page. It knows no
//! protocol and no disk, and its places are bytes.

mod analysis;
mod blank;
mod chances;
mod claims;
mod comments;
mod completion;
mod cultures;
mod highlights;
mod hover;
mod markup;
mod matches;
mod mentions;
mod picks;
mod variants;
mod weights;

pub use analysis::{Analysis, edited, sources_of};
pub use chances::choices_in;
pub use claims::means;
pub use completion::{Completion, Suggestion, complete};
pub use cultures::{Leaning, lean};
pub use highlights::highlights;
pub use hover::hover;
pub use markup::Markup;
pub use matches::matches;
pub use picks::{Pick, Picks, Row};
pub use variants::{PROBE, PROBE_MARK, with_probe, without_rejections};
pub use weights::Rewritten;
