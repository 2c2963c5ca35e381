//! What the HTML reports share.

use rulesmith_base::wording::printable;
use std::io::{self, Write};

/// Text from a pack, as text in an element or in a quoted attribute.
pub(super) fn text(text: &str) -> String {
    let escaped = printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    escaped.replace('"', "&quot;").replace('\'', "&#39;")
}

/// Each section is a heading, a line about it, and its markup in pieces.
pub(super) fn write_document(
    out: &mut impl Write,
    title: &str,
    circumstances: &str,
    sections: Vec<(&str, String, impl IntoIterator<Item = String>)>,
) -> io::Result<()> {
    let id = |heading: &str| heading.to_lowercase().replace(' ', "-");
    let links = sections.iter().map(|(heading, ..)| format!("<a href=\"#{}\">{heading}</a>\n", id(heading)));
    write!(
        out,
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>Survey of {title}</title>\n<style>\n{style}</style>\n</head>\n<body>\n\
         <header><h1>Survey of {title}</h1><p class=\"about\">{circumstances}</p></header>\n\
         <nav>{links}</nav>\n<main>\n",
        title = text(title),
        style = include_str!("report.css"),
        circumstances = text(circumstances),
        links = links.collect::<String>(),
    )?;
    for (heading, about, body) in sections {
        writeln!(out, "<section id=\"{}\"><h2>{heading}</h2><p class=\"about\">{about}</p>", id(heading))?;
        body.into_iter().try_for_each(|piece| out.write_all(piece.as_bytes()))?;
        writeln!(out, "</section>")?;
    }
    writeln!(out, "</main>\n</body>\n</html>")
}

/// Both `heading` and `body` are markup. With no body there is no card.
pub(super) fn card(class: &str, heading: &str, body: &str) -> String {
    let heading = if heading.is_empty() { String::new() } else { format!("<h3>{heading}</h3>") };
    if body.is_empty() { String::new() } else { format!("<div class=\"card {class}\">{heading}{body}</div>\n") }
}
