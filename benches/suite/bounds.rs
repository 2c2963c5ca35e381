//! How long `check` and `test` take on packs too costly to try in full.

use crate::measure::{PROGRAM, Target, report, seconds};
use std::process::Command;

pub fn run() {
    let slow = "start <all>\ninput level: whole 1..60\nsymbol Dot { size: 0..1 }\n<all> ::= Dot{9000} | Dot{9001} if level > 30\n\
                fact pairs = count(p in parts: count(q in parts: q.size < p.size) > level)\n";
    let phases = (1..20_000).map(|at| format!("phase p{at} extends p{} {{ affinity metal {} }}\n", at - 1, at % 7));
    let phases = format!(
        "tags metal\n<a> ::= \"x\" @ 1, metal +1 | \"y\"\nculture c {{\nphase p0 {{ }}\n{}}}\n",
        phases.collect::<String>()
    );
    let chain = (0..20_000).map(|at| format!("<r{at}> ::= \"x\" <r{}>\n", at + 1)).collect::<String>()
        + "<r20000> ::= End\nsymbols End\nstart <r0>\nexpect \"it ends\" when any(p in <End>) => always\n";
    let cases = [
        ("one slow sample", "generate", slow),
        ("`check` on that pack", "check", slow),
        ("`check` on 20,000 chained phases", "check", &phases),
        ("`test` on a chain of 20,000 rules", "test", &chain),
    ];
    let folder = tempfile::tempdir().unwrap();
    for (what, command, rules) in cases {
        let file = folder.path().join("costly.rules");
        std::fs::write(&file, rules).unwrap();
        let time = seconds(|| {
            let output = Command::new(PROGRAM).arg(command).arg(&file).output().unwrap();
            let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            assert!(output.status.success() && (command != "check" || said.contains("cut short")), "{said}");
        });
        report(what, time, "s", Target::None);
    }
}
