//! The requests that need no object.

use crate::object::Held;
use crate::reply::{Answer, json, object};
use crate::request::Request;
#[cfg(feature = "compiler")]
use crate::sources;
use rulesmith_library::Run;
use std::sync::Mutex;

pub(crate) fn answer(mut request: Request) -> Answer {
    match request.name() {
        "version" => request.end().and_then(|()| json(&env!("CARGO_PKG_VERSION"))),
        // Names that are `given` change what compiles, so with them even a compiled pack is read for its sources.
        #[cfg(feature = "files")]
        "pack" if request.has("paths") && !request.has("given") => {
            let paths: Vec<String> = request.required("paths")?;
            request.end()?;
            #[cfg(feature = "compiler")]
            let pack = rulesmith_library::Pack::load(paths)?;
            #[cfg(not(feature = "compiler"))]
            let pack = crate::paths::load(paths)?;
            object(Held::Pack(pack))
        }
        #[cfg(feature = "compiler")]
        "pack" => {
            let bundle = sources::take(&mut request)?;
            request.end()?;
            object(Held::Pack(bundle?.compile()?))
        }
        #[cfg(feature = "analysis")]
        "check" => {
            let bundle = sources::take(&mut request)?;
            request.end()?;
            json(&bundle?.check())
        }
        #[cfg(feature = "compiler")]
        "live" => {
            let (bundle, context) = (sources::take(&mut request)?, request.optional("context")?);
            request.end()?;
            object(Held::Live(Mutex::new(rulesmith_library::Reloader::new(bundle, Option::as_ref(&context)))))
        }
        "run" => {
            let (seed, index) = (request.seed()?, request.index()?);
            request.end()?;
            object(Held::Run(Mutex::new(Run::starting_at(&seed, index))))
        }
        "open-run" => {
            let state: String = request.required("state")?;
            request.end()?;
            object(Held::Run(Mutex::new(Run::from_json(&state)?)))
        }
        #[cfg(feature = "completion")]
        "open-frozen" => {
            let text: String = request.required("frozen")?;
            request.end()?;
            Ok(crate::Reply::Json(rulesmith_library::Frozen::from_json(&text)?.to_json()))
        }
        #[cfg(feature = "pages")]
        "sheet" => {
            let png: Vec<u8> = request.required("png")?;
            request.end()?;
            object(Held::Sheet(rulesmith_library::Sheet::from_png(&png)?))
        }
        _ => Err(request.unknown("no object")),
    }
}
