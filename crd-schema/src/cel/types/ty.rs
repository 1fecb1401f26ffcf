//! CEL's static types.

use std::fmt;

use super::schema::{SchemaType, TypedSchema};

/// What a type is, apart from its parameters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::cel) enum Head<'s> {
    Dyn,
    /// The type of an expression whose fault has been reported. It fits anywhere.
    Error,
    Variable(usize),
    Null,
    Bool,
    Int,
    Uint,
    Double,
    String,
    Bytes,
    Duration,
    Timestamp,
    List,
    Map,
    Optional,
    Type,
    Object(TypedSchema<'s>),
    Library(Library),
}

/// A type that one of Kubernetes' libraries brings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::cel) enum Library {
    Url,
    Quantity,
    Ip,
    Cidr,
    Format,
    Semver,
    Authorizer,
    PathCheck,
    GroupCheck,
    ResourceCheck,
    Decision,
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::cel) struct Ty<'s> {
    pub(in crate::cel) head: Head<'s>,
    pub(in crate::cel) params: Vec<Ty<'s>>,
}

impl<'s> Head<'s> {
    pub(super) const fn ty(self) -> Ty<'s> {
        Ty { head: self, params: Vec::new() }
    }

    pub(super) fn of(self, param: Ty<'s>) -> Ty<'s> {
        Ty { head: self, params: vec![param] }
    }
}

impl<'s> Ty<'s> {
    pub(super) fn map(key: Self, value: Self) -> Self {
        Self { head: Head::Map, params: vec![key, value] }
    }

    pub(super) fn of_node(node: TypedSchema<'s>) -> Self {
        match node.kind() {
            SchemaType::Bool => Head::Bool.ty(),
            SchemaType::Int => Head::Int.ty(),
            SchemaType::Double => Head::Double.ty(),
            SchemaType::String => Head::String.ty(),
            SchemaType::Bytes => Head::Bytes.ty(),
            SchemaType::Duration => Head::Duration.ty(),
            SchemaType::Date | SchemaType::Timestamp => Head::Timestamp.ty(),
            SchemaType::IntOrString => Head::Dyn.ty(),
            SchemaType::List(items) => Head::List.of(Self::of_node(items)),
            SchemaType::Map(values) => Self::map(Head::String.ty(), Self::of_node(values)),
            SchemaType::Object => Head::Object(node).ty(),
        }
    }

    pub(super) fn has_variable_from(&self, first: usize) -> bool {
        matches!(self.head, Head::Variable(number) if number >= first)
            || self.params.iter().any(|param| param.has_variable_from(first))
    }

    /// The type inside an optional.
    pub(in crate::cel) fn optional_value(&self) -> Option<&Self> {
        self.params.first().filter(|_| self.head == Head::Optional)
    }
}

impl fmt::Display for Ty<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.head {
            Head::Library(library) => write!(f, "{library:?}"),
            head => f.write_str(match head {
                Head::Null => "null",
                Head::Bool => "bool",
                Head::Int => "int",
                Head::Uint => "uint",
                Head::Double => "double",
                Head::String => "string",
                Head::Bytes => "bytes",
                Head::Duration => "duration",
                Head::Timestamp => "timestamp",
                Head::List => "list",
                Head::Map => "map",
                Head::Optional => "optional",
                Head::Type => "type",
                Head::Object(_) => "object",
                Head::Variable(_) => "T",
                Head::Dyn | Head::Error | Head::Library(_) => "dyn",
            }),
        }?;
        match self.params.as_slice() {
            [] => Ok(()),
            [only] => write!(f, "({only})"),
            [key, value, ..] => write!(f, "({key}, {value})"),
        }
    }
}
