//! Runs each row of `tests/codes/program.yaml`.

use crate::folder::{Folder, Run};
use crate::table::{PROGRAM, Row, expanded, manifest_of, rows};

fn run(row: &Row) -> Run {
    let desk = "apiVersion: example.com/v1\nkind: Lamp\nmetadata: {name: desk}\n";
    let lamps = manifest_of(&serde_json::json!({})).to_string();
    let folder = Folder::with(&[("lamps.json", &lamps), ("desk.yaml", desk)]);
    for (name, content) in row.cells["files"].as_object().into_iter().flatten() {
        folder.write(name, expanded(content).as_str().unwrap());
    }
    for (name, cells) in row.cells["crds"].as_object().into_iter().flatten() {
        folder.write(name, format!("{:#}", manifest_of(cells)));
    }
    match row.cells["generate"].as_str() {
        Some(arguments) => {
            Run::of(&mut folder.command(env!("CARGO_BIN_EXE_generator-under-test"), arguments))
        }
        None => folder.run(row.text("run")),
    }
}

fn is_provoked(row: &Row, run: &Run) -> bool {
    let output = format!("{}\n\n{}", run.stdout, run.stderr);
    let title = format!("{}[{}]: ", row.severity, row.code);
    let Some((_, rest)) = output.split_once(&title) else { return false };
    let finding = rest.split("\n\n").next().unwrap();
    let (above, help) = finding.split_once("= help: ").unwrap_or((finding, ""));
    let says = match row.cells.get("help") {
        Some(_) => help.contains(row.text("help")),
        None => above.contains(row.text("message")),
    };
    says && above.contains(row.text("at")) && (run.status == Some(0)) == (row.severity == "warning")
}

#[test]
fn each_row_provokes_its_code() {
    let failures = rows(PROGRAM).into_iter().filter_map(|row| {
        let run = run(&row);
        (!is_provoked(&row, &run)).then(|| format!("{}\n{}{}\n", row.cells, run.stdout, run.stderr))
    });
    let failures: String = failures.collect();
    assert!(failures.is_empty(), "{failures}");
}
