//! Prints the CRDs of a small operator: `cargo run --example gen-crds > crds.yaml`.
//!
//! `cargo run --example gen-crds -- --help` lists what else it can write.

mod api;

fn main() -> std::process::ExitCode {
    api::bundle().run()
}
