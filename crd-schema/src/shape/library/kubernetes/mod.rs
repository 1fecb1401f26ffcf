//! The Kubernetes types whose JSON Schema says too little, or which have none.
//!
//! The bridge puts these shapes in wherever it meets the types.

#[cfg(feature = "k8s-openapi")]
mod implementations;

use crate::meaning::annotations::Respelling;
use crate::model::Number::Integer;
use crate::shape::Marker::{Conventional, EnumValues, MaxLength, MinLength, Minimum, Pattern};
use crate::shape::{
    Body, CustomResourceSchema, Fact, Field, Kind, Literal, Marker, Named, Role, Shape, Tagging,
    Variant, always,
};

const fn named(name: &'static str, docs: &'static str, body: Body) -> Named {
    Named { name, file: "", line: 0, docs, facts: &[], markers: &[], body }
}

const fn field(
    name: &'static str,
    docs: &'static str,
    shape: &'static Shape,
    markers: &'static [Marker],
) -> Field {
    Field { name, line: 0, docs, shape, facts: &[], markers }
}

const fn untagged(shape: &'static Shape, markers: &'static [Marker]) -> Variant {
    let content = named("", "", Body::Wrapper(field("", "", shape, markers)));
    Variant { name: "", role: Role::Untagged, content }
}

pub(crate) const MICRO_TIME: &Shape = &Shape { kind: super::time::JIFF_TIMESTAMP };

pub(crate) const TIME: &Shape =
    &Shape { kind: Kind::Limited(MICRO_TIME, &[Marker::Respelt(Respelling::WholeSeconds)]) };

pub(crate) const INT_OR_STRING: &Shape = {
    const FORMS: &[Variant] = &[untagged(i32::SHAPE, &[]), untagged(str::SHAPE, &[])];
    &Shape { kind: Kind::Named(named("IntOrString", "", Body::Enum(Tagging::Untagged, FORMS))) }
};

pub(crate) const QUANTITY: &Shape = {
    const FORMS: &[Variant] = &[
        untagged(i64::SHAPE, &[]),
        untagged(str::SHAPE, &[Conventional, Pattern(super::others::QUANTITY_PATTERN)]),
    ];
    const DOCS: &str = "A quantity, such as `500m`, `2` or `1.5Gi`.";
    &Shape {
        kind: Kind::Named(Named {
            markers: &[Marker::Respelt(Respelling::NumberAsText)],
            ..named("Quantity", DOCS, Body::Enum(Tagging::Untagged, FORMS))
        }),
    }
};

/// With the limits that Kubernetes' own resources hold their conditions to.
pub(crate) const CONDITION: &Shape = {
    const TYPE: &str = concat!(
        r"^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?",
        r"(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$"
    );
    const REASON: &str = "^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$";
    const FIELDS: &[Field] = &[
        field(
            "type",
            "The aspect, such as `Ready` or `example.com/Synced`.",
            str::SHAPE,
            &[Conventional, MaxLength(Integer(316)), Pattern(TYPE)],
        ),
        field(
            "status",
            "Whether the aspect holds.",
            str::SHAPE,
            &[
                Conventional,
                EnumValues(&[
                    Literal::Text("True"),
                    Literal::Text("False"),
                    Literal::Text("Unknown"),
                ]),
            ],
        ),
        Field {
            facts: &[Fact::Skippable(always)],
            ..field(
                "observedGeneration",
                "The `metadata.generation` that the condition was worked out from.",
                Option::<i64>::SHAPE,
                &[Conventional, Minimum(Integer(0))],
            )
        },
        field("lastTransitionTime", "When `status` last changed.", TIME, &[]),
        field(
            "reason",
            "Why, as a CamelCase word for programs.",
            str::SHAPE,
            &[Conventional, MinLength(Integer(1)), MaxLength(Integer(1024)), Pattern(REASON)],
        ),
        field(
            "message",
            "Why, for people. May be empty.",
            str::SHAPE,
            &[Conventional, MaxLength(Integer(32768))],
        ),
    ];
    &Shape {
        kind: Kind::Named(Named {
            facts: &[Fact::ListKey("type")],
            ..named("Condition", "One aspect of the resource's state.", Body::Struct(FIELDS))
        }),
    }
};
