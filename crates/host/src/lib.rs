//! Requests and replies as JSON: all that a binding or the studio asks of the engine. A new
//! request needs no new function in any binding's interface. docs/hosts.md lists them.
//!
//! ```
//! use rulesmith_host::{Reply, Scratch, call};
//!
//! let request = r#"{"request": "pack", "sources": {"a.rules": "<a> ::= \"hail\""}}"#;
//! let Reply::Object(pack) = call(&[], request)? else { unreachable!() };
//! let Reply::Object(generator) = call(&[&pack], r#"{"request": "generator"}"#)? else { unreachable!() };
//! assert_eq!(generator.text("world 42", 0, &mut Scratch::default())?, "hail");
//! # Ok::<(), rulesmith_host::Failure>(())
//! ```

mod failure;
mod fast;
mod generator;
#[cfg(feature = "compiler")]
mod latest;
#[cfg(feature = "compiler")]
mod live;
mod object;
mod opening;
mod pack;
#[cfg(all(feature = "files", not(feature = "compiler")))]
mod paths;
#[cfg(feature = "compiler")]
mod question;
mod reply;
mod request;
mod run;
#[cfg(feature = "compiler")]
mod sources;

pub use failure::Failure;
pub use fast::Scratch;
pub use object::Object;
pub use reply::Reply;

use object::Held;
use request::Request;

/// Answers a request about some objects, or about none.
pub fn call(objects: &[&Object], request: &str) -> Result<Reply, Failure> {
    failure::guarded(|| {
        let request = Request::parse(request)?;
        match objects.iter().map(|object| object.held()).collect::<Vec<_>>()[..] {
            [] => opening::answer(request),
            [Held::Pack(pack)] => pack::answer(pack, request),
            #[cfg(feature = "pages")]
            [Held::Pack(pack), Held::Sheet(sheet)] if request.name() == "page" => pack::page(pack, sheet, request),
            #[cfg(feature = "compiler")]
            [Held::Generator(generator, latest)] if request.name() == "find" => {
                question::find(generator, latest, request)
            }
            #[cfg(feature = "analysis")]
            [Held::Generator(generator, latest)] if request.name() == "chance" => {
                question::chance(generator, latest, request)
            }
            [Held::Generator(generator, ..)] => generator::answer(generator, None, request),
            [Held::Generator(generator, ..), Held::Run(run)] => generator::answer(generator, Some(run), request),
            [Held::Run(run)] => run::answer(run, request),
            #[cfg(feature = "compiler")]
            [Held::Live(live)] => live::answer(live, request),
            _ => {
                let kinds: Vec<&str> = objects.iter().map(|object| object.kind()).collect();
                Err(request.unknown(&format!("a {}", kinds.join(" and a "))))
            }
        }
    })
}
