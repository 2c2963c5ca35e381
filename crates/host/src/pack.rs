//! The requests of a pack.

use crate::object::Held;
use crate::reply::{Answer, json, object};
use crate::request::Request;
use rulesmith_library::{Context, Pack};

#[cfg(feature = "pages")]
static BUILT_IN_SHEET: std::sync::LazyLock<rulesmith_library::Sheet> = std::sync::LazyLock::new(Default::default);

pub(crate) fn answer(pack: &Pack, mut request: Request) -> Answer {
    match request.name() {
        #[cfg(feature = "outline")]
        "outline" => request.end().and_then(|()| json(&pack.outline())),
        "fingerprint" => request.end().and_then(|()| json(&pack.fingerprint())),
        #[cfg(feature = "analysis")]
        "check" => request.end().and_then(|()| json(&pack.check())),
        #[cfg(feature = "compiler")]
        "bundle" => request.end().and_then(|()| Ok(crate::Reply::Json(pack.bundle().to_json()?))),
        "generator" => {
            let context: Context = request.optional("context")?.unwrap_or_default();
            request.end()?;
            object(Held::generator(pack.generator(&context)?))
        }
        #[cfg(feature = "outline")]
        "resolve" => {
            let context: Context = request.optional("context")?.unwrap_or_default();
            request.end()?;
            json(&pack.resolve(&context)?)
        }
        #[cfg(feature = "pages")]
        "page" => page(pack, &BUILT_IN_SHEET, request),
        _ => Err(request.unknown("a pack")),
    }
}

#[cfg(feature = "pages")]
pub(crate) fn page(pack: &Pack, sheet: &rulesmith_library::Sheet, mut request: Request) -> Answer {
    #[derive(serde::Deserialize)]
    #[serde(rename_all = "lowercase")]
    enum Format {
        Png,
        Rgba,
    }

    let (symbol, format) = (request.required::<String>("symbol")?, request.optional("format")?);
    request.end()?;
    let page = pack.page(&symbol, sheet)?;
    Ok(crate::Reply::Bytes(match format.unwrap_or(Format::Png) {
        Format::Png => page.to_png(),
        Format::Rgba => page.rgba().to_vec(),
    }))
}
