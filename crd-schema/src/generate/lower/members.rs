//! The fields of a struct: which are required, nullable and defaulted.

use super::description::from_docs;
use super::shapes::{Lowering, origin};
use super::{defaults, flatten, markers};
use crate::meaning::members::Absence;
use crate::meaning::{Conventions, Member, ValueSet};
use crate::model::Types;
use crate::shape::{Fact, Field, Kind, Marker, Named, Shape, has, reads_absent, reads_null};

impl Lowering {
    pub(super) fn object(&mut self, fields: &'static [Field], holder: &'static Named) -> ValueSet {
        let mut object = ValueSet::of(Types::OBJECT);
        for fact in holder.facts {
            if let Fact::Tagged { tag, value } = fact {
                let mut set = ValueSet::of(Types::STRING);
                set.limits.allowed = Some(vec![(*value).into()]);
                let absence = Absence::Value((*value).into());
                object.add_member(
                    tag,
                    Member { absence, is_always_written: true, ..Member::optional(set) },
                );
            }
        }
        let is_flattened = |field: &Field| has!(field.facts, Fact::Flattened);
        for field in fields.iter().filter(|field| !is_flattened(field)) {
            object.add_member(field.name, self.member(field, holder));
            markers::apply_to_member(
                &mut object,
                field.name,
                field.markers,
                origin(holder, field.line),
            );
        }
        for field in fields.iter().filter(|field| is_flattened(field)) {
            flatten::flatten(&mut object, self.unnamed_field(field, holder));
        }
        object
    }

    /// The value of a field, with its docs and the markers that act on the value.
    pub(super) fn unnamed_field(
        &mut self,
        field: &'static Field,
        holder: &'static Named,
    ) -> ValueSet {
        let origin = origin(holder, field.line);
        let mut set = self.field_shape(field);
        if has!(field.facts, Fact::Consent) {
            markers::allow_floats(&mut set);
        }
        set.docs.origin = origin.or(set.docs.origin);
        set.docs.description = from_docs(field.docs).or(set.docs.description.take());
        markers::apply(&mut set, self.heeded(field.markers), origin);
        // A marker may have given the value another type.
        if is_option(field) {
            set.types = set.types.or(Types::NULL);
        }
        set
    }

    fn member(&mut self, field: &'static Field, holder: &'static Named) -> Member {
        let mut set = self.unnamed_field(field, holder);
        let has_own_default = has!(field.facts, Fact::Defaulted(_)) && !is_option(field);
        let mut absence = if has_own_default { Absence::Unknown } else { Absence::Nothing };
        let mut aliases = vec![];
        for fact in field.facts {
            match fact {
                Fact::Skippable(skips_none) if is_option(field) && skips_none() => {
                    // Where `verbatim` holds, a `Value` takes null only if it is marked `nullable`.
                    let is_plain = self.conventions == Conventions::Verbatim
                        && matches!(field.shape.core().kind, Kind::Any);
                    let some_is_null =
                        !is_plain && (set.is_free_form() || some_may_be_null(field.shape));
                    // kube-derive lets every `Option` take null, but those in Kubernetes' own types.
                    let keeps_null = self.conventions == Conventions::KubeDerive
                        && !has!(field.markers, Marker::Conventional);
                    set.rust.never_writes_null = keeps_null && !some_is_null;
                    if !some_is_null && !keeps_null {
                        set.types = set.types.non_null();
                    }
                }
                Fact::Defaulted(Some(compute)) => {
                    defaults::set(&mut set, compute, false);
                    let shown = set.default.as_ref().map(|default| default.value.clone());
                    let value = shown.or_else(|| defaults::left_out(&set, compute));
                    absence = value.map_or(absence, Absence::Value);
                }
                Fact::Alias(alias) => aliases.push(*alias),
                Fact::LeftOut(compute) => defaults::refuse_overwriting(&mut set, compute),
                _ => {}
            }
        }
        // The field's own default is what serde uses, also where it is not shown.
        let hides_default =
            has!(field.facts, Fact::Defaulted(None)) && !has!(field.markers, Marker::Default(_));
        if hides_default && !has!(field.markers, Marker::NoDefault) {
            set.default = None;
        }

        Member {
            reads_absent: reads_absent(field.shape, field.facts),
            reads_null: reads_null(field.shape, field.facts),
            is_always_written: !has!(field.facts, Fact::Skippable(_))
                && !has!(holder.facts, Fact::IsWritten(false)),
            absence,
            aliases,
            ..Member::required(set)
        }
    }
}

fn is_option(field: &Field) -> bool {
    field.shape.is_option() || has!(field.facts, Fact::Replaced { is_option: true, .. })
}

/// Whether the value inside the outermost `Option` may be written as null.
fn some_may_be_null(shape: &'static Shape) -> bool {
    let mut wrappers = std::iter::successors(Some(shape), |shape| shape.wrapped());
    let inside = wrappers.find_map(|shape| match shape.kind {
        Kind::Option(inner) => Some(inner),
        _ => None,
    });
    // What an opaque shape holds has had its say in the set; only a second `Option` counts then.
    match inside {
        Some(inner) if inner.is_opaque() => inner.is_option(),
        Some(inner) => inner.types().meets(Types::NULL),
        None => false,
    }
}
