//! `rulesmith survey`

use crate::support::{Project, Run, generator, samples};
use serde_json::{Value, json};

const RULES: &str = "start <s>
joins tied, glued
pattern row = 3..4
pattern unused = 9
form <rod> { size: small @ 3 | big | vast @ never | fixed @ never; wear: 0..1 }
form <stud> { notches: whole -40..40 }
symbols Lost
<s> ::= <rod> | <rod> | <rod size=fixed> tied <stud>+ as row | Lost | <far> @ never
<far> ::= glued
fact wear = max(p in <rod>: p.wear)
fact look = if wear > 2 then \"ruined\" else if wear > 0.5 then \"worn\" else \"new\"
reject \"lost\" when any(p in parts: p is Lost)
classes tool
reading studded when count(p in <stud>) > 0 => tool 2
reading bare when count(p in parts) == 0 => tool 1
";

fn survey(rules: &str, options: &str) -> Run {
    Project::new().with("a.rules", rules).run(&format!("survey a.rules --seed test {options}"))
}

fn named<'a>(list: &'a Value, name: &str) -> &'a Value {
    list.as_array().unwrap().iter().find(|entry| entry["name"] == name).unwrap_or_else(|| panic!("no {name} in {list}"))
}

#[test]
fn the_figures_are_those_of_the_samples() {
    let json = survey(RULES, "-n 3000 --format json --x parts --y wear").exits(0).json();
    let drawn: Vec<_> = samples(&generator(RULES), 3_000).collect();
    let studded = drawn.iter().filter(|sample| sample.parts().len() > 1).count();
    for (section, name) in [("parts", "stud"), ("joins", "tied"), ("patterns", "row"), ("readings", "studded")] {
        assert_eq!(named(&json[section], name)["holding"]["count"], studded, "{name}");
    }
    let joins = drawn.iter().map(|sample| sample.joins().len()).sum::<usize>();
    assert_eq!(named(&json["joins"], "tied")["each"]["mean"], joins as f64 / 3_000.0);
    assert_eq!(json["rejections"][0]["count"], drawn.iter().map(|sample| sample.attempts() - 1).sum::<u32>());
    assert_eq!(named(&json["scores"], "tool")["numbers"]["bins"][1]["count"], studded);
    // Copies share one draw.
    assert_eq!(named(&json["values"], "stud.notches")["count"], studded);

    let wears: Vec<f64> = drawn.iter().map(|sample| sample.fact("wear").unwrap().as_number().unwrap()).collect();
    let between = |from: &Value, to: &Value| {
        wears.iter().filter(|wear| (from.as_f64().unwrap()..to.as_f64().unwrap()).contains(wear)).count()
    };
    let wear = &named(&json["facts"], "wear")["numbers"];
    assert!((wear["mean"].as_f64().unwrap() - wears.iter().sum::<f64>() / 3_000.0).abs() < 1e-12);
    assert!((wear["deviation"].as_f64().unwrap() - (1.0_f64 / 12.0).sqrt()).abs() < 0.01);
    assert_eq!(wear["bins"].as_array().unwrap().len(), 32);
    wear["bins"].as_array().unwrap().iter().for_each(|bin| assert_eq!(bin["count"], between(&bin["from"], &bin["to"])));
    assert_eq!(named(&named(&json["facts"], "look")["labels"], "worn")["count"], between(&json!(0.5), &json!(1)));

    let cells: Vec<[usize; 3]> = serde_json::from_value(json["range"]["cells"].clone()).unwrap();
    assert_eq!(json["range"]["x"]["edges"], json!([1.0, 2.0, 3.0, 4.0, 5.0, 6.0]));
    assert_eq!(cells.iter().filter(|cell| cell[0] > 0).map(|cell| cell[2]).sum::<usize>(), studded);
    assert_eq!(
        cells.iter().filter(|cell| cell[1] < 8).map(|cell| cell[2]).sum::<usize>(),
        between(&json!(0), &json!(0.25))
    );
}

#[test]
fn intervals_hold_the_truth_about_nineteen_times_in_twenty() {
    let generator = generator("symbols A\n<s> ::= A A | () @ 4");
    let covers =
        |interval: &Value, truth: f64| (interval[0].as_f64().unwrap()..interval[1].as_f64().unwrap()).contains(&truth);
    let mut covered = [0; 2];
    for seed in 0..400 {
        let json = serde_json::to_value(generator.survey(&rulesmith::Seed::new(seed), 200).unwrap()).unwrap();
        covered[0] += usize::from(covers(&json["parts"][0]["holding"]["interval"], 0.2));
        covered[1] += usize::from(covers(&json["parts"][0]["each"]["interval"], 0.4));
    }
    assert!(covered.iter().all(|covered| (364..=394).contains(covered)), "{covered:?}");
}

#[test]
fn what_never_occurred_is_listed_with_why() {
    let json = survey(RULES, "-n 500 --format json").exits(0).json();
    let line = |entry: &Value| ["kind", "in", "name", "why"].map(|key| entry[key].as_str().unwrap_or("-")).join(" ");
    let expected = [
        "reading - bare -",
        "part - Lost -",
        "join - glued -",
        "pattern - unused -",
        "label look ruined -",
        "alternative <rod>.size vast never drawn",
        "alternative <s> Lost drawn only in rejected attempts",
        "alternative <s> <far> never drawn",
        "alternative <far> glued this choice was never reached",
    ];
    assert_eq!(json["never"].as_array().unwrap().iter().map(line).collect::<Vec<_>>(), expected);
    let shown = survey(RULES, "-n 500").exits(0).stdout;
    for heading in
        ["Parts", "Joins", "Patterns", "Rejections", "Facts", "Scores", "Values", "Expressive range", "ruined"]
    {
        assert!(shown.contains(heading), "no {heading} in:\n{shown}");
    }
}

#[test]
fn any_number_of_threads_gives_the_same_report() {
    let [one, five] =
        ["1", "5"].map(|threads| survey(RULES, &format!("-n 2500 --format json --threads {threads}")).exits(0).stdout);
    assert_eq!(one, five);
}

const HOSTILE: &str = r#"form <f> { v: "=1+1" | "@SUM(A1)" | "\<script>alert(1)\</script>" | "\" onload=\"x" | "-2+3" @ never; n: -9..-1 }
start <f>
reject "+cmd|\<img src=x>" when any(p in <f>: p.n < -8)"#;

#[test]
fn no_csv_cell_is_a_formula() {
    let csv = survey(HOSTILE, "-n 300 --format csv").exits(0).stdout;
    assert!(csv.contains(",'=1+1,") && csv.contains(",'+cmd|"), "{csv}");
    for cell in csv.split([',', '\n']).map(|cell| cell.strip_prefix('"').unwrap_or(cell)) {
        assert!(!cell.starts_with(['=', '+', '-', '@']) || cell.parse::<f64>().is_ok(), "{cell}");
    }
}

#[test]
fn the_page_stands_alone_and_text_stays_text() {
    let project = Project::new().with("a.rules", HOSTILE);
    assert_eq!(project.run("survey a.rules --seed </title><b> -n 300 -o report.html").exits(0).stdout, "");
    let page = project.read("report.html");
    assert!(page.contains("&lt;script&gt;alert(1)") && page.contains("<svg"));
    for markup in ["<script", "<img", "<b>", "\" onload", "<link", "url(", "http:", "https:", "NaN"] {
        assert!(!page.contains(markup), "{markup}");
    }
}

#[test]
fn extreme_numbers_and_empty_samples_make_sound_reports() {
    let huge = format!("1{}", "0".repeat(308));
    let extremes = format!(
        "form <f> {{ k: a | b | c; v = match k {{ a: {huge}, b: 0 - {huge}, c: 0..1 }} }}\nstart <f>\nfact v = sum(p in <f>: p.v)"
    );
    for rules in [extremes.as_str(), "<s> ::= ()", "<s> ::= \"a\"\nfact tiny = 0.1"] {
        for options in ["-n 1", "-n 200", "-n 200 --format html", "-n 200 --format csv"] {
            assert!(!survey(rules, options).exits(0).stdout.contains("NaN"), "{rules} {options}");
        }
    }
}

#[test]
fn failures_are_counted_and_then_reported() {
    let run =
        survey("symbols A\n<s> ::= A | () @ 99\nreject \"bare\" when count(p in parts) == 0", "-n 100 --format json");
    let json = run.exits(1).says("were rejected").json();
    assert!(json["failed"].as_u64().unwrap() > 20);
    assert_eq!(json["failed"].as_u64().unwrap() + json["samples"].as_u64().unwrap(), 100);
    survey("<s> ::= \"a\"\nreject \"no\" when true", "-n 3 --format html").exits(1);
    survey(RULES, "--x waer").exits(2).says("did you mean `wear`?");
    survey(RULES, "-n 0").exits(2);
    survey(RULES, "-o report.xlsx").exits(2).says("give `--format`");
    survey(RULES, "-o report.xlsx --format csv -n 1").exits(0);
    // This sample would fail, if it were drawn.
    survey("<s> ::= ()\nfact f = 1 / count(p in parts)", "-o nowhere/report.html").exits(2).says("can't write");
    survey(RULES, "-o a.rules").exits(2).says("rules file");
}

fn bins_of(rules: &str) -> Vec<(f64, f64, f64)> {
    let survey = crate::support::generator(rules).survey(&rulesmith::Seed::new(1), 4_000).unwrap();
    let bins = serde_json::to_value(survey).unwrap()["facts"][0]["numbers"]["bins"].take();
    let figure = |bin: &serde_json::Value, name: &str| bin[name].as_f64().unwrap();
    bins.as_array().unwrap().iter().map(|bin| (figure(bin, "from"), figure(bin, "to"), figure(bin, "share"))).collect()
}

#[test]
fn rounding_splits_no_bar() {
    for (one, other, sum) in [("0.7 + 0.2", "0.9", 0.9), ("0.1 + 0.2 - 0.3", "0", 0.0), ("0.1 * 3 * 10", "3", 3.0)] {
        let rules = format!("symbols A\n<s> ::= A?\nfact f = if any(p in <A>) then {one} else {other}");
        assert_eq!(bins_of(&rules), [(sum, sum, 1.0)]);
    }
}

#[test]
fn no_outlier_or_long_tail_puts_most_numbers_in_one_bar() {
    for value in [
        "if u < 0.003 then 100000 else 1000 + u",
        "if u < 0.003 then -100000 else if u > 0.997 then 1e9 else round(u * 100) - 50",
        "1 / (u * u * u + 0.000001)",
        "round(1 / (u * u * u * u + 0.000001))",
    ] {
        let bins = bins_of(&format!("symbol A {{ u: 0..1; v = {value} }}\n<s> ::= A\nfact f = sum(p in <A>: p.v)"));
        assert!(
            bins.len() <= 34 && bins.iter().all(|&(from, to, share)| from <= to && share < 0.4),
            "{value}: {bins:?}"
        );
        assert!(bins.windows(2).all(|pair| pair[0].1 <= pair[1].0), "{value}: {bins:?}");
        assert!((bins.iter().map(|bin| bin.2).sum::<f64>() - 1.0).abs() < 1e-9);
    }
}

#[test]
fn the_heading_says_how_the_context_was_changed() {
    let rules = "input level: whole 1..9\nstart <a>\n<a> ::= $k = \"x\" <b>\n<b> ::= \"<$k>\" if level > 0";
    let project = crate::support::Project::new().with("a.rules", rules);
    let report = project.run("survey a.rules -n 5 --seed 1 --set level=7 --start b --let k=y").exits(0).stdout;
    assert!(report.lines().next().unwrap().ends_with("level=7 · $k=y · start <b>"), "{report}");
}
