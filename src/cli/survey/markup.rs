//! What the HTML reports share.

use rulesmith_syntax::wording::printable;

/// Text from a pack, as text in an element or in a quoted attribute.
pub(super) fn text(text: &str) -> String {
    let escaped = printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    escaped.replace('"', "&quot;").replace('\'', "&#39;")
}

/// Each section is a heading, a line about it, and its markup.
pub(super) fn document(title: &str, circumstances: &str, sections: Vec<(&str, String, String)>) -> String {
    let sections = sections.into_iter().filter(|(_, _, body)| !body.is_empty());
    let (mut links, mut main) = (String::new(), String::new());
    for (heading, about, body) in sections {
        let id = heading.to_lowercase().replace(' ', "-");
        links += &format!("<a href=\"#{id}\">{heading}</a>\n");
        main += &format!("<section id=\"{id}\"><h2>{heading}</h2><p class=\"about\">{about}</p>\n{body}</section>\n");
    }
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>Survey of {title}</title>\n<style>\n{style}</style>\n</head>\n<body>\n\
         <header><h1>Survey of {title}</h1><p class=\"about\">{circumstances}</p></header>\n\
         <nav>{links}</nav>\n<main>\n{main}</main>\n</body>\n</html>\n",
        title = text(title),
        style = include_str!("report.css"),
        circumstances = text(circumstances),
    )
}

/// Both `heading` and `body` are markup. With no body there is no card.
pub(super) fn card(class: &str, heading: &str, body: &str) -> String {
    let heading = if heading.is_empty() { String::new() } else { format!("<h3>{heading}</h3>") };
    if body.is_empty() { String::new() } else { format!("<div class=\"card {class}\">{heading}{body}</div>\n") }
}
