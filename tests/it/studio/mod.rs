//! The studio's server and its guards. Each test talks only to a studio that it started itself.
//! The page is tested in a browser, by tests/browser.

mod advice;
mod keywords;
mod saving;

use crate::support::Project;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

const RULES: &str = "tags loud\n<call> ::= \"hail\" @ 1, loud +1 | \"psst\"\n";
const ROUTES: [&str; 12] = [
    "session",
    "files",
    "save",
    "draft",
    "separator",
    "pack",
    "warnings",
    "gallery",
    "odds",
    "sample",
    "complete",
    "tune",
];

struct Studio {
    process: Child,
    port: u16,
    token: String,
}

struct Reply {
    status: u16,
    head: String,
    body: String,
}

impl Studio {
    fn start(project: &Project, arguments: &[&str]) -> Studio {
        let mut command = project.command(&[&["studio"], arguments].concat());
        command.env("HOME", project.path("home")).env("USERPROFILE", project.path("home"));
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let address = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (port, token) = address.strip_prefix("http://127.0.0.1:").unwrap().split_once("/?token=").unwrap();
        Studio { process, port: port.parse().unwrap(), token: token.to_owned() }
    }

    fn of(rules: &str) -> (Project, Studio) {
        let project = Project::new().with("a.rules", rules);
        let studio = Studio::start(&project, &["a.rules", "--port", "0"]);
        (project, studio)
    }

    fn host(&self) -> String {
        format!("Host: 127.0.0.1:{}", self.port)
    }

    fn bearer(&self) -> String {
        format!("Authorization: Bearer {}", self.token)
    }

    fn send(&self, request: &str, headers: &[&str], body: &str) -> Reply {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        let own = format!("Connection: close\r\nContent-Type: application/json\r\nContent-Length: {}", body.len());
        let head = [&[&format!("{request} HTTP/1.1"), own.as_str()], headers].concat().join("\r\n");
        // A refusal may come, and the connection be closed, before a long body is all sent.
        _ = stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes());
        let mut reply = Vec::new();
        _ = stream.read_to_end(&mut reply);
        let reply = String::from_utf8(reply).unwrap();
        let (head, body) = reply.split_once("\r\n\r\n").unwrap();
        Reply { status: head[9..12].parse().unwrap(), head: head.to_owned(), body: body.to_owned() }
    }

    fn post(&self, route: &str, question: &Value) -> Reply {
        self.send(&format!("POST /api/{route}"), &[&self.host(), &self.bearer()], &question.to_string())
    }

    #[track_caller]
    fn ask(&self, route: &str, question: &Value) -> Value {
        let reply = self.post(route, question);
        assert_eq!(reply.status, 200, "{}", reply.body);
        serde_json::from_str(&reply.body).unwrap()
    }
}

impl Drop for Studio {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

fn gallery(pack: &str, count: u64) -> Value {
    json!({ "context": { "pack": pack }, "seed": "1", "from": 0, "count": count })
}

#[test]
fn every_route_needs_this_runs_token() {
    let (_project, studio) = Studio::of(RULES);
    let (_other_project, other) = Studio::of(RULES);
    let (host, whole) = (studio.host(), studio.bearer());
    for route in ROUTES {
        for offered in ["Accept: */*", "Authorization: Bearer ", &whole[..whole.len() - 1], &other.bearer()] {
            assert_eq!(studio.send(&format!("POST /api/{route}"), &[&host, offered], "{}").status, 401, "{route}");
        }
    }
    let page = studio.send("GET /", &[&host], "");
    assert!(page.status == 200 && !page.body.contains(&studio.token) && !page.body.contains("a.rules"));
}

#[test]
fn only_its_own_host_and_origin_are_answered() {
    let (_project, studio) = Studio::of(RULES);
    let (port, host, bearer) = (studio.port, studio.host(), studio.bearer());
    let status = |headers: &[&str]| {
        let page = studio.send("GET /", headers, "").status;
        assert_eq!(studio.send("POST /api/session", &[headers, &[&bearer]].concat(), "{}").status, page);
        page
    };
    assert_eq!(status(&[&host, &format!("Origin: http://127.0.0.1:{port}")]), 200);
    assert_eq!(status(&[&format!("Host: localhost:{port}"), &format!("Origin: http://localhost:{port}")]), 200);
    assert_eq!(status(&[]), 403);
    assert_eq!(status(&[&host, "Host: site.invalid"]), 403);
    for other in [format!("site.invalid:{port}"), format!("127.0.0.1.site.invalid:{port}"), "127.0.0.1".to_owned()] {
        assert_eq!(status(&[&format!("Host: {other}")]), 403, "{other}");
        assert_eq!(status(&[&host, &format!("Origin: http://{other}")]), 403, "{other}");
    }
    assert_eq!(status(&[&host, "Origin: null"]), 403);
}

#[test]
fn every_reply_carries_a_strict_policy() {
    let (_project, studio) = Studio::of(RULES);
    for request in ["GET /", "GET /main.js", "GET /no/such/thing", "POST /api/pack"] {
        let head = studio.send(request, &[&studio.host()], "").head;
        assert!(head.contains("content-security-policy: default-src 'none'; script-src 'self';"), "{head}");
        assert!(head.contains("nosniff") && !head.contains("unsafe-") && !head.contains("access-control"), "{head}");
    }
}

#[test]
fn no_request_names_a_file() {
    let (project, studio) = Studio::of(RULES);
    project.write("b.rules", "<b> ::= \"private\"");
    for path in ["/a.rules", "/../a.rules", "/%2e%2e%2fa.rules", "/api/../b.rules"] {
        assert_eq!(studio.send(&format!("GET {path}"), &[&studio.host(), &studio.bearer()], "").status, 404, "{path}");
    }
    for pack in ["b.rules", ".", project.path("b.rules").to_str().unwrap()] {
        let reply = studio.post("gallery", &gallery(pack, 1));
        assert!(reply.status == 422 && reply.body.contains("has no pack named"), "{}", reply.body);
    }
}

#[test]
fn the_work_of_a_request_is_capped() {
    let wide: Vec<String> = (0..500).map(|n| format!("\"{n}\"")).collect();
    let (_project, studio) = Studio::of(&format!("symbols A\n<a> ::= [A <b>]{{3000}}\n<b> ::= {}", wide.join(" | ")));
    assert_eq!(studio.post("gallery", &gallery("a.rules", 49)).status, 422);
    assert_eq!(studio.post("pack", &json!({ "pack": "a".repeat(300_000) })).status, 413);
    let context = json!({ "pack": "a.rules" });
    let last = json!({ "context": context, "seed": "1", "from": u64::MAX, "count": 2 });
    assert_eq!(studio.post("gallery", &last).status, 422);
    let long = json!({ "context": context, "seed": "1", "writing": "A ".repeat(2001) });
    assert_eq!(studio.post("complete", &long).status, 422);

    let length = |list: &Value| list.as_array().unwrap().len();
    let card = &studio.ask("gallery", &gallery("a.rules", 1))["cards"][0];
    assert_eq!(card["text"].as_str().unwrap().chars().count(), 1001);
    let sample = studio.ask("sample", &json!({ "context": context, "seed": "1", "index": 0 }));
    assert_eq!((length(&sample["details"]["parts"]), &sample["details"]["omitted"]), (500, &json!(2500)));
    assert_eq!((length(&sample["trace"]), &sample["cut"]), (2000, &json!(true)));
    let table = &studio.ask("odds", &json!({ "context": context, "filter": "" }))["rules"][0];
    assert_eq!((length(&table["rows"]), &table["omitted"]), (60, &json!(440)));
}

#[test]
fn after_a_restart_the_old_token_is_dead_and_only_a_pass_gets_the_new_one() {
    let (project, first) = Studio::of(RULES);
    let (port, old_token, pass) = (first.port, first.token.clone(), first.ask("session", &json!({}))["pass"].clone());
    drop(first);
    let elsewhere = Studio::start(&project, &["a.rules", "--port", "0"]);
    let resume = |studio: &Studio, pass: Value| {
        studio.send("POST /api/resume", &[&studio.host()], &json!({ "pass": pass }).to_string())
    };
    assert!(elsewhere.port == port || resume(&elsewhere, pass.clone()).status == 401);
    drop(elsewhere);

    let second = Studio::start(&project, &["a.rules", "--port", &port.to_string()]);
    let stale = format!("Authorization: Bearer {old_token}");
    assert_eq!(second.send("POST /api/session", &[&second.host(), &stale], "{}").status, 401);
    assert_eq!([json!(""), json!(old_token)].map(|wrong| resume(&second, wrong).status), [401; 2]);
    assert_eq!(resume(&second, pass).body, json!({ "token": second.token }).to_string());
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let passes = project.path("home/.cache/rulesmith/studio-passes");
        assert_eq!(passes.metadata().unwrap().permissions().mode() & 0o077, 0);
    }
}

#[cfg(unix)]
#[test]
fn the_command_shown_reproduces_the_sample_in_a_shell() {
    let project = Project::new().with("my rules/a.rules", format!("{RULES}start <a>\n<a> ::= <call>{{40}}"));
    let studio = Studio::start(&project, &["my rules", "--port", "0"]);
    for seed in ["plain", "", "-n", r#"it's $HOME `id` "a" \ \\' ; é"#] {
        let context = json!({ "pack": "my rules", "set": [["loud", -0.25]] });
        let details = &studio.ask("sample", &json!({ "context": context, "seed": seed, "index": 9 }))["details"];
        let script =
            format!("rulesmith() {{ \"$0\" \"$@\"; }}; {} --format jsonl", details["command"].as_str().unwrap());
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_rulesmith")]).current_dir(project.path(""));
        let printed: Value = serde_json::from_slice(&shell.output().unwrap().stdout).unwrap();
        assert_eq!((&printed["seed"], &printed["text"]), (&json!(seed), &details["card"]["text"]));
    }
}

#[test]
fn in_an_empty_folder_it_shows_every_built_in_pack() {
    let project = Project::new();
    let studio = Studio::start(&project, &["--port", "0"]);
    let packs = studio.ask("session", &json!({}))["packs"].as_array().unwrap().clone();
    assert!(packs.contains(&json!("artefacts")) && packs.contains(&json!("ages")));
    for pack in packs {
        let card = &studio.ask("gallery", &gallery(pack.as_str().unwrap(), 1))["cards"][0];
        assert!(card.is_object() && card["problem"].is_null(), "{pack}: {card}");
    }
}

#[test]
fn a_pack_with_no_start_can_be_given_one_on_the_page() {
    let (_project, studio) = Studio::of("<a> ::= \"a\"\n<b> ::= \"b\"");
    let mut question = gallery("a.rules", 1);
    assert_eq!(studio.post("gallery", &question).status, 422);
    question["context"]["start"] = json!("b");
    assert_eq!(studio.ask("gallery", &question)["cards"][0]["text"], "b");
}

#[test]
fn what_stops_it_from_starting_is_named() {
    let (project, studio) = Studio::of(RULES);
    project.run(&format!("studio a.rules --port {}", studio.port)).exits(2).says("choose another with `--port`");
    project.run("studio none.rules --port 0").exits(2).says("none.rules");
    project.run("studio a.rules --port 0 --set lout=1").exits(2).says("did you mean `loud`?");
}

#[test]
fn a_long_chain_of_rules_is_served() {
    let (_project, studio) = Studio::of(&crate::sizes::chain_of_rules());
    let context = json!({ "pack": "a.rules" });
    let sample = studio.ask("sample", &json!({ "context": context, "seed": "1", "index": 0 }));
    assert_eq!(sample["details"]["card"]["text"], "end");
    studio.ask("odds", &json!({ "context": context, "filter": "" }));
    studio.ask("complete", &json!({ "context": context, "seed": "1", "writing": "End" }));
    studio.ask("warnings", &context);
}
