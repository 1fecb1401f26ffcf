//! The writes after the first, and what the people who write YAML are told.

#![allow(dead_code, reason = "the types are only described")]

/// Installs a resource with these keys and fields. Gives it with its warnings.
macro_rules! installed {
    ($kind:ident $(($($key:tt)+))? { $($fields:tt)* }) => {{
        #[derive(crd_schema::CustomResourceSchema)]
        #[crd(group = "second.example.com", version = "v1" $(, $($key)+)?)]
        struct $kind { $($fields)* }
        let crd = crd_schema::crd_for::<$kind>().unwrap();
        let warnings = crd.warnings().iter().map(|found| format!("{} {}", found.code(), found.path()));
        (cluster_tests::cluster().install(&crd), warnings.collect::<Vec<_>>())
    }};
}

macro_rules! types {
    ($($item:item)+) => {
        $(#[derive(crd_schema::CustomResourceSchema, serde::Serialize, serde::Deserialize)] $item)+
    };
}

mod apply;
mod immutable;
#[cfg(feature = "kubernetes")]
mod kubernetes;
#[path = "../../../../many_variants.rs"]
mod many_variants;
mod null;
mod readable;
mod words;

const QUIET: [&str; 0] = [];
