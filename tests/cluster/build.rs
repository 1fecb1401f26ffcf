//! Lets the tests that read third-party files be listed as ignored when those are not given.

fn main() {
    for (variable, cfg) in [("CRD_CORPUS", "corpus"), ("CRD_HAZARD_STRINGS", "hazard_strings")] {
        println!("cargo::rerun-if-env-changed={variable}");
        println!("cargo::rustc-check-cfg=cfg({cfg})");
        if std::env::var_os(variable).is_some() {
            println!("cargo::rustc-cfg={cfg}");
        }
    }
}
