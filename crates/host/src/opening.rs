//! The requests that need no object.

use crate::object::Held;
use crate::reply::{Answer, Reply, json, object};
use crate::request::Request;
use crate::sources;
use rulesmith_library::{Frozen, Reloader, Run};
use std::sync::Mutex;

pub(crate) fn answer(mut request: Request) -> Answer {
    match request.name() {
        "version" => request.end().and_then(|()| json(&env!("CARGO_PKG_VERSION"))),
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
        "live" => {
            let (bundle, context) = (sources::take(&mut request)?, request.optional("context")?);
            request.end()?;
            object(Held::Live(Mutex::new(Reloader::new(bundle, Option::as_ref(&context)))))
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
        "open-frozen" => {
            let text: String = request.required("frozen")?;
            request.end()?;
            Ok(Reply::Json(Frozen::from_json(&text)?.to_json()))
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
