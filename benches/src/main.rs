//! Measures crd-schema beside its peers in one run, and prints a Markdown table.
//!
//! Arguments pick groups: `derive`, `clean`, `program`, `growth`, `size`. The default is all.

mod builds;
mod measure;
mod program;
mod project;
mod sources;

fn main() {
    let groups: [(&str, fn()); 5] = [
        ("derive", builds::derive),
        ("clean", builds::clean),
        ("program", program::against_the_server),
        ("growth", builds::growth),
        ("size", builds::size),
    ];
    let wanted: Vec<_> = std::env::args().skip(1).collect();
    let unknown = wanted.iter().find(|name| !groups.iter().any(|(known, _)| known == name));
    assert!(unknown.is_none(), "there is no group {unknown:?}");

    println!("| Measure | Ours | Against | Ratio |\n|---|---|---|---|");
    for (name, run) in groups {
        if wanted.is_empty() || wanted.iter().any(|it| it == name) {
            run();
        }
    }
}
