//! A survey as one page, with no script and nothing to fetch.

use super::markup::{card, text, write_document};
use super::{charts, words};
use rulesmith_analysis::figures::{grouped, percent};
use rulesmith_analysis::stats::{Share, Z_95};
use rulesmith_analysis::survey::{Distribution, Missing, SurveyReport};
use std::io::{self, Write};

/// Rows in a table, or cards in a section, without `--all`.
const MOST: usize = 300;
/// Rows that show before a table is opened.
const OPEN_ROWS: usize = 12;

pub(super) fn write(out: &mut impl Write, title: &str, survey: &SurveyReport, shows_all: bool) -> io::Result<()> {
    let layout = Layout { most: if shows_all { usize::MAX } else { MOST } };
    let sections = layout.sections(survey).into_iter().filter(|(_, _, body)| !body.is_empty());
    let sections = sections.map(|(heading, about, body)| (heading, about, [body])).collect();
    write_document(out, title, &words::circumstances(survey).join(" · "), sections)
}

struct Layout {
    most: usize,
}

impl Layout {
    /// Each is a heading, a line about it, and its markup.
    fn sections(&self, survey: &SurveyReport) -> Vec<(&'static str, String, String)> {
        let plot = survey.range.as_ref().map(|plot| card("wide plot", "", &charts::plot(plot, survey.samples)));
        let about = "How the samples spread over two measures. <code>--x</code> and <code>--y</code> choose others.";
        let mut sections = vec![("Expressive range", about.to_owned(), plot.unwrap_or_default())];

        let frequencies = words::frequencies(survey).into_iter().filter(|(_, all)| !all.is_empty());
        let cards = frequencies.map(|(heading, all)| {
            let rows = all.iter().map(|of| {
                let each = (heading != "Readings").then(|| words::mean(of.each));
                share_row(&of.name, of.holding, each.as_deref())
            });
            let about = if heading == "Readings" { "" } else { "<small>share · mean number</small>" };
            card("", &format!("{heading}{about}"), &self.table(rows))
        });
        let about = "The share of samples that hold each. Whiskers and ± are 95% intervals.";
        sections.push(("Contents", about.to_owned(), self.grid("halves", cards.collect::<Vec<_>>().into_iter())));

        let reasons = survey
            .rejections
            .iter()
            .map(|of| share_row(&of.reason, of.share, Some(&format!("{}:{}", of.file, of.line))));
        let (share, attempts) = (percent(survey.rejected.value()), grouped(survey.rejected.of));
        let about = format!("{share} of {attempts} attempts were rejected and drawn again.");
        sections.push(("Rejections", about, card("wide", "", &self.table(reasons))));

        for (heading, all) in words::distributions(survey) {
            let about = match heading {
                "Sizes" => "Variety is the number of different forms and symbols.",
                "Facts" => "What is read off each finished sample.",
                "Scores" => "A class that no reading awarded scores 0.",
                _ => "Each draw counts once, however many copies are made of its part.",
            };
            sections.push((heading, about.to_owned(), self.grid("", all.iter().map(|of| self.distribution(of)))));
        }

        let cards = words::never(survey).map(|(heading, all)| {
            card("wide", &format!("{heading}<small>{}</small>", all.len()), &self.table(all.iter().map(missing_row)))
        });
        let cards = if survey.never.is_empty() {
            "<p>Everything that the pack declares occurred.</p>".to_owned()
        } else {
            cards.collect()
        };
        sections.push(("Never occurred", format!("No sample held these: {}.", words::never_bound(survey)), cards));
        sections
    }

    fn distribution(&self, of: &Distribution) -> String {
        let mut body = self.table(of.labels.iter().map(|label| share_row(&label.name, label.share, None)));
        let mut heading = text(&of.name);
        if let Some(spread) = &of.numbers {
            heading += &format!("<small>mean {}</small>", words::mean(spread.mean));
            body += &charts::histogram(&of.name, spread);
        }
        card("", &heading, &body)
    }

    fn grid(&self, class: &str, cards: impl ExactSizeIterator<Item = String>) -> String {
        match cards.len() {
            0 => String::new(),
            all => format!(
                "<div class=\"grid {class}\">\n{}</div>{}",
                cards.take(self.most).collect::<String>(),
                self.rest(all)
            ),
        }
    }

    fn table(&self, mut rows: impl ExactSizeIterator<Item = String>) -> String {
        let all = rows.len();
        let mut table = |count| format!("<table>\n{}</table>", rows.by_ref().take(count).collect::<String>());
        match all {
            0 => String::new(),
            _ if all <= OPEN_ROWS + 3 => table(all),
            _ => {
                let (open, folded) = (table(OPEN_ROWS), table(self.most - OPEN_ROWS));
                format!(
                    "{open}<details><summary>{} more</summary>{folded}{}</details>",
                    all - OPEN_ROWS,
                    self.rest(all)
                )
            }
        }
    }

    fn rest(&self, all: usize) -> String {
        match all.saturating_sub(self.most) {
            0 => String::new(),
            rest => format!("<p class=\"about\">And {rest} more, which <code>--all</code> lists.</p>"),
        }
    }
}

fn share_row(name: &str, share: Share, more: Option<&str>) -> String {
    let ([low, high], width) = (share.interval(Z_95).map(|end| end * 100.0), share.value() * 100.0);
    format!(
        "<tr title=\"{} of {}; 95% interval {}\"><th>{}</th><td class=\"bar\"><div><b style=\"width:{width:.2}%\"></b>\
         <i style=\"left:{low:.2}%;width:{:.2}%\"></i></div></td><td class=\"share\">{}</td>{}</tr>\n",
        grouped(share.hits),
        grouped(share.of),
        words::interval(share),
        text(name),
        high - low,
        percent(share.value()),
        more.map(|more| format!("<td class=\"more\">{}</td>", text(more))).unwrap_or_default(),
    )
}

fn missing_row(missing: &Missing) -> String {
    let within = missing.within.as_deref().map(|within| format!("<span class=\"about\">{}</span> ", text(within)));
    format!(
        "<tr><th>{}{}</th><td class=\"about\">{}</td><td class=\"more\">{}:{}</td></tr>\n",
        within.unwrap_or_default(),
        text(&missing.name),
        text(missing.why.as_deref().unwrap_or_default()),
        text(&missing.file),
        missing.line,
    )
}
