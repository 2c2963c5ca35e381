//! Symbols' artwork.

use crate::arguments::{Text, list, present};
use crate::error::{Error, attempt};
use crate::memory::hand_over;
use crate::pack::Pack;
use crate::request::ask;
use rulesmith_host::{Failure, Object};
use serde_json::json;
use std::ptr::NonNull;

/// The width and height of a page, in pixels.
pub const RULESMITH_PAGE_SIDE: usize = 128;

/// The cells from which pages are cut.
pub struct Sheet(Object);

fn page(pack: Option<&Pack>, sheet: Option<&Sheet>, symbol: &Text, format: &str) -> Result<Vec<u8>, Failure> {
    let mut subjects = vec![&present(pack, "pack")?.0];
    subjects.extend(sheet.map(|sheet| &sheet.0));
    ask(&subjects, "page", json!({ "symbol": symbol.read("symbol")?, "format": format }))?.bytes()
}

/// A symbol's page as a PNG file, whose size is stored in `*length`. A NULL `sheet` is the built-in one.
#[unsafe(no_mangle)]
pub extern "C" fn rulesmith_page_png(
    pack: Option<&Pack>,
    sheet: Option<&Sheet>,
    symbol: Text,
    length: Option<&mut usize>,
    error: Option<&mut *mut Error>,
) -> Option<NonNull<u8>> {
    attempt(error, || {
        let length = present(length, "length")?;
        let png = page(pack, sheet, &symbol, "png")?;
        *length = png.len();
        hand_over(&png)
    })
}

/// A symbol's page as RULESMITH_PAGE_SIDE rows of as many pixels, from the top, each of four bytes and not
/// premultiplied. A NULL `sheet` is the built-in one.
#[unsafe(no_mangle)]
pub extern "C" fn rulesmith_page_rgba(
    pack: Option<&Pack>,
    sheet: Option<&Sheet>,
    symbol: Text,
    error: Option<&mut *mut Error>,
) -> Option<NonNull<u8>> {
    attempt(error, || {
        let pixels = page(pack, sheet, &symbol, "rgba")?;
        debug_assert_eq!(pixels.len(), RULESMITH_PAGE_SIDE * RULESMITH_PAGE_SIDE * 4);
        hand_over(&pixels)
    })
}

/// Reads a sheet from the content of a PNG file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rulesmith_sheet_from_png(
    png: *const u8,
    length: usize,
    error: Option<&mut *mut Error>,
) -> Option<Box<Sheet>> {
    attempt(error, || {
        // SAFETY: the header's contract on lists.
        let png = unsafe { list(png, length, "png")? };
        Ok(Box::new(Sheet(ask(&[], "sheet", json!({ "png": png }))?.object()?)))
    })
}

/// Frees a sheet.
#[unsafe(no_mangle)]
pub extern "C" fn rulesmith_sheet_free(sheet: Option<Box<Sheet>>) {
    drop(sheet);
}
