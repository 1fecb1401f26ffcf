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
    import = "../docs/guides/import.md",
    ci = "../docs/guides/ci.md",
    conversion = "../docs/guides/conversion.md",
    other_outputs = "../docs/guides/other-outputs.md",
    types = "../docs/reference/types.md",
    encodings = "../docs/reference/encodings.md",
    cel = "../docs/reference/cel.md",
    checking = "../docs/reference/checking.md",
    cli = "../docs/reference/cli.md",
}

/// No description of an imported CRD may become a doctest: these would fail.
mod imported {
    include!("import/plain.rs");
}
