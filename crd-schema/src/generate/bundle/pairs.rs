//! The typed conversions of a bundle, and the Rust types that they may join.

use std::any::type_name;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Bundle;
use super::declaration::origin_of;
use crate::generate::lower::lower;
use crate::meaning::ValueSet;
use crate::model::{Code, Crd, Diagnostic, Json};
use crate::shape::{CustomResourceSchema, Kind, Shape, write};

/// Reads a value as one type, converts it, and writes the other.
pub(crate) type Typed = fn(&Json) -> Result<Json, TypedFault>;

/// Each has its cause in words.
pub(crate) enum TypedFault {
    /// The first type cannot read the value.
    Unread(String),
    Unconverted(String),
}

#[derive(Clone)]
pub(crate) struct Pair {
    pub(crate) types: [RustType; 2],
    /// From the first type to the second, and back.
    pub(crate) functions: [Typed; 2],
}

#[derive(Clone, Copy)]
pub(crate) struct RustType {
    shape: &'static Shape,
    /// With its modules. A declaration does not know that of its status.
    path: Option<&'static str>,
}

pub(crate) struct VersionTypes {
    pub(crate) spec: RustType,
    pub(crate) status: Option<RustType>,
    /// The spec's fields are at the top level.
    pub(crate) spec_is_root: bool,
}

impl Bundle {
    /// Joins the specs of two versions, or their statuses, for [`converter`](Self::converter).
    ///
    /// Write `From` or `TryFrom` in both directions. The pairs of a resource form a chain or a hub,
    /// with no cycle. A status type that two versions share needs no pair.
    pub fn convert<A, B>(mut self) -> Self
    where
        A: CustomResourceSchema + Serialize + DeserializeOwned + TryFrom<B, Error: Display>,
        B: CustomResourceSchema + Serialize + DeserializeOwned + TryFrom<A, Error: Display>,
    {
        let types = [(A::SHAPE, type_name::<A>()), (B::SHAPE, type_name::<B>())];
        let types = types.map(|(shape, path)| RustType { shape, path: Some(path) });
        self.pairs.push(Pair { types, functions: [typed::<A, B>, typed::<B, A>] });
        self
    }

    /// `None` for a version of an existing CRD.
    pub(crate) fn types_of(&self, crd: &Crd, version: &str) -> Option<VersionTypes> {
        let declared = self.declarations.iter().find(|each| {
            each.group == crd.group && each.names.kind == crd.kind() && each.version.name == version
        })?;
        let types = declared.types.as_ref()?;
        Some(VersionTypes {
            spec: RustType { shape: types.spec, path: Some(declared.type_name) },
            status: types.status.map(|shape| RustType { shape, path: None }),
            spec_is_root: types.spec_is_root,
        })
    }

    /// Without a webhook the server would convert by pruning, and never call the pairs.
    pub(super) fn missing_webhook(&self) -> Option<Diagnostic> {
        let pair = self.pairs.first().filter(|_| self.conversion.is_none())?;
        let what = format!("`{pair}` has no webhook through which the server could call it");
        let help = "add `.conversion(ConversionWebhook::service(\"namespace\", \"name\"))`";
        Some(Diagnostic::error(Code::BadConversion, what).with_help(help))
    }
}

impl Display for Pair {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, ".convert::<{}, {}>()", self.types[0].name(), self.types[1].name())
    }
}

impl RustType {
    /// As its author would write it.
    pub(crate) fn name(&self) -> &'static str {
        match (self.path, &self.shape.kind) {
            (Some(path), _) => short(path),
            (None, Kind::Named(named)) => named.name,
            (None, _) => "_",
        }
    }

    /// What serde reads and writes for it.
    pub(crate) fn values(&self) -> ValueSet {
        lower(self.shape)
    }
}

impl PartialEq for RustType {
    fn eq(&self, other: &Self) -> bool {
        // A constant has no address of its own, so a shape is known by its place and its values.
        match self.path.zip(other.path) {
            Some((own, other)) => own == other,
            None => {
                origin_of(self.shape) == origin_of(other.shape) && self.values() == other.values()
            }
        }
    }
}

/// With its nearest module only.
fn short(path: &str) -> &str {
    let generic = path.find('<').unwrap_or(path.len());
    path[..generic].rmatch_indices("::").nth(1).map_or(path, |(at, _)| &path[at + "::".len()..])
}

fn typed<A, B>(value: &Json) -> Result<Json, TypedFault>
where
    A: DeserializeOwned,
    B: Serialize + TryFrom<A, Error: Display>,
{
    let [from, to] = [type_name::<A>(), type_name::<B>()].map(short);
    let failed = |how: &str, cause: &dyn Display| {
        TypedFault::Unconverted(format!("the conversion from `{from}` to `{to}` {how}: {cause}"))
    };
    let convert = || {
        let text = serde_json::to_vec(value).unwrap_or_default();
        let source: A = serde_json::from_slice(&text)
            .map_err(|error| TypedFault::Unread(why_unread::<A>(from, &text, &error)))?;
        let target = B::try_from(source).map_err(|cause| failed("fails", &cause))?;
        let written = write(&target).json;
        written.map(Option::unwrap_or_default).map_err(|cause| failed("cannot be written", &cause))
    };
    catch_unwind(AssertUnwindSafe(convert)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        Err(failed("panics", &text.or(panic.downcast_ref().copied()).unwrap_or("no message")))
    })
}

/// Reads again to learn the place, which would slow down every read that succeeds.
fn why_unread<T: DeserializeOwned>(name: &str, text: &[u8], error: &serde_json::Error) -> String {
    let mut reader = serde_json::Deserializer::from_slice(text);
    let path = serde_path_to_error::deserialize::<_, T>(&mut reader).err();
    let path = path.map(|error| error.path().to_string()).filter(|path| path != ".");
    let (words, position) =
        (error.to_string(), format!(" at line {} column {}", error.line(), error.column()));
    let place = path.map_or("it".to_owned(), |path| format!("`{path}`"));
    format!("`{name}` cannot read {place}: {}", words.trim_end_matches(&position))
}
