//! Compiled rules.

use crate::outline::Outline;
use crate::{Bundle, Context, Diagnostic, Error, Generator, Tuning, Verdict};
#[cfg(feature = "pages")]
use crate::{Page, Sheet};
use ref_cast::{RefCastCustom, ref_cast_custom};
use rulesmith_base::source::Source;
use rulesmith_compiler::{Compilation, loading};
#[cfg(feature = "files")]
use rulesmith_project::Location;
#[cfg(feature = "files")]
use std::path::Path;

/// A compiled set of `.rules` files. Cloning it is cheap.
#[derive(Clone, RefCastCustom)]
#[repr(transparent)]
pub struct Pack(pub(crate) rulesmith_runtime::Pack);

forward!(Debug for Pack);

impl Pack {
    #[ref_cast_custom]
    pub(crate) fn wrap(pack: &rulesmith_runtime::Pack) -> &Pack;

    /// Compiles `(file name, text)` pairs. The names serve in reports, and to find a
    /// [table's file](crate::Bundle), which is one of the pairs.
    ///
    /// # Errors
    /// If the rules have mistakes; [`Error::diagnostics`] lists them all.
    pub fn from_sources<N: Into<String>, T: Into<String>>(
        sources: impl IntoIterator<Item = (N, T)>,
    ) -> Result<Pack, Error> {
        let sources = sources.into_iter().map(|(name, text)| Source::new(name, text)).collect();
        Compilation::for_any_context(loading::among(sources), &[]).into_pack().map(Pack)
    }

    /// Compiles the text of a file that `rulesmith bundle` wrote.
    ///
    /// # Errors
    /// As for [`Bundle::from_json`] and [`Bundle::compile`].
    pub fn from_bundle(json: &str) -> Result<Pack, Error> {
        Bundle::from_json(json)?.compile()
    }

    /// Loads what `rulesmith compile` or [`Pack::to_compiled`] wrote, with no parsing or compiling.
    ///
    /// ```
    /// # use rulesmith_library as rulesmith;
    /// use rulesmith::Pack;
    ///
    /// let shipped = Pack::from_sources([("coin.rules", r#"<coin> ::= "heads" | "tails""#)])?.to_compiled();
    /// assert_eq!(Pack::from_compiled(&shipped)?.outline().rules, ["coin"]);
    /// # Ok::<(), rulesmith::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the bytes are cut short, damaged, not a compiled pack, or from another release.
    pub fn from_compiled(bytes: &[u8]) -> Result<Pack, Error> {
        rulesmith_runtime::compiled::read(bytes, "the compiled pack").map(Pack)
    }

    /// The bytes that `rulesmith compile` writes. Only this release can load them: a [`Bundle`] is what lasts.
    pub fn to_compiled(&self) -> Vec<u8> {
        rulesmith_compiler::to_compiled(&self.0)
    }

    /// Compiles these files, and the `.rules` files in and below these folders, as one pack. A
    /// file may be a bundle or a compiled pack; a compiled pack on its own is loaded as it is.
    ///
    /// # Errors
    /// If a path can't be read, or the rules have mistakes.
    #[cfg(feature = "files")]
    pub fn load(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Pack, Error> {
        Location::of_paths(paths).pack().map(Pack)
    }

    /// Compiles one of the packs that a `rulesmith.toml` names.
    ///
    /// # Errors
    /// If the manifest lacks the pack, a path can't be read, or the rules have mistakes.
    #[cfg(feature = "files")]
    pub fn from_manifest(manifest: impl AsRef<Path>, name: &str) -> Result<Pack, Error> {
        Location::in_manifest(manifest, name).pack().map(Pack)
    }

    /// Prepares the pack for one context. Nothing is parsed again, and where only inputs differ from an earlier
    /// context, only what reads them is worked out again.
    ///
    /// # Errors If the context names something that the pack lacks, no sample can be finished in it, or a rule reads a
    /// value that can never be there from its start.
    pub fn generator(&self, context: &Context) -> Result<Generator, Error> {
        self.0.generator(context).map(Generator::new)
    }

    /// Changes when anything that can change a sample does; not with layout, comments or artwork.
    pub fn fingerprint(&self) -> String {
        self.0.fingerprint()
    }

    /// The names of the cultures, in alphabetical order.
    pub fn cultures(&self) -> impl Iterator<Item = &str> {
        self.0.cultures()
    }

    /// The names of a culture's phases, in the order in which they are declared.
    pub fn phases(&self, culture: &str) -> impl Iterator<Item = &str> + use<'_> {
        self.0.phases(culture)
    }

    /// All that a context or a writing can name.
    pub fn outline(&self) -> Outline {
        self.0.outline()
    }

    /// The context with all that it leaves unsaid filled in: the phase, and the value of every
    /// input, affinity and attribute. It gives the same samples.
    ///
    /// # Errors
    /// If the context names something that the pack lacks, or a value out of its range.
    pub fn resolve(&self, context: &Context) -> Result<Context, Error> {
        self.0.resolve(context)
    }

    /// The sources that this was compiled from.
    pub fn bundle(&self) -> Bundle {
        Bundle(rulesmith_compiler::Bundle::of_pack(&self.0))
    }

    /// What `rulesmith check` reports for a pack that loads. Some checks draw samples.
    pub fn check(&self) -> Vec<Diagnostic> {
        Compilation::of_pack(&self.0).check()
    }

    /// Checks each `expect` declaration as `rulesmith test` does, on the calling thread.
    ///
    /// # Errors
    /// If a sample can't be drawn in the context of some claim.
    pub fn test(&self) -> Result<Vec<Verdict>, Error> {
        rulesmith_analysis::test(&self.0)
    }

    /// Looks for new numbers for these rules, drawn values and cultures with which every `expect`
    /// holds, as `rulesmith tune` does. They take no alternative out of play, and add nothing to what
    /// [`Pack::check`] reports. It runs on the calling thread, and changes no file.
    ///
    /// # Errors
    /// If the pack has no claims, or no number to change under one of the names. Claims that can't
    /// all hold are no error: see [`Tuning::is_met`].
    pub fn tune(&self, vary: impl IntoIterator<Item = impl Into<String>>) -> Result<Tuning, Error> {
        rulesmith_analysis::tune::tune(&self.0, vary).map(Tuning)
    }

    /// The page of a symbol, form or join. One with no poem shows the sheet's cell 0. As in a
    /// writing, the name's case doesn't matter where that is unambiguous.
    ///
    /// ```
    /// # use rulesmith_library as rulesmith;
    /// use rulesmith::{Pack, Page, Sheet};
    ///
    /// let rules = "symbols Rain \n <sky> ::= Rain \n poem Rain = Sky, Water, Fall, Cycle";
    /// let page = Pack::from_sources([("sky.rules", rules)])?.page("Rain", &Sheet::default())?;
    /// assert_eq!(page.rgba().len() as u32, Page::SIDE * Page::SIDE * 4);
    /// # Ok::<(), rulesmith::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the pack has nothing of that name.
    #[cfg(feature = "pages")]
    pub fn page(&self, symbol: &str, sheet: &Sheet) -> Result<Page, Error> {
        rulesmith_render::page::page(&self.0, symbol, sheet)
    }
}
