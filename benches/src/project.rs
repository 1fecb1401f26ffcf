//! A user's Cargo project, with Cargo's default profiles, under `target/benchmarks`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::measure::{Cost, run};
use crate::sources::IDLE_MAIN;

pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("a workspace around this package")
}

pub fn scratch() -> PathBuf {
    checkout().join("target/benchmarks")
}

pub fn crd_schema(options: &str) -> String {
    format!("crd-schema = {{ path = {:?}, {options} }}", checkout().join("crd-schema"))
}

pub struct Project {
    pub folder: PathBuf,
}

impl Project {
    /// A library, with a binary that calls its `main`. It depends on serde with its derives, and on these.
    pub fn new(name: &str, dependencies: &str) -> Self {
        let project = Self { folder: scratch().join(name) };
        fs::create_dir_all(project.folder.join("src")).expect("a writable target folder");
        let package = "[package]\nname = \"user\"\nedition = \"2024\"\n[workspace]";
        let serde = "serde = { version = \"1\", features = [\"derive\"] }";
        project
            .write("Cargo.toml", &format!("{package}\n[dependencies]\n{serde}\n{dependencies}\n"));
        fs::copy(checkout().join("Cargo.lock"), project.folder.join("Cargo.lock"))
            .expect("a lock file");
        project.write("src/lib.rs", IDLE_MAIN);
        project.write("src/main.rs", "fn main() { user::main() }");
        project.cargo("fetch");
        project
    }

    pub fn write(&self, file: &str, text: &str) {
        fs::write(self.folder.join(file), text).expect("a writable target folder");
    }

    pub fn remove(&self, folder: &str) {
        let folder = self.folder.join(folder);
        if folder.exists() {
            fs::remove_dir_all(folder).expect("a writable target folder");
        }
    }

    pub fn cargo(&self, arguments: &str) -> Cost {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(arguments.split(' ')).arg("--quiet").current_dir(&self.folder);
        for (name, _) in std::env::vars_os() {
            if name.to_str().is_some_and(changes_the_build) {
                cargo.env_remove(name);
            }
        }
        run(&mut cargo)
    }

    /// Compiles this source with nothing kept of it from before, dependencies aside.
    pub fn compile_afresh(&self, verb: &str, source: &str) -> f64 {
        self.remove("target/debug/incremental");
        self.compile(verb, source)
    }

    pub fn compile(&self, verb: &str, source: &str) -> f64 {
        self.write("src/lib.rs", source);
        self.cargo(verb).cpu
    }
}

/// Whether an environment variable would take a build away from Cargo's defaults, or cache it.
fn changes_the_build(name: &str) -> bool {
    let names = ["CARGO_TARGET_DIR", "CARGO_INCREMENTAL", "CARGO_ENCODED_RUSTFLAGS", "RUSTFLAGS"];
    let prefixes = ["CARGO_PROFILE_", "CARGO_BUILD_", "RUSTC_"];
    names.contains(&name) || prefixes.iter().any(|prefix| name.starts_with(prefix))
}

/// Builds the `crd-schema` program for release.
pub fn program() -> PathBuf {
    let mut build = Command::new(env!("CARGO"));
    build.args("build --quiet --release -p crd-schema --features cli --target-dir".split(' '));
    run(build.arg(scratch()).current_dir(checkout()));
    scratch().join("release/crd-schema")
}
