//! The two command lines: that of the `crd-schema` program, and that of a user's own generator.

mod accepted;
mod arguments;
mod check;
#[cfg(feature = "cel")]
mod costs;
mod crds;
mod diff;
mod drift;
mod export;
mod flags;
mod generator;
mod import;
mod input;
mod kinds;
mod out_dir;
mod parallel;
mod program;
mod report;
mod settings;
mod stored;
mod validate;

pub use program::run_program;
