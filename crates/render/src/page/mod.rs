//! A symbol's page: the four words of its poem, cut from a sheet.

mod canvas;
mod sheet;

pub use sheet::Sheet;

use canvas::Canvas;
use rulesmith_base::wording::{excerpt, nearest, nfc};
use rulesmith_base::{Error, random};
use rulesmith_model::{Layer, Model};
use rulesmith_runtime::Pack;
use std::fmt;

/// A poem is laid out on a square of this side, which is then scaled to the page.
const POEM_SIDE: u32 = 160;
const WORD_CORNERS: [(u32, u32); 4] = [(48, 0), (96, 48), (48, 96), (0, 48)];

/// A symbol's artwork, on a transparent ground.
#[derive(Clone, PartialEq, Eq)]
pub struct Page(Vec<u8>);

impl Page {
    /// The width and the height, in pixels.
    pub const SIDE: u32 = 128;

    /// Four bytes a pixel, row by row from the top left. Colours aren't premultiplied.
    pub fn rgba(&self) -> &[u8] {
        &self.0
    }

    /// The bytes of a PNG file.
    pub fn to_png(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, Page::SIDE, Page::SIDE);
        encoder.set_color(png::ColorType::Rgba);
        let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&self.0));
        written.expect("RGBA can be encoded in memory");
        bytes
    }
}

impl fmt::Debug for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Page").finish_non_exhaustive()
    }
}

/// The page of a symbol, form or join. One with no poem shows the sheet's cell 0. As in a
/// writing, the name's case doesn't matter where that is unambiguous.
pub fn page(pack: &Pack, symbol: &str, sheet: &Sheet) -> Result<Page, Error> {
    let artwork = &pack.model().artwork;
    let Some(poem) = artwork.poems.get(declared_name(pack.model(), &nfc(symbol))?) else {
        let mut canvas = Canvas::new(sheet::CELL);
        canvas.lay(sheet, Layer::plain(0), (0, 0));
        return Ok(Page(canvas.scaled(Page::SIDE)));
    };
    let mut canvas = Canvas::new(POEM_SIDE);
    for (word, corner) in poem.iter().zip(WORD_CORNERS) {
        for layer in artwork.words.get(word).cloned().unwrap_or_else(|| invented(word)) {
            canvas.lay(sheet, layer, corner);
        }
    }
    Ok(Page(canvas.scaled(Page::SIDE)))
}

fn declared_name<'a>(model: &'a Model, name: &str) -> Result<&'a str, Error> {
    let kinds = model.kinds.iter().map(|kind| kind.name.as_str());
    let known = kinds.chain(model.joins.iter().map(|join| join.name.as_str()));
    let lower = name.to_lowercase();
    let alike: Vec<&str> = known.clone().filter(|known| known.to_lowercase() == lower).collect();
    let found = if alike.len() == 1 { alike.first() } else { alike.iter().find(|known| **known == name) };
    found.copied().ok_or_else(|| {
        let help = match nearest(name, known) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("declare it with `symbols {}`, or choose the pack that has it", excerpt(name)),
        };
        Error::usage(format!("the pack has no symbol named `{}`", excerpt(name))).with_help(help)
    })
}

/// The layers of a word that isn't declared: 3 to 12 of the cells 4 to 23. Players learn pages by
/// sight, so this may never change.
fn invented(word: &str) -> Vec<Layer> {
    let key = random::salt("word", &word.to_lowercase(), 0);
    let mut cells: Vec<u8> = (4..=23).collect();
    cells.sort_by_key(|&cell| random::child(key, random::number(cell.into())));
    cells.truncate(3 + random::below(key, 10) as usize);
    cells.sort_unstable();
    cells.into_iter().map(Layer::plain).collect()
}
