//! The ways in which a request can give a pack's files.

use crate::failure::Failure;
use crate::request::Request;
use rulesmith_library::{Bundle, Error};
use serde_json::{Map, Value};

/// The outer error is a malformed request. The inner one is files that can't be read, which a live pack outlasts.
pub(crate) fn take(request: &mut Request) -> Result<Result<Bundle, Error>, Failure> {
    let given: Vec<String> = request.optional("given")?.unwrap_or_default();
    Ok(read(request)?.map(|bundle| bundle.given(given)))
}

fn read(request: &mut Request) -> Result<Result<Bundle, Error>, Failure> {
    if let Some(sources) = request.optional::<Map<String, Value>>("sources")? {
        let files: Vec<_> = sources.into_iter().map(file).collect::<Result<_, _>>()?;
        return Ok(Ok(Bundle::from_sources(files)));
    }
    if let Some(text) = request.optional::<String>("bundle")? {
        return Ok(Bundle::from_json(&text));
    }
    #[cfg(feature = "files")]
    if let Some(paths) = request.optional::<Vec<String>>("paths")? {
        return Ok(Bundle::load(paths));
    }
    #[cfg(feature = "files")]
    if let Some(manifest) = request.optional::<String>("manifest")? {
        return Ok(Bundle::from_manifest(manifest, &request.required::<String>("name")?));
    }
    #[cfg(feature = "files")]
    if let Some(file) = request.optional::<String>("pack-of")? {
        return Ok(Bundle::containing(file));
    }
    Err(Failure::usage(format!("the request `{}` needs `sources` or a `bundle`", request.name())))
}

fn file((name, content): (String, Value)) -> Result<(String, Vec<u8>), Failure> {
    let bytes = match content {
        Value::String(text) => Ok(text.into_bytes()),
        other => serde_json::from_value(other),
    };
    let bytes =
        bytes.map_err(|_| Failure::usage(format!("the source `{name}` is neither text nor a list of bytes")))?;
    Ok((name, bytes))
}
