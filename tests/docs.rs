//! Compiles and runs the Rust examples of the README and the manual. The pages that need
//! k8s-openapi or kube are in `tests/kube`.

#![cfg(doctest)]

macro_rules! pages {
    ($($name:ident = $file:literal),+ $(,)?) => {
        $(#[doc = include_str!($file)] mod $name {})+
    };
}

pages! {
    readme = "../README.md",
    cel = "../docs/cel.md",
    checks = "../docs/checks.md",
    cli = "../docs/cli.md",
    conversion = "../docs/conversion.md",
    delivery = "../docs/delivery.md",
    evolution = "../docs/evolution.md",
    helm_values = "../docs/helm-values.md",
    import = "../docs/import.md",
    reference_and_json_schema = "../docs/reference-and-json-schema.md",
    second_writes = "../docs/second-writes.md",
    types = "../docs/types.md",
    validation = "../docs/validation.md",
}

/// No description of an imported CRD may become a doctest: these would fail.
mod imported {
    include!("import/plain.rs");
}
