//! The keywords of a schema, and which of them a node has.

use super::{Schema, words};

words! {
    /// A keyword that a [`Schema`] can hold. A manifest writes them in this order.
    pub(crate) enum Keyword {
        Title = "title",
        Description = "description",
        ExternalDocs = "externalDocs",
        Type = "type",
        Format = "format",
        Nullable = "nullable",
        Default = "default",
        Example = "example",
        Enum = "enum",
        Minimum = "minimum",
        ExclusiveMinimum = "exclusiveMinimum",
        Maximum = "maximum",
        ExclusiveMaximum = "exclusiveMaximum",
        MultipleOf = "multipleOf",
        MinLength = "minLength",
        MaxLength = "maxLength",
        Pattern = "pattern",
        MinItems = "minItems",
        MaxItems = "maxItems",
        MinProperties = "minProperties",
        MaxProperties = "maxProperties",
        IntOrString = "x-kubernetes-int-or-string",
        EmbeddedResource = "x-kubernetes-embedded-resource",
        PreserveUnknownFields = "x-kubernetes-preserve-unknown-fields",
        ListType = "x-kubernetes-list-type",
        ListMapKeys = "x-kubernetes-list-map-keys",
        MapType = "x-kubernetes-map-type",
        Required = "required",
        Properties = "properties",
        AdditionalProperties = "additionalProperties",
        Items = "items",
        AllOf = "allOf",
        AnyOf = "anyOf",
        OneOf = "oneOf",
        Not = "not",
        Validations = "x-kubernetes-validations",
    }
}

/// A set of keywords.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Keywords(u64);

impl Keywords {
    pub(crate) const fn of(mut keywords: &[Keyword]) -> Self {
        let mut set = Self(0);
        while let [first, rest @ ..] = keywords {
            (set, keywords) = (set.with(*first), rest);
        }
        set
    }

    pub(crate) const fn with(self, keyword: Keyword) -> Self {
        Self(self.0 | 1 << keyword as u32)
    }

    pub(crate) const fn without(self, keywords: &[Keyword]) -> Self {
        Self(self.0 & !Self::of(keywords).0)
    }

    pub(crate) const fn contains(self, keyword: Keyword) -> bool {
        self.0 & 1 << keyword as u32 != 0
    }

    /// Whether the set has these keywords and no others. Their order does not matter.
    pub(crate) const fn is_exactly(self, keywords: &[Keyword]) -> bool {
        self.0 == Self::of(keywords).0
    }

    pub(crate) const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// In the order of a manifest.
    pub(crate) fn iter(mut self) -> impl Iterator<Item = Keyword> {
        std::iter::from_fn(move || {
            let first = *Keyword::ALL.get(self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(first)
        })
    }
}

impl Schema {
    /// The keywords that a manifest has for this node.
    pub(crate) fn keywords(&self) -> Keywords {
        let mut set = Keywords::default();
        for &keyword in Keyword::ALL {
            if self.has(keyword) {
                set = set.with(keyword);
            }
        }
        set
    }

    /// Whether a manifest has `keyword` for this node.
    pub(crate) fn has(&self, keyword: Keyword) -> bool {
        match keyword {
            Keyword::Title => self.title.is_some(),
            Keyword::Description => self.description.is_some(),
            Keyword::ExternalDocs => self.external_docs.is_some(),
            Keyword::Type => self.ty.is_some(),
            Keyword::Format => self.format.is_some(),
            Keyword::Nullable => self.nullable,
            Keyword::Default => self.default.is_some(),
            Keyword::Example => self.example.is_some(),
            Keyword::Enum => !self.enum_values.is_empty(),
            Keyword::Minimum => self.minimum.is_some(),
            Keyword::ExclusiveMinimum => self.exclusive_minimum,
            Keyword::Maximum => self.maximum.is_some(),
            Keyword::ExclusiveMaximum => self.exclusive_maximum,
            Keyword::MultipleOf => self.multiple_of.is_some(),
            Keyword::MinLength => self.min_length.is_some(),
            Keyword::MaxLength => self.max_length.is_some(),
            Keyword::Pattern => self.pattern.is_some(),
            Keyword::MinItems => self.min_items.is_some(),
            Keyword::MaxItems => self.max_items.is_some(),
            Keyword::MinProperties => self.min_properties.is_some(),
            Keyword::MaxProperties => self.max_properties.is_some(),
            Keyword::IntOrString => self.int_or_string,
            Keyword::EmbeddedResource => self.embedded_resource,
            Keyword::PreserveUnknownFields => self.preserve_unknown_fields,
            Keyword::ListType => self.list_type.is_some(),
            Keyword::ListMapKeys => !self.list_map_keys.is_empty(),
            Keyword::MapType => self.map_type.is_some(),
            Keyword::Required => !self.required.is_empty(),
            Keyword::Properties => !self.properties.is_empty(),
            Keyword::AdditionalProperties => self.additional_properties.is_some(),
            Keyword::Items => self.items.is_some(),
            Keyword::AllOf => !self.all_of.is_empty(),
            Keyword::AnyOf => !self.any_of.is_empty(),
            Keyword::OneOf => !self.one_of.is_empty(),
            Keyword::Not => self.not.is_some(),
            Keyword::Validations => !self.rules.is_empty(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Type;

    #[test]
    fn a_set_has_no_order() {
        let node = Schema { nullable: true, max_items: Some(0), ..Schema::of_type(Type::Array) };
        let set = node.keywords();
        assert!(set.is_exactly(&[Keyword::MaxItems, Keyword::Type, Keyword::Nullable]));
        assert!(!set.is_exactly(&[Keyword::Type, Keyword::Nullable]));
        assert_eq!(set.len(), 3);
        assert!(set.contains(Keyword::MaxItems) && !set.contains(Keyword::MinItems));
        assert!(set.without(&[Keyword::Type]).iter().eq([Keyword::Nullable, Keyword::MaxItems]));
        assert!(Schema::default().keywords().is_empty());
    }

    #[test]
    fn a_set_holds_every_keyword() {
        assert!(Keywords::of(Keyword::ALL).iter().eq(Keyword::ALL.iter().copied()));
    }
}
