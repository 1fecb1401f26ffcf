//! The program that `scripts/check-import` builds around its imports.

mod imports;
mod round_trip;

use std::fs;
use std::path::Path;
use std::process::ExitCode;

use crd_schema::{Crd, read_crds, read_objects};

/// Its arguments are files of objects.
fn main() -> ExitCode {
    let read = |path| fs::read(path).unwrap();
    let objects = std::env::args().skip(1).flat_map(|path| read_objects(read(path)).unwrap());
    let objects: Vec<_> = objects.collect();
    let (mut faults, mut crds, mut verdicts) = (0, 0, vec![]);
    for (path, bundle, sections) in imports::all() {
        let original = read_crds(read(path.to_owned())).unwrap();
        let mut found = round_trip::unkept_samples(&sections);
        match bundle.build() {
            Ok(regenerated) => {
                crds += regenerated.len();
                let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("crds/{crds}.yaml"));
                fs::write(file, regenerated.iter().map(Crd::to_yaml).collect::<String>()).unwrap();
                found.extend(round_trip::breaking_changes(&original, &regenerated, !imports::FOR_KUBE));
                let judge = |object| round_trip::judge(&original, &regenerated, &sections, object);
                for verdict in objects.iter().filter_map(judge) {
                    verdict.map_or_else(|fault| found.push(fault), |is_valid| verdicts.push(is_valid));
                }
            }
            Err(error) => found.push(error.to_string()),
        }
        found.iter().for_each(|fault| println!("== {path}\n{fault}\n"));
        faults += found.len();
    }
    let valid = verdicts.iter().filter(|is_valid| **is_valid).count();
    println!("{crds} CRDs; {valid} objects kept and {} refused by both; {faults} faults", verdicts.len() - valid);
    ExitCode::from(u8::from(faults > 0))
}
