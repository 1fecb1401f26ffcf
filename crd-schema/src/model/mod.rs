//! The typed form of a CRD, which every stage reads or writes.
//!
//! The model can hold a CRD that the server would refuse: judging it is the job of `check`.

// Some items serve only a feature, so dead code is looked for in the build that has them all.
#![cfg_attr(not(all(feature = "cel", feature = "cli", feature = "schemars")), allow(dead_code))]

mod cardinality;
mod collect;
mod crd;
mod diagnostic;
mod document;
#[cfg(any(feature = "convert", feature = "tools"))]
mod fingerprint;
mod json;
mod json_types;
mod keyword;
mod limits;
mod manifest;
pub(crate) mod names;
mod number;
mod object_meta;
mod onward;
pub(crate) mod order;
mod origin;
mod path;
mod release;
mod schema;
mod since;
#[cfg(test)]
pub(crate) mod skeleton;
pub(crate) mod text;
mod walk;

pub(crate) use cardinality::Cardinality;
pub(crate) use collect::{CollectVec, tree_of};
pub(crate) use crd::{
    Authorship, Column, Conversion, Metadata, Names, Scale, Service, Version, Webhook,
};
pub use crd::{ColumnType, Crd, PrintColumnArgs, Scope};
pub(crate) use diagnostic::Code;
#[cfg(feature = "tools")]
pub(crate) use diagnostic::Excerpt;
pub(crate) use diagnostic::Findings;
pub use diagnostic::{Diagnostic, Error, Location, Severity};
pub(crate) use document::Document;
#[cfg(any(feature = "convert", feature = "tools"))]
pub(crate) use fingerprint::fingerprint;
pub(crate) use json::{I64_END, Json};
pub(crate) use json_types::{Type, Types};
pub(crate) use keyword::{Keyword, Keywords};
pub(crate) use limits::{
    MAX_ANNOTATION_BYTES, MAX_DEPTH, MAX_ETCD_BYTES, MAX_FINDINGS_BYTES, MAX_REQUEST_BYTES,
    RULE_BUDGET, RULE_LIMIT, SCHEMA_BUDGET,
};
pub use number::Number;
pub(crate) use object_meta::{LAST_APPLIED, MetaType, OBJECT_META, RESOURCE_FIELDS};
pub(crate) use onward::findings_onward;
pub(crate) use origin::{Origin, Source};
pub(crate) use path::{Junctor, Path, Step};
pub use release::Release;
pub(crate) use schema::{Additional, ExternalDocs, Rule};
pub use schema::{ListType, MapType, Reason, Schema};
pub(crate) use since::Since;
pub(crate) use walk::{Edge, Visit};

/// Declares an enum whose variants are fixed words in a manifest.
macro_rules! words {
    ($(#[$doc:meta])* $vis:vis enum $name:ident { $($variant:ident = $word:literal),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $vis enum $name {
            $(#[doc = $word] $variant),+
        }

        // Not every enum is both read and written under every feature set.
        #[allow(dead_code)]
        impl $name {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant),+];

            pub(crate) const WORDS: &[&str] = &[$($word),+];

            pub(crate) const fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $word),+
                }
            }

            #[inline]
            pub(crate) fn parse(word: &str) -> Option<Self> {
                match word {
                    $($word => Some(Self::$variant),)+
                    _ => None,
                }
            }
        }

        impl ::std::fmt::Display for $name {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.write_str(self.as_str())
            }
        }
    };
}
pub(crate) use words;
