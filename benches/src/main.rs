//! Measures crd-schema beside its peers in one run, and prints a Markdown table.
//!
//! Arguments pick groups; the default is all. `--runs=N` sets how often each figure is measured.

mod builds;
mod convert;
#[cfg(feature = "server")]
mod import;
mod limits;
mod measure;
#[cfg(feature = "server")]
mod program;
mod project;
#[path = "../../crd-schema/src/model/skeleton.rs"]
mod skeleton;
mod sources;

use std::process::ExitCode;

use crate::measure::Runs;

struct Group {
    name: &'static str,
    /// Unless `--runs` says otherwise.
    runs: usize,
    measure: fn(Runs),
}

const GROUPS: &[Group] = &[
    // First, since a child's peak memory starts at this process's, which later groups raise.
    Group { name: "limits", runs: 1, measure: limits::growth },
    Group { name: "derive", runs: 3, measure: builds::derive },
    // Each run is long, so few of them miss every busy spell of the machine.
    Group { name: "clean", runs: 9, measure: builds::clean },
    #[cfg(feature = "server")]
    Group { name: "program", runs: 3, measure: program::against_the_server },
    #[cfg(feature = "server")]
    Group { name: "import", runs: 3, measure: import::beside_kopium },
    Group { name: "convert", runs: 3, measure: convert::beside_plain_serde },
    Group { name: "growth", runs: 3, measure: builds::growth },
    Group { name: "size", runs: 1, measure: builds::size },
];

fn main() -> ExitCode {
    let (mut wanted, mut runs) = (vec![], None);
    for argument in std::env::args().skip(1) {
        if let Some(group) = GROUPS.iter().find(|group| group.name == argument) {
            wanted.push(group);
        } else if let Some(Ok(count @ 1..)) = argument.strip_prefix("--runs=").map(str::parse) {
            runs = Some(count);
        } else {
            let names: Vec<_> = GROUPS.iter().map(|group| group.name).collect();
            eprintln!("`{argument}` is neither `--runs=N` nor a group: {}", names.join(", "));
            if !cfg!(feature = "server") {
                eprintln!("the groups `program` and `import` need `--features server`");
            }
            return ExitCode::FAILURE;
        }
    }
    if wanted.is_empty() {
        wanted.extend(GROUPS);
    }

    println!("| Measure | Ours | Against | Ratio |\n|---|---|---|---|");
    for group in wanted {
        (group.measure)(Runs(runs.unwrap_or(group.runs)));
    }
    ExitCode::SUCCESS
}
