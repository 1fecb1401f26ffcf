//! The Rust items that an import consists of, before they have names.

use std::hash::{Hash, Hasher};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Flavour {
    Plain,
    Kube,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct DefId(pub(super) usize);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Ty {
    /// `bool`, `String`, an integer or `()`.
    Scalar(&'static str),
    Float(&'static str),
    Any,
    Def(DefId),
    Kubernetes {
        module: &'static str,
        name: &'static str,
    },
    Option(Box<Ty>),
    List(Box<Ty>),
    Map(Box<Ty>),
}

/// An argument of an attribute.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Key {
    /// A word or a literal by itself.
    Bare(String),
    /// With a Rust expression.
    Is(&'static str, String),
    /// With a variant of an enum, by its position.
    IsVariant(&'static str, DefId, usize),
    Call(&'static str, Vec<Key>),
}

/// What is for people to read, and so does not make two types differ.
#[derive(Clone, Default)]
pub(super) struct Words<T>(pub(super) T);

/// A type where it is used, with the keys that hold only there.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Value {
    pub(super) ty: Ty,
    pub(super) keys: Vec<Key>,
    pub(super) docs: Words<Option<String>>,
    /// Keys that only describe what is inside it.
    pub(super) inner_docs: Words<Vec<Key>>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Field {
    /// On the wire. For a flattened field, what its type is named after.
    pub(super) name: String,
    pub(super) ident: String,
    pub(super) presence: Presence,
    pub(super) value: Value,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Presence {
    Written,
    /// An `Option` whose `None` is left out.
    Skipped,
    Flattened,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    pub(super) name: String,
    pub(super) ident: String,
    pub(super) content: Content,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Content {
    Unit,
    One(Value),
    Fields(Vec<Field>),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Tagging {
    External,
    Internal(String),
    Untagged,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Body {
    Struct(Vec<Field>),
    Newtype(Value),
    Enum(Tagging, Vec<Variant>),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Def {
    pub(super) body: Body,
    pub(super) keys: Vec<Key>,
    /// The name by which people know a type of this shape.
    pub(super) known_as: Option<&'static str>,
}

/// The kinds that have one version.
pub(super) struct Module {
    pub(super) name: String,
    pub(super) resources: Vec<Resource>,
}

pub(super) struct Resource {
    /// The kind as a Rust name, which starts the names of its types.
    pub(super) stem: String,
    /// The type that declares it.
    pub(super) spec: DefId,
    /// `spec` holds the top-level fields.
    pub(super) is_root: bool,
    pub(super) status: Option<DefId>,
    pub(super) settings: Vec<Key>,
    /// For `#[kube(..)]`.
    pub(super) kube_settings: Vec<Key>,
}

impl Ty {
    /// The type without the containers around it.
    pub(super) fn core(&self) -> &Self {
        match self {
            Self::Option(inner) | Self::List(inner) | Self::Map(inner) => inner.core(),
            other => other,
        }
    }

    pub(super) fn is_collection(&self) -> bool {
        match self {
            Self::Option(inner) => inner.is_collection(),
            other => matches!(other, Self::List(_) | Self::Map(_)),
        }
    }

    pub(super) fn optional(self) -> Self {
        Self::Option(Box::new(self))
    }
}

impl Value {
    pub(super) fn of(ty: Ty) -> Self {
        Self { ty, keys: vec![], docs: Words(None), inner_docs: Words(vec![]) }
    }
}

impl Body {
    /// Each value that it holds, with the name of its field or variant.
    pub(super) fn values(&self) -> Vec<(&str, &Value)> {
        fn of_fields(fields: &[Field]) -> Vec<(&str, &Value)> {
            fields.iter().map(|field| (field.name.as_str(), &field.value)).collect()
        }
        match self {
            Self::Struct(fields) => of_fields(fields),
            Self::Newtype(value) => vec![("", value)],
            Self::Enum(_, variants) => {
                Vec::from_iter(variants.iter().flat_map(|variant| match &variant.content {
                    Content::Unit => vec![],
                    Content::One(value) => vec![(variant.name.as_str(), value)],
                    Content::Fields(fields) => of_fields(fields),
                }))
            }
        }
    }
}

impl<T> PartialEq for Words<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> Eq for Words<T> {}

impl<T> Hash for Words<T> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}
