//! Pictures: a sample as an SVG plate, and a symbol's page as pixels. They change no sample.

#[cfg(feature = "pages")]
pub mod page;
pub mod plate;
