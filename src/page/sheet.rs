//! The image that words are cut from.

use crate::Error;
use image::codecs::png::PngDecoder;
use image::{DynamicImage, GenericImageView, ImageDecoder, ImageError, RgbaImage, SubImage};
use std::fmt;
use std::io::Cursor;

pub(super) const CELL: u32 = 64;
const COLUMNS: u32 = 8;
const SIDE: u32 = CELL * COLUMNS;

/// 64 cells of 64×64 pixels, from which [`Pack::page`](crate::Pack::page) makes words.
///
/// The default is the sheet that comes with rulesmith.
#[derive(Clone)]
pub struct Sheet(RgbaImage);

impl Sheet {
    /// A game's own sheet, from the bytes of a PNG file.
    ///
    /// # Errors
    /// If the bytes aren't a whole PNG of 512×512 pixels.
    pub fn from_png(bytes: &[u8]) -> Result<Sheet, Error> {
        let damaged = |cause: ImageError| {
            Error::usage(format!("the sheet can't be read as a PNG: {cause}"))
                .with_help("export it again as a PNG of 512×512 pixels, with transparency")
        };
        let decoder = PngDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
        let (width, height) = decoder.dimensions();
        if (width, height) != (SIDE, SIDE) {
            return Err(Error::usage(format!("a sheet is {SIDE}×{SIDE} pixels, but this one is {width}×{height}"))
                .with_help("lay it out as 8 rows of 8 cells, each of 64×64 pixels"));
        }
        Ok(Sheet(DynamicImage::from_decoder(decoder).map_err(damaged)?.into_rgba8()))
    }

    pub(super) fn cell(&self, number: u8) -> SubImage<&RgbaImage> {
        let number = u32::from(number);
        self.0.view(number % COLUMNS * CELL, number / COLUMNS * CELL, CELL, CELL)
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
