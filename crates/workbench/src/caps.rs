//! How much one request may cost, and how much of a large thing its answer shows. The language's
//! own limits bound each single sample.

use std::time::Duration;

/// Of the drafts that are kept compiled. The page sends again one that has been dropped.
pub const DRAFTS: usize = 6;
pub const SEED_BYTES: usize = 1_000;
pub const SAMPLES: u64 = 48;
/// No further sample of a gallery is begun after this long.
pub const GALLERY_TIME: Duration = Duration::from_secs(3);

/// Of the samples that one gallery looks through for those that meet its condition.
pub const SEARCHED: usize = 100_000;

pub const CARD_CHARACTERS: usize = 1_000;
pub const FULL_CHARACTERS: usize = 50_000;
pub const SVG_BYTES: usize = 1 << 20;
pub const PARTS: usize = 500;
pub const STEPS: usize = 2_000;
pub const PROBLEMS: usize = 50;
/// Of a source line, a label or a value.
pub const LINE_CHARACTERS: usize = 200;
/// Of one list: a rule's alternatives, a part's values, a card's names.
pub const ROWS: usize = 60;
/// Of the rules in the odds, and of the expected counts.
pub const TABLES: usize = 200;
/// Of a curve.
pub const POINTS: usize = 102;
/// Of the chances, and of the reports, that the editor shows in one file.
pub const MARKS: usize = 5_000;
/// Of the sliders, and of the rules offered as a start.
pub const CHOICES: usize = 2_000;

/// The start of a text, with an ellipsis if there is more.
pub fn cut(text: &str, characters: usize) -> String {
    text.char_indices().nth(characters).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

/// The start of some source text, on one line.
pub fn one_line(source: &str) -> String {
    cut(&source.split_whitespace().collect::<Vec<_>>().join(" "), 60)
}
