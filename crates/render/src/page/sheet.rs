//! The image that words are cut from.

use png::{ColorType, Decoder, DecodingError, Transformations};
use rulesmith_base::Error;
use std::fmt;
use std::io::Cursor;

pub(super) const CELL: u32 = 64;
const COLUMNS: u32 = 8;
const SIDE: u32 = CELL * COLUMNS;

/// 64 cells of 64×64 pixels, from which [`Pack::page`] makes words.
///
/// The default is the sheet that comes with rulesmith.
#[derive(Clone)]
pub struct Sheet(Vec<[u8; 4]>);

impl Sheet {
    /// A game's own sheet, from the bytes of a PNG file.
    ///
    /// # Errors
    /// If the bytes aren't a whole PNG of 512×512 pixels.
    pub fn from_png(bytes: &[u8]) -> Result<Sheet, Error> {
        let damaged = |cause: DecodingError| {
            Error::usage(format!("the sheet can't be read as a PNG: {cause}"))
                .with_help("export it again as a PNG of 512×512 pixels, with transparency")
        };
        let mut decoder = Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
        let mut reader = decoder.read_info().map_err(damaged)?;
        let (width, height) = reader.info().size();
        if (width, height) != (SIDE, SIDE) {
            return Err(Error::usage(format!("a sheet is {SIDE}×{SIDE} pixels, but this one is {width}×{height}"))
                .with_help("lay it out as 8 rows of 8 cells, each of 64×64 pixels"));
        }
        let mut bytes = vec![0; (SIDE * SIDE * 4) as usize];
        let frame = reader.next_frame(&mut bytes).map_err(damaged)?;
        Ok(Sheet(if frame.color_type == ColorType::GrayscaleAlpha {
            bytes[..bytes.len() / 2].as_chunks().0.iter().map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect()
        } else {
            bytes.as_chunks().0.to_vec()
        }))
    }

    /// Each pixel of a cell, after its column and row in that cell.
    pub(super) fn cell(&self, number: u8) -> impl Iterator<Item = (u32, u32, [u8; 4])> {
        let (left, top) = (u32::from(number) % COLUMNS * CELL, u32::from(number) / COLUMNS * CELL);
        (0..CELL).flat_map(move |y| (0..CELL).map(move |x| (x, y, self.0[((top + y) * SIDE + left + x) as usize])))
    }
}

impl Default for Sheet {
    fn default() -> Self {
        Sheet::from_png(include_bytes!("sheet.png")).expect("the built-in sheet is a PNG of the right size")
    }
}

impl fmt::Debug for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sheet").finish_non_exhaustive()
    }
}
