//! What a Rust type is on the wire, as const data.
//!
//! The derive writes a shape for each type. `compile_errors` reads it at compile time, and
//! `generate` at run time. What is `pub` here is so only for generated code, which reaches it as
//! `__private`.

#![allow(missing_docs)]

pub(crate) mod compile_errors;
pub(crate) mod library;
mod marker;
mod number;
mod probe;
mod query;
mod setting;
mod standard;
mod value;

pub use marker::{ExternalDocsArgs, Fact, Marker, RuleArgs};
pub use number::number;
pub use probe::{NotSerde, Probed};
pub(crate) use query::{reads_absent, reads_null};
pub use setting::{ScaleArgs, Setting};
pub use value::{
    Literal, NotOption, OptionLookAlike, Probe, Writable, Written, always, left_out_if, omitted,
    write, write_default, write_with,
};

/// A type that has a schema in a CRD.
///
/// Derive it where you can. A type with its own `Serialize` and `Deserialize` takes the shape of a
/// type that is the same on the wire:
///
/// ```
/// use crd_schema::{CustomResourceSchema, Shape, schema_for};
///
/// struct Colour([u8; 3]);
///
/// #[derive(CustomResourceSchema)]
/// struct HexColour(#[crd(pattern = "^#[0-9a-f]{6}$")] String);
///
/// impl CustomResourceSchema for Colour {
///     const SHAPE: &'static Shape = HexColour::SHAPE;
/// }
///
/// let schema = serde_json::to_value(schema_for::<Colour>()?)?;
/// assert_eq!(schema["pattern"], "^#[0-9a-f]{6}$");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no CRD schema",
    label = "this type does not implement `CustomResourceSchema`",
    note = "if the type is yours, add `#[derive(CustomResourceSchema)]` to it; if kube generates it, \
            name its spec type",
    note = "if it is from chrono, jiff, uuid, url or indexmap, turn on the crd-schema feature of that name",
    note = "if it is one of Kubernetes' own, mark the field `#[crd(schemars)]` and turn on the feature \
            `schemars` of crd-schema and of k8s-openapi; the feature `k8s-openapi` is only for k8s-openapi 0.29",
    note = "otherwise mark the field: `#[crd(with = Type)]` names what is on the wire, \
            `#[crd(schemars)]` uses its `JsonSchema`, `#[crd(schemaless)]` keeps it unchecked"
)]
pub trait CustomResourceSchema {
    /// What the type is on the wire.
    const SHAPE: &'static Shape;

    /// Empty unless the type declares a resource.
    #[doc(hidden)]
    const RESOURCE: &'static [Setting] = &[];
}

/// What a type is on the wire: the value of [`CustomResourceSchema::SHAPE`].
pub struct Shape {
    #[doc(hidden)]
    pub kind: Kind,
}

pub enum Kind {
    Null,
    Boolean,
    Integer(Integer),
    Float(Float),
    Text,
    /// Any JSON value.
    Any,
    Option(&'static Shape),
    List(&'static Shape, Uniqueness),
    Tuple(&'static [&'static Shape]),
    Map {
        keys: &'static Shape,
        values: &'static Shape,
    },
    /// A library type: another shape, narrowed.
    Limited(&'static Shape, &'static [Marker]),
    Named(Named),
    /// A type that has a JSON Schema, which only generation can read.
    #[cfg(feature = "schemars")]
    Bridged(Describe),
    /// A type that no schema can describe, with the reason and the way out.
    Refused(&'static str),
    /// Stands in where an error has been reported already, and passes every check.
    Unknown,
}

pub const ANY: &Shape = &Shape { kind: Kind::Any };
pub const UNKNOWN: &Shape = &Shape { kind: Kind::Unknown };

#[derive(Clone, Copy)]
pub struct Integer {
    pub name: &'static str,
    pub min: i128,
    pub max: i128,
    pub non_zero: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Float {
    F32,
    F64,
}

impl Float {
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::F32 => "f32",
            Self::F64 => "f64",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Uniqueness {
    Repeats,
    Unique,
    /// Unique, and written in an order that differs between runs.
    UniqueUnordered,
}

/// A deriving type, or the content of one variant.
pub struct Named {
    pub name: &'static str,
    pub file: &'static str,
    pub line: u32,
    pub docs: &'static str,
    pub facts: &'static [Fact],
    pub markers: &'static [Marker],
    pub body: Body,
}

pub enum Body {
    Unit,
    /// A newtype, a `transparent` struct, or a type with `with`.
    Wrapper(Field),
    Tuple(&'static [Field]),
    Struct(&'static [Field]),
    Enum(Tagging, &'static [Variant]),
}

pub struct Field {
    /// As on the wire.
    pub name: &'static str,
    pub line: u32,
    pub docs: &'static str,
    pub shape: &'static Shape,
    pub facts: &'static [Fact],
    pub markers: &'static [Marker],
}

pub const NO_FACTS: &[Fact] = &[];
pub const SKIPPABLE: &[Fact] = &[Fact::Skippable(always)];
pub const NO_MARKERS: &[Marker] = &[];

#[derive(Clone, Copy)]
pub enum Tagging {
    External,
    Internal { tag: &'static str },
    Adjacent { tag: &'static str, content: &'static str },
    Untagged,
}

pub struct Variant {
    /// As on the wire.
    pub name: &'static str,
    pub role: Role,
    pub content: Named,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Tagged,
    /// `#[serde(other)]`: stands for every unknown tag.
    Other,
    Untagged,
}

/// The shape of a field with `#[crd(schemars)]`.
#[diagnostic::on_unimplemented(
    message = "`#[crd(schemars)]` cannot describe `{Self}`",
    note = "it needs the `schemars` feature of crd-schema, and a type that implements `JsonSchema`"
)]
pub trait Bridged {
    const SHAPE: &'static Shape;
}

#[cfg(feature = "schemars")]
#[diagnostic::do_not_recommend]
impl<T: schemars::JsonSchema + ?Sized> Bridged for T {
    const SHAPE: &'static Shape = &Shape { kind: Kind::Bridged(describe::<T>) };
}

#[cfg(feature = "schemars")]
pub type Describe = fn(&mut schemars::SchemaGenerator) -> schemars::Schema;

#[cfg(feature = "schemars")]
fn describe<T: schemars::JsonSchema + ?Sized>(
    generator: &mut schemars::SchemaGenerator,
) -> schemars::Schema {
    generator.subschema_for::<T>()
}

/// Whether any item of a slice matches a pattern. Iterators are not available in const code.
macro_rules! has {
    ($slice:expr, $pattern:pat $(if $guard:expr)?) => {{
        let mut rest = $slice;
        loop {
            match rest {
                [$pattern, ..] $(if $guard)? => break true,
                [_, tail @ ..] => rest = tail,
                [] => break false,
            }
        }
    }};
}
pub(crate) use has;

/// `for item in slice`, for const code.
macro_rules! each {
    ($item:pat in $slice:expr => $body:block) => {{
        let mut rest = $slice;
        while let [$item, tail @ ..] = rest {
            rest = tail;
            $body
        }
    }};
}
pub(crate) use each;
