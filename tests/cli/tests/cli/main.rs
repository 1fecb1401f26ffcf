//! Both command-line interfaces, run as processes in a folder of their own.

mod check;
mod codes;
mod diff;
mod export;
mod files;
mod folder;
mod formats;
mod generator;
mod import;
mod limits;
mod program;
mod repository;
#[path = "../../../../crd-schema/src/model/skeleton.rs"]
mod skeleton;
#[path = "../../../codes/table.rs"]
mod table;
mod validate;

const LAMPS: &str = include_str!("../../files/lamps.yaml");
const DESK: &str = include_str!("../../files/desk.yaml");
const NAMESPACE: &str = "apiVersion: v1\nkind: Namespace\nmetadata:\n  name: study\n";
