//! Questions about a shape that both the compile-time checks and lowering ask.

use super::{Body, Fact, Field, Kind, Named, Role, Shape, Tagging, Variant, each, has};
use crate::model::Types;

impl Shape {
    /// The shape that this one wraps without changing what a value that is not null looks like.
    pub(crate) const fn wrapped(&self) -> Option<&'static Shape> {
        match &self.kind {
            Kind::Option(inner) | Kind::Limited(inner, _) => Some(*inner),
            Kind::Named(Named { body: Body::Wrapper(field), .. }) => Some(field.shape),
            _ => None,
        }
    }

    /// The shape inside all wrappers.
    pub(crate) const fn core(&'static self) -> &'static Shape {
        let mut shape = self;
        while let Some(inner) = shape.wrapped() {
            shape = inner;
        }
        shape
    }

    /// Whether nothing can be known of the shape before generation.
    pub(crate) const fn is_opaque(&'static self) -> bool {
        matches!(self.core().kind, Kind::Unknown | Kind::Refused(_)) || self.is_bridged()
    }

    /// Whether the shape is opaque, but known to be an `Option` or not.
    pub(crate) const fn is_bridged(&'static self) -> bool {
        match self.core().kind {
            #[cfg(feature = "schemars")]
            Kind::Bridged(_) => true,
            _ => false,
        }
    }

    /// Whether serde reads a missing field of this type as `None`.
    pub(crate) const fn is_option(&self) -> bool {
        match &self.kind {
            Kind::Option(_) => true,
            Kind::Named(Named { body: Body::Wrapper(field), facts, .. }) => {
                has!(*facts, Fact::Transparent) && reads_none_when_absent(field.shape, field.facts)
            }
            _ => false,
        }
    }

    pub(crate) const fn types(&self) -> Types {
        match &self.kind {
            Kind::Null => Types::NULL,
            Kind::Boolean => Types::BOOLEAN,
            Kind::Integer(_) => Types::INTEGER,
            Kind::Float(_) => Types::NUMBER,
            Kind::Text => Types::STRING,
            Kind::Option(inner) => inner.types().or(Types::NULL),
            Kind::List(..) | Kind::Tuple(_) => Types::LIST,
            Kind::Map { .. } => Types::OBJECT,
            Kind::Limited(inner, _) => inner.types(),
            Kind::Named(named) => named.body.types(),
            #[cfg(feature = "schemars")]
            Kind::Bridged(_) => Types::NOT_NULL,
            _ => Types::ALL,
        }
    }
}

impl Body {
    pub(crate) const fn types(&self) -> Types {
        match self {
            Self::Unit => Types::NULL,
            Self::Wrapper(field) => field.shape.types(),
            Self::Tuple(_) => Types::LIST,
            Self::Struct(_) => Types::OBJECT,
            Self::Enum(tagging, variants) => {
                let mut types = Types::NONE;
                each!(variant in *variants => {
                    types = types.or(match (variant.tagging(*tagging), &variant.content.body) {
                        (Tagging::Untagged, body) => body.types(),
                        (Tagging::External, Self::Unit) => Types::STRING,
                        _ => Types::OBJECT,
                    });
                });
                types
            }
        }
    }

    /// The fields that are directly in the body. An enum has none.
    pub(crate) const fn fields(&self) -> &[Field] {
        match self {
            Self::Wrapper(field) => std::slice::from_ref(field),
            Self::Tuple(fields) | Self::Struct(fields) => fields,
            Self::Unit | Self::Enum(..) => &[],
        }
    }
}

impl Variant {
    /// How this variant is tagged in an enum that is tagged so.
    pub(crate) const fn tagging(&self, of_enum: Tagging) -> Tagging {
        if matches!(self.role, Role::Untagged) { Tagging::Untagged } else { of_enum }
    }
}

const fn reads_none_when_absent(shape: &Shape, facts: &[Fact]) -> bool {
    each!(fact in facts => {
        if let Fact::Replaced { is_option, has_own_reader } = fact {
            return *is_option && !*has_own_reader;
        }
    });
    shape.is_option()
}

/// Whether serde decodes a struct in which a field of this shape and facts is missing.
pub(crate) const fn reads_absent(shape: &Shape, facts: &[Fact]) -> bool {
    has!(facts, Fact::Defaulted(_)) || reads_none_when_absent(shape, facts)
}

/// Whether serde decodes null for a field of this shape and facts.
pub(crate) const fn reads_null(shape: &Shape, facts: &[Fact]) -> bool {
    shape.types().meets(Types::NULL) || has!(facts, Fact::Replaced { is_option: true, .. })
}
